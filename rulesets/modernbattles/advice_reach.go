package modernbattles

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

func adviseOnReach(v engine.View, o orders.Order) (advice engine.Advice, err error) {
	k := present(v)
	_, reader := Seen(v)
	u, err := k.findAny(reader, o.Value(orders.Unit))
	if err != nil {
		return nil, err
	}
	switch moving := k.playing(u.Side) && k.Phase == MovementPhase; {
	case u.Is(Gone) || u.Hex == hex.None && u.Arrives == Held:
		return engine.Advice{u.Present().Error()}, nil
	case u.Hex == hex.None && u.Deploys:
		advice.Say("%s has yet to be set up.", u)
		return advice, nil
	case moving && slices.Contains(v.Revocable(), u.Name) && u.Is(HasMoved):
		advice.Say("%s has moved in this turn [5.15]. After `undo %[1]s` it could move again.", u)
	case moving && u.Is(HasMoved):
		advice.Say("%s has moved in this turn [5.15].", u)
	case moving && (u.Hex != hex.None || k.due(u)):
		return k.describeReach(u), nil
	case k.playing(u.Side) && !moving:
		advice.Say("The movement phase of this turn is over [5.11].")
	}
	from := 0
	if u.Hex == hex.None {
		from = u.Arrives
	}
	k, comes := k.nextTurn(u.Side, from)
	if !comes {
		advice.Say("The game ends before %s has another movement phase.", u)
		return advice, nil
	}
	return append(advice, k.describeReach(k.Unit(u.ID))...), nil
}

// stands returns the hexes that a unit's move could end in, room aside, the cheapest
// first. They include its own.
func (b *Board) stands(u *Unit) []hex.Start {
	if own := b.rules.exclusive.OwnReach(b, u); own != nil {
		return own
	}
	var stands []hex.Start
	reach := b.Reach(u)
	for _, h := range reach.Hexes() {
		cost, _ := reach.Cost(h)
		stands = append(stands, hex.Start{Hex: h, Cost: cost})
	}
	return stands
}

// describeReach is for a unit whose side is in its movement phase.
func (k outlook) describeReach(u *Unit) (advice engine.Advice) {
	who := fmt.Sprintf("%s (%s, %s) in %s", u, k.rules.SideName(u.Side), u.Values, u.Hex)
	if u.Hex == hex.None {
		who = fmt.Sprintf("%s (%s, %s), arriving %s,", u, k.rules.SideName(u.Side), u.Values, k.describeEntries(u))
	}
	var stands []hex.Start
	err := k.mayLeave(u)
	if err == nil {
		stands = slices.DeleteFunc(k.stands(u), func(s hex.Start) bool { return s.Hex == u.Hex })
	}
	switch {
	case err != nil:
		advice.Say("%s has no move%s. %s", u, k.when(), err)
	case u.Hex == hex.None && len(k.starts(u)) == 0:
		advice.Say("%s has no hex in which to arrive%s.", u, k.when())
	case len(stands) == 0:
		advice.Say("%s can reach no hex%s: the ground, the enemy or the cost bars every step.", who, k.when())
	default:
		table, key := chart.ReachTable(stands, func(h hex.Hex) bool { return k.Controller(h, u.Side) != nil }, func(h hex.Hex) bool { return !k.HasRoom(u, h) })
		advice.Say("%s can reach %s%s.%s", who, orders.Counted(len(stands), "hex"), k.when(), key)
		advice.Say("%s", table)
		// describeTargets takes the cheapest hex that will do, and of equals the lowest.
		slices.SortFunc(stands, func(x, y hex.Start) int { return cmp.Or(x.Cost-y.Cost, cmp.Compare(x.Hex, y.Hex)) })
	}
	var exits []string
	for _, exit := range k.Exits(u) {
		exits = append(exits, fmt.Sprintf("%s (%s MP)", exit.Hex, MP(exit.Cost)))
	}
	if exits != nil && k.rules.exclusive.OwnReach(k.Board, u) == nil {
		advice.Say("It can leave the map by %s.", orders.List(exits, "or"))
	}
	if u.Hex != hex.None {
		stands = slices.Insert(stands, 0, hex.Start{Hex: u.Hex})
	}
	return append(advice, k.describeTargets(u, stands)...)
}

// describeTargets says what a unit could attack from the hexes in which it could stop.
func (b *Board) describeTargets(u *Unit, stands []hex.Start) (advice engine.Advice) {
	b = b.clone()
	u = b.Unit(u.ID)
	home := u.Hex
	beside, afar := map[hex.Hex][]hex.Hex{}, map[hex.Hex]hex.Hex{}
	for _, s := range stands {
		if b.put(u, home); !b.HasRoom(u, s.Hex) {
			continue
		}
		b.put(u, s.Hex)
		for _, h := range b.targetsOf(u) {
			beside[h] = append(beside[h], s.Hex)
		}
		if u.Type != Artillery || b.engaged(u) {
			continue
		}
		for enemy := range b.Enemies(u.Side) {
			if target := []hex.Hex{enemy.Hex}; afar[enemy.Hex] == hex.None && b.couldBarrage(u, target) {
				afar[enemy.Hex] = s.Hex
			}
		}
	}
	var assaults, barrages []string
	for i := range b.rules.Map.Size() {
		c := Combat{Targets: []hex.Hex{b.rules.Map.Hex(i)}}
		h := c.Targets[0]
		if beside[h] != nil {
			b.complete(&c)
			assaults = append(assaults, b.nameTargets(c)+" from "+orders.ListHexes(beside[h], "or"))
		}
		if afar[h] != hex.None {
			barrages = append(barrages, fmt.Sprintf("%s from %s", h, afar[h]))
		}
	}
	if assaults != nil {
		advice.Say("It could attack %s.", strings.Join(assaults, "; "))
	}
	if barrages != nil {
		advice.Say("It could barrage these hexes, each from the nearest place that will do: %s.", strings.Join(barrages, ", "))
	}
	return advice
}

// engaged reports whether a phasing unit would have to attack from where it stands [8.31].
func (b *Board) engaged(u *Unit) bool {
	for _, h := range b.targetsOf(u) {
		for enemy := range b.In(h) {
			if b.obliges(u, enemy) {
				return true
			}
		}
	}
	return false
}

// couldBarrage reports whether a gun can fire on some hexes from afar.
func (b *Board) couldBarrage(gun *Unit, targets []hex.Hex) bool {
	_, near := inRange(gun, targets)
	return near && gun.Type == Artillery && !b.adjoinsAny(gun, targets) && b.enlist(&Combat{Targets: targets}, gun) == nil
}
