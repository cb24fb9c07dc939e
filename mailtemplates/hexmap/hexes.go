package hexmap

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

// The size of a hex. Positions within one count from the top left of its box,
// whose line 0 is the bottom line of the hex above.
const (
	hexPitch = 7 // characters from one column to the next
	hexLines = 4 // lines from one row to the next
	narrow   = 5 // characters inside the top and bottom lines
	wide     = 7 // characters inside the middle lines
	middle   = 4
	flagX    = 6 // the place after the number
	heightX  = 7 // the end of the ground line

	numberLine = 1
	groundLine = 2
	pieceLine  = 3
	valuesLine = 4
)

const (
	roadMark   = "#"
	trailMark  = "*"
	riverMark  = "~"
	streamMark = ":"
	lakeMark   = "%"
	bridgeMark = "="
	foughtFlag = "!"
	markerFlag = "@"
)

// slants places the two characters of each slanted side. Water or a bridge
// shows in the upper one and a route in the lower.
var slants = [hex.Directions]struct {
	line           string
	upperX, lowerX int
	upperY         int
}{
	hex.UpRight:   {`\`, 7, 8, 1},
	hex.DownRight: {`/`, 8, 7, 3},
	hex.DownLeft:  {`\`, 0, 1, 3},
	hex.UpLeft:    {`/`, 1, 0, 1},
}

// drawing is a sheet sorted by hex, and a record of which symbols were used.
type drawing struct {
	sheet engine.Sheet
	spots
	// patterns go with the map's kinds of ground.
	patterns []string
	// ramps says that the map has any. They alone make a hex's outline hang on its neighbours.
	ramps bool
	shown shown
}

func newDrawing(s *subject) *drawing {
	sheet := s.sheet
	return &drawing{
		sheet: sheet, spots: spotsOf(s), patterns: patternsFor(sheet.Map), ramps: sheet.Map.HasAny(terrain.Ramp),
		shown: shown{
			kinds: make([]bool, len(sheet.Map.Kinds())), units: map[engine.Seat]string{},
			sides: map[terrain.Feature]string{}, areas: map[*engine.Area]hex.Hex{},
		},
	}
}

// pen draws in one hex of a strip.
type pen struct {
	canvas *canvas
	x, y   int
}

func (p pen) put(x, y int, ink Ink, text string) { p.canvas.put(p.x+x, p.y+y, ink, text) }

func (d *drawing) strip(f frame) Strip {
	s := Strip{
		First: hex.At(f.left, f.top), Last: hex.At(f.right, f.bottom),
		canvas: newCanvas((f.bottom-f.top+1)*hexLines + hexLines/2 + 1),
	}
	penFor := func(h hex.Hex) pen {
		return pen{s.canvas, (h.Column() - f.left) * hexPitch, (h.Row()-f.top)*hexLines + (1-h.Column()%2)*hexLines/2}
	}
	// Neighbours share characters, so each layer is finished before the next.
	for h := range f.hexes() {
		d.ground(penFor(h), h)
	}
	for h := range f.hexes() {
		d.routes(penFor(h), h)
		d.noteSides(h, f)
		if d.ramps {
			d.noteRampsBeyond(h)
		}
	}
	var named []hex.Hex
	for h := range f.hexes() {
		p, place := penFor(h), d.sheet.Map.Place(h)
		if place != "" {
			named = append(named, h)
		}
		if (place != "" || !d.empty(h)) && !d.pieces(p, h) {
			s.Crowded = append(s.Crowded, d.contents(h))
		}
		d.height(p, h)
		d.area(p, h)
	}
	s.Places = d.places(f, named)
	s.canvas.finish()
	s.Title, s.Text = fmt.Sprintf("Columns %02d-%02d, rows %02d-%02d", f.left, f.right, f.top, f.bottom), string(s.canvas.text)
	return s
}

// ground draws a hex's outline with what runs along it, its number and pattern.
func (d *drawing) ground(p pen, h hex.Hex) {
	m := d.sheet.Map
	if !d.ramps && !m.Passes(h, alongSide) {
		p.bareOutline()
	} else {
		var room [mostMarks]mark
		for side := range hex.Directions {
			p.outline(side, marksAlong(room[:0], m, h, side))
		}
	}
	p.put(2, numberLine, Plain, h.String())

	kind := m.KindIndex(h)
	d.shown.kinds[kind] = true
	pattern, ink := d.patterns[kind], Plain
	if pattern == waterPattern || pattern == canalPattern {
		ink = Water
	}
	p.put(2, groundLine, ink, pattern)
	if m.Has(h, hex.Up, terrain.Road|terrain.Trail) { // which takes the middle
		p.put(middle+1, groundLine, ink, pattern[len(pattern)-2:])
	}
}

// height writes a hex's level, unless it is 0. It may cover the inner mark of a road,
// which still shows on the hexside.
func (d *drawing) height(p pen, h hex.Hex) {
	if level := d.sheet.Map.Height(h); level > 0 {
		p.put(heightX, groundLine, Plain, strconv.Itoa(level))
		d.shown.raised = cmp.Or(d.shown.raised, h)
	}
}

// routes marks each side that a road, trail or bridge crosses, and leads the
// mark on to the middle of the hex so that the eye can follow it.
func (d *drawing) routes(p pen, h hex.Hex) {
	m := d.sheet.Map
	if !m.Passes(h, terrain.Trail|terrain.Road|terrain.Bridged) {
		return
	}
	for side := range hex.Directions {
		if m.Has(h, side, terrain.Trail) {
			p.route(side, trailMark+trailMark)
		}
	}
	// Roads go last, to hold the middle of a hex against trails.
	for side := range hex.Directions {
		if m.Has(h, side, terrain.Road) {
			p.route(side, roadMark+roadMark)
		}
	}
	for side := range hex.Directions {
		if m.Has(h, side, terrain.Bridged) {
			p.bridge(side)
		}
	}
}

// route takes two of its mark.
func (p pen) route(side hex.Direction, pair string) {
	mark := pair[:1]
	switch side {
	case hex.Up:
		p.put(middle, 0, Route, mark)
		p.put(middle, groundLine, Route, mark)
	case hex.Down:
		p.put(middle, hexLines, Route, mark)
	case hex.UpLeft:
		p.put(0, groundLine, Route, pair)
	case hex.UpRight:
		p.put(7, groundLine, Route, pair)
	case hex.DownLeft:
		p.put(0, hexLines, Route, pair)
	case hex.DownRight:
		p.put(7, hexLines, Route, pair)
	}
	switch side {
	case hex.UpLeft, hex.DownLeft:
		p.put(2, pieceLine, Route, pair)
	case hex.UpRight, hex.DownRight:
		p.put(5, pieceLine, Route, pair)
	}
	p.put(middle, pieceLine, Route, mark)
}

func (p pen) bridge(side hex.Direction) {
	y := 0
	switch side {
	case hex.Down:
		y = hexLines
	case hex.Up:
	default:
		p.put(slants[side].upperX, slants[side].upperY, Route, bridgeMark)
		return
	}
	p.put(middle-1, y, Route, bridgeMark)
	p.put(middle+1, y, Route, bridgeMark)
}

// places lists the names in a frame, given the hexes that have one. A place of several
// hexes is named once.
func (d *drawing) places(f frame, named []hex.Hex) []string {
	names, numbers := make([]string, 0, len(named)), make([]string, 0, len(named))
	for _, h := range named {
		name := d.sheet.Map.Place(h)
		if i := slices.Index(names, name); i >= 0 {
			numbers[i] += " " + h.String()
		} else {
			names, numbers = append(names, name), append(numbers, h.String())
		}
	}
	for i, name := range names {
		names[i] = numbers[i] + " " + name
	}
	for _, b := range d.sheet.Map.Bridges {
		if b.Name != "" && (f.contains(b.Entrance) || f.contains(b.Far)) {
			name := b.Entrance.String() + "-" + b.Far.String() + " " + b.Name
			if !strings.Contains(strings.ToLower(b.Name), "bridge") {
				name += " bridge"
			}
			names = append(names, name)
		}
	}
	return names
}
