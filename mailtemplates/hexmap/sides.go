package hexmap

import (
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

const (
	escarpmentMark = "$"
	ditchMark      = "V"
	embankmentMark = "+"
	barrierMark    = "X"
	twoRampsMark   = "o"
)

// rampMarks bulge out of the hex that has the ramp. They are not arrows, since a mail
// client takes a line that starts with > for a quotation.
var rampMarks = [hex.Directions]string{
	hex.Up: "n", hex.UpRight: ")", hex.DownRight: ")", hex.Down: "u", hex.DownLeft: "(", hex.UpLeft: "(",
}

// mark is the character for one thing that runs along a hexside.
type mark struct {
	text string
	ink  Ink
}

// alongSide are the features that a hex's outline shows.
const alongSide = terrain.Barrier | terrain.Lake | terrain.River | terrain.Stream | terrain.Escarpment | terrain.Ditch | terrain.Embankment | terrain.Ramp

// mostMarks is how many one hexside can have.
const mostMarks = 6

// marksAlong appends what runs along a hexside, the greatest obstacle first. Both its hexes
// give the same list.
func marksAlong(marks []mark, m *terrain.Map, h hex.Hex, side hex.Direction) []mark {
	beyond := h.Neighbor(side)
	far := m.Contains(beyond) && m.Has(beyond, side.Opposite(), terrain.Ramp)
	if !far && !m.Has(h, side, alongSide) {
		return marks
	}
	near := m.Has(h, side, terrain.Ramp)
	add := func(present bool, text string, ink Ink) {
		if present {
			marks = append(marks, mark{text, ink})
		}
	}
	add(m.Has(h, side, terrain.Barrier), barrierMark, Landmark)
	switch {
	case m.Has(h, side, terrain.Lake):
		marks = append(marks, mark{lakeMark, Water})
	case m.Has(h, side, terrain.River):
		marks = append(marks, mark{riverMark, Water})
	case m.Has(h, side, terrain.Stream):
		marks = append(marks, mark{streamMark, Water})
	}
	add(m.Has(h, side, terrain.Escarpment), escarpmentMark, Plain)
	add(m.Has(h, side, terrain.Ditch), ditchMark, Plain)
	add(m.Has(h, side, terrain.Embankment), embankmentMark, Plain)
	add(near && far, twoRampsMark, Plain)
	add(near && !far, rampMarks[side], Plain)
	add(far && !near, rampMarks[side.Opposite()], Plain)
	return marks
}

// outline draws one side of a hex. Several marks take its characters in turn.
func (p pen) outline(side hex.Direction, marks []mark) {
	if side == hex.Up || side == hex.Down {
		y := 0
		if side == hex.Down {
			y = hexLines
		}
		p.put(2, y, Plain, "_____")
		for n := 0; n < narrow && len(marks) > 0; n++ {
			m := marks[n%len(marks)]
			p.put(2+n, y, m.ink, m.text)
		}
		return
	}
	slant := &slants[side]
	upper, lower := mark{slant.line, Plain}, mark{slant.line, Plain}
	if len(marks) > 0 {
		upper, lower = marks[0], marks[1%len(marks)]
	}
	p.put(slant.upperX, slant.upperY, upper.ink, upper.text)
	p.put(slant.lowerX, slant.upperY+1, lower.ink, lower.text)
}

// bareOutline is outline for all six sides of a hex along which nothing runs, as is true of most.
func (p pen) bareOutline() {
	box := (*[hexLines*stride + wide + 2]byte)(p.canvas.text[p.y*stride+p.x:])
	copy(box[2:], "_____")
	box[stride+1], box[stride+7] = '/', '\\'
	box[2*stride], box[2*stride+8] = '/', '\\'
	box[3*stride], box[3*stride+8] = '\\', '/'
	copy(box[4*stride+1:], `\_____/`)
}

// bare reports whether nothing crosses a hexside or runs along it.
func bare(m *terrain.Map, h hex.Hex, side hex.Direction) bool {
	return !m.Has(h, side, terrain.Road|terrain.Trail|terrain.Bridged) && marksAlong(nil, m, h, side) == nil
}
