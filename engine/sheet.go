package engine

import (
	"fmt"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

// Sheet is a view laid out for a report, in terms that fit any game. All its
// text is ASCII, and none is wrapped.
type Sheet struct {
	// Clock is that of the Rules. View.Sheet fills it in.
	Clock string
	// Wanted is what the reader is asked for, in a few words: "move and
	// attack". It is empty if nothing is.
	Wanted string
	// Request says the same in full, with all that is needed to answer, one
	// paragraph to an entry.
	Request []string
	// Examples are order lines that would be accepted right now, each by itself.
	Examples []string
	// Score says how the victory conditions stand, one point to an entry.
	Score []string

	Map *terrain.Map
	// Key gives the effects of each kind of ground on the map, and of "road",
	// "trail", "river", "stream", "lake", "bridge", "escarpment", "ditch",
	// "embankment", "barrier", "ramp" and "height", for the legend.
	Key      map[string]string
	Sides    []Side
	Counters []Counter
	Markers  []Marker
	Areas    []Area
	// Focus is the ground that a report's map must show besides the counters,
	// such as objectives.
	Focus []hex.Hex
	// Ground, unless it is empty, is all that a usual report's map must show, with the
	// hexes that touch it. Counters, markers, Focus and events then add nothing.
	Ground []hex.Hex
	// StandIns says in one line which components are not the printed ones.
	StandIns string
}

// SideName returns what reports call a seat.
func (s Sheet) SideName(seat Seat) string {
	for _, side := range s.Sides {
		if side.Seat == seat {
			return side.Name
		}
	}
	return string(seat)
}

// Side is how a report names a seat.
type Side struct {
	Seat   Seat
	Name   string // "Israel"
	Letter string // one capital, which marks its counters on the map
	// Colour is that of its counters in a picture. If it is 0, it gets the first that is free.
	Colour Colour
	// Remarks are paragraphs to go under its part of the roster.
	Remarks []string
}

// Colour is one of those that a picture has for counters.
type Colour uint8

// The colours.
const (
	Blue Colour = iota + 1
	Red
	White
	Black
)

// Counter is one unit as the reader may know it.
type Counter struct {
	Seat   Seat
	Name   string // the designation, or the public handle of a face-down unit
	Label  string // at most four characters, for the map; orders accept it too
	Type   string // "armor"
	Values string // as printed: "6-4-8"
	// Group, if set, is its heading in the roster, in place of Type.
	Group string
	// Hex is hex.None for a unit that is eliminated or has not arrived.
	Hex        hex.Hex
	FaceDown   bool
	Eliminated bool
	// These are for the maps, and Notes say the same. Facing is an hour of the clock, or 0 for none.
	// Covered is cover toward that, or all round. Hampered is for a unit that is suppressed or shaken.
	Facing            int
	Covered, Hampered bool
	// Unlisted leaves it out of the roster's rows. It is still drawn and counted.
	Unlisted bool
	// Notes are short remarks for the roster: "must attack", "arrives turn 3".
	Notes []string
}

// NoteIf adds a remark to Notes, if it holds.
func (c *Counter) NoteIf(holds bool, format string, args ...any) {
	if holds {
		c.Notes = append(c.Notes, fmt.Sprintf(format, args...))
	}
}

// Marker is something on the map that is not a unit.
type Marker struct {
	Hex hex.Hex
	// Label is at most five characters, for the map. Meaning is for the legend.
	Label, Meaning string
}

// Area is a stretch of ground where some rule holds. Unlike a marker, it draws no
// hex into a report's map. Where areas overlap, the map shows the first.
type Area struct {
	Hexes []hex.Hex
	// Mark is the letter that follows the number of each hex. Label, if any, is
	// written in the vacant ones. Meaning is for the legend.
	Mark           byte
	Label, Meaning string
}
