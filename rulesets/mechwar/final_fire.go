package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// priorities is how many rounds final fire has: three, and the same again for short halts [4.1].
const priorities = 6

// priority returns the first round of final fire in which a weapon may be used [8.43].
func priority(u *Unit, w *kit.Weapon) int {
	round := 1
	switch w.Arm {
	case kit.Rifles, kit.MachineGun, kit.Coaxial:
		round = 0
	case kit.Missile:
		round = 2
	}
	if u.Alighted { // [17.18]
		round += priorities / 2
	}
	return round
}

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
	for round := range priorities {
		if round >= priorities/2 && f.counters(f.acting(), func(u *Unit) bool { return u.Alighted }) == nil {
			break
		}
		for side, passes := f.acting(), 0; passes < 2; side = side.Enemy {
			s, found := f.finalShot(side, round)
			if passes++; !found {
				continue
			}
			if !opened {
				f.announce(engine.Noted, f.acting(), nil, "Final fire:")
			}
			passes, opened = 0, true
			f.commit(s)
			f.fire(s)
		}
	}
	f.excuseStated()
	for _, h := range slices.Backward(f.engagedHexes()) {
		p.Push(closeAssault{Hex: h})
	}
}

// finalShot returns a side's next shot in a round: one that was ordered, or else its best.
func (f *field) finalShot(side *kit.Side, round int) (shot, bool) {
	var marks []mark
	for _, u := range f.exposable(side.Enemy, anyUnit) {
		moving := u.Moved && (u.side() == f.acting() || f.keepsMoving(u)) // [12.51]
		marks = append(marks, f.markOf(u, f.stack(u.side(), u.Hex), moving, u.Moved))
	}
	due := func(u *Unit, w *kit.Weapon) bool { return priority(u, w) <= round }
	if s, found := f.statedShot(side, marks, due); found {
		return s, true
	}
	return f.bestShot(side, marks, due)
}
