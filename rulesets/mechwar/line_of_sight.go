package mechwar

import (
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/sight"
)

// obstacle returns the first hex that blocks the line between two, or hex.None. A line along a
// hexside is blocked by either hex [7.17].
func (b *Board) obstacle(from, to hex.Hex, smoke bool) hex.Hex {
	return b.obstacleAloft(from, b.height(from), to, b.height(to), smoke)
}

// obstacleAloft is obstacle for a line whose ends are at any levels.
func (b *Board) obstacleAloft(from hex.Hex, fromLevel int, to hex.Hex, toLevel int, smoke bool) hex.Hex {
	climbs := b.datum(from) != b.datum(to) // [201.44]
	if climbs {
		fromLevel, toLevel = fromLevel+b.datum(from), toLevel+b.datum(to)
	}
	// The leeway makes this the formula of 7.34, with 20 m to a level and 200 m to a hex. That
	// holds 7.31 and 7.32 within it.
	line := sight.Line{From: from, To: to, FromLevel: fromLevel, ToLevel: toLevel, Leeway: 3}
	return line.Obstacle(b.Map.Grid, func(h hex.Hex) int {
		top := int(b.rules.obstacles[b.Map.Index(h)]) // [7.22] [7.33]
		if smoke {
			top = max(top, b.smokeTop(h))
		}
		if climbs {
			top += b.datum(h)
		}
		return top
	})
}

// clearSight reports whether the line between two hexes is unblocked.
func (b *Board) clearSight(from, to hex.Hex) bool {
	return b.openGround(from, to) && (!b.smokeNear(from, to) || b.obstacle(from, to, true) == hex.None)
}

// openGround is clearSight as if there were no smoke.
func (b *Board) openGround(from, to hex.Hex) bool {
	return b.rules.lines.Open(from, to, func() bool { return b.obstacle(from, to, false) == hex.None })
}

// sees reports whether a unit can see into a hex, whatever may be hiding there.
func (b *Board) sees(u *Unit, h hex.Hex) bool { return b.seesLevel(u, h, b.height(h)) }

// seesUnit is sees for a unit that may be off the ground.
func (b *Board) seesUnit(u, target *Unit) bool { return b.seesLevel(u, target.Hex, b.level(target)) }

// seesLevel reports whether a unit can see to some level of a hex.
func (b *Board) seesLevel(u *Unit, h hex.Hex, level int) bool {
	switch distance := u.Hex.Distance(h); {
	case b.crippled(u): // [20.8]
		return false
	case distance == 0:
		return true
	case distance > b.visibility(u.Hex, h): // [7.16]
		return false
	case distance == 1:
		return !b.dispersed(u) || !isClose(b.ground(h)) || level > b.height(h) // [6.51]
	case b.smoky(u.Hex) || b.dazzled(u.Hex): // [16.11] [23.26]
		return false
	case u.Flies() || level != b.height(h):
		return b.obstacleAloft(u.Hex, b.level(u), h, level, true) == hex.None
	}
	return b.clearSight(u.Hex, h)
}
