package modernbattles

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

// moveUnit is one unit's move. Path starts with the hex that it leaves, or in
// which it arrives on the map.
type moveUnit struct {
	Unit UnitID    `json:"unit"`
	Path []hex.Hex `json:"path"`
	Cost MP        `json:"cost"`
}

func (moveUnit) StepName() string { return "move" }

func (s moveUnit) Do(p *engine.Play) {
	b := BoardOf(p)
	u := b.Unit(s.Unit)
	seat, start := b.seat(u.Side), s.Path[0]
	switch {
	case u.Hex != hex.None:
		p.Announce(engine.Moved, seat, s.Path, "%s moves from %s to %s (%s MP)", u, start, byWayOf(s.Path[1:]), s.Cost)
	case len(s.Path) > 1:
		p.Announce(engine.Moved, seat, s.Path, "%s arrives in %s and moves to %s (%s MP)", u, start, byWayOf(s.Path[1:]), s.Cost)
	default:
		p.Announce(engine.Moved, seat, s.Path, "%s arrives in %s", u, start)
	}
	if verdict := b.move(s); verdict != nil {
		p.Finish(*verdict)
	}
}

func (b *Board) move(s moveUnit) *engine.Verdict {
	u := b.Unit(s.Unit)
	u.Spent += s.Cost
	u.Status |= HasMoved
	b.rules.exclusive.Moved(b, u)
	return b.walk(u, s.Path...)
}

// readMove reads a move of one unit, or of several to the same hex.
func (b *Board) readMove(o orders.Order, later []orders.Order) ([]engine.Step, error) {
	units, err := b.findAll(b.Phasing, o.Units(""))
	if err != nil {
		return nil, err
	}
	if from := o.Hexes("from"); from != nil && units[0].Hex != hex.None && units[0].Hex != from[0] {
		return nil, engine.Refuse("", "%s is in %s, not in %s", units[0], units[0].Hex, from[0]).Try("Check the unit, or leave out `from`.")
	}
	waypoints := slices.Concat(o.Hexes(""), o.Hexes("from"), o.Hexes("by"), o.Hexes("to"))
	if o.Has("from") && units[0].Hex != hex.None {
		waypoints = waypoints[1:]
	}
	if len(units) > 1 {
		b = b.clone()
	}
	var steps []engine.Step
	for _, id := range idsOf(units) {
		step, err := b.planMove(b.Unit(id), waypoints, later)
		if err != nil {
			return nil, err
		}
		if steps = append(steps, step); len(units) > 1 {
			b.move(step)
		}
	}
	return steps, nil
}

// mayLeave says why a unit cannot start a move, if it cannot.
func (b *Board) mayLeave(u *Unit) error {
	if err := u.Present(); err != nil && !b.due(u) {
		return err
	}
	if u.Is(HasMoved) {
		return engine.Refuse("5.15", "%s has already moved in this turn", u).Try("Give its whole path in one order.")
	}
	if err := b.rules.exclusive.MayMove(b, u); err != nil {
		return err
	}
	if u.Hex == hex.None {
		return nil
	}
	if enemy := b.Controller(u.Hex, u.Side); enemy != nil {
		return engine.Refuse("5.14", "%s is in the zone of control of %s and can leave only by combat", u, enemy).
			Try("Leave it in %s.", u.Hex)
	}
	return nil
}

// starts returns the hexes from which a unit's move may begin.
func (b *Board) starts(u *Unit) []hex.Hex {
	if u.Hex == hex.None {
		return b.rules.exclusive.Entries(b, u)
	}
	return []hex.Hex{u.Hex}
}

// search finds the legal paths of a unit: never into an enemy's hex [5.12], and
// never on from an enemy zone of control [6.0].
func (b *Board) search(u *Unit, limit MP, starts ...hex.Hex) *hex.Reach {
	last, stopped := hex.None, false
	return b.rules.Map.Search(int(limit), func(from hex.Hex, side hex.Direction, to hex.Hex) (int, bool) {
		if from != last {
			last, stopped = from, b.Controller(from, u.Side) != nil
		}
		if stopped {
			return 0, false
		}
		cost, ok := b.stepCost(u, from, side)
		return int(cost), ok && !b.Hostile(to, u.Side)
	}, starts...)
}

