package assault

import (
	"errors"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/discipline"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// drillBody returns the smallest Soviet platoon, company or battalion that has all of some units,
// and those of its counters that a drill binds. There are none if no such formation has them [4.D.2].
func (b *Board) drillBody(units []*Unit) (name string, all []*Unit) {
	lead := units[0]
	if !lead.Side.Soviet() || !every(units, (*Unit).isReal) {
		return "", nil
	}
	bound := func(belongs func(*Unit) bool) []*Unit {
		return b.counters(lead.Side, func(u *Unit) bool { return u.isReal() && belongs(u) && !b.servesGun(u) })
	}
	if inPlatoon := func(u *Unit) bool { return u.Platoon == lead.Platoon }; every(units, inPlatoon) {
		return lead.Platoon, bound(inPlatoon)
	}
	for f := b.superior(lead); f != nil && f.Level <= kit.Battalion; f = b.above(f) {
		if under := func(u *Unit) bool { return b.isUnder(u, f) }; every(units, under) {
			return f.Name, bound(under)
		}
	}
	return "", nil
}

// servesGun reports whether a unit is of a company that has indirect fire, which no drill binds.
func (b *Board) servesGun(u *Unit) bool {
	return slices.ContainsFunc(u.Company.Members, func(c *kit.Counter) bool { return c.Gun != nil })
}

// readDrill moves a whole formation for the price of one stack. All face one vertex, cross only the
// two hexsides beside it, and spend what the foremost does.
func (r *reading) readDrill(named []*Unit, waypoints []hex.Hex) error {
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
		if err := r.mayMove(u); err != nil {
			return refuseDrill(name, err)
		}
		if !u.Combat {
			return refuseDrill(name, engine.Refuse("4.D.2", "%s is not in combat formation", u))
		}
	}
	goal := waypoints[0]
	stacks := stacksOf(all)
	slices.SortStableFunc(stacks, func(x, y []*Unit) int { return x[0].Hex.Distance(goal) - y[0].Hex.Distance(goal) })
	marches, err := r.planDrill(stacks, goal)
	if err != nil {
		return refuseDrill(name, err)
	}
	parted := func(u *Unit) bool { return slices.Contains(all, u) != slices.Contains(all, r.body(r.unit(u.Escort))) }
	if r.payForParting(parted) && r.pay(r.chargeFor("4.D.2", "to move "+name+" by drill", all, beginnings(all)...)) {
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
			fits := len(path) == 1 || len(path) > 1 && !onFoot && every(stack, func(u *Unit) bool { return c.cost(u, path) <= allowance })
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
		marches = append(marches, march{Units: idsOf(stack), Path: best, Facings: slices.Repeat([]Facing{facing}, len(best)), Drill: discipline.DrillOf(r.order)})
	}
	return marches, nil
}

// misplaced returns by how many hexes one move differs from another, wherever each begins.
func misplaced(from, to, anchor, goal hex.Hex) int {
	columns := max(to.Column()-from.Column()-goal.Column()+anchor.Column(), goal.Column()-anchor.Column()-to.Column()+from.Column())
	depth := max(to.Depth()-from.Depth()-goal.Depth()+anchor.Depth(), goal.Depth()-anchor.Depth()-to.Depth()+from.Depth())
	return max(columns, (columns+depth)/2)
}
