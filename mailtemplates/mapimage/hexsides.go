package mapimage

import (
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

// hexside is one that is being drawn. inward is a unit toward its own hex, and falls a unit toward the lower of the two.
type hexside struct{ from, to, inward, falls point }

func sideOf(m *terrain.Map, h hex.Hex, side hex.Direction) (x hexside) {
	x.from, x.to = edge(centre(h), side)
	_, x.inward = axes(x.from, x.to)
	if x.falls = x.inward; m.Contains(h.Neighbor(side)) && m.Height(h.Neighbor(side)) < m.Height(h) {
		x.falls = x.inward.times(-1)
	}
	return x
}

func (x hexside) at(share, inward float32) point {
	return x.from.toward(x.to, share).plus(x.inward.times(inward))
}

// borders has each feature of a hexside. All have their first pass before any has its second, so that they join up.
var borders = []struct {
	feature terrain.Feature
	name    string
	draw    func(s surface, x hexside, pass int)
}{
	{terrain.Stream, "stream", func(s surface, x hexside, pass int) {
		if pass == 0 {
			s.stroke(rgb(0x3f8fd2), 4, x.from, x.to)
		}
	}},
	{terrain.River, "river", water(11)},
	{terrain.Lake, "lake", water(19)},
	{terrain.Escarpment, "escarpment", func(s surface, x hexside, pass int) {
		for share := float32(0.17); pass == 1 && share < 1; share += 0.33 {
			s.fill(roadInk, []point{x.at(share-0.12, 0), x.at(share+0.12, 0), x.at(share, 0).plus(x.falls.times(9))})
			s.stroke(roadInk, 3, x.from, x.to)
		}
	}},
	{terrain.Ditch, "ditch", func(s surface, x hexside, pass int) {
		if pass == 1 {
			s.stroke(black, 2.6, x.from, x.at(0.125, 5), x.at(0.375, -5), x.at(0.625, 5), x.at(0.875, -5), x.to)
		}
	}},
	{terrain.Embankment, "embankment", func(s surface, x hexside, pass int) {
		for share := float32(0.125); pass == 1 && share < 1; share += 0.25 {
			s.stroke(roadInk, 2, x.at(share, -5), x.at(share, 5))
			s.stroke(roadInk, 2.5, x.from, x.to)
		}
	}},
	{terrain.Barrier, "barrier", func(s surface, x hexside, pass int) {
		if pass == 0 {
			s.stroke(black, 7, x.from, x.to)
		} else {
			s.stroke(white, 3, x.at(0.3, 0), x.at(0.7, 0))
		}
	}},
	{terrain.Ramp, "ramp", func(s surface, x hexside, pass int) {
		if pass == 1 {
			s.stroke(blastInk, 4, bend(x.at(0.2, 11), x.at(0.5, -2), x.at(0.8, 11))...)
		}
	}},
	{terrain.Bridged, "bridge", drawBridge},
}

func water(width float32) func(surface, hexside, int) {
	return func(s surface, x hexside, pass int) {
		if pass == 0 {
			s.stroke(riverInk, width, x.from, x.to)
		} else {
			s.stroke(riverFill, width-3.5, x.from, x.to)
		}
	}
}

func drawBridge(s surface, x hexside, _ int) {
	s.fill(roadFill, []point{x.at(0.35, -11), x.at(0.65, -11), x.at(0.65, 11), x.at(0.35, 11)})
	s.stroke(black, 3, x.at(0.23, -15), x.at(0.34, -10), x.at(0.34, 10), x.at(0.23, 15))
	s.stroke(black, 3, x.at(0.77, -15), x.at(0.66, -10), x.at(0.66, 10), x.at(0.77, 15))
}
