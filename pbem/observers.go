package pbem

import (
	"errors"
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/store"
)

// Observers have news when a player-turn ends, which is a public event. So whether
// they get mail, like what it says, depends on no seat's secrets.

// observersDivisor keeps most of SendsPerDay for the players.
const observersDivisor = 5

const observersTally = "observers"

func (t *table) observes(address string) bool { return slices.Contains(t.Observers, address) }

// plays reports whether an address is sent the reports of a seat.
func (t *table) plays(address string) bool {
	return slices.ContainsFunc(t.people(), func(s *store.Seat) bool { return s.Address == address && (!t.resigned(s) || t.ended()) })
}

// addObserver has the table's public news sent to an address, whatever the game's
// terms. The seats are told of the first only, or one observer who came and went
// could send them mail without end.
func (j *job) addObserver(address string) error {
	t := j.table
	if len(t.Observers) == 0 {
		t.ShownEvents, t.ShownTurn = t.Events, t.playerTurn()
	}
	t.Observers = including(t.Observers, address)
	if !t.Watched && !t.ended() {
		t.Watched = true
		t.announce(engine.EntryNotice, "", "This game now has an observer, who is sent only what is public.")
	}
	return j.follow(address, t.Name)
}

func (j *job) dropObserver(address string) error {
	t := j.table
	if t.Observers = excluding(t.Observers, address); address == t.Organiser {
		return nil
	}
	return j.unfollow(address, t.Name)
}

func (t *table) playerTurn() int {
	if !t.begun() {
		return 0
	}
	return t.match.Game().PlayerTurn
}

// tellObservers brings up to date all who look on from outside: the observers, the
// organiser, and the list of open games. It is called once a table's seats have
// their reports, before the game is stored.
func (j *job) tellObservers() error {
	t := j.table
	if t.Over {
		return nil
	}
	vacant := !t.ended() && slices.ContainsFunc(t.Seats, func(s store.Seat) bool { return s.Open })
	if err := errors.Join(j.tx.SetVacant(t.Name, vacant), j.sendBulletins()); err != nil || !t.ended() {
		return err
	}
	for _, address := range including(t.Observers, t.Organiser) {
		if err := j.unfollow(address, t.Name); err != nil {
			return err
		}
	}
	return j.tellOrganiserOfEnd()
}

// sendBulletins writes to the observers if a player-turn has ended. When their share of
// the day's mail is used up it waits for a later turn, which then tells of both.
func (j *job) sendBulletins() error {
	t := j.table
	readers := slices.DeleteFunc(slices.Clone(t.Observers), t.plays)
	if len(readers) == 0 || t.playerTurn() == t.ShownTurn && !t.ended() {
		return nil
	}
	t.ShownTurn = t.playerTurn()
	sent, err := j.tx.Tally(observersTally, j.now)
	if limit := j.opts.SendsPerDay; err != nil || limit > 0 && sent >= max(1, limit/observersDivisor) && !t.ended() {
		return err
	}
	events, err := j.tx.Events(t.Name, t.ShownEvents)
	if err != nil {
		return err
	}
	t.ShownEvents = t.Events
	for _, address := range readers {
		if err := j.showObserver(address, engine.VisibleTo(engine.Onlooker, events).Events()); err != nil {
			return err
		}
	}
	return nil
}

// showObserver sends the public position, and the news that led to it.
func (j *job) showObserver(address string, news []engine.Event) (err error) {
	t := j.table
	r := &store.Report{
		Game: t.Name, Setup: t.Setup, Seat: engine.Onlooker, Date: j.now, Events: news, Full: true, LedgerHead: t.match.Ledger.Published,
	}
	if t.begun() {
		if r.State, err = t.match.Game().MarshalJSON(); err != nil {
			return &fault{cause: err}
		}
	}
	switch {
	case !t.ended():
		r.Headline = "Watching: " + t.match.Game().View(engine.Onlooker).Clock()
		notify(r, "%s", t.howToStop(address))
	case t.begun():
		r.AttachRecord = true
		notify(r, "You were an observer of this game, and this is the last mail of it.")
	default:
		r.Headline = "Called off"
		notify(r, "The game was called off before it began, and this is the last mail of it.")
	}
	serial, err := j.tx.Count(observersTally, j.now)
	if err != nil {
		return err
	}
	j.carryCode(r, t.code("unwatch", address), fmt.Sprintf("%d.%d", j.now.Unix(), serial))
	return j.enqueue(j.tx, r, address, false)
}
