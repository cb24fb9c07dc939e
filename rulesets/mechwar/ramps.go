package mechwar

import (
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

// Ramp is a firing ramp that a side has placed in secret [209.16]. Only its own vehicles know of it.
type Ramp struct {
	Side   int     `json:"side"`
	Hex    hex.Hex `json:"hex"`
	Facing hex.Hex `json:"facing"`
}

// rampOf returns the ramp that its side has made ready for a vehicle: a secret one, or for a side
// that has ranged its guns in one of the map's [209.16].
func (b *Board) rampOf(u *Unit) (Ramp, bool) {
	owner := u.side().Index
	if u.OnFoot() || u.Flies() || !u.onMap() {
		return Ramp{}, false
	}
	for _, r := range b.Ramps {
		if r.Hex == u.Hex && r.Side == owner {
			return r, true
		}
	}
	for side := range hex.Directions {
		if b.Works.Allotments[owner].Ranged != nil && b.Map.Has(u.Hex, side, terrain.Ramp) {
			return Ramp{owner, u.Hex, u.Hex.Neighbor(side)}, true
		}
	}
	return Ramp{}, false
}
