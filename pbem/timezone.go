package pbem

import (
	"cmp"
	"time"

	"github.com/umpire/umpire/pbem/calendar"
	"github.com/umpire/umpire/store"
)

func timezoneRequest() request {
	return request{
		forms: []string{"timezone [ZONE...]"}, needs: needsTicket,
		help: "Sets the time zone in which you read and write dates, in all your games. Give a city, a name from the IANA database, or an " +
			"offset. Only an offset ignores daylight saving. By itself, it says which zone you have.",
		examples: []string{"timezone New York", "timezone Europe/Berlin", "timezone UTC+5:30"},
		vet:      vetTimezone, apply: applyTimezone,
	}
}

// zone is the author's, or the one that the letter sets.
func (c call) zone() *time.Location {
	if o, given := c.letter.Find("timezone"); given {
		if zone, err := calendar.ParseZone(afterVerb(o)); err == nil {
			return location(zone)
		}
	}
	return location(c.from.player.Zone)
}

func vetTimezone(c call) error {
	switch _, err := calendar.ParseZone(afterVerb(c.Order)); {
	case c.repeated():
		return c.object("You have one time zone. Keep one of the `timezone` lines")
	case len(c.Words) > 0 && err != nil:
		return c.refuseFor(err)
	}
	return nil
}

func applyTimezone(c call) error {
	author := &c.from.player
	if zone, err := calendar.ParseZone(afterVerb(c.Order)); err == nil {
		author.Zone = zone
		if err := c.editPlayer(author.Address, func(p *store.Player) { p.Zone = zone }); err != nil {
			return err
		}
	}
	notify(c.reply, "Your time zone is %s, where it is now %s.", cmp.Or(author.Zone, "UTC"), c.localTime(author.Address, c.now))
	return nil
}

// localTime words a time in the zone of the player at an address.
func (j *job) localTime(address string, t time.Time) string {
	return calendar.Moment(t, j.zoneOf(address))
}

func (j *job) zoneOf(address string) *time.Location {
	if player, _ := j.tx.Player(address); player != nil { // enqueue reports a damaged one
		return location(player.Zone)
	}
	return time.UTC
}

// location returns a player's time zone.
func location(zone string) *time.Location { return calendar.Location(zone) }
