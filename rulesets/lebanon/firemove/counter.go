package firemove

import (
	"fmt"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/terrain"
)

// Side is the first player's or the second's [4.1].
type Side int8

// sideCount is how many sides there are, for use with range.
const sideCount Side = 2

// Enemy returns the other side.
func (s Side) Enemy() Side { return 1 - s }

// NationID is a nation by its place in Setup.Nations.
type NationID int8

// Nation is an army with its own counters and markers. A side has one or more, and so
// has a seat.
type Nation struct {
	ID NationID
	// Word is what the component files call it, and Name what reports do.
	Word, Name, Letter string
	// Home is its friendly map edge [8.3].
	Home *terrain.Region
	Side Side
	Seat engine.Seat
	// Pool has an entry for each of its support fire markers, strongest first [7.1].
	Pool []MarkerID

	allotments []allotment
}

// allotment is how many markers a nation draws, from one game-turn on.
type allotment struct{ from, markers int }

// Allotment returns how many markers the nation may draw in a game-turn [7.1].
func (n *Nation) Allotment(turn int) int {
	var latest allotment
	for _, a := range n.allotments {
		if a.from <= turn && a.from > latest.from {
			latest = a
		}
	}
	return latest.markers
}

// UnitID is a unit by its place in Setup.Counters.
type UnitID int16

// Face is what one side of a counter shows [2.3.2].
type Face struct {
	Attack, Defense int
	Movement        chart.MP
}

func (f Face) String() string { return fmt.Sprintf("%d-%d-%s", f.Attack, f.Defense, f.Movement) }

// Counter is a unit as printed.
type Counter struct {
	ID                       UnitID
	Name, Label, Type, Group string
	Nation                   *Nation
	// Faces are its front and, if it has two steps, its back.
	Faces []Face
	// Mobile units have two phases of their own [4.1]. A Commando pays nothing for
	// zones of control [6.1], and a NoZone unit exerts none [6.0].
	Mobile, Commando, NoZone bool

	unhindered bool // no zone of control slows it
	place      component.Place
}

func (c *Counter) String() string { return c.Name }

// Side returns the side that the counter fights for.
func (c *Counter) Side() Side { return c.Nation.Side }

// Seat returns the seat that commands it.
func (c *Counter) Seat() engine.Seat { return c.Nation.Seat }

// MarkerID is a kind of marker by its place in Setup.Markers.
type MarkerID int16

// FaceDown stands for a marker that the reader has not seen.
const FaceDown MarkerID = -1

// Marker is a kind of support fire marker [7.0].
type Marker struct {
	ID MarkerID
	// Name is its kind and its value: "jet8".
	Name     string
	Value    int
	Aircraft bool
	Nation   *Nation
}
