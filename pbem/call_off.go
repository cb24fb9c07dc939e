package pbem

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/store"
)

const byOrganiser = "The organiser has called the game off."

func callOffRequests() []request {
	return []request{{
		forms:    []string{"cancel NAME [CODE]"},
		help:     "Calls off a game that you created, if it has not begun. Unless you send it in reply to a report, I mail you a code to confirm it with.",
		examples: []string{"cancel friday"},
		vet:      vetCancel, apply: applyCancel,
	}}
}

func vetCancel(c call) error {
	t, err := c.namedTable(isPublic)
	switch {
	case err != nil:
		return err
	case t == nil:
		return c.object("%s", c.unknownGame(c.Value(orders.Name), "You have created no game"))
	case c.closed(t.Game) != "":
		return c.object("%s", c.closed(t.Game))
	case t.Organiser != c.from.player.Address:
		return c.object("Only its organiser or the host can call %s off. A player can leave it with `resign %[1]s`", t.Name)
	case t.begun():
		return c.object("The game %s has begun, and only its players can end it now", t.Name)
	case c.repeated() || holds(c.letter, acts) || says(c.letter, "watch", "unwatch"):
		return c.object("Calling a game off cannot be taken back. Send this line in a letter of its own")
	}
	return nil
}

func applyCancel(c call) error {
	t, err := c.namedTable(isPublic)
	if err != nil {
		return err
	}
	if !c.vouched(t) {
		c.askForCode(t, "Confirm calling off "+t.Name, "call off the game "+t.Name)
		return nil
	}
	if t != c.table {
		c.headlineWithoutGame("Called off")
		notify(c.reply, "The game %s is called off, and its players are told.", t.Name)
	}
	return c.atTable(t.Name, func(there *job) error {
		there.table.callOff(engine.EntryNotice, byOrganiser)
		return nil
	})
}

// CallOff ends, for the host, a game that has not begun.
func (s *Service) CallOff(game string, reasons ...Reason) error {
	return s.intervene(game, explained(reasons, func(j *job) error {
		if j.table.begun() {
			return fmt.Errorf("the game %s has begun, and only its players can end it now", j.table.Name)
		}
		j.table.callOff(engine.EntryHost, "The host has called the game off.")
		return nil
	}))
}

// callOff ends a game in the lobby, and tells its seats why.
func (t *table) callOff(kind, sentence string, terms ...string) {
	t.announce(kind, "", sentence, terms...)
	t.calledOff = true
}

// tellOrganiserOfEnd writes to an organiser who has no other way to learn that a
// game will not begin. One who called it off is being answered already.
func (j *job) tellOrganiserOfEnd() error {
	t := j.table
	cancelled := slices.ContainsFunc(t.change.Events, func(e engine.Event) bool { return e.Text == byOrganiser })
	if t.begun() || t.Organiser == "" || cancelled || seatOf(t.Game, t.Organiser) != nil || t.observes(t.Organiser) {
		return nil
	}
	r := &store.Report{Game: t.Name, Headline: "Called off", Events: engine.VisibleTo(engine.Onlooker, t.change.Events).Events()}
	notify(r, "The game %s, which you created, was called off before it began.", t.Name)
	return j.enqueue(j.tx, r, t.Organiser, false)
}
