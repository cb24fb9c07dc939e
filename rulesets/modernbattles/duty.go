package modernbattles

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
)

// Duty implements engine.Dutiful. The attacks are those of 7.11 and 7.12, on the
// table in force, with no fire but what is already announced.
func (r *rules) Duty(v engine.View) string {
	b, side := Seen(v)
	switch b.Phase {
	case Deployment:
		return b.botSetUp(side)
	case MovementPhase:
		// These go alone, since they may meet a die and change who must fight.
		if moves := r.exclusive.OwedMoves(b); moves != nil {
			return strings.Join(moves, "\n") + "\n"
		}
		b = v.Suppose(beginCombat{}).(*Board)
	}
	t := &bot{Board: b, plan: r.plan(v)}
	combats := t.pairOffBound()
	if combats != nil {
		t.write("regardless")
	}
	for _, c := range combats {
		t.write("%s", t.attackOrder(Combat{Targets: c.Targets, Attackers: c.Attackers}))
	}
	t.write("done")
	return t.letter.String()
}

// pairOffBound is pairOff for the units that must attack and the hexes that must be
// attacked. The hex most worth having gets all that the others can spare.
func (t *bot) pairOffBound() []Combat {
	hexes := t.owedHexes()
	slices.SortStableFunc(hexes, func(x, y hex.Hex) int { return t.prize(y) - t.prize(x) })
	return t.pairAgainst(hexes, func(u *Unit) bool { return u.Is(mustAttack) })
}
