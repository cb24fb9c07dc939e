package engine

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
)

// Event is something that happened, already worded for a report.
type Event struct {
	Kind EventKind `json:"kind"`
	// Seat is who acted, if anyone did.
	Seat Seat `json:"seat,omitempty"`
	// To lists who may see it. Empty means everyone.
	To []Seat `json:"to,omitempty"`
	// Spared says of a public event that Seat is not shown it, having been told more.
	Spared bool   `json:"spared,omitempty"`
	Text   string `json:"text"`
	// Hexes is the ground that it concerns: for a move, the start and the path; for a shot, the
	// target and then the firers.
	Hexes []hex.Hex `json:"hexes,omitempty"`
	// Tracks are the ends of moves whose paths are not told.
	Tracks [][2]hex.Hex `json:"tracks,omitempty"`
}

// EventKind lets a report arrange events without knowing the game. The values
// are stored, so they are permanent.
type EventKind string

// The kinds of event.
const (
	TurnBegan EventKind = "turn"    // heads the events of a player-turn
	Moved     EventKind = "move"    // a unit moved or arrived
	Attacked  EventKind = "attack"  // a combat was declared: who, against whom
	Fought    EventKind = "combat"  // its sums, column, die and result
	Detail    EventKind = "detail"  // part of the combat above: fire, loss, retreat, advance
	Interim   EventKind = "interim" // a Detail that is worth telling only until the combat's result is known
	Noted     EventKind = "note"    // anything else that the rules have to say
	Unused    EventKind = "unused"  // to its author: an order that was not needed
	Halted    EventKind = "halted"  // to its author: a letter stopped part way
	DiceKey   EventKind = "dice"    // a commitment, key, seal or opening, for those who check them
	Ended     EventKind = "verdict" // the game is over
	Announced EventKind = "notice"  // not of the rules: a missed deadline, an act of the host
)

// Public reports whether every seat may see the event.
func (e Event) Public() bool { return len(e.To) == 0 }

// Visible is a list of events that one seat may see. Only VisibleTo fills one,
// so code that takes a Visible cannot be handed another seat's events.
type Visible struct {
	events []Event
}

// VisibleTo picks out the events that a seat may see.
func VisibleTo(seat Seat, events []Event) Visible {
	var v Visible
	for i, e := range events {
		if e.Public() && (!e.Spared || e.Seat != seat) || slices.Contains(e.To, seat) {
			if v.events == nil {
				v.events = make([]Event, 0, len(events)-i)
			}
			v.events = append(v.events, e)
		}
	}
	return v
}

// Events returns the list.
func (v Visible) Events() []Event { return v.events }
