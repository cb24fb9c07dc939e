package assault

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
)

var unitStates = []string{"eliminated", "suppressed", "spotted", "shaken", "broken"}

func (r *rules) Holds(v engine.View, condition orders.Order) (bool, error) {
	b := seen(v)
	side := b.SideOf(v.Seat())
	if err := roster.VetCondition("1.A", b.Map.Grid, condition); err != nil {
		return false, err
	}
	return roster.Sight{
		States: unitStates, Cure: "In a condition, name one counter as the roster does.",
		Hex:  func(h hex.Hex) (friend, enemy bool) { return b.occupies(side, h), b.occupies(side.Enemy, h) },
		Unit: b.statesOf,
	}.Holds(condition)
}

func (b *Board) statesOf(name string) (at hex.Hex, states []string, found bool) {
	c := b.Counter(roster.Bare(name))
	if c == nil {
		return hex.None, nil, false
	}
	u := b.unit(c.ID)
	for i, holds := range []bool{u.eliminated(), u.Suppressed, b.body(u).Up, b.morale(u) == Shaken, b.morale(u) == Broken} {
		if holds {
			states = append(states, unitStates[i])
		}
	}
	return b.body(u).Hex, states, true
}
