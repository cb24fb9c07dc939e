package firemove

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/roster"
)

// foremost returns those of some units that are on the map, the nearest to the enemy first.
func (b *Board) foremost(units []*Unit) []*Unit {
	units = lists.Where(units, func(u *Unit) bool { return u.Hex != hex.None })
	gaps := map[*Unit]int{}
	for _, u := range units {
		gaps[u] = b.nearest(u.Side().Enemy(), u.Hex, nil)
	}
	slices.SortStableFunc(units, func(x, y *Unit) int { return gaps[x] - gaps[y] })
	return units
}

// movers returns the units that a seat could move in this phase, the foremost first.
func (b *Board) movers(seat engine.Seat) []*Unit {
	return b.foremost(b.Where(func(u *Unit) bool { return u.Seat() == seat && b.MayMove(u) == nil }))
}

// enemies returns the units that the phasing side could fight, the nearest to it first.
func (b *Board) enemies() []*Unit { return b.foremost(slices.Collect(b.OnMap(b.Phasing.Enemy()))) }

// showMove gives a move of two hexes toward the enemy, by a unit that is not in contact
// if there is one.
func (b *Board) showMove(seat engine.Seat, r *engine.Request) {
	units := b.movers(seat)
	free := lists.Where(units, func(u *Unit) bool { return !b.InEnemyZone(u.Hex, u.Side()) })
	for _, u := range slices.Concat(free, units) {
		reach := b.Reach(u)
		if near := lists.Where(reach.Hexes(), func(h hex.Hex) bool { return b.At(h) == nil && len(reach.Path(h)) <= 2 }); near != nil {
			gap := func(h hex.Hex) int { return b.nearest(u.Side().Enemy(), h, nil) }
			r.Show("move %s %s", u, hex.Join(reach.Path(slices.MinFunc(near, func(x, y hex.Hex) int { return gap(x) - gap(y) })), " "))
			return
		}
	}
}

// showBombardment gives the most telling of those on the nearest enemies, if any could harm them.
func (b *Board) showBombardment(seat engine.Seat, r *engine.Request) {
	const tried = 4
	var open []Combat
	for _, enemy := range b.enemies() {
		if c, err := b.bombard(enemy.Hex, false); err == nil && len(open) < tried {
			open = append(open, b.supported(c, seat, markersPerCombat))
		}
	}
	if open = lists.Where(open, func(c Combat) bool { return len(c.Chits) > 0 && b.danger(&c) > 0 }); open != nil {
		best := slices.MaxFunc(open, func(x, y Combat) int { return b.danger(&x) - b.danger(&y) })
		r.Show("bombard %s %s", best.Target, b.wordSupport(best.Chits))
	}
}

// supported returns a combat with the markers that `support up to N` would add for a seat.
func (b *Board) supported(c Combat, seat engine.Seat, n int) Combat {
	b = b.forBidding()
	b.Combat = c
	b.follow(Bid{Seat: seat, Count: n, UpTo: true})
	return b.Combat
}

// wordSupport writes the clause of an order that spends some markers.
func (b *Board) wordSupport(chits []Chit) string {
	if slices.ContainsFunc(chits, func(c Chit) bool { return c.Marker == FaceDown }) {
		return fmt.Sprintf("support %d", len(chits))
	}
	return "support " + b.nameChits(chits)
}

// showAttacks lists what a seat could attack without moving, and gives the best as an example.
func (b *Board) showAttacks(seat engine.Seat, r *engine.Request) {
	var open []Combat
	var contacts []string
	for enemy := range b.OnMap(b.Phasing.Enemy()) {
		if units := b.Assailants(seat, enemy.Hex); units != nil && !enemy.Is(WasAttacked) {
			open = append(open, Combat{Target: enemy.Hex, Defender: enemy.ID, Attackers: idsOf(units)})
			contacts = append(contacts, fmt.Sprintf("%s in %s with %s", enemy, enemy.Hex, roster.List(units)))
		}
	}
	if open == nil {
		return
	}
	r.Say("No attack is compulsory [8.0]. Without moving you could attack %s.", strings.Join(contacts, "; "))
	best := slices.MaxFunc(open, func(x, y Combat) int { return b.danger(&x) - b.danger(&y) })
	order := fmt.Sprintf("attack %s with %s", best.Target, roster.List(b.units(best.Attackers)))
	if len(b.Hand(seat)) > 0 {
		order += " support 1"
	}
	if len(b.Hand(seat)) > 1 {
		order += " answer one with one"
	}
	r.Show("%s", order)
}

// showQueries asks about a unit that can still move, and an enemy that there are odds on.
func (b *Board) showQueries(seat engine.Seat, r *engine.Request) {
	if moving := b.nextPart(seat, Movement, MobileMovement); moving != nil {
		if units := moving.movers(seat); units != nil {
			r.Show("reach %s", units[0])
		}
	}
	fighting, firing := b.nextPart(seat, GroundCombat, MobileCombat), b.hasPart(seat, Bombardment) && len(b.Hand(seat)) > 0
	for _, enemy := range b.enemies() {
		inContact := fighting != nil && fighting.Assailants(seat, enemy.Hex) != nil && !fighting.Unit(enemy.ID).Is(WasAttacked)
		if inContact || firing && !enemy.Is(WasAttacked) {
			r.Show("odds %s", enemy.Hex)
			return
		}
	}
}
