package mechwar

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

var detachVerb = orders.Verb{
	Forms: []string{"detach UNIT..."},
	Help: "In the set-up, gives one platoon of an Israeli company an independent command for the whole game. " +
		"It is free of doctrine and morale, and the rest of its company checks morale one column worse.",
	Examples: []string{"detach 1A3"},
	Everyday: true,
}

var reduceVerb = orders.Verb{
	Forms:    []string{"reduce UNIT..."},
	Help:     "In the set-up, says which platoons of a battalion that is below strength lack a tank. Name a platoon once for each that it lacks.",
	Examples: []string{"reduce 1A1, 1A1, 1B3, 1C2"},
	Everyday: true,
}

func (r *reading) readDetach() error {
	return r.each(func(u *Unit) error {
		switch {
		case !r.side.Detaches:
			return engine.Refuse("205.24", "The doctrine of %s lets it detach no platoon", r.side.Name).Try("Leave the order out.")
		case u.isDummy() || u.Company.Independent:
			return engine.Refuse("205.24", "%s belongs to no company", u).Try("Leave it out.")
		case u.Company.Weakened:
			return engine.Refuse("205.24", "%s has given up one platoon already", u.Company.Name).Try("Name one platoon of each company.")
		}
		return nil
	}, func(u *Unit) deed { return detach{Unit: u.ID} })
}

// detach is told to both sides, since the enemy would learn it from the first commands to be opened.
type detach struct {
	Unit kit.UnitID `json:"unit"`
}

func (detach) StepName() string { return "detach" }

func (s detach) assume(b *Board) {
	rest := b.unit(s.Unit).Company.Index
	b.Kit, b.Detached = b.Detaching(s.Unit), lists.With(b.Detached, s.Unit)
	for i, c := range b.Counters {
		b.Units[i].Counter = c
	}
	b.Companies = lists.With(b.Companies, Company{Command: b.Companies[rest].Command, Ambush: b.Companies[rest].Ambush})
}

func (s detach) Do(p *engine.Play) {
	f := fieldOf(p)
	s.assume(f.Board)
	f.announce(engine.Noted, f.acting(), nil, "%s gives %s an independent command [205.24].", f.acting().Name, f.unit(s.Unit))
}

func (r *reading) readReduce() error {
	var tanks []*Unit
	for _, word := range r.order.Units("") {
		units, err := r.named(r.side, word)
		if err != nil {
			return err
		}
		tanks = append(tanks, units...)
	}
	force := tanks[0].Force
	if force.Short == 0 {
		return engine.Refuse("206.11", "%s starts at full strength", force.Name).Try("Leave the order out.")
	}
	for _, u := range tanks {
		switch lacks := len(lists.Except(tanks, func(other *Unit) bool { return other != u })); {
		case u.Force != force || u.Class != kit.Tank:
			return engine.Refuse("208.16", "%s is no platoon of tanks of %s", u, force.Name).Try("Leave it out.")
		case lacks >= u.Full:
			return engine.Refuse("208.16", "%s would have no tank left", u).Try("Take at most %d from it.", u.Full-1)
		}
	}
	if len(tanks) != force.Short {
		return engine.Refuse("208.16", "%s lacks %s, and this names %d", force.Name, orders.Counted(force.Short, "tank"), len(tanks)).Try("Name a platoon for each.")
	}
	r.add(reduce{Units: idsOf(tanks)})
	return nil
}

// reduce takes a tank from each of some platoons of one force, in place of any taken before. They score nothing.
type reduce struct {
	Units []kit.UnitID `json:"units"`
}

func (reduce) StepName() string { return "reduce" }

func (s reduce) assume(b *Board) {
	for _, u := range b.units(b.Counter(s.Units[0]).Force.Units) {
		u.Strength = u.Full
	}
	for _, u := range b.units(s.Units) {
		u.Strength--
	}
}

func (s reduce) Do(p *engine.Play) {
	f := fieldOf(p)
	s.assume(f.Board)
	var short []string
	for _, u := range f.units(slices.Compact(slices.Sorted(slices.Values(s.Units)))) {
		short = append(short, f.describe(u))
	}
	f.confide(f.acting(), "Below strength at the start: %s.", orders.List(short, "and"))
}

// proposeReductions spreads the losses of each of a side's forces, from the last platoon of each company.
func (b *Board) proposeReductions(side *kit.Side) {
	for _, force := range b.Forces {
		for i := 0; force.Side == side && i < force.Short; i++ {
			tanks := lists.Except(b.units(force.Units), func(u *Unit) bool { return u.Class != kit.Tank || u.Strength == 1 })
			slices.Reverse(tanks)
			slices.MaxFunc(tanks, func(x, y *Unit) int {
				return cmp.Or(b.strengthOf(x.Company)-b.strengthOf(y.Company), x.Strength-y.Strength)
			}).Strength--
		}
	}
}
