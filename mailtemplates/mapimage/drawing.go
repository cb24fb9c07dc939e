package mapimage

import (
	"image/color"
	"maps"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
)

// drawing is all that goes on the ground in one picture.
type drawing struct {
	Scene
	first, last hex.Hex
	stacks      map[hex.Hex][]piece
	markers     map[hex.Hex][]string
	news        news
}

func newDrawing(s Scene, first, last hex.Hex) *drawing {
	d := &drawing{Scene: s, first: first, last: last, stacks: map[hex.Hex][]piece{}, markers: map[hex.Hex][]string{}}
	for i, side := range s.Sheet.Sides {
		// What can be read lies on top.
		for _, faceDown := range []bool{false, true} {
			for _, c := range s.Sheet.Counters {
				if c.Seat == side.Seat && c.FaceDown == faceDown && !c.Eliminated && d.shows(c.Hex) {
					d.stacks[c.Hex] = append(d.stacks[c.Hex], piece{c, liveryOf(s.Sheet, i)})
				}
			}
		}
	}
	for _, m := range s.Sheet.Markers {
		if d.shows(m.Hex) && !slices.Contains(d.markers[m.Hex], m.Label) {
			d.markers[m.Hex] = append(d.markers[m.Hex], m.Label)
		}
	}
	d.news = d.gather()
	return d
}

// shows reports whether any of a hex is in the picture, as those just outside its corners are.
func (d *drawing) shows(h hex.Hex) bool {
	return d.Sheet.Map.Contains(h) && h.Column() >= d.first.Column()-1 && h.Column() <= d.last.Column()+1 && h.Row() >= d.first.Row()-1 && h.Row() <= d.last.Row()+1
}

func (d *drawing) draw(s surface) {
	for i, area := range slices.Backward(d.Sheet.Areas) {
		d.drawArea(s, area, areaInks[i%len(areaInks)])
	}
	d.news.drawLines(s, d.stacks)
	for _, h := range slices.Sorted(maps.Keys(d.stacks)) {
		drawStack(s, centre(h), d.stacks[h])
	}
	for _, h := range slices.Sorted(maps.Keys(d.markers)) {
		at := centre(h).shifted(0, 4)
		if d.stacks[h] != nil {
			at = centre(h).shifted(0, 34)
		}
		drawMarker(s, at, strings.Join(d.markers[h], " "))
	}
	d.drawBlasts(s)
}

// drawArea draws its border just inside it, and its letter in the hexes along that. One with a label is hatched too.
func (d *drawing) drawArea(s surface, area engine.Area, ink color.RGBA) {
	inside := map[hex.Hex]bool{}
	for _, h := range area.Hexes {
		inside[h] = true
	}
	for _, h := range slices.Sorted(maps.Keys(inside)) {
		if !d.shows(h) {
			continue
		}
		if area.Label != "" {
			drawHatching(s, centre(h), ink)
		}
		border, inner := false, outline(centre(h), 0.94)
		for side := range hex.Directions {
			if next := h.Neighbor(side); !inside[next] && d.Sheet.Map.Contains(next) {
				s.stroke(ink, 2.6, inner[side], inner[side+1])
				border = true
			}
		}
		if border {
			drawAreaMark(s, centre(h).shifted(30, 5), area, ink)
		}
	}
}

func drawHatching(s surface, middle point, ink color.RGBA) {
	faint := blend(ink, paper, 50)
	s.stroke(faint, 1.4, middle.shifted(-30, 17.5), middle.shifted(30, -17.5))
}

func drawAreaMark(s surface, at point, area engine.Area, ink color.RGBA) {
	s.text(lettering{font: bold, size: 13, ink: ink}, at, string(rune(area.Mark)))
}

func drawMarker(s surface, at point, label string) {
	style := lettering{font: bold, size: 12, ink: black}.fitted(label, 66)
	width := float32(2*int(style.font.width(label)*style.size/2) + 8)
	s.fill(black, box(at, width+2, 16))
	s.fill(markerFill, box(at, width, 14))
	s.text(style, at.shifted(0, 4), label)
}
