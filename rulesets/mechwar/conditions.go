package mechwar

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
)

var unitStates = []string{"eliminated", "suppressed", "spotted"}

func (r *rules) Holds(v engine.View, condition orders.Order) (bool, error) {
	b := seen(v)
	side := b.SideOf(v.Seat())
	if err := roster.VetCondition("3.11", b.Map.Grid, condition); err != nil {
		return false, err
	}
	return roster.Sight{
		States: unitStates, Cure: "In a condition, name one platoon as the roster does.",
		Hex:  func(h hex.Hex) (friend, enemy bool) { return b.occupies(side, h), b.occupies(side.Enemy, h) },
		Unit: b.statesOf,
	}.Holds(condition)
}

func (b *Board) statesOf(name string) (at hex.Hex, states []string, found bool) {
	ids := b.Named(roster.Bare(name))
	if len(ids) != 1 {
		return hex.None, nil, false
	}
	u := b.unit(ids[0])
	for i, holds := range []bool{u.Strength == 0, u.Suppressed, b.body(u).Up} {
		if holds {
			states = append(states, unitStates[i])
		}
	}
	return b.body(u).Hex, states, true
}
