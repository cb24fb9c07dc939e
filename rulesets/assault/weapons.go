package assault

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/sight"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// occasion is when direct fire is given [12].
type occasion int

const (
	inFirePhase occasion = iota
	asOpportunity
	inCloseAssault
)

// firingSteps is how many may fire from one hex [9.B].
const firingSteps = 10

// mayFire reports why a unit can give no direct fire on some occasion, if it cannot.
func (b *Board) mayFire(u *Unit, when occasion) error {
	const cure = "Leave it out."
	body, ownTurn := b.body(u), u.Side == b.phasing()
	switch {
	case len(u.Rounds) == 0:
		return unarmed(u)
	case !body.onMap():
		return b.inHex(u)
	case u.Rides != 0 && (u.Kind != "infantry" || body.Suppressed):
		return engine.Refuse("8.D", "%s is mounted, and only infantry fires so, from a vehicle that is not suppressed", u).Try(cure)
	case b.morale(u) == Broken:
		return engine.Refuse("17.A.2", "%s is broken, and cannot fire", u).Try(cure)
	case u.Suppressed && !u.IsVehicle():
		return engine.Refuse("11.A.1", "%s is suppressed, and cannot fire", u).Try(cure)
	case u.Role == kit.TOC && u.Task == Planning && ownTurn:
		return engine.Refuse("6.B.2", "%s is planning, and cannot fire in this player-turn", u).Try(cure)
	case when == inCloseAssault:
		return nil
	case !body.Combat:
		return engine.Refuse("12.B.3", "%s is in march formation, and fires only in a close assault", u).Try(cure)
	case u.Deployed && b.gunOf(u).Fired == b.Turn:
		return engine.Refuse("19.E", "%s has fired in this turn's artillery phase", u).Try(cure)
	case when == asOpportunity && !body.sheltered():
		return engine.Refuse("15", "%s is not in cover", u).Try(cure)
	case when == inFirePhase && ownTurn && (u.Ran || body.Ran):
		return engine.Refuse("12.B.4", "%s moved in the first movement phase, and cannot fire in this one", u).Try(cure)
	case when == inFirePhase && b.engaged(u):
		return engine.Refuse("16", "%s shares its hex with the enemy, and fires only in the close assault", u).Try(cure)
	}
	return nil
}

func unarmed(u *Unit) error {
	return engine.Refuse("12.A", "%s has no direct fire weapon", u).Try("Leave it out.")
}

// firesLeft returns how many more times a unit could fire a round in this phase [12.D].
func (b *Board) firesLeft(u *Unit, round *kit.Round) int {
	left := round.Rate - u.Fires[round.Ammo]
	if u.Class != kit.Personnel {
		rate, fired := round.Rate, 0
		for _, other := range u.Rounds {
			if n := u.Fires[other.Ammo]; n > 0 {
				rate, fired = min(rate, other.Rate), fired+n
			}
		}
		left = rate - fired
	}
	return max(0, min(left, b.supplyLeft(round.Supply, u.Used[round.Pool])))
}

// hindrance is why a unit that may fire has no shot with some round at some target.
type hindrance int

const (
	unhindered hindrance = iota
	notArmor
	notSmallArms
	outOfRange
	outOfAmmunition
	pastRate
	crowded
	unseen
	masked
)

// lineOfFire says what keeps a round from a target, if anything does, and whether the firer must take to the roofs.
func (b *Board) lineOfFire(u *Unit, round *kit.Round, target *Unit, roofs bool) (hindrance, bool) {
	from := b.body(u).Hex
	switch {
	case round.Ammo.AntiArmor() && !target.isAFV():
		return notArmor, false
	case u.Rides != 0 && round.Ammo != kit.SA:
		return notSmallArms, false
	case b.baseValue(u, round, target) == 0:
		return outOfRange, false
	case b.supplyLeft(round.Supply, u.Used[round.Pool]) == 0:
		return outOfAmmunition, false
	case b.firesLeft(u, round) == 0:
		return pastRate, false
	case !u.hasFired() && b.stepsFiringFrom(u.Side, from)+u.Strength > firingSteps:
		return crowded, false
	}
	why, e := unseen, eye{Hex: from, Thermal: u.Thermal || u.ThermalMissile && round.Ammo == kit.Msl}
	for _, e.Roof = range []bool{false, true} {
		if e.Roof && (!roofs || u.Class != kit.Personnel || !b.hasRoof(u)) || !b.seesUnit(e, target) { // [12.B.2]
			continue
		}
		if why = masked; b.mask(u.Side, b.line(e, target.Hex, target.Aloft), isAntiArmor(round, target)) == hex.None {
			return unhindered, e.Roof
		}
	}
	return why, false
}

