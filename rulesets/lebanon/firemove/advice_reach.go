package firemove

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
)

func adviseOnReach(v engine.View, o orders.Order) (advice engine.Advice, err error) {
	b := Seen(v)
	u, err := b.findAny(o.Value(orders.Unit))
	switch {
	case err != nil:
		return nil, err
	case u.Is(Eliminated):
		return engine.Advice{u.Name + " has been eliminated."}, nil
	case u.LeftAt != hex.None:
		return engine.Advice{u.Name + " has left the map."}, nil
	case u.Hex == hex.None && b.PostOf(u).Area != nil:
		return engine.Advice{u.Name + " has yet to be set up."}, nil
	}
	for _, k := range outlooks(v, u.Side()) {
		if moving := k.nextPart(u.Seat(), Movement, MobileMovement); moving != nil && moving.MayMove(moving.Unit(u.ID)) == nil {
			k.Board = moving
			return append(advice, k.describeReach(k.Unit(u.ID))...), nil
		}
		switch {
		case slices.Contains(v.Revocable(), u.Name):
			advice.Say("%s has moved in this turn [5.2]. After `undo %[1]s` it could move again.", u)
		case u.Is(HasMoved):
			advice.Say("%s has moved in this turn [5.2].", u)
		case u.Is(Advanced):
			advice.Say("%s has advanced after combat, and can do no more in this turn [8.5].", u)
		default:
			advice.Say("%s has no movement phase left in this turn [4.1].", u)
		}
	}
	advice.Say("As things stand, the game ends before %s has another movement phase.", u)
	return advice, nil
}

// describeReach is for a unit that may move in the board's phase.
func (k outlook) describeReach(u *Unit) (advice engine.Advice) {
	who, when := fmt.Sprintf("%s (%s, %s)", u, u.Nation.Name, u.face()), k.when()
	if k.Phase == MobileMovement {
		when = " in the mobile movement phase"
	}
	if u.Hex == hex.None {
		return k.describeArrivals(u, who, when)
	}
	reach := k.Reach(u)
	var stands []hex.Start
	for _, h := range lists.Without(reach.Hexes(), u.Hex) {
		cost, _ := reach.Cost(h)
		stands = append(stands, hex.Start{Hex: h, Cost: cost})
	}
	if stands == nil {
		advice.Say("%s in %s can reach no hex%s: the ground, the enemy or the cost bars every step.", who, u.Hex, when)
		return append(advice, k.describeTargets(u, reach.Hexes())...)
	}
	table, key := chart.ReachTable(stands, func(h hex.Hex) bool { return k.InEnemyZone(h, u.Side()) }, func(h hex.Hex) bool { return k.At(h) != nil })
	if strings.Contains(table, "*") {
		key += " " + describeZones(u)
	}
	advice.Say("%s in %s can reach %s%s.%s", who, u.Hex, orders.Counted(len(stands), "hex"), when, key)
	advice.Say("%s", table)
	return append(advice, k.describeTargets(u, reach.Hexes())...)
}

func describeZones(u *Unit) string {
	switch {
	case u.unhindered:
		return "No zone hinders " + u.Name + "."
	case u.Mobile:
		return u.Name + " pays half its allowance more for each hex in a zone, which the costs include [6.1]."
	}
	return u.Name + " stops in a zone, and spends its whole move to go from one to the next [6.1]."
}

func (k outlook) describeArrivals(u *Unit, who, when string) (advice engine.Advice) {
	if u.Due != 0 {
		advice.Say("%s is due on turn %d, %s.", who, u.Due, k.PostOf(u).Entry.Words)
		return advice
	}
	hexes, terms := k.rules.exclusive.Arrivals(k.Board, u)
	if len(hexes) == 0 {
		advice.Say("%s is off the map, and has no hex in which to arrive%s.", who, when)
		return advice
	}
	var vacant, held []string
	for _, h := range hexes {
		switch enemy := k.At(h); {
		case enemy != nil:
			held = append(held, fmt.Sprintf("%s in %s", enemy, k.rules.Place(h)))
		case k.InEnemyZone(h, u.Side()):
			vacant = append(vacant, h.String()+"*")
		default:
			vacant = append(vacant, h.String())
		}
	}
	advice.Say("%s can arrive in %s%s. %s", who, orders.Counted(len(hexes), "hex"), when, terms)
	if list := strings.Join(vacant, " "); strings.Contains(list, "*") {
		advice.Say("Vacant, with a * for an enemy zone of control: %s.", list)
	} else if list != "" {
		advice.Say("Vacant: %s.", list)
	}
	if held != nil {
		advice.Say("Held by the enemy: %s.", strings.Join(held, "; "))
	}
	return advice
}

// describeTargets says what a unit could attack from those of some hexes that it can stop in.
func (b *Board) describeTargets(u *Unit, hexes []hex.Hex) (advice engine.Advice) {
	b = b.inPhase(map[Phase]Phase{Movement: GroundCombat, MobileMovement: MobileCombat}[b.Phase])
	u = b.Unit(u.ID)
	var assaults []string
	for enemy := range b.OnMap(u.Side().Enemy()) {
		if from := b.footings(u, enemy.Hex, hexes); from != nil {
			slices.Sort(from)
			assaults = append(assaults, fmt.Sprintf("%s in %s from %s", enemy, b.rules.Place(enemy.Hex), orders.ListHexes(from, "or")))
		}
	}
	if assaults != nil {
		advice.Say("It could attack %s.", strings.Join(assaults, "; "))
	}
	return advice
}

// footings returns those of some hexes in which a unit could stop and attack a target. It
// moves the unit about, so the board must be a copy.
func (b *Board) footings(u *Unit, target hex.Hex, hexes []hex.Hex) []hex.Hex {
	home := u.Hex
	defer b.Put(u, home)
	return lists.Where(hexes, func(h hex.Hex) bool {
		if !h.Touches(target) || b.At(h) != nil && b.At(h) != u {
			return false
		}
		b.Put(u, h)
		return b.MayAttack(u, target) == nil
	})
}
