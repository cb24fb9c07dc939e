package mapimage

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

// drawGround draws a whole map, one layer after another.
func drawGround(s surface, m *terrain.Map, sparse bool) {
	layers := []func(h hex.Hex){
		func(h hex.Hex) { s.fill(lookOf(m.Kind(h)).tint(m.Height(h)), outline(centre(h), 1.01)) },
		func(h hex.Hex) { lookOf(m.Kind(h)).decorate(s, centre(h)) },
		func(h hex.Hex) { drawOutline(s, m, h) },
	}
	for _, pass := range []int{0, 1} {
		for _, b := range borders {
			layers = append(layers, func(h hex.Hex) {
				for side := range hex.Directions {
					// Both hexes have most features, and one is enough to draw them.
					if m.Has(h, side, b.feature) && (side < hex.Down || b.feature == terrain.Ramp) && b.feature != terrain.Bridged {
						b.draw(s, sideOf(m, h, side), pass)
					}
				}
			})
		}
	}
	layers = append(layers,
		func(h hex.Hex) { drawWay(s, ways(m, h, terrain.Trail), trailLine) },
		func(h hex.Hex) { drawWay(s, ways(m, h, terrain.Road), roadCasing) },
		func(h hex.Hex) {
			for side := range hex.Down {
				if m.Has(h, side, terrain.Bridged) {
					drawBridge(s, sideOf(m, h, side), 1)
				}
			}
		},
		func(h hex.Hex) { drawWay(s, ways(m, h, terrain.Road), roadSurface) },
		func(h hex.Hex) {
			if !sparse || h.Column()%2 == 1 {
				drawNumbers(s, m, h)
			}
		},
		func(h hex.Hex) { drawName(s, m, h) },
	)
	for _, layer := range layers {
		for i := range m.Size() {
			layer(m.Hex(i))
		}
	}
}

// drawOutline draws a hex's sides: as a contour where the height changes, the thicker for a greater change.
func drawOutline(s surface, m *terrain.Map, h hex.Hex) {
	for side := range hex.Directions {
		from, to := edge(centre(h), side)
		switch next := h.Neighbor(side); {
		case !m.Contains(next) || side < hex.Down && m.Height(next) == m.Height(h):
			s.stroke(gridInk, 1, from, to)
		case m.Height(next) < m.Height(h):
			s.stroke(contourInk, min(4.5, 0.6+1.4*float32(m.Height(h)-m.Height(next))), from, to)
		}
	}
}

func drawNumbers(s surface, m *terrain.Map, h hex.Hex) {
	style := lettering{font: regular, size: 13.5, ink: numberInk}
	if l := lookOf(m.Kind(h)); m.Passes(h, terrain.Road|terrain.Trail) {
		style.halo = l.tint(m.Height(h))
	}
	if tint := lookOf(m.Kind(h)).tint(m.Height(h)); int(tint.R)+int(tint.G) < 400 {
		style.ink = black
	}
	s.text(style, centre(h).shifted(0, -22), h.String())
	if m.Height(h) > 0 {
		s.text(lettering{font: bold, size: 12, ink: roadInk}, centre(h).shifted(-30, 4), strconv.Itoa(m.Height(h)))
	}
}

// drawName writes a place's name at the foot of its hex, where a counter leaves it clear.
func drawName(s surface, m *terrain.Map, h hex.Hex) {
	name := m.Place(h)
	if name == "" || middleOfPlace(m, h) != h {
		return
	}
	style := lettering{font: italic, size: 15, ink: black, halo: paper}.fitted(name, 3*columnPitch)
	if twoColumns := hex.At(2, 0); m.Place(h+twoColumns) != "" || m.Place(h-twoColumns) != "" {
		style = style.fitted(name, 2*columnPitch-4)
	}
	half, at := style.font.width(name)*style.size/2, centre(h).shifted(0, 37)
	at.x = max(half+margin, min(at.x, centre(m.Last()).x+radius-half))
	s.text(style, at, name)
}

// middleOfPlace returns the hex that is most central among those near one that have its name.
func middleOfPlace(m *terrain.Map, h hex.Hex) hex.Hex {
	const largestPlace = 30
	place := []hex.Hex{h}
	for i := 0; i < len(place) && len(place) <= largestPlace; i++ {
		for _, next := range m.Neighbors(place[i]) {
			if m.Place(next) == m.Place(h) && !slices.Contains(place, next) {
				place = append(place, next)
			}
		}
	}
	remoteness := func(h hex.Hex) (sum int) {
		for _, other := range place {
			sum += h.Distance(other)
		}
		return sum
	}
	// A place as large as a province is named in each of its hexes.
	if len(place) > largestPlace {
		return h
	}
	return slices.MinFunc(place, func(x, y hex.Hex) int { return cmp.Or(remoteness(x)-remoteness(y), int(y-x)) })
}

// ways returns the lines of a road or trail within a hex: one curve if it passes through, and otherwise spokes.
func ways(m *terrain.Map, h hex.Hex, feature terrain.Feature) (lines [][]point) {
	var sides []hex.Direction
	for side := range hex.Directions {
		if m.Has(h, side, feature) {
			sides = append(sides, side)
		}
	}
	if len(sides) == 1 { // one that ends at the edge leads off the map
		for _, turn := range []hex.Direction{3, 2, 4} {
			if out := (sides[0] + turn) % hex.Directions; len(sides) == 1 && !m.Contains(h.Neighbor(out)) {
				sides = append(sides, out)
			}
		}
	}
	middle := centre(h)
	if len(sides) == 2 && !m.Passes(h, (terrain.Road|terrain.Trail)&^feature) {
		return [][]point{bend(midSide(middle, sides[0]), middle, midSide(middle, sides[1]))}
	}
	for _, side := range sides {
		lines = append(lines, []point{middle, midSide(middle, side)})
	}
	return lines
}

func drawWay(s surface, lines [][]point, draw func(surface, []point)) {
	for _, line := range lines {
		draw(s, line)
	}
}

func roadCasing(s surface, line []point) { s.stroke(roadInk, 7, line...) }

func roadSurface(s surface, line []point) { s.stroke(roadFill, 4, line...) }

func trailLine(s surface, line []point) {
	for _, dash := range dashes(line, 6) {
		s.stroke(roadInk, 2.4, dash...)
	}
}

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
