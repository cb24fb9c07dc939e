package jerusalem

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

// lastNorthernColumn is the last column north of the 1000 hexrow [13.0].
const lastNorthernColumn = 9

// Entries offers the unit's own hex and those that touch it. If the enemy holds
// or controls that hex, it offers instead every free hex in the north of Israel,
// nearest first [13.0]. A force with an area keeps to that, and Jordan has no such detour.
func (r *rules) Entries(b *mb.Board, u *mb.Unit) []hex.Hex {
	if u.Area != nil || u.Start == hex.None {
		return r.Standard.Entries(b, u)
	}
	if u.Side == r.jordan || !b.Hostile(u.Start, u.Side) && b.Controller(u.Start, u.Side) == nil {
		near := append([]hex.Hex{u.Start}, r.Neighbors(u.Start)...)
		return slices.DeleteFunc(near, func(h hex.Hex) bool { return b.Hostile(h, u.Side) || !b.Fits(u, h) })
	}
	var north []hex.Hex
	for _, h := range r.homeland.Hexes() {
		vacant := !b.Holds(r.israel, h) && !b.Holds(r.jordan, h)
		if h.Column() <= lastNorthernColumn && vacant && b.Controller(h, u.Side) == nil && b.Fits(u, h) {
			north = append(north, h)
		}
	}
	slices.SortStableFunc(north, func(x, y hex.Hex) int { return u.Start.Distance(x) - u.Start.Distance(y) })
	return north
}
