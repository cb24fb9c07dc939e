package hexmap

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

// Ground is the set of hexes that a picture must show. It may show more, where
// that takes no more lines.
type Ground struct {
	grid   hex.Grid
	wanted []bool
}

// NewGround returns an empty set of a map's hexes.
func NewGround(m *terrain.Map) *Ground {
	return &Ground{grid: m.Grid, wanted: make([]bool, m.Size())}
}

// Matters returns the ground that a usual report shows: every counter with the
// hexes that it touches, the markers, the sheet's focus and where the events
// took place. A sheet that names its own ground gets that instead, with the hexes
// that it touches. If there is none of these, it is the whole map.
func Matters(sheet engine.Sheet, events []engine.Event) *Ground {
	g := NewGround(sheet.Map)
	for _, h := range sheet.Ground {
		g.wantWithNeighbors(h)
	}
	if len(sheet.Ground) == 0 {
		g.wantPlay(sheet, events)
	}
	if !slices.Contains(g.wanted, true) {
		g.AddAll()
	}
	return g
}

func (g *Ground) wantPlay(sheet engine.Sheet, events []engine.Event) {
	for _, c := range sheet.Counters {
		g.wantWithNeighbors(c.Hex)
	}
	for _, m := range sheet.Markers {
		g.want(m.Hex)
	}
	g.want(sheet.Focus...)
	for _, e := range events {
		g.want(e.Hexes...)
	}
}

func (g *Ground) wantWithNeighbors(h hex.Hex) {
	if !g.grid.Contains(h) {
		return
	}
	g.want(h)
	for side := range hex.Directions {
		g.want(h.Neighbor(side))
	}
}

// AddAll adds the whole map.
func (g *Ground) AddAll() { g.add(frame{1, g.grid.Columns, 1, g.grid.Rows}) }

// AddAround adds all within four hexes of one, and more if an edge is near.
func (g *Ground) AddAround(h hex.Hex) {
	const reach = 4
	left := max(1, min(h.Column()-reach, g.grid.Columns-2*reach))
	top := max(1, min(h.Row()-reach, g.grid.Rows-2*reach))
	g.add(frame{left, min(left+2*reach, g.grid.Columns), top, min(top+2*reach, g.grid.Rows)})
}

func (g *Ground) add(f frame) {
	for h := range f.hexes() {
		g.want(h)
	}
}

func (g *Ground) want(hexes ...hex.Hex) {
	for _, h := range hexes {
		if g.grid.Contains(h) {
			g.wanted[g.grid.Index(h)] = true
		}
	}
}

func (g *Ground) whole() bool { return !slices.Contains(g.wanted, false) }

// Hexes lists the set.
func (g *Ground) Hexes() (hexes []hex.Hex) {
	for i, wanted := range g.wanted {
		if wanted {
			hexes = append(hexes, g.grid.Hex(i))
		}
	}
	return hexes
}
