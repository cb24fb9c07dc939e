package mechwar

import (
	"cmp"
	"math"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// spread takes each of some stacks through the waypoints, and then to a hex of its own near
// the goal. With `toward` that is as near as it can get, the hindmost setting the pace.
func (r *reading) spread(stacks [][]*Unit, waypoints []hex.Hex, goal hex.Hex) error {
	toward := r.order.Has("toward")
	far := func(h hex.Hex) int { return 2 * h.Distance(goal) }
	if toward {
		far = r.distances(stacks[0][0], goal)
		slices.SortStableFunc(stacks, func(x, y []*Unit) int { return far(y[0].Hex) - far(x[0].Hex) })
	}
	var placed []*Unit
	for _, stack := range stacks {
		path, err := r.pathNear(stack, waypoints, far, placed)
		const mostApart = 2
		if err == nil && !toward && (path == nil || path[len(path)-1].Distance(goal) > mostApart) {
			err = r.route(stack, lists.With(waypoints, goal))
		} else if err == nil && path != nil {
			err = r.addMarch(stack, path)
		}
		if err != nil {
			return err
		}
		if stack[0].onMap() {
			placed = append(placed, stack...)
		}
	}
	advice := ""
	for _, stack := range stacks {
		if toward && advice == "" {
			advice = r.adviseOn(stack[0], goal, closeAhead)
		}
	}
	if r.deeds == nil {
		u := stacks[0][0]
		return r.excuse(mishap{engine.Refuse("6.11", "%s can get no nearer to %s", u, goal).Try("%s", cmp.Or(advice, "`reach "+u.Name+"` lists where it can go."))})
	}
	if advice != "" {
		r.add(remark{Seat: r.side.Seat, Text: advice})
	}
	return nil
}

// pathNear returns the best path for one stack of a spread, or nil if it should stay.
func (r *reading) pathNear(stack []*Unit, waypoints []hex.Hex, far func(hex.Hex) int, placed []*Unit) ([]hex.Hex, error) {
	p := paceOf(r.order)
	leader := slices.MinFunc(stack, func(x, y *Unit) int { return r.allowance(x, p) - x.Spent - r.allowance(y, p) + y.Spent })
	first, err := r.join(leader, waypoints)
	n, at := r.walkable(leader, first, p)
	if err != nil || n < len(first) {
		return nil, err
	}
	w, crowd := r.waysOf(&at), r.crowding(leader)
	if first != nil && w.isHeld(at.Hex) {
		return nil, refusePassage(leader, at.Hex)
	}
	mates := lists.Except(placed, func(u *Unit) bool { return u.Company != leader.Company })
	badness := func(h hex.Hex) int {
		const apart, stacked, shelled, full = 1000, 5, 9, 500
		n := far(h) + stacked*crowd[h] + apart*max(0, gap(h, mates)-r.side.Spacing)
		if r.shelled(h) {
			n += shelled
		}
		if crowd[h]+len(stack) > kit.StackingLimit || isFort(r.ground(h)) && !r.fits(h, stack...) {
			n += full
		}
		return n
	}
	wary := at.Daring == ""
	choices := slices.DeleteFunc(w.choices(p, wary), func(c choice) bool {
		// No vehicle stops among mines if it can help it, since they would attack it again [19.33].
		imperiled := wary && c.reach == nil && r.perilous(&at, at.Hex, c.hex) || at.Daring == bold && !at.OnFoot() && r.mined(&at, c.hex)
		return w.isHeld(c.hex) || c.hex == leader.Began || c.hex == leader.Hex || imperiled
	})
	if leader.isDummy() && r.order.Has("toward") {
		// One that outran the platoons of its force would be known by that.
		left := r.commonAllowance(leader) - at.Spent
		choices = slices.DeleteFunc(choices, func(c choice) bool { return c.cost > left && !c.hex.Touches(at.Hex) })
	}
	if first != nil {
		choices = slices.Insert(choices, 0, choice{hex: at.Hex})
	}
	scores := make([]int, len(choices))
	for i, c := range choices {
		scores[i] = badness(c.hex)
	}
	for range choices { // the best nearly always serves, so they are not sorted
		score := slices.Min(scores)
		i := slices.Index(scores, score)
		c := choices[i]
		scores[i] = math.MaxInt
		if mayStay := leader.Moved || leader.Changed || r.command(leader) == Withdraw; mayStay && first == nil && badness(leader.Hex) <= score {
			break
		}
		path := first
		if c.hex != at.Hex {
			path = lists.With(first, w.pathTo(c)...)
		}
		if !slices.ContainsFunc(stack, func(u *Unit) bool {
			n, _ := r.walkable(u, path, p)
			return n < len(path) || r.mayEnd(u, stack, c.hex) != nil || r.vetTraffic(stack, path) != nil
		}) {
			return path, nil
		}
	}
	return nil, nil
}

// gap returns the distance to the nearest of some units, or 0 if there are none.
func gap(h hex.Hex, units []*Unit) int {
	if len(units) == 0 {
		return 0
	}
	least := kit.Unlimited
	for _, u := range units {
		least = min(least, h.Distance(u.Hex))
	}
	return least
}
