package hex

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestEvenColumnsSitLower(t *testing.T) {
	for h, want := range map[Hex][]Hex{
		2215: {2214, 2315, 2316, 2216, 2116, 2115},
		2315: {2314, 2414, 2415, 2316, 2215, 2214},
	} {
		for d := range Directions {
			if got := h.Neighbor(d); got != want[d] {
				t.Errorf("side %d of %s is %s, want %s", d, h, got, want[d])
			}
			if back := want[d].Neighbor(d.Opposite()); back != h {
				t.Errorf("the way back from %s leads to %s, want %s", want[d], back, h)
			}
		}
	}
}

func TestParseWantsFourDigits(t *testing.T) {
	if h, ok := Parse("0614"); !ok || h != At(6, 14) || h.String() != "0614" {
		t.Errorf("Parse(0614) = %s, %v", h, ok)
	}
	for _, s := range []string{"614", "06140", "06a4", "-614", ""} {
		if _, ok := Parse(s); ok {
			t.Errorf("Parse(%q) succeeded", s)
		}
	}
}

func TestDistanceCountsSteps(t *testing.T) {
	g := Grid{Columns: 12, Rows: 9}
	for i := range g.Size() {
		from := g.Hex(i)
		reach := g.Search(Unlimited, func(Hex, Direction, Hex) (int, bool) { return 1, true }, from)
		for j := range g.Size() {
			to := g.Hex(j)
			if steps, _ := reach.Cost(to); steps != from.Distance(to) {
				t.Fatalf("%s to %s takes %d steps, but Distance is %d", from, to, steps, from.Distance(to))
			}
		}
	}
}

func TestSearchFindsTheCheapestPaths(t *testing.T) {
	g := Grid{Columns: 10, Rows: 10}
	random := rand.New(rand.NewPCG(1, 2))
	entry := make([]int, g.Size()) // zero is impassable
	for i := range entry {
		entry[i] = random.IntN(6)
	}
	const start, limit = Hex(505), 11
	reach := g.Search(limit, func(_ Hex, _ Direction, to Hex) (int, bool) {
		return entry[g.Index(to)], entry[g.Index(to)] > 0
	}, start)

	best := map[Hex]int{start: 0}
	for range g.Size() {
		for from, cost := range best {
			for d := range Directions {
				to := from.Neighbor(d)
				if !g.Contains(to) || entry[g.Index(to)] == 0 {
					continue
				}
				if old, ok := best[to]; cost+entry[g.Index(to)] <= limit && (!ok || cost+entry[g.Index(to)] < old) {
					best[to] = cost + entry[g.Index(to)]
				}
			}
		}
	}
	if len(reach.Hexes()) != len(best) {
		t.Errorf("reached %d hexes, want %d", len(reach.Hexes()), len(best))
	}
	for h, want := range best {
		sum, at := 0, start
		for _, next := range reach.Path(h) {
			if !at.Touches(next) {
				t.Fatalf("the path to %s jumps from %s to %s", h, at, next)
			}
			sum, at = sum+entry[g.Index(next)], next
		}
		if cost, ok := reach.Cost(h); !ok || cost != want || sum != want || !slices.Contains(reach.Hexes(), h) {
			t.Errorf("%s: cost %d by a path of %d, want %d", h, cost, sum, want)
		}
	}
}

func TestAroundAgreesWithNeighbor(t *testing.T) {
	g := Grid{Columns: 5, Rows: 4}
	for i := range g.Size() {
		h := g.Hex(i)
		for side, got := range g.Around(h) {
			want := -1
			if next := h.Neighbor(Direction(side)); g.Contains(next) {
				want = g.Index(next)
			}
			if got != want {
				t.Errorf("side %d of %s has index %d, want %d", side, h, got, want)
			}
		}
	}
}
