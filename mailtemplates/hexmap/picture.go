// Package hexmap draws a sheet's map in ASCII hexes, cut into strips that fit a
// mail. It knows no game by name, and nothing of templates or HTML: it says what
// each character depicts, and leaves any colour to its caller.
//
// A hex is nine characters wide and shares its slanted sides with its
// neighbours:
//
//	  __#__       a road crosses the top side
//	 /2115!\      the number, and a flag or the mark of an area
//	/ ^^#^^2\     the ground, and its height if that is above 0
//	\ I:1Mo /     a unit, a stack, a marker or a place
//	 \6-4-8**     the unit's values; a trail crosses the lower right side
package hexmap

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

// lineWidth is the most characters in a line of a strip.
const lineWidth = stripColumns*hexPitch + 2

// Picture is some ground, with all that is needed to read it.
type Picture struct {
	// Compass says in a sentence which way is north.
	Compass string
	// Partial says that some of the map is left out.
	Partial bool
	Strips  []Strip
	// Overview is nil unless there are several strips.
	Overview *Overview
	// Legend explains only what the strips show.
	Legend []Symbol
}

// Strip is one rectangle of the map. Strips that meet share a column, so any
// two hexes that matter and touch are drawn together somewhere.
type Strip struct {
	// First and Last are the hexes at the top left and the bottom right.
	First, Last hex.Hex
	// Title names its columns and rows. Text is the drawing, without a final newline.
	Title, Text string
	// Crowded lists the hexes that hold more than fits in them.
	Crowded []Contents
	// Places are the named places and bridges: "0810 Jenin".
	Places []string

	canvas *canvas
}

// Contents is all that stands in one hex: "J:3Ce 2-3-8".
type Contents struct {
	Hex    hex.Hex
	Pieces []string
}

// Draw pictures the wanted ground of a sheet that has a map. The events mark
// where there was fighting.
func Draw(sheet engine.Sheet, wanted *Ground, events []engine.Event) Picture {
	return subjectOf(sheet, wanted, events).draw()
}

func (s *subject) draw() Picture {
	d, sheet := newDrawing(s), s.sheet
	p := Picture{Compass: compass(sheet.Map)}
	shown := NewGround(sheet.Map)
	for _, f := range s.wanted.frames() {
		p.Strips = append(p.Strips, d.strip(f))
		shown.add(f)
	}
	p.Partial = !shown.whole()
	p.Overview, p.Legend = d.overview(p.Strips), d.legend()
	return p
}

func compass(m *terrain.Map) string {
	switch {
	case m.Top == "" || m.Top == "north":
		return "North is up."
	case m.Top == "south":
		return "North is down."
	case m.Left == "north" || m.Top == "east":
		return "North is to the left, and " + m.Top + " is up."
	case m.Left == "south" || m.Top == "west":
		return "North is to the right, and " + m.Top + " is up."
	case m.Left == "":
		return "The top is " + m.Top + "."
	default:
		return "The top is " + m.Top + ", and the left is " + m.Left + "."
	}
}
