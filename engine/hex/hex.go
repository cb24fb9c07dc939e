// Package hex is the geometry of a hex map: numbering, neighbours, distances
// and cheapest paths. It knows nothing of terrain, units or any game.
package hex

import (
	"fmt"
	"slices"
	"strings"
)

// Hex is a hex by its printed number: the column times 100, plus the row.
// Columns run straight, and even columns sit half a hex lower than odd ones.
type Hex int16

// None is no hex: where a unit is while it is off the map.
const None Hex = 0

// At returns the hex in a column and row, both counted from 1.
func At(column, row int) Hex { return Hex(column*100 + row) }

// Parse reads a four-digit hex number.
func Parse(s string) (Hex, bool) {
	if len(s) != 4 {
		return None, false
	}
	n := 0
	for _, c := range []byte(s) {
		if c < '0' || c > '9' {
			return None, false
		}
		n = n*10 + int(c-'0')
	}
	return Hex(n), true
}

// Column returns the first half of the hex's number.
func (h Hex) Column() int { return int(h) / 100 }

// Row returns the second half of the hex's number.
func (h Hex) Row() int { return int(h) % 100 }

// String returns the four digits of the hex's number.
func (h Hex) String() string {
	return string([]byte{'0' + byte(h/1000), '0' + byte(h/100%10), '0' + byte(h/10%10), '0' + byte(h%10)})
}

// MarshalText writes the hex as it is printed.
func (h Hex) MarshalText() ([]byte, error) { return []byte(h.String()), nil }

// UnmarshalText reads what MarshalText wrote.
func (h *Hex) UnmarshalText(text []byte) error {
	parsed, ok := Parse(string(text))
	if !ok {
		return fmt.Errorf("%q is not a hex: write four digits, as in 0614", text)
	}
	*h = parsed
	return nil
}

// Direction is one of a hex's six sides, named as they lie on the page.
type Direction uint8

// The directions, clockwise from the top.
const (
	Up Direction = iota
	UpRight
	DownRight
	Down
	DownLeft
	UpLeft
)

// Directions is the number of sides of a hex, for use with range.
const Directions Direction = 6

// Opposite returns the same hexside as seen from the neighbour.
func (d Direction) Opposite() Direction { return (d + 3) % Directions }

// offsets holds the change of hex number in each direction, first for even
// columns and then for odd.
var offsets = [2][Directions]Hex{
	{-1, 100, 101, 1, -99, -100},
	{-1, 99, 100, 1, -100, -101},
}

// Neighbor returns the hex across one side. It may lie off the map.
func (h Hex) Neighbor(d Direction) Hex { return h + offsets[h.Column()&1][d] }

// Toward returns the side that h shares with another hex, if they touch.
func (h Hex) Toward(other Hex) (Direction, bool) {
	for d, offset := range offsets[h.Column()&1] {
		if h+offset == other {
			return Direction(d), true
		}
	}
	return 0, false
}

// Touches reports whether two hexes share a side.
func (h Hex) Touches(other Hex) bool {
	_, ok := h.Toward(other)
	return ok
}

// Depth returns how far down the page the hex's centre lies, in half hexes.
func (h Hex) Depth() int { return 2*h.Row() + 1 - h.Column()&1 }

// Distance counts the hexes from h, exclusive, to another, inclusive.
func (h Hex) Distance(other Hex) int {
	across := abs(h.Column() - other.Column())
	down := abs(h.Depth() - other.Depth())
	return across + max(0, (down-across)/2)
}

func abs(n int) int { return max(n, -n) }

// Join writes hexes with a separator between them.
func Join(hexes []Hex, separator string) string {
	var b strings.Builder
	b.Grow(len(hexes) * (4 + len(separator)))
	for i, h := range hexes {
		if i > 0 {
			b.WriteString(separator)
		}
		b.WriteString(h.String())
	}
	return b.String()
}

// ByWayOf writes a path as its last hex and those before it: "0304 by 0302 0303".
func ByWayOf(path []Hex) string {
	last := len(path) - 1
	if last == 0 {
		return path[0].String()
	}
	return path[last].String() + " by " + Join(path[:last], " ")
}

// Runs writes hexes in order, with each unbroken stretch of a column as its two ends.
func Runs(hexes []Hex) string {
	hexes = slices.Sorted(slices.Values(hexes))
	var words []string
	for i := 0; i < len(hexes); i++ {
		first := hexes[i]
		for i+1 < len(hexes) && hexes[i+1] == hexes[i]+1 {
			i++
		}
		if word := first.String(); hexes[i] == first {
			words = append(words, word)
		} else {
			words = append(words, word+"-"+hexes[i].String())
		}
	}
	return strings.Join(words, " ")
}

// Nearest returns the first of some hexes that is nearest to h. There must be at least one.
func (h Hex) Nearest(hexes []Hex) Hex {
	return slices.MinFunc(hexes, func(x, y Hex) int { return x.Distance(h) - y.Distance(h) })
}
