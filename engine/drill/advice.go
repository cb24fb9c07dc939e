package drill

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

// Advise implements engine.Adviser.
func (r *rules) Advise(v engine.View, o orders.Order) (engine.Advice, error) {
	b := seenBy(seen(v), v.Seat())
	name := o.Value(orders.Unit)
	if name != "" && b.unit(name) == nil {
		return nil, engine.Refuse("1.1", "you see no unit %s", name)
	}
	if o.Verb == "reach" {
		return b.adviseOnReach(b.unit(name)), nil
	}
	if err := r.Vet(v, o); err != nil {
		return nil, err
	}
	return b.adviseOnOdds(v.Seat(), o.Hexes("")[0], name)
}

// stands lists the hexes in which a unit could end its turn, the cheapest first.
func (b *board) stands(u *unit) []hex.Start {
	stands := []hex.Start{{Hex: u.Hex}}
	reach := b.rules.ground.Search(allowance, b.cost, u.Hex)
	for _, h := range reach.Hexes()[1:] {
		if cost, _ := reach.Cost(h); b.mayMove(u, reach.Path(h)) == nil {
			stands = append(stands, hex.Start{Hex: h, Cost: cost})
		}
	}
	return stands
}

func (b *board) mayAttackFrom(u unit, from, target hex.Hex) error {
	u.Hex = from
	return b.mayAttack(&u, target)
}

func (b *board) adviseOnReach(u *unit) (advice engine.Advice) {
	if err := b.mayMove(u, nil); err != nil {
		return engine.Advice{err.Error()}
	}
	var places []string
	for _, stand := range b.stands(u)[1:] {
		place := fmt.Sprintf("%s (%d MP", stand.Hex, stand.Cost)
		for _, enemy := range b.Units {
			if enemy.Hex != hex.None && b.mayAttackFrom(*u, stand.Hex, enemy.Hex) == nil {
				place += ", to attack " + enemy.Handle
			}
		}
		places = append(places, place+")")
	}
	if places == nil {
		places = []string{"no other hex"}
	}
	advice.Say("%s in %s can reach %s.", u.Handle, u.Hex, orders.List(places, "and"))
	return advice
}

// adviseOnOdds answers for one unit, or with no name for each that could attack.
func (b *board) adviseOnOdds(seat engine.Seat, target hex.Hex, name string) (advice engine.Advice, err error) {
	for i := range b.Units {
		u := &b.Units[i]
		if u.Seat != seat || name != "" && u != b.unit(name) {
			continue
		}
		if err = b.mayAttack(u, target); u.mayAct() != nil {
			continue
		}
		stands := b.stands(u)
		if j := slices.IndexFunc(stands, func(s hex.Start) bool { return b.mayAttackFrom(*u, s.Hex, target) == nil }); j >= 0 {
			advice.Say("%s from %s against %s: %s.", u.Handle, stands[j].Hex, b.at(target).Handle, chances(u, b.at(target)))
		}
	}
	if advice != nil {
		return advice, nil
	}
	return nil, err
}

func chances(u, enemy *unit) string {
	if enemy.Face != faceUp {
		return fmt.Sprintf("%d against a face-down unit", u.Strength)
	}
	wins := 0
	for die := 1; die <= 6; die++ {
		if beats(die, u.Strength-enemy.Strength) {
			wins++
		}
	}
	return fmt.Sprintf("%d against %d, and the defender retreats on %d of the die's 6 faces", u.Strength, enemy.Strength, wins)
}
