package engine

import (
	"errors"

	"github.com/umpire/umpire/engine/orders"
)

// Step is a piece of pending work: an Action or a Decision. Steps are values
// that marshal to JSON and are never changed once made. Every seat's view
// carries them, so a step that can be pending while the game waits for mail
// refers to a secret and never holds one.
type Step interface {
	// StepName identifies the type in saved games. It is permanent.
	StepName() string
}

// Action is a step that needs nobody's say.
type Action interface {
	Step
	// Do changes the position, reports events and pushes further steps.
	Do(p *Play)
}

// Decision is a step that stops with a question for one seat or for several.
// An answer replaces it with other steps. Where more remains to be decided, the
// last of them is a Decision again.
type Decision interface {
	Step
	// Questions returns what is open, at most one for each seat.
	Questions(position Position) []Question
	// Read turns an order, or a standing order, into steps. It changes nothing.
	// It returns ErrOtherQuestion for an answer meant for a different moment.
	Read(v View, q Question, o orders.Order) (Answer, error)
	// Default returns the steps for a question that nobody answers. It is not
	// called for a question of mode Turn. When a standing order asks for the
	// default `for` some units, q.About names those alone.
	Default(v View, q Question) []Step
}

// Foreseer is a Decision of mode Turn that can tell, in a trial, that an answer
// written below the order just tried could never be used.
type Foreseer interface {
	Foresee(v View, answer orders.Order) error
}

// Answer is what an order comes to.
type Answer struct {
	Steps []Step
	// Unspent leaves the order for the next question, as when the first attack
	// ends a movement phase.
	Unspent bool
	// Moves are those that the steps make, if the decision is a Retractor.
	Moves []Move
}

// Then is the usual answer: these steps, in this order.
func Then(steps ...Step) (Answer, error) { return Answer{Steps: steps}, nil }

// ErrOtherQuestion says that an order is of the right kind but is meant for
// another question, such as the retreat of another unit.
var ErrOtherQuestion = errors.New("that is not what is being asked")

// Mode says when a question waits for mail.
type Mode uint8

// The modes of a question.
const (
	// Turn is the turn itself. It waits whenever the seat has no order waiting.
	Turn Mode = iota
	// Choice is answered by a waiting order, a standing order or the default.
	// It waits only if a standing order says `ask`.
	Choice
	// Offer is a Choice in the seat's own turn. It also waits if the seat's
	// letter has run out, since that costs no further letter. The next order
	// that is not an answer takes the default.
	Offer
	// Covert is a Choice that exists only because of a secret, such as a hidden
	// unit's fire. A pause would betray it, so it never waits: a standing order
	// that says `ask` gives way to the next.
	Covert
)

// Question is a decision that the rules want from one seat.
type Question struct {
	Seat Seat
	// Kind is also the word by which standing orders address it.
	Kind string
	Mode Mode
	// Key stays the same for as long as orders written for this question still
	// make sense, as through the phases of one player-turn. If it is empty, the
	// engine gives the question a key of its own.
	Key string
	// Verbs are the orders that answer it.
	Verbs []string
	// About lists the units and hexes that a standing order's `for` may name.
	About []string
	// Facts are the figures that a standing order's `when` may test.
	Facts map[string]int
}
