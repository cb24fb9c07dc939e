package pbem

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/store"
)

// charter is a game whose terms have been read, and which does not exist yet.
type charter struct {
	*store.Game
	book *rulebook
	// places are the holders whose seats are yet to be drawn.
	places []store.Seat
}

// holders returns every place at the table, with or without its seat.
func (c *charter) holders() []store.Seat {
	undrawn := func(s store.Seat) bool { return slices.Contains(c.Lot, s.Name) }
	return append(slices.DeleteFunc(slices.Clone(c.Seats), undrawn), c.places...)
}

// readCharter checks the lines that create a game. The organiser is "" for the host.
func (j *job) readCharter(l orders.Letter, organiser string, wrong *objections) (*charter, error) {
	head, _ := l.Find("new")
	c := &charter{Game: &store.Game{
		Name: head.Value(orders.Name), Setup: store.Setup{Scenario: head.Value(orders.Scenario)},
		Organiser: organiser, Created: j.now,
	}}
	scenarios, err := j.opts.Catalog.Scenarios()
	if err != nil {
		return nil, &fault{cause: err}
	}
	if i := slices.IndexFunc(scenarios, func(s engine.Scenario) bool { return s.ID == c.Scenario }); i < 0 {
		wrong.add(head, "%v", engine.UnknownScenario(c.Scenario, scenarios))
	} else if err := j.readTerms(c, scenarios[i], l, wrong); err != nil {
		return nil, err
	}
	if err := j.vetName(c.Name, head, wrong); err != nil || len(*wrong) > 0 {
		return c, err
	}
	// Options that are each on offer may still not go together.
	ruleset, _ := j.opts.Catalog.Ruleset(c.Scenario)
	if c.book, err = j.shelf.read(ruleset.Components(), c.Setup); err != nil {
		wrong.add(head, "%v", err)
	}
	return c, nil
}

func (j *job) vetName(name string, head orders.Order, wrong *objections) error {
	if !gameName.MatchString(name) || ticketShape.MatchString(name) {
		wrong.add(head, "A game's name starts with a letter, and has up to 24 letters, digits and hyphens, like friday2")
		return nil
	}
	taken, err := j.tx.Game(name)
	if taken != nil {
		wrong.add(head, "There is a game called %s already. Choose another name", name)
	}
	return err
}

// readTerms fills in a game from the lines that go with `new`.
func (j *job) readTerms(c *charter, scenario engine.Scenario, l orders.Letter, wrong *objections) error {
	head, _ := l.Find("new")
	holders := map[engine.Seat]store.Seat{}
	for _, o := range l.Orders {
		switch o.Verb {
		case "new":
			if o.Line != head.Line {
				wrong.add(o, "A letter creates one game. Send this one in a letter of its own")
			}
		case "seat":
			j.readSeat(holders, scenario, o, wrong)
		case "lot": // It is read last, since it takes the seats that are left.
		case "option":
			option := o.Value(orders.Name)
			if err := scenario.VetOptions([]string{option}); err != nil {
				wrong.add(o, "%v", err)
			}
			c.Options = slices.Compact(slices.Sorted(slices.Values(append(c.Options, option))))
		case "require":
			c.RequireKeys = true
		case "join":
			wrong.add(o, "Your phrase must come after the dice are committed. Leave this out, and send it in reply to your invitation")
		default:
			if r := requestOf(o); r.needs == needsNew || o.Verb == "help" {
				if err := r.vet(call{job: j, Order: o, letter: l, game: c.Game, wrong: wrong}); err != nil {
					return err
				}
			} else if substantial(o) {
				wrong.add(o, "`%s` cannot go in the letter that creates a game. Send it separately", o.Verb)
			}
		}
	}
	for _, name := range scenario.Seats {
		holder, filled := holders[name]
		switch {
		case filled:
		case says(l, "lot"):
			c.Lot = append(c.Lot, name)
		default:
			wrong.add(head, "Nobody has the seat %s. Add `seat %[1]s ADDRESS`, `seat %[1]s bot` or `seat %[1]s open`", name)
		}
		holder.Name = name
		c.Seats = append(c.Seats, holder)
	}
	j.readLot(c, l, wrong)
	if !slices.ContainsFunc(c.holders(), func(s store.Seat) bool { return !s.Bot() }) {
		wrong.add(head, "Every seat is a bot's, so nobody would see the game. Give one to a player")
	}
	settleTiming(c.Game, l, wrong)
	return nil
}

func (j *job) readSeat(holders map[engine.Seat]store.Seat, scenario engine.Scenario, o orders.Order, wrong *objections) {
	name := engine.Seat(o.Value(orders.Seat))
	if !slices.Contains(scenario.Seats, name) {
		wrong.add(o, "%s has no seat %q. Its seats are %s", scenario.ID, name, orders.List(seatNames(scenario), "and"))
	} else if _, filled := holders[name]; filled {
		wrong.add(o, "The seat %s is given twice. Keep one of the lines", name)
	}
	holders[name] = j.readHolder(o, o.Words[len(o.Words)-1], wrong)
}

// readHolder reads an address, `bot` or `open` into a seat that has no name yet.
func (j *job) readHolder(o orders.Order, w orders.Word, wrong *objections) store.Seat {
	switch {
	case w.Slot == orders.Keyword:
		return store.Seat{Open: w.Value == "open", Joined: w.Value == "bot"}
	case !IsAddress(w.Value):
		wrong.add(o, "%q is not a mail address. Write one like anna@example.org", w.Value)
	case strings.EqualFold(w.Value, j.opts.Address):
		wrong.add(o, "That is my own address. For me to play, write `bot` in its place")
	case silenced(j.tx, w.Value):
		wrong.add(o, "%s has asked not to be written to. That player must first send me `subscribe`", w.Value)
	}
	return store.Seat{Address: w.Value}
}
