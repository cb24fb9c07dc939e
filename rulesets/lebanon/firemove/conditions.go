package firemove

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

var conditions = []string{
	"HEX is [not] empty|friendly|enemy",
	"UNIT is [not] eliminated|reduced",
	"UNIT is [not] at|in HEX",
	"differential on HEX with UNIT... CMP VALUE",
	"markers|placed CMP VALUE",
}

func (r *rules) Holds(v engine.View, condition orders.Order) (bool, error) {
	b := Seen(v)
	side, _ := r.SideOf(v.Seat())
	h, namesHex := hex.Parse(condition.Value(orders.Hex))
	if err := b.onMap(h); namesHex && err != nil {
		return false, err
	}
	var holds bool
	switch name := condition.Value(orders.Unit); {
	case condition.Has("markers"):
		return condition.Compare("markers", len(b.Hand(v.Seat()))), nil
	case condition.Has("placed"):
		return condition.Compare("markers", len(b.Placed(&b.Combat, side.Enemy()))), nil
	case condition.Has("differential"):
		return b.compareStrengths(v.Seat(), b.EnemyAt(h, side), condition)
	case name == "":
		u := b.At(h)
		holds = condition.Has("empty") && u == nil || u != nil && (condition.Has("friendly") && u.Side() == side || condition.Has("enemy") && u.Side() != side)
	case b.named(name) == nil:
		return false, engine.Refuse("", "No unit is called %s", name).Try("In a condition, name a unit as the roster does.")
	case condition.Has("eliminated"):
		holds = b.named(name).Is(Eliminated)
	case condition.Has("reduced"):
		holds = b.named(name).Is(Reduced) && b.named(name).Alive()
	default:
		holds = b.named(name).Hex == h
	}
	return holds != condition.Has("not"), nil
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
			differential += u.Face().Attack
		}
	}
	if defender != nil {
		differential -= defender.Face().Defense
	}
	return condition.Compare("with", differential), nil
}
