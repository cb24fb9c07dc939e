package mechwar

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/hex"
)

// closeAhead is within how many hexes of an obstacle a unit is told what it will need there.
const closeAhead = 3

// passage is how a route gets past an obstacle.
type passage int

const (
	clearWay passage = iota
	byBridge
	byNewBridge // one that is still being laid
	byFerry
	bySwimming
	byLane
	throughMines
	noPassage
)

// obstacle is the step of a route at which a unit needs more than a move.
type obstacle struct {
	passage  passage
	from, to hex.Hex
	// hexes is how far along the route it is, and bar why there is noPassage.
	hexes int
	bar   *barrier
}

// obstacleAhead returns the first on a unit's route to a goal that is within some hexes.
func (b *Board) obstacleAhead(u *Unit, goal hex.Hex, within int) obstacle {
	if !u.onMap() || u.Flies() || !b.Map.Contains(goal) {
		return obstacle{}
	}
	reach := b.routesTo(u, goal)
	if _, found := reach.Cost(u.Hex); !found {
		return b.deadEnd(u, goal, within)
	}
	way := slices.Concat([]hex.Hex{goal}, reach.Path(u.Hex))
	slices.Reverse(way)
	for i := 0; i+1 < len(way) && i <= within; i++ {
		if p := b.passageOver(u, way[i], way[i+1]); p != clearWay {
			return obstacle{passage: p, from: way[i], to: way[i+1], hexes: i}
		}
	}
	return obstacle{}
}

// deadEnd returns what stops a unit that goes straight for a goal to which it has no route.
func (b *Board) deadEnd(u *Unit, goal hex.Hex, within int) obstacle {
	for from, i := u.Hex, 0; from != goal && i <= within; i++ {
		to := goal.Nearest(b.Map.Neighbors(from))
		side, _ := from.Toward(to)
		if bar := b.stepFrom(u, from, side, to).bar; bar != nil {
			return obstacle{noPassage, from, to, i, bar}
		}
		from = to
	}
	return obstacle{}
}

func (b *Board) passageOver(u *Unit, from, to hex.Hex) passage {
	side, _ := from.Toward(to)
	s, filed := b.stepFrom(u, from, side, to), *u
	filed.Column = true
	_, bridged := b.bridgeUsed(&filed, from, to)
	_, ferried := b.ferryOver(u.side(), from, to)
	switch m, mined := b.minesIn(to); {
	case s.swims:
		return bySwimming
	case s.bar != nil && ferried:
		return byFerry
	case bridged && (s.bar != nil || !u.OnFoot() || u.Column):
		return byBridge
	case s.bar != nil && b.Bridgeable(from, to):
		return byNewBridge
	case mined && m.Breached:
		return byLane
	case mined, u.OnFoot() && b.ditchTakesToll(from, to):
		return throughMines
	}
	return clearWay
}

// adviseOn says what a unit will need at the first obstacle within some hexes, if it needs anything.
func (b *Board) adviseOn(u *Unit, goal hex.Hex, within int) string {
	o := b.obstacleAhead(u, goal, within)
	where, need := "", ""
	if !u.filesAlong() {
		need = columnOrder(u)
	}
	switch o.passage {
	case byBridge:
		where = fmt.Sprintf("over the bridge from %s, in column [24.21]", o.from)
	case byNewBridge:
		where, need = fmt.Sprintf("over the bridge that is being laid from %s", o.from), strings.TrimSpace("It must wait for that. "+need)
	case byFerry:
		where, need = "by the ferry, in column [24.12]", strings.TrimSpace(fmt.Sprintf("%s When it starts a phase in %s, write `ferry %s`.", need, o.from, u))
	case byLane:
		where = fmt.Sprintf("by the lane in %s, in column [19.4]", o.to)
	case throughMines:
		if where, need = fmt.Sprintf("through mines in %s [19.2]", o.to), "Have them breached, or name that hex or add `bold` to go in."; u.Daring != "" {
			return ""
		}
	case noPassage:
		where, need = fmt.Sprintf("to %s at %s [%s]", o.bar.what, o.from, o.bar.rule), o.bar.remedy(u)
	case clearWay, bySwimming:
		return ""
	}
	if need == "" {
		return ""
	}
	return fmt.Sprintf("The way of %s leads %s. %s", u, where, need)
}
