package lebanon

import (
	"fmt"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	fm "github.com/umpire/umpire/rulesets/lebanon/firemove"
)

// modifiers returns what each player adds to his die in 2006 [24.0], and the sums in words.
func (g *game) modifiers(b *fm.Board) (israel, plo int, sums string) {
	const perElimination = 4
	towns := len(unitsOf(b, g.israel, func(u *fm.Unit) bool { return g.isLebaneseTown(u.Hex) }))
	_, killed := losses(b, g.plo)
	reduced, eliminated := losses(b, g.israel)
	israel, plo = towns+killed, reduced+perElimination*eliminated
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
