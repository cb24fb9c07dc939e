package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

func (b *Board) dark() bool { return b.Climate.Moon != kit.Daylight }

// needsNight refuses by day an order that is for the dark.
func (b *Board) needsNight(rule, what string) error {
	if b.dark() {
		return nil
	}
	return engine.Refuse(rule, "It is day in this scenario, and there is no use for %s", what).Try("Leave it out. The rules for night are on in any scenario that is fought by night.")
}

// nightAllowance returns what the dark leaves of a vehicle's movement points [23.12]. One whose
// outside fittings shellfire has stripped keeps only a third [23.13].
func nightAllowance(u *Unit, points int) int {
	if u.Disarmed {
		return max(1, points/3)
	}
	return max(1, 2*points/3)
}

// lighting is what shines on a hex for the enemy of a unit there.
type lighting struct{ flare, white, infrared bool }

func (b *Board) lightingOf(u *Unit) (l lighting) {
	if !b.dark() {
		return l
	}
	l.flare = b.flareOver(u.Hex)
	for i := range b.Units {
		if lamp := &b.Units[i]; lamp.lamp() != unlit && lamp.side() != u.side() && b.shinesOn(lamp, u.Hex) {
			l.white, l.infrared = l.white || lamp.lamp() == white, l.infrared || lamp.lamp() == infrared
		}
	}
	return l
}

// asByDay reports whether an observer has the light to use the table for day [23.22] [23.25] [23.45].
func (b *Board) asByDay(observer *Unit, p profile) bool {
	switch {
	case !b.dark() || p.flare || b.shinesOn(observer, p.Hex):
		return true
	case b.flareOver(observer.Hex):
		return false
	}
	return p.white || p.infrared && b.seesInfrared(observer, p.Hex) && observer.Hex.Distance(p.Hex) <= infrared.reach()
}

// seesInfrared reports whether a unit's passive infrared works toward a hex [23.3] [23.32].
func (b *Board) seesInfrared(u *Unit, h hex.Hex) bool {
	return u.Passive && b.murkBetween(u.Hex, h) == kit.NoFog
}

// withinInGloom is within for the dark and bad weather, in which each observer has ranges of his own.
func (b *Board) withinInGloom(observer *Unit, p profile, scale func(int) int) bool {
	distance := observer.Hex.Distance(p.Hex)
	reaches := func(cover kit.Cover) bool {
		hexes := b.rangeInGloom(observer, p, cover)
		return hexes >= 0 && distance <= scale(hexes)
	}
	return reaches(b.coverFor(p.vehicle, p.Hex)) && (!p.Defilade || reaches(kit.InDefilade)) ||
		slices.ContainsFunc(p.Path, func(h hex.Hex) bool { return reaches(b.coverFor(p.vehicle, h)) && b.sees(observer, h) })
}

// blindTo reports whether a unit's range of observation is zero against whatever may be in a hex [5.4].
func (b *Board) blindTo(u *Unit, h hex.Hex) bool {
	if b.dispersed(u) && isClose(b.ground(h)) {
		return true
	}
	return b.obscured() && b.rangeInGloom(u, profile{Unit: &Unit{Hex: h}, vehicle: 1, lighting: lighting{flare: b.flareOver(h)}}, b.coverFor(1, h)) <= 0
}

// rangeInGloom returns an observer's regular range to a unit in some cover, at night or in bad
// weather, whichever is the worse [203.5]. It is -1 if he is lit and the unit is not [23.45].
func (b *Board) rangeInGloom(observer *Unit, p profile, cover kit.Cover) int {
	read := func(table *kit.Ranges) int { return table[p.vehicle][p.astir][cover] }
	hexes := -1
	if b.dark() && !b.flareOver(observer.Hex) {
		eye, device := b.Climate.Moon.Columns()
		if hexes = read(&b.Night[eye]); observer.Ambient {
			hexes = max(hexes, read(&b.Night[device])) // [23.33]
		}
	}
	if b.asByDay(observer, p) {
		hexes = max(hexes, read(&b.Observation))
	}
	if murk := b.murkBetween(observer.Hex, p.Hex); murk != kit.NoFog {
		hexes = min(hexes, read(&b.Murk[murk]))
	}
	return hexes
}

// Flare is a starshell, which lights the hexes within its radius.
type Flare struct {
	Side   int     `json:"side"`
	Hex    hex.Hex `json:"hex"`
	Radius int     `json:"radius"`
}

// flareRadius has the reach of each caliber's starshell [23.43].
var flareRadius = map[kit.Caliber]int{kit.LightMortar: 2, kit.LightHowitzer: 2, kit.MediumMortar: 3, kit.MediumHowitzer: 4}

// flareOver reports whether a hex is in a light pattern. Weather and smoke put it out [23.46].
func (b *Board) flareOver(h hex.Hex) bool {
	return slices.ContainsFunc(b.Flares, func(f Flare) bool { return f.Hex.Distance(h) <= f.Radius }) && b.murkIn(h) == kit.NoFog && !b.smoky(h)
}

// mayIlluminate reports why a gun has no starshell to fire, if it has none [23.4].
func (b *Board) mayIlluminate(gun *kit.Artillery) error {
	if err := b.needsNight("23.4", "starshell"); err != nil || gun.Starshell {
		return err
	}
	return engine.Refuse("23.4", "%s has no starshell in this scenario", gun.Name).Try("Leave `starshell` out.")
}
