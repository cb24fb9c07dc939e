package pbem

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/store"
)

// gameName must be one word to the order grammar, and safe in a subject and in
// a file name.
var gameName = regexp.MustCompile(`^[a-z][a-z0-9_-]{0,23}$`)

func creationRequests() []request {
	return []request{
		{
			forms: []string{"new NAME SCENARIO"}, needs: needsNew,
			help: "Creates a game and invites its players. A `seat` line for each seat must follow, or a `lot`. The host decides who may do this.",
		},
		{
			forms: []string{"seat SEAT ADDRESS", "seat SEAT bot", "seat SEAT open"}, needs: needsNew,
			help: "After `new`, gives a seat to a player, to the umpire's bot, or to whoever asks for it first. `games open` lists the open seats to anyone.",
		},
		{
			forms: []string{"lot ADDRESS... [bot|open...]", "lot [ADDRESS...] bot|open... [ADDRESS...]"}, needs: needsNew,
			help:     "After `new`, names a holder for each seat that has no `seat` line, and has their sides drawn by lot. Nobody is told the result until all have joined.",
			examples: []string{"lot anna@example.org ben@example.org", "lot anna@example.org open bot"},
		},
		{
			forms: []string{"observers anyone|none", "observers ADDRESS..."}, needs: needsNew,
			help:     "After `new`, says who may follow the game with `watch`, besides its organiser. Without this line nobody else may.",
			examples: []string{"observers anyone", "observers cleo@example.org"},
			vet:      readAudience,
		},
		{
			forms: []string{"option NAME"}, needs: needsNew,
			help: "After `new`, turns on one of the scenario's optional rules.",
		},
		{
			forms: []string{"require keys"}, needs: needsNew,
			help: "After `new`, lets a player join only with an OpenPGP key on file.",
		},
	}
}

// FirstLetter returns an indented letter that starts a game against the bots.
func FirstLetter(scenario engine.Scenario, address string) string {
	lines := []string{"    new first " + scenario.ID}
	for _, seat := range scenario.Seats {
		lines = append(lines, fmt.Sprintf("    seat %s %s", seat, address))
		address = "bot"
	}
	return strings.Join(lines, "\n")
}

func seatNames(scenario engine.Scenario) []string {
	var names []string
	for _, seat := range scenario.Seats {
		names = append(names, string(seat))
	}
	return names
}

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

// create deals with a letter that says `new`.
func (j *job) create(l orders.Letter) error {
	organiser := j.from.player.Address
	if !j.mayCreate(organiser) {
		j.refuse("%s may not create games here. Ask the host of this umpire to list you as an organiser, "+
			"or to start the game for you. `games open` lists the games that anyone may join.", organiser)
		return nil
	}
	wrong := objections(l.Problems)
	c, err := j.readCharter(l, organiser, &wrong)
	if err != nil {
		return err
	}
	head, _ := l.Find("new")
	if err := j.vetInvitations(c, head, &wrong); err != nil {
		return err
	}
	accepted := j.settle(l, wrong)
	if err := j.answerQueries(nil, l, wrong); !accepted || err != nil {
		return err
	}
	if err := j.countInvitations(c); err != nil {
		return err
	}
	if err := j.found(c); err != nil {
		return err
	}
	j.fruitful = j.from.signer != nil
	// An organiser who plays gets one mail: the invitation.
	t := j.table
	if own := seatOf(t.Game, organiser); own != nil {
		j.reply.Seat, t.drafts[own.Name] = own.Name, j.reply
		return j.follow(organiser, t.Name)
	}
	j.reply.Game, j.reply.Headline = t.Name, "Game created"
	notify(j.reply, "%s", t.founding())
	notify(j.reply, "To follow it as an observer, send the first of these lines. To call it off before it begins, send the second.")
	notify(j.reply, "    %s\n    %s", t.codeLine("watch", organiser), t.codeLine("cancel", organiser))
	return j.follow(organiser, t.Name)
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

// found commits to a game's dice, and makes it the job's table. Closing that sends
// the invitations.
func (j *job) found(c *charter) error {
	ruleset, err := j.opts.Catalog.Ruleset(c.Scenario)
	if err != nil {
		return &fault{cause: err}
	}
	if c.Components, err = j.tx.PutComponents(ruleset.Components()); err != nil {
		return err
	}
	secret := j.newSecret()
	c.drawLot(secret)
	for _, seat := range c.Seats {
		if seat.Open {
			c.Offered = append(c.Offered, seat.Name)
		}
	}
	terms := termsOf(c.Game, j.opts.Key.Fingerprint()) + "\nrelease " + j.opts.Release
	j.table = &table{Game: c.Game, book: c.book, drafts: map[engine.Seat]*store.Report{}}
	j.table.match, j.table.change = engine.NewMatch(c.book.Rules, secret, terms)
	return j.editPlayers(j.table.list)
}

// founding tells a game's creator what has been done.
func (t *table) founding() string {
	text := fmt.Sprintf("The game %s is created, and begins when every player has joined.", t.Name)
	if len(t.people()) > 0 {
		text += " Those whom you named are invited."
	}
	if len(t.Offered) > 0 {
		text += fmt.Sprintf(" `games open` lists it, and anyone may ask for a seat with `join %s`.", t.Name)
	}
	return text + "\n\n" + t.terms()
}
