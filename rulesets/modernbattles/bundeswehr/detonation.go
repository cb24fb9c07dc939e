package bundeswehr

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

var detonateVerb = orders.Verb{
	Forms: []string{"detonate HEX [with NAME]"}, Role: orders.Answer,
	Help:     "In Bundeswehr, says which of your nuclear weapons that are due falls next.",
	Examples: []string{"detonate 2512"},
}

var detonatePolicy = orders.Policy{
	Kind: "detonate", Answers: []string{"largest|smallest"},
	Help:     "Which of your nuclear weapons falls first, in Bundeswehr. The default is the order in which you plotted them.",
	Examples: []string{"standing detonate smallest"},
}

// The differentials of the two rings of a blast [15.1].
const (
	innerDifferential = +12
	outerDifferential = -2
)

// nextStrike detonates the weapons that are due, one at a time [15.0]. The sides
// take turns.
type nextStrike struct {
	Side mb.Side `json:"side"`
	// Due holds places in state.Strikes.
	Due []int `json:"due,omitempty"`
}

func (nextStrike) StepName() string { return "next-strike" }

// own returns those of the weapons due that belong to the side whose turn it is.
func (s nextStrike) own(b *mb.Board) []int {
	return slices.DeleteFunc(slices.Clone(s.Due), func(i int) bool { return stateOf(b).Strikes[i].Side != s.Side })
}

func (s nextStrike) take(chosen int) []engine.Step {
	rest := slices.DeleteFunc(slices.Clone(s.Due), func(i int) bool { return i == chosen })
	return []engine.Step{detonate{Strike: chosen}, nextStrike{Side: 1 - s.Side, Due: rest}}
}

func (s nextStrike) Do(p *engine.Play) {
	switch own := s.own(mb.BoardOf(p)); {
	case len(own) > 1:
		p.Push(strikeChoice(s))
	case len(own) == 1:
		p.Push(s.take(own[0])...)
	case len(s.Due) > 0:
		p.Push(nextStrike{Side: 1 - s.Side, Due: s.Due})
	}
}

// strikeChoice asks a side which of its weapons falls next.
type strikeChoice nextStrike

func (strikeChoice) StepName() string { return "strike-choice" }

func (c strikeChoice) Questions(position engine.Position) []engine.Question {
	b := position.(*mb.Board)
	q := engine.Question{Seat: b.Setup().Seat(c.Side), Kind: "detonate", Mode: engine.Choice, Verbs: []string{"detonate"}}
	for _, i := range nextStrike(c).own(b) {
		q.About = append(q.About, stateOf(b).Strikes[i].Hex.String())
	}
	return []engine.Question{q}
}

func (c strikeChoice) Default(v engine.View, _ engine.Question) []engine.Step {
	b, _ := mb.Seen(v)
	return nextStrike(c).take(nextStrike(c).own(b)[0])
}

func (c strikeChoice) Read(v engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	b, _ := mb.Seen(v)
	next, strikes := nextStrike(c), stateOf(b).Strikes
	own := next.own(b)
	bySize := func(x, y int) int { return strikes[x].Yield - strikes[y].Yield }
	switch {
	case o.Has("largest"):
		return engine.Then(next.take(slices.MaxFunc(own, bySize))...)
	case o.Has("smallest"):
		return engine.Then(next.take(slices.MinFunc(own, bySize))...)
	}
	named := strikeOf(c.Side, o)
	for _, i := range own {
		if strikes[i].Hex == named.Hex && (!o.Has("with") || strikes[i].Yield == named.Yield) {
			return engine.Then(next.take(i)...)
		}
	}
	return engine.Answer{}, engine.Refuse("15.0", "You have no such weapon due on %s", named.Hex).Try("Write for instance `%s`.", c.request(b).Examples[0])
}

func (c strikeChoice) request(b *mb.Board) mb.Request {
	r := mb.Request{Wanted: "choose the next weapon to detonate"}
	var names []string
	for _, i := range nextStrike(c).own(b) {
		s := stateOf(b).Strikes[i]
		names = append(names, s.String())
		r.Show("detonate %s with %dkt", s.Hex, s.Yield)
	}
	r.Say("Your weapons fall one at a time, in the order that you choose [15.0]. Still due: %s.", orders.List(names, "and"))
	return r
}

// within returns the units on the map that are no further than a distance from a
// hex, nearest first.
func within(b *mb.Board, h hex.Hex, distance int) []*mb.Unit {
	units := b.Where(func(u *mb.Unit) bool { return u.Hex != hex.None && u.Hex.Distance(h) <= distance })
	slices.SortStableFunc(units, func(x, y *mb.Unit) int { return x.Hex.Distance(h) - y.Hex.Distance(h) })
	return units
}

