package mechwar

import (
	"cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
)

// route sends a stack through some waypoints, by the first path that suits all its units.
func (r *reading) route(stack []*Unit, waypoints []hex.Hex) error {
	var reason error
	for _, leader := range stack {
		path, err := r.join(leader, waypoints)
		for _, u := range stack {
			if err == nil {
				err = r.vetPath(u, path)
			}
		}
		if err == nil {
			return r.addMarch(stack, path)
		}
		reason = cmp.Or(reason, err)
	}
	return reason
}

// join returns the cheapest path through some waypoints, however much it costs. Where the
// unit can afford to go round shellfire and mines, it does.
func (r *reading) join(u *Unit, waypoints []hex.Hex) (path []hex.Hex, err error) {
	at, p := *u, paceOf(r.order)
	w := r.waysOf(&at)
	for _, to := range waypoints {
		var leg []hex.Hex
		switch direct := at.onMap() && at.Hex.Touches(to) || !at.onMap() && u.Force.Area.Contains(to); {
		case to == at.Hex:
			continue
		case path != nil && w.isHeld(at.Hex):
			return nil, refusePassage(u, at.Hex)
		case direct && r.stepTo(&at, to).bar == nil:
			leg = []hex.Hex{to}
		default:
			if leg = w.cheapest(to, r.allowance(&at, p)-at.Spent, !direct); leg == nil {
				return nil, r.refuseWay(&at, to, direct)
			} else if err := r.vetPerils(&at, leg); err != nil {
				return nil, err
			}
		}
		for _, h := range leg {
			s := r.stepTo(&at, h)
			r.advance(&at, h, s, s.cost)
		}
		path = append(path, leg...)
	}
	return path, nil
}

// vetPerils refuses a path of the umpire's finding that meets mines which the order has not asked for.
func (r *reading) vetPerils(u *Unit, leg []hex.Hex) error {
	to := leg[len(leg)-1]
	for from, i := u.Hex, 0; i < len(leg) && u.Daring == "" && !r.lenient; from, i = leg[i], i+1 {
		if r.perilous(u, from, leg[i]) && (leg[i] != to || !r.mined(u, to)) {
			return engine.Refuse("19.2", "%s would meet mines in %s, and has too few MP to go round them to %s", u, leg[i], to).
				Try("Give the path hex by hex or add `bold` if you mean that, or write `move %s toward %s`.", u, to)
		}
	}
	return nil
}

func refusePassage(u *Unit, held hex.Hex) error {
	return engine.Refuse("13.26", "%s must stop in %s, which the enemy holds", u, held).Try("End the move there to assault, or go round.")
}

// cheapest finds a path within a limit, or with `beyond` one of any length.
func (w ways) cheapest(to hex.Hex, limit int, beyond bool) []hex.Hex {
	w.sought = to
	for _, attempt := range []struct {
		limit            int
		wary, chary, try bool
	}{{limit, true, true, len(w.Impacts) > 0}, {limit, false, true, w.hasPerils()}, {limit, false, false, true}, {hex.Unlimited, false, false, beyond}} {
		if w.chary = attempt.chary; !attempt.try {
			continue
		}
		for _, manner := range w.manners() {
			reach := manner.search(attempt.limit, attempt.wary)
			if _, found := reach.Cost(to); found {
				return w.pathIn(reach, to)
			}
		}
	}
	return nil
}

// vetPath holds a path to a unit's movement points. In real play it goes as far as it can.
func (r *reading) vetPath(u *Unit, path []hex.Hex) error {
	p := paceOf(r.order)
	n, after := r.walkable(u, path, p)
	exits := r.order.Verb == "exit"
	switch {
	case exits && n == len(path) && (!after.onMap() || !r.Map.OnEdge(after.Hex)):
		return engine.Refuse("6.15", "%s can leave the map only from a hex on its edge", u).Try("Write `exit %s HEX`, with such a hex.", u)
	case exits && n == len(path) && !u.Flies() && r.occupies(r.side.Enemy, after.Hex):
		return engine.Refuse("13.26", "%s must stop in %s, which the enemy holds", u, after.Hex).Try("Leave by another hex.")
	case r.lenient && n > 0:
		return nil
	case n == len(path) && exits:
		s := r.stepOff(&after)
		if s.bar != nil {
			return engine.Refuse(s.bar.rule, "%s cannot leave the map, because of %s", u, s.bar.what).Try("Move it to the edge now, and exit in your next phase.")
		}
		if _, affords := r.afford(&after, s, p); !affords {
			return engine.Refuse("6.11", "%s has too few MP left to pay %d for the step off the map", u, s.cost).Try("Move it to the edge now, and exit in your next phase.")
		}
		return nil
	case n == len(path):
		return nil
	}
	return r.refuseCost(u, &after, path[n:])
}

// refuseCost explains why a unit, having got so far, cannot go the rest of its path.
func (r *reading) refuseCost(u, after *Unit, rest []hex.Hex) error {
	if bar := r.stepTo(after, rest[0]).bar; bar != nil {
		return r.refuseWay(after, rest[0], true)
	}
	if after.Halted {
		return engine.Refuse("14.82", "%s must stop among the abatis in %s", u, after.Hex).Try("End its move there.")
	}
	at := *after
	for _, h := range rest {
		s := r.stepTo(&at, h)
		r.advance(&at, h, s, s.cost)
	}
	cure := "`move " + u.Name + " toward " + at.Hex.String() + "` goes as near as it can."
	if after.Hex != u.Hex {
		cure = "It can reach " + after.Hex.String() + "."
	}
	rule, p := "6.11", paceOf(r.order)
	if u.OnFoot() {
		rule = "6.35"
		if n, _ := r.walkable(after, rest, charge); n == len(rest) && p < charge {
			cure = "Add `" + paceWord(at.Spent) + "`, which will tire it."
		}
	}
	return engine.Refuse(rule, "%s has %d MP and this path costs %d", u, r.allowance(u, p)-u.Spent, at.Spent-u.Spent).Try("%s", cure)
}
