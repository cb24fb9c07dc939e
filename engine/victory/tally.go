package victory

import (
	"maps"

	"github.com/umpire/umpire/engine/hex"
)

// Tally is what a game must remember for its conditions. It is public, and part of the
// position, so the names in its tags are permanent. A change replaces a map and never
// edits it, so that copies of the position can share it.
type Tally struct {
	// Last has one more than the side that was last in each hex whose control counts.
	Last map[hex.Hex]int `json:"last,omitempty"`
	// Counts has, by a condition's place among the rows: its kills, exits or entries, or
	// one more than the side that has taken its objective.
	Counts map[int]int `json:"counts,omitempty"`
	// Runs has the game-turns running that have ended with each condition met.
	Runs map[int]int `json:"runs,omitempty"`
	// Banked has each side's points from the game-turns that are over.
	Banked map[int]int `json:"banked,omitempty"`
}

func set[K comparable](m *map[K]int, key K, value int) {
	if (*m)[key] == value {
		return
	}
	changed := map[K]int{}
	maps.Copy(changed, *m)
	changed[key] = value
	*m = changed
}

// Entered notes that a unit is in a hex, even in passing.
func (t *Terms) Entered(tally *Tally, u Unit) {
	for i, c := range t.conditions {
		switch {
		case c.aim == control && c.area.Contains(u.Hex):
			set(&tally.Last, u.Hex, u.Side+1)
		case c.aim == enter && c.side == u.Side && c.area.Contains(u.Hex):
			set(&tally.Counts, i, 1)
		}
	}
}

// Exited notes that a unit has left the map from its hex.
func (t *Terms) Exited(tally *Tally, u Unit) {
	for i, c := range t.conditions {
		if c.aim == exit && c.side == u.Side && c.area.Contains(u.Hex) {
			set(&tally.Counts, i, tally.Counts[i]+1)
		}
	}
}

// Eliminated notes a loss. It counts for every enemy, whoever caused it.
func (t *Terms) Eliminated(tally *Tally, victim Counter) {
	for i, c := range t.conditions {
		if c.aim == kill && c.counts(victim) {
			set(&tally.Counts, i, tally.Counts[i]+1)
		}
	}
}