// clearance returns the distance from a weapon within which its side may have no
// unit, and the case that says so.
func (r *rules) clearance(side mb.Side, w weapon) (int, string) {
	if side == r.nato {
		return w.outer, "15.44"
	}
	return w.inner, "15.43"
}

// hindrance says which friends keep a weapon from being detonated, or is "".
func (r *rules) hindrance(b *mb.Board, s strike) string {
	w, _ := r.weapon(s.Yield)
	distance, rule := r.clearance(s.Side, w)
	friends := slices.DeleteFunc(within(b, s.Hex, distance), func(u *mb.Unit) bool { return u.Side != s.Side })
	if len(friends) == 0 {
		return ""
	}
	if friends[0].Hex.Distance(s.Hex) <= w.inner {
		rule = "15.43"
	}
	return fmt.Sprintf("it would strike %s [%s]", roster.All(friends), rule)
}

// detonate attacks every unit within reach of one weapon [15.22]. All its dice are
// thrown before any unit moves.
type detonate struct {
	Strike int `json:"strike"`
}

func (detonate) StepName() string { return "detonate" }

func (d detonate) Do(p *engine.Play) {
	b, state, r := inPlay(p)
	s := &state.Strikes[d.Strike]
	seat, title := r.Seat(s.Side), fmt.Sprintf("%s weapon of %s", r.SideName(s.Side), s)
	if p.Trial() {
		p.Roll(chart.DieSides) // what follows is a guess
		p.Announce(engine.Noted, seat, nil, "The %s falls due", title)
		return
	}
	if why := r.hindrance(b, *s); why != "" {
		p.Announce(engine.Noted, seat, []hex.Hex{s.Hex}, "The %s is not detonated, since %s. It is spent [15.45]", title, why)
		return
	}
	s.Fell = b.Turn
	w, _ := r.weapon(s.Yield)
	units := within(b, s.Hex, w.outer)
	p.Announce(engine.Attacked, seat, []hex.Hex{s.Hex}, "The %s is detonated, with %s within %s", title, orders.Counted(len(units), "unit"), orders.Counted(w.outer, "hex"))
	p.Push(blast(p, *s, w, units)...)
}

// blast throws a die for each unit, and returns the steps of the results [15.31].
// Neither terrain nor strength counts.
func blast(p *engine.Play, s strike, w weapon, units []*mb.Unit) []engine.Step {
	const longestRetreat = 4
	b, _, r := inPlay(p)
	var lost []*mb.Unit
	var thrown [1 + longestRetreat][]*mb.Unit
	var unharmed []string
	after := shock{Side: s.Side}
	for _, u := range units {
		differential := outerDifferential
		if u.Hex.Distance(s.Hex) <= w.inner {
			differential = innerDifferential
		}
		die, _ := p.Roll(chart.DieSides)
		result, words := b.Strike(mb.Active, differential, die)
		fate := "eliminated"
		switch n := result.DefenderRetreat(); {
		case result == mb.DefenderEliminated || result == mb.Exchange:
			lost = append(lost, u)
		case n > 0:
			thrown[n], fate = append(thrown[n], u), "retreats "+orders.Counted(n, "hex")
		default:
			unharmed = append(unharmed, fmt.Sprintf("%s (%+d, die %d)", u, differential, die))
			continue
		}
		after.Units = append(after.Units, u.ID)
		p.Announce(engine.Detail, r.Seat(u.Side), []hex.Hex{u.Hex}, "%s in %s: %s: %s (%s)", u, u.Hex, words, result, fate)
	}
	if unharmed != nil {
		p.Announce(engine.Detail, r.Seat(s.Side), nil, "No effect on %s", orders.List(unharmed, "and"))
	}
	steps := []engine.Step{mb.Eliminate("", lost...)}
	// The outer ring gives way first, and so leaves room for the inner.
	for n, group := range thrown {
		steps = append(steps, b.Retreat(group, n)...)
	}
	return append(steps, after)
}

// shock flips the units that a blast has thrown back [15.31].
type shock struct {
	// Side is whose weapon it was.
	Side  mb.Side     `json:"side"`
	Units []mb.UnitID `json:"units,omitempty"`
}

func (shock) StepName() string { return "shock" }

func (s shock) Do(p *engine.Play) {
	b, state, r := inPlay(p)
	var survivors []*mb.Unit
	for _, id := range s.Units {
		if u := b.Unit(id); !u.Is(mb.Eliminated) {
			b.Mark(u, shocked)
			survivors = append(survivors, u)
		} else if s.Side == r.soviet && u.Side == r.soviet && !line(u.Counter) {
			state.OwnGuns++
		}
	}
	if survivors != nil {
		p.Announce(engine.Detail, r.Seat(s.Side), nil, "Shocked for this game-turn, with no zone of control, move or attack: %s [15.31]", roster.All(survivors))
	}
}
