package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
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
	p.guardFerries()
	marks := p.landmarks()
	var queue []crossing
	for _, c := range p.Kit.Companies {
		if !p.isAtHand(c) {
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
	if !slices.ContainsFunc(units, p.isAmidObstacle) && (nearest(units[0].Hex, marks) > filingUp || !advances(c.Force) && state.Command == Overwatch && len(p.prizedFerries()) == 0) {
		return x, false
	}
	x = crossing{Company: c, goal: p.station(c)}
	if len(p.sites) > 0 && len(p.Mines) > 0 && p.Map.Contains(x.goal) && p.distances(units[0], x.goal)(units[0].Hex) >= kit.Unlimited {
		x.goal = p.sites[0] // it has no route until the bridge is begun, and can open the way to that
	}
	for _, u := range units {
		o := p.obstacleAhead(u, x.goal, filingUp)
		if u.Snorkel && (!advances(c.Force) || !p.needsSnorkels(u, x.goal)) {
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
	return x, x.short != nil || slices.ContainsFunc(units, p.isAmidObstacle)
}

func (p *pioneers) isAmidObstacle(u *Unit) bool {
	return u.Snorkel || p.afloat(u) || p.hasMinefield(u.Hex)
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
	if going := lists.Except(p.platoons(x.Company), func(u *Unit) bool { return u.Spent > 0 || p.mayBound(u, "move") != nil }); len(going) > 0 && x.goal != hex.None {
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
	return slices.ContainsFunc(p.squads, func(u *Unit) bool { return p.body(u).onMap() && p.body(u).Hex.Distance(h) <= filingUp }) || p.hasPlowNear(h)
}

func (p *pioneers) hasPlowNear(h hex.Hex) bool {
	return p.counters(p.side, func(u *Unit) bool {
		return u.plows() > 0 && u.Hex.Distance(h) <= filingUp && p.company(u).Morale < wavering
	}) != nil
}

// needsSnorkels reports whether a unit's route to a goal would be longer without them.
func (p *pioneers) needsSnorkels(u *Unit, goal hex.Hex) bool {
	bare := *u
	bare.Snorkel = false
	return p.Map.Contains(goal) && p.distances(u, goal)(u.Hex) < p.distances(&bare, goal)(u.Hex)
}
