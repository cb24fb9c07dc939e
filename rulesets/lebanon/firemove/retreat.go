package firemove

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/retreat"
)

// retreatUnits has the losers of a combat retreat one after another [8.3], unless one of
// them offers stiff resistance before any has [8.4].
type retreatUnits struct {
	Units    []UnitID `json:"units"`
	Distance int      `json:"distance"`
	Begun    bool     `json:"begun,omitempty"`
}

func (retreatUnits) StepName() string { return "retreat-units" }

func (s retreatUnits) Do(p *engine.Play) {
	b := BoardOf(p)
	if s.Units = lists.Where(s.Units, func(id UnitID) bool { return b.Unit(id).Hex != hex.None }); s.Units == nil {
		return
	}
	c := retreatChoice(s)
	if units := c.movers(b); s.Begun && len(units) == 1 {
		if routes := c.routes(b, units[0]); len(routes) == 1 {
			p.Push(c.take(units[0], routes[0])...)
			return
		}
	}
	p.Push(c)
}

// retreatChoice asks one seat which of its units retreats next and how, or whether it resists.
type retreatChoice retreatUnits

func (retreatChoice) StepName() string { return "retreat-choice" }

// movers returns the units of the seat that is asked. The leader of an attack goes first.
func (c retreatChoice) movers(b *Board) []*Unit {
	units := b.units(c.Units)
	if own := lists.Where(units, func(u *Unit) bool { return u.Seat() == b.Acting }); own != nil {
		return own
	}
	return lists.Where(units, func(u *Unit) bool { return u.Seat() == units[0].Seat() })
}

func (c retreatChoice) routes(b *Board, u *Unit) []route {
	return b.routes(u, min(c.Distance, longestRetreat), b.Combat.Bombardment)
}

func (c retreatChoice) Questions(position engine.Position) []engine.Question {
	units := c.movers(position.(*Board))
	return []engine.Question{{
		Seat: units[0].Seat(), Kind: "retreat", Mode: engine.Choice, Verbs: []string{"retreat", "resist"},
		About: About(units), Facts: map[string]int{"distance": c.Distance, "steps": leastLoss(units).Steps()},
	}}
}

func (c retreatChoice) take(u *Unit, r route) []engine.Step {
	steps := []engine.Step{
		retreatAlong{Unit: u.ID, Path: r.Path, Short: r.Short, Stays: r.Stays},
		retreatUnits{Units: lists.Without(c.Units, u.ID), Distance: c.Distance, Begun: true},
	}
	if r.Displaces {
		return lists.With([]engine.Step{makeRoom{gangwayOf(r.Path)}}, steps...)
	}
	return steps
}

func resist(u *Unit) []engine.Step {
	return []engine.Step{reduceUnit{Unit: u.ID, Why: ", in stiff resistance [8.4]"}}
}

// costly reports whether the retreat would take a step from any of some units.
func (c retreatChoice) costly(b *Board, units []*Unit) bool {
	return slices.ContainsFunc(units, func(u *Unit) bool { return c.routes(b, u)[0].Short })
}

// Default resists if a retreat would cost a step too. Otherwise it takes the safest way.
func (c retreatChoice) Default(v engine.View, q engine.Question) []engine.Step {
	b := Seen(v)
	units := c.movers(b)
	if !c.Begun && c.costly(b, units) {
		return resist(leastLoss(units))
	}
	u := c.first(b, lists.Where(units, func(u *Unit) bool { return u.namedIn(q.About) }))
	return c.take(u, b.pickRoute(u, c.routes(b, u), hex.None))
}

// first returns the unit that is best sent first, where no order says.
func (c retreatChoice) first(b *Board, units []*Unit) *Unit {
	return slices.MinFunc(units, func(x, y *Unit) int { return hemmedInLast(c.routes(b, x), c.routes(b, y)) })
}

func (c retreatChoice) Read(v engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	b := Seen(v)
	units := c.movers(b)
	u, err := subject(units, o)
	switch {
	case err != nil:
		return engine.Answer{}, err
	case o.Verb == "resist" || o.Has("resist"):
		return c.readResistance(b, u, o)
	case o.Role == orders.Standing && !o.Has("for"):
		u = c.first(b, units)
	}
	routes, named := c.routes(b, u), o.Hexes("")
	if i := slices.IndexFunc(routes, func(r route) bool { return named != nil && r.Fits(named) }); i >= 0 {
		return engine.Then(c.take(u, routes[i])...)
	}
	// Hexes that were named before the die fell still give a direction.
	if named == nil || o.Regardless {
		goals := slices.Concat(named, o.Hexes("toward"))
		return engine.Then(c.toward(b, u, goals[len(goals)-1])...)
	}
	refusal := c.refuseRoute(b, u, named, routes[0])
	if ways := lists.Where(routes, func(r route) bool { return r.Steps() > 0 }); ways != nil {
		return engine.Answer{}, refusal.Try("It can retreat to %s.", orders.ListHexes(retreat.Ends(ways), "or"))
	}
	if c.Begun {
		return engine.Answer{}, refusal.Try("It has no way out: retreat another unit first, or write `default`.")
	}
	return engine.Answer{}, refusal.Try("It has no way out: write `resist %s`.", u)
}

