package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// priorities is how many rounds final fire has: three, and the same again for short halts [4.1].
const priorities = 6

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
		round += priorities / 2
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
	opened, places := false, f.precedences()
	late := slices.ContainsFunc(slices.Concat(f.shooters(f.Sides[0]), f.shooters(f.Sides[1])), f.firesLate)
	for round := range priorities {
		for _, place := range places {
			if round >= priorities/2 && !late {
				break
			}
			// A shot that has been passed over may still be made [4.1] [25.14].
			f.alternate(&opened, func(u *Unit, w *kit.Weapon) bool {
				priority := f.priority(u, w)
				return priority < round || priority == round && f.precedence(u) <= place
			})
		}
	}
	f.excuseStated()
	f.settleMines()
	for _, h := range slices.Backward(f.engagedHexes()) {
		p.Push(closeAssault{Hex: h})
	}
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

// finalShot returns a side's next shot: one that was ordered, or else its best.
func (f *field) finalShot(side *kit.Side, due func(*Unit, *kit.Weapon) bool) (shot, bool) {
	var marks []mark
	for _, u := range f.exposable(side.Enemy, anyUnit) {
		moving := u.seemsMoving() && (u.side() == f.acting() || f.keepsMoving(u) && !u.Firing) // [12.51] [30.12]
		marks = append(marks, f.markOf(u, f.stack(u.side(), u.Hex), moving, u.seemsMoving()))
	}
	if s, found := f.statedShot(side, marks, due); found {
		return s, true
	}
	return f.bestShot(side, marks, due)
}
