package hex

import "iter"

// The geometry here is exact. It is done on a page stretched so that every centre and
// corner has whole coordinates: x is three times the column, and y is the depth. A hex's
// corners then lie at (±2, 0) and (±1, ±1) from its centre.

// corners has the first corner of each side, clockwise, and then the first again.
var corners = [Directions + 1][2]int{{-1, -1}, {1, -1}, {2, 0}, {1, 1}, {-1, 1}, {-2, 0}, {-1, -1}}

// Between yields the hexes that the straight line between two centres passes, without the
// ends, column by column from h's. Where the line runs along a hexside it yields both
// hexes, one of which may be off the map. A hex that it touches at a corner is left out.
func (h Hex) Between(other Hex) iter.Seq[Hex] {
	return func(yield func(Hex) bool) {
		length := h.Distance(other)
		h.trace(other, other.Column(), min(h.Depth(), other.Depth())-1, max(h.Depth(), other.Depth())+1, func(at Hex) bool {
			return h.Distance(at) >= length || other.Distance(at) >= length || yield(at)
		})
	}
}

// Beyond yields the hexes of a grid that the line from one centre through another passes
// after that one, as Between does.
func (g Grid) Beyond(from, through Hex) iter.Seq[Hex] {
	return func(yield func(Hex) bool) {
		last := through.Column()
		switch {
		case from == through:
			return
		case last > from.Column():
			last = g.Columns
		case last < from.Column():
			last = 1
		}
		length := from.Distance(through)
		from.trace(through, last, 2, 2*g.Rows+1, func(at Hex) bool {
			far := from.Distance(at)
			return far <= length || through.Distance(at) >= far || yield(at)
		})
	}
}

// trace visits the hexes on the line through two centres, in the columns from h's to last
// and between two depths.
func (h Hex) trace(other Hex, last, top, bottom int, visit func(Hex) bool) {
	dx, dy := 3*(other.Column()-h.Column()), other.Depth()-h.Depth()
	step := 1
	if dx < 0 {
		step = -1
	}
	// reach is the furthest that a centre can lie from the line while its hex is still passed.
	reach := max(2*abs(dy), abs(dx)+abs(dy))
	if alongSides := dy == 0 || abs(dx) == abs(dy); !alongSides {
		reach--
	}
	for column := h.Column(); column != last+step; column += step {
		low, high := top, bottom
		if dx != 0 {
			middle := 3 * (column - h.Column()) * dy * step
			low, high = max(low, h.Depth()-floor(reach-middle, abs(dx))), min(high, h.Depth()+floor(reach+middle, abs(dx)))
		}
		if low&1 == column&1 {
			low++
		}
		for depth := low; depth <= high; depth += 2 {
			if !visit(At(column, depth/2)) {
				return
			}
		}
	}
}

// floor divides by a positive number, rounding down.
func floor(n, by int) int {
	if n < 0 {
		n -= by - 1
	}
	return n / by
}

// Facing returns the side by which the line to another hex leaves h, twice, or the two
// sides, clockwise, at whose corner it leaves.
func (h Hex) Facing(other Hex) (first, second Direction) {
	dx, dy := 3*(other.Column()-h.Column()), other.Depth()-h.Depth()
	for side := range Directions {
		after, before := corners[side][0]*dy-corners[side][1]*dx, dx*corners[side+1][1]-dy*corners[side+1][0]
		switch {
		case after > 0 && before > 0:
			return side, side
		case after > 0 && before == 0:
			return side, (side + 1) % Directions
		}
	}
	return Up, Up
}

// InArc reports whether a hex lies in the arc that is swept from h, clockwise, from the
// line to one hex round to the line to another. Both lines belong to it.
func (h Hex) InArc(left, right, target Hex) bool {
	turn := func(a, b Hex) int {
		return (a.Column()-h.Column())*(b.Depth()-h.Depth()) - (a.Depth()-h.Depth())*(b.Column()-h.Column())
	}
	along := func(a, b Hex) bool {
		return turn(a, b) == 0 && (a.Column()-h.Column())*(b.Column()-h.Column())+(a.Depth()-h.Depth())*(b.Depth()-h.Depth()) > 0
	}
	switch {
	case along(left, right):
		return along(left, target)
	case turn(left, right) >= 0:
		return turn(left, target) >= 0 && turn(target, right) >= 0
	}
	return turn(left, target) >= 0 || turn(target, right) >= 0
}

// Crosses reports whether the straight line between two centres meets one side of a hex, if
// only at a corner.
func (h Hex) Crosses(other, at Hex, side Direction) bool {
	type point struct{ x, y int }
	centre := func(h Hex) point { return point{3 * h.Column(), h.Depth()} }
	corner := func(i Direction) point { return point{centre(at).x + corners[i][0], centre(at).y + corners[i][1]} }
	turn := func(a, b, c point) int { return (b.x-a.x)*(c.y-a.y) - (b.y-a.y)*(c.x-a.x) }
	a, b, c, d := centre(h), centre(other), corner(side), corner(side+1)
	apart := max(a.x, b.x) < min(c.x, d.x) || max(c.x, d.x) < min(a.x, b.x) || max(a.y, b.y) < min(c.y, d.y) || max(c.y, d.y) < min(a.y, b.y)
	return !apart && turn(a, b, c)*turn(a, b, d) <= 0 && turn(c, d, a)*turn(c, d, b) <= 0
}
