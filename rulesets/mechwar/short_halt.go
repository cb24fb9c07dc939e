package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

var shortHaltVerb = orders.Verb{
	Forms: []string{"halt UNIT..."},
	Help: "With the option `short-halt`, ends the move of vehicles under Bound that have spent at most half their points. " +
		"They fire last in this phase's final fire, at -3, and no longer count as moving targets.",
	Examples: []string{"halt 1A"},
	Everyday: true,
}

var shortHaltPolicy = orders.Policy{
	Kind: "halt", Facts: []string{"turn", "strength"}, Answers: []string{"never|sighted|always"},
	Help: "With the option `short-halt`, whether vehicles that could take a short halt do so as your movement segment ends: " +
		"`always`, or only if they have a shot at an enemy `sighted`. The default is `never`.",
	Examples: []string{"standing halt for 1A sighted"},
}

func (r *reading) readShortHalt() error {
	if err := r.needs(kit.OptionShortHalt, "21.0", "short halts"); err != nil {
		return err
	}
	return r.each(r.mayPause, func(u *Unit) deed { return shortHalt{Unit: u.ID} })
}

// mayPause reports why a unit cannot take a short halt, if it cannot [21.0].
func (b *Board) mayPause(u *Unit) error {
	switch half := b.allowance(u, walk) / 2; {
	case u.OnFoot():
		return engine.Refuse("21.16", "%s is infantry, and cannot take a short halt", u).Try("Halt its carrier, and it fires from that.")
	case !u.onMap():
		return b.inHex(u)
	case u.isDummy():
		return engine.Refuse("21.0", "%s is a dummy, and has nothing to fire", u).Try("Leave it out.")
	case u.Paused:
		return engine.Refuse("21.0", "%s has halted already", u).Try("Leave it out.")
	case !b.bounds(u):
		return mishap{engine.Refuse("21.0", "%s is under %s, and only a unit that bounds takes a short halt", u, b.command(u)).Try("Leave it out.")}
	case !u.Moved && !u.Changed:
		return mishap{engine.Refuse("5.1", "%s has yet to move, and a short halt ends its move", u).Try("Put `halt` below its `move`.")}
	case u.Snorkel:
		return engine.Refuse("24.52", "%s has its snorkels up, and cannot take a short halt", u).Try("Write `snorkel %s off` before it moves.", u)
	case u.Firing && !u.Flies():
		return engine.Refuse("30.12", "%s has fired before its move, and cannot halt to fire after it", u).Try("Plot its command without `fire-and-move`.")
	case u.Spent > half && !u.Flies(): // [21.15] [20.54]
		return mishap{engine.Refuse("21.0", "%s has spent %d MP, and a short halt allows %d", u, u.Spent, half).Try("Give it a shorter move.")}
	case b.engaged(u):
		return mishap{engine.Refuse("13.24", "%s is in close assault, and fires only in that", u).Try("Leave it out.")}
	}
	return nil
}

// shortHalt ends a vehicle's move, so that it and its passengers may fire.
type shortHalt struct {
	Unit kit.UnitID `json:"unit"`
}

func (shortHalt) StepName() string { return "short-halt" }

func (s shortHalt) assume(b *Board) {
	u := b.unit(s.Unit)
	u.Paused, u.Halted, u.Spent = true, true, u.Allowance
	for _, rider := range b.passengers(u) {
		rider.Paused = b.command(rider) == Bound // [17.24]
	}
}

func (s shortHalt) Do(p *engine.Play) { fieldOf(p).pause(s) }

func (f *field) pause(s shortHalt) {
	u := f.unit(s.Unit)
	s.assume(f.Board)
	f.report(u, "%s takes a short halt in %s.", u, u.Hex)
}

// pauseByStanding halts the vehicles whose standing orders say so, as the segment ends [21.14].
func (f *field) pauseByStanding() {
	if !f.Uses(kit.OptionShortHalt) {
		return
	}
	side := f.acting()
	targets := f.exposable(side.Enemy, anyUnit)
	for _, u := range f.counters(side, (*Unit).isReal) {
		o, given := f.orders(side).first("halt", u)
		hasShot := func(target *Unit) bool { return f.bestEstimate(u, target).firer != nil }
		if given && f.mayPause(u) == nil && (o.Has("always") || o.Has("sighted") && slices.ContainsFunc(targets, hasShot)) {
			f.pause(shortHalt{u.ID})
		}
	}
}

// halts reports whether a unit has the fire of a short halt in this phase [21.11]. Its marker
// stays through the enemy's phase, in which it only keeps it from counting as moving [12.51].
func (b *Board) halts(u *Unit) bool { return u.Paused && u.side() == b.acting() }
