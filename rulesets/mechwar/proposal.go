package mechwar

import (
	"math/rand/v2"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// A proposal is shuffled by so many secret dice of so many sides. Without them, the enemy could
// work out from this code which face-down counter is which.
const (
	proposalDice  = 8
	proposalSides = 256
)

// proposeSetUp places the counters of the side whose turn it is to set up, and asks it to amend that.
type proposeSetUp struct{}

func (proposeSetUp) StepName() string { return "propose-set-up" }

func (proposeSetUp) Do(p *engine.Play) {
	f := fieldOf(p)
	side := f.acting()
	if f.hasChoices(side) {
		p.Push(setUp{})
	} else {
		p.Push(acceptSetUp{})
	}
	if f.rehearsing() {
		return
	}
	var groups [][]*Unit
	for _, force := range f.Forces {
		if force.Side == side && force.Arrives == 0 {
			groups = append(groups, f.post(force)...)
		}
	}
	var draw func(n int) int
	if groups != nil || f.Works.Allotments[side.Index].Any() {
		var seed uint64
		for range proposalDice {
			die, _ := p.RollOwn(side.Seat, proposalSides)
			seed = seed*proposalSides + uint64(die)
		}
		luck := rand.NewPCG(seed, 0)
		draw = func(n int) int { return int(luck.Uint64() % uint64(n)) }
	}
	f.proposeReductions(side)
	f.scatterGroups(groups, draw)
	for u := range f.army(side) {
		if u.Rides != 0 && u.Force.Dismounted && u.Force.Arrives == 0 {
			h := f.body(u).Hex
			u.Rides, u.Camouflaged, u.Lurking = 0, u.Force.Camouflaged, u.Commando
			deployUnit{u.ID, h}.assume(f.Board)
		}
	}
	f.proposeWorks(side, draw)
}

// post places a force's units whose hexes are fixed. It returns the rest by companies, and its
// dummies by threes.
func (b *Board) post(force *kit.Force) (groups [][]*Unit) {
	const dummiesTogether = 3
	for _, u := range b.units(force.Units) {
		u.Column = (force.InColumn || u.Snorkel) && u.Rides == 0 && !u.Flies()
		last := len(groups) - 1
		switch {
		case u.Rides != 0:
		case u.Post != hex.None:
			deployUnit{u.ID, u.Post}.assume(b)
		case last >= 0 && groups[last][0].Company == u.Company && (u.isReal() || len(groups[last]) < dummiesTogether):
			groups[last] = append(groups[last], u)
		default:
			groups = append(groups, []*Unit{u})
		}
	}
	return groups
}

// scatterGroups gives each group ground of its own near its force's hex: cover and height for a
// side that digs in, and the rear for those that cannot fight.
func (b *Board) scatterGroups(groups [][]*Unit, draw func(n int) int) {
	for i, group := range groups {
		if last := len(group) - 1; group[0].isDummy() && last > 0 && draw(2) == 0 {
			groups[i] = group[:last]
			groups = append(groups, group[last:])
		}
	}
	for i := range groups {
		j := draw(i + 1)
		groups[i], groups[j] = groups[j], groups[i]
	}
	var taken []*Unit
	for _, group := range groups {
		lead, front := group[0], b.threatTo(group[0])
		// A lone dummy passes for a headquarters, and each of those keeps back by a distance of its own.
		rear, stagger := lead.Weapons == nil && (lead.isReal() || len(group) == 1), draw(5)
		// Two can pass for a carrier and its infantry.
		paired := lead.isDummy() && lead.Force.Dismounted && draw(3) > 0
		anchor := b.bestHex(lead, func(h hex.Hex) int {
			const elbowRoom = 3
			badness := 2*h.Distance(lead.Force.Near) + draw(6) + 8*max(0, elbowRoom-gap(h, taken))*min(1, len(taken))
			if rear {
				return badness + 6*max(0, stagger+lead.Force.Near.Distance(front)-h.Distance(front))
			}
			return badness - b.strongPoint(lead, h)
		})
		deployUnit{lead.ID, anchor}.assume(b)
		for i, u := range group[1:] {
			h := b.bestHex(u, func(h hex.Hex) int {
				return 100*max(0, gap(h, group[:i+1])-u.side().Spacing) + 3*h.Distance(anchor) + draw(2) - b.strongPoint(u, h)
			})
			if paired && i%2 == 0 {
				h = group[i].Hex
			}
			deployUnit{u.ID, h}.assume(b)
		}
		taken = append(taken, group...)
	}
}

// strongPoint rates a hex as a place to dig in. A side that has ranged its guns in keeps to that
// ground [209.16], and its dummies do too.
func (b *Board) strongPoint(u *Unit, h hex.Hex) int {
	if !u.side().DigsIn {
		return 0
	}
	worth := 3*min(2, b.height(h)) + 6*min(1, int(b.cover(h)))
	if ranged := b.Works.Allotments[u.side().Index].Ranged; ranged != nil && ranged.Contains(h) {
		worth += 30
	}
	return worth
}

// bestHex returns the least bad free hex of a unit's area, or for want of any the least crowded.
func (b *Board) bestHex(u *Unit, badness func(hex.Hex) int) hex.Hex {
	free := b.freeHexes(u)
	if len(free) == 0 {
		crowd := b.crowding(u)
		free, badness = lists.Except(u.Force.Area.Hexes(), func(h hex.Hex) bool { return !b.Passable(h) }), func(h hex.Hex) int {
			if b.mayStartIn(u, h) != nil {
				return kit.Unlimited + crowd[h]
			}
			return crowd[h]
		}
	}
	scores := make([]int, len(free))
	for i, h := range free {
		scores[i] = badness(h)
	}
	return free[slices.Index(scores, slices.Min(scores))]
}
