package modernbattles

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
)

var (
	unitStates = []string{"eliminated"}
	conditions = append(roster.Conditions(unitStates...), "differential on HEX... with UNIT... CMP VALUE")
)

func (r *rules) Holds(v engine.View, condition orders.Order) (bool, error) {
	b, side := Seen(v)
	if err := roster.VetCondition("", r.Map.Grid, condition); err != nil {
		return false, err
	}
	if condition.Has("differential") {
		return b.compareStrengths(side, condition)
	}
	if sight := b.sight(side); sight.Covers(condition) {
		return sight.Holds(condition)
	}
	return r.exclusive.Holds(b, side, condition)
}

func (b *Board) sight(side Side) roster.Sight {
	return roster.Sight{
		States: unitStates, Cure: "In a condition, name a unit by its designation or label.",
		Hex: func(h hex.Hex) (friend, enemy bool) { return b.Holds(side, h), b.HoldsEnemy(side, h) },
		Unit: func(name string) (hex.Hex, []string, bool) {
			// The author's own unit is meant if another side has one of that name too.
			switch u := cmp.Or(b.named(name, side, true), b.named(name, side, false)); {
			case u == nil:
				return hex.None, nil, false
			case u.Is(Eliminated):
				return u.Hex, []string{"eliminated"}, true
			default:
				return u.Hex, nil, true
			}
		},
	}
}

// compareStrengths holds the attack strength of some units against the defense of
// the enemy in some hexes, before fire and terrain. An untried unit counts at the
// mean of what is left of its pool.
func (b *Board) compareStrengths(side Side, condition orders.Order) (bool, error) {
	units, err := b.findAll(side, condition.Units("with"))
	attack, defense := 0, 0
	for _, u := range units {
		if !u.Is(Gone) {
			attack += 100*u.Attack + u.attackRest
		}
	}
	for enemy := range b.Enemies(side) {
		if slices.Contains(condition.Hexes("on"), enemy.Hex) {
			defense += 100*enemy.Defense + enemy.defenseRest
		}
	}
	return condition.Compare("with", rounded(attack)-rounded(defense)), err
}
