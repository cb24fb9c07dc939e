// Package terrain holds a game map as data: the ground and height of each hex,
// and the roads, rivers, bridges, places and regions on it. It does not know what
// any of them costs or does; that is for the rules.
package terrain

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/hex"
)

// Kind is the name of a hex's ground, such as "clear" or "rough".
type Kind string

// Feature is a set of things that cross or run along one hexside.
type Feature uint16

// The features of a hexside. Roads, trails and bridges cross it, and the rest
// run along it. Both its hexes have each of them, except for a ramp.
const (
	Road Feature = 1 << iota
	Trail
	River
	Bridged
	Stream
	Lake
	Escarpment
	Ditch
	Embankment
	Barrier // no ground unit may cross it
	Ramp    // belongs to one hex of the two
)

// underBridge is what stays of a hexside when its bridge falls.
const underBridge = River | Escarpment | Ditch | Embankment | Barrier | Ramp

// Bridge is a named crossing of a river or ditch hexside.
type Bridge struct {
	Name     string
	Entrance hex.Hex
	Far      hex.Hex
}

// Map is the ground of one game. It does not change once it is read.
type Map struct {
	hex.Grid
	// Top and Left are the compass points at those edges of the page.
	Top, Left string
	Bridges   []Bridge

	kinds   []Kind
	ground  []uint8 // an index into kinds for each hex
	heights []uint8 // nil on a flat map
	sides   [][hex.Directions]Feature
	places  map[hex.Hex]string
	named   Region             // the keys of places, which are few
	regions map[string]*Region // by name, in lower case
}

// Kinds lists the kinds of ground in the map's legend.
func (m *Map) Kinds() []Kind { return m.kinds }

// Kind returns the ground in a hex of the map.
func (m *Map) Kind(h hex.Hex) Kind { return m.kinds[m.ground[m.Index(h)]] }

// KindIndex returns the place of a hex's ground among Kinds: the first, if several signs mean it.
func (m *Map) KindIndex(h hex.Hex) int { return int(m.ground[m.Index(h)]) }

// hasHeights reports whether the map gives its hexes heights.
func (m *Map) hasHeights() bool { return m.heights != nil }

// Height returns the level of a hex of the map, from 0 to 9.
func (m *Map) Height(h hex.Hex) int {
	if m.heights == nil {
		return 0
	}
	return int(m.heights[m.Index(h)])
}

// Has reports whether one side of a hex of the map has any of the features.
func (m *Map) Has(h hex.Hex, side hex.Direction, features Feature) bool {
	return m.sides[m.Index(h)][side]&features != 0
}

// Passes reports whether any side of a hex of the map has any of the features.
func (m *Map) Passes(h hex.Hex, features Feature) bool {
	return union(&m.sides[m.Index(h)])&features != 0
}

// HasAny reports whether any hexside of the map has any of the features.
func (m *Map) HasAny(features Feature) bool {
	for i := range m.sides {
		if union(&m.sides[i])&features != 0 {
			return true
		}
	}
	return false
}

func union(sides *[hex.Directions]Feature) (all Feature) {
	for _, f := range sides {
		all |= f
	}
	return all
}

// WithoutBridges returns the map as it is once the bridges with some entrances are
// gone, and the roads and trails over them.
func (m *Map) WithoutBridges(entrances []hex.Hex) *Map {
	if len(entrances) == 0 {
		return m
	}
	left := *m
	left.sides, left.Bridges = slices.Clone(m.sides), nil
	for _, b := range m.Bridges {
		if !slices.Contains(entrances, b.Entrance) {
			left.Bridges = append(left.Bridges, b)
			continue
		}
		side, _ := b.Entrance.Toward(b.Far)
		left.sides[m.Index(b.Entrance)][side] &= underBridge
		left.sides[m.Index(b.Far)][side.Opposite()] &= underBridge
	}
	return &left
}

// Place returns the name of the place in a hex, or "".
func (m *Map) Place(h hex.Hex) string {
	if !m.named.Contains(h) {
		return ""
	}
	return m.places[h]
}

func (m *Map) name(h hex.Hex, place string) {
	m.places[h] = place
	m.named.add(h)
}

// Region returns a named set of hexes. It is empty if the map has no such name.
func (m *Map) Region(name string) *Region {
	if r, ok := m.regions[strings.ToLower(name)]; ok {
		return r
	}
	return &Region{}
}

// HasRegion reports whether the map lists a region, even an empty one.
func (m *Map) HasRegion(name string) bool { return m.regions[strings.ToLower(name)] != nil }

// Region is a set of hexes that the rules treat alike.
type Region struct {
	name  string    // as the map spells it
	hexes []hex.Hex // sorted
	holds []bool    // by hex number
}

// Contains reports whether a hex is in the region.
func (r *Region) Contains(h hex.Hex) bool {
	return uint(h) < uint(len(r.holds)) && r.holds[h]
}

// Hexes lists the region in order of hex number.
func (r *Region) Hexes() []hex.Hex { return r.hexes }

func (r *Region) add(h hex.Hex) {
	if i, found := slices.BinarySearch(r.hexes, h); !found {
		r.hexes = slices.Insert(r.hexes, i, h)
		r.holds = append(r.holds, make([]bool, max(0, int(h)+1-len(r.holds)))...)
		r.holds[h] = true
	}
}
