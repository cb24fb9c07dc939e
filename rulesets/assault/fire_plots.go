package assault

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/fireplot"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// plotTurn returns the game-turn in whose artillery phase the next plot is sealed.
func (b *Board) plotTurn() int { return b.Turn + raised(b.Turn == 0 || b.Phase != ArtilleryPhase) }

// readPlan reads a line of a plot for a gun. Who can observe is judged only in the artillery
// phase, so until then the observer is nil, and the turn is the soonest that any could give.
func (b *Board) readPlan(gun *kit.Battery, o orders.Order) (plan Plan, observer *Unit, err error) {
	now, delay := b.plotTurn(), 1
	if o.Has("none") {
		err = plan.Schedule("19.B.4", gun.Name, o, now, b.Turns)
		return plan, nil, err
	}
	if plan.Missions, err = b.readMissions(gun, o); err != nil {
		return plan, nil, err
	}
	if b.writesTimetable(gun.Side) {
		now, delay = max(1, gun.Ready), 0
	}
	ranged := plan.Missions
	if b.Turn == 0 && gun.Unit != nil {
		ranged = nil // the same letter may set it up elsewhere
	}
	if err = b.mayServe(gun, ranged, now); err == nil && now == b.Turn {
		observer, delay, err = b.observe(gun, plan.Missions)
	}
	if err == nil {
		err = plan.Schedule("19.B.3", gun.Name, o, now+delay, b.Turns)
	}
	return plan, observer, err
}

// vetPlot judges a line of a fire plot, below some others.
func (b *Board) vetPlot(side *kit.Side, above []orders.Order, o orders.Order) error {
	if o.Nothing() {
		return nil
	}
	if err := b.vetAbort(side, above, o); err != nil || o.Has("abort") {
		return err
	}
	gun, err := b.gunIn(side, o)
	if err != nil {
		return err
	}
	if o.Has("emplace") {
		return b.vetEmplace(gun)
	}
	plan, observer, err := b.readPlan(gun, o)
	if err != nil {
		return err
	}
	g, err := b.gunBelow(gun, above, plan)
	switch {
	case err != nil:
		return err
	case b.writesTimetable(side):
	case plan.Missions == nil:
		return g.vetCancel(gun, plan)
	case observer != nil || o.Has("turn"): // otherwise its turn is not yet known
		if err := g.vetOnCall(gun, plan); err != nil {
			return err
		}
	}
	kept, _ := g.Plans.Split(plan.Turn - 1)
	for _, other := range slices.Concat(g.Timetable, kept) {
		if atMaximum(plan) && atMaximum(other) && other.Turn >= b.plotTurn() {
			return engine.Refuse("19.D.1", "%s has only one turn at the maximum rate of fire, and that is to be turn %d", gun, other.Turn).Try("Leave `max` out.")
		}
	}
	return nil
}

// gunBelow returns a gun's state as some lines of a plot would leave it, if a plan may follow them.
func (b *Board) gunBelow(gun *kit.Battery, above []orders.Order, plan Plan) (Gun, error) {
	g := b.Guns[gun.Index]
	for _, line := range above {
		if line.Has("abort") {
			g.Timetable = nil
		} else if named, _ := b.gunIn(gun.Side, line); named == gun && !line.Has("emplace") {
			old, _, _ := b.readPlan(gun, line) // it has been judged
			if err := plan.Follows("19.B.1", gun.Name, old); err != nil {
				return g, err
			}
			g.Plans = g.Plans.With(old)
		}
	}
	return g, nil
}

// artillerySteps returns those of an artillery phase. The Soviet side is offered the question, since it
// must be asked for its movement anyway. Whether a side seals cannot hang on its force level [19.B].
func (b *Board) artillerySteps() (steps []engine.Step) {
	for _, side := range b.Sides {
		if slices.ContainsFunc(b.Batteries, func(gun *kit.Battery) bool { return gun.Side == side }) {
			steps = append(steps, engine.Sealing{Seat: side.Seat, Verb: fireplot.Verb, Name: b.plotName(), Turn: b.Turn, Offered: side.Soviet()})
		}
	}
	return append(steps, takeMissions{}, fallOfShot{})
}

func (b *Board) plotName() string { return fmt.Sprintf("fire plot of turn %d", b.Turn) }

// takeMissions puts both sides' sealed plots in force. Only the record opens them.
type takeMissions struct{}

func (takeMissions) StepName() string { return "take-missions" }

func (takeMissions) Do(p *engine.Play) {
	f := fieldOf(p)
	for _, side := range f.Sides {
		for _, o := range p.SealedPlot(side.Seat, f.plotName()) {
			if o.Has("abort") {
				f.abortTimetable(side)
			} else if gun, err := f.gunIn(side, o); err == nil && !o.Has("emplace") {
				f.takePlan(gun, o)
			}
		}
	}
}

func (f *field) takePlan(gun *kit.Battery, o orders.Order) {
	plan, observer, err := f.readPlan(gun, o)
	if err != nil {
		return // it was judged as it was sealed
	}
	f.Guns[gun.Index].call(plan)
	by := ""
	if observer != nil {
		by = fmt.Sprintf(", observed by %s with a delay of %d", observer, f.delay(gun, observer))
	}
	f.confide(gun.Side, "%s: %s%s.", gun, planWords(plan), by)
}