// isAntiArmor reports whether a round is fired at a target by the hit procedure [13] [13.C].
func isAntiArmor(round *kit.Round, target *Unit) bool {
	return round.Ammo.AntiArmor() || round.Ammo == kit.IS && target.isAFV()
}

// baseValue returns a round's hit number or conventional value against a target, or 0 if it is out of range.
// White phosphorus takes that of the least accurate round for armor, less one [13.C].
func (b *Board) baseValue(u *Unit, round *kit.Round, target *Unit) int {
	distance := b.body(u).Hex.Distance(target.Hex)
	value := round.At(distance).Value
	if round.Ammo != kit.IS || !target.isAFV() || value == 0 {
		return value
	}
	least := 0
	for _, other := range u.Rounds {
		if n := other.At(distance).Value; other.Ammo.AntiArmor() && n > 0 && (least == 0 || n < least) {
			least = n
		}
	}
	return least
}

func (b *Board) stepsFiringFrom(side *kit.Side, h hex.Hex) (n int) {
	for u := range b.army(side) {
		if u.hasFired() && b.body(u).Hex == h {
			n += u.Strength
		}
	}
	return n
}

// mask returns a hex whose units are in the way of a side's fire, or hex.None [12.B.5]. A face-down
// enemy is in the way of conventional fire whatever it is, and never of fire on armor. A line along
// a hexside needs units on both hands to mask it.
func (b *Board) mask(side *kit.Side, l sight.Line, antiArmor bool) hex.Hex {
	first, second := l.From.Facing(l.To)
	var beside []int // the distances of the hexes that were found on one hand
	for h := range l.From.Between(l.To) {
		if !b.Map.Contains(h) || l.FromLevel > b.Map.Height(h) && l.Above(h, b.Map.Height(h)) < 0 || !b.inTheWay(side, h, antiArmor) {
			continue
		}
		if distance := l.From.Distance(h); first == second || distance%2 == 0 || slices.Contains(beside, distance) {
			return h
		}
		beside = append(beside, l.From.Distance(h))
	}
	return hex.None
}

func (b *Board) inTheWay(side *kit.Side, h hex.Hex, antiArmor bool) bool {
	for i := range b.Units {
		if u := &b.Units[i]; u.Hex == h && (u.Side == side && u.isReal() || u.Side != side && (!antiArmor || u.Up && u.isAFV())) {
			return true
		}
	}
	return !antiArmor && slices.ContainsFunc(b.Blips, func(blip Blip) bool { return blip.Hex == h })
}

// refuseShot words a hindrance.
func (b *Board) refuseShot(why hindrance, u *Unit, round *kit.Round, target *Unit) error {
	const another = "Name another target."
	from := b.body(u).Hex
	switch why {
	case notArmor:
		return engine.Refuse("13", "%s is for armored vehicles, and %s is none", round.Ammo, target).Try("Name a conventional round, or none.")
	case notSmallArms:
		return engine.Refuse("8.D", "%s is mounted, and has only its small arms", u).Try("Write `with sa`.")
	case outOfRange:
		return engine.Refuse("12.B.1", "The %s of %s has no effect at a range of %d", round.Ammo, u, from.Distance(target.Hex)).Try(another)
	case outOfAmmunition:
		return engine.Refuse("23.B", "%s has no %s left", u, round.Ammo).Try("Name another round.")
	case pastRate:
		return engine.Refuse("12.D", "%s has no fire left for %s in this phase", u, round.Ammo).Try("To divide its fire, give each line its `shots`.")
	case crowded:
		return engine.Refuse("9.B", "No more than %d steps may fire from %s", firingSteps, from).Try("Leave %s out.", u)
	case unseen:
		return engine.Refuse("12.B.2", "%s has no line of sight to %s for its %s", u, target, round.Ammo).Try("`sight %s %s` says why.", from, target.Hex)
	}
	return engine.Refuse("12.B.5", "Units stand in the line of fire from %s to %s", u, target).Try(another)
}
