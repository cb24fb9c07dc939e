// Package viewfile writes a seat's view as JSON, for players who write tools. It is
// handed a view and visible events, never a game, and knows no game by name.
//
// The types here are the format, which docs/queries.md describes. They share no
// field with the engine's, so that the engine can change while they do not.
package viewfile

import "time"

// formatVersion rises only if a field is removed or changes its meaning.
const formatVersion = 1

// File is a whole view.json. Every field is always present, but for those of a Hex and
// those that only some games use, which are marked omitempty.
type File struct {
	Format   int      `json:"format"`
	Game     string   `json:"game"`
	Scenario Scenario `json:"scenario"`
	Seat     string   `json:"seat"`
	Ticket   string   `json:"ticket"`
	Clock    string   `json:"clock"`
	// Deadline, Question and Verdict are null if there is none.
	Deadline   *time.Time `json:"deadline"`
	Question   *Question  `json:"question"`
	Verdict    *Verdict   `json:"verdict"`
	Awaited    []string   `json:"awaited"`
	Sides      []Side     `json:"sides"`
	Counters   []Counter  `json:"counters"`
	Markers    []Marker   `json:"markers"`
	Areas      []Area     `json:"areas"`
	Standing   []string   `json:"standing_orders"`
	Waiting    []string   `json:"waiting_orders"`
	Plots      []Plot     `json:"plots"`
	Events     []Event    `json:"events"`
	Score      []string   `json:"score"`
	LedgerHead string     `json:"ledger_head"`
	Map        *Map       `json:"map"`
}

// Scenario is what is being played.
type Scenario struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Turns int    `json:"turns"`
}

// Question is what the reader is asked.
type Question struct {
	Kind     string   `json:"kind"`
	Wanted   string   `json:"wanted"`
	Request  []string `json:"request"`
	Verbs    []string `json:"verbs"`
	Examples []string `json:"examples"`
}

// Verdict is how the game ended.
type Verdict struct {
	Winners []string `json:"winners"`
	Text    string   `json:"text"`
}

// Side is how reports name a seat.
type Side struct {
	Seat    string   `json:"seat"`
	Name    string   `json:"name"`
	Letter  string   `json:"letter"`
	Remarks []string `json:"remarks,omitempty"`
}

// Counter is a unit, as far as the reader knows it.
type Counter struct {
	Seat   string `json:"seat"`
	Name   string `json:"name"`
	Label  string `json:"label"`
	Type   string `json:"type"`
	Values string `json:"values"`
	// Hex is null for a unit that is off the map.
	Hex        *string  `json:"hex"`
	FaceDown   bool     `json:"face_down"`
	Eliminated bool     `json:"eliminated"`
	Notes      []string `json:"notes"`
	Group      string   `json:"group,omitempty"`
	Unlisted   bool     `json:"unlisted,omitempty"`
}

// Marker is something on the map that is not a unit.
type Marker struct {
	Hex     string `json:"hex"`
	Label   string `json:"label"`
	Meaning string `json:"meaning"`
}

// Area is ground where some rule holds.
type Area struct {
	Hexes   []string `json:"hexes"`
	Label   string   `json:"label"`
	Meaning string   `json:"meaning"`
}

// Plot is one of the reader's own that has not been opened.
type Plot struct {
	Verb string `json:"verb"`
	// State is draft, final, replaceable or sealed.
	State string   `json:"state"`
	Lines []string `json:"lines"`
}

// Event is something that happened.
type Event struct {
	Kind    string   `json:"kind"`
	Seat    string   `json:"seat"`
	Text    string   `json:"text"`
	Hexes   []string `json:"hexes"`
	Private bool     `json:"private"`
}

// Map is all the ground.
type Map struct {
	Columns int    `json:"columns"`
	Rows    int    `json:"rows"`
	Top     string `json:"top"`
	// Key gives the effects of each terrain and feature in words.
	Key   map[string]string `json:"key"`
	Hexes []Hex             `json:"hexes"`
}

// Hex is one hex of the map.
type Hex struct {
	Hex     string    `json:"hex"`
	Terrain string    `json:"terrain"`
	Place   string    `json:"place,omitempty"`
	Sides   []Hexside `json:"sides,omitempty"`
	Height  int       `json:"height,omitempty"`
}

// Hexside is a side that has something on it. Both its hexes list it, but only
// the one that has a ramp lists that.
type Hexside struct {
	Side string `json:"side"`
	// To is null at the edge of the map.
	To       *string  `json:"to"`
	Features []string `json:"features"`
}
