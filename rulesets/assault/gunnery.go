package assault

import (
	"cmp"

	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// gunnery chooses a side's shots. It works on that side's own copy of the board, so no choice
// can hang on anything hidden.
type gunnery struct {
	*Board
	side     *kit.Side
	standing []orders.Order
	when     occasion
	shots    []Shot
	// launched has the declared missiles that no line of the orders has yet answered for [10.A].
	launched []Shot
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
	// accepts judges a shot by its chance. If it is nil, the unit fires whatever that is.
	accepts func(round *kit.Round, target *Unit, percent int) bool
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
	// harmless says that it could take no step.
	harmless bool
}

func (o option) betterThan(other option) bool {
	return other.round == nil || cmp.Or(raised(o.harmless)-raised(other.harmless), o.rank-other.rank, other.worth-o.worth) < 0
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
	climbs := g.climbs(u)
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
			percent := g.percent(u, round, target)
			if order.accepts != nil && !order.accepts(round, target, percent) {
				continue
			}
			o := option{round: round, target: target, roof: roof, worth: g.worth(u, round, target), harmless: target.isAFV() && percent == 0}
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

// climbs reports whether a unit's standing orders let it fire from the roofs [12.B.2].
func (g *gunnery) climbs(u *Unit) bool {
	o, given := g.subject(u).First(g.standing, "roofs")
	return !given || !o.Has("never")
}

// undeclared reports whether it is too late for a unit to fire a round [10.A].
func (b *Board) undeclared(u *Unit, round *kit.Round) bool {
	return b.Declared && round.Ammo == kit.Msl && !b.body(u).Up
}
