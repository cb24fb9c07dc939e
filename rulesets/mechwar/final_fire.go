package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// lateRounds is how many rounds of final fire go by before those for short halts [4.1].
const lateRounds = 3

// priority returns the first round of final fire in which a weapon may be used [8.43].
func (b *Board) priority(u *Unit, w *kit.Weapon) int {
	round := 1
	switch w.Arm {
	case kit.Rifles, kit.MachineGun, kit.Coaxial:
		round = 0
	case kit.Missile, kit.AirMissile:
		round = 2
	}
	if b.firesLate(u) {
		round += lateRounds
	}
	return round
}

// firesLate reports whether a unit has only the last rounds of the final fire [17.18] [21.11] [30.11].
func (b *Board) firesLate(u *Unit) bool { return u.Alighted || b.halts(u) || b.firesFirst(u) }

// finalFire is the final fire segment [8.4]. The close assaults follow it.
type finalFire struct{}

func (finalFire) StepName() string { return "final-fire" }

func (finalFire) Do(p *engine.Play) {
	f := fieldOf(p)
	if f.rehearsing() {
		return
	}
	f.lookAround()
	f.turnDown()
	opened := false
	turns, turnOf := f.firingOrder()
	for _, now := range turns {
		// A shot that has been passed over may still be made [4.1] [25.14].
		f.alternate(&opened, func(u *Unit, w *kit.Weapon) bool { return turnOf(u, w) <= now })
	}
	f.excuseStated()
	f.settleMines()
	for _, h := range slices.Backward(f.engagedHexes()) {
		p.Push(closeAssault{Hex: h})
	}
}

// firingOrder numbers each weapon's turn in the final fire: by its round, and within that by the
// position that its unit has as the segment opens [25.13]. It lists the numbers that are in use.
func (b *Board) firingOrder() (turns []int, turnOf func(*Unit, *kit.Weapon) int) {
	const places = 1 << 16
	place := make([]int, len(b.Units)+1)
	turnOf = func(u *Unit, w *kit.Weapon) int { return b.priority(u, w)*places + place[u.ID] }
	for _, u := range slices.Concat(b.shooters(b.Sides[0]), b.shooters(b.Sides[1])) {
		place[u.ID] = b.precedence(u)
		for i := range u.Weapons {
			turns = append(turns, turnOf(u, &u.Weapons[i]))
		}
	}
	slices.Sort(turns)
	return slices.Compact(turns), turnOf
}

// alternate has the sides fire by turns the weapons that are due, the mover first, until both pass [8.43] [25.11].
func (f *field) alternate(opened *bool, due func(*Unit, *kit.Weapon) bool) {
	for side, passes := f.acting(), 0; passes < 2; side = side.Enemy {
		s, found := f.finalShot(side, due)
		if passes++; !found {
			continue
		}
		if !*opened {
			f.announce(engine.Noted, f.acting(), nil, "Final fire:")
		}
		passes, *opened = 0, true
		f.commit(s)
		f.fire(s)
	}
}

// seemsMoving reports whether the enemy would take a unit for a moving target [21.12].
func (u *Unit) seemsMoving() bool { return u.Moved && !u.Paused }

// finalMarks makes targets of a side's units for the final fire.
func (b *Board) finalMarks(side *kit.Side) (marks []mark) {
	for _, u := range b.exposable(side, anyUnit) {
		moving := u.seemsMoving() && (side == b.acting() || b.keepsMoving(u) && !u.Firing) // [12.51] [30.12]
		marks = append(marks, b.markOf(u, b.stack(side, u.Hex), moving, u.seemsMoving()))
	}
	return marks
}

// finalShot returns a side's next shot: one that was ordered, or else its best [25.12].
func (f *field) finalShot(side *kit.Side, due func(*Unit, *kit.Weapon) bool) (shot, bool) {
	marks := f.finalMarks(side.Enemy)
	if s, found := f.statedShot(side, marks, due); found {
		return s, true
	}
	return f.bestShot(side, marks, due)
}
