package example

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
)

func (b *board) mayAttack(u *unit, target hex.Hex) error {
	if u.Attacked {
		return engine.Refuse("3.1", "%s has already attacked", u.Name).Try("Give it one attack.")
	}
	if enemy := b.at(target); enemy == nil || enemy.Seat == u.Seat || !u.Hex.Touches(target) {
		return engine.Refuse("3.1", "%s has no enemy next to it in %s", u.Name, target).Try("Move it first.")
	}
	return nil
}

type attack struct {
	Unit string  `json:"unit"`
	Hex  hex.Hex `json:"hex"`
}

func (attack) StepName() string { return "attack" }

func (s attack) Do(p *engine.Play) {
	b := p.Position().(*board)
	u, enemy := b.named(s.Unit), b.at(s.Hex)
	u.Attacked = true
	p.Announce(engine.Attacked, u.Seat, []hex.Hex{s.Hex}, "%s attacks %s.", u.Name, enemy.Name)
	die, rolled := p.Roll(6)
	if !rolled {
		return // this is a check
	}
	result := "no effect"
	if die <= u.Strength { // [3.2]
		result, enemy.Hex = enemy.Name+" is eliminated", hex.None
	}
	p.Announce(engine.Fought, u.Seat, []hex.Hex{s.Hex}, "Strength %d, die %d: %s.", u.Strength, die, result)
}
