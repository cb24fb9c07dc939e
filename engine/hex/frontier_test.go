package hex

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

// The order decides which of two equal paths a unit takes, so stored games hang on it.
func TestAFrontierGivesTheCheapestHexAndThenTheLowest(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		hexes, dearest := 1+random.IntN(300), []int{1, 5, window, 5 * window}[random.IntN(4)]
		f, left, last := newFrontier(hexes), []waiting{}, 0
		for round := 0; round < 40 || len(left) > 0; round++ {
			for n := 1 + random.IntN(3); round < 40 && n > 0; n-- {
				if w := (waiting{last + random.IntN(dearest+1), random.IntN(hexes)}); !slices.Contains(left, w) {
					f.push(w.cost, w.index)
					left = append(left, w)
				}
			}
			slices.SortFunc(left, func(a, b waiting) int { return cmp.Or(a.cost-b.cost, a.index-b.index) })
			if cost, index, ok := f.pop(); !ok || left[0] != (waiting{cost, index}) {
				t.Fatalf("got hex %d at %d, want %+v", index, cost, left[0])
			}
			last, left = left[0].cost, left[1:]
		}
		if _, _, ok := f.pop(); ok {
			t.Fatal("an empty frontier gives a hex")
		}
		frontiers.Put(f)
	}
}
