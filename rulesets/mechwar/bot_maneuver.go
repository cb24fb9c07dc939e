package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// maneuver writes a company's orders for this phase, under the command that it has.
func (b *bot) maneuver(c *kit.Company) {
	units := b.afield(c)
	if c.Force.Arrives > b.Turn {
		return
	}
	if entering := lists.Except(b.platoons(c), func(u *Unit) bool { return !u.waiting() }); len(entering) > 0 {
		b.enter(c, entering)
	}
	if len(units) == 0 {
		return
	}
	if slices.ContainsFunc(units, func(u *Unit) bool { return u.Column && nearest(u.Hex, b.contacts) <= 2*gunRange }) {
		b.order("column %s off", c.Name)
	}
	switch b.Companies[c.Index].Command {
	case Bound:
		b.bound(c, units)
	case Bounding:
		// The hindmost go forward, and the foremost covers them.
		station := b.station(c)
		units = lists.Except(units, func(u *Unit) bool { return u.Role == watching })
		slices.SortStableFunc(units, func(x, y *Unit) int { return y.Hex.Distance(station) - x.Hex.Distance(station) })
		if units = units[:min(len(units), len(b.afield(c))-1)]; len(units) > 0 && !b.haltToFire(c, units) {
			b.order("move %s toward %s", roster.List(units), station)
		}
	case Overwatch:
		b.hold(c, units)
	case Withdraw:
		if b.covers(c, 2*gunRange) && !units[0].OnFoot() {
			b.order("move %s toward %s", roster.List(units), b.refuge(c))
		}
	}
}

// enter brings reinforcements on: straight for the goal if the way is quiet, and otherwise where it is safest.
func (b *bot) enter(c *kit.Company, units []*Unit) {
	goal := b.side.Goal
	if nearest(c.Force.Near, b.contacts) <= 2*gunRange {
		goal = b.shelter(units[0])
	}
	if b.fights(c) || nearest(goal, b.contacts) > gunRange {
		b.order("move %s toward %s", roster.List(units), goal)
	}
}

func (b *bot) bound(c *kit.Company, units []*Unit) {
	if !b.breakOut(units) && (b.seize(c, units) || b.assault(units) || !b.isPressed(c) && b.haltToFire(c, units)) {
		return
	}
	if units = lists.Except(units, func(u *Unit) bool { return !u.onMap() || u.Moved }); len(units) == 0 {
		return
	}
	station := b.station(c)
	if station == hex.None || gap(station, units) == 0 && b.order("defilade %s", roster.List(units)) {
		return
	}
	b.order("move %s toward %s", roster.List(units), station)
}

// assault sends tanks into a near enemy in sight whom they outnumber three to one.
func (b *bot) assault(units []*Unit) bool {
	for _, target := range b.targets {
		const near, odds = 3, 3
		if units[0].Class == kit.Tank && gap(target.Hex, units) <= near && !b.occupies(b.side, target.Hex) &&
			totalStrength(units) >= odds*totalStrength(b.stack(b.side.Enemy, target.Hex)) && b.order("move %s %s", roster.List(units), target.Hex) {
			return true
		}
	}
	return false
}

// hold has a company on overwatch set its infantry down if the enemy is close, and go to ground
// where that draws no fire.
func (b *bot) hold(c *kit.Company, units []*Unit) {
	const closeRange = 4
	if b.passengers(units[0]) != nil && (b.covers(c, closeRange) || b.hasArrived(c)) && !b.leaves() {
		b.order("dismount %s", c.Name)
	}
	open := lists.Except(units, func(u *Unit) bool {
		return u.Defilade || u.Column || u.Spent > 0 || b.defiladeBar(u) != nil || b.engaged(u) || nearest(u.Hex, b.contacts) > 3*gunRange
	})
	if len(open) > 0 && (units[0].OnFoot() || b.shots(c) == 0) {
		b.order("defilade %s", roster.List(open))
	}
}

// refuge returns a hex some way behind a company.
func (b *bot) refuge(c *kit.Company) hex.Hex {
	u := b.afield(c)[0]
	if hq := c.Force.HQ; hq != 0 && b.unit(hq).onMap() && nearest(b.unit(hq).Hex, b.contacts) > nearest(u.Hex, b.contacts) {
		return b.unit(hq).Hex
	}
	if advances(c.Force) {
		return c.Force.Near
	}
	return b.side.Goal
}

// moveDummies has those of an advancing force go forward as a company would, while it does.
func (b *bot) moveDummies() {
	for _, force := range b.Forces {
		dummies := lists.Except(b.units(force.Units), func(u *Unit) bool { return u.isReal() || !u.inGame() || u.Lifted })
		if force.Side == b.side && advances(force) && force.Arrives <= b.Turn && len(dummies) > 0 {
			b.order("move %s toward %s", roster.List(dummies), b.side.Goal)
		}
	}
}
