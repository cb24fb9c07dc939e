package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// stacks reports whether a counter counts toward the limit [6.49] [20.58] [29.11].
func (u *Unit) stacks() bool { return u.isReal() && !u.IsHQ() && !u.Flies() && !u.Engineer }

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

// vehicleLimit returns how many vehicles some ground holds, and the case that says so.
func vehicleLimit(g *kit.Ground) (most int, rule string) {
	switch g.Kind {
	case kit.Fortification:
		return 3, "201.11"
	case kit.BarLev:
		return 6, "201.24"
	}
	return kit.Unlimited, ""
}

// tooMany reports why some counters of one side could not end a segment in a hex, if they could not.
func (b *Board) tooMany(h hex.Hex, units []*Unit) *engine.Refusal {
	var afoot, mounted, vehicles int
	for _, u := range units {
		switch {
		case !u.stacks():
		case u.OnFoot():
			afoot++
		default:
			mounted, vehicles = mounted+1, vehicles+u.Strength
		}
	}
	switch most, rule := vehicleLimit(b.ground(h)); {
	case max(afoot, mounted) > kit.StackingLimit:
		return engine.Refuse("6.41", "%s has more than %d units of one kind", h, kit.StackingLimit)
	case vehicles > most:
		return engine.Refuse(rule, "%s has %d vehicles, and room for %d", h, vehicles, most)
	}
	return nil
}

// fits reports whether some units could end a segment in a hex, beside their friends who are there.
func (b *Board) fits(h hex.Hex, units ...*Unit) bool {
	there := b.counters(units[0].side(), func(other *Unit) bool { return other.Hex == h && !slices.Contains(units, other) })
	return b.tooMany(h, append(there, units...)) == nil
}

// excess returns the units of a counter's kind in its hex, if they are too many.
func (b *Board) excess(u *Unit) []*Unit {
	if !u.stacks() {
		return nil
	}
	alike := b.counters(u.side(), func(other *Unit) bool { return other.Hex == u.Hex && (other == u || u.stacksWith(other)) })
	// A fortification's own limit is judged when a unit drives in, since those that stand there
	// under Overwatch could do nothing about it.
	if b.tooMany(u.Hex, alike) == nil || len(alike) <= kit.StackingLimit && !slices.ContainsFunc(alike, func(u *Unit) bool { return u.Moved }) {
		return nil
	}
	return alike
}

func (b *Board) hasRoom(stack []*Unit) bool {
	return !slices.ContainsFunc(stack, func(u *Unit) bool { return b.excess(u) != nil || u.Flies() && b.mayHover(u, u.Hex) != nil })
}

// vetRoom refuses an order that has left one of some units over the limit, if nothing in its hex
// can get out again. Only events can then cost a player a unit [6.48].
func (r *reading) vetRoom(units []*Unit) error {
	canLeave := func(u *Unit) bool {
		if r.mayBound(u, "move") != nil || u.Joins != 0 {
			return false
		}
		mayMount := u.OnFoot() && u.Spent < r.allowance(u, charge) &&
			slices.ContainsFunc(r.stack(r.side, u.Hex), func(c *Unit) bool { return r.roomIn(c, u) > 0 })
		return mayMount || !r.engaged(u) && len(r.waysOf(u).choices(charge, false)) > 0
	}
	for _, u := range units {
		if r.lenient || !u.onMap() {
			continue
		}
		if alike := r.excess(u); alike != nil && (r.Turn == 0 || !slices.ContainsFunc(alike, canLeave)) {
			return r.tooMany(u.Hex, alike).Try("None of them could move on, so send %s elsewhere.", u)
		}
	}
	return nil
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
	alike := b.overfull()
	if o.Has("weakest") || alike == nil {
		return engine.Then(s.Default(v, q)...)
	}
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
	worth := func(u *Unit) int { return u.Points*u.Strength + b.loadOf(u).Steps }
	// It is better to lose one unit that makes enough room than a smaller one and then that too.
	alike := b.overfull()
	if alike == nil {
		return nil // the enemy's check has come this way, and the stack is face down
	}
	enough := lists.Except(alike, func(u *Unit) bool {
		return b.tooMany(u.Hex, lists.Except(alike, func(other *Unit) bool { return other == u })) != nil
	})
	if len(enough) > 0 {
		alike = enough
	}
	return []engine.Step{disband{slices.MinFunc(alike, func(x, y *Unit) int { return worth(x) - worth(y) }).ID}}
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