// toward follows an order that only gives a direction, which never throws a unit away.
func (c retreatChoice) toward(b *Board, u *Unit, goal hex.Hex) []engine.Step {
	units := c.movers(b)
	if !c.Begun && slices.ContainsFunc(units, func(u *Unit) bool { return c.routes(b, u)[0].fatal(u) }) {
		return resist(leastLoss(units))
	}
	return c.take(u, b.pickRoute(u, c.routes(b, u), goal))
}

// readResistance reads `resist`. A standing order does not give up a unit that could get
// away, unless it says `always`.
func (c retreatChoice) readResistance(b *Board, u *Unit, o orders.Order) (engine.Answer, error) {
	if c.Begun {
		return engine.Answer{}, engine.Refuse("8.4", "Stiff resistance takes the place of the whole retreat, and this one has begun").
			Try("Write `retreat %s toward HEX`, or `default`.", u)
	}
	if o.Units("") == nil && o.Units("for") == nil {
		u = leastLoss(c.movers(b))
	}
	if o.Role == orders.Standing && !o.Has("always") && u.Steps() == 1 && !c.costly(b, c.movers(b)) {
		return engine.Answer{}, engine.ErrOtherQuestion
	}
	return engine.Then(resist(u)...)
}

// refuseRoute says what is wrong with the hexes that a player named for a retreat, given
// one of the routes that the rules allow.
func (c retreatChoice) refuseRoute(b *Board, u *Unit, named []hex.Hex, allowed route) *engine.Refusal {
	from := u.Hex
	for _, h := range lessOne(named, u.Hex) {
		if refusal := b.refuseRetreatInto(u, from, h); refusal != nil {
			return refusal
		}
		from = h
	}
	switch away := u.Hex.Distance(from); {
	case away != allowed.Steps():
		return engine.Refuse("8.3", "%s must end its retreat %s from %s, and %s is %d away", u, orders.Counted(allowed.Steps(), "hex"), u.Hex, from, away)
	case b.At(from) != nil && !allowed.Displaces:
		return engine.Refuse("8.3.1", "%s holds %s, and %s cannot displace it while it has a vacant hex, or if that unit has nowhere to go", from, b.At(from), u)
	case b.Combat.Bombardment && !b.flees(u, from) && b.flees(u, allowed.End()):
		return engine.Refuse("8.1.5", "%s must end further from the nearest enemy if it can, and %s is not", u, from)
	case !homeward(u, from) && homeward(u, allowed.End()):
		return engine.Refuse("8.3", "%s must end nearer to its own map edge if it can, and %s is not", u, from)
	}
	return engine.Refuse("8.3", "No retreat of %s leads by %s: each hex must be one further from %s, and vacant if any way is", u, hex.Join(named, " "), u.Hex)
}

// refuseRetreatInto says what bars a hex to a retreating unit, or returns nil.
func (b *Board) refuseRetreatInto(u *Unit, from, h hex.Hex) *engine.Refusal {
	if refusal := b.barsHex(u, h, "8.3"); refusal != nil {
		return refusal
	}
	if enemy := b.controller(h, u.Side()); enemy != nil {
		return engine.Refuse("6.2", "%s cannot retreat into %s, which is in the zone of control of %s", u, h, enemy)
	}
	if side, touches := from.Toward(h); touches && !b.mayRetreat(u, from, side) {
		return engine.Refuse("8.3", "No unit may cross the hexside between %s and %s", from, h)
	}
	return nil
}

// retreatAlong carries out one unit's retreat, whose last hex is vacant by now.
type retreatAlong struct {
	Unit  UnitID       `json:"unit"`
	Path  retreat.Path `json:"path"`
	Short bool         `json:"short,omitempty"`
	Stays bool         `json:"stays,omitempty"`
}

func (retreatAlong) StepName() string { return "retreat" }

func (s retreatAlong) Do(p *engine.Play) {
	b := BoardOf(p)
	u := b.Unit(s.Unit)
	if u.Side() != b.Phasing {
		b.Combat.Path = s.Path
	}
	if s.Stays {
		p.Push(reduceUnit{Unit: u.ID, Why: ", rather than displace a friend [8.3.1]"})
		return
	}
	if s.Path.Steps() == 0 {
		p.Push(eliminateUnit{Unit: u.ID, Why: ", unable to retreat [8.3]"})
		return
	}
	p.Announce(engine.Detail, u.Seat(), s.Path, "%s retreats to %s", u, hex.ByWayOf(s.Path[1:]))
	if Walk(p, u, s.Path[1:]...); s.Short {
		p.Push(reduceUnit{Unit: u.ID, Why: ", since its retreat falls short [8.3]"})
	}
}
