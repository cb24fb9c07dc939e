package modernbattles

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/retreat"
	"github.com/umpire/umpire/engine/roster"
)

// gangway is a full hex that a retreating or displaced unit has to enter [7.81].
type gangway = retreat.Gangway

// shove is one unit's step out of the way.
type shove struct {
	unit UnitID
	to   hex.Hex
	rank int
}

func (s shove) End() hex.Hex { return s.to }

// stepsAside returns every step that a unit could take out of a hex, whether or
// not there is room at the end of it.
func (b *Board) stepsAside(h hex.Hex, behind []hex.Hex) []shove {
	var steps []shove
	for _, u := range b.stacked(h) {
		if b.rules.exclusive.Immovable(u.Counter) {
			continue
		}
		for side := range hex.Directions {
			// A chain makes room for one unit, which is not enough in a stack that began over the limit.
			to := h.Neighbor(side)
			if step, ok := b.retreatStep(u, h, side); ok && !slices.Contains(behind, to) && b.excess(u.Side, to) <= 0 {
				steps = append(steps, shove{unit: u.ID, to: to, rank: step.Rank})
			}
		}
	}
	return steps
}

// shoves returns the ways of making room that the rules allow. A unit is
// displaced twice, or displaces another, only if nothing else will do [7.82].
func (b *Board) shoves(g gangway) []shove {
	var aside, ahead, chained []shove
	for _, s := range b.stepsAside(g.Hex, g.Behind) {
		switch {
		case !b.HasRoom(b.Unit(s.unit), s.to):
			chained = append(chained, s)
		case slices.Contains(g.Ahead, s.to):
			ahead = append(ahead, s)
		default:
			aside = append(aside, s)
		}
	}
	allowed := aside
	if allowed == nil {
		allowed = ahead
	}
	if allowed == nil {
		allowed = slices.DeleteFunc(chained, func(s shove) bool { return !b.canClear(g.Onward(s.to)) })
	}
	var best []shove
	for _, s := range allowed {
		if !slices.ContainsFunc(allowed, func(other shove) bool { return other.unit == s.unit && other.rank < s.rank }) {
			best = append(best, s)
		}
	}
	return best
}

// canClear reports whether some chain of displacements leads from a full hex to
// one with room.
func (b *Board) canClear(g gangway) bool {
	return g.CanClear(func(from hex.Hex, to func(hex.Hex, bool)) {
		for _, s := range b.stepsAside(from, g.Behind) {
			to(s.to, b.HasRoom(b.Unit(s.unit), s.to))
		}
	})
}

// clear makes room as the default would, on a board used for looking ahead.
func (b *Board) clear(g gangway) bool {
	shoves := b.shoves(g)
	if shoves == nil {
		return false
	}
	s := pick(b, b.Unit(shoves[0].unit).Side, shoves, hex.None)
	if !b.HasRoom(b.Unit(s.unit), s.to) && !b.clear(g.Onward(s.to)) {
		return false
	}
	b.put(b.Unit(s.unit), s.to)
	return true
}

// makeRoom displaces one unit, and asks its owner how if he has a choice.
type makeRoom struct{ gangway }

func (makeRoom) StepName() string { return "make-room" }

func (s makeRoom) Do(p *engine.Play) {
	b := BoardOf(p)
	if shoves := b.shoves(s.gangway); len(shoves) == 1 {
		p.Push(b.giveWay(s.gangway, shoves[0])...)
		return
	}
	p.Push(displacementChoice(s))
}

func (b *Board) giveWay(g gangway, s shove) []engine.Step {
	step := displaceUnit{Unit: s.unit, To: s.to}
	if b.HasRoom(b.Unit(s.unit), s.to) {
		return []engine.Step{step}
	}
	return []engine.Step{makeRoom{g.Onward(s.to)}, step}
}

// displacementChoice asks which unit makes way, and where it goes.
type displacementChoice struct{ gangway }

func (displacementChoice) StepName() string { return "displacement-choice" }

// movers returns the units that could make way.
func (b *Board) movers(shoves []shove) []*Unit {
	var ids []UnitID
	for _, s := range shoves {
		ids = append(ids, s.unit)
	}
	return b.units(slices.Compact(ids))
}

func shovesOf(u *Unit, shoves []shove) []shove {
	return slices.DeleteFunc(slices.Clone(shoves), func(s shove) bool { return s.unit != u.ID })
}

func (c displacementChoice) Questions(position engine.Position) []engine.Question {
	b := position.(*Board)
	units := b.movers(b.shoves(c.gangway))
	return retreat.DisplaceQuestions(b.seat(units[0].Side), about(units))
}

func (c displacementChoice) Default(v engine.View, _ engine.Question) []engine.Step {
	b, side := Seen(v)
	return b.giveWay(c.gangway, pick(b, side, b.shoves(c.gangway), hex.None))
}

func (c displacementChoice) Read(v engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	b, side := Seen(v)
	shoves := b.shoves(c.gangway)
	u, err := roster.Subject(b.movers(shoves), o, (*Unit).namedIn)
	if err != nil {
		return engine.Answer{}, err
	}
	shoves = shovesOf(u, shoves)
	way, err := retreat.ReadDisplacement(o, shoves,
		func(goal hex.Hex) shove { return pick(b, side, shoves, goal) },
		func(h hex.Hex) *engine.Refusal { return c.refuse(b, u, h, shoves[0]) })
	if err != nil {
		return engine.Answer{}, err
	}
	return engine.Then(b.giveWay(c.gangway, way)...)
}

// refuse says why a unit cannot make way into a hex, given a step that it can take.
func (c displacementChoice) refuse(b *Board, u *Unit, h hex.Hex, allowed shove) *engine.Refusal {
	switch refusal := c.Refuse("7.81", u.Name, h, b.refuseRetreatInto(u, u.Hex, h)); {
	case refusal != nil:
		return refusal
	case !b.HasRoom(u, h) && b.HasRoom(u, allowed.to):
		return engine.Refuse("7.82", "%s is full, and %s has a way that displaces nobody", h, u)
	case slices.Contains(c.Ahead, h):
		return engine.Refuse("7.82", "%s would be displaced again in %s, which the retreat has yet to enter", u, h)
	}
	return engine.Refuse("7.81", "%s makes way as if it were retreating, and the rules of retreat do not let it take %s while it has a better hex", u, h)
}

// displaceUnit moves a unit out of the way. It is no longer where the combat
// phase found it, so its obligations lapse.
type displaceUnit struct {
	Unit UnitID  `json:"unit"`
	To   hex.Hex `json:"to"`
}

func (displaceUnit) StepName() string { return "displace" }

func (s displaceUnit) Do(p *engine.Play) {
	b := BoardOf(p)
	u := b.Unit(s.Unit)
	from := u.Hex
	retreat.AnnounceDisplacement(p, b.seat(u.Side), b.called(u), u.Hex, s.To)
	if b.Phase == CombatPhase { // a bomb's retreat costs a gun nothing [7.82]
		u.Status = u.Status&^(mustAttack|mustBeAttacked) | displaced
	}
	if walkInPlay(p, u, s.To) {
		cancelBarrages(p, from, u)
	}
}
