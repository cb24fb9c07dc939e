package hexmap

import (
	"iter"
	"math"
	"slices"

	"github.com/umpire/umpire/engine/hex"
)

const (
	stripColumns = 10
	// stripOverhead is roughly the lines that a strip takes besides its rows.
	stripOverhead = 7
	// widestGap is the most empty rows that are drawn rather than cut out. A cut
	// saves little below that, and hides the ground between two forces.
	widestGap = 4
)

// frame is a rectangle of hexes, with its edges included.
type frame struct {
	left, right, top, bottom int
}

func (f frame) hexes() iter.Seq[hex.Hex] {
	return func(yield func(hex.Hex) bool) {
		for column := f.left; column <= f.right; column++ {
			for row := f.top; row <= f.bottom; row++ {
				if !yield(hex.At(column, row)) {
					return
				}
			}
		}
	}
}

func (f frame) contains(h hex.Hex) bool {
	return f.left <= h.Column() && h.Column() <= f.right && f.top <= h.Row() && h.Row() <= f.bottom
}

// plan is a way to draw the wanted ground from some column on.
type plan struct {
	cost   int
	frames []frame // of its first band of columns
	next   int     // the column at which the rest starts
}

// frames cuts the ground into the strips that take the fewest lines.
func (g *Ground) frames() []frame {
	columns := g.grid.Columns
	used := make([]bool, columns+2)
	for n := 1; n <= columns; n++ {
		used[n] = slices.Contains(g.column(n), true)
	}
	best := make([]plan, columns+2)
	for left := columns; left >= 1; left-- {
		best[left] = plan{cost: best[left+1].cost, next: left + 1}
		if used[left] {
			best[left] = g.bestBand(left, used, best)
		}
	}
	var frames []frame
	for left := 1; left <= columns; left = best[left].next {
		frames = append(frames, best[left].frames...)
	}
	for i := range frames {
		frames[i] = frames[i].widened(columns, frames)
	}
	return frames
}

// bestBand chooses where a band of columns ends, given the best plans for all
// that start further right.
func (g *Ground) bestBand(left int, used []bool, best []plan) plan {
	choice := plan{cost: math.MaxInt}
	rows, frames, grown := make([]bool, g.grid.Rows), make([]frame, 0, 4), false
	for right := left; right < left+stripColumns && right <= g.grid.Columns; right++ {
		if !used[right] {
			continue
		}
		for i, wanted := range g.column(right) {
			if wanted && !rows[i] {
				rows[i], grown = true, true
			}
		}
		next := right + 1
		if used[next] {
			next = right // the shared column
		}
		if next == left {
			continue
		}
		if grown {
			frames, grown = band(frames[:0], left, rows), false
		}
		cost := best[next].cost
		for i, f := range frames {
			frames[i].right, cost = right, cost+(f.bottom-f.top+1)*hexLines+stripOverhead
		}
		if cost <= choice.cost {
			choice = plan{cost, append(choice.frames[:0], frames...), next}
		}
	}
	return choice
}

// column returns which hexes of one are wanted, from the top.
func (g *Ground) column(n int) []bool { return g.wanted[g.grid.Index(hex.At(n, 1)):][:g.grid.Rows] }

// band frames some rows of one column, in an empty list.
func band(frames []frame, left int, rows []bool) []frame {
	for i, wanted := range rows {
		switch row, last := i+1, len(frames)-1; {
		case !wanted:
		case last >= 0 && row-frames[last].bottom-1 <= widestGap:
			frames[last].bottom = row
		default:
			frames = append(frames, frame{left, left, row, row})
		}
	}
	return frames
}

// widened fills the width of the page, which costs no line. It spreads to the
// side where it repeats least of the other frames, or else evenly.
func (f frame) widened(columns int, all []frame) frame {
	best, least := f, math.MaxInt
	for left := max(1, f.right-stripColumns+1); left <= min(f.left, max(1, columns-stripColumns+1)); left++ {
		wide := frame{left, min(left+stripColumns-1, columns), f.top, f.bottom}
		lean := (f.left - wide.left) - (wide.right - f.right)
		cost := max(lean, -lean)
		for _, other := range all {
			cost += 2 * stripColumns * wide.shared(other)
		}
		if cost <= least {
			best, least = wide, cost
		}
	}
	return best
}

// shared counts the hexes that two frames have in common.
func (f frame) shared(other frame) int {
	columns := min(f.right, other.right) - max(f.left, other.left) + 1
	rows := min(f.bottom, other.bottom) - max(f.top, other.top) + 1
	return max(columns, 0) * max(rows, 0)
}
