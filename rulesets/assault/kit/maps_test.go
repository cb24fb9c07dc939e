package kit_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

const sheetColumns = 32

// Either map may lie beside either, and either way up [1.A] [24.A].
func TestTheMapsMatchInEveryArrangement(t *testing.T) {
	t.Parallel()
	sheets := strings.Fields("a a-turned b b-turned")
	for _, west := range sheets {
		for _, east := range sheets {
			t.Run(west+" "+east, func(t *testing.T) {
				k := open(t, own("title Seam\nturns 1\nmaps "+west+" "+east+"\n"))
				if roads := checkSeam(t, k); roads != 3 {
					t.Errorf("%d roads cross the seam, and there should be 3", roads)
				}
				if across := roadsAcross(k.Map); across != 3*3 {
					t.Errorf("roads join %d of the 9 pairs of a western and an eastern end", across)
				}
			})
		}
	}
}

// checkSeam wants the same ground and height on both sides, and no road or water that stops there.
// It returns how many roads cross.
func checkSeam(t *testing.T, k *kit.Kit) (roads int) {
	t.Helper()
	m := k.Map
	for row := 1; row <= m.Rows; row++ {
		for _, h := range []hex.Hex{hex.At(sheetColumns, row), hex.At(sheetColumns+1, row)} {
			crossings := 0
			for side := range hex.Directions {
				next := h.Neighbor(side)
				if !m.Contains(next) || next.Column()+h.Column() != 2*sheetColumns+1 {
					continue
				}
				if m.Kind(h) != m.Kind(next) || m.Height(h) != m.Height(next) {
					t.Errorf("%s is %s at level %d, and %s is %s at %d", h, m.Kind(h), m.Height(h), next, m.Kind(next), m.Height(next))
				}
				if m.Has(h, side, terrain.Road) {
					crossings++
				}
			}
			if m.Passes(h, terrain.Road) != (crossings == 1) || m.Passes(h, terrain.Trail|terrain.Stream|terrain.River) {
				t.Errorf("a road, a trail or water stops at the seam in %s", h)
			}
			roads += crossings
		}
	}
	return roads / 2
}

// roadsAcross counts the pairs of hexes of the west and east edges that roads join.
func roadsAcross(m *terrain.Map) (pairs int) {
	for row := 1; row <= m.Rows; row++ {
		reached := []hex.Hex{hex.At(1, row)}
		for i := 0; i < len(reached); i++ {
			for side := range hex.Directions {
				if next := reached[i].Neighbor(side); m.Contains(next) && m.Has(reached[i], side, terrain.Road) && !slices.Contains(reached, next) {
					if reached = append(reached, next); next.Column() == m.Columns {
						pairs++
					}
				}
			}
		}
	}
	return pairs
}

func TestATurnedMapIsTheSameGroundUpsideDown(t *testing.T) {
	t.Parallel()
	for _, letter := range []string{"a", "b"} {
		upright, turned := open(t, own("title Up\nturns 1\nmaps "+letter+"\n")), open(t, own("title Down\nturns 1\nmaps "+letter+"-turned\n"))
		m, n := upright.Map, turned.Map
		for i := range m.Size() {
			h := m.Hex(i)
			twin := hex.At(m.Columns+1-h.Column(), m.Rows+1-h.Row())
			if m.Kind(h) != n.Kind(twin) || m.Height(h) != n.Height(twin) || m.Place(h) != n.Place(twin) || upright.Steep(h) != turned.Steep(twin) {
				t.Errorf("%s of map %s is not %s of it turned", h, letter, twin)
			}
			if m.Height(h) > 8 { // [10.B.1]
				t.Errorf("%s of map %s is at level %d", h, letter, m.Height(h))
			}
			for side := range hex.Directions {
				for _, f := range []terrain.Feature{terrain.Road, terrain.Trail, terrain.Stream, terrain.River, terrain.Bridged} {
					if m.Has(h, side, f) != n.Has(twin, side.Opposite(), f) {
						t.Errorf("a hexside of %s of map %s changes when it is turned", h, letter)
					}
				}
			}
		}
	}
}
