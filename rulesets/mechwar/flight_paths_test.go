package mechwar

import (
	"math/rand/v2"
	"testing"

	"github.com/umpire/umpire/engine/hex"
)

// Any path that is found is unbroken [20.0], keeps the turn mode [20.15], and ends on the edge [20.16].
func TestEveryFlightPathIsLegal(t *testing.T) {
	t.Parallel()
	grid, random := hex.Grid{Columns: 24, Rows: 20}, rand.New(rand.NewPCG(1, 0))
	flown := 0
	for range 100 {
		way := airway{grid, 1 + random.IntN(4), anyHex, anyHex}
		var via []hex.Hex
		var gates []gate
		for range 1 + random.IntN(3) {
			h := grid.Hex(random.IntN(grid.Size()))
			via, gates = append(via, h), append(gates, gateAt(h))
		}
		c, found := way.find(bearing{}, gates)
		if !found {
			continue
		}
		flown++
		first, last := c.path[0], c.path[len(c.path)-1]
		if grid.Contains(first.at.Neighbor(first.heading.Opposite())) || !grid.OnEdge(last.at) {
			t.Errorf("the path through %v runs from %s to %s", via, first.at, last.at)
		}
		for i, h := range via {
			if at := c.path[c.passed[i]-1].at; at != h {
				t.Errorf("the path through %v has %s for %s", via, at, h)
			}
		}
		heading, straight := first.heading, 1
		for i, p := range c.path[1:] {
			side, touches := c.path[i].at.Toward(p.at)
			turn := (side + hex.Directions - heading) % hex.Directions
			if !touches || turn != 0 && (straight < way.turnMode || turn != 1 && turn != 5) {
				t.Fatalf("with turn mode %d, the path through %v cannot go on to %s", way.turnMode, via, p.at)
			}
			if straight++; turn != 0 {
				heading, straight = side, 1
			}
		}
	}
	if flown < 50 {
		t.Errorf("only %d paths were found", flown)
	}
}
