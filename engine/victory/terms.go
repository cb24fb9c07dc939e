// Package victory is the common kinds of victory condition, which a scenario states in
// rows of its file: how they are read, scored, worded for a report and turned into goals
// for a bot. It knows a unit only by its side and its hex, and no rule of any game.
package victory

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

// Keys are the words with which the rows of victory conditions begin.
var Keys = []string{"points", "win", "printed", "sudden", "award", "objective", "kills", "exits"}

// Rows returns those of a scenario's rows that are victory conditions.
func Rows(rows []component.Row) []component.Row { return component.Keyed(rows, Keys...) }

// Printed reports whether a scenario with some rows keeps its game's printed conditions.
func Printed(rows []component.Row) bool {
	own := Rows(rows)
	return len(own) == 0 || slices.ContainsFunc(own, func(row component.Row) bool { return row.Word(0) == "printed" })
}

// Field is what the conditions need to know of a scenario. A side is its place in Sides.
type Field struct {
	Map      *terrain.Map
	Turns    int
	Sides    []Side
	Counters []Counter
	// Admits reports whether some unit of a side could stand in a hex, and LetsOut
	// whether one could leave the map from it, which is on the edge.
	Admits, LetsOut func(side int, h hex.Hex) bool
}

// Side is seats that win or lose together.
type Side struct {
	Name  string
	Seats []engine.Seat
}

// Counter is a unit's side, and the words by which a row can pick it out: its name, its
// group and its type, in lower case.
type Counter struct {
	Side  int
	Words []string
}

// Unit is a unit that is on the map, and can hold ground.
type Unit struct {
	Side int
	Hex  hex.Hex
}

// aim is what a side must do.
type aim int

// The aims. Those up to exit are named in rows, in the order of aimNames.
const (
	cleared   aim = iota // no enemy is in the area
	occupy               // a unit of its own is
	held                 // both
	control              // it was the last in every hex
	enter                // a unit has been there
	exit                 // a unit has left the map there
	score                // it has so many points
	objective            // it was the last to end a player-turn alone there
	kill                 // an enemy has been eliminated
)

var aimNames = []string{"clear", "occupy", "held", "control", "enter", "exit"}

// effect is what comes of meeting an aim.
type effect int

const (
	pays effect = iota
	winsAtEnd
	winsAtOnce
)

// nobody is the side that holds an objective which has no holder.
const nobody = -1

// condition is one row.
type condition struct {
	effect effect
	aim    aim
	// side is whose it is. An objective is anyone's, and this is who holds it at the start.
	side int
	area *terrain.Area
	// where words the area, and for a kill the units that count.
	where string
	// points is what it pays, or the score that it asks for.
	points int
	// each pays for every hex, or every unit. eachTurn pays as every game-turn ends.
	each, eachTurn bool
	// turns is how many game-turns running must end with it met.
	turns int
	// victims are the words of the units whose loss counts, or nil for all.
	victims []string
	row     component.Row
}

// lasts reports whether nothing can undo it once it is met.
func (c *condition) lasts() bool { return c.aim == enter || c.aim == exit }

func (c *condition) counts(victim Counter) bool {
	return victim.Side != c.side && (c.victims == nil || slices.ContainsFunc(victim.Words, func(word string) bool { return slices.Contains(c.victims, word) }))
}

// Terms are the victory conditions of one scenario. They do not change once they are read.
type Terms struct {
	field      Field
	conditions []*condition
	// printed leaves the last word to the game's own rules, and byPoints to the higher
	// score, if it leads by margin.
	printed, byPoints bool
	margin            int
}

func (t *Terms) where(test func(*condition) bool) []*condition {
	return slices.DeleteFunc(slices.Clone(t.conditions), func(c *condition) bool { return !test(c) })
}

func (t *Terms) having(e effect) []*condition {
	return t.where(func(c *condition) bool { return c.effect == e })
}

// Ground returns the hexes that the conditions are about, exits aside.
func (t *Terms) Ground() []hex.Hex {
	return hexesOf(t.where(func(c *condition) bool { return c.area != nil && c.aim != exit }))
}

// Exits returns the hexes by which it counts for a side to leave the map.
func (t *Terms) Exits(side int) []hex.Hex {
	all := hexesOf(t.where(func(c *condition) bool { return c.aim == exit && c.side == side }))
	return slices.DeleteFunc(all, func(h hex.Hex) bool { return !t.field.LetsOut(side, h) })
}

// HasExits reports whether it counts for any side to leave the map.
func (t *Terms) HasExits() bool {
	return slices.ContainsFunc(t.conditions, func(c *condition) bool { return c.aim == exit })
}

func hexesOf(conditions []*condition) (hexes []hex.Hex) {
	for _, c := range conditions {
		hexes = append(hexes, c.area.Hexes()...)
	}
	slices.Sort(hexes)
	return slices.Compact(hexes)
}
