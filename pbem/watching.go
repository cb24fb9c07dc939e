package pbem

import (
	"slices"

	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/store"
)

// mostObservers bounds the mail that one player-turn can cause.
const mostObservers = 20

func watchRequests() []request {
	return []request{
		{
			forms:         []string{"watch NAME [CODE]"},
			help:          "Makes you an observer of a game, if its terms allow that. You are sent what is public after each player-turn, and the whole record at the end. I first mail you a code to confirm it with.",
			examples:      []string{"watch friday"},
			fromStrangers: true, vet: vetWatch, apply: applyWatch,
		},
		{
			forms:    []string{"unwatch NAME [CODE]"},
			help:     "Stops the mail of a game that you watch. Send it in reply to any of that mail.",
			examples: []string{"unwatch friday"},
			vet:      vetUnwatch, apply: applyUnwatch,
		},
	}
}

func readAudience(c call) error {
	c.game.AnyoneMayWatch = c.Has("anyone")
	for _, address := range c.Values("", orders.Address) {
		if !IsAddress(address) {
			return c.object("%q is not a mail address. Write one like anna@example.org", address)
		}
		c.game.Guests = including(c.game.Guests, address)
	}
	switch first, _ := c.letter.Find("observers"); {
	case c.repeated() && (c.Keyword() != "" || first.Keyword() != ""):
		return c.object("A line above says who may watch. Keep one of the two")
	case len(c.game.Guests) > mostObservers:
		return c.object("A game has %d observers at most. Name fewer, or write `observers anyone`", mostObservers)
	}
	return nil
}

// describeAudience adds to an invitation who may watch.
func (t *table) describeAudience(row func(name, value string), addresses bool) {
	switch {
	case t.AnyoneMayWatch:
		row("observers", "anyone may watch, and sees only what is public")
	case len(t.Guests) > 0 && !addresses:
		row("observers", orders.Counted(len(t.Guests), "guest")+" may watch what is public")
	default:
		for _, guest := range t.Guests {
			row("may watch", guest)
		}
	}
}

func mayWatch(game *store.Game, address string) bool {
	return game.AnyoneMayWatch || game.Organiser == address || slices.Contains(game.Guests, address) || slices.Contains(game.Observers, address)
}

func vetWatch(c call) error {
	address := c.from.player.Address
	t, err := c.namedTable(isPublic)
	switch {
	case err != nil:
		return err
	case t == nil:
		return c.object("%s", c.unknownGame(c.Value(orders.Name), "You may watch no game"))
	case c.closed(t.Game) != "":
		return c.object("%s", c.closed(t.Game))
	case t.plays(address):
		return c.object("You have a seat in %s, and its reports hold all that an observer sees", t.Name)
	case !mayWatch(t.Game, address):
		return c.object("The terms of %s do not let you watch it", t.Name)
	case c.repeated():
		return c.object("A letter asks to watch one game. Send this line in a letter of its own")
	case len(t.Observers) >= mostObservers && !t.observes(address) && address != t.Organiser:
		return c.object("The game %s has %d observers, which is the most that I write to. Ask again when one has left", t.Name, len(t.Observers))
	}
	return nil
}

func applyWatch(c call) error {
	address := c.from.player.Address
	t, err := c.namedTable(isPublic)
	if err != nil {
		return err
	}
	if !c.vouched(t) {
		c.askForCode(t, "Confirm watching "+t.Name, "watch the game "+t.Name+" ("+t.book.Scenario().Title+")")
		return nil
	}
	c.headlineWithoutGame("You are watching " + t.Name)
	notify(c.reply, "You are watching %s. I will send you what is public after each player-turn, and the whole record at the end.", t.Name)
	notify(c.reply, "%s", t.howToStop(address))
	return c.atTable(t.Name, func(there *job) error {
		if err := there.addObserver(address); err != nil || !there.table.begun() {
			return err
		}
		return there.showObserver(address, nil)
	})
}

func vetUnwatch(c call) error {
	t, err := c.namedTable(isPublic)
	switch {
	case err != nil:
		return err
	case t == nil || !t.observes(c.from.player.Address):
		return c.object("%s", c.unknownGame(c.Value(orders.Name), "You watch no game"))
	case t.Over:
		return c.object("The game %s is over, and you will be sent no more of it", t.Name)
	case c.closed(t.Game) != "":
		return c.object("%s", c.closed(t.Game))
	}
	return nil
}

func applyUnwatch(c call) error {
	t, err := c.namedTable(isPublic)
	if t == nil {
		return err // A line above has done it.
	}
	if !c.vouched(t) {
		c.askForCode(t, "Confirm that you stop watching "+t.Name, "stop watching the game "+t.Name)
		return nil
	}
	c.headlineWithoutGame("You no longer watch " + t.Name)
	notify(c.reply, "You will be sent no more of the game %s.", t.Name)
	return c.atTable(t.Name, func(there *job) error { return there.dropObserver(c.from.player.Address) })
}

func (t *table) howToStop(address string) string {
	return "To stop watching, send this line:\n    " + t.codeLine("unwatch", address)
}
