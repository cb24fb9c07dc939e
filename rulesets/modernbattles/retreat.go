package modernbattles

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

// retreatUnits has units retreat one after another [7.7]. Their owner is asked
// only if one of them has more than one way to go.
type retreatUnits struct {
	Units    []UnitID `json:"units"`
	Distance int      `json:"distance"`
}

func (retreatUnits) StepName() string { return "retreat-units" }

func (s retreatUnits) Do(p *engine.Play) {
	b := BoardOf(p)
	units := slices.DeleteFunc(b.units(s.Units), func(u *Unit) bool { return u.Hex == hex.None })
	if len(units) == 0 {
		return
	}
	// The strongest go first, and so get the best of the room.
	slices.SortStableFunc(units, func(x, y *Unit) int { return y.Attack + y.Defense - x.Attack - x.Defense })
	choice := retreatChoice{Units: idsOf(units), Distance: s.Distance}
	if slices.ContainsFunc(units, func(u *Unit) bool { return len(b.routes(u, s.Distance)) > 1 }) {
		p.Push(choice)
		return
	}
	p.Push(choice.take(units[0], b.routes(units[0], s.Distance)[0])...)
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
		retreatAlong{Unit: u.ID, Path: r.path, Fate: r.fate},
		retreatUnits{Units: without(c.Units, u.ID), Distance: c.Distance},
	}
}

func (c retreatChoice) toward(b *Board, u *Unit, goal hex.Hex) []engine.Step {
	return c.take(u, pick(b, u.Side, b.routes(u, c.Distance), goal))
}

func (c retreatChoice) Default(v engine.View, _ engine.Question) []engine.Step {
	b, _ := seen(v)
	return c.toward(b, b.Unit(c.Units[0]), hex.None)
}

func (c retreatChoice) Read(v engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	b, _ := seen(v)
	u, err := subject(b.units(c.Units), o)
	if err != nil {
		return engine.Answer{}, err
	}
	if goal := o.Hexes("toward"); goal != nil {
		return engine.Then(c.toward(b, u, goal[0])...)
	}
	named := o.Hexes("")
	routes := b.routes(u, c.Distance)
	for _, r := range routes {
		if r.end() == named[len(named)-1] && !slices.ContainsFunc(named, func(h hex.Hex) bool { return !slices.Contains(r.path, h) }) {
			return engine.Then(c.take(u, r)...)
		}
	}
	return engine.Answer{}, b.refuseRoute(u, named, c.Distance, routes[0]).Try("It can retreat to %s.", listHexes(ends(routes), "or"))
}

// subject returns the first of some units that an order, or the `for` of a
// standing order, names. A standing order for no unit in particular takes the first.
func subject(units []*Unit, o orders.Order) (*Unit, error) {
	names := slices.Concat(o.Units(""), o.Units("for"))
	for _, u := range units {
		if len(names) == 0 || u.namedIn(names) {
			return u, nil
		}
	}
	return nil, engine.ErrOtherQuestion
}

// refuseRoute says what is wrong with the hexes that a player named for a
// retreat, given one of the routes that the rules allow.
func (b *Board) refuseRoute(u *Unit, named []hex.Hex, distance int, allowed route) *engine.Refusal {
	rules := b.rules.exclusive.Retreats()
	from, full := u.Hex, hex.None
	for _, h := range named {
		if refusal := b.refuseRetreatInto(u, from, h); refusal != nil {
			return refusal
		}
		if from = h; !b.hasRoom(u, h) {
			full = h
		}
	}
	switch away := u.Hex.Distance(from); {
	case away != distance-allowed.short:
		return engine.Refuse("7.74", "%s must end its retreat %s from %s, and %s is %d away", u, count(distance-allowed.short, "hex"), u.Hex, from, away)
	case full != hex.None && allowed.displaces == 0:
		return engine.Refuse("7.73", "%s is full, and %s has a way that displaces nobody", full, u)
	}
	return engine.Refuse(rules.Case, "The rules of retreat do not let %s take that way while it has a better", u)
}

// refuseRetreatInto says what bars a hex to a retreating unit, or returns nil.
func (b *Board) refuseRetreatInto(u *Unit, from, h hex.Hex) *engine.Refusal {
	if b.Hostile(h, u.Side) {
		return engine.Refuse("5.12", "%s cannot retreat into %s, which the enemy holds", u, h)
	}
	if enemy := b.Controller(h, u.Side); enemy != nil {
		return engine.Refuse("7.71", "%s cannot retreat into %s, which is in the zone of control of %s", u, h, enemy)
	}
	if !from.Touches(h) {
		return nil
	}
	if _, bar := b.rules.exclusive.Passage(u.Counter, b.Crossing(from, h)); bar != nil {
		return engine.Refuse(bar.Case, "%s cannot retreat from %s to %s: %s", u, from, h, bar.Reason)
	}
	return nil
}

// retreatAlong carries out a retreat, stopping wherever a friend must make way.
type retreatAlong struct {
	Unit UnitID    `json:"unit"`
	Path []hex.Hex `json:"path"`
	Fate fate      `json:"fate,omitempty"`
}

func (retreatAlong) StepName() string { return "retreat" }

func (s retreatAlong) Do(p *engine.Play) {
	b := BoardOf(p)
	u := b.Unit(s.Unit)
	for i := slices.Index(s.Path, u.Hex) + 1; i < len(s.Path); i++ {
		if crowding := s.Fate == crowds && i == len(s.Path)-1; !crowding && !b.hasRoom(u, s.Path[i]) {
			way := gangway{Hex: s.Path[i], Behind: s.Path[:i], Ahead: s.Path[i+1:]}
			if b.shoves(way) != nil {
				p.Push(makeRoom{way}, s)
				return
			}
			s.Path, s.Fate = s.Path[:i], trapped // [7.82]
			break
		}
		if !walkUnit(p, u, s.Path[i]) {
			return
		}
	}
	if len(s.Path) > 1 {
		p.Announce(engine.Detail, b.seat(u.Side), s.Path, "%s retreats to %s", u, byWayOf(s.Path[1:]))
		b.Combat.Paths = with(b.Combat.Paths, s.Path)
	}
	rules := b.rules.exclusive.Retreats()
	if s.Fate == trapped {
		p.Push(eliminateUnits{Units: []UnitID{u.ID}, Why: ", unable to retreat [" + rules.TrappedCase + "]"})
	} else if excess := b.excess(u.Side, u.Hex); excess > 0 {
		p.Push(takeLosses{losses{Side: u.Side, Units: idsOf(b.stacked(u.Hex)), Need: excess, Crowding: true, Case: rules.CrowdingCase}})
	}
}

// byWayOf writes a path as its last hex and those before it.
func byWayOf(path []hex.Hex) string {
	last := len(path) - 1
	if last == 0 {
		return path[0].String()
	}
	return path[last].String() + " by " + hex.Join(path[:last], " ")
}
