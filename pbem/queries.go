package pbem

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/store"
)

func queryRequests() []request {
	return []request{
		{
			forms:         []string{"help [NAME]", "help standing NAME"},
			help:          "Lists the orders, or explains the one that you name.",
			examples:      []string{"help", "help standing", "help standing lose"},
			fromStrangers: true, vet: vetHelp, answer: answerHelp,
		},
		{
			forms: []string{"status"}, needs: needsGame,
			help:          "Sends the present position, with all that has happened since your last turn. It needs no ticket, so it also replaces a lost report, though only `resend` repeats press. If you are in several games, put `game NAME` above it.",
			fromStrangers: true, answer: answerStatus,
		},
		{
			forms: []string{"map [HEX]", "map all"}, needs: needsGame,
			help:     "Sends the usual map, the ground round one hex, or the whole map.",
			examples: []string{"map 0303", "map all"},
			vet:      vetMap, answer: answerMap,
		},
	}
}

func standingRequest() request {
	return request{
		forms: []string{"standing list", "standing [show|orders]"}, needs: needsGame,
		help: "Lists your standing orders in the order in which they are tried, and says what answers when none does.",
		answer: func(c call) error {
			c.reply.ListStanding, c.reply.Topic = true, "Standing orders"
			return nil
		},
	}
}

// earlyStanding returns the standing orders given in the lobby, as they will be tried.
func (t *table) earlyStanding(seat *store.Seat) []string {
	env := engine.Env{Dice: func(int, int, int) int { return 1 }}
	opening, _ := engine.NewGame(t.book.Rules, env)
	early := t.book.Grammar().Read(strings.Join(seat.Early, "\n"), t.book.IsUnit).ForRules()
	if _, problems := opening.Submit(seat.Name, early, env); len(problems) > 0 {
		return seat.Early
	}
	return orders.Texts(opening.View(seat.Name).Standing())
}

func vetHelp(c call) error {
	grammar := c.grammar
	if c.seat != nil {
		grammar = c.table.book.letters
	}
	var verbs []string
	for _, verb := range grammar.Verbs() {
		if verbs = append(verbs, verb.Name()); verb.Role == orders.Standing {
			verbs = append(verbs, strings.Fields(verb.Forms[0])[1])
		}
	}
	if len(grammar.Conditions()) > 0 {
		verbs = append(verbs, "if")
	}
	topic := c.Value(orders.Name)
	if topic == "" || slices.Contains(verbs, topic) {
		return nil
	}
	if meant := orders.Nearest(topic, verbs); meant != "" {
		return c.object("There is no order %q. Perhaps you meant `help %s`", topic, meant)
	}
	return c.object("There is no order %q. `help` by itself lists them all", topic)
}

func answerHelp(c call) error {
	// A report has room for one topic. All of them answer any number.
	r, topic := c.reply, c.Value(orders.Name)
	if r.Help && topic != r.HelpVerb {
		topic = ""
	}
	r.Help, r.HelpVerb, r.AttachKey = true, topic, true
	return nil
}

func answerStatus(c call) error {
	c.table.recap(c.seat)
	return nil
}

func vetMap(c call) error {
	if !c.table.begun() {
		return c.object("The map comes with the first report, when every player has joined. Leave this line out until then")
	}
	for _, h := range c.Hexes("") {
		if ground := c.table.match.Game().View(c.seat.Name).Sheet().Map; ground != nil && !ground.Contains(h) {
			return c.object("%s is not on the map, which runs from 0101 to %s", h, ground.Last())
		}
	}
	return nil
}

func answerMap(c call) error {
	const mostMaps = 10
	r := c.reply
	r.Full, r.WholeMap = true, r.WholeMap || c.Has("all")
	if len(r.Maps) < mostMaps {
		r.Maps = append(r.Maps, c.Hexes("")...)
	}
	return nil
}

// recap has a seat's report repeat all that happened since its last turn orders,
// for a reader who has lost or missed a report.
func (t *table) recap(seat *store.Seat) {
	r := t.draft(seat.Name)
	r.Full, r.Recap = true, true
	t.recaps = append(t.recaps, seat.Name)
}
