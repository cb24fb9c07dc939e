package pbem

import (
	"fmt"
	"regexp"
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
