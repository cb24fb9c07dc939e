package terrain

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
)

// located matches a refusal that names a line, or one of all the file, which has none.
var located = regexp.MustCompile(`^map\.txt( line [1-9]\d*: | gives no size| is a document|: \[terrain\] has 0 rows)`)

// FuzzRead reads a map, and an area on it. What is accepted must hold together.
func FuzzRead(f *testing.F) {
	f.Add(valley, "west 0301+1 not 0101-0201")
	f.Add(valley+"[trails]\n0102 0202\n[streams]\n0101-0102\n", "0302 102")
	f.Add(valley+relief, "west")
	f.Add("[grid]\nsize 1 1\n[legend]\n. clear\n[terrain]\n1 .\n", "0101+99")
	f.Fuzz(func(t *testing.T, text, terms string) {
		m, err := read(text)
		if err == nil {
			vetMap(t, m)
			var a *Area
			if a, err = m.ReadArea(component.Row{Place: component.Place{File: "map.txt", Line: 1}}, strings.Fields(terms)); err == nil {
				if vetRegion(t, m, &a.Region); !a.Contains(a.Middle()) || a.Words == "" {
					t.Errorf("the area %q has its middle in %s", a.Words, a.Middle())
				}
			}
		}
		if err != nil && !located.MatchString(err.Error()) {
			t.Errorf("the refusal is %q", err)
		}
	})
}

func vetMap(t *testing.T, m *Map) {
	for i := range m.Size() {
		h := m.Hex(i)
		if m.Kind(h) == "" {
			t.Errorf("%s has no ground", h)
		}
		for side, features := range m.sides[i] {
			side := hex.Direction(side)
			if next := h.Neighbor(side); features != 0 && (!m.Contains(next) || m.sides[m.Index(next)][side.Opposite()]&^Ramp != features&^Ramp) {
				t.Errorf("%s and %s disagree on their hexside", h, next)
			}
		}
	}
	for _, b := range m.Bridges {
		side, touch := b.Entrance.Toward(b.Far)
		left := m.WithoutBridges([]hex.Hex{b.Entrance})
		if !touch || !m.Has(b.Entrance, side, River|Ditch) || !m.Has(b.Entrance, side, Bridged) || left.Has(b.Entrance, side, Bridged) {
			t.Errorf("%+v does not span a river or a ditch", b)
		}
		if slices.ContainsFunc(left.Bridges, func(other Bridge) bool { return !left.Passes(other.Entrance, Bridged) }) {
			t.Errorf("%+v takes another bridge with it", b)
		}
	}
	for _, region := range m.regions {
		vetRegion(t, m, region)
	}
}

func vetRegion(t *testing.T, m *Map, r *Region) {
	for i, h := range r.Hexes() {
		if !m.Contains(h) || i > 0 && r.Hexes()[i-1] >= h {
			t.Errorf("%s is out of place in %v", h, r.Hexes())
		}
	}
}
