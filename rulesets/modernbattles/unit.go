package modernbattles

import "github.com/umpire/umpire/engine/hex"

// Unit is a counter in play. Every order is read on a copy of them all, so the fields are
// sized and ordered to take little room.
type Unit struct {
	*Counter `json:"-"`
	amendments
	Spent MP `json:"spent,omitempty"`
	// Hex is hex.None before it arrives and once it is Gone.
	Hex    hex.Hex `json:"hex,omitempty"`
	Status Status  `json:"status,omitempty"`
	departure

	next UnitID // one more than the ID of the next unit in its hex, or 0
}

// Status is a set of facts about a unit.
type Status uint16

// The values are stored, so a new one goes at the end. All but Gone and shaken
// last for one player-turn.
const (
	Eliminated Status = 1 << iota
	shaken            // suffered a result in its own last combat phase [8.41]
	HasMoved
	mustAttack     // [7.12]
	mustBeAttacked // [7.11]
	hasAttacked
	wasAttacked
	displaced
	gaveFire
	suppressed
	Exited  // it has marched off the map
	Removed // it is out of play, and does not count as a loss
)

// Gone is any of the ways in which a unit leaves the game.
const Gone = Eliminated | Exited | Removed

// Is reports whether any of the facts holds of the unit.
func (u *Unit) Is(s Status) bool { return u.Status&s != 0 }
