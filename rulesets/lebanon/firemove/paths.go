package firemove

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/terrain"
)

// sideCosts has the cost of leaving each hex by each side, or 0 where no unit may.
type sideCosts [][hex.Directions]int16

func (r *rules) tabulateCosts() sideCosts {
	costs := make(sideCosts, r.Map.Size())
	for i := range costs {
		for side := range hex.Directions {
			costs[i][side] = int16(r.priceStep(r.Map.Hex(i), side))
		}
	}
	return costs
}

// priceStep applies the terrain chart to one step [5.4].
func (r *rules) priceStep(from hex.Hex, side hex.Direction) chart.MP {
	to := from.Neighbor(side)
	has := func(feature terrain.Feature) bool { return r.Map.Has(from, side, feature) }
	switch {
	case !r.Open(to) || has(terrain.Lake):
		return 0
	case has(terrain.Road):
		return r.Ground[chart.Road].Cost // [5.4.1]
	case has(terrain.Trail):
		return r.Ground[chart.Trail].Cost // [5.4.2]
	}
	cost := r.Ground[r.Map.Kind(to)].Cost + r.exclusive.Toll(from, to)
	if water := r.water(from, side); water != "" {
		if r.Ground[water].Prohibited {
			return 0
		}
		cost += r.Ground[water].Cost
	}
	return cost
}

// water returns the row of the chart for what flows along a hexside, or "". A road
// bridges any river that it crosses [8.2.2].
func (r *rules) water(from hex.Hex, side hex.Direction) terrain.Kind {
	switch {
	case r.Map.Has(from, side, terrain.River) && r.Map.Has(from, side, terrain.Road|terrain.Bridged):
		return chart.Bridge
	case r.Map.Has(from, side, terrain.River):
		return chart.River
	case r.Map.Has(from, side, terrain.Stream):
		return chart.Stream
	}
	return ""
}

// groundCost returns what the ground alone asks for a step from a hex of the map, and
// whether any unit may take it.
func (b *Board) groundCost(from hex.Hex, side hex.Direction) (chart.MP, bool) {
	cost := b.rules.costs[b.rules.Map.Index(from)][side]
	return chart.MP(cost), cost > 0
}

// stepCost returns what a moving unit pays for a step, if the ground and the enemy let it.
func (b *Board) stepCost(u *Unit, from hex.Hex, side hex.Direction, to hex.Hex) (chart.MP, bool) {
	cost, ok := b.groundCost(from, side)
	switch {
	case !ok || b.EnemyAt(to, u.Side()) != nil: // [5.2]
		return 0, false
	case !b.hindered(u, to):
		return cost, true
	}
	allowance, infiltrates := u.face().Movement, b.hindered(u, from)
	switch {
	case infiltrates && b.rules.exclusive.Fortified(to):
		return 0, false
	case u.Mobile:
		return cost + allowance/chart.WholeMP/2*chart.WholeMP, true // [6.1]
	case infiltrates:
		return max(cost, allowance), true
	}
	return cost, true
}

// mustStop reports whether a unit's move ends in a hex that it enters [6.1].
func (b *Board) mustStop(u *Unit, h hex.Hex) bool { return !u.Mobile && b.hindered(u, h) }

func (b *Board) search(u *Unit, from hex.Hex, limit chart.MP) *hex.Reach {
	return b.rules.Map.SearchFrom(int(limit), func(from hex.Hex, side hex.Direction, to hex.Hex) (int, bool) {
		cost, ok := b.stepCost(u, from, side, to)
		return int(cost), ok
	}, func(before, h hex.Hex) bool { return before != hex.None && b.mustStop(u, h) }, hex.Start{Hex: from})
}

// Reach returns where a unit on the map could go in one move, whether or not there is
// room to stop. Its costs are in chart.MP.
func (b *Board) Reach(u *Unit) *hex.Reach { return b.search(u, u.Hex, u.face().Movement) }

func moveAlong(u *Unit, reach *hex.Reach, h hex.Hex) moveUnit {
	cost, _ := reach.Cost(h)
	return moveUnit{Unit: u.ID, Path: reach.Path(h), Cost: chart.MP(cost)}
}

// approach returns the cheapest move that ends as near to a goal as any can. Its path is
// empty if the unit is best left where it is.
func (b *Board) approach(u *Unit, goal hex.Hex) moveUnit {
	reach := b.Reach(u)
	free := lists.Where(reach.Hexes(), func(h hex.Hex) bool { return h == u.Hex || b.At(h) == nil })
	return moveAlong(u, reach, goal.Nearest(free))
}

