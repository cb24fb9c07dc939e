package pbem

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
)

// mostAdvice bounds the searches that one letter can cause, and its reply.
const mostAdvice = 20

// adviceRequest handles the queries that a ruleset declares.
func adviceRequest() request { return request{needs: needsGame, vet: vetAdvice, answer: answerAdvice} }

func (c call) advice() (engine.Advice, error) {
	return c.table.match.Game().View(c.seat.Name).Advise(c.Order)
}

// queriesAbove counts the letter's earlier lines for the ruleset's adviser.
func (c call) queriesAbove() (n int) {
	for _, o := range c.letter.Orders {
		if o.Role == orders.Query && o.Line < c.Line {
			n++
		}
	}
	return n
}

func vetAdvice(c call) error {
	switch {
	case !c.table.begun():
		return c.object("The game has not begun, so no unit is on the map. Leave this line out until the first report")
	case c.queriesAbove() >= mostAdvice:
		return c.object("I answer %d such questions in one letter. Send the rest in another", mostAdvice)
	}
	if _, err := c.advice(); err != nil {
		return c.object("%s", orders.Capitalized(err.Error()))
	}
	return nil
}

func answerAdvice(c call) error {
	advice, err := c.advice()
	if err != nil {
		return &fault{cause: err}
	}
	r := c.reply
	if r.Topic == "" {
		r.Topic = orders.Capitalized(c.Verb)
	}
	once := func(text string) {
		if !slices.Contains(r.Notices, text) {
			notify(r, "%s", text)
		}
	}
	if holds(c.letter, func(o orders.Order) bool { return o.Role <= orders.Answer }) {
		once("Questions are answered for the position before this letter's orders. `check` shows the odds after your moves.")
	}
	once(strings.Join(advice, "\n\n"))
	return nil
}
