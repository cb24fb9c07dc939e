package mechwar

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/deploy"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// openGame rates the headquarters, and starts the set-up [206.2] [206.4].
type openGame struct{}

func (openGame) StepName() string { return "open-game" }

func (openGame) Do(p *engine.Play) {
	f := fieldOf(p)
	for _, force := range f.Forces {
		if force.HQ != 0 {
			f.rate(force)
		}
	}
	p.Push(proposeSetUp{}, proposeSetUp{}, finishSetUp{})
}

// setsUp reports whether a unit starts on the map, where its owner likes.
func (u *Unit) setsUp() bool { return u.Force.Arrives == 0 && u.Post == hex.None && u.Rides == 0 }

// hasChoices reports whether a side has anything to decide before the first turn.
func (b *Board) hasChoices(side *kit.Side) bool {
	plots := len(b.gunsOf(side)) > 0 && side.Preplots || b.callsAhead(side)
	return plots || side.DigsIn || side.Detaches || b.plansAir(side) || b.Works.Allotments[side.Index].Any() ||
		slices.ContainsFunc(b.Forces, func(f *kit.Force) bool { return f.Side == side && (f.Short > 0 || f.Ambushes) }) ||
		slices.ContainsFunc(slices.Collect(b.army(side)), (*Unit).setsUp)
}

// setUpVerbs are those of the set-up, besides `deploy` and `done`.
var setUpVerbs = strings.Fields("defilade column mount dismount light camouflage altitude place ambush detach reduce")

// setUp is where a side amends the umpire's proposal.
type setUp struct{}

func (setUp) StepName() string { return "set-up" }

func (setUp) Questions(position engine.Position) []engine.Question {
	questions := deploy.Questions(position.(*Board).acting().Seat)
	questions[0].Verbs = append(questions[0].Verbs, setUpVerbs...)
	return questions
}

func (setUp) Default(engine.View, engine.Question) []engine.Step { return nil }

func (setUp) Read(v engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	b := seen(v)
	if o.Verb == "done" {
		if u, cure := b.clone().strayAtStart(); u != nil {
			return engine.Answer{}, b.refuseStray(b.unit(u.ID)).Try("`%s` would do.", cure)
		}
		if err := cmp.Or(b.vetAmbushes(), b.vetGaps()); err != nil {
			return engine.Answer{}, err
		}
		return engine.Then(acceptSetUp{})
	}
	r := &reading{Board: b.clone(), side: b.acting(), order: o}
	if err := r.read(); err != nil {
		return engine.Answer{}, err
	}
	return engine.Then(append(r.steps(nil), setUp{})...)
}

// strayAtStart returns a unit that starts too far from its company, with the order that it has
// then been given to mend that.
func (b *Board) strayAtStart() (*Unit, string) {
	for _, u := range b.counters(b.acting(), func(u *Unit) bool { return u.setsUp() && b.strays(u) }) {
		mates := b.mates(u)
		h := deploy.Nearest(b.freeHexes(u), mates[0].Hex, nil)
		if order := fmt.Sprintf("deploy %s %s", u, h); h != hex.None && gap(h, mates) <= b.leash(u) {
			u.Hex = h
			return u, order
		}
	}
	return nil, ""
}

func (b *Board) setUpDuties() string {
	var text strings.Builder
	for u, order := b.strayAtStart(); u != nil; u, order = b.strayAtStart() {
		text.WriteString(order + "\n")
	}
	for _, c := range b.Kit.Companies {
		if b.vetAmbushHex(c, b.Companies[c.Index].Ambush) != nil {
			fmt.Fprintf(&text, "ambush %s off\n", c.Name)
		}
	}
	for _, s := range b.placed(b.acting()) {
		if s.What == "gap" && b.vetGaps() != nil {
			fmt.Fprintf(&text, "place off %s\n", s.Hex)
		}
	}
	return text.String()
}

// acceptSetUp puts a side's counters on the map for the enemy to see, face down [7.11].
type acceptSetUp struct{}

func (acceptSetUp) StepName() string { return "accept-set-up" }

func (acceptSetUp) Do(p *engine.Play) {
	f := fieldOf(p)
	side := f.acting()
	f.Ready[side.Index] = true
	for _, c := range f.Kit.Companies {
		if c.Force.Side == side {
			f.Companies[c.Index].Basis = f.strengthOf(c)
		}
	}
	for _, u := range f.counters(side, anyUnit) {
		f.claimGround(u)
	}
	if n := len(f.counters(side, func(u *Unit) bool { return !u.Lurking })); n > 0 {
		f.announce(engine.Noted, side, nil, "%s has set up %s, face down.", side.Name, orders.Counted(n, "counter"))
	}
}

// finishSetUp seals both sides' first commands and any fire that they plot ahead [14.13].
type finishSetUp struct{}

func (finishSetUp) StepName() string { return "finish-set-up" }

func (finishSetUp) Do(p *engine.Play) {
	f := fieldOf(p)
	f.lookAround()
	var steps []engine.Step
	for _, side := range f.Sides {
		steps = slices.Concat(steps, f.sealCommands(side), f.sealMissions(side), f.sealStrikes(side))
	}
	p.Push(append(steps, beginMove{Turn: 1})...)
}
