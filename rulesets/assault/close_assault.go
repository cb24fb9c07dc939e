package assault

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// closeAssaults has all the units fire at once in each hex that the sides share [16].
func (f *field) closeAssaults() {
	// A company that breaks in one hex surrenders in the others, before they are fought [17.A.2].
	shared := func(h hex.Hex) bool { return f.occupies(f.phasing().Enemy, h) && f.occupies(f.phasing(), h) }
	for _, h := range slices.Compact(f.positions(f.phasing())) {
		if shared(h) {
			f.collide(f.stack(f.phasing(), h))
		}
		if shared(h) {
			f.closeAssault(h)
		}
	}
}

func (f *field) closeAssault(h hex.Hex) {
	f.announce(engine.Attacked, f.phasing(), []hex.Hex{h}, "Close assault in %s", h)
	here := func(b *Board, side *kit.Side) []*Unit {
		return lists.Where(slices.Collect(b.army(side)), func(u *Unit) bool { return b.body(u).Hex == h })
	}
	var shots []Shot
	for _, side := range f.inPlayOrder() {
		for _, u := range here(f.Board, side) {
			u.Fires = [kit.Ammos]int{} // its whole rate again, whatever opportunity fire it has had [12.D]
		}
		g := f.gunneryOf(side, f.play.Standing(side.Seat), inCloseAssault)
		g.byStanding(here(g.Board, side), g.stack(side.Enemy, h), nil)
		shots = append(shots, g.shots...)
	}
	f.volley(shots)
}
