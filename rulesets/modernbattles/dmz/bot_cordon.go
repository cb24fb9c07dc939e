package dmz

import (
	"cmp"
	"math"
	"slices"

	"github.com/umpire/umpire/engine/hex"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

// What the bot reckons that a hex costs the enemy, for a zone of control in it and
// for a unit: one turn's march, and two.
const (
	zoneDelay = int(lightAllowance)
	unitDelay = 2 * zoneDelay
)

// cordon is a defense that the bot is laying out.
type cordon struct {
	*rules
	board *mb.Board
	side  mb.Side
	// enemies are the hexes that the enemy holds, or by which he is about to come on.
	enemies []hex.Hex
	// free are the units still without a post, and reach where each can go.
	free  []*mb.Unit
	reach map[mb.UnitID]*hex.Reach
	// costs are those of the ground to his infantry, and delay what the posts add, by hex.
	costs [][hex.Directions]int
	delay []int
}

// cordonGoals posts a side's units to keep the enemy from some hexes. It finds his
// quickest way there, puts a unit across it, and looks again, until no unit is left.
func (r *rules) cordonGoals(b *mb.Board, side, enemy mb.Side, prize func(hex.Hex) bool) (goals []mb.Goal) {
	c := &cordon{rules: r, board: b, side: side, reach: map[mb.UnitID]*hex.Reach{}, delay: make([]int, r.Map.Size())}
	c.muster()
	c.survey(enemy)
	for {
		u, post := c.block(c.quickestWay(prize))
		if u == nil {
			return goals
		}
		c.station(post)
		c.free = slices.DeleteFunc(c.free, func(other *mb.Unit) bool { return other == u })
		goals = append(goals, mb.Goal{Hex: post, Worth: 1, Units: 1, Fits: func(other *mb.Unit) bool { return other.ID == u.ID }})
	}
}

// muster finds the enemy, and the units that are free to meet him.
func (c *cordon) muster() {
	b := c.board
	for i := range b.Units {
		switch u := &b.Units[i]; {
		case u.Type == mb.Commando || u.Is(mb.Gone):
		case u.Side != c.side && u.Hex != hex.None:
			c.enemies = append(c.enemies, u.Hex)
		case u.Side != c.side && u.Arrives <= b.Turn+1:
			c.enemies = append(c.enemies, c.Entries(b, u)...)
		case u.Side != c.side || u.Hex == hex.None && u.Arrives > b.Turn:
		case u.Hex != hex.None && (b.Controller(u.Hex, c.side) != nil || c.MayMove(b, u) != nil):
			c.station(u.Hex)
		default:
			c.free, c.reach[u.ID] = append(c.free, u), b.Reach(u)
		}
	}
}

func (c *cordon) survey(enemy mb.Side) {
	foot := &mb.Counter{Side: enemy, Type: mb.Infantry, Movement: lightAllowance}
	c.costs = make([][hex.Directions]int, c.Map.Size())
	for i := range c.costs {
		from := c.Map.Hex(i)
		for side := range hex.Directions {
			if to := from.Neighbor(side); c.Map.Contains(to) {
				cost, bar := c.Passage(foot, c.board.Crossing(from, to))
				if c.costs[i][side] = int(cost); bar != nil {
					c.costs[i][side] = hex.Unlimited
				}
			}
		}
	}
}

func (c *cordon) station(h hex.Hex) {
	c.delay[c.Map.Index(h)] = zoneDelay + unitDelay
	for _, next := range c.Neighbors(h) {
		c.delay[c.Map.Index(next)] = max(c.delay[c.Map.Index(next)], zoneDelay)
	}
}

func (c *cordon) quickestWay(prize func(hex.Hex) bool) []hex.Hex {
	starts := make([]hex.Start, len(c.enemies))
	for i, h := range c.enemies {
		starts[i].Hex = h
	}
	nearest := hex.None
	reach := c.Map.SearchFrom(hex.Unlimited, func(from hex.Hex, side hex.Direction, to hex.Hex) (int, bool) {
		return c.costs[c.Map.Index(from)][side] + c.delay[c.Map.Index(to)], true
	}, func(_, h hex.Hex) bool {
		if nearest == hex.None && prize(h) {
			nearest = h
		}
		return nearest != hex.None // the rest of the map is not wanted
	}, starts...)
	return reach.Path(nearest)
}

// block picks a unit and a hex of the enemy's way: one not yet watched, and far
// forward, where he has least room to go round. Failing that, the nearest sets out.
func (c *cordon) block(way []hex.Hex) (best *mb.Unit, post hex.Hex) {
	const outOfReach = 1000
	least := math.MaxInt
	for ahead, h := range way {
		delay := c.delay[c.Map.Index(h)]
		if delay > zoneDelay || c.board.Controller(h, c.side) != nil || c.board.Hostile(h, c.side) {
			continue
		}
		for _, u := range c.free {
			drawback := outOfReach + cmp.Or(u.Hex, u.Start).Distance(h)
			if cost, ok := c.reach[u.ID].Cost(h); ok {
				drawback = delay + 2*ahead + cost/int(mb.WholeMP)
			}
			if drawback < least {
				best, post, least = u, h, drawback
			}
		}
	}
	return best, post
}
