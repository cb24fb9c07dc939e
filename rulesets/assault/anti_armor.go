package assault

import (
	"fmt"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// secondHit is how far below the hit number a die must be to score two [13.A].
const secondHit = 2

// aim is one attack on an armored vehicle, before any die.
type aim struct {
	ammo kit.Ammo
	// hit is the final hit number. sure says that every hit takes a step, whatever the armor.
	hit         int
	sure        bool
	penetration int
	armor       kit.Armor
	front       bool
}

// hitNumber applies the modifiers, in the book's order, to the base of an attack from a hex [13.A].
func (b *Board) hitNumber(base int, from hex.Hex, target *Unit, missile bool) int {
	if target.Cover && target.Shield.meets(target.Hex, from) { // [13.A.1] [13.A.2]
		base /= 2 + raised(target.Periscope)
	}
	base += steps(b.counters(target.Side, func(u *Unit) bool { return u.Hex == target.Hex && u.isAFV() }))/2 - 1 // [13.A.3]
	if missile && b.Ground(target.Hex).Screens {                                                                 // [13.A.4]
		base /= 2
	}
	return max(0, base)
}

func (b *Board) aim(u *Unit, round *kit.Round, target *Unit) aim {
	from := b.body(u).Hex
	base := b.baseValue(u, round, target) - raised(round.Ammo == kit.IS) - raised(u.Suppressed && u.isAFV()) // [13.C] [11.A.1]
	a := aim{
		ammo: round.Ammo, hit: b.hitNumber(base, from, target, round.Ammo == kit.Msl), penetration: round.At(from.Distance(target.Hex)).Penetration,
		armor: target.Flank, front: b.morale(target) != Broken && target.Facing.meets(target.Hex, from), // [13.B.2] [17.A.2]
	}
	if a.front {
		a.armor = target.Front
	}
	return a
}

// confirms returns the highest die on which a hit takes a step [13.B] [13.B.3].
func (a aim) confirms() int {
	switch {
	case a.sure || a.ammo == kit.IS:
		return kit.Die
	case a.penetration < a.armor.Value:
		return 0
	case a.ammo == kit.KP:
		return kit.Die
	}
	return min(kit.Die, a.penetration-a.armor.Value+a.armor.Addition)
}

// prospects returns, in thousandths, the chance that the attack takes a step and the chance that it takes two.
func (a aim) prospects() (one, two int) {
	hit, twice, c := min(a.hit, kit.Die), max(0, min(a.hit-secondHit, kit.Die)), a.confirms()
	if a.ammo == kit.IS {
		return 100 * hit, 100 * hit
	}
	miss := kit.Die - c
	return twice*(100-miss*miss) + (hit-twice)*c*kit.Die, twice * c * c
}

func (a aim) armorWords() string {
	aspect := "flank"
	if a.front {
		aspect = "front"
	}
	return fmt.Sprintf("penetration %d against %s armor %d", a.penetration, aspect, a.armor.Value)
}

// strike rolls some attacks that are all alike. head says who makes them on whom, and hexes where.
func (f *field) strike(side *kit.Side, head string, hexes []hex.Hex, a aim, attacks int) (h harm) {
	dice, hits := make([]int, attacks), 0
	for i := range dice {
		dice[i] = f.roll()
		hits += raised(dice[i] <= a.hit) + raised(dice[i] <= a.hit-secondHit && a.ammo != kit.IS)
	}
	outcome := "no hit"
	if hits > 0 {
		outcome = orders.Counted(hits, "hit")
	}
	f.announce(engine.Fought, side, hexes, "%s: %d to hit, %s: %s", head, a.hit, diceWords(dice), outcome)
	detail := func(format string, args ...any) { f.announce(engine.Detail, side, nil, format, args...) }
	switch {
	case a.ammo == kit.IS: // [13.C]
		return harm{suppressed: true, eliminated: hits > 0}
	case hits == 0:
		return harm{}
	case a.sure:
		return harm{steps: hits}
	case a.penetration < a.armor.Value:
		detail("No harm from %s", a.armorWords())
		return harm{suppressed: true}
	case a.ammo == kit.KP:
		detail("With %s, each hit takes a step", a.armorWords())
		return harm{steps: hits}
	}
	dice = make([]int, hits)
	for i := range dice {
		dice[i] = f.roll()
		h.steps += raised(dice[i] <= a.confirms())
	}
	detail("With %s, %d to confirm, %s: %d confirmed", a.armorWords(), a.confirms(), diceWords(dice), h.steps)
	h.suppressed = true
	return h
}

func diceWords(dice []int) string {
	word := "dice "
	if len(dice) == 1 {
		word = "die "
	}
	return word + strings.Trim(fmt.Sprint(dice), "[]")
}
