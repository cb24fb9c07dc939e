package jerusalem

import (
	"fmt"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

func (r *rules) Brief(b *mb.Board, side mb.Side, sheet *engine.Sheet) {
	if b.Phasing == side && b.Phase == mb.MovementPhase && r.slow(b, side) && sheet.Wanted != "" {
		sheet.Request = append(sheet.Request, r.describeCommand(b))
	}
	if r.Scenario.JudgedAsPrinted() {
		sheet.Score = r.score(b)
		sheet.Focus = append(sheet.Focus, r.city.Hexes()...)
		for _, bridge := range standing(b) {
			sheet.Focus = append(sheet.Focus, bridge.Entrance)
		}
	} else {
		sheet.Score = b.Timetable(nil)
	}
	for _, kind := range []string{"rough", "mountain"} {
		sheet.Key[kind] += "; vehicles, guns and zones of control enter only by road or trail"
	}
}

// score says how the conditions of 23.16 stand.
func (r *rules) score(b *mb.Board) []string {
	bridges, city := "Bridges: all destroyed.", "Jerusalem: Israel holds it all."
	if left := standing(b); len(left) > 0 {
		bridges = "Bridges standing: " + listBridges(left) + "."
	}
	if left := r.uncaptured(b); len(left) > 0 {
		city = "Jerusalem: Jordan holds " + hex.Join(left, " ") + "."
	}
	lines := []string{
		fmt.Sprintf("Israel's victory is marginal if the game ends with all of Jerusalem taken or every bridge destroyed, "+
			"tactical with both, and decisive with both by the end of turn %d [23.16].", lastDecisiveTurn),
		"Jordan wins otherwise, and at once if it enters Tel Aviv or ends two turns running on the coast.",
		city, bridges,
		r.describeLosses(b),
	}
	if stateOf(b).OnCoast == 1 {
		lines = append(lines, "Jordan has reached the coast, and wins if it is there at the end of its next turn.")
	}
	return lines
}

// describeLosses counts Israel's losses, and says so if a unit counts as two.
func (r *rules) describeLosses(b *mb.Board) string {
	doubled := ""
	for _, u := range b.Units {
		if u.Is(mb.Eliminated) && u.Has(countsDouble) {
			doubled += ", counting " + u.Name + " as two"
		}
	}
	return fmt.Sprintf("Israeli losses: %d%s. Each beyond %d costs a level of victory.", r.losses(b), doubled, bearableLosses)
}
