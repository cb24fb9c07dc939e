// Package facedown is what an enemy learns of counters whose faces he cannot see: where they
// stand, where they went, and what he saw of them last. Nothing here says which counter is
// which. When one is turned up is for the rules to say. The JSON of its types is stored.
package facedown

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
)

// Sighting is what the enemy last learned of a unit.
type Sighting struct {
	Hex      hex.Hex `json:"hex,omitzero"`
	Turn     int     `json:"turn,omitzero"`
	Strength int     `json:"strength,omitzero"`
	Lost     int     `json:"lost,omitzero"`
	Left     bool    `json:"left,omitzero"`
}

// Note words it for a roster.
func (s Sighting) Note() string {
	return fmt.Sprintf("last seen in %s, turn %d", s.Hex, max(1, s.Turn))
}

// Counter returns a face-down counter for a sheet, with the markers that lie on it.
func Counter(seat engine.Seat, h hex.Hex, markers []string) engine.Counter {
	return engine.Counter{Seat: seat, Name: "?", Hex: h, FaceDown: true, Unlisted: true, Notes: markers}
}

// Remarks lists the hexes of the face-down among some counters, by their markers.
func Remarks(counters []engine.Counter) (remarks []string) {
	places := map[string][]hex.Hex{}
	for _, c := range counters {
		if c.FaceDown {
			heading := strings.Join(append([]string{"Face down"}, c.Notes...), " in ")
			places[heading] = append(places[heading], c.Hex)
		}
	}
	for _, heading := range slices.Sorted(maps.Keys(places)) {
		remarks = append(remarks, heading+": "+hex.Join(places[heading], " "))
	}
	return remarks
}

// NoUndo refuses `undo`, by which a player could scout and go back.
func NoUndo(rule string) *engine.Refusal {
	return engine.Refuse(rule, "A move cannot be taken back in this game, since it has shown you what can be seen along its way").
		Try("To try a letter first, begin it with `check`.")
}
