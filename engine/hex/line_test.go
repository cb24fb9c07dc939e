package hex

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestALinePassesTheHexesThatARulerDoes(t *testing.T) {
	for _, c := range []struct {
		from, to Hex
		want     string
	}{
		{505, 506, ""},
		{505, 508, "0506 0507"},
		{2912, 3113, "3012"},
		{505, 705, "0604 0605"}, // along a level side
		{505, 606, "0506 0605"}, // along a slanted one
	} {
		got := slices.Sorted(c.from.Between(c.to))
		if Join(got, " ") != c.want {
			t.Errorf("%s to %s passes %v, want %s", c.from, c.to, got, c.want)
		}
	}
}

// sampled finds a line's hexes in floating point, by the nearest centre to many points just
// to either side of it.
func sampled(from, to Hex) []Hex {
	centre := func(h Hex) (float64, float64) {
		return 1.5 * float64(h.Column()), math.Sqrt(3) / 2 * float64(h.Depth())
	}
	x0, y0 := centre(from)
	x1, y1 := centre(to)
	hits := map[Hex]int{}
	const points = 4000
	for i := range points {
		for _, off := range []float64{-1e-9, 1e-9} {
			f := float64(i) / points
			x, y := x0+f*(x1-x0)+off*(y1-y0), y0+f*(y1-y0)-off*(x1-x0)
			best, least := None, math.Inf(1)
			for column := int(x / 1.5); column <= int(x/1.5)+1; column++ {
				for row := int(y/math.Sqrt(3)) - 1; row <= int(y/math.Sqrt(3))+1; row++ {
					cx, cy := centre(At(column, row))
					if d := math.Hypot(x-cx, y-cy); d < least {
						best, least = At(column, row), d
					}
				}
			}
			hits[best]++
		}
	}
	var passed []Hex
	for h, n := range hits {
		if n > 2 && h != from && h != to {
			passed = append(passed, h)
		}
	}
	slices.Sort(passed)
	return passed
}

func TestLinesAgreeWithMeasurementAndAreTheSameBothWays(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		a, b := At(3+random.IntN(12), 3+random.IntN(12)), At(3+random.IntN(12), 3+random.IntN(12))
		got := slices.Sorted(a.Between(b))
		if want := sampled(a, b); !slices.Equal(got, want) || !slices.Equal(got, slices.Sorted(b.Between(a))) {
			t.Fatalf("%s to %s passes %v, want %v", a, b, got, want)
		}
		if first, second := a.Facing(b); a.Distance(b) > 1 && (!slices.Contains(got, a.Neighbor(first)) || !slices.Contains(got, a.Neighbor(second))) {
			t.Fatalf("%s faces %s by %d and %d, but the line passes %v", a, b, first, second, got)
		}
	}
}

func TestALineGoesOnToTheEdge(t *testing.T) {
	grid := Grid{Columns: 9, Rows: 9}
	for want, got := range map[string][]Hex{
		"0501 0502":           slices.Sorted(grid.Beyond(505, 503)),
		"0804 0805 0905":      slices.Sorted(grid.Beyond(505, 705)),
		"0107 0206 0306":      slices.Sorted(grid.Beyond(505, 405)),
		"0506 0507 0508 0509": slices.Sorted(grid.Beyond(501, 505)),
	} {
		if Join(got, " ") != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestArcsRunClockwise(t *testing.T) {
	for _, c := range []struct {
		left, right, target Hex
		want                bool
	}{
		{501, 905, 703, true}, {501, 905, 502, true}, {501, 905, 707, false}, {501, 905, 303, false},
		{905, 501, 707, true}, {905, 501, 303, true}, {905, 501, 703, false},
		{501, 509, 905, true}, {501, 509, 105, false}, {501, 502, 503, true}, {501, 502, 509, false},
	} {
		if got := Hex(505).InArc(c.left, c.right, c.target); got != c.want {
			t.Errorf("%s in the arc from %s to %s: %t", c.target, c.left, c.right, got)
		}
	}
}

func TestALineCrossesTheSidesThatItMeets(t *testing.T) {
	for _, c := range []struct {
		from, to, at Hex
		sides        []Direction
	}{
		{303, 307, 305, []Direction{Up, Down}},
		{303, 305, 305, []Direction{Up}},
		{303, 304, 305, nil},
		{305, 705, 505, []Direction{UpRight, DownRight, DownLeft, UpLeft}}, // through two corners
		{305, 505, 404, []Direction{DownRight, Down, DownLeft}},            // along a side
		{305, 505, 403, nil},
	} {
		for side := range Directions {
			if got := c.from.Crosses(c.to, c.at, side); got != slices.Contains(c.sides, side) {
				t.Errorf("the line from %s to %s crosses side %d of %s: %v", c.from, c.to, side, c.at, got)
			}
		}
	}
}
