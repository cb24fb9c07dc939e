package modernbattles

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/roster"
)

// starts returns the hexes from which a unit's move may begin, and at what cost.
func (b *Board) starts(u *Unit) []hex.Start {
	if u.Hex != hex.None {
		return []hex.Start{{Hex: u.Hex}}
	}
	var starts []hex.Start
	for _, h := range b.rules.exclusive.Entries(b, u) {
		starts = append(starts, hex.Start{Hex: h, Cost: int(b.entryCost(u, h))})
	}
	return starts
}

// mustStop reports whether a unit's move ends in a hex, given the hex before it,
// which is hex.None at the start.
func (b *Board) mustStop(u *Unit, before, h hex.Hex) bool {
	return b.holder(u, h) != nil || b.halts(u, before, h) != nil
}

func (b *Board) halts(u *Unit, before, h hex.Hex) *Bar {
	switch {
	case before != hex.None:
		return b.rules.exclusive.Halts(b, u, before, h)
	case u.Hex == hex.None:
		return b.rules.exclusive.Halts(b, u, h, h)
	}
	return nil
}

// moveCost returns what a moving unit pays to leave a hex by one side, if the
// ground and the enemy let it [5.12].
func (b *Board) moveCost(u *Unit, from hex.Hex, side hex.Direction, to hex.Hex) (MP, bool) {
	cost, ok := b.stepCost(u, from, side)
	return cost, ok && !b.Hostile(to, u.Side) && !b.shuns(u, to)
}

// search finds the legal paths of a unit, which never lead on from an enemy zone
// of control [6.0].
func (b *Board) search(u *Unit, limit MP, starts ...hex.Start) *hex.Reach {
	return b.rules.Map.SearchFrom(int(limit), func(from hex.Hex, side hex.Direction, to hex.Hex) (int, bool) {
		cost, ok := b.moveCost(u, from, side, to)
		return int(cost), ok
	}, func(before, h hex.Hex) bool { return b.mustStop(u, before, h) }, starts...)
}

// Reach returns where a unit could go with the movement points that it has left,
// whether or not there is room to stop.
func (b *Board) Reach(u *Unit) *hex.Reach { return b.search(u, u.left(), b.starts(u)...) }

// moveAlong returns a unit's cheapest move to a hex within its reach.
func moveAlong(u *Unit, reach *hex.Reach, h hex.Hex) moveUnit {
	cost, _ := reach.Cost(h)
	return moveUnit{Unit: u.ID, Path: lists.With([]hex.Hex{reach.Start(h)}, reach.Path(h)...), Cost: MP(cost)}
}

func (u *Unit) left() MP { return u.Movement - u.Spent }

// planMove joins waypoints into a legal path. A waypoint that touches the hex
// before it is entered directly, and any other by the cheapest legal path. With an
// error, the move holds as much of the path as was found.
func (b *Board) planMove(u *Unit, waypoints []hex.Hex) (moveUnit, error) {
	if err := b.mayLeave(u); err != nil {
		return moveUnit{}, err
	}
	starts := b.starts(u)
	if len(starts) == 0 {
		return moveUnit{}, engine.Refuse("4.1", "%s has no hex in which to arrive", u).Try("It waits until one is free.")
	}
	move, err := b.joinWaypoints(u, starts, waypoints, true)
	if err != nil || move.Cost > u.left() {
		// A player who names one adjacent hex may mean the way round by road.
		if roundabout, again := b.joinWaypoints(u, starts, waypoints, false); len(waypoints) == 1 && again == nil && roundabout.Cost <= u.left() {
			move, err = roundabout, nil
		}
	}
	switch {
	case err != nil:
		return move, err
	case len(move.Path) == 1 && u.Hex != hex.None:
		return move, engine.Refuse("", "%s is in %s already", u, u.Hex).Try("Leave the order out, and it stays there.")
	case move.Cost > u.left():
		return move, b.refuseDistance(u, move)
	}
	return move, nil
}

func (b *Board) joinWaypoints(u *Unit, starts []hex.Start, waypoints []hex.Hex, direct bool) (moveUnit, error) {
	move, underWay := moveUnit{Unit: u.ID}, u
	for _, goal := range waypoints {
		if move.Path != nil && goal != move.end() {
			if err := b.mayGoOn(u, move.Path); err != nil {
				return move, err
			}
		}
		leg, cost, err := b.leg(underWay, starts, goal, direct)
		if err != nil {
			return move, err
		}
		if move.Path != nil {
			leg = leg[1:]
		}
		// The later legs set out from a hex that the unit has entered already.
		if underWay.Hex == hex.None {
			underWay = &Unit{Counter: u.Counter, Hex: leg[0], Spent: u.Spent, Status: u.Status}
		}
		move.Path, move.Cost, starts = append(move.Path, leg...), move.Cost+cost, []hex.Start{{Hex: goal}}
	}
	return move, nil
}

