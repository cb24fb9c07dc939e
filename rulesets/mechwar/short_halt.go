package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

var shortHaltVerb = orders.Verb{
	Forms: []string{"halt UNIT..."},
	Help: "With the option `short-halt`, ends the move of vehicles under Bound that have spent at most half their points. " +
		"They and their passengers fire last in this phase's final fire, at -3, and they no longer count as moving targets. Infantry can halt where it has just dismounted.",
	Examples: []string{"halt 1A"},
	Everyday: true,
}

var shortHaltPolicy = orders.Policy{
	Kind: "halt", Facts: []string{"turn", "strength"}, Answers: []string{"never|sighted|always"},
	Help: "With the option `short-halt`, whether vehicles that could take a short halt do so as your movement segment ends: " +
		"`always`, or only if an enemy is `sighted` on whom their fire discipline would have them fire. The default is `never`.",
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
	case u.Rides != 0:
		return mishap{engine.Refuse("21.16", "%s is mounted, and takes no short halt of its own", u).Try("Write `halt %s`, and it fires from that.", b.body(u))}
	case !u.onMap():
		return b.inHex(u)
	case u.OnFoot() && (!u.Alighted || u.Moved): // [17.18]
		return mishap{engine.Refuse("21.16", "%s is on foot, and can take a short halt only where it has just dismounted", u).Try("Leave it out.")}
	case u.Weapons == nil && b.passengers(u) == nil:
		return mishap{engine.Refuse("21.0", "%s has nothing to fire", u).Try("Leave it out.")}
	case u.Paused:
		return engine.Refuse("21.0", "%s has halted already", u).Try("Leave it out.")
	case !b.bounds(u):
		return mishap{engine.Refuse("21.0", "%s is under %s, and only a unit that bounds takes a short halt", u, b.command(u)).Try("Leave it out.")}
	case !u.Moved && !u.Changed:
		return mishap{engine.Refuse("5.1", "%s has yet to move, and a short halt ends its move", u).Try("Put `halt` below its `move`.")}
	case u.Snorkel:
		return engine.Refuse("24.52", "%s has its snorkels up, and cannot take a short halt", u).Try("Write `snorkel %s off` before it moves.", u)
	case u.Firing && !u.Flies():
		return engine.Refuse("30.12", "%s is to fire and move, and cannot also take a short halt", u).Try("For your next phase, plot its command without `fire-and-move`.")
	case u.Spent > half && !u.Flies() && !u.OnFoot(): // [21.15] [20.54]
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
	u.Paused, u.Halted, u.Spent = true, true, max(u.Spent, u.Allowance)
	for _, rider := range b.passengers(u) {
		rider.Paused = b.bounds(rider) || b.onOverwatch(rider) // [17.24]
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
	for _, u := range f.counters(side, (*Unit).isReal) {
		o, given := f.orders(side).first("halt", u)
		if given && f.mayPause(u) == nil && (o.Has("always") || o.Has("sighted") && f.wouldFireFromHalt(u)) {
			f.pause(shortHalt{u.ID})
		}
	}
}

// wouldFireFromHalt reports whether a unit, or a passenger of its, would find a shot worth taking.
func (f *field) wouldFireFromHalt(u *Unit) bool {
	trial := &field{Board: f.clone(), play: f.play}
	shortHalt{u.ID}.assume(trial.Board)
	marks := trial.finalMarks(u.side().Enemy)
	return slices.ContainsFunc(lists.With(trial.passengers(u), trial.unit(u.ID)), func(firer *Unit) bool {
		return firer.Paused && trial.choiceOf(firer, marks, func(*Unit, *kit.Weapon) bool { return true }).firer != nil
	})
}

// halts reports whether a unit has the fire of a short halt in this phase [21.11]. Its marker
// stays through the enemy's phase, in which it only keeps it from counting as moving [12.51].
func (b *Board) halts(u *Unit) bool { return u.Paused && u.side() == b.acting() }
