package modernbattles

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/retreat"
	"github.com/umpire/umpire/engine/roster"
)

// retreatUnits has units retreat one after another [7.7]. Their owner is asked
// only if one of them has more than one way to go, or their order matters.
type retreatUnits struct {
	Units    []UnitID `json:"units"`
	Distance int      `json:"distance"`
}

// Retreat returns the steps in which some units retreat, side by side.
func (b *Board) Retreat(units []*Unit, distance int) []engine.Step {
	var steps []engine.Step
	for _, group := range b.bySide(idsOf(units)) {
		steps = append(steps, retreatUnits{Units: group, Distance: distance})
	}
	return steps
}

func (retreatUnits) StepName() string { return "retreat-units" }

func (s retreatUnits) Do(p *engine.Play) {
	b := BoardOf(p)
	units := slices.DeleteFunc(b.units(s.Units), func(u *Unit) bool { return u.Hex == hex.None })
	if len(units) == 0 {
		return
	}
	routes := map[*Unit][]route{}
	for _, u := range units {
		routes[u] = b.routes(u, s.Distance)
	}
	// By default a unit that is hemmed in waits for the others to clear its way.
	// Of those, the one with the fewest ways goes first, lest a friend take its
	// only one, and then the strongest, who so gets the best of the room.
	slices.SortStableFunc(units, func(x, y *Unit) int {
		rx, ry := routes[x], routes[y]
		return cmp.Or(cmp.Compare(rx[0].fate, ry[0].fate), rx[0].displaces-ry[0].displaces, len(rx)-len(ry), y.Attack+y.Defense-x.Attack-x.Defense)
	})
	choice := retreatChoice{Units: idsOf(units), Distance: s.Distance}
	if slices.ContainsFunc(units, func(u *Unit) bool { return len(routes[u]) > 1 }) || b.orderMatters(units, s.Distance) {
		p.Push(choice)
		return
	}
	p.Push(choice.take(units[0], routes[units[0]][0])...)
}

// orderMatters reports whether one of some units, each with a single route, would
// by going first change the retreat of another.
func (b *Board) orderMatters(units []*Unit, distance int) bool {
	for _, first := range units {
		taken := b.routes(first, distance)[0]
		for _, u := range lists.Without(units, first) {
			if taken.displaces > 0 {
				return true
			}
			after := b.clone()
			if after.put(after.Unit(first.ID), hex.None); taken.fate != trapped {
				after.put(after.Unit(first.ID), taken.End())
			}
			same := func(x, y route) bool { return compareRoutes(x, y) == 0 && slices.Equal(x.Path, y.Path) }
			if !slices.EqualFunc(b.routes(u, distance), after.routes(after.Unit(u.ID), distance), same) {
				return true
			}
		}
	}
	return false
}

// retreatChoice asks which of some units retreats next, and by what route.
type retreatChoice retreatUnits

func (retreatChoice) StepName() string { return "retreat-choice" }

func (c retreatChoice) Questions(position engine.Position) []engine.Question {
	b := position.(*Board)
	units := b.units(c.Units)
	return []engine.Question{{
		Seat: b.seat(units[0].Side), Kind: "retreat", Mode: engine.Choice, Verbs: []string{"retreat"},
		About: about(units), Facts: map[string]int{"distance": c.Distance},
	}}
}

func (c retreatChoice) take(u *Unit, r route) []engine.Step {
	return []engine.Step{
		retreatAlong{Unit: u.ID, Path: r.Path, Fate: r.fate},
		retreatUnits{Units: lists.Without(c.Units, u.ID), Distance: c.Distance},
	}
}

func (c retreatChoice) toward(b *Board, u *Unit, goal hex.Hex) []engine.Step {
	return c.take(u, pick(b, u.Side, b.routes(u, c.Distance), goal))
}

func (c retreatChoice) Default(v engine.View, q engine.Question) []engine.Step {
	b, _ := Seen(v)
	units := b.units(c.Units)
	first := slices.IndexFunc(units, func(u *Unit) bool { return u.namedIn(q.About) })
	return c.toward(b, units[first], hex.None)
}

func (c retreatChoice) Read(v engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	b, _ := Seen(v)
	u, err := roster.Subject(b.units(c.Units), o, (*Unit).namedIn)
	if err != nil {
		return engine.Answer{}, err
	}
	if goal := o.Hexes("toward"); goal != nil {
		return engine.Then(c.toward(b, u, goal[0])...)
	}
	named := o.Hexes("")
	routes := b.routes(u, c.Distance)
	for _, r := range routes {
		if r.Fits(named) {
			return engine.Then(c.take(u, r)...)
		}
	}
	return engine.Answer{}, b.refuseRoute(u, named, c.Distance, routes[0]).Try("It can retreat to %s.", orders.ListHexes(retreat.Ends(routes), "or"))
}

// retreatAlong carries out a retreat, stopping wherever a friend must make way.
type retreatAlong struct {
	Unit UnitID       `json:"unit"`
	Path retreat.Path `json:"path"`
	Fate fate         `json:"fate,omitempty"`
}

func (retreatAlong) StepName() string { return "retreat" }

func (s retreatAlong) Do(p *engine.Play) {
	b := BoardOf(p)
	u := b.Unit(s.Unit)
	for i := slices.Index(s.Path, u.Hex) + 1; i < len(s.Path); i++ {
		if crowding := s.Fate == crowds && i == len(s.Path)-1; !crowding && !b.HasRoom(u, s.Path[i]) {
			way := s.Path.Gangway(i)
			if b.shoves(way) != nil {
				p.Push(makeRoom{way}, s)
				return
			}
			s.Path, s.Fate = s.Path[:i], trapped // [7.82]
			break
		}
		if !walkInPlay(p, u, s.Path[i]) {
			return
		}
	}
	if len(s.Path) > 1 {
		p.Announce(engine.Detail, b.seat(u.Side), s.Path, "%s retreats to %s", b.called(u), hex.ByWayOf(s.Path[1:]))
		if b.Combat.Targets != nil {
			b.Combat.Paths = lists.With(b.Combat.Paths, []hex.Hex(s.Path))
		}
	}
	rules := b.rules.exclusive.Retreats()
	if s.Fate == trapped {
		why := ", unable to retreat"
		if len(s.Path) > 1 {
			why += " further"
		}
		p.Push(eliminateUnits{Units: []UnitID{u.ID}, Why: why + " [" + rules.TrappedCase(u.Counter) + "]"})
	} else if excess := b.excess(u.Side, u.Hex); excess > 0 {
		p.Push(takeLosses{losses{Side: u.Side, Units: idsOf(b.stacked(u.Hex)), Need: excess, Crowding: true, Case: rules.CrowdingCase}})
	}
}
