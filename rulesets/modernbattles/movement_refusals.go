package modernbattles

import (
	"fmt"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
)

// refuseDistance refuses a move that costs too much, and finds the last hex of
// its path in which the unit could stop.
func (b *Board) refuseDistance(u *Unit, move moveUnit) error {
	refusal := engine.Refuse("5.13", "%s has %s MP and this path costs %s", u, u.left(), move.Cost)
	if start := move.Path[0]; u.Hex == hex.None && b.entryCost(u, start) > 0 {
		refusal.Reason += fmt.Sprintf(", with %s to enter at %s as number %d in the column [%s]",
			b.entryCost(u, start), start, b.ahead(start)+1, b.rules.folio.Edges.ColumnCase)
	}
	goal, furthest := move.end(), hex.None
	if short := b.asFarAs(u, move.Path); short.Path != nil {
		furthest = short.end()
	}
	if _, ok := b.Reach(u).Cost(goal); ok || furthest == hex.None || furthest.Distance(goal) >= move.Path[0].Distance(goal) {
		return refusal.Try("%s", b.nearestReach(u, goal))
	}
	return refusal.Try("It can reach %s.", furthest)
}

func (b *Board) refuseBar(u *Unit, from, to hex.Hex, bar *Bar) error {
	return engine.Refuse(bar.Case, "%s cannot go from %s to %s: %s", u, from, to, bar.Reason).Try("%s", b.nearestReach(u, to))
}

// refuseNoPath explains why no legal path leads to a hex. It blames the enemy
// if the ground alone would allow one, and otherwise the first barrier on the
// way that has the fewest.
func (b *Board) refuseNoPath(u *Unit, starts []hex.Start, goal hex.Hex) error {
	const barrier = 100
	reach := b.rules.Map.SearchFrom(hex.Unlimited, func(from hex.Hex, side hex.Direction, _ hex.Hex) (int, bool) {
		if _, ok := b.stepCost(u, from, side); !ok {
			return barrier, true
		}
		return 1, true
	}, nil, starts...)
	from := reach.Start(goal)
	for _, to := range reach.Path(goal) {
		if _, bar := b.rules.exclusive.Passage(u.Counter, b.Crossing(from, to)); bar != nil {
			return engine.Refuse(bar.Case, "%s has no path to %s: %s", u, goal, bar.Reason).Try("%s", b.nearestReach(u, goal))
		}
		from = to
	}
	for i, path := 1, lists.With([]hex.Hex{reach.Start(goal)}, reach.Path(goal)...); i < len(path)-1; i++ {
		if bar := b.rules.exclusive.Halts(b, u, path[i-1], path[i]); bar != nil {
			return engine.Refuse(bar.Case, "%s has no path to %s: %s", u, goal, bar.Reason).Try("%s", b.nearestReach(u, goal))
		}
	}
	return engine.Refuse("6.0", "%s has no path to %s: enemy units and their zones of control stop every one", u, goal).
		Try("%s", b.nearestReach(u, goal))
}

// nearestReach says how near a unit can get to a hex in this phase.
func (b *Board) nearestReach(u *Unit, goal hex.Hex) string {
	reach := b.Reach(u)
	best := hex.None
	for _, h := range reach.Hexes() {
		if b.HasRoom(u, h) && (best == hex.None || h.Distance(goal) < best.Distance(goal)) {
			best = h
		}
	}
	switch best {
	case hex.None, u.Hex:
		return "It can get no nearer in this turn."
	case goal:
		path := reach.Path(goal)
		if u.Hex == hex.None {
			path = lists.With([]hex.Hex{reach.Start(goal)}, path...)
		}
		return fmt.Sprintf("It can get there by %s.", hex.Join(path, " "))
	}
	return fmt.Sprintf("It can reach %s.", best)
}