// planMove joins waypoints into a legal move. A waypoint that touches the hex
// before it is entered directly, and any other by the cheapest legal path.
func (b *Board) planMove(u *Unit, waypoints []hex.Hex, later []orders.Order) (moveUnit, error) {
	if err := b.mayLeave(u); err != nil {
		return moveUnit{}, err
	}
	starts := b.starts(u)
	if len(starts) == 0 {
		return moveUnit{}, engine.Refuse("4.1", "%s has no hex in which to arrive", u).Try("It waits until one is free.")
	}
	move, err := b.joinWaypoints(u, starts, waypoints, true)
	if err != nil || move.Cost > u.Movement-u.Spent {
		// A player who names one adjacent hex may mean the way round by road.
		if roundabout, again := b.joinWaypoints(u, starts, waypoints, false); len(waypoints) == 1 && again == nil && roundabout.Cost <= u.Movement-u.Spent {
			move, err = roundabout, nil
		}
	}
	switch {
	case err != nil:
		return move, err
	case len(move.Path) == 1 && u.Hex != hex.None:
		return move, engine.Refuse("", "%s is in %s already", u, u.Hex).Try("Leave the order out, and it stays there.")
	case move.Cost > u.Movement-u.Spent:
		return move, b.refuseDistance(u, move)
	}
	return move, b.mayStop(u, move.Path[len(move.Path)-1], later)
}

func (b *Board) joinWaypoints(u *Unit, starts, waypoints []hex.Hex, direct bool) (moveUnit, error) {
	move := moveUnit{Unit: u.ID}
	for _, goal := range waypoints {
		leg, cost, err := b.leg(u, starts, goal, direct)
		if err != nil {
			return move, err
		}
		if move.Path != nil {
			leg = leg[1:]
		}
		move.Path, move.Cost, starts = append(move.Path, leg...), move.Cost+cost, []hex.Hex{goal}
	}
	return move, nil
}

// leg returns a path from one of the starts, inclusive, to a goal.
func (b *Board) leg(u *Unit, starts []hex.Hex, goal hex.Hex, direct bool) ([]hex.Hex, MP, error) {
	if slices.Contains(starts, goal) {
		return []hex.Hex{goal}, 0, nil
	}
	if err := b.mayEnter(u, goal); err != nil {
		return nil, 0, err
	}
	if from := starts[0]; len(starts) == 1 {
		if enemy := b.Controller(from, u.Side); enemy != nil {
			return nil, 0, engine.Refuse("6.0", "%s must stop in %s, which is in the zone of control of %s", u, from, enemy).
				Try("End the move there, or go round.")
		}
		if direct && from.Touches(goal) {
			cost, bar := b.rules.exclusive.Passage(u.Counter, b.Crossing(from, goal))
			if bar != nil {
				return nil, 0, b.refuseBar(u, from, goal, bar)
			}
			return []hex.Hex{from, goal}, cost, nil
		}
	}
	// The second search only serves to tell the player how far he is out.
	for _, limit := range []MP{u.Movement, hex.Unlimited} {
		reach := b.search(u, limit, starts...)
		if cost, ok := reach.Cost(goal); ok {
			path := reach.Path(goal)
			return append([]hex.Hex{reach.Start(goal)}, path...), MP(cost), nil
		}
	}
	return nil, 0, b.refuseNoPath(u, starts, goal)
}

// mayEnter says why the enemy keeps a unit out of a hex, if he does.
func (b *Board) mayEnter(u *Unit, h hex.Hex) error {
	if s := b.rules.stronghold(h, u.Side.Enemy()); s != nil {
		return engine.Refuse(s.Case, "%s can enter %s only by advancing after combat", u, b.place(h)).Try("Stop next to it and attack.")
	}
	if b.Holds(u.Side.Enemy(), h) {
		return engine.Refuse("5.12", "%s cannot enter %s, which holds %s", u, h, nameAll(slices.Collect(b.In(h)))).
			Try("%s", b.nearestReach(u, h))
	}
	return nil
}
