package engine

import (
	"errors"
	"fmt"

	"github.com/umpire/umpire/engine/orders"
)

// Adviser is Rules whose vocabulary has verbs of the role orders.Query.
type Adviser interface {
	// Advise answers one, at any point of a running game and whoever's turn it is.
	// An error says what is wrong with the question.
	Advise(v View, query orders.Order) (Advice, error)
}

// Advice is the answer to a query, in ASCII, one paragraph to an entry. One that
// starts with a space is laid out already, in lines that fit a report.
type Advice []string

// Say adds a paragraph.
func (a *Advice) Say(format string, args ...any) { *a = append(*a, fmt.Sprintf(format, args...)) }

// Advise answers an order of the role orders.Query from the view alone.
func (v View) Advise(query orders.Order) (Advice, error) {
	rules, advises := v.rules.(Adviser)
	switch {
	case !advises || query.Role != orders.Query:
		return nil, fmt.Errorf("this game has no query `%s`", query.Verb)
	case v.verdict != nil:
		return nil, errors.New("the game is over, and nothing will move or fight again")
	}
	return rules.Advise(v, query)
}
