package mechwar

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// The longest ranges of rifles [9.0] and of a gun against infantry [10.2].
const (
	rifleRange     = 5
	explosiveRange = 5
)

// attack is what a weapon brings to bear on a target.
type attack struct {
	strength int
	// armorPiercing says that it uses 10.3, and not 9.3. column is its place in that table.
	armorPiercing bool
	column        int
	// salvo is set instead against a helicopter.
	salvo salvo
}

// String gives its strength, and on 10.3 the letter of its column.
func (a attack) String() string {
	if a.armorPiercing {
		return fmt.Sprintf("%d %c", a.strength, kit.ColumnLetters[a.column])
	}
	return fmt.Sprint(a.strength)
}

// fireStrength is the vehicles or steps with which a unit fires [6.67].
func (u *Unit) fireStrength() int {
	if u.Column {
		return 1
	}
	return u.Strength
}

// aim works out a weapon's attack on a target at some range, if it can make one.
func (b *Board) aim(u *Unit, w *kit.Weapon, target *Unit, distance int) (attack, bool) {
	n, strength := u.fireStrength(), kit.Prohibited
	if w.Arm == kit.Rocket && u.TankHunter && !u.Column {
		n = kit.MostSteps // [202.11] [202.5]
	}
	switch {
	case target.Flies():
		return b.aimAloft(u, w, target, distance)
	case w.IsAirDefense():
	case w.Arm == kit.Rifles:
		strength = b.rifles(u, distance)
	case w.Arm == kit.MachineGun || w.Arm == kit.Coaxial:
		strength = b.MachineGuns.Within(distance, n-1) // [9.2]
	case !target.OnFoot():
		if strength = b.penetration(u, w, target, distance); strength == kit.Prohibited {
			return attack{}, false
		}
		return attack{strength: strength, armorPiercing: true, column: b.Columns.At(n, strength)}, true
	case distance > explosiveRange, u.side().NoShell && !u.OnFoot():
	case w.Arm == kit.HeavyGun:
		strength = b.HighExplosive[0][n-1] // [10.21]
	case w.Arm == kit.MediumGun || w.Arm == kit.Pods:
		strength = b.HighExplosive[1+w.Grade/2][n-1]
	}
	return attack{strength: strength, column: strength}, strength != kit.Prohibited
}

// rifles returns infantry's strength at a range [9.1], halved in a suppressed carrier [17.23].
func (b *Board) rifles(u *Unit, distance int) int {
	if distance > rifleRange {
		return kit.Prohibited
	}
	strength := u.Rifles[min(distance, 1+distance/2)] * u.fireStrength() / u.Steps
	if u.Rides != 0 && b.body(u).Suppressed {
		strength /= 2
	}
	if squad := b.sappersWith(u); distance == 0 && squad != nil && u.ID == b.escortIn(u.side(), u.Hex).ID {
		const strongest = 9
		strength = min(strongest, strength+squad.Rifles[0]) // [29.31]
	}
	return strength
}

// penetration returns the strength of a gun, rocket or missile against a vehicle.
func (b *Board) penetration(u *Unit, w *kit.Weapon, target *Unit, distance int) int {
	const grades = 3
	switch grade := w.Grade; w.Arm {
	case kit.HeavyGun:
		if grade == kit.Laser && (b.smoky(target.Hex) || b.murkBetween(u.Hex, target.Hex) != kit.NoFog) {
			grade = w.Secondary // [16.3] [203.4]
		}
		return b.HeavyGun.Within(distance, grades*target.Profile+grade) // [10.1]
	case kit.MediumGun, kit.Pods:
		return b.MediumGun.Within(distance, grades*target.Profile+grade)
	case kit.Rocket:
		return b.Rockets.Within(distance, grade) // [11.4]
	}
	if distance == 0 || distance > w.Ranges.Last() {
		return kit.Prohibited
	}
	return w.Ranges.Within(distance+b.beyondWater(b.body(u).Hex, target.Hex), 0) // [11.0]
}

