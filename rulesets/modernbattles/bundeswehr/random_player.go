package bundeswehr

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/selfplay"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

// Whims plots, detonates and blows bridges at random.
func (r *rules) Whims(v engine.View, chance *rand.Rand) mb.Whims {
	b, side := mb.Seen(v)
	var asks []string
	if r.vetDemolition(side, orders.Order{}) == nil {
		asks = append(asks, "bridge")
	}
	if r.weapons != nil {
		asks = append(asks, "detonate")
	}
	return mb.Whims{Asks: asks, Answer: func() string {
		switch _, q, _ := v.Asked(); q.Kind {
		case "bridge":
			return selfplay.Pick(chance, []string{"bridge blow", "bridge spare"})
		case "detonate":
			return "detonate " + selfplay.Pick(chance, q.About)
		}
		return r.randomPlot(v, b, side, chance)
	}}
}

// randomPlot aims any number of any weapons, each at any enemy. Most other hexes would
// be legal too, but would waste the weapon.
func (r *rules) randomPlot(v engine.View, b *mb.Board, side mb.Side, chance *rand.Rand) string {
	var lines []string
	taken, enemies := strikesOf(side, v.Sealed()...), slices.Collect(b.Enemies(side))
	for range chance.IntN(mostWeapons + 1) {
		if arsenal := r.arsenal(b, side, taken); len(arsenal) > 0 && enemies != nil {
			s := strike{Side: side, Hex: selfplay.Pick(chance, enemies).Hex, Yield: selfplay.Pick(chance, arsenal).yield}
			taken, lines = append(taken, s), append(lines, s.order())
		}
	}
	if lines == nil {
		return "plot nothing"
	}
	return strings.Join(lines, "\n")
}
