package yugoslavia

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

func (r *rules) Brief(b *mb.Board, side mb.Side, sheet *engine.Sheet) {
	mb.Paint(sheet, "soviet", engine.Red)
	if b.Phasing == side && b.Phase != mb.Deployment && sheet.Wanted != "" && b.Combat.Targets == nil {
		r.briefTurn(b, sheet)
	}
	sheet.Score = slices.Concat(r.score(b), r.describeAlliance(b), r.describePeriods(b), b.TimetableOf(func(u *mb.Unit) string { return r.whose(b, u) }, byDie))
	if r.Scenario.JudgedAsPrinted() {
		sheet.Focus = append(sheet.Focus, r.zagreb.Hexes()...)
	}
	sheet.Areas = append(sheet.Areas, engine.Area{Hexes: r.zagreb.Hexes(), Mark: 'Z', Meaning: "a hex of Zagreb"})
	r.amendKey(sheet.Key)
	r.amendRoster(b, sheet)
}

// whose names a unit's owner, or before the die of 21.48 the ally that it will go with.
func (r *rules) whose(b *mb.Board, u *mb.Unit) string {
	switch {
	case !r.uncommitted(b, u):
		return r.SideName(u.Side)
	case u.Has(soviet):
		return "The Soviets' ally"
	}
	return "NATO's ally"
}

// briefTurn tells the phasing side what this turn allows.
func (r *rules) briefTurn(b *mb.Board, sheet *engine.Sheet) {
	say := func(format string, args ...any) { sheet.Request = append(sheet.Request, fmt.Sprintf(format, args...)) }
	if r.confusion(b) {
		sheet.Wanted, sheet.Request = "move", nil
		say("Write your moves, then `done`. In this first turn no unit has a zone of control, and none may attack [21.48].")
	}
	if r.victory == byPoints && b.Phasing == r.nato && b.Phase == mb.MovementPhase {
		say("`exit UNIT HEX` takes a unit off the map for good [14.0]. A Yugoslav unit that leaves by the west edge counts as relieved.")
	}
	column, moving := r.period(b.Turn), b.Phase == mb.MovementPhase
	if column == nil {
		return
	}
	if moving {
		var cells []string
		for _, cell := range column.cells {
			cells = append(cells, cell.String())
		}
		say("Ground support is thrown for when your moves end. Period %s gives Soviet/NATO points, by die: %s [17.1].", column.letter, strings.Join(cells, " "))
		if most := r.share(b, column.best(), b.Phasing); most > 0 {
			say("Add `support up to %d` to an attack to use what you get, or end your letter with `roll` to see the die first.", most)
		}
		sheet.Examples = append(sheet.Examples, "roll")
	}
	waiting, s := r.paratroops(b, b.Phasing), stateOf(b)
	switch {
	case waiting == nil:
		return
	case moving && column.best().Paradrop:
		say("With a * you may drop up to %d units, after your moves and before your attacks [18.11]. Waiting: %s.", mostDrops, roster.Many(waiting))
	case !moving && s.Air.Paradrop && !s.Landed && !b.Firing && b.Barrages == nil:
		say("Before you attack you may drop up to %d units [18.11]. Waiting: %s.", mostDrops, roster.Many(waiting))
	default:
		return
	}
	say("Aim at a vacant hex: a unit scatters on a die of 1 to %d from clear ground, and 1 to %d from broken or rough [18.12]. "+
		"If it drifts next to the enemy it must attack, and `regardless` in your letter sees to that.", scattersOn["clear"], scattersOn["rough"])
	if zones := r.dropZones(b); zones != nil {
		sheet.Examples = append(sheet.Examples, dropOrder(waiting[0], zones[0]))
	}
}

// amendKey adds section 15.0 to the legend.
func (r *rules) amendKey(key map[string]string) {
	var names []string
	for _, side := range r.harassed {
		names = append(names, r.SideName(side))
	}
	if names != nil {
		who := orders.List(names, "and")
		key["road"] += "; no help to " + who
		key["town"] += "; " + who + " 6 MP, or 4 for units with under 9 MP"
	}
	if r.civilWar {
		key["town"] += "; in Zagreb, attacks on Croatia shift 4"
	}
	key["clear"] += "; units with 4 MP move as if all ground were clear"
	key["broken"] += "; 2 MP for units with 8 MP"
	key["rough"] += "; 2 MP for units with 8 MP"
	key["river"] += "; no road has a bridge, and only units with 4, 8 or 30 MP retreat over it"
}

