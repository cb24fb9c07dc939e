package mechwar

import (
	"sync/atomic"

	"github.com/umpire/umpire/engine/hex"
)

// obstacle returns the first hex that blocks the line between two, or hex.None. A line along a
// hexside is blocked by either hex [7.17].
func (b *Board) obstacle(from, to hex.Hex, smoke bool) hex.Hex {
	low, high := from, to
	if b.height(low) > b.height(high) {
		low, high = high, low
	}
	base, span := b.height(low), from.Distance(to)
	rise := b.height(high) - base
	for h := range from.Between(to) {
		if !b.Map.Contains(h) {
			continue
		}
		top := int(b.rules.obstacles[b.Map.Index(h)]) // [7.22] [7.33]
		if smoke {
			top = max(top, b.smokeTop(h))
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
func (b *Board) sees(u *Unit, h hex.Hex) bool {
	switch distance := u.Hex.Distance(h); {
	case distance == 0:
		return true
	case distance > b.Visibility: // [7.16]
		return false
	case distance == 1:
		return !b.dispersed(u) || !isClose(b.ground(h)) // [6.51]
	}
	return b.clearSight(u.Hex, h) && !b.smoky(u.Hex) // [16.11]
}
