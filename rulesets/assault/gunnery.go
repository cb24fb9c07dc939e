package assault

import (
	"slices"

	"github.com/umpire/umpire/engine/discipline"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// whole is a whole unit's worth, or certainty, in the thousandths in which shots are weighed.
const whole = 1000

// writtenOff is the chance of survival below which a target draws no more fire by standing orders.
const writtenOff = 80

// gunnery chooses a side's shots. It works on that side's own copy of the board, so no choice
// can hang on anything hidden.
type gunnery struct {
	*Board
	side     *kit.Side
	standing []orders.Order
	when     occasion
	shots    []Shot
	// launched says that the time to declare missiles is past.
	launched bool
	// struck is how much of each target the shots for armor should take, and pooled the half points aimed at it.
	struck, pooled map[kit.UnitID]int
}

func (b *Board) gunneryOf(side *kit.Side, standing []orders.Order, when occasion) *gunnery {
	return &gunnery{Board: b.seenBy(side), side: side, standing: standing, when: when, struck: map[kit.UnitID]int{}, pooled: map[kit.UnitID]int{}}
}

// brief is what one unit may choose from.
type brief struct {
	targets []*Unit
	// may says which rounds it may use on which target, and rank which targets come first.
	may  func(round *kit.Round, target *Unit) bool
	rank func(target *Unit) int
	// accepts judges a chance in percent. If it is nil, the unit fires whatever its chance.
	accepts func(percent int) bool
	// dealt has the attacks go to the targets in turn, and not to the best.
	dealt bool
	// most is how many fires it may make, or 0 for all that it has.
	most int
}

// option is one attack that a unit could make.
type option struct {
	round       *kit.Round
	target      *Unit
	roof        bool
	rank, worth int
}

func (o option) betterThan(other option) bool {
	return other.round == nil || o.rank < other.rank || o.rank == other.rank && o.worth > other.worth
}

// fire has a unit take one shot after another, for as long as its brief offers any. It returns how many.
func (g *gunnery) fire(u *Unit, order brief) (n int) {
	turn := 0
	for ; order.most == 0 || n < order.most; n++ {
		first := g.best(u, u.Rounds, order, &turn)
		if first.round == nil {
			return n
		}
		s := Shot{Firer: u.ID, Ammo: first.round.Ammo}
		for o := first; len(s.Targets) < u.Strength; {
			s.Targets, s.Roof = append(s.Targets, o.target.ID), s.Roof || o.roof
			if g.expect(u, o.round, o.target); len(s.Targets) < u.Strength {
				if next := g.best(u, []*kit.Round{first.round}, order, &turn); next.round != nil {
					o = next
				}
			}
		}
		g.spend(s)
		g.shots = append(g.shots, s)
	}
	return n
}

// take adds a shot that has been chosen already.
func (g *gunnery) take(s Shot) {
	for _, target := range g.units(s.Targets) {
		g.expect(g.unit(s.Firer), g.unit(s.Firer).Round(s.Ammo), target)
	}
	g.spend(s)
	g.shots = append(g.shots, s)
}

// best returns a unit's best attack with some rounds. turn counts the targets that have been dealt one.
func (g *gunnery) best(u *Unit, rounds []*kit.Round, order brief, turn *int) (best option) {
	climbs := !g.says("roofs", u, "never")
	for range order.targets {
		target := order.targets[*turn%len(order.targets)]
		*turn++
		for _, round := range rounds {
			if !order.may(round, target) {
				continue
			}
			why, roof := g.lineOfFire(u, round, target, climbs)
			if why != unhindered {
				continue
			}
			o := option{round: round, target: target, roof: roof, worth: g.worth(u, round, target)}
			if order.accepts != nil && (g.survival(target) < writtenOff || !order.accepts(g.percent(u, round, target))) {
				continue
			}
			if order.rank != nil {
				o.rank = order.rank(target)
			}
			if o.betterThan(best) {
				best = o
			}
		}
		if order.dealt && best.round != nil {
			break
		}
	}
	return best
}

func (g *gunnery) says(kind string, u *Unit, word string) bool {
	o, given := g.subject(u).First(g.standing, kind)
	return given && o.Has(word)
}

// expect counts one attack against its target.
func (g *gunnery) expect(u *Unit, round *kit.Round, target *Unit) {
	if isAntiArmor(round, target) {
		g.struck[target.ID] += (whole - g.struck[target.ID]) * g.armorShare(u, round, target) / whole
	} else {
		g.pooled[target.ID] += g.halfPoints(u, round, target)
	}
}

// survival returns how much of a target should outlast the shots so far.
func (g *gunnery) survival(target *Unit) int {
	return (whole - g.struck[target.ID]) * (whole - g.tableShare(g.pooled[target.ID], target)) / whole
}

// armorShare returns how much of an AFV one attack should take.
func (b *Board) armorShare(u *Unit, round *kit.Round, target *Unit) int {
	one, two := b.aim(u, round, target).prospects()
	if target.Strength == 1 {
		return one
	}
	return (one + two) / 2
}

// tableShare returns how much of a target some half points of conventional fire should take, with
// a suppression for a part. It rises evenly between columns, so that a little fire counts for a little.
func (b *Board) tableShare(halves int, target *Unit) int {
	shares := [kit.Eliminate + 1]int{kit.Suppress: 250, kit.Hit: whole - 400*(target.Strength-1), kit.Eliminate: whole}
	if target.isAFV() {
		shares = [...]int{0, 60, 60, 60}
	}
	if target.Suppressed {
		shares[kit.Suppress] = 0
	}
	defense, lowFire, lowShare := b.defense(target), 0, 0
	for _, column := range b.Columns {
		fire, share := 2*defense*column.Fire/column.Defense, 0
		for _, result := range column.Results {
			share += shares[result] / kit.Die
		}
		if halves < fire {
			return lowShare + (share-lowShare)*(halves-lowFire)/(fire-lowFire)
		}
		lowFire, lowShare = fire, share
	}
	return lowShare
}

// worth returns what a round should take from a target in victory points, if it has all of the unit's rate.
func (g *gunnery) worth(u *Unit, round *kit.Round, target *Unit) int {
	share := 0
	if isAntiArmor(round, target) {
		share = g.armorShare(u, round, target) * g.survival(target) / whole
	} else {
		before := g.pooled[target.ID]
		share = (g.tableShare(before+g.halfPoints(u, round, target), target) - g.tableShare(before, target)) * (whole - g.struck[target.ID]) / whole
	}
	return share * target.Worth * target.Strength * g.firesLeft(u, round)
}

// percent returns the chance that one fire takes a step from an AFV, or that all the conventional
// fire that a unit has left, with that already aimed, has any result on another target.
func (g *gunnery) percent(u *Unit, round *kit.Round, target *Unit) int {
	switch {
	case isAntiArmor(round, target):
		one, _ := g.aim(u, round, target).prospects()
		if u.Strength > 1 {
			one += one * (whole - one) / whole
		}
		return one / 10
	case target.isAFV():
		return 0
	}
	halves := g.pooled[target.ID] + g.halfPoints(u, round, target)*u.Strength*g.firesLeft(u, round)
	return 100 - 10*g.tableChances(halves/2, g.defense(target))[kit.NoEffect]
}

// byStanding has some units fire at some targets as their discipline allows. may, if given, limits them further.
func (g *gunnery) byStanding(firers, targets []*Unit, may func(u *Unit, round *kit.Round, target *Unit) bool) {
	for _, u := range firers {
		if g.mayFire(u, g.when) != nil {
			continue
		}
		d, from := g.subject(u).Fire(g.standing), g.body(u).Hex
		order := brief{targets: targets, rank: func(target *Unit) int { n, _ := g.rank(d, target); return n }}
		// No fire is withheld in a close assault, where discipline only chooses among targets [16].
		if g.when != inCloseAssault {
			order.targets = those(targets, func(target *Unit) bool {
				_, wanted := g.rank(d, target)
				return wanted && d.Covers(from, target.Hex, g.firedLately(target))
			})
			order.accepts = func(percent int) bool { return d.Accepts(percent, !g.body(u).Up || g.when == asOpportunity) }
		}
		order.may = func(round *kit.Round, target *Unit) bool {
			return usesRound(d, round.Ammo, g.when) && (may == nil || may(u, round, target))
		}
		g.fire(u, order)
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
