package firemove

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
)

var (
	unitStates = []string{"eliminated", "reduced"}
	conditions = append(roster.Conditions(unitStates...), "differential on HEX with UNIT... CMP VALUE", "markers|placed CMP VALUE")
)

func (r *rules) Holds(v engine.View, condition orders.Order) (bool, error) {
	b := Seen(v)
	side, _ := r.SideOf(v.Seat())
	if err := roster.VetCondition(limitsOnMovement, r.Map.Grid, condition); err != nil {
		return false, err
	}
	switch {
	case condition.Has("markers"):
		return condition.Compare("markers", len(b.Hand(v.Seat()))), nil
	case condition.Has("placed"):
		return condition.Compare("markers", len(b.Placed(&b.Combat, side.Enemy()))), nil
	case condition.Has("differential"):
		h, _ := hex.Parse(condition.Value(orders.Hex))
		return b.compareStrengths(v.Seat(), b.EnemyAt(h, side), condition)
	}
	return b.sight(side).Holds(condition)
}

func (b *Board) sight(side Side) roster.Sight {
	return roster.Sight{
		States: unitStates, Cure: "In a condition, name a unit as the roster does.",
		Hex: func(h hex.Hex) (friend, enemy bool) {
			return b.EnemyAt(h, side.Enemy()) != nil, b.EnemyAt(h, side) != nil
		},
		Unit: func(name string) (hex.Hex, []string, bool) {
			switch u := b.named(name); {
			case u == nil:
				return hex.None, nil, false
			case u.Is(Eliminated):
				return u.Hex, []string{"eliminated"}, true
			case u.Is(Reduced):
				return u.Hex, []string{"reduced"}, true
			default:
				return u.Hex, nil, true
			}
		},
	}
}

// compareStrengths holds the attack strength of some units against a defender, which may
// be nil, before markers and terrain.
func (b *Board) compareStrengths(seat engine.Seat, defender *Unit, condition orders.Order) (bool, error) {
	differential := 0
	for _, name := range condition.Units("with") {
		u, err := b.findFriend(seat, name)
		if err != nil {
			return false, err
		}
		if u.Alive() {
			differential += u.face().Attack
		}
	}
	if defender != nil {
		differential -= defender.face().Defense
	}
	return condition.Compare("with", differential), nil
}
