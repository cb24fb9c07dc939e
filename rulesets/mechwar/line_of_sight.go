package mechwar

import (
	"sync/atomic"

	"github.com/umpire/umpire/engine/hex"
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
	low := from
	if fromLevel > toLevel {
		low = to
	}
	base, span := min(fromLevel, toLevel), from.Distance(to)
	rise := max(fromLevel, toLevel) - base
	for h := range from.Between(to) {
		if !b.Map.Contains(h) {
			continue
		}
		top := int(b.rules.obstacles[b.Map.Index(h)]) // [7.22] [7.33]
		if smoke {
			top = max(top, b.smokeTop(h))
		}
		if climbs {
			top += b.datum(h)
		}
		// This is 7.34, with 20 m to a level and 200 m to a hex, multiplied out. It holds
		// 7.31 and 7.32 within it.
		if top > base && 40*rise*low.Distance(h) < (40*(top-base)-3)*span {
			return h
		}
	}
	return hex.None
}

// clearSight reports whether the line between two hexes is unblocked.
func (b *Board) clearSight(from, to hex.Hex) bool {
	return b.openGround(from, to) && (!b.smokeNear(from, to) || b.obstacle(from, to, true) == hex.None)
}

// sightLines remembers which lines the ground leaves open: for each hex that has been looked
// from, two bits for every other. Games may share it across goroutines.
type sightLines []atomic.Pointer[[]atomic.Uint32]

// openGround is clearSight as if there were no smoke.
func (b *Board) openGround(from, to hex.Hex) bool {
	const traced, open, toWord = 1, 2, 16
	slot := &b.rules.lines[b.Map.Index(from)]
	row := slot.Load()
	if row == nil {
		words := make([]atomic.Uint32, b.Map.Size()/toWord+1)
		row = &words
		slot.Store(row)
	}
	i := b.Map.Index(to)
	word, shift := &(*row)[i/toWord], 2*(i%toWord)
	bits := word.Load() >> shift
	if bits&traced == 0 {
		if bits = traced; b.obstacle(from, to, false) == hex.None {
			bits |= open
		}
		word.Or(bits << shift)
	}
	return bits&open != 0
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
