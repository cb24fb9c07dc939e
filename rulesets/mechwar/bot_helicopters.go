package mechwar

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// fly writes the orders and commands of helicopters, and returns their companies with those of
// any infantry that stays aboard.
func (b *bot) fly() (detailed []*kit.Company) {
	for u := range b.army(b.side) {
		if !u.Flies() || !u.inGame() {
			continue
		}
		next := Bound
		switch {
		case u.Force.Arrives > b.Turn:
		case u.Lifts > 0:
			next = b.airlift(u)
		default:
			next = b.hunt(u)
		}
		if next != b.company(u).Command {
			b.write("command %s %s", u, string(next))
		}
		detailed = slices.Concat(detailed, []*kit.Company{u.Company}, companiesOf(b.passengers(u)))
	}
	return detailed
}

// flyTo moves a helicopter to the least bad hex that it can reach, of those near a place.
func (b *bot) flyTo(u *Unit, near hex.Hex, radius int, altitude string, badness func(hex.Hex) int) bool {
	var hexes []hex.Hex
	scores := map[hex.Hex]int{}
	for i := range b.Map.Size() {
		if h := b.Map.Hex(i); h.Distance(near) <= radius && h != u.Hex && b.Passable(h) && !b.shelled(h) {
			hexes, scores[h] = append(hexes, h), badness(h)
		}
	}
	slices.SortStableFunc(hexes, func(x, y hex.Hex) int { return scores[x] - scores[y] })
	const tries = 4
	return b.command(u) == Bound && slices.ContainsFunc(hexes[:min(tries, len(hexes))], func(h hex.Hex) bool { return b.order("move %s %s %s", u, h, altitude) })
}

// airlift sets infantry down in cover near the goal, clear of the enemy, and then takes the helicopter home.
func (b *bot) airlift(u *Unit) Command {
	const clearance, radius = 6, 10
	if b.passengers(u) == nil {
		return b.goHome(u)
	}
	landed := b.flyTo(u, b.side.Goal, radius, "noe", func(h hex.Hex) int {
		if b.ground(h).Kind == kit.HeavyWoods || b.mined(b.passengers(u)[0], h) {
			return kit.Unlimited
		}
		return h.Distance(b.side.Goal) + 5*max(0, clearance-nearest(h, b.contacts)) - 2*min(1, int(b.cover(h)))
	})
	if landed && !b.order("dismount %s", u) {
		b.order("dismount %s", b.passengers(u)[0])
	}
	return Bound
}

func (b *bot) goHome(u *Unit) Command {
	const radius = 3
	home := u.Force.Near
	if u.onMap() && u.Hex.Distance(home) <= radius || b.flyTo(u, home, radius, "noe", func(h hex.Hex) int { return -nearest(h, b.contacts) }) {
		return Overwatch
	}
	return Bound
}

// hunt keeps a gunship at a fair range from the nearest enemy, with a line of sight to it.
func (b *bot) hunt(u *Unit) Command {
	ready := lists.Except(u.Weapons, func(w kit.Weapon) bool { return b.jammed(u, &w) != nil })
	if len(ready) == 0 || len(b.contacts) == 0 {
		return b.goHome(u)
	}
	standOff, from := 3, cmp.Or(u.Hex, u.Force.Near)
	if slices.ContainsFunc(ready, func(w kit.Weapon) bool { return w.Arm == kit.Missile }) {
		standOff = gunRange
	}
	prey := b.contacts
	if vehicles := lists.Except(b.targets, func(target *Unit) bool { return target.OnFoot() || target.Flies() }); len(vehicles) > 0 {
		prey = nil
		for _, target := range vehicles {
			prey = append(prey, target.Hex)
		}
	}
	mark := slices.MinFunc(prey, func(x, y hex.Hex) int { return from.Distance(x) - from.Distance(y) })
	b.flyTo(u, mark, standOff, "low", func(h hex.Hex) int {
		there := Unit{Counter: u.Counter, Hex: h, Condition: Condition{Low: true}}
		if !b.sees(&there, mark) {
			return kit.Unlimited
		}
		return h.Distance(from) - 10*min(standOff, nearest(h, b.contacts))
	})
	// With short halts it can both shift and fire in each of its phases.
	if b.Uses(kit.OptionShortHalt) && b.order("halt %s", u) || !u.onMap() || b.command(u) == Overwatch && b.shots(u.Company) == 0 {
		return Bound
	}
	return Overwatch
}
