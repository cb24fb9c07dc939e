package mechwar

import (
	"fmt"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

var jamEmpty = &jam{"22.0", "it has no ammunition left for that"}

// runsLow reports whether a weapon with some depletion number can run out [22.11].
func (b *Board) runsLow(depletion int) bool { return depletion > 0 && b.Uses(kit.OptionAmmunition) }

// ammunition returns the level of one of a unit's weapons.
func (b *Board) ammunition(u *Unit, w *kit.Weapon) int {
	if !b.runsLow(w.Depletion) {
		return kit.FullAmmunition
	}
	return max(0, u.Force.Ammunition-int(u.Used[w.Slot]))
}

// shells returns the level of a gun's indirect fire. Guns off the map have no depletion number.
func (b *Board) shells(gun *kit.Artillery) int {
	if !b.runsLow(gun.Depletion) {
		return kit.FullAmmunition
	}
	return max(0, b.Counter(gun.Unit).Force.Ammunition-b.Guns[gun.Index].Used)
}

// expend rolls for a weapon that has fired [22.0].
func (f *field) expend(u *Unit, w *kit.Weapon) {
	if u.inGame() && f.depletes(u.side(), fmt.Sprint(u, " ", w.Arm), w.Depletion, f.ammunition(u, w)) {
		u.Used[w.Slot]++
	}
}

// depletes rolls against a depletion number, and reports whether a level is lost. The die is the
// firer's secret, as his status sheet is, and he is told only of one that costs him something.
func (f *field) depletes(side *kit.Side, weapon string, depletion, level int) bool {
	if !f.runsLow(depletion) {
		return false
	}
	die := f.rollFor(side, false, 1)
	if die > depletion {
		return false
	}
	left := "none left"
	if level > 1 {
		left = fmt.Sprintf("down to level %d", level-1)
	}
	f.play.Tell(engine.Detail, side.Seat, "%s, ammunition die %d: %s", weapon, die, left)
	return true
}

// ammunitionNote lists a unit's weapons that are below the full level.
func (b *Board) ammunitionNote(u *Unit) string {
	var levels []string
	for i := range u.Weapons {
		if level := b.ammunition(u, &u.Weapons[i]); level < kit.FullAmmunition {
			levels = append(levels, fmt.Sprint(u.Weapons[i].Arm, " ", level))
		}
	}
	return strings.Join(levels, " ")
}
