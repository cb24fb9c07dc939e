package lebanon

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
	fm "github.com/umpire/umpire/rulesets/lebanon/firemove"
)

// state is the game's own part of the position. Its JSON is a storage format. A change
// replaces a list and never edits it.
type state struct {
	// Landings are the assaults from the sea that have yet to be fought [11.3].
	Landings []landing `json:"landings,omitempty"`
	// Landed has the units that have left the box in this player-turn, even if they are back.
	Landed []fm.UnitID `json:"landed,omitempty"`
	// Destroyed and Fired list SAM sites [13.0].
	Destroyed []hex.Hex `json:"destroyed,omitempty"`
	Fired     []hex.Hex `json:"fired,omitempty"`
	// Captured has the objectives that a Syrian unit was the last to enter [27.0].
	Captured []hex.Hex `json:"captured,omitempty"`
	// Length is the last game-turn as it was last announced, if it has changed.
	Length *int `json:"length,omitempty"`
}

func (s *state) Clone() fm.Local {
	c := *s
	return &c
}

func (*game) NewLocal() fm.Local { return &state{} }

func stateOf(b *fm.Board) *state { return b.Local.(*state) }

func gameOf(b *fm.Board) *game { return b.Exclusive().(*game) }

// unitsOf returns a nation's units in the game that pass a test.
func unitsOf(b *fm.Board, n *fm.Nation, test func(*fm.Unit) bool) []*fm.Unit {
	return b.Where(func(u *fm.Unit) bool { return u.Nation == n && test(u) })
}

// holds reports whether a nation has a unit in a hex.
func holds(b *fm.Board, n *fm.Nation, h hex.Hex) bool { return b.At(h) != nil && b.At(h).Nation == n }

// except returns, in a new list, the hexes that are not among some others.
func except(hexes []hex.Hex, others ...hex.Hex) []hex.Hex {
	return slices.DeleteFunc(slices.Clone(hexes), func(h hex.Hex) bool { return slices.Contains(others, h) })
}
