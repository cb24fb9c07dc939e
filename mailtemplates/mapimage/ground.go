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
