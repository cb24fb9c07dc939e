package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// How many hexes short of an obstacle the bot forms column, and keeps one that it has or queues for a ferry.
const (
	formingUp = 3
	filingUp  = 10
)

// crossing is a company at an obstacle.
type crossing struct {
	*kit.Company
	goal hex.Hex
	// obstacle is the nearest, and short has the platoons that have one ahead, the foremost first.
	obstacle
	short []*Unit
}

// crossObstacles leads the companies that are at a bridge, a ferry, a river or a minefield.
func (p *pioneers) crossObstacles() {
	marks := p.landmarks()
	var queue []crossing
	for _, c := range p.Kit.Companies {
		if !p.leads(c) || slices.Contains(p.taken, c) {
			continue
		}
		switch x, at := p.crossingOf(c, marks); {
		case !at:
		case x.passage == byFerry:
			queue = append(queue, x)
		case p.cross(x):
			p.takeCharge(c, true)
		}
	}
	p.embark(queue)
	// A dummy that waded over would be known by that.
	for _, u := range p.counters(p.side, func(u *Unit) bool { return u.isDummy() && !u.Column && advances(u.Force) && nearest(u.Hex, marks) <= 1 }) {
		if p.obstacleAhead(u, p.side.Goal, 1).passage == byBridge {
			p.order("column %s", u)
		}
	}
}

// landmarks lists the hexes near which a route may need more than a move.
func (p *pioneers) landmarks() []hex.Hex {
	marks := slices.Concat(p.bridgeheads(), p.sites)
	for _, bridge := range p.Map.Bridges {
		marks = append(marks, bridge.Entrance)
	}
	for _, m := range p.Mines {
		marks = append(marks, m.Hex)
	}
	return marks
}

// crossingOf reports whether a company of vehicles that is going forward is at an obstacle, or in one.
func (p *pioneers) crossingOf(c *kit.Company, marks []hex.Hex) (x crossing, at bool) {
	units, state := p.afield(c), p.Companies[c.Index]
	if len(units) == 0 || units[0].OnFoot() || units[0].Flies() || state.Morale >= wavering || state.Retiring {
		return x, false
	}
	amid := slices.ContainsFunc(units, func(u *Unit) bool { return u.Snorkel || p.afloat(u) || p.hasMinefield(u.Hex) })
	if !amid && (nearest(units[0].Hex, marks) > filingUp || !advances(c.Force) && state.Command == Overwatch) {
		return x, false
	}
	x = crossing{Company: c, goal: p.station(c)}
	for _, u := range units {
		o := p.obstacleAhead(u, x.goal, filingUp)
		if u.Snorkel && (!advances(c.Force) || p.obstacleAhead(u, x.goal, kit.Unlimited).passage != bySwimming) {
			p.order("snorkel %s off", u)
		}
		if o.passage == clearWay || o.passage == noPassage || o.passage == throughMines && o.to == x.goal || o.hexes > formingUp && !u.Column && o.passage != byFerry {
			continue
		}
		// One that waits for the ferry holds back those that are over.
		if x.short == nil || o.passage == byFerry && x.passage != byFerry || o.passage == x.passage && o.hexes < x.hexes {
			x.obstacle, x.short = o, slices.Insert(x.short, 0, u)
		} else {
			x.short = append(x.short, u)
		}
	}
	return x, x.short != nil || slices.ContainsFunc(units, func(u *Unit) bool { return u.Snorkel || p.afloat(u) || p.hasMinefield(u.Hex) })
}

// cross writes a company's orders at any obstacle but a ferry. It reports false if it had better
// fight or wait as usual.
func (p *pioneers) cross(x crossing) bool {
	units, manner := p.afield(x.Company), ""
	plow := slices.IndexFunc(x.short, func(u *Unit) bool { return u.plows() > 0 })
	switch {
	case x.passage == byNewBridge && p.isFarFromDone(x.from), x.passage == throughMines && plow < 0 && p.awaitsBreach(x.to):
		return false
	case p.Companies[x.Index].Command == Overwatch && x.short != nil && !units[0].Column:
		return false
	case x.passage == throughMines && plow < 0:
		manner = " bold"
	case x.passage != bySwimming:
		for _, u := range x.short {
			if !u.filesAlong() {
				p.order("column %s", u)
			}
		}
	}
	if x.passage == throughMines && plow >= 0 {
		p.order("move %s %s", x.short[plow], x.to)
	}
	if going := without(p.platoons(x.Company), func(u *Unit) bool { return u.Spent > 0 || p.mayBound(u, "move") != nil }); len(going) > 0 && x.goal != hex.None {
		p.order("move %s toward %s%s", roster.List(going), x.goal, manner)
	}
	return true
}

