package modernbattles

import (
	"slices"

	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
)

// prize is the worth of driving the enemy from a hex: most on a goal, less
// beside one, and a little anywhere.
func (t *bot) prize(h hex.Hex) int {
	worth := 1
	for _, g := range t.plan.Goals {
		worth = max(worth, g.Worth/(1+h.Distance(g.Hex)))
	}
	return worth
}

// resisted returns the odds of a combat if the defender gives all his fire.
func (t *bot) resisted(c Combat) odds { return t.odds(t.withAllFire(c)) }

// cornered counts the defenders that any retreat would destroy.
func (t *bot) cornered(c Combat) int {
	n := 0
	for _, id := range c.Defenders {
		u, way := t.Unit(id), false
		for side := range hex.Directions {
			_, open := t.retreatStep(u, u.Hex, side)
			way = way || open
		}
		if !way {
			n++
		}
	}
	return n
}

// promise is what a combat is worth on a table, summed over the faces of the die.
func (t *bot) promise(c Combat, table Table) int {
	if t.mayUse(table) != nil {
		return -far
	}
	c.Table = table
	return t.stakes(c).sum(t.resisted(c))
}

func (t *bot) bestPromise(c Combat) int { return max(t.promise(c, Mobile), t.promise(c, Active)) }

// stakes is what hangs on a combat, whatever its odds.
type stakes struct {
	ground, cornered, defenders, attackers, exchange int
	byFireAlone                                      bool
}

func (t *bot) stakes(c Combat) stakes {
	s := stakes{
		cornered: t.cornered(c) * t.plan.Kill, defenders: len(c.Defenders) * t.plan.Kill,
		attackers: len(c.Attackers) * t.plan.Loss, byFireAlone: t.ByFireAlone(c),
	}
	for _, h := range c.Targets {
		s.ground += t.prize(h)
	}
	strongest := 1
	for _, id := range c.Attackers {
		strongest = max(strongest, t.Unit(id).Attack)
	}
	s.exchange = min(s.attackers, (t.printedDefense(c, 0)+strongest-1)/strongest*t.plan.Loss)
	return s
}

func (s stakes) sum(o odds) int {
	total := 0
	for die := 1; die <= chart.DieSides; die++ {
		total += s.of(o.result(die))
	}
	return total
}

func (s stakes) of(r Result) int {
	setback := min(1, s.attackers)
	switch {
	case r == AttackerEliminated:
		return -s.attackers
	case r == AttackerRetreats:
		return -setback
	case r == NoEffect, s.byFireAlone && r.needsAssault():
		return 0
	case r == BothRetreat:
		return s.cornered + s.ground/3 - setback
	case r == Exchange:
		return s.defenders + s.ground - s.exchange
	case r == AttackerExchange:
		return s.cornered + s.ground - s.exchange
	case r == DefenderEliminated:
		return s.defenders + s.ground
	}
	return s.cornered + s.ground + r.DefenderRetreat()/2
}

// compulsory reports whether a combat meets some obligation.
func (t *bot) compulsory(c Combat) bool {
	return slices.ContainsFunc(c.Targets, t.owed) || slices.ContainsFunc(c.Attackers, func(id UnitID) bool { return t.Unit(id).Is(mustAttack) })
}

// spared reports whether the plan would leave an enemy alone.
func (t *bot) spared(enemy *Unit) bool { return t.plan.Spares != nil && t.plan.Spares(enemy) }
