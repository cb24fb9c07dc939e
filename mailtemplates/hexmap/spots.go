package hexmap

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
)

// spot is all that a sheet and its events put in one hex.
type spot struct {
	counters []counter
	markers  []engine.Marker
	// area is the first of those that hold the hex.
	area   *engine.Area
	fought bool
}

// spots is a sheet sorted by hex. Most hexes are empty, and share the first of all.
type spots struct {
	grid  hex.Grid
	index []uint16
	all   []spot
}

func spotsOf(of *subject) spots {
	sheet := &of.sheet
	s := spots{grid: sheet.Map.Grid, index: make([]uint16, sheet.Map.Size()), all: make([]spot, 1, 1+len(of.counters))}
	for i, c := range of.counters {
		s.edit(c.Hex, func(at *spot) {
			if at.counters == nil {
				at.counters = of.counters[i : i+1 : i+1]
			} else {
				at.counters = append(at.counters, c)
			}
		})
	}
	for _, m := range sheet.Markers {
		s.edit(m.Hex, func(at *spot) { at.markers = append(at.markers, m) })
	}
	for i, area := range slices.Backward(sheet.Areas) {
		for _, h := range area.Hexes {
			s.edit(h, func(at *spot) { at.area = &sheet.Areas[i] })
		}
	}
	for _, h := range of.fought {
		s.edit(h, func(at *spot) { at.fought = true })
	}
	return s
}

// edit passes over a hex that is off the map.
func (s *spots) edit(h hex.Hex, change func(*spot)) {
	if !s.grid.Contains(h) {
		return
	}
	i := &s.index[s.grid.Index(h)]
	if *i == 0 {
		*i, s.all = uint16(len(s.all)), append(s.all, spot{})
	}
	change(&s.all[*i])
}

// at takes a hex of the map.
func (s *spots) at(h hex.Hex) *spot { return &s.all[s.index[s.grid.Index(h)]] }

func (s *spots) empty(h hex.Hex) bool { return s.index[s.grid.Index(h)] == 0 }
