package firemove

import "github.com/umpire/umpire/engine/hex"

// Unit is a counter in play.
type Unit struct {
	*Counter `json:"-"`
	// Hex is hex.None until it is on the map, and once it is eliminated.
	Hex    hex.Hex `json:"hex,omitempty"`
	Status Status  `json:"status,omitempty"`
	// Post is one more than the place in Setup.Posts at which it started, or 0 if it was
	// not drawn and so takes no part.
	Post uint8 `json:"post,omitempty"`
	// Victor is one more than the ID of the nation that eliminated it, if an enemy did.
	Victor NationID `json:"victor,omitempty"`
	// Due is the game-turn of a reinforcement that has yet to arrive.
	Due int `json:"due,omitempty"`
	// LeftAt is the hex from which it has marched off the map.
	LeftAt hex.Hex `json:"left_at,omitempty"`
}

// Status is a set of facts about a unit.
type Status uint8

// The values are stored, so a new one goes at the end. All but the first two last for one
// player-turn at most.
const (
	Reduced Status = 1 << iota
	Eliminated
	HasMoved
	HasAttacked
	WasAttacked // in this phase
	Displaced
	Advanced
)

// Is reports whether any of the facts holds of the unit.
func (u *Unit) Is(s Status) bool { return u.Status&s != 0 }

// Alive reports whether the unit takes part in the game and has not been eliminated, nor left
// the map. It may have yet to arrive.
func (u *Unit) Alive() bool { return u.Post != 0 && !u.Is(Eliminated) && u.LeftAt == hex.None }

// face returns the side of the counter that is up.
func (u *Unit) face() Face {
	if u.Is(Reduced) {
		return u.Faces[1]
	}
	return u.Faces[0]
}

// Steps returns how many losses it takes to eliminate the unit [8.2.4].
func (u *Unit) Steps() int {
	switch {
	case !u.Alive():
		return 0
	case u.Is(Reduced):
		return 1
	}
	return len(u.Faces)
}
