package lebanon

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	fm "github.com/umpire/umpire/rulesets/lebanon/firemove"
)

// victory is a scenario's victory conditions.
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
	if len(rows) != 1 {
		return g.Scenario.Errorf("a scenario needs one row of victory conditions: write %s", forms)
	}
	row := rows[0]
	g.victory.kind = row.Word(2)
	nations, known := map[string][]string{
		byElimination: {"israel"}, byRivalry: {"israel", "plo", "syria"}, byDieRoll: {"israel", "plo"}, byCapture: {"syria", "plo"},
	}[g.victory.kind]
	if !known || g.victory.kind != byCapture && len(row.Fields) > 3 {
		return row.Errorf("%q are not victory conditions: write %s", row.Rest(2), forms)
	}
	if g.victory.kind == byCapture {
		g.victory.objectives = slices.Clone(g.beirut)
	}
	for _, text := range row.Fields[3:] {
		h, err := row.Hex(text, g.Map.Grid)
		if err != nil {
			return err
		}
		g.victory.objectives = append(except(g.victory.objectives, h), h)
	}
	return g.needs(ruleVictory, nations...)
}

// survivors returns a side's units that have not been eliminated.
func survivors(b *fm.Board, side fm.Side) []*fm.Unit {
	return b.Where(func(u *fm.Unit) bool { return u.Side() == side && u.Alive() })
}

// Decided ends the game when a side has no unit left, or Syria has all its objectives.
func (g *game) Decided(b *fm.Board) bool {
	var alive [fm.Sides]bool
	for i := range b.Units {
		u := &b.Units[i]
		alive[u.Side()] = alive[u.Side()] || u.Alive()
	}
	return slices.Contains(alive[:], false) || g.holdsObjectives(b)
}

func (g *game) Verdict(p *engine.Play) engine.Verdict {
	b := fm.BoardOf(p)
	switch g.victory.kind {
	case byDieRoll:
		return g.rollForVictory(p)
	case byCapture:
		return g.judgeCapture(b)
	}
	left := len(survivors(b, g.israel.Side.Enemy()))
	if left == 0 {
		return wins(g.israel, "every PLO and Syrian unit has been eliminated [19.0]")
	}
	if g.victory.kind == byRivalry {
		return g.judgeRivals(b)
	}
	return engine.Verdict{Winners: g.Seats[g.israel.Side.Enemy()], Text: "The Arab side wins, with " + orders.Counted(left, "unit") + " left at the end [19.0]."}
}

func wins(n *fm.Nation, format string, args ...any) engine.Verdict {
	return engine.Verdict{Winners: []engine.Seat{n.Seat}, Text: n.Name + " wins: " + fmt.Sprintf(format, args...) + "."}
}

// rivalry is how the PLO and Syria stand against each other [19.1].
type rivalry struct{ beirut, sites, ploKills, syrianKills int }

func (g *game) rivalry(b *fm.Board) rivalry {
	kills := func(n *fm.Nation) int {
		return len(unitsOf(b, g.israel, func(u *fm.Unit) bool { return u.Victor == n.ID+1 }))
	}
	free := slices.DeleteFunc(slices.Clone(g.beirut), func(h hex.Hex) bool { return holds(b, g.israel, h) })
	return rivalry{beirut: len(free), sites: len(g.activeSites(b)), ploKills: kills(g.plo), syrianKills: kills(g.syria)}
}

func (g *game) judgeRivals(b *fm.Board) engine.Verdict {
	r, winner := g.rivalry(b), g.syria
	if r.beirut > r.sites || r.beirut == r.sites && r.ploKills > r.syrianKills {
		winner = g.plo
	}
	text := fmt.Sprintf("%s of Beirut free of Israeli units against %s", orders.Counted(r.beirut, "hex"), orders.Counted(r.sites, "SAM site"))
	if r.beirut == r.sites {
		text += fmt.Sprintf(", and of the Israeli units eliminated %d are the PLO's and %d Syria's", r.ploKills, r.syrianKills)
	}
	return wins(winner, "%s [19.1]", text)
}

// modifiers returns what each player adds to his die in 2006 [24.0], and the sums in words.
func (g *game) modifiers(b *fm.Board) (israel, plo int, sums string) {
	const perBrigade = 4
	towns := len(unitsOf(b, g.israel, func(u *fm.Unit) bool { return g.isLebaneseTown(u.Hex) }))
	_, killed := losses(b, g.plo)
	reduced, eliminated := losses(b, g.israel)
	israel, plo = towns+killed, reduced+perBrigade*eliminated
	return israel, plo, fmt.Sprintf("Israel adds %d, for %s held and %s eliminated; the PLO adds %d, for %s reduced and %d eliminated",
		israel, orders.Counted(towns, "town"), orders.Counted(killed, "PLO unit"), plo, orders.Counted(reduced, "Israeli unit"), eliminated)
}

func (g *game) isLebaneseTown(h hex.Hex) bool {
	return g.lebanon.Contains(h) && strings.HasSuffix(string(g.Map.Kind(h)), "town")
}

// rollForVictory has each player throw a die, and again after a tie.
func (g *game) rollForVictory(p *engine.Play) engine.Verdict {
	israel, plo, sums := g.modifiers(fm.BoardOf(p))
	p.Announce(engine.Noted, "", nil, "%s [24.0]", sums)
	for {
		first, _ := p.Roll(chart.DieSides)
		second, _ := p.Roll(chart.DieSides)
		p.Announce(engine.Noted, "", nil, "Israel throws %d for a total of %d, and the PLO %d for a total of %d", first, first+israel, second, second+plo)
		switch {
		case first+israel > second+plo:
			return wins(g.israel, "the higher total of die and modifiers [24.0]")
		case first+israel < second+plo:
			return wins(g.plo, "the higher total of die and modifiers [24.0]")
		}
	}
}

// capture notes who was the last to enter each objective, even in passing [27.0].
func (g *game) capture(p *engine.Play, u *fm.Unit, path []hex.Hex) {
	b := fm.BoardOf(p)
	for _, h := range path {
		s := stateOf(b)
		switch taken := slices.Contains(s.Captured, h); {
		case !slices.Contains(g.victory.objectives, h) || taken == (u.Nation == g.syria):
			continue
		case taken:
			s.Captured = except(s.Captured, h)
		default:
			s.Captured = append(slices.Clip(s.Captured), h)
		}
		p.Announce(engine.Detail, u.Seat(), []hex.Hex{h}, "%s takes %s [27.0]", u.Nation.Name, g.Place(h))
	}
	// A combat is judged when its result has been taken, and its advance here.
	if g.holdsObjectives(b) {
		p.Push(fm.Judge())
	}
}

func (g *game) holdsObjectives(b *fm.Board) bool {
	return len(g.victory.objectives) > 0 && len(stateOf(b).Captured) == len(g.victory.objectives)
}

func (g *game) judgeCapture(b *fm.Board) engine.Verdict {
	switch {
	case g.holdsObjectives(b):
		return wins(g.syria, "it has taken all of Beirut, and Sidon [27.0]")
	case survivors(b, g.syria.Side) == nil:
		return wins(g.plo, "Syria has no unit left [27.0]")
	case survivors(b, g.plo.Side) == nil:
		return wins(g.syria, "every PLO unit has been eliminated [27.0]")
	}
	return wins(g.plo, "Syria has taken %d of its %d objectives [27.0]", len(stateOf(b).Captured), len(g.victory.objectives))
}
