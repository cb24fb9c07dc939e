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

// marksAlong lists what runs along a hexside, the greatest obstacle first. Both its hexes
// give the same list.
func marksAlong(m *terrain.Map, h hex.Hex, side hex.Direction) []mark {
	const ownSide = terrain.Barrier | terrain.Lake | terrain.River | terrain.Stream | terrain.Escarpment | terrain.Ditch | terrain.Embankment | terrain.Ramp
	beyond := h.Neighbor(side)
	near, far := m.Has(h, side, terrain.Ramp), m.Contains(beyond) && m.Has(beyond, side.Opposite(), terrain.Ramp)
	if !far && !m.Has(h, side, ownSide) {
		return nil
	}
	var marks []mark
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
	slant := slants[side]
	nth := func(n int, line string) mark {
		if len(marks) == 0 {
			return mark{line, Plain}
		}
		return marks[n%len(marks)]
	}
	if side == hex.Up || side == hex.Down {
		y := 0
		if side == hex.Down {
			y = hexLines
		}
		for n := range narrow {
			m := nth(n, "_")
			p.put(2+n, y, m.ink, m.text)
		}
		return
	}
	upper, lower := nth(0, slant.line), nth(1, slant.line)
	p.put(slant.upperX, slant.upperY, upper.ink, upper.text)
	p.put(slant.lowerX, slant.upperY+1, lower.ink, lower.text)
}

// bare reports whether nothing crosses a hexside or runs along it.
func bare(m *terrain.Map, h hex.Hex, side hex.Direction) bool {
	return !m.Has(h, side, terrain.Road|terrain.Trail|terrain.Bridged) && marksAlong(m, h, side) == nil
}