// planMove joins waypoints into a legal move [5.1]. A waypoint that touches the hex before
// it is entered directly, and any other by the cheapest legal path.
func (b *Board) planMove(u *Unit, waypoints []hex.Hex) (moveUnit, error) {
	move, err := b.joinWaypoints(u, waypoints)
	goal, allowance := waypoints[len(waypoints)-1], u.face().Movement
	if len(waypoints) == 1 && (err != nil || move.Cost > allowance) {
		// A player who names one adjacent hex may mean the way round.
		if roundabout := moveAlong(u, b.Reach(u), goal); roundabout.Path != nil {
			move, err = roundabout, nil
		}
	}
	var refusal *engine.Refusal
	switch {
	case err != nil:
		refusal = err
	case move.Path == nil:
		return move, engine.Refuse("5.1", "%s is in %s already", u, u.Hex).Try("Leave the order out, and it stays there.")
	case move.Cost > allowance:
		refusal = b.refuseDistance(u, move)
	case b.At(goal) != nil && goal != u.Hex:
		refusal = engine.Refuse("5.3", "%s cannot stop in %s, which holds %s", u, goal, b.At(goal))
	default:
		return move, nil
	}
	if near := b.approach(u, goal); near.Path != nil {
		return move, refusal.Try("It can reach %s.", near.end())
	}
	return move, refusal.Try("It can get no nearer than %s, where it is.", u.Hex)
}

func (b *Board) refuseDistance(u *Unit, move moveUnit) *engine.Refusal {
	refusal := engine.Refuse("5.2", "%s has %s MP and this path costs %s", u, u.face().Movement, move.Cost)
	i := slices.IndexFunc(move.Path, func(h hex.Hex) bool { return b.hindered(u, h) })
	if i >= 0 && u.Mobile {
		refusal.Case, refusal.Reason = "6.1", refusal.Reason+", with half its allowance for each hex in an enemy zone of control, such as "+move.Path[i].String()
	}
	return refusal
}

func (b *Board) joinWaypoints(u *Unit, waypoints []hex.Hex) (moveUnit, *engine.Refusal) {
	move, at := moveUnit{Unit: u.ID}, u.Hex
	for _, goal := range waypoints {
		if goal == at {
			continue
		}
		if move.Path != nil && b.mustStop(u, at) {
			return move, engine.Refuse("6.1", "%s is a leg unit, and must stop in %s, in the zone of control of %s", u, at, b.controller(at, u.Side()))
		}
		leg, refusal := b.leg(u, at, goal)
		if refusal != nil {
			return move, refusal
		}
		move.Path, move.Cost, at = append(move.Path, leg.Path...), move.Cost+leg.Cost, goal
	}
	return move, nil
}

// leg finds the way from one waypoint to the next.
func (b *Board) leg(u *Unit, from, goal hex.Hex) (moveUnit, *engine.Refusal) {
	if refusal := b.barsHex(u, goal, "5.2"); refusal != nil {
		return moveUnit{}, refusal
	}
	if side, touches := from.Toward(goal); touches {
		if cost, ok := b.stepCost(u, from, side, goal); ok {
			return moveUnit{Path: []hex.Hex{goal}, Cost: cost}, nil
		}
		if _, ok := b.groundCost(from, side); ok {
			return moveUnit{}, engine.Refuse("6.1", "%s cannot pass from one enemy zone of control to another in %s, which is fortified", u, goal)
		}
		return moveUnit{}, engine.Refuse("5.2", "No unit may cross the hexside between %s and %s", from, goal)
	}
	// The second search only serves to tell the player how far he is out.
	for _, limit := range []chart.MP{u.face().Movement, hex.Unlimited} {
		if move := moveAlong(u, b.search(u, from, limit), goal); move.Path != nil {
			return move, nil
		}
	}
	if u.Mobile || u.unhindered {
		return moveUnit{}, engine.Refuse("5.2", "The ground and the enemy leave %s no way from %s to %s", u, from, goal)
	}
	return moveUnit{}, engine.Refuse("6.1", "%s has no way from %s to %s that does not stop in an enemy zone of control", u, from, goal)
}

// barsHex says why a unit cannot enter a hex at all, by some case, or returns nil.
func (b *Board) barsHex(u *Unit, h hex.Hex, rule string) *engine.Refusal {
	switch enemy := b.EnemyAt(h, u.Side()); {
	case enemy != nil:
		return engine.Refuse(rule, "%s cannot enter %s, which holds the enemy's %s", u, h, enemy)
	case b.rules.Ground[b.rules.Map.Kind(h)].Prohibited:
		return engine.Refuse(rule, "%s cannot enter %s, which is %s", u, h, b.rules.Map.Kind(h)).ForGood()
	case !b.rules.Open(h):
		return engine.Refuse(rule, "%s cannot enter %s, which is out of play in this scenario", u, h).ForGood()
	}
	return nil
}
