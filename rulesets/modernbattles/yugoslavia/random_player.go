package yugoslavia

import (
	"math/rand/v2"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

// Whims drops any number of the waiting paratroops, on any hexes that allow it.
func (r *rules) Whims(_ engine.View, chance *rand.Rand) mb.Whims {
	return mb.Whims{AfterMoves: func(b *mb.Board) []string {
		return r.writeDrops(b, chance.IntN(mostDrops+1), func() (zones []hex.Hex) {
			for _, i := range chance.Perm(r.Map.Size()) {
				if h := r.Map.Hex(i); r.hazard(b, h) == "" && b.Controller(h, b.Phasing) == nil {
					zones = append(zones, h)
				}
			}
			return zones
		})
	}}
}
