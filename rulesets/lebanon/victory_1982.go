package lebanon

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	fm "github.com/umpire/umpire/rulesets/lebanon/firemove"
)

// judgeElimination gives Israel the game if no enemy is left [19.0].
func (g *game) judgeElimination(b *fm.Board) engine.Verdict {
	arab := g.israel.Side.Enemy()
	left := len(survivors(b, arab))
	switch {
	case left == 0:
		return wins(g.israel, "every PLO and Syrian unit has been eliminated [19.0]")
	case g.victory.kind == byRivalry:
		return g.judgeRivals(b)
	}
	return engine.Verdict{Winners: g.Seats[arab], Text: "The Arab side wins, with " + orders.Counted(left, "unit") + " left at the end [19.0]."}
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