// beyondWater counts the hexes of a line that lie past its first river, lake or canal [11.11].
func (b *Board) beyondWater(from, to hex.Hex) (hexes int) {
	line := slices.DeleteFunc(slices.AppendSeq([]hex.Hex{from, to}, from.Between(to)), func(h hex.Hex) bool { return !b.Map.Contains(h) })
	for _, h := range line {
		kind, rest := b.ground(h).Kind, h.Distance(to)
		wet := kind == kit.Lake || kind == kit.Canal
		if !wet && b.Map.Passes(h, terrain.River) {
			wet = slices.ContainsFunc(line, func(next hex.Hex) bool {
				side, touches := h.Toward(next)
				return touches && next.Distance(to) < rest && b.Map.Has(h, side, terrain.River)
			})
		}
		if wet {
			hexes = max(hexes, rest)
		}
	}
	return hexes
}

// jam is a case, and the words that finish "it cannot fire, since ...".
type jam = barrier

var (
	jamPanic    = &jam{"18.52", "its company is in morale state 3"}
	jamCoaxial  = &jam{"9.5", "this game does not have the option `" + kit.OptionCoaxial + "`"}
	jamButtoned = &jam{"8.61", "it is suppressed, and that weapon is worked from outside"}
	jamDisarmed = &jam{"14.34", "shellfire has wrecked it"}
	jamMounted  = &jam{"17.22", "that weapon cannot be used from a carrier"}
	jamCarrier  = &jam{"17.21", "its carrier is suppressed"}
	jamUnsteady = &jam{"17.24", "its carrier is neither on overwatch nor at a short halt"}
	jamFired    = &jam{"8.12", "that weapon has fired in this phase"}
	jamPromised = &jam{"8.12", "that weapon is kept for a shot that you have ordered"}
	jamPaired   = &jam{"9.5", "a gun and its coaxial cannot both fire in one phase"}
)

// jammed says why a unit's weapon is not fit to fire, whatever its command.
func (b *Board) jammed(u *Unit, w *kit.Weapon) *jam {
	switch {
	case b.company(u).Morale == panicked:
		return jamPanic
	case w.Arm == kit.Coaxial && !b.Uses(kit.OptionCoaxial):
		return jamCoaxial
	case w.External && u.Suppressed && !u.OnFoot():
		return jamButtoned
	case w.Arm == kit.Missile && u.Disarmed:
		return jamDisarmed
	case b.ammunition(u, w) == 0:
		return jamEmpty
	case b.body(u).onMap() && b.afloat(b.body(u)):
		return jamAfloat
	case u.Flies() && b.Weather.Rain:
		return jamRain
	case b.crippled(u):
		return jamCrippled
	case w.IsAirDefense() && b.airJam(u, w) != nil:
		return b.airJam(u, w)
	case u.Rides == 0:
		return nil
	case b.body(u).Flies():
		return jamCabin
	case w.OnFoot:
		return jamMounted
	}
	switch carrier := b.body(u); {
	case carrier.Suppressed && (w.Arm != kit.Rifles || carrier.Hold == kit.Hatch):
		return jamCarrier
	case w.Arm == kit.Missile && !b.onOverwatch(carrier) && !b.halts(carrier):
		return jamUnsteady
	}
	return nil
}

// spent says why a unit has had the use of a weapon in this phase, counting those of a set as fired.
func (u *Unit) spent(weapon int, fired uint8) *jam {
	w := &u.Weapons[weapon]
	for i := range u.Weapons {
		switch other := &u.Weapons[i]; {
		case fired&(1<<i) == 0:
		case i == weapon:
			return jamFired
		case w.Arm == kit.Coaxial && other.IsGun(), other.Arm == kit.Coaxial && w.IsGun():
			return jamPaired
		}
	}
	return nil
}