// amendRoster says what units are waiting for, and leaves out those with no side.
func (r *rules) amendRoster(b *mb.Board, sheet *engine.Sheet) {
	var roster []engine.Counter
	for i, c := range sheet.Counters {
		switch u := &b.Units[i]; {
		case r.uncommitted(b, u), r.disbanded(u):
			continue
		case c.Notes == nil:
		case awaitsDrop(u):
			c.Notes = []string{"to be dropped"}
		case awaitsDie(u):
			c.Notes = []string{fmt.Sprintf("variable, turn %d", u.Arrives)}
		}
		roster = append(roster, c)
	}
	sheet.Counters = roster
}

// score says how the victory conditions stand.
func (r *rules) score(b *mb.Board) []string {
	if !r.Scenario.JudgedAsPrinted() {
		return nil
	}
	lines := r.describeVictory()
	for side := range r.Sides() {
		counted, cutOff := r.holdings(b, side)
		if counted == nil && cutOff == nil || side == r.yugoslav && r.victory == byStalemate {
			continue
		}
		line := fmt.Sprintf("%s counts %s of Zagreb", r.SideName(side), orders.Counted(len(counted), "hex"))
		if counted != nil && len(counted) < len(r.zagreb.Hexes()) {
			line += ": " + hex.Join(counted, " ")
		}
		if cutOff != nil {
			line += ". It has no open road from " + hex.Join(cutOff, " ")
		}
		lines = append(lines, line+".")
	}
	if r.victory != byHexes {
		east, west := r.points(b, r.soviet), r.points(b, r.nato)
		lines = append(lines, r.describePoints(r.soviet, east), r.describePoints(r.nato, west))
		if r.victory == byPoints {
			lines = append(lines, fmt.Sprintf("Yugoslav units relieved: %d. Destroyed: %d.", r.relieved(b), yugoslavLosses(b)))
		}
		lines = append(lines, "On these points, "+r.outcome(east.total(), west.total()).Text+".")
	}
	return lines
}

func (r *rules) describeAlliance(b *mb.Board) (lines []string) {
	if slices.ContainsFunc(b.Units, func(u mb.Unit) bool { return r.uncommitted(b, &u) }) {
		lines = append(lines, fmt.Sprintf("As turn %d opens, a die gives one side the forces of NATO and the other those of the Soviets [21.48].", allianceTurn))
	}
	return lines
}

func (r *rules) describeVictory() []string {
	const (
		control  = "A hex counts if you have a unit in it, or it is vacant and in your zone of control alone"
		bounties = "Points: 10 for a hex of Zagreb, 6 for a Soviet tank or gun destroyed, 4 for another Soviet unit, 5 for an American, 3 for an Italian"
		ratios   = "A lead of 1.5 to 1 is a marginal victory, 2 to 1 substantive and 4 to 1 decisive"
	)
	if r.civilWar {
		return []string{"The side with more hexes of Zagreb at the end wins [21.49].", control + "."}
	}
	edges := "east for the Soviets, west or south for NATO and the Yugoslavs"
	switch {
	case r.victory == byStalemate:
		edges = "east for the Soviets and west for NATO"
	case r.yugoslav != nobody:
		edges = "east for the Soviets, west for NATO, south for Yugoslavia"
	}
	road := control + ". It needs a road to your edge that is free of enemy units and zones: " + edges + "."
	switch r.victory {
	case byPoints:
		return []string{
			bounties + " or Yugoslav. " + ratios + " [21.29].",
			fmt.Sprintf("NATO gets %d more if %d Yugoslav units end with a free line to the west edge or have left by it, and the Soviets %[1]d if %[3]d are destroyed.",
				pointsForPocket, unitsToRelieve, unitsToDestroy),
			road,
		}
	case byStalemate:
		return []string{
			bounties + ". " + ratios + ".",
			fmt.Sprintf("Yugoslavia wins unless NATO or the Soviets have over %d points and a lead of 2 to 1. A marginal victor wins too [21.39].", stalematePoints),
			road,
		}
	}
	return []string{"The side with more hexes of Zagreb at the end wins [21.19].", road}
}

func (r *rules) describePoints(side mb.Side, p points) string {
	text := fmt.Sprintf("%s has %s: %d for Zagreb, %d for units destroyed", r.SideName(side), orders.Counted(p.total(), "point"), p.city, p.kills)
	if p.pocket > 0 {
		text += fmt.Sprintf(", %d for the pocket", p.pocket)
	}
	return text + "."
}
