package assault

import (
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/sight"
)

// How far anyone can see, and how much further for each level at either end [10.B.1].
const (
	baseSight     = 18
	sightPerLevel = 4
)

// eye is a place from which a line of sight is traced.
type eye struct {
	Hex hex.Hex `json:"hex"`
	// Roof raises it by a level, and Thermal sees through chemical smoke [20.B.2].
	Roof    bool `json:"roof,omitzero"`
	Thermal bool `json:"thermal,omitzero"`
}

// hasRoof reports whether a unit can climb to the upper floors of its hex [10.B.1].
func (b *Board) hasRoof(u *Unit) bool {
	return u.onMap() && (!u.IsVehicle() || u.passesForPersonnel()) && b.Ground(u.Hex).Roofs
}

// commandEye is a unit's for command and for calling fire.
func (b *Board) commandEye(u *Unit) eye {
	return eye{Hex: b.body(u).Hex, Roof: b.hasRoof(u), Thermal: b.body(u).Thermal}
}

// spottingEye is a unit's for spotting.
func (b *Board) spottingEye(u *Unit) eye {
	return eye{Hex: u.Hex, Roof: b.hasRoof(u), Thermal: u.Thermal || u.ThermalMissile}
}

func raised(by bool) int {
	if by {
		return 1
	}
	return 0
}

// line returns the one from an eye to the ground of a hex, or to its roofs.
func (b *Board) line(e eye, to hex.Hex, aloft bool) sight.Line {
	return sight.Line{From: e.Hex, To: to, FromLevel: b.Map.Height(e.Hex) + raised(e.Roof), ToLevel: b.Map.Height(to) + raised(aloft)}
}

func furthestSight(l sight.Line) int { return baseSight + sightPerLevel*(l.FromLevel+l.ToLevel) }

// obstacle returns the first hex whose ground, woods or town is above a line, or hex.None [10.B.2].
func (b *Board) obstacle(l sight.Line) hex.Hex {
	return l.Obstacle(b.Map.Grid, func(h hex.Hex) int { return b.Map.Height(h) + raised(b.Ground(h).Tall) })
}

// sees reports whether there is a line of sight to the ground of a hex [10.B].
func (b *Board) sees(e eye, h hex.Hex) bool { return b.seesLevel(e, h, false) }

// seesUnit is sees for a unit that may be on the roofs.
func (b *Board) seesUnit(e eye, u *Unit) bool { return b.seesLevel(e, u.Hex, u.Aloft) }

func (b *Board) seesLevel(e eye, h hex.Hex, aloft bool) bool {
	if e.Hex == h {
		return true
	}
	open := func() bool {
		l := b.line(e, h, aloft)
		return e.Hex.Distance(h) <= furthestSight(l) && b.obstacle(l) == hex.None
	}
	if aloft && !open() || !aloft && !b.rules.lines[raised(e.Roof)].Open(e.Hex, h, open) {
		return false
	}
	return b.Clouds == nil || b.smokeOn(b.line(e, h, aloft), e.Thermal) == hex.None
}
