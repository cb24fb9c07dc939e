package firemove

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/retreat"
	"github.com/umpire/umpire/engine/roster"
)

// advances returns how a victor may follow the path of retreat, shortest first. It may
// stop in any vacant hex of it, and ignores zones of control [6.2] [8.5].
func (b *Board) advances(u *Unit) []retreat.Path {
	if u.Hex == hex.None {
		return nil
	}
	ahead := b.Combat.Path
	if len(ahead) > 0 && ahead[0] == u.Hex {
		ahead = ahead[1:]
	}
	return retreat.Advances(u.Hex, [][]hex.Hex{ahead}, func(from hex.Hex, side hex.Direction) bool {
		_, ok := b.groundCost(from, side)
		return ok && b.EnemyAt(from.Neighbor(side), u.Side()) == nil
	}, func(h hex.Hex) bool { return b.At(h) == nil })
}

// offerAdvance asks a seat whether to advance, if any of its victors can.
type offerAdvance struct {
	Units []UnitID `json:"units"`
	// Further says that an order has already sent some forward. Standing orders then have
	// no say over the rest.
	Further bool `json:"further,omitempty"`
}

func (offerAdvance) StepName() string { return "offer-advance" }

func (s offerAdvance) Do(p *engine.Play) {
	b := BoardOf(p)
	if s.Units = lists.Where(s.Units, func(id UnitID) bool { return b.advances(b.Unit(id)) != nil }); s.Units != nil {
		p.Push(advanceChoice(s))
	}
}

// advanceChoice is that question.
type advanceChoice offerAdvance

func (advanceChoice) StepName() string { return "advance-choice" }

func (c advanceChoice) Questions(position engine.Position) []engine.Question {
	b := position.(*Board)
	units := b.units(c.Units)
	q := retreat.AdvanceQuestion(units[0].Seat(), append(About(units), b.Combat.Target.String()), c.Further)
	if b.stillToAct(q.Seat) {
		q.Mode, q.Key = engine.Offer, b.turnKey()
	}
	return []engine.Question{q}
}

// Default leaves the victors in question where they are.
func (c advanceChoice) Default(v engine.View, q engine.Question) []engine.Step {
	others := lists.Where(c.Units, func(id UnitID) bool { return !Seen(v).Unit(id).namedIn(q.About) })
	if len(others) == len(c.Units) {
		return nil // the question is about the hex, and so about them all
	}
	return []engine.Step{offerAdvance{Units: others}}
}

func (c advanceChoice) Read(v engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	b := Seen(v).Clone()
	a := retreat.ReadAdvance(o, About(b.units(c.Units)))
	units, err := c.chosen(b, v.Seat(), a.Names, o)
	if err != nil {
		return engine.Answer{}, err
	}
	return retreat.Victors[*Unit]{
		Send: func(u *Unit) (engine.Step, error) {
			path, err := c.path(b, u, a)
			if err == nil {
				b.Put(u, path.End())
			}
			return advanceUnit{Unit: u.ID, Path: path}, err
		},
		Remark: func(text string) engine.Step { return remark{Seat: v.Seat(), Text: text} },
		Offer: func(but []*Unit, further bool) engine.Step {
			return offerAdvance{Units: lists.Where(c.Units, func(id UnitID) bool { return !slices.Contains(but, b.Unit(id)) }), Further: further}
		},
	}.Answer(a, units)
}

// chosen returns the units that an order sends forward, given those that it lists.
func (c advanceChoice) chosen(b *Board, seat engine.Seat, names []string, o orders.Order) ([]*Unit, error) {
	victors := b.units(c.Units)
	// `for` may have named the hex fought over, and then all are meant.
	if named := lists.Where(victors, func(u *Unit) bool { return u.namedIn(o.Units("for")) }); named != nil {
		return named, nil
	}
	if names == nil {
		return victors, nil
	}
	if !slices.ContainsFunc(b.units(b.Combat.Attackers), func(u *Unit) bool { return u.namedIn(names) }) {
		return nil, engine.ErrOtherQuestion
	}
	return b.findAll(seat, names)
}

// path returns where an order takes one unit.
func (c advanceChoice) path(b *Board, u *Unit, a retreat.Advance) (retreat.Path, error) {
	if !slices.Contains(b.Combat.Attackers, u.ID) {
		return nil, engine.Refuse("8.5", "%s took no part in this attack, and cannot advance", u).Try("%s can.", roster.All(b.units(c.Units)))
	}
	options := b.advances(u)
	if options == nil || !slices.Contains(c.Units, u.ID) {
		return nil, engine.Refuse("8.5", "%s has no vacant hex of the path of retreat to advance into", u).Try("Leave it out.")
	}
	if path, ok := a.Path(options); ok {
		return path, nil
	}
	return nil, engine.Refuse("8.5", "%s cannot advance to %s: it must keep to the path of retreat, and stop in a vacant hex", u, a.Goal).
		Try("It can advance to %s.", orders.ListHexes(retreat.Ends(options), "or"))
}

// advanceUnit moves a victor forward, which ends its turn [8.5].
type advanceUnit struct {
	Unit UnitID    `json:"unit"`
	Path []hex.Hex `json:"path"`
}

func (advanceUnit) StepName() string { return "advance" }

func (s advanceUnit) Do(p *engine.Play) {
	u := BoardOf(p).Unit(s.Unit)
	retreat.AnnounceAdvance(p, u.Seat(), u.String(), u.Hex, s.Path)
	u.Status |= Advanced
	Walk(p, u, s.Path...)
}
