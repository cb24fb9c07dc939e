package modernbattles

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/retreat"
	"github.com/umpire/umpire/engine/roster"
)

// advances returns how a victor may follow the paths of retreat [7.95], shortest
// first. It may stop wherever there is room [7.92], and ignores zones of control
// [7.93], but not ground that it could never enter.
func (b *Board) advances(u *Unit) []retreat.Path {
	if b.rules.exclusive.BarsAdvance(b, u) != nil {
		return nil
	}
	return retreat.Advances(u.Hex, b.rules.exclusive.Pursuit(b, b.Combat.Paths), func(from hex.Hex, side hex.Direction) bool {
		_, ok := b.stepCost(u, from, side)
		return ok && b.mayAdvanceInto(u, from.Neighbor(side))
	}, func(h hex.Hex) bool { return b.HasRoom(u, h) })
}

// mayAdvanceInto reports whether the enemy has given up a hex. A stronghold falls
// only to an attack on it that routs or destroys its defenders.
func (b *Board) mayAdvanceInto(u *Unit, h hex.Hex) bool {
	c := b.Combat
	stormed := slices.Contains(c.Targets, h) && (c.Result.Routs() || c.Result == Exchange)
	return h != u.Hex && !b.HoldsEnemy(u.Side, h) && !b.shuns(u, h) && (stormed || !b.Hostile(h, u.Side))
}

// offerAdvance asks the victor whether to advance, if any of his units that
// fought from an adjacent hex can [7.91] [7.94].
type offerAdvance struct {
	Side  Side     `json:"side"`
	Units []UnitID `json:"units"`
	// Further says that an order has already sent some forward. Standing orders
	// then have no say over the rest.
	Further bool `json:"further,omitempty"`
}

func (offerAdvance) StepName() string { return "offer-advance" }

func (s offerAdvance) Do(p *engine.Play) {
	b := BoardOf(p)
	s.Units = idsOf(slices.DeleteFunc(b.units(s.Units), func(u *Unit) bool { return u.Hex == hex.None || b.advances(u) == nil }))
	if s.Units != nil {
		p.Push(advanceChoice(s))
	}
}

// advanceChoice is that question.
type advanceChoice offerAdvance

func (advanceChoice) StepName() string { return "advance-choice" }

func (c advanceChoice) Questions(position engine.Position) []engine.Question {
	b := position.(*Board)
	q := retreat.AdvanceQuestion(b.seat(c.Side), about(b.units(c.Units)), c.Further)
	for _, path := range b.Combat.Paths {
		q.About = append(q.About, path[0].String())
	}
	if c.Side == b.Phasing {
		q.Mode, q.Key = engine.Offer, b.turnKey()
	}
	return []engine.Question{q}
}

// Default leaves the victors in question where they are [7.96].
func (c advanceChoice) Default(v engine.View, q engine.Question) []engine.Step {
	b, _ := Seen(v)
	others := slices.DeleteFunc(b.units(c.Units), func(u *Unit) bool { return u.namedIn(q.About) })
	if len(others) == len(c.Units) {
		return nil // the question is about the hex, and so about them all
	}
	return []engine.Step{offerAdvance{Side: c.Side, Units: idsOf(others)}}
}

func (c advanceChoice) Read(v engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	b, _ := Seen(v)
	b = b.clone()
	a := retreat.ReadAdvance(o, about(b.units(c.Units)))
	units, err := c.chosen(b, a.Names, o)
	if err != nil {
		return engine.Answer{}, err
	}
	return retreat.Victors[*Unit]{
		Send: func(u *Unit) (engine.Step, error) {
			path, err := c.path(b, u, a)
			if err == nil {
				b.put(u, path.End())
			}
			return advanceUnit{Unit: u.ID, Path: path}, err
		},
		Remark: func(text string) engine.Step { return remark{Side: c.Side, Text: text} },
		Offer: func(but []*Unit, further bool) engine.Step {
			rest := slices.DeleteFunc(b.units(c.Units), func(u *Unit) bool { return slices.Contains(but, u) })
			return offerAdvance{Side: c.Side, Units: idsOf(rest), Further: further}
		},
	}.Answer(a, units)
}

// chosen returns the units that an order sends forward, given those that it lists.
func (c advanceChoice) chosen(b *Board, names []string, o orders.Order) ([]*Unit, error) {
	victors := b.units(c.Units)
	if o.Role == orders.Standing {
		// `for` may have named the hex fought over, and then all are meant.
		named := slices.DeleteFunc(slices.Clone(victors), func(u *Unit) bool { return !u.namedIn(o.Units("for")) })
		if len(named) > 0 {
			return named, nil
		}
	}
	if names == nil {
		return victors, nil
	}
	if !slices.ContainsFunc(b.units(slices.Concat(b.Combat.Attackers, b.Combat.Guns, b.Combat.Defenders)), func(u *Unit) bool {
		return u.Side == c.Side && u.namedIn(names)
	}) {
		return nil, engine.ErrOtherQuestion
	}
	return b.findAll(c.Side, names)
}

// path returns where an order takes one unit.
func (c advanceChoice) path(b *Board, u *Unit, a retreat.Advance) (retreat.Path, error) {
	fought := slices.Contains(b.Combat.Attackers, u.ID) || slices.Contains(b.Combat.Defenders, u.ID)
	if err := u.Present(); err != nil {
		return nil, err
	}
	if !fought {
		return nil, engine.Refuse("7.94", "%s did not fight this combat from an adjacent hex, and cannot advance", u).
			Try("%s can.", roster.All(b.units(c.Units)))
	}
	if bar := b.rules.exclusive.BarsAdvance(b, u); bar != nil {
		return nil, engine.Refuse(bar.Case, "%s cannot advance: %s", u, bar.Reason)
	}
	options := b.advances(u)
	if options == nil || !slices.Contains(c.Units, u.ID) {
		return nil, engine.Refuse("7.95", "%s has no hex of the path of retreat to advance into", u)
	}
	if path, ok := a.Path(options); ok {
		return path, nil
	}
	return nil, engine.Refuse("7.95", "%s cannot advance to %s: it must keep to the path of retreat, and stop where there is room", u, a.Goal).
		Try("It can advance to %s.", orders.ListHexes(retreat.Ends(options), "or"))
}

// advanceUnit moves a victor forward.
type advanceUnit struct {
	Unit UnitID    `json:"unit"`
	Path []hex.Hex `json:"path"`
}

func (advanceUnit) StepName() string { return "advance" }

func (s advanceUnit) Do(p *engine.Play) {
	b := BoardOf(p)
	u := b.Unit(s.Unit)
	retreat.AnnounceAdvance(p, b.seat(u.Side), b.called(u), u.Hex, s.Path)
	walkInPlay(p, u, s.Path...)
}
