package assault

import (
	"errors"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/discipline"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// drillBody returns the smallest Soviet platoon, company or battalion that has all of some units,
// and those of its counters that a drill binds. There are none if no such formation has them [4.D.2].
func (b *Board) drillBody(units []*Unit) (name string, all []*Unit) {
	if units == nil || !units[0].Side.Soviet() || !lists.Every(units, (*Unit).isReal) {
		return "", nil
	}
	lead := units[0]
	bound := func(belongs func(*Unit) bool) []*Unit {
		return b.counters(lead.Side, func(u *Unit) bool { return u.isReal() && belongs(u) && !b.servesGun(u) })
	}
	if inPlatoon := func(u *Unit) bool { return u.Platoon == lead.Platoon }; lists.Every(units, inPlatoon) {
		return lead.Platoon, bound(inPlatoon)
	}
	for f := b.superior(lead); f != nil && f.Level <= kit.Battalion; f = b.above(f) {
		if under := func(u *Unit) bool { return b.isUnder(u, f) }; lists.Every(units, under) {
			return f.Name, bound(under)
		}
	}
	return "", nil
}

// servesGun reports whether a unit is of a company that has indirect fire, which no drill binds.
func (b *Board) servesGun(u *Unit) bool {
	return slices.ContainsFunc(u.Company.Members, func(c *kit.Counter) bool { return c.Gun != nil })
}

// changeByDrill returns the one charge for which a Soviet formation could all come to be alike, and
// whether that is so and costs less than to pay for each hex [4.D.2].
func (r *reading) changeByDrill(units []*Unit, combat bool) (Charge, bool) {
	name, all := r.drillBody(r.addressed())
	alike := lists.Every(all, func(u *Unit) bool { return slices.Contains(units, u) || u.Combat == combat && r.morale(u) != Broken })
	paying := stacksOf(lists.Where(units, func(u *Unit) bool { return !r.exempt(u) }))
	if r.Turn == 0 || all == nil || !alike || paying == nil {
		return Charge{}, false
	}
	c := r.chargeFor("4.D.2", "for "+name+" to change formation by drill", units, beginnings(all)...)
	alone, _ := r.stackCharge("4.C.1", "%s", paying[0])
	return c, len(paying) > 1 || c.Sees != 0 && alone.Sees == 0 && r.escortIn(r.side, paying[0][0].Hex, nil) == 0
}

// readDrill moves a whole formation for the price of one stack. All face one vertex, cross only the
// two hexsides beside it, and spend what the foremost does.
func (r *reading) readDrill(waypoints []hex.Hex) error {
	named := r.addressed()
	name, all := r.drillBody(named)
	switch {
	case !r.side.Soviet():
		return engine.Refuse("4.D.2", "Only Soviet units have battle drill").Try("Leave `drill` out.")
	case all == nil:
		return engine.Refuse("4.D.2", "A battle drill is for one platoon, company or battalion that is on the map, less its artillery").Try("Name one, or leave `drill` out.")
	case len(waypoints) != 1 || r.order.Verb == "exit" || r.order.Has("facing"):
		return engine.Refuse("4.D.2", "A battle drill keeps one facing, and makes for one hex").Try("Write `move %s toward HEX drill`.", name)
	}
	for _, u := range all {
		switch err := r.mayMove(u); {
		case err != nil:
			return refuseDrill(name, err)
		case !u.Combat:
			return refuseDrill(name, engine.Refuse("4.D.2", "%s is not in combat formation", u))
		case !slices.ContainsFunc(named, func(mate *Unit) bool { return mate.Platoon == u.Platoon }):
			return engine.Refuse("4.D.2", "A battle drill needs every counter of %s, and you have not named %s", name, u).Try("Write `move %s toward %s drill`.", name, waypoints[0])
		}
	}
	goal := waypoints[0]
	stacks := stacksOf(all)
	slices.SortStableFunc(stacks, func(x, y []*Unit) int { return x[0].Hex.Distance(goal) - y[0].Hex.Distance(goal) })
	if stacks[0][0].Hex == goal {
		return engine.Refuse("4.D.2", "The foremost counter of %s is in %s already, so the drill has no direction", name, goal).Try("Name a hex beyond it.")
	}
	marches, err := r.planDrill(stacks, goal)
	if err != nil {
		return refuseDrill(name, err)
	}
	if guns := lists.Where(named, r.servesGun); guns != nil {
		r.note("Not moved", engine.Refuse("4.D.2", "A battle drill leaves out the artillery, which is %s", roster.All(guns)))
	}
	free := lists.Every(stacks, func(stack []*Unit) bool { return lists.Every(stack, r.exempt) || slices.ContainsFunc(stack, r.isHQ) })
	if r.payForParting(all) && (free || r.pay(r.chargeFor("4.D.2", "to move "+name+" by drill", all, beginnings(all)...))) {
		for _, s := range marches {
			r.add(s)
		}
	}
	return nil
}

func refuseDrill(name string, cause error) error {
	reason := cause.Error()
	if refusal := (*engine.Refusal)(nil); errors.As(cause, &refusal) {
		reason = refusal.Reason
	}
	return engine.Refuse("4.D.2", "A battle drill needs every counter of %s, and %s", name, reason).Try("Drill a smaller formation, or leave `drill` out.")
}

// planDrill keeps each stack as near as it can to its place beside the first, which makes for the goal.
func (r *reading) planDrill(stacks [][]*Unit, goal hex.Hex) (marches []march, err error) {
	anchor := stacks[0][0].Hex
	facing := facingToward(anchor, goal, true)
	allowance, onFoot := chart.MP(hex.Unlimited), false
	for _, u := range slices.Concat(stacks...) {
		if onFoot = onFoot || u.onFoot(); !u.onFoot() {
			allowance = min(allowance, u.Allowance)
		}
	}
	for i, stack := range stacks {
		c, start := r.convoyOf(stack), stack[0].Hex
		safe := c.clearOfDanger(goal)
		found := c.search(nil, c.budget(), func(side hex.Direction, to hex.Hex) bool {
			return facing.includes(side) && (safe(side, to) || to.Touches(start))
		})
		var best []hex.Hex
		for _, h := range found.Hexes() {
			path := found.path(h)
			fits := len(path) == 1 || len(path) > 1 && !onFoot && lists.Every(stack, func(u *Unit) bool { return c.cost(u, path) <= allowance })
			if fits && (best == nil || misplaced(start, h, anchor, goal) < misplaced(start, last(best), anchor, goal)) {
				best = path
			}
		}
		if best == nil {
			return nil, engine.Refuse("4.D.2", "%s cannot move %s", stack[0], facing)
		}
		if i == 0 && !onFoot {
			allowance = min(allowance, c.cost(stack[0], best))
		}
		marches = append(marches, march{Units: idsOf(stack), Orderly: true, Path: best, Facings: slices.Repeat([]Facing{facing}, len(best)), Drill: discipline.DrillOf(r.order)})
	}
	return marches, nil
}

// misplaced returns by how many hexes one move differs from another, wherever each begins.
func misplaced(from, to, anchor, goal hex.Hex) int {
	columns := max(to.Column()-from.Column()-goal.Column()+anchor.Column(), goal.Column()-anchor.Column()-to.Column()+from.Column())
	depth := max(to.Depth()-from.Depth()-goal.Depth()+anchor.Depth(), goal.Depth()-anchor.Depth()-to.Depth()+from.Depth())
	return max(columns, (columns+depth)/2)
}
