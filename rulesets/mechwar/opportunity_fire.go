package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// exchange interrupts the movement segment: the enemy may fire on some units that are moving
// [8.21], and then the sides answer each other by turns until both pass [8.13] [8.3]. underWay
// says that the movers have the modifier for moving. It reports whether they were fired on.
func (f *field) exchange(movers []*Unit, underWay bool) (firedOn bool) {
	if f.rehearsing() {
		return false
	}
	mover := movers[0].side()
	side, opened := mover.Enemy, false
	for passes := 0; passes < 2; side = side.Enemy {
		marks := func() (all []mark) {
			if side != mover {
				all = f.passing(movers, underWay)
			}
			if opened {
				all = append(all, f.answerable(side.Enemy, movers)...)
			}
			return all
		}
		s, found := f.bestShot(side, marks(), f.mayInterrupt)
		switch {
		case found && f.inAmbush(s.firer):
			passes, opened, firedOn = 0, true, firedOn || slices.Contains(movers, s.target.Unit)
			f.ambushVolley(s, marks)
		case found:
			passes, opened, firedOn = 0, true, firedOn || slices.Contains(movers, s.target.Unit)
			f.interrupt(s)
		case !opened:
			return false
		default:
			passes++
		}
	}
	return firedOn
}

// mayInterrupt reports whether a unit can fire in the movement segment. One that has entered
// defilade must wait [15.0], and so must infantry that has dismounted [17.18] and any that
// fires only by a short halt or a fire-and-move.
func (f *field) mayInterrupt(u *Unit, _ *kit.Weapon) bool {
	return !u.Dug && !f.firesLate(u) && !slices.Contains(f.reserved, u.ID)
}

// passing makes targets of the movers that are in view, in the hex that they have entered [8.25].
func (b *Board) passing(movers []*Unit, underWay bool) (marks []mark) {
	for _, u := range movers {
		// A headquarters that has just been replaced has done nothing to draw fire.
		if astir := u.Spent > 0 || u.Moved || u.Dug || u.Flies(); u.Up && astir && !b.engaged(u) && !b.sheltered(u) {
			m := b.markOf(u, movers, underWay, underWay)
			m.passing = true
			marks = append(marks, m)
		}
	}
	return marks
}

// answerable makes targets of a side's units that have fired in this segment [8.3].
func (b *Board) answerable(side *kit.Side, but []*Unit) (marks []mark) {
	for _, u := range b.exposable(side, func(u *Unit) bool { return u.Exposed && !slices.Contains(but, u) }) {
		marks = append(marks, b.markOf(u, b.stack(side, u.Hex), false, false))
	}
	return marks
}

// interrupt makes a shot of the movement segment. A missile is slow, so guns and automatic
// weapons answer it before it arrives [8.24] [8.33] [11.2].
func (f *field) interrupt(s shot) {
	u := s.firer
	if f.commit(s); s.system().Arm != kit.Missile {
		f.fire(s)
		return
	}
	body, answered := f.body(u), false
	quick := func(other *Unit, w *kit.Weapon) bool {
		return w.Arm != kit.Missile && w.Arm != kit.AirMissile && w.Arm != kit.Rocket && f.mayInterrupt(other, w)
	}
	for u.inGame() {
		answer, found := f.bestShot(u.side().Enemy, []mark{f.markOf(body, f.stack(u.side(), body.Hex), false, false)}, quick)
		if !found {
			break
		}
		if !answered {
			f.announce(engine.Noted, u.side(), []hex.Hex{body.Hex}, "%s launches a missile at %s, and is answered in its flight [11.2].", u, s.target)
		}
		answered = true
		f.commit(answer)
		f.fire(answer)
	}
	if !u.inGame() || f.jammed(u, s.system()) != nil {
		f.announce(engine.Noted, u.side(), nil, "The missile of %s goes astray.", u)
		f.expend(u, s.system())
		return
	}
	s.attack, _ = f.aim(u, s.system(), s.target.Unit, s.distance)
	f.fire(s)
}
