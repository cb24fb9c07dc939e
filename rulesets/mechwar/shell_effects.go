package mechwar

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// strike attacks each unit of either side under an impact [14.33] [6.44], and then the ground.
func (f *field) strike(impact Impact) {
	for _, h := range impact.Hexes {
		f.shellHex(h, impact)
		f.crater(h, impact)
		f.shellWires(h, impact)
	}
}

func (f *field) shellHex(h hex.Hex, impact Impact) {
	for _, u := range f.underFire(h) {
		if u.isReal() {
			f.shell(u, impact)
		} else {
			f.feignShelling(u, impact)
		}
	}
}

// underFire lists the counters that a fall of shot finds in a hex. Those in view come first, so that
// where their lines fall says nothing of the rest. Only a headquarters that has just replaced
// one killed by this fire is Halted, and it comes too late to be hit.
func (b *Board) underFire(h hex.Hex) (units []*Unit) {
	for _, up := range []bool{true, false} {
		for _, side := range b.Sides {
			units = append(units, b.counters(side, func(u *Unit) bool { return u.Hex == h && u.Up == up && !u.Halted })...)
		}
	}
	return units
}

// feignShelling has a dummy that is told to pose as infantry go to ground when infantry would
// [8.62]. Otherwise a face-down counter that did so would be known to be real.
func (f *field) feignShelling(u *Unit, impact Impact) {
	if !u.onMap() || u.Defilade || isFort(f.ground(u.Hex)) || !f.orders(u.side()).says("pose", u, "infantry") {
		return
	}
	result := f.shellResult(impact, f.rollFor(u.side(), false, 2))
	if resolve(f.Charts, result, f.rollFor(u.side(), false, 1)+f.shelledModifier(u, impact), onFoot, false).suppressed {
		f.goToGround(u)
		f.confide(u.side(), "%s goes to ground under the shells in %s, as infantry would.", u, u.Hex)
	}
}

// shelledModifier totals the starred lines of 12.3 for infantry [14.33] [15.31].
func (b *Board) shelledModifier(u *Unit, impact Impact) int {
	sum := b.ground(u.Hex).OnShelled
	if b.prone(u) {
		sum += b.Modifiers[kit.InfantryDefilade]
	}
	if impact.jammed {
		sum-- // [26.55]
	}
	return sum
}

// shellEntering attacks a unit that has moved into an impact hex [14.5].
func (f *field) shellEntering(u *Unit) {
	h, lost := u.Hex, u.Lost
	for _, impact := range f.Impacts {
		switch replaced := u.IsHQ() && u.Lost > lost; {
		case u.Hex != h || replaced || u.Low || !slices.Contains(impact.Hexes, h):
		case f.rehearsing():
			f.confide(u.side(), "%s would be shelled in %s [14.5].", u, h)
		case u.isReal():
			f.shell(u, impact)
		}
	}
}

// shellResult reads 14.31 or 14.32. A missile that is on target counts as the heaviest shell.
func (b *Board) shellResult(impact Impact, dice int) int {
	if impact.OnTarget {
		return b.OnTarget.At(dice, int(min(impact.Caliber, kit.SuperHeavy)))
	}
	return b.OffTarget.At(dice, int(min(impact.Caliber, kit.Frog)))
}

// shell attacks one unit. The dice for a face-down one are its owner's secret, or they would show it to be real.
func (f *field) shell(u *Unit, impact Impact) {
	switch {
	case u.Low || u.Flies() && impact.bombs || f.sheltered(u): // [20.57] [20.2] [29.1]
		return
	case u.Flies():
		f.shellHelicopter(u, impact)
		return
	}
	side, open := u.side(), u.Up
	dice := f.rollFor(side, open, 2)
	result := f.shellResult(impact, dice)
	what := "Shells"
	if impact.bombs {
		what = "Bombs"
	}
	text := fmt.Sprintf("%s on %s in %s, dice %d: %s,", what, u, u.Hex, dice, resultWord(result))
	var h harm
	if u.OnFoot() {
		die, modifier := f.rollFor(side, open, 1), f.shelledModifier(u, impact)
		h, text = resolve(f.Charts, result, die+modifier, onFoot, false), text+fmt.Sprintf(" die %d%s:", die, signed(modifier))
	} else {
		if impact.jammed { // a vehicle has no loss die, so the result itself is lessened [26.55] [12.12]
			result, text = max(0, result-1), text+" jamming -1,"
		}
		h = onVehicle(result, u.armorUnder(impact.Caliber))
	}
	text += " " + h.words(u)
	armed := !u.OnFoot() && !u.Disarmed && slices.ContainsFunc(u.Weapons, func(w kit.Weapon) bool { return w.Arm == kit.Missile })
	if armed && result >= 2 && h.lost < u.Strength { // [14.34]
		u.Disarmed, text = true, text+", missiles wrecked"
	}
	if u.Snorkel && result != 0 && h.lost < u.Strength { // [24.53]
		u.Snorkel, text = false, text+", snorkels wrecked"
	}
	f.tellShelling(u, impact, text)
	f.suffer(u, h, open)
}

// tellShelling tells everyone what has fallen on a face-up unit, and otherwise its owner.
func (f *field) tellShelling(u *Unit, impact Impact, text string) {
	if u.Up {
		f.announce(engine.Fought, f.Sides[impact.Side], []hex.Hex{u.Hex}, "%s", text)
	} else {
		f.confide(u.side(), "%s", text)
	}
}

// armorUnder returns a vehicle's armor against shells [9.4].
func (u *Unit) armorUnder(caliber kit.Caliber) kit.Armor {
	switch {
	case u.OpenTop:
		return kit.Light
	case caliber == kit.Frog || caliber == kit.Scud:
		return min(kit.Light, u.Armor+1)
	}
	return u.Armor
}
