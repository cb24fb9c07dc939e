package lebanon

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	common "github.com/umpire/umpire/engine/victory"
	fm "github.com/umpire/umpire/rulesets/lebanon/firemove"
)

// victory is a scenario's printed victory conditions. It has no kind if they do not hold.
type victory struct {
	kind string
	// objectives are the hexes that Syria must take in 1976.
	objectives []hex.Hex
}

// The kinds of victory condition.
const (
	byElimination = "elimination" // [19.0]
	byRivalry     = "rivals"      // [19.1]
	byDieRoll     = "die-roll"    // [24.0]
	byCapture     = "capture"     // [27.0]
)

func (g *game) readVictory() error {
	const forms = "`rule victory elimination`, `rivals`, `die-roll` or `capture HEX...`"
	rows := g.Scenario.Rule(ruleVictory)
	switch own := !g.Scenario.JudgedAsPrinted(); {
	case own && len(rows) > 0:
		return rows[0].Errorf("this rule chooses printed victory conditions, and the scenario has its own: remove it, or write `printed`")
	case own:
		return nil
	case len(rows) == 0:
		return g.Scenario.Errorf("a scenario needs victory conditions: write %s for the printed ones, or %s", forms, common.Choices)
	case len(rows) > 1:
		return rows[1].Errorf("this scenario has its victory conditions already: remove one row")
	}
	row := rows[0]
	g.victory.kind = row.Word(2)
	nations, known := map[string][]string{
		byElimination: {"israel"}, byRivalry: {"israel", "plo", "syria"}, byDieRoll: {"israel", "plo"}, byCapture: {"syria", "plo"},
	}[g.victory.kind]
	if !known || g.victory.kind != byCapture && len(row.Fields) > 3 {
		return row.Errorf("%q are not victory conditions: write %s", row.Rest(2), forms)
	}
	if err := g.needs(ruleVictory, nations[0], nations[1:]...); err != nil || g.victory.kind != byCapture {
		return err
	}
	return g.readObjectives(row)
}

// survivors returns a side's units that have not been eliminated.
func survivors(b *fm.Board, side fm.Side) []*fm.Unit {
	return b.Where(func(u *fm.Unit) bool { return u.Side() == side && u.Alive() })
}

// wipedOut reports whether a side has no unit left, on the map or off it.
func wipedOut(b *fm.Board, side fm.Side) bool {
	return !slices.ContainsFunc(b.Units, func(u fm.Unit) bool { return u.Side() == side && u.Alive() })
}

// Decided ends a game whose winner is known [19.0] [27.0]. That of 2006 is known only
// when its last turn is over [24.0].
func (g *game) Decided(b *fm.Board) bool {
	switch g.victory.kind {
	case byDieRoll:
		return false
	case byCapture:
		return wipedOut(b, g.syria.Side) || wipedOut(b, g.plo.Side) || g.holdsObjectives(b)
	}
	return wipedOut(b, g.israel.Side.Enemy())
}

func (g *game) Verdict(p *engine.Play) engine.Verdict {
	switch g.victory.kind {
	case byDieRoll:
		return g.rollForVictory(p)
	case byCapture:
		return g.judgeCapture(fm.BoardOf(p))
	}
	return g.judgeElimination(fm.BoardOf(p))
}

func wins(n *fm.Nation, format string, args ...any) engine.Verdict {
	return engine.Verdict{Winners: []engine.Seat{n.Seat}, Text: n.Name + " wins: " + fmt.Sprintf(format, args...) + "."}
}
