package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// stackingLimit is for vehicles, and again for infantry [6.4].
const stackingLimit = 3

// stacks reports whether a counter counts toward the limit [6.49].
func (u *Unit) stacks() bool { return u.isReal() && !u.IsHQ() && (u.Joins == 0 || u.Joins == u.ID) }

// stacksWith reports whether another counter counts toward the same limit as this one.
func (u *Unit) stacksWith(other *Unit) bool {
	return other != u && other.stacks() && other.OnFoot() == u.OnFoot()
}

// crowding counts, for each hex, the other counters of a unit's kind. A dummy keeps apart as
// a platoon would, or it would be known by that.
func (b *Board) crowding(u *Unit) map[hex.Hex]int {
	crowd := map[hex.Hex]int{}
	for _, other := range b.counters(u.side(), func(other *Unit) bool { return u.stacksWith(other) || other != u && other.isDummy() }) {
		crowd[other.Hex]++
	}
	return crowd
}

// excess returns the units of a counter's kind in its hex, if they are too many.
func (b *Board) excess(u *Unit) []*Unit {
	if !u.stacks() {
		return nil
	}
	alike := b.counters(u.side(), func(other *Unit) bool { return other.Hex == u.Hex && (other == u || u.stacksWith(other)) })
	if len(alike) <= stackingLimit {
		return nil
	}
	return alike
}

func (b *Board) hasRoom(stack []*Unit) bool {
	return !slices.ContainsFunc(stack, func(u *Unit) bool { return b.excess(u) != nil })
}

// overfull returns the first of the mover's stacks that is over the limit.
func (b *Board) overfull() []*Unit {
	for _, u := range b.counters(b.acting(), anyUnit) {
		if alike := b.excess(u); alike != nil {
			return alike
		}
	}
	return nil
}

// enforceStacking eliminates the units that end the segment over the limit [6.48].
type enforceStacking struct{}

func (enforceStacking) StepName() string { return "enforce-stacking" }

func (enforceStacking) Do(p *engine.Play) {
	if fieldOf(p).overfull() != nil {
		p.Push(overstack{}, enforceStacking{})
	}
}

// overstack asks which.
type overstack struct{}

func (overstack) StepName() string { return "overstack" }

func (overstack) Questions(position engine.Position) []engine.Question {
	b := position.(*Board)
	q := engine.Question{Seat: b.acting().Seat, Kind: "lose", Mode: engine.Choice, Verbs: []string{"lose"}}
	for _, u := range b.overfull() {
		q.About = append(q.About, u.Name, u.Company.Name, u.Force.Name, u.Hex.String())
	}
	return []engine.Question{q}
}

func (s overstack) Read(v engine.View, q engine.Question, o orders.Order) (engine.Answer, error) {
	b := seen(v)
	if o.Has("weakest") {
		return engine.Then(s.Default(v, q)...)
	}
	alike := b.overfull()
	for _, word := range slices.Concat(o.Units(""), o.Units("first")) {
		units, _ := b.named(b.acting(), word)
		if i := slices.IndexFunc(units, func(u *Unit) bool { return slices.Contains(alike, u) }); i >= 0 {
			return engine.Then(disband{units[i].ID})
		}
	}
	return engine.Answer{}, engine.Refuse("6.48", "The unit to be lost must be one of those in %s", alike[0].Hex).Try("Name %s.", roster.Any(alike))
}

func (overstack) Default(v engine.View, _ engine.Question) []engine.Step {
	b := seen(v)
	worth := func(u *Unit) int { return u.Points*u.Strength + b.load(u) }
	return []engine.Step{disband{slices.MinFunc(b.overfull(), func(x, y *Unit) int { return worth(x) - worth(y) }).ID}}
}

type disband struct {
	Unit kit.UnitID `json:"unit"`
}

func (disband) StepName() string { return "disband" }

func (s disband) Do(p *engine.Play) {
	f := fieldOf(p)
	u := f.unit(s.Unit)
	f.announce(engine.Noted, u.side(), []hex.Hex{u.Hex}, "%s is eliminated, since %s is over the stacking limit [6.48].", u, u.Hex)
	f.lose(u, u.Strength, true)
}
