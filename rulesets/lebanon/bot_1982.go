package lebanon

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
	fm "github.com/umpire/umpire/rulesets/lebanon/firemove"
)

// planHunt is Israel's in 1982: every Arab unit must fall before the clock runs out [19.0].
// The further behind it is, the more readily it trades steps.
func (g *game) planHunt(b *fm.Board) fm.Plan {
	arabs := g.israel.Side.Enemy()
	// Each Syrian loss can win back a turn that Israel's own have cost [18.0].
	turns := g.turnsLeft(b)
	if g.syria != nil {
		turns += min(g.Scenario.Turns-g.LastTurn(b), len(unitsOf(b, g.syria, (*fm.Unit).Alive)))
	}
	own := max(step*3/10, min(step*6/5, step*4/5*turns/max(1, stepsOf(b, arabs))))
	plan := fm.Plan{
		Hunt: true, Worth: atRates(g.israel.Side, own, step), Sites: g.troublesomeSites(b),
		Caution: step / 50, Reserve: 1, Risk: step / 5,
		EntryVerb: "land", Entries: func(u *fm.Unit) []hex.Hex { return g.vacantBeaches(b, u) },
		Standing: []string{"defense support up to 2 until -2", "advance full"},
	}
	// Beirut is cover that the PLO must not get back, and work for units that the hunt can
	// spare. It can spare them all once it is lost.
	const perQuarry, endgame = 3, 6
	spare := len(survivors(b, g.israel.Side)) - perQuarry*len(survivors(b, arabs))
	if turns <= endgame && stepsOf(b, arabs) > turns {
		spare = len(g.beirut)
	}
	for _, h := range g.beirut {
		if len(plan.Goals) < spare && b.EnemyAt(h, g.israel.Side) == nil {
			plan.Goals = append(plan.Goals, fm.Goal{Hex: h, Worth: step * 3 / 10})
		}
	}
	return plan
}

// troublesomeSites returns the SAM sites that cover units which Israel will soon be fighting.
func (g *game) troublesomeSites(b *fm.Board) (sites []fm.Goal) {
	const soon = 6 // hexes
	for _, site := range g.activeSites(b) {
		covered, near := 0, false
		for u := range b.OnMap(g.syria.Side) {
			if u.Hex.Distance(site) <= siteRange {
				covered++
			}
		}
		for u := range b.OnMap(g.israel.Side) {
			near = near || u.Hex.Distance(site) <= soon
		}
		if covered > 0 && near {
			sites = append(sites, fm.Goal{Hex: site, Worth: min(covered, 4) * step / 3})
		}
	}
	return sites
}

// planSurvival is the Arabs' in 1982. One unit left is enough, and each step that Israel
// loses brings the end nearer, so an exchange is a gain [18.0] [19.0].
func (g *game) planSurvival(b *fm.Board, side fm.Side) fm.Plan {
	sites := g.activeSites(b)
	plan := fm.Plan{
		Caution: step / 20, Worth: atRates(side, step, step*8/5),
		Shelter: func(_ *fm.Unit, h hex.Hex) int {
			if slices.ContainsFunc(sites, func(site hex.Hex) bool { return site.Distance(h) <= siteRange }) {
				return step / 20
			}
			return 0
		},
		Standing: []string{"defense when differential <= +8 support up to 2 until 0", "lose weakest"},
	}
	for _, h := range except(g.bastions, g.beirut...) {
		plan.Goals = append(plan.Goals, fm.Goal{Hex: h, Worth: step / 3, Nation: g.plo})
	}
	for _, h := range g.beirut {
		plan.Goals = append(plan.Goals, fm.Goal{Hex: h, Worth: step / 4, Nation: g.plo})
	}
	if len(g.Seats[side]) > 1 {
		plan.Standing = append(plan.Standing, "ally support 1 reserve 1", "consent when differential >= 0 yes")
	}
	if g.victory.kind == byRivalry {
		// The PLO wins by Beirut, and Syria by its sites, which a unit keeps from being overrun [19.1].
		for _, h := range except(sites, g.beirut...) {
			plan.Goals = append(plan.Goals, fm.Goal{Hex: h, Worth: step / 10, Nation: g.syria})
		}
	}
	return plan
}
