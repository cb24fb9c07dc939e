package pbem

import (
	"errors"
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
			help: "Creates a game and invites its players. A `seat` line for each seat must follow. The host decides who may do this.",
		},
		{
			forms: []string{"seat SEAT ADDRESS", "seat SEAT bot"}, needs: needsNew,
			help: "After `new`, gives a seat to a player or to the umpire's bot.",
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

// create deals with a letter that says `new`.
func (j *job) create(l orders.Letter) error {
	organiser := j.from.player.Address
	if !j.mayCreate(organiser) {
		j.refuse("%s may not create games here. Ask the host of this umpire to list you as an organiser, "+
			"or to start the game for you.", organiser)
		return nil
	}
	head, _ := l.Find("new")
	game := &store.Game{
		Name: head.Value(orders.Name), Setup: store.Setup{Scenario: head.Value(orders.Scenario)},
		Organiser: organiser, Created: j.now,
	}
	wrong := objections(l.Problems)
	scenarios, err := j.opts.Catalog.Scenarios()
	if err != nil {
		return &fault{cause: err}
	}
	if i := slices.IndexFunc(scenarios, func(s engine.Scenario) bool { return s.ID == game.Scenario }); i < 0 {
		wrong.add(head, "%v", engine.UnknownScenario(game.Scenario, scenarios))
	} else if err := j.readTerms(game, scenarios[i], l, &wrong); err != nil {
		return err
	}
	if err := errors.Join(j.vetName(game.Name, head, &wrong), j.vetInvitations(game, head, &wrong)); err != nil {
		return err
	}
	var book *rulebook
	if len(wrong) == 0 {
		// Options that are each on offer may still not go together.
		ruleset, _ := j.opts.Catalog.Ruleset(game.Scenario)
		if book, err = j.shelf.read(ruleset.Components(), game.Setup); err != nil {
			wrong.add(head, "%v", err)
		}
	}
	accepted := j.settle(l, wrong)
	if err := j.answerQueries(nil, l, wrong); !accepted || err != nil {
		return err
	}
	return j.invite(game, book)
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
func (j *job) readTerms(game *store.Game, scenario engine.Scenario, l orders.Letter, wrong *objections) error {
	head, _ := l.Find("new")
	holders := map[engine.Seat]string{}
	for _, o := range l.Orders {
		switch o.Verb {
		case "new":
			if o.Line != head.Line {
				wrong.add(o, "A letter creates one game. Send this one in a letter of its own")
			}
		case "seat":
			j.readSeat(holders, scenario, o, wrong)
		case "option":
			option := o.Value(orders.Name)
			if err := scenario.VetOptions([]string{option}); err != nil {
				wrong.add(o, "%v", err)
			}
			game.Options = slices.Compact(slices.Sorted(slices.Values(append(game.Options, option))))
		case "require":
			game.RequireKeys = true
		case "join":
			wrong.add(o, "Your phrase must come after the dice are committed. Leave this out, and send it in reply to your invitation")
		default:
			if r := requestOf(o); r.needs == needsNew || o.Verb == "help" {
				if err := r.vet(call{job: j, Order: o, letter: l, game: game, wrong: wrong}); err != nil {
					return err
				}
			} else if substantial(o) {
				wrong.add(o, "`%s` cannot go in the letter that creates a game. Send it separately", o.Verb)
			}
		}
	}
	for _, name := range scenario.Seats {
		address, filled := holders[name]
		if !filled {
			wrong.add(head, "Nobody has the seat %s. Add `seat %[1]s ADDRESS` or `seat %[1]s bot`", name)
		}
		game.Seats = append(game.Seats, store.Seat{Name: name, Address: address, Joined: address == ""})
	}
	if !slices.ContainsFunc(game.Seats, func(s store.Seat) bool { return s.Address != "" }) {
		wrong.add(head, "Every seat is a bot's, so nobody would see the game. Give one to a player")
	}
	settleTiming(game, l, wrong)
	return nil
}

func (j *job) readSeat(holders map[engine.Seat]string, scenario engine.Scenario, o orders.Order, wrong *objections) {
	name, address := engine.Seat(o.Value(orders.Seat)), o.Value(orders.Address)
	_, filled := holders[name]
	switch {
	case !slices.Contains(scenario.Seats, name):
		wrong.add(o, "%s has no seat %q. Its seats are %s", scenario.ID, name, orders.List(seatNames(scenario), "and"))
	case filled:
		wrong.add(o, "The seat %s is given twice. Keep one of the lines", name)
	case address != "" && !IsAddress(address):
		wrong.add(o, "%q is not a mail address. Write one like anna@example.org", address)
	case strings.EqualFold(address, j.opts.Address):
		wrong.add(o, "That is my own address. For me to play the seat, write `seat %s bot`", name)
	}
	holders[name] = address
}

// invite commits to the game's dice and asks its players to join.
func (j *job) invite(game *store.Game, book *rulebook) error {
	ruleset, err := j.opts.Catalog.Ruleset(game.Scenario)
	if err != nil {
		return &fault{cause: err}
	}
	if game.Components, err = j.tx.PutComponents(ruleset.Components()); err != nil {
		return err
	}
	if err := j.countInvitations(game); err != nil {
		return err
	}
	terms := termsOf(game, j.opts.Key.Fingerprint()) + "\nrelease " + j.opts.Release
	t := &table{Game: game, book: book, drafts: map[engine.Seat]*store.Report{}}
	t.match, t.change = engine.NewMatch(book.Rules, j.opts.NewSecret(), terms)
	j.table, j.fruitful = t, j.from.signer != nil

	// An organiser who plays gets one mail: the invitation.
	if own := seatOf(game, game.Organiser); own != nil {
		j.reply.Seat, t.drafts[own.Name] = own.Name, j.reply
	} else {
		j.reply.Game, j.reply.Headline = game.Name, "Game created"
		notify(j.reply, "I have invited the players of %s. It begins when they have all joined.", game.Name)
		notify(j.reply, "%s", t.terms())
	}
	return j.editPlayers(func(p *store.Player) {
		if !slices.Contains(p.Games, game.Name) {
			p.Games = append(p.Games, game.Name)
		}
	})
}