func (p *pioneers) isFarFromDone(bank hex.Hex) bool {
	return !slices.ContainsFunc(p.layers, func(u *Unit) bool {
		done, needed := p.progress(u)
		return u.Hex == bank && u.Job.Task == bridging && needed-done <= 2
	})
}

// awaitsBreach reports whether engineers or a plow are near enough to a minefield to be worth waiting for.
func (p *pioneers) awaitsBreach(h hex.Hex) bool {
	return slices.ContainsFunc(p.squads, func(u *Unit) bool { return p.body(u).onMap() && p.body(u).Hex.Distance(h) <= filingUp }) ||
		p.counters(p.side, func(u *Unit) bool { return u.plows() > 0 && u.Hex.Distance(h) <= filingUp }) != nil
}

// embark sends companies over by ferry, one at a time. The next comes up as the last is leaving, and the rest stand guard.
func (p *pioneers) embark(queue []crossing) {
	rank := func(x crossing) int {
		switch {
		case len(p.yetToBoard(x)) < len(p.afield(x.Company)):
			return -1
		case x.Independent:
			return kit.Unlimited + x.hexes
		}
		return x.hexes
	}
	slices.SortStableFunc(queue, func(x, y crossing) int { return rank(x) - rank(y) })
	ahead := map[hex.Hex]int{}
	for _, x := range queue {
		called := ahead[x.from] <= 1
		if ahead[x.from] += len(p.yetToBoard(x)); called {
			p.board(x)
		} else if p.Companies[x.Index].Command == Overwatch {
			p.hold(x.Company, p.afield(x.Company))
		}
		p.takeCharge(x.Company, called)
	}
}

// yetToBoard lists the platoons of a company that have yet to board the ferry.
func (p *pioneers) yetToBoard(x crossing) []*Unit {
	return without(p.afield(x.Company), func(u *Unit) bool {
		return u.Job.Task == ferrying || p.obstacleAhead(u, x.goal, kit.Unlimited).passage != byFerry
	})
}

// board has one platoon take the ferry, or be on its bank for the next trip. The others keep that clear.
func (p *pioneers) board(x crossing) {
	waiting, bank := p.yetToBoard(x), x.from
	slices.SortStableFunc(waiting, func(u, v *Unit) int { return u.Hex.Distance(bank) - v.Hex.Distance(bank) })
	if len(waiting) > 0 && waiting[0].Hex.Distance(bank) > formingUp {
		p.order("move %s toward %s", roster.List(waiting), bank)
	}
	for _, u := range waiting {
		switch {
		case u.Moved, u.Hex == bank && p.order("ferry %s", u):
		case !u.filesAlong() && u.Hex.Distance(bank) <= formingUp && p.order("column %s", u):
		case u.filesAlong() && p.isNext(bank) && p.order("move %s %s", u, bank):
		default:
			p.standBy(u, bank)
		}
	}
}

// isNext reports whether a platoon that came to a ferry's bank now could board in the next phase.
func (p *pioneers) isNext(bank hex.Hex) bool {
	return !slices.ContainsFunc(p.stack(p.side, bank), func(u *Unit) bool {
		if u.Job.Task == ferrying {
			done, needed := p.progress(u)
			return needed-done > 1
		}
		return !u.OnFoot() && u.isReal() && u.Column && u.Spent > 0
	})
}

// standBy meets a platoon's Bound command by a move to beside a ferry's bank.
func (p *pioneers) standBy(u *Unit, bank hex.Hex) {
	const tries = 4
	w := p.waysOf(u)
	near := without(w.choices(walk, true), func(c choice) bool { return c.hex == bank || w.isHeld(c.hex) || p.mined(u, c.hex) || !p.fits(c.hex, u) })
	slices.SortStableFunc(near, func(x, y choice) int { return x.hex.Distance(bank) - y.hex.Distance(bank) })
	for _, c := range near[:min(tries, len(near))] {
		if p.order("%s", moveOrder(u, c)) {
			return
		}
	}
}