// mayGoOn says why a unit must stop at the end of a path, if it must.
func (b *Board) mayGoOn(u *Unit, path []hex.Hex) error {
	h := path[len(path)-1]
	if enemy := b.holder(u, h); enemy != nil {
		return engine.Refuse("6.0", "%s must stop in %s, which is in the zone of control of %s", u, h, enemy).Try("End the move there, or go round.")
	}
	before := hex.None
	if len(path) > 1 {
		before = path[len(path)-2]
	}
	if bar := b.halts(u, before, h); bar != nil {
		return engine.Refuse(bar.Case, "%s must stop in %s: %s", u, h, bar.Reason).Try("End the move there, or go round.")
	}
	return nil
}

// leg returns a path from one of the starts, inclusive, to a goal.
func (b *Board) leg(u *Unit, starts []hex.Start, goal hex.Hex, direct bool) ([]hex.Hex, MP, error) {
	if i := slices.IndexFunc(starts, func(s hex.Start) bool { return s.Hex == goal }); i >= 0 && (direct || starts[i].Cost == 0) {
		return []hex.Hex{goal}, MP(starts[i].Cost), nil
	}
	if err := b.mayEnter(u, goal); err != nil {
		return nil, 0, err
	}
	if from := starts[0].Hex; len(starts) == 1 {
		if err := b.mayGoOn(u, []hex.Hex{from}); err != nil {
			return nil, 0, err
		}
		if direct && from.Touches(goal) {
			cost, bar := b.rules.exclusive.Passage(u.Counter, b.Crossing(from, goal))
			if bar != nil {
				return nil, 0, b.refuseBar(u, from, goal, bar)
			}
			return []hex.Hex{from, goal}, MP(starts[0].Cost) + cost, nil
		}
	}
	// The second search only serves to tell the player how far he is out.
	for _, limit := range []MP{u.Movement, hex.Unlimited} {
		reach := b.search(u, limit, starts...)
		if cost, ok := reach.Cost(goal); ok {
			return append([]hex.Hex{reach.Start(goal)}, reach.Path(goal)...), MP(cost), nil
		}
	}
	return nil, 0, b.refuseNoPath(u, starts, goal)
}

// mayEnter says why the enemy keeps a unit out of a hex, if he does.
func (b *Board) mayEnter(u *Unit, h hex.Hex) error {
	switch s := b.rules.strongholdAgainst(u.Side, h); {
	case s != nil:
		return engine.Refuse(s.Case, "%s can enter %s only by advancing after combat", u, b.place(h)).Try("Stop next to it and attack.")
	case b.HoldsEnemy(u.Side, h):
		return engine.Refuse("5.12", "%s cannot enter %s, which holds %s", u, h, roster.All(slices.Collect(b.In(h)))).
			Try("%s", b.nearestReach(u, h))
	case b.shuns(u, h):
		bar := u.class.heed.Shuns
		return engine.Refuse(bar.Case, "%s cannot enter %s: %s", u, h, bar.Reason).Try("%s", b.nearestReach(u, h))
	}
	return nil
}

// affordable returns the moves along the start of a path that a unit could make
// as things now stand, shortest first.
func (b *Board) affordable(u *Unit, path []hex.Hex) []moveUnit {
	var moves []moveUnit
	var cost MP
	before := hex.None
	for i, h := range path {
		if i == 0 && u.Hex == hex.None {
			cost = b.entryCost(u, h)
		} else if i > 0 {
			from := path[i-1]
			side, _ := from.Toward(h)
			more, ok := b.moveCost(u, from, side, h)
			if !ok || b.mustStop(u, before, from) {
				break
			}
			cost, before = cost+more, from
		}
		if cost > u.left() {
			break
		}
		moves = append(moves, moveUnit{Unit: u.ID, Path: path[:i+1], Cost: cost})
	}
	return moves
}

// asFarAs returns the longest of those moves that ends where there is room. Its
// path is nil if there is none.
func (b *Board) asFarAs(u *Unit, path []hex.Hex) moveUnit {
	for _, move := range slices.Backward(b.affordable(u, path)) {
		if b.HasRoom(u, move.end()) {
			return move
		}
	}
	return moveUnit{}
}
