package mechwar

import (
	"fmt"
	"sync"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// A route is the way to a goal over many phases. Unlike a path it may use a bridge for which the
// unit must first form column, one that is being laid, a ferry, or at a price a minefield.

// routeKey is all that the cost of a route hangs on.
type routeKey struct {
	goal                    hex.Hex
	side, allowance, weight int
	swims                   kit.Swimming
	daring                  daring
	manner                  [6]bool
	works                   string
}

// surveyor prices the steps of one unit's routes, on a board that has only the lasting ground.
type surveyor struct {
	*Board
	// filed is the mover as it would be in column.
	mover, filed *Unit
	// phase is what it costs to lose one.
	phase     int
	roadBound bool
}

// routesTo searches the map from a goal, for a unit on the ground.
func (b *Board) routesTo(u *Unit, goal hex.Hex) *hex.Reach {
	bare := &Board{Kit: b.Kit, rules: b.rules, Craters: b.Craters, Spans: b.Spans, Gaps: b.Gaps, Mines: b.Mines, Alerted: [2]bool{true, true}}
	for _, layer := range b.counters(u.side(), func(other *Unit) bool { return other.Job.Task == bridging }) {
		bare.setSpan(Span{Banks: [2]hex.Hex{layer.Hex, layer.Job.Far}, Class: kit.HeaviestClass, Mobile: true})
	}
	filed := *u
	filed.Column = true
	s := surveyor{bare, u, &filed, b.allowance(u, charge), u.Force.RoadBound && !b.Alerted[u.side().Index]}
	key := routeKey{
		goal: goal, allowance: s.phase, weight: u.Weight, swims: u.Swims,
		manner: [...]bool{u.OnFoot(), u.filesAlong(), u.Snorkel, u.Class == kit.Bridger, s.roadBound, u.plows() > 0},
	}
	if len(bare.Craters)+len(bare.Spans)+len(bare.Gaps) > 0 || b.hasPerils() {
		key.side, key.daring, key.works = u.side().Index, u.Daring, fmt.Sprintf("%#v", []any{bare.Craters, bare.Spans, bare.Gaps, bare.Mines})
	}
	return b.rules.routes.to(key, func() *hex.Reach {
		return b.Map.Search(hex.Unlimited, func(to hex.Hex, side hex.Direction, from hex.Hex) (int, bool) {
			cost, bar := s.price(from, side.Opposite(), to)
			return cost, (bar == nil || to == goal && (bar == barGround || bar == barCanal)) && b.rules.inPlay[b.Map.Index(from)]
		}, goal)
	})
}

func (s surveyor) price(from hex.Hex, side hex.Direction, to hex.Hex) (int, *barrier) {
	u, forming := s.mover, s.phase
	if u.OnFoot() || u.filesAlong() {
		forming = 0
	}
	next := s.stepFrom(u, from, side, to)
	if next.bar == barBridge {
		next = s.stepFrom(s.filed, from, side, to)
		next.cost += forming
	}
	if next.bar != nil && next.bar != barEscarpment && next.bar != barBounds {
		if ferry, found := s.ferryOver(u.side(), from, to); found {
			next = step{cost: forming + s.phase*(1+s.ferryPhases(from, ferry.farFrom(from)))}
		}
	}
	const offRoad, detour = 4, 4
	if s.roadBound && !next.onRoad {
		next.cost *= offRoad
	}
	if u.Daring != "" || !s.hasPerils() {
		return next.cost, next.bar
	}
	switch m, found := s.minesIn(to); {
	case found && m.Breached:
		next.cost += forming
	case found && u.plows() > 0:
		next.cost += forming + s.phase
	case found, u.OnFoot() && s.ditchTakesToll(from, to):
		next.cost += detour * s.phase
	}
	return next.cost, next.bar
}

// distances gives the cost of a unit's route from each hex to a goal.
func (b *Board) distances(u *Unit, goal hex.Hex) func(hex.Hex) int {
	if u.Flies() {
		return func(h hex.Hex) int { return 2 * h.Distance(goal) }
	}
	reach := b.routesTo(u, goal)
	return func(h hex.Hex) int {
		if cost, found := reach.Cost(h); found {
			return cost
		}
		return kit.Unlimited + 2*h.Distance(goal)
	}
}

// routeCharts keeps some searches of the whole map, since a company makes for one goal phase after phase.
type routeCharts struct {
	sync.Mutex
	charts map[routeKey]*hex.Reach
}

func (c *routeCharts) to(r routeKey, search func() *hex.Reach) *hex.Reach {
	c.Lock()
	defer c.Unlock()
	const most = 64
	if c.charts[r] == nil {
		if len(c.charts)%most == 0 {
			c.charts = map[routeKey]*hex.Reach{}
		}
		c.charts[r] = search()
	}
	return c.charts[r]
}
