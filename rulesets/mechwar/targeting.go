package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// mark is a target as it is, as it seems to those who would fire on it, and as it shows itself.
// Only the last two may guide their choice.
type mark struct {
	quarry
	seeming quarry
	profile profile
	// passing says that a shot at it is opportunity fire.
	passing bool
}

// markOf makes a target of a face-up unit, which is stacked with the like among some others.
func (b *Board) markOf(u *Unit, others []*Unit, moving, seemsMoving bool) mark {
	q := quarryIn(u, others, moving)
	seeming := quarryIn(u, lists.Except(q.beside, func(other *Unit) bool { return !other.Up }), seemsMoving)
	seeming.guessed = true
	return mark{quarry: q, seeming: seeming, profile: b.profileOf(u, u.OnFoot(), b.moving(u))}
}

// hasInSight reports whether a counter can see a face-up enemy well enough to fire [8.18].
func (b *Board) hasInSight(u *Unit, p profile) bool {
	if p.Flies() && b.onRadar(u, p.Unit) { // [20.69]
		return true
	}
	if p.Exposed || p.Spotters.has(u.ID) {
		return b.seesUnit(u, p.Unit)
	}
	return !p.Spotters.empty() && b.within(u, p, focused) && b.seesUnit(u, p.Unit) && !b.unheardOf(u, p.Unit)
}

// mayFire reports whether a unit's command lets it fire in this phase [8.11].
func (b *Board) mayFire(u *Unit) bool { return b.onOverwatch(u) || b.halts(u) || b.firesFirst(u) }

// shooters lists the units of a side whose command and place let them fire out of their hex [8.11] [13.24].
func (b *Board) shooters(side *kit.Side) (units []*Unit) {
	held := b.engagedHexes()
	for i := range b.Units {
		u := &b.Units[i]
		if u.side() == side && u.Weapons != nil && b.body(u).onMap() && b.mayFire(u) && (u.Flies() || !slices.Contains(held, b.body(u).Hex)) {
			units = append(units, u)
		}
	}
	return units
}

// exposable lists the face-up units of a side that can be fired on from another hex [13.25].
func (b *Board) exposable(side *kit.Side, test func(*Unit) bool) []*Unit {
	return b.counters(side, func(u *Unit) bool { return u.Up && test(u) && !b.engaged(u) && !b.sheltered(u) })
}

// engagedHexes lists the hexes that hold units of both sides. All those are face up.
func (b *Board) engagedHexes() (hexes []hex.Hex) {
	fights := func(u *Unit) bool { return u.Up && !u.Flies() }
	first := b.counters(b.Sides[0], fights)
	for _, u := range b.counters(b.Sides[1], fights) {
		if slices.ContainsFunc(first, func(other *Unit) bool { return other.Hex == u.Hex }) && !slices.Contains(hexes, u.Hex) {
			hexes = append(hexes, u.Hex)
		}
	}
	slices.Sort(hexes)
	return hexes
}

// bestShot returns the shot that a side would take next, under its fire discipline: of each
// unit's first choice, the one that is worth most. allowed may narrow the weapons.
func (f *field) bestShot(side *kit.Side, marks []mark, allowed func(*Unit, *kit.Weapon) bool) (best shot, found bool) {
	if len(marks) == 0 {
		return best, false
	}
	for _, u := range f.shooters(side) {
		if s := f.choiceOf(u, marks, allowed); s.firer != nil && (!found || s.worth() > best.worth()) {
			best, found = s, true
		}
	}
	return best, found
}

// readyWeapons returns a bit for each weapon that a unit could fire, and is not saving for a stated shot.
func (b *Board) readyWeapons(u *Unit, allowed func(*Unit, *kit.Weapon) bool) (ready uint8) {
	for i := range u.Weapons {
		if w := &u.Weapons[i]; allowed(u, w) && u.spent(i, u.Fired|u.promised()) == nil && b.jammed(u, w) == nil {
			ready |= 1 << i
		}
	}
	return ready
}

// choiceOf returns a unit's best shot. A coaxial fires before its gun and costs the use of that
// [9.5], so it keeps silent while the gun has a better shot to come.
func (f *field) choiceOf(u *Unit, marks []mark, allowed func(*Unit, *kit.Weapon) bool) shot {
	ready := f.readyWeapons(u, allowed)
	best := f.bestWith(u, marks, ready)
	if best.firer == nil || best.system().Arm != kit.Coaxial {
		return best
	}
	guns := f.readyWeapons(u, func(_ *Unit, w *kit.Weapon) bool { return w.IsGun() })
	if later := f.bestWith(u, marks, guns); later.firer != nil && later.betterThan(&best) {
		return f.bestWith(u, marks, ready&^(1<<best.weapon))
	}
	return best
}

// bestWith returns the best shot that a unit's discipline allows with some of its weapons.
func (f *field) bestWith(u *Unit, marks []mark, ready uint8) (best shot) {
	body := f.body(u)
	for i := 0; ready != 0 && i < len(marks); i++ {
		m := &marks[i]
		// An ambush's hexes are tested before its discipline, which under jamming takes a search for a link.
		if m.passing && body.Scattered || !f.hasInSight(body, m.profile) || !f.watches(u, m.Hex) { // [6.62]
			continue
		}
		d := f.disciplineOf(u)
		rank, wanted := f.rank(d, m.Unit)
		if !wanted || !d.Covers(body.Hex, m.Hex, m.Exposed) {
			continue
		}
		for weapon := range u.Weapons {
			if ready&(1<<weapon) == 0 || !d.Uses(u.Weapons[weapon].Arm.String()) {
				continue
			}
			s, possible := f.weigh(u, weapon, m.quarry, m.seeming, body.Hex.Distance(m.Hex))
			if s.rank = rank; possible && d.Accepts(s.chance.percent(), m.passing || !body.Up) && s.betterThan(&best) {
				best = s
			}
		}
	}
	return best
}
