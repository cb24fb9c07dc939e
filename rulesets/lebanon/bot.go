package lebanon

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	fm "github.com/umpire/umpire/rulesets/lebanon/firemove"
)

// step is the scale of every worth in a plan.
const step = fm.StepWorth

// Plan gives the bot of a seat its aims, from the scenario's victory conditions.
func (g *game) Plan(b *fm.Board, seat engine.Seat) fm.Plan {
	side, _ := g.SideOf(seat)
	switch {
	case g.victory.kind == byCapture && side == g.syria.Side:
		return g.planCapture(b)
	case g.victory.kind == byCapture:
		return g.planHoldOut(b)
	case g.victory.kind == byDieRoll:
		return g.planPoints(b, side)
	case side == g.israel.Side:
		return g.planHunt(b)
	}
	return g.planSurvival(b, seat)
}

// planHunt is Israel's in 1982: every Arab unit must fall before the clock runs out [19.0].
func (g *game) planHunt(b *fm.Board) fm.Plan {
	plan := fm.Plan{
		Hunt: true, Caution: step / 50, Reserve: 1, Risk: step / 2, EntryVerb: "land",
		Entries: func(u *fm.Unit) []hex.Hex { return g.beaches(b, u) },
		Worth: func(u *fm.Unit, steps int) int {
			if u.Nation == g.israel {
				return steps * step
			}
			return steps * step
		},
		Standing: []string{"defense support up to 2 until -2"},
	}
	// A site matters for the units beneath it.
	for _, site := range g.activeSites(b) {
		covered := b.Where(func(u *fm.Unit) bool {
			return u.Side() != g.israel.Side && u.Hex != hex.None && u.Hex.Distance(site) <= siteRange
		})
		if covered != nil {
			plan.Sites = append(plan.Sites, fm.Goal{Hex: site, Worth: min(len(covered), 4) * step / 3})
		}
	}
	return plan
}

// beaches returns the vacant hexes in which a unit could land.
func (g *game) beaches(b *fm.Board, u *fm.Unit) []hex.Hex {
	return slices.DeleteFunc(slices.Clone(g.coast.Hexes()), func(h hex.Hex) bool { return b.At(h) != nil || g.barsBeach(b, u, h) != nil })
}

// planSurvival is the Arabs' in 1982: one unit left wins, and each Israeli loss brings the end nearer.
func (g *game) planSurvival(b *fm.Board, seat engine.Seat) fm.Plan {
	sites := g.activeSites(b)
	plan := fm.Plan{
		Caution: step / 10, Reserve: 0,
		Shelter: func(_ *fm.Unit, h hex.Hex) int {
			if slices.ContainsFunc(sites, func(site hex.Hex) bool { return site.Distance(h) <= siteRange }) {
				return step / 20
			}
			return 0
		},
		Standing: []string{"defense when differential <= +8 support up to 2 until 0"},
	}
	for _, h := range g.bastions {
		plan.Goals = append(plan.Goals, fm.Goal{Hex: h, Worth: step / 3, Nation: g.plo})
	}
	for _, h := range g.beirut {
		plan.Goals = append(plan.Goals, fm.Goal{Hex: h, Worth: step / 4, Nation: g.plo})
	}
	if side, _ := g.SideOf(seat); len(g.Seats[side]) > 1 {
		plan.Standing = append(plan.Standing, "ally support 1 reserve 1", "consent when differential >= 0 yes")
	}
	return plan
}

// planPoints is either side's in 2006, where towns and losses modify a die [24.0].
func (g *game) planPoints(b *fm.Board, side fm.Side) fm.Plan {
	plan := fm.Plan{Hunt: side == g.israel.Side, Caution: step / 50, Reserve: 1}
	for _, h := range g.lebanon.Hexes() {
		if g.Open(h) && g.isLebaneseTown(h) && plan.Hunt && g.LastTurn(b)-b.Turn < 4 {
			plan.Goals = append(plan.Goals, fm.Goal{Hex: h, Worth: step})
		}
	}
	return plan
}

// planCapture is Syria's in 1976 [27.0].
func (g *game) planCapture(b *fm.Board) fm.Plan {
	plan := fm.Plan{Hunt: true}
	for _, h := range except(g.victory.objectives, stateOf(b).Captured...) {
		plan.Goals = append(plan.Goals, fm.Goal{Hex: h, Worth: step})
	}
	return plan
}

// planHoldOut is the PLO's in 1976.
func (g *game) planHoldOut(*fm.Board) fm.Plan {
	plan := fm.Plan{Caution: step / 10}
	for _, h := range g.victory.objectives {
		plan.Goals = append(plan.Goals, fm.Goal{Hex: h, Worth: step})
	}
	return plan
}
