package mechwar

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/fireplot"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

const plotVerb = fireplot.Verb

var firePlotVerb = orders.Verb{
	Forms: []string{"plot call HEX...", fireplot.Cease, "plot UNIT HEX... [smoke|starshell|section|battery|battalion...] [turn N]"}, Role: orders.Plot, Unasked: true,
	Help: "Plots indirect fire in secret. It is sealed in your next indirect fire phase, which comes with your first move of each game-turn. Guns off the map " +
		"fire a turn later, and mortars at once. They go on firing until given another plot, or `none`. Guns that may be split take up to three hexes. " +
		"In the set-up, `call` chooses your on-call targets: fire within 5 hexes of one has no delay. " +
		"At night `starshell` falls at once on a hex that one of your units can see, and lights the ground about it.",
	Examples: []string{"plot G1 2914", "plot 4M 3012 smoke", "plot G1 none", "plot call 2914 3320"},
}

// onCallRadius is how near to an on-call target fire comes a turn sooner [14.7].
const onCallRadius = 5

// mostParts is how many units of the next size down a battalion or a battery has [14.1].
const mostParts = 3

// plotTurn returns the game-turn in which a side's next fire plot is sealed. In the set-up that is 0.
func (b *Board) plotTurn(side *kit.Side) int {
	if b.Turn > 0 && b.Phase > movementPhases[side.Index]-2 {
		return b.Turn + 1
	}
	return b.Turn
}

// readPlan reads a line of a fire plot that is for a gun.
func (b *Board) readPlan(side *kit.Side, o orders.Order) (*kit.Artillery, Plan, error) {
	name := o.Units("")[0]
	gun := b.Battery(roster.Bare(name))
	if gun == nil || gun.Side != side {
		return nil, Plan{}, engine.Refuse("14.1", "You have no artillery called %s", name).Try("%s", b.offerGuns(side))
	}
	now := b.plotTurn(side)
	plan := Plan{Turn: max(now, 1)}
	var err error
	if !o.Has("none") {
		if plan.Missions, err = b.readMissions(gun, o); err != nil {
			return nil, plan, err
		}
		plan.Turn = max(plan.Turn, now+b.delay(gun, plan.Missions))
	}
	err = plan.Schedule("14.1", gun.Name, o, plan.Turn, b.Turns)
	return gun, plan, err
}

func (b *Board) offerGuns(side *kit.Side) string {
	var names []string
	for _, gun := range b.gunsOf(side) {
		names = append(names, gun.Name)
	}
	return "Name " + orders.List(names, "or") + "."
}

// vetPlot judges a line of a fire plot, below some others.
func (b *Board) vetPlot(side *kit.Side, above []orders.Order, o orders.Order) error {
	if o.Has("call") {
		return b.vetOnCall(side, above, o)
	}
	gun, plan, err := b.readPlan(side, o)
	for _, earlier := range above {
		if earlier.Has("call") || err != nil {
			continue
		}
		if other, old, _ := b.readPlan(side, earlier); other == gun {
			err = plan.Follows("14.1", gun.Name, old)
		}
	}
	return err
}

func (b *Board) vetOnCall(side *kit.Side, above []orders.Order, o orders.Order) error {
	count := len(o.Hexes("call"))
	for _, earlier := range above {
		count += len(earlier.Hexes("call"))
	}
	switch {
	case b.Turn > 0:
		return engine.Refuse("14.7", "On-call targets are chosen before the first turn").Try("Leave the order out.")
	case side.OnCall == 0:
		return engine.Refuse("14.7", "You have no on-call targets in this scenario").Try("Leave the order out.")
	case count > side.OnCall:
		return engine.Refuse("14.7", "You may have %s in this scenario", orders.Counted(side.OnCall, "on-call target")).Try("Name no more than that.")
	}
	return nil
}

// sealMissions returns the steps of a side's plot segment [14.12], if it has any artillery. A
// fire plot stays secret [14.1], so only the record opens it.
func (b *Board) sealMissions(side *kit.Side) []engine.Step {
	if len(b.gunsOf(side)) == 0 {
		return nil
	}
	name := "opening fire plot"
	if b.Turn > 0 {
		name = fmt.Sprintf("fire plot of turn %d", b.Turn)
	}
	return []engine.Step{engine.Sealing{Seat: side.Seat, Verb: plotVerb, Name: name, Turn: b.Turn}, takeMissions{Side: side.Index, Name: name}}
}

// takeMissions puts a sealed fire plot in force.
type takeMissions struct {
	Side int    `json:"side"`
	Name string `json:"name"`
}

func (takeMissions) StepName() string { return "take-missions" }

func (s takeMissions) Do(p *engine.Play) {
	f := fieldOf(p)
	side := f.Sides[s.Side]
	var links []link
	for _, o := range p.SealedPlot(side.Seat, s.Name) {
		if o.Has("call") {
			f.OnCall[s.Side] = lists.With(f.OnCall[s.Side], o.Hexes("call")...)
		} else if gun, plan, err := f.readPlan(side, o); err == nil {
			if l, arrives := f.conveyPlan(gun, plan); arrives {
				f.Guns[gun.Index].Plans = f.Guns[gun.Index].Plans.With(plan)
				f.confide(side, "%s: %s.", gun.Name, planWords(plan))
				links = append(links, l)
			}
		}
	}
	f.intercept(links)
}

// callsAhead reports whether on-call targets are of any use to a side, whose mortars have no delay to save.
func (b *Board) callsAhead(side *kit.Side) bool {
	return side.OnCall > 0 && slices.ContainsFunc(b.gunsOf(side), func(gun *kit.Artillery) bool { return gun.Unit == 0 })
}
