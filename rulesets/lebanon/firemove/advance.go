package firemove

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/retreat"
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
		_, ok := b.GroundCost(from, side)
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
	if s.Units = where(s.Units, func(id UnitID) bool { return b.advances(b.Unit(id)) != nil }); s.Units != nil {
		p.Push(advanceChoice(s))
	}
}

// advanceChoice is that question.
type advanceChoice offerAdvance

func (advanceChoice) StepName() string { return "advance-choice" }

func (c advanceChoice) Questions(position engine.Position) []engine.Question {
	b := position.(*Board)
	units := b.units(c.Units)
	q := engine.Question{
		Seat: units[0].Seat(), Kind: "advance", Mode: engine.Choice, Verbs: []string{"advance"},
		About: append(About(units), b.Combat.Target.String()),
	}
	if b.StillToAct(q.Seat) {
		q.Mode, q.Key = engine.Offer, b.TurnKey()
	}
	if c.Further {
		q.Kind = "further-advance"
	}
	return []engine.Question{q}
}

// Default leaves the victors in question where they are.
func (c advanceChoice) Default(v engine.View, q engine.Question) []engine.Step {
	others := where(c.Units, func(id UnitID) bool { return !Seen(v).Unit(id).namedIn(q.About) })
	if len(others) == len(c.Units) {
		return nil // the question is about the hex, and so about them all
	}
	return []engine.Step{offerAdvance{Units: others}}
}

func (c advanceChoice) Read(v engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	b := Seen(v).Clone()
	units, goal, err := c.chosen(b, v.Seat(), o)
	if err != nil {
		return engine.Answer{}, err
	}
	// A standing order for some victors leaves the others to their own.
	others := offerAdvance{Units: where(c.Units, func(id UnitID) bool { return !slices.Contains(units, b.Unit(id)) })}
	if o.Has("none") {
		return engine.Then(others)
	}
	// Those that can go do, since the order was written before the path was known.
	var steps, remarks []engine.Step
	rest := offerAdvance{Units: c.Units, Further: true}
	for _, u := range units {
		path, refusal := c.path(b, u, o, goal)
		if refusal != nil {
			err, remarks = refusal, append(remarks, remark{Seat: v.Seat(), Text: refusal.Error()})
			continue
		}
		steps, rest.Units = append(steps, advanceUnit{Unit: u.ID, Path: path}), without(rest.Units, u.ID)
		b.Put(u, path.End())
	}
	switch {
	case steps == nil:
		return engine.Answer{}, err
	case o.Role == orders.Standing || o.Has("all"):
		return engine.Then(append(steps, others)...)
	}
	return engine.Then(slices.Concat(steps, remarks, []engine.Step{rest})...)
}

// chosen returns the units that an order sends forward, and the hex that it names for
// them, if any.
func (c advanceChoice) chosen(b *Board, seat engine.Seat, o orders.Order) (units []*Unit, goal hex.Hex, err error) {
	victors, names := b.units(c.Units), o.Units("")
	if to := o.Hexes("to"); to != nil {
		goal = to[0]
	}
	// `for` may have named the hex fought over, and then all are meant.
	if named := where(victors, func(u *Unit) bool { return u.namedIn(o.Units("for")) }); named != nil {
		return named, goal, nil
	}
	if names == nil {
		return victors, goal, nil
	}
	// In `advance A 0813`, the hex is where A is to go.
	if h, isHex := hex.Parse(names[len(names)-1]); isHex && len(names) > 1 && goal == hex.None && !slices.Contains(About(victors), h.String()) {
		names, goal = names[:len(names)-1], h
	}
	if !slices.ContainsFunc(b.units(b.Combat.Attackers), func(u *Unit) bool { return u.namedIn(names) }) {
		return nil, goal, engine.ErrOtherQuestion
	}
	units, err = b.FindAll(seat, names)
	return units, goal, err
}

// path returns where an order takes one unit.
func (c advanceChoice) path(b *Board, u *Unit, o orders.Order, goal hex.Hex) (retreat.Path, error) {
	if !slices.Contains(b.Combat.Attackers, u.ID) {
		return nil, engine.Refuse("8.5", "%s took no part in this attack, and cannot advance", u).Try("%s can.", NameAll(b.units(c.Units)))
	}
	options := b.advances(u)
	if options == nil || !slices.Contains(c.Units, u.ID) {
		return nil, engine.Refuse("8.5", "%s has no vacant hex of the path of retreat to advance into", u)
	}
	toward := o.Hexes("toward")
	if o.Regardless && goal != hex.None {
		toward = []hex.Hex{goal} // the order was written before the path was known
	}
	switch {
	case toward != nil:
		return retreat.Pick(options, toward[0], func(hex.Hex) int { return 0 }), nil
	case o.Has("full"):
		return options[len(options)-1], nil
	case goal == hex.None:
		return options[0], nil
	}
	if i := slices.IndexFunc(options, func(path retreat.Path) bool { return path.End() == goal }); i >= 0 {
		return options[i], nil
	}
	return nil, engine.Refuse("8.5", "%s cannot advance to %s: it must keep to the path of retreat, and stop in a vacant hex", u, goal).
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
	p.Announce(engine.Detail, u.Seat(), with([]hex.Hex{u.Hex}, s.Path...), "%s advances to %s", u, hex.ByWayOf(s.Path))
	u.Status |= Advanced
	Walk(p, u, s.Path...)
}
