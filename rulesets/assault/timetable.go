package assault

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

const timetableName = "fire timetable"

// takeTimetable puts the sealed timetable in force [21].
type takeTimetable struct{}

func (takeTimetable) StepName() string { return "take-timetable" }

func (takeTimetable) Do(p *engine.Play) {
	f := fieldOf(p)
	side := f.Sides[0]
	for _, o := range p.TakePlot(side.Seat, timetableName) {
		if gun, err := f.gunIn(side, o); err == nil {
			f.takePlan(gun, o)
		}
	}
}

// planFor returns what a gun fires in a turn. Its timetable comes first, and ends any observed mission that was due before.
func (g *Gun) planFor(turn int) Plan {
	fixed, observed := g.Timetable.InForce(turn), g.Plans.InForce(turn)
	if fixed.Missions != nil || fixed.Turn > observed.Turn {
		return fixed
	}
	return observed
}

// bound reports whether a gun's timetable has fire in some turn or any later.
func (g *Gun) bound(turn int) bool {
	_, later := g.Timetable.Split(turn)
	return slices.ContainsFunc(with(later, g.Timetable.InForce(turn)), func(p Plan) bool { return p.Missions != nil })
}

// vetOnCall refuses an observed mission that would come while the timetable has the gun.
func (b *Board) vetOnCall(gun *kit.Battery, plan Plan) error {
	if b.Guns[gun.Index].Timetable.InForce(plan.Turn).Missions != nil {
		return engine.Refuse("21", "The timetable has %s in turn %d, and cannot be altered", gun, plan.Turn).
			Try("Give a `turn` in which it is on call, or `plot abort` now and write the mission in the next turn.")
	}
	return nil
}

// vetAbort judges an order to abort the timetable, and any that would share a plot with one.
func (b *Board) vetAbort(side *kit.Side, above []orders.Order, o orders.Order) error {
	isMission := func(o orders.Order) bool { return o.Hexes("") != nil }
	all := with(above, o)
	switch {
	case o.Has("abort") && !slices.ContainsFunc(b.gunsOf(side), func(gun *kit.Battery) bool { return b.Guns[gun.Index].bound(b.plotTurn()) }):
		return engine.Refuse("21", "You have no timetable that is still to fire").Try("Leave the order out.")
	case slices.ContainsFunc(all, isMission) && slices.ContainsFunc(all, func(o orders.Order) bool { return o.Has("abort") }):
		return engine.Refuse("21", "No mission may be written in the phase in which the timetable is aborted").Try("Leave out the one or the other. `plot nothing` withdraws what you have sent before.")
	case o.Has("none") && b.Turn > 0:
		if gun, err := b.gunIn(side, o); err == nil && b.Guns[gun.Index].Timetable.InForce(b.plotTurn()).Missions != nil {
			return engine.Refuse("21", "The timetable has %s, and cannot be altered", gun).Try("`plot abort` ends it for all your guns.")
		}
	}
	return nil
}

func (f *field) abortTimetable(side *kit.Side) {
	for _, gun := range f.gunsOf(side) {
		g := &f.Guns[gun.Index]
		// An observed mission that the timetable had ended stays ended.
		if now := g.planFor(f.Turn - 1); now.Turn > g.Plans.InForce(f.Turn).Turn {
			_, g.Plans = g.Plans.Split(f.Turn)
		}
		g.Timetable = nil
	}
	f.announce(engine.Noted, side, nil, "The Soviet fire timetable is aborted.")
}
