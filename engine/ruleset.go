// Package engine runs a game as a stack of steps, answers the rules' questions
// from the seats' orders, and decides what each seat may see. It is pure: no
// clock, no I/O, no goroutine. It knows no game by name, and nothing of mail or
// storage.
package engine

import (
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/orders"
)

// Seat is one side of one game, such as "israel".
type Seat string

// Onlooker stands for anyone who holds no seat. Its view and its events are what is public.
const Onlooker Seat = "(onlooker)"

// Scenario describes one way to play a game.
type Scenario struct {
	ID      string   `json:"id"` // game/name
	Title   string   `json:"title"`
	Seats   []Seat   `json:"seats"`
	Turns   int      `json:"turns"` // game-turns
	Options []string `json:"options"`
	// PlayerTurns is the most that the game can last. It sizes the dice chain.
	PlayerTurns int `json:"-"`
}

// Ruleset is one published game.
type Ruleset interface {
	// Name is the first half of its scenarios' ids.
	Name() string
	// Vocabulary declares its orders.
	Vocabulary() orders.Vocabulary
	// Components returns the built-in map, counters, tables and scenarios.
	Components() component.Set
	// Scenarios lists what a set of components offers.
	Scenarios(files component.Set) ([]Scenario, error)
	// Open readies the rules for one scenario, given by its id.
	Open(files component.Set, scenario string, options []string) (Rules, error)
}

// Rules are a ruleset bound to its components, one scenario and its options.
// They hold no state, so games may share them across goroutines.
//
// Every method that serves a player takes a View, and so cannot give away what
// that player may not know.
type Rules interface {
	Scenario() Scenario
	// Grammar parses the ruleset's vocabulary.
	Grammar() *orders.Grammar
	// IsUnit reports whether a word is the public name of a unit.
	IsUnit(name string) bool

	// Start returns the opening position and the steps that begin the game.
	Start() (Position, []Step)
	// LoadPosition reads a position back from its JSON.
	LoadPosition(data []byte) (Position, error)
	// Steps returns a zero value of every kind of step, so that they can be loaded.
	Steps() []Step

	// Vet checks what can be checked of an order before its moment comes: that
	// its units exist and are the author's, and that its hexes are on the map.
	// Of an `if` it is given the whole order, which has no words, and then each branch.
	// It alone judges the lines of a plot, `VERB nothing` included: when they are
	// sent, and again when they are to be sealed.
	Vet(v View, o orders.Order) error
	// Holds evaluates the condition of an `if`.
	Holds(v View, condition orders.Order) (bool, error)
	// Untimely explains why an order does not belong at this point of the game.
	Untimely(v View, o orders.Order) error

	// Clock says where the game stands, briefly enough for a subject line: "turn 3 of 8".
	Clock(v View) string
	// Describe lays out the rest of a view for a report.
	Describe(v View) Sheet
	// Bot writes a letter of ordinary orders that answers the view's questions.
	Bot(v View) string
}

// Position is a ruleset's part of a game's state: plain data that marshals to
// JSON. All secrets but plots and orders live here.
type Position interface {
	// SeenBy returns a deep copy that holds only what a seat may know.
	SeenBy(seat Seat) Position
}

// Reuser is a Position that can make that copy in the memory of an earlier one, which
// nobody has a use for any more. Every order is read on a copy, so this saves much garbage.
type Reuser interface {
	SeenAgain(seat Seat, spent Position) Position
}
