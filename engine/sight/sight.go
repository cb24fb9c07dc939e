// Package sight traces lines of sight over ground that has heights. What stands how tall, and
// how far an eye can see, is for the rules to say.
package sight

import (
	"sync/atomic"

	"github.com/umpire/umpire/engine/hex"
)

// Parts is how finely a level of height is divided, for Line.Leeway.
const Parts = 40

// Line runs from a level in the middle of one hex to a level in the middle of another.
type Line struct {
	From, To           hex.Hex
	FromLevel, ToLevel int
	// Leeway is how many Parts an obstacle may rise above the line without blocking it.
	Leeway int
}

// Above returns how far a level in a hex on the way rises above the line, or if negative lies
// below it. Only its sign has a meaning. It is the same from either end.
func (l Line) Above(h hex.Hex, level int) int {
	low, base, rise := l.From, l.FromLevel, l.ToLevel-l.FromLevel
	if rise < 0 {
		low, base, rise = l.To, l.ToLevel, -rise
	}
	return (Parts*(level-base)-l.Leeway)*l.From.Distance(l.To) - Parts*rise*low.Distance(h)
}

// Obstacle returns the first hex between the ends whose top blocks the line, or hex.None.
// A line along a hexside is blocked by either hex.
func (l Line) Obstacle(grid hex.Grid, top func(hex.Hex) int) hex.Hex {
	base := min(l.FromLevel, l.ToLevel)
	for h := range l.From.Between(l.To) {
		if !grid.Contains(h) {
			continue
		}
		if level := top(h); level > base && l.Above(h, level) > 0 {
			return h
		}
	}
	return hex.None
}

// Memo remembers which lines of a map are open, where only the components decide that.
// Games may share it across goroutines.
type Memo struct {
	grid hex.Grid
	// rows has, for each hex that has been looked from, two bits for every other.
	rows []atomic.Pointer[[]atomic.Uint32]
}

// NewMemo returns one that knows no line yet.
func NewMemo(grid hex.Grid) Memo {
	return Memo{grid, make([]atomic.Pointer[[]atomic.Uint32], grid.Size())}
}

// Open returns what trace says of the line between two hexes, and calls it once at most.
func (m Memo) Open(from, to hex.Hex, trace func() bool) bool {
	const traced, open, toWord = 1, 2, 16
	slot := &m.rows[m.grid.Index(from)]
	row := slot.Load()
	if row == nil {
		words := make([]atomic.Uint32, m.grid.Size()/toWord+1)
		row = &words
		slot.Store(row)
	}
	i := m.grid.Index(to)
	word, shift := &(*row)[i/toWord], 2*(i%toWord)
	bits := word.Load() >> shift
	if bits&traced == 0 {
		if bits = traced; trace() {
			bits |= open
		}
		word.Or(bits << shift)
	}
	return bits&open != 0
}
