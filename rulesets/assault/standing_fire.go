package assault

import (
	"slices"

	"github.com/umpire/umpire/engine/discipline"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// writtenOff is the chance of survival below which a target draws no more fire that has a price.
const writtenOff = 80

// byStanding has some units fire at some targets as their discipline allows. may, if given, limits them further.
func (g *gunnery) byStanding(firers, targets []*Unit, may func(u *Unit, round *kit.Round, target *Unit) bool) {
	firers = lists.Where(firers, func(u *Unit) bool { return len(u.Rounds) > 0 && g.mayFire(u, g.when) == nil })
	briefs := map[*Unit]brief{}
	for _, u := range firers {
		briefs[u] = g.standingBrief(u, targets, may)
		g.fire(u, briefs[u])
	}
	for _, target := range targets {
		if !target.isAFV() && g.when != inCloseAssault {
			g.mass(firers, briefs, target)
		}
	}
}

// standingBrief returns what a unit's discipline lets it choose from.
func (g *gunnery) standingBrief(u *Unit, targets []*Unit, may func(u *Unit, round *kit.Round, target *Unit) bool) brief {
	d, body := g.subject(u).Fire(g.standing), g.body(u)
	order := brief{targets: targets, rank: func(target *Unit) int { n, _ := g.rank(d, target); return n }}
	order.may = func(round *kit.Round, target *Unit) bool {
		return usesRound(d, round.Ammo, g.when) && !g.undeclared(u, round) && (may == nil || may(u, round, target))
	}
	// No fire is withheld in a close assault, where discipline only chooses among targets [16].
	if g.when == inCloseAssault {
		return order
	}
	order.targets = lists.Where(targets, func(target *Unit) bool {
		_, wanted := g.rank(d, target)
		return wanted && d.Covers(body.Hex, target.Hex, g.firedLately(target))
	})
	// A shot has a price if it may betray the unit, could be kept for the next to move, or is counted.
	choosy := !body.Up || g.when == asOpportunity
	order.accepts = func(round *kit.Round, target *Unit, percent int) bool {
		return d.Accepts(percent, choosy) && (g.survival(target) >= writtenOff || !choosy && !g.counts(round.Supply))
	}
	return order
}

// mass has units join in conventional fire on a target, where each alone had too poor a chance [14.B].
func (g *gunnery) mass(firers []*Unit, briefs map[*Unit]brief, target *Unit) {
	type share struct {
		firer  *Unit
		round  *kit.Round
		halves int
	}
	var shares []share
	for _, u := range firers {
		best := share{firer: u}
		for _, round := range u.Rounds {
			if g.firesLeft(u, round) == 0 || !slices.Contains(briefs[u].targets, target) || !briefs[u].may(round, target) {
				continue
			}
			if why, _ := g.lineOfFire(u, round, target, g.climbs(u)); why == unhindered && g.weight(u, round, target) > best.halves {
				best.round, best.halves = round, g.weight(u, round, target)
			}
		}
		if best.round != nil {
			shares = append(shares, best)
		}
	}
	// Each that still holds back weakens the fire of the rest.
	for before := 0; len(shares) != before; {
		halves := g.pooled[target.ID]
		for _, s := range shares {
			halves += s.halves
		}
		before, shares = len(shares), lists.Where(shares, func(s share) bool {
			return briefs[s.firer].accepts(s.round, target, g.tablePercent(halves, target))
		})
	}
	for _, s := range shares {
		g.fire(s.firer, brief{targets: []*Unit{target}, may: func(round *kit.Round, _ *Unit) bool { return round == s.round }})
	}
}

// rank places a target among the priorities of a discipline, lowest first, and says if it is one at all.
func (b *Board) rank(d *discipline.Fire, target *Unit) (int, bool) {
	return d.Rank(func(words []string) bool { return b.among(words, target) }, func(kind string) bool {
		return kind == target.Kind || kind == "vehicles" && target.IsVehicle()
	})
}

func (b *Board) firedLately(u *Unit) bool { return u.LastFired >= max(1, b.Turn-1) }

// usesRound reports whether a discipline has a unit fire a round. White phosphorus blinds the firer
// too, so it is used only where it is named.
func usesRound(d *discipline.Fire, a kit.Ammo, when occasion) bool {
	named := slices.ContainsFunc(ammoNames(a), d.Uses)
	if a == kit.IS {
		return named && d.NamesWeapons()
	}
	return named || when == inCloseAssault
}

// ammoNames returns the words by which orders know a round.
func ammoNames(a kit.Ammo) []string {
	if a == kit.Msl {
		return []string{kit.AmmoWords[a], "missile"}
	}
	return kit.AmmoWords[a : a+1]
}
