package assault

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// budget returns the stack's whole move, in the measure of effort.
func (c *convoy) budget() int {
	most := chart.WholeMP
	for _, u := range c.units {
		most = max(most, u.Allowance)
	}
	return int(most)
}

// effort returns how much of the stack's move a step takes: the largest share of any of its units.
// Where all are alike, that is their movement points. A leg unit's is more for a step that may fail.
func (c *convoy) effort(from hex.Hex, side hex.Direction, to hex.Hex) (most int) {
	budget := c.budget()
	for _, u := range c.units {
		if t, _ := c.tollOf(u, from, side, to); u.onFoot() {
			most = max(most, budget*kit.Die/max(1, t.die))
		} else {
			most = max(most, (int(t.mp)*budget+int(u.Allowance)-1)/int(u.Allowance))
		}
	}
	return most
}

// search is the cheapest ways on which a stack could go from some point of its move.
type search struct {
	*hex.Reach
	// entering says that it is off the map, so that a start is part of the path.
	entering bool
}

func (s search) path(to hex.Hex) []hex.Hex {
	if _, reached := s.Cost(to); reached && s.entering {
		return append([]hex.Hex{s.Start(to)}, s.Path(to)...)
	}
	return s.Path(to)
}

// search finds where the stack could go on to after a path, within some effort. It stops in any
// hex of the enemy's [7.B], and takes no step that fails a test, if one is given.
func (c *convoy) search(after []hex.Hex, limit int, may func(side hex.Direction, to hex.Hex) bool) search {
	lead, enemies := c.units[0], c.positions(c.units[0].Side.Enemy)
	at := lead.Hex
	for _, to := range after {
		side, _ := at.Toward(to)
		limit, at = limit-c.effort(at, side, to), to
	}
	step := func(from hex.Hex, side hex.Direction, to hex.Hex) (int, bool) {
		if may != nil && !may(side, to) || !c.allows(from, side, to) {
			return 0, false
		}
		if after == nil && from == lead.Hex { // the first hex is always in reach
			return min(c.effort(from, side, to), limit), true
		}
		return c.effort(from, side, to), true
	}
	starts := []hex.Start{{Hex: at}}
	if at == hex.None {
		starts = nil
		for _, h := range c.force(lead).Area.Hexes() {
			if cost, allowed := step(hex.None, 0, h); allowed {
				starts = append(starts, hex.Start{Hex: h, Cost: cost})
			}
		}
	}
	stops := func(_, h hex.Hex) bool { return (h != at || after != nil) && slices.Contains(enemies, h) }
	return search{c.Map.SearchFrom(max(0, limit), step, stops, starts...), at == hex.None}
}

// clearOfDanger passes the steps that keep out of shellfire and the enemy's hexes, but for a goal.
func (c *convoy) clearOfDanger(goal hex.Hex) func(hex.Direction, hex.Hex) bool {
	dangers := c.positions(c.units[0].Side.Enemy)
	for _, x := range c.Barrages {
		dangers = append(dangers, x.Hex)
	}
	return func(_ hex.Direction, to hex.Hex) bool { return to == goal || !slices.Contains(dangers, to) }
}

// onTo returns a path that goes on from another to a hex: round any shellfire if the stack can
// afford that, and otherwise by the cheapest way, whatever it costs. It is nil if there is none.
func (c *convoy) onTo(after []hex.Hex, to hex.Hex) []hex.Hex {
	leg := c.search(after, c.budget(), c.clearOfDanger(to)).path(to)
	if len(leg) == 0 {
		leg = c.search(after, hex.Unlimited, nil).path(to)
	}
	if len(leg) == 0 {
		return nil
	}
	return lists.With(after, leg...)
}

// routes remembers how far each hex is from some goals, for some kinds of stack. It may be nil.
type routes map[string]*hex.Reach

// remaining returns how far each hex is from a goal by the ground alone, in the stack's effort.
func (c *convoy) remaining(goal hex.Hex, known routes) func(hex.Hex) int {
	key := fmt.Sprint(goal, c.onRoads)
	for _, u := range c.units {
		key += fmt.Sprint(" ", u.Mobility, u.Allowance, u.Amphibious)
	}
	reach := known[key]
	if reach == nil {
		bare := &convoy{Board: c.Board, units: c.units, onRoads: c.onRoads}
		reach = c.Map.Search(hex.Unlimited, func(to hex.Hex, back hex.Direction, from hex.Hex) (int, bool) {
			passable := lists.Every(c.units, func(u *Unit) bool {
				t, _ := bare.tollOf(u, from, back.Opposite(), to)
				return t.barredBy == nil
			})
			if !passable {
				return c.budget(), to == goal
			}
			return bare.effort(from, back.Opposite(), to), true
		}, goal)
		if known != nil {
			known[key] = reach
		}
	}
	return func(h hex.Hex) int {
		if cost, reached := reach.Cost(h); reached {
			return cost
		}
		return hex.Unlimited + c.budget()*h.Distance(goal)
	}
}

// toward returns a path that goes on from another as near to a goal as the stack can get, with some
// points in reserve. If it is to spread out, it keeps from the hexes of its friends where it can.
func (c *convoy) toward(after []hex.Hex, goal hex.Hex, reserve chart.MP, spread bool, known routes) []hex.Hex {
	found, remaining := c.search(after, c.budget()-int(reserve), c.clearOfDanger(goal)), c.remaining(goal, known)
	friends := hexesOf(c.counters(c.units[0].Side, func(u *Unit) bool {
		return spread && !slices.Contains(c.units, u) && u.IsVehicle() == c.units[0].IsVehicle()
	}))
	worth := func(h hex.Hex) int {
		if slices.Contains(friends, h) {
			return remaining(h) + c.budget()/2
		}
		return remaining(h)
	}
	ends := found.Hexes()
	if len(ends) == 0 {
		return after
	}
	return lists.With(after, found.path(slices.MinFunc(ends, func(x, y hex.Hex) int { return worth(x) - worth(y) }))...)
}
