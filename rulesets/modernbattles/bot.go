package modernbattles

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
)

// Plan is what a game tells the bot about winning it.
type Plan struct {
	Goals      []Goal
	LossWeight int
}

// Goal is ground to take or to hold.
type Goal struct {
	Hexes []hex.Hex
	Units int
}

type routeCache struct{}

// Bot makes the mandatory attacks.
func (r *rules) Bot(v engine.View) string {
	b, _ := seen(v)
	decision, q, asked := v.Asked()
	if !asked {
		return ""
	}
	if q.Mode != engine.Turn {
		return b.request(decision).examples[0]
	}
	letter := ""
	b = b.obliged()
	for c, owed := b.mandatoryAttack(); owed; c, owed = b.mandatoryAttack() {
		letter += b.attackOrder(c) + "\n"
		b.commit(c)
	}
	return letter + "done\n"
}

// Plan sends the bot against the enemy's units.
func (Standard) Plan(b *Board, side Side) Plan {
	plan := Plan{LossWeight: 1}
	for u := range b.OnMap(side.Enemy()) {
		plan.Goals = append(plan.Goals, Goal{Hexes: []hex.Hex{u.Hex}, Units: 2})
	}
	return plan
}
