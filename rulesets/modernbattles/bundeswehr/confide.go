package bundeswehr

import (
	"fmt"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

// Confide adds what hangs on the question in hand, or on the reader's secrets.
func (r *rules) Confide(v engine.View, sheet *engine.Sheet) {
	b, side := mb.Seen(v)
	if v.Over() != nil {
		return
	}
	var advice mb.Request
	_, q, _ := v.Asked()
	if q.Kind == "deploy" || q.Kind == "turn" && b.Phase == mb.MovementPhase {
		r.adviseOnScenario(b, side, &advice)
		r.adviseOnBridges(b, side, &advice)
		r.adviseOnPlots(v, &advice)
	}
	if r.weapons != nil {
		sheet.Score = append(sheet.Score, r.describeWeapons(v)...)
	}
	sheet.Request, sheet.Examples = append(sheet.Request, advice.Text...), append(sheet.Examples, advice.Examples...)
}

// adviseOnScenario reminds a side of the special rules that bind it now.
func (r *rules) adviseOnScenario(b *mb.Board, side mb.Side, advice *mb.Request) {
	if _, binds := r.frontOf(b, side); binds {
		die := stateOf(b).ContactDie
		advice.Say("From %d to %d of your units start next to Soviet units, and each gun with two of them in range [18.33].", die-1, die+1)
	}
	if b.Phase == mb.Deployment {
		return
	}
	soviet := side == r.soviet
	if soviet && b.Turn == 1 && r.sovietStart > 0 {
		advice.Say("Your units have %d MP in this turn [18.17].", r.sovietStart)
	}
	if !soviet && b.Turn == 1 && r.britishStart {
		advice.Say("The British have half their MP in this turn [18.17].")
	}
	if !soviet && r.cautiousGermans {
		advice.Say("With `table active`, an attack in which any German takes part is still fought on the Mobile table [18.26].")
	}
	if r.exhaustion {
		advice.Say("The roster shows strengths as exhaustion has left them, and the untried pools as printed. " +
			`Only an attack with a British or "N" line unit may use the Active table, and those units pay its exchanges first, in printed strengths. ` +
			"Air points cannot attack alone, nor can a gun of strength 0 attack at all [18.37].")
	}
	r.adviseOnExits(b, side, advice)
}

// adviseOnExits shows an exit that would count toward victory, if a unit is near one.
func (r *rules) adviseOnExits(b *mb.Board, side mb.Side, advice *mb.Request) {
	column, counts := r.exitColumn(side)
	if !counts {
		return
	}
	for u := range b.OnMap(side) {
		for _, exit := range b.Exits(u) {
			if exit.Hex.Column() == column {
				advice.Say("%s can march off the map, which counts toward victory [14.0].", u)
				advice.Show("exit %s %s", u, exit.Hex)
				return
			}
		}
	}
}

// nextBridge returns the wired bridge that is nearest to a Soviet unit, or to the
// east edge, or hex.None if there is none.
func (r *rules) nextBridge(b *mb.Board) hex.Hex {
	next, least := hex.None, 0
	for _, bridge := range r.Map.Bridges {
		distance := r.Map.Columns - bridge.Entrance.Column()
		for u := range b.OnMap(r.soviet) {
			distance = min(distance, u.Hex.Distance(bridge.Entrance))
		}
		if r.wired(b, bridge.Entrance) && (next == hex.None || distance < least) {
			next, least = bridge.Entrance, distance
		}
	}
	return next
}

func (r *rules) adviseOnBridges(b *mb.Board, side mb.Side, advice *mb.Request) {
	switch next := r.nextBridge(b); {
	case next == hex.None:
	case side == r.nato:
		advice.Say("You may try to blow a bridge as the first Soviet unit reaches it [12.2]. Where no `standing bridge` order decides, "+
			"I try unless a unit of yours is within %d hexes on their side.", strandedWithin)
		advice.Show("standing bridge for %s ask", next)
	case b.Phase != mb.Deployment:
		advice.Say("NATO may blow a bridge as your first unit reaches it [12.2]. That unit goes on as far as it can pay. " +
			"Allow for it in later moves with `if bridge HEX is blown then ... else ...`, or with `regardless`.")
	}
}

func (r *rules) adviseOnPlots(v engine.View, advice *mb.Request) {
	b, _ := mb.Seen(v)
	if example := r.examplePlot(v); example != nil {
		advice.Say("This letter may hold your nuclear plot for turn %d, or `plot nothing`. End it with `final`, and you will not be asked for it.", fallsOn(v, b))
		advice.Show("%s final", example[0])
	}
}

// describeWeapons gives the chart, the stocks as the reader knows them, and a
// warning for each weapon of his that could not fall as things stand.
func (r *rules) describeWeapons(v engine.View) []string {
	b, side := mb.Seen(v)
	var reach []string
	for _, w := range r.weapons {
		reach = append(reach, fmt.Sprintf("%s %d/%d", w, w.inner, w.outer))
	}
	chart := "A nuclear weapon attacks on the Active table, at +12 in its inner ring and -2 in its outer. Their radii in hexes: " +
		orders.List(reach, "and") + " [15.1]."
	if side == mb.NoSide {
		return []string{chart, fmt.Sprintf("Weapons left, before any secret plot. Soviet: %s. NATO: %s.",
			r.describeArsenal(b, r.soviet, nil), r.describeArsenal(b, r.nato, nil))}
	}
	rings := "the inner ring [15.43]"
	if side == r.nato {
		rings = "either ring [15.44]"
	}
	sealed := strikesOf(side, v.Sealed()...)
	lines := []string{
		fmt.Sprintf("%s One of yours is wasted if, as it falls, you have a unit in %s.", chart, rings),
		fmt.Sprintf("Your weapons left: %s. Theirs, before any secret plot: %s.", r.describeArsenal(b, side, sealed), r.describeArsenal(b, 1-side, nil)),
	}
	if r.restrained(b, r.nato) {
		lines = append(lines, "NATO may not plot until the Soviets have detonated a weapon [18.26].")
	}
	for _, s := range append(sealed, strikesOf(side, v.Drafts()...)...) {
		if why := r.hindrance(b, s); why != "" {
			lines = append(lines, fmt.Sprintf("As things stand your %s would be wasted, since %s.", s, why))
		}
	}
	return lines
}
