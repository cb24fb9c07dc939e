package terrain

import (
	"errors"
	"slices"

	"github.com/umpire/umpire/engine/hex"
)

// Sheet is one map of a set whose edges match, and whether it lies upside down.
type Sheet struct {
	*Map
	Turned bool
}

// Join lays sheets side by side from the left, and numbers the columns through. Roads and
// trails that reach touching hexes of two sheets run on.
func Join(sheets ...Sheet) (*Map, error) {
	whole := &Map{Grid: hex.Grid{Rows: sheets[0].Rows}, Top: sheets[0].Top, Left: sheets[0].Left, places: map[hex.Hex]string{}, regions: map[string]*Region{}}
	for _, s := range sheets {
		if s.Rows != whole.Rows || s.Columns%2 != 0 && (len(sheets) > 1 || s.Turned) {
			return nil, errors.New("these maps do not fit together: give each the same number of rows, and an even number of columns")
		}
		whole.Columns += s.Columns
	}
	if whole.Columns > maxSide {
		return nil, errors.New("these maps are too wide together for hexes of four digits: use fewer")
	}
	whole.ground, whole.sides = make([]uint8, whole.Size()), make([][hex.Directions]Feature, whole.Size())
	left := 0
	for _, s := range sheets {
		whole.paste(s, left)
		if left > 0 {
			whole.stitch(left)
		}
		left += s.Columns
	}
	return whole, nil
}

// paste copies a sheet into the columns after some number.
func (m *Map) paste(s Sheet, left int) {
	moved := func(h hex.Hex) hex.Hex {
		if s.Turned {
			return hex.At(left+s.Columns+1-h.Column(), s.Rows+1-h.Row())
		}
		return hex.At(left+h.Column(), h.Row())
	}
	for _, kind := range s.kinds {
		if !slices.Contains(m.kinds, kind) {
			m.kinds = append(m.kinds, kind)
		}
	}
	if s.hasHeights() && m.heights == nil {
		m.heights = make([]uint8, m.Size())
	}
	for i, sides := range s.sides {
		h := s.Hex(i)
		at := m.Index(moved(h))
		m.ground[at] = uint8(slices.Index(m.kinds, s.Kind(h)))
		if s.hasHeights() {
			m.heights[at] = s.heights[i]
		}
		for side := range hex.Directions {
			if m.sides[at][side] = sides[side]; s.Turned {
				m.sides[at][side] = sides[side.Opposite()]
			}
		}
	}
	for _, b := range s.Bridges {
		m.Bridges = append(m.Bridges, Bridge{Name: b.Name, Entrance: moved(b.Entrance), Far: moved(b.Far)})
	}
	for h, name := range s.places {
		m.name(moved(h), name)
	}
	for key, region := range s.regions {
		if m.regions[key] == nil {
			m.regions[key] = &Region{name: region.name}
		}
		for _, h := range region.hexes {
			m.regions[key].add(moved(h))
		}
	}
}

// stitch joins the roads and trails across the seam to the right of a column.
func (m *Map) stitch(column int) {
	for row := 1; row <= m.Rows; row++ {
		for _, side := range []hex.Direction{hex.UpRight, hex.DownRight} {
			h := hex.At(column, row)
			next := h.Neighbor(side)
			for _, way := range []Feature{Road, Trail} {
				if m.Contains(next) && m.Passes(h, way) && m.Passes(next, way) {
					m.sides[m.Index(h)][side] |= way
					m.sides[m.Index(next)][side.Opposite()] |= way
				}
			}
		}
	}
}
