package lebanon

import (
	"github.com/umpire/umpire/engine"
	fm "github.com/umpire/umpire/rulesets/lebanon/firemove"
)

// Whims lets the random player land on any beach, and fire any number of SAMs.
func (g *game) Whims(seat engine.Seat) fm.Whims {
	w := fm.Whims{EntryVerb: "land", Entries: g.beaches}
	if g.Scenario.Rule(ruleSAMs) != nil && seat == g.syria.Seat {
		w.Asks, w.Answers = []string{"launch"}, []string{"launch none", "launch 1", "launch 2", "launch all"}
	}
	return w
}
