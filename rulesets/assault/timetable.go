package assault

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/fireplot"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

const timetableName = "fire timetable"

// writesTimetable reports whether a side's plot is now its timetable [21].
func (b *Board) writesTimetable(side *kit.Side) bool {
	return b.Turn == 0 && side.Timetable && !b.Ready[side.Index]
}

// takeTimetable puts the sealed timetable in force [21].
type takeTimetable struct{}

func (takeTimetable) StepName() string { return "take-timetable" }

func (takeTimetable) Do(p *engine.Play) {
	f := fieldOf(p)
	side := f.Sides[0]
	for _, o := range p.TakePlot(side.Seat, timetableName) {
		if gun, err := f.gunIn(side, o); err == nil {
			f.enterInTimetable(gun, o)
		}
	}
}

// enterInTimetable takes one line, now that the guns on the map have their hexes.
func (f *field) enterInTimetable(gun *kit.Battery, o orders.Order) {
	plan, _, err := f.readPlan(gun, o)
	if err == nil && plan.Missions != nil {
		err = f.mayServe(gun, plan.Missions, plan.Turn)
	}
	if err != nil {
		f.confide(gun.Side, "Left out of your %s: %s. %s", timetableName, o.Text, reasonOf(err))
		plan.Missions = nil // the line above it still ends
	}
	g := &f.Guns[gun.Index]
	g.Timetable = g.Timetable.With(plan)
	if hasMissions(plan) {
		f.confide(gun.Side, "Timetable of %s: %s.", gun, planWords(plan))
	} else {
		f.confide(gun.Side, "Timetable of %s: on call from turn %d.", gun, plan.Turn)
	}
}

// planFor returns what a gun fires in a turn.
func (g *Gun) planFor(turn int) Plan {
	fixed, observed := inForce(g.Timetable, turn), inForce(g.Plans, turn)
	if hasMissions(fixed) || !hasMissions(observed) && fixed.Turn > observed.Turn {
		return fixed
	}
	return observed
}

// nextBound returns the first turn, from some turn on, in which a gun's timetable has fire, or 0.
func (g *Gun) nextBound(turn int) int {
	if inForce(g.Timetable, turn).Missions != nil {
		return turn
	}
	_, later := g.Timetable.Split(turn)
	if i := slices.IndexFunc(later, hasMissions); i >= 0 {
		return later[i].Turn
	}
	return 0
}

func (g *Gun) bound(turn int) bool { return g.nextBound(turn) > 0 }

func hasMissions(p Plan) bool { return p.Missions != nil }

// call gives a gun an observed mission, for no longer than it is on call, or cancels those that it has.
func (g *Gun) call(plan Plan) {
	if g.Plans = g.Plans.With(plan); hasMissions(plan) && g.bound(plan.Turn) {
		g.Plans = g.Plans.With(Plan{Turn: g.nextBound(plan.Turn)})
	}
}

// vetOnCall refuses an observed mission that would come while the timetable has the gun.
func (g *Gun) vetOnCall(gun *kit.Battery, plan Plan) error {
	if g.nextBound(plan.Turn) != plan.Turn {
		return nil
	}
	const abort = "`plot abort` now, and the mission in the next turn."
	refusal := engine.Refuse("21", "The timetable has %s in turn %d, and cannot be altered", gun, plan.Turn)
	_, later := g.Timetable.Split(plan.Turn)
	if i := slices.IndexFunc(later, func(p Plan) bool { return !hasMissions(p) }); i >= 0 {
		return refusal.Try("Write `turn %d`, when it is on call. Or write %s", later[i].Turn, abort)
	}
	return refusal.Try("Write %s", abort)
}

// vetCancel refuses to cancel fire when all that would cancel is the timetable's.
func (g *Gun) vetCancel(gun *kit.Battery, cease Plan) error {
	if _, later := g.Plans.Split(cease.Turn); g.nextBound(cease.Turn) == cease.Turn && !slices.ContainsFunc(later, hasMissions) {
		return engine.Refuse("21", "The timetable has %s in turn %d, and cannot be altered", gun, cease.Turn).Try("`plot abort` ends it for all your guns.")
	}
	return nil
}

// vetAbort judges an order to abort the timetable, and any that would share a plot with one.
func (b *Board) vetAbort(side *kit.Side, above []orders.Order, o orders.Order) error {
	isMission := func(o orders.Order) bool { return o.Hexes("") != nil }
	all := lists.With(above, o)
	switch {
	case o.Has("abort") && !slices.ContainsFunc(b.gunsOf(side), func(gun *kit.Battery) bool { return b.Guns[gun.Index].bound(b.plotTurn()) }):
		return engine.Refuse("21", "You have no timetable that is still to fire").Try("Leave the order out.")
	case slices.ContainsFunc(all, isMission) && slices.ContainsFunc(all, func(o orders.Order) bool { return o.Has("abort") }):
		return engine.Refuse("21", "No mission may be written in the phase in which the timetable is aborted").Try("Leave out the one or the other. `plot nothing` withdraws what you have sent before.")
	}
	return nil
}

func (f *field) abortTimetable(side *kit.Side) {
	for _, gun := range f.gunsOf(side) {
		f.Guns[gun.Index].Timetable = nil
	}
	f.announce(engine.Noted, side, nil, "The Soviet fire timetable is aborted.")
}

// inForce returns the plan that governs a turn. It has no missions if none does.
func inForce(plans fireplot.Plans[Mission], turn int) Plan {
	if due, _ := plans.Split(turn); len(due) > 0 {
		return due[len(due)-1]
	}
	return Plan{}
}
