package mechwar

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// readMove reads `move` and `exit`.
func (r *reading) readMove() error {
	o := r.order
	units, err := r.able(o.Units(""), r.mayMove)
	if err != nil || units == nil {
		return err
	}
	omitted := r.leftBehind(units)
	if ends := slices.Concat(o.Hexes(""), o.Hexes("toward")); ends != nil {
		goal := ends[len(ends)-1]
		units = r.spareOne(units, bounding, func(u *Unit) int { return u.Hex.Distance(goal) })
	}
	for _, u := range units {
		r.prepare(u, r.manner())
	}
	_, byHex := hex.Parse(o.Units("")[0])
	waypoints := o.Hexes("")
	// Those that assault from one hex will end in one, so they go together [6.45].
	assault := o.Verb == "move" && !units[0].Flies() && waypoints != nil && r.occupies(r.side.Enemy, waypoints[len(waypoints)-1])
	stacks := stacksOf(units, o.Has("stacked") || byHex || assault)
	switch {
	case o.Has("toward"):
		err = r.spread(stacks, nil, o.Hexes("toward")[0])
	case o.Verb == "exit" || len(stacks) == 1 || o.Has("stacked") || assault:
		for _, stack := range stacks {
			if err = r.route(stack, waypoints); err != nil {
				break
			}
		}
	default:
		err = r.spread(stacks, waypoints[:len(waypoints)-1], waypoints[len(waypoints)-1])
	}
	if omitted != "" {
		r.add(remark{Seat: r.side.Seat, Text: omitted})
	}
	if err != nil || r.lenient {
		return err
	}
	return cmp.Or(r.vetRoom(units), r.vetDoctrine(units))
}

// leftBehind tells of the platoons that cannot move with the rest of a company that the order names.
func (r *reading) leftBehind(going []*Unit) string {
	var reasons []string
	for _, word := range r.order.Units("") {
		units, _ := r.named(r.side, word)
		for _, u := range units {
			if !u.onMap() || slices.Contains(going, u) || !slices.ContainsFunc(going, func(mate *Unit) bool { return mate.Company == u.Company && slices.Contains(units, mate) }) {
				continue
			}
			if refusal := (*engine.Refusal)(nil); errors.As(r.mayMove(u), &refusal) {
				reasons = append(reasons, refusal.Reason)
			}
		}
	}
	if reasons == nil {
		return ""
	}
	return "Left behind: " + strings.Join(reasons, "; ") + "."
}

// manner returns a march with all that the order says of how it is made.
func (r *reading) manner() march {
	o := r.order
	return march{
		Pace: paceOf(o), Push: o.Has("push"), Column: o.Has("column"), Exit: o.Verb == "exit",
		Screen: o.Has("smoke"), ScreenIn: o.Hexes("smoke"), Drill: drillOf(o), Daring: daringOf(o), Altitude: altitudeOf(o),
	}
}

// stacksOf parts units into those that move as one. Off the map a stack keeps to the limit, or
// a whole battalion could enter at the head of the queue [206.62].
func stacksOf(units []*Unit, together bool) (stacks [][]*Unit) {
	for _, u := range units {
		i := slices.IndexFunc(stacks, func(stack []*Unit) bool {
			return together && !u.Flies() && !stack[0].Flies() && stack[0].Hex == u.Hex && (u.onMap() || stack[0].Force == u.Force && len(stack) < kit.StackingLimit)
		})
		if i < 0 {
			stacks = append(stacks, []*Unit{u})
		} else {
			stacks[i] = append(stacks[i], u)
		}
	}
	return stacks
}

// mayMove reports why a unit cannot make the order's move, wherever that goes.
func (r *reading) mayMove(u *Unit) error {
	o := r.order
	switch {
	case u.Rides != 0:
		return r.inHex(u)
	case u.Lifted:
		return engine.Refuse("6.83", "%s has been lifted from the map", u).Try("Put it back with `dummy %s HEX`.", u)
	case u.waiting() && u.Force.Arrives > r.Turn:
		return refuseEarly(u).Try("Leave it out until then.")
	}
	if err := r.mayBound(u, "move"); err != nil {
		return err
	}
	switch {
	case r.engaged(u):
		return mishap{engine.Refuse("13.26", "%s is in close assault, and can leave only by withdrawing from it", u).Try("Write `standing assault for %s withdraw`.", u)}
	case u.Paused:
		return engine.Refuse("21.0", "%s has taken a short halt, and its move is over", u).Try("Put `halt` below its last move.")
	case u.Halted:
		return mishap{engine.Refuse("6.0", "%s has been halted, and its move is over", u).Try("Move it in your next phase.")}
	case u.OnFoot() && u.Suppressed && !o.Has("push"):
		return mishap{engine.Refuse("8.62", "%s is suppressed, and cannot move", u).Try("Add `push` to drive it on, at the cost of a step.")}
	case u.OnFoot() && u.Suppressed && u.Strength == 1:
		return mishap{engine.Refuse("8.62", "%s is suppressed, and to push on would cost its last step", u).Try("Leave it where it is.")}
	case u.Probing > 0 && !o.Has("bold"):
		return mishap{engine.Refuse("19.27", "%s needs %s more to find its way through the minefield", u, orders.Counted(u.Probing, "phase")).
			Try("Leave it under Bound, or add `bold` to have it take its chance.")}
	case u.Snorkel && u.onMap() && !u.filesAlong():
		return mishap{engine.Refuse("24.52", "%s has its snorkels up, and moves only in column", u).Try("Write `column %s`, or `snorkel %[1]s off`.", u)}
	case altitudeOf(o) != "" && !u.Flies():
		return engine.Refuse("20.52", "%s is no helicopter", u).Try("Leave `%s` out.", altitudeOf(o))
	case o.Has("column") && u.Flies():
		return grounded(u, "20.55", "form column")
	case o.Has("column") && !u.Column && !u.OnFoot() && u.isReal() && u.onMap():
		return engine.Refuse("6.61", "%s needs a whole segment to form column", u).Try("Write `column %s` now, and move it in your next phase.", u)
	case o.Has("smoke") || o.Hexes("smoke") != nil:
		if err := r.mayScreen(u); err != nil {
			return err
		}
	}
	return r.maySpend(u, 1)
}

// maySpend reports why a unit cannot spend some movement points at the order's pace.
func (r *reading) maySpend(u *Unit, points int) error {
	p := paceOf(r.order)
	switch {
	case u.Joins != 0:
		return engine.Refuse("5.6", "%s is regrouping, which takes its whole move", u).Try("Leave one of the two orders out.")
	case u.Fatigue == 2:
		return engine.Refuse("6.75", "%s is at fatigue 2, and can spend no movement points", u).Try("A segment without moving rests it.")
	case u.Fatigue == 1 && p == charge:
		return engine.Refuse("6.72", "%s is at fatigue 1, and cannot charge", u).Try("It can go at the `double`.")
	case u.Spent+points <= r.allowance(u, p):
		return nil
	case u.Spent+points <= r.allowance(u, charge):
		return engine.Refuse("6.35", "%s needs %d MP in all, and has %d at this pace", u, u.Spent+points, p).Try("Add `%s`, which will tire it.", paceWord(u.Spent+points))
	}
	return mishap{engine.Refuse("6.11", "%s has %d MP left, and needs %d", u, max(0, r.allowance(u, charge)-u.Spent), points).Try("Do it in your next phase.")}
}

func paceWord(points int) string {
	if points >= int(charge) {
		return "charge"
	}
	return "double"
}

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
// unit can afford to go round shellfire, it does.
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

func refusePassage(u *Unit, held hex.Hex) error {
	return engine.Refuse("13.26", "%s must stop in %s, which the enemy holds", u, held).Try("End the move there to assault, or go round.")
}

// cheapest finds a path within a limit, or with `beyond` one of any length.
func (w ways) cheapest(to hex.Hex, limit int, beyond bool) []hex.Hex {
	for _, attempt := range []struct {
		limit     int
		wary, try bool
	}{{limit, true, w.hazardous()}, {limit, false, true}, {hex.Unlimited, false, beyond}} {
		if !attempt.try {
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

func (r *reading) refuseWay(u *Unit, to hex.Hex, direct bool) error {
	bar := r.acrossEdge(u, to).bar
	if direct {
		bar = r.stepTo(u, to).bar
	}
	if bar != nil {
		return engine.Refuse(bar.rule, "%s cannot enter %s, because of %s", u, to, bar.what).Try("`reach %s` lists where it can go.", u)
	}
	return engine.Refuse("6.9", "%s has no way to %s", u, to).Try("`reach %s` lists where it can go.", u)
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

// addMarch takes a path whose cost has been judged.
func (r *reading) addMarch(stack []*Unit, path []hex.Hex) error {
	m := r.manner()
	m.Units, m.Path = idsOf(stack), path
	end := stack[0].Hex
	if len(path) > 0 {
		end = path[len(path)-1]
	}
	for _, u := range stack {
		if err := r.mayBound(u, "move"); err != nil {
			return err
		}
		if err := r.mayEnd(u, stack, end); err != nil && !m.Exit {
			return err
		}
		u.take(bounding)
	}
	if err := r.vetTraffic(stack, path); err != nil && !r.lenient {
		return err
	}
	r.add(m)
	return nil
}

// mayEnd reports why a unit, moving in a stack, cannot end its move in a hex.
func (r *reading) mayEnd(u *Unit, stack []*Unit, end hex.Hex) error {
	switch {
	case end == u.Hex:
		return engine.Refuse("5.12", "%s is in %s already", u, end).Try("Name another hex.")
	case u.isDummy():
		return nil
	case end == u.Began:
		return engine.Refuse("5.12", "%s must not end its move in %s, where it began", u, end).Try("Name another hex.")
	case u.Flies():
		return r.mayHover(u, end)
	case r.command(u) == Withdraw && r.occupies(r.side.Enemy, end) && !r.blindTo(u, end):
		return engine.Refuse("5.4", "%s is under Withdraw, and cannot assault %s", u, end).Try("Move it to a hex that the enemy does not hold.")
	case r.lenient || u.Began == hex.None:
		return nil
	}
	for _, other := range r.stack(r.side, end) {
		if other.isReal() && other.Began == u.Began && other.Moved && !slices.Contains(stack, other) {
			return engine.Refuse("6.45", "%s and %s began in one hex and would end in one, so they must move together", other, u).
				Try("Write `move %s %s stacked`, or end them apart.", roster.List([]*Unit{other, u}), end)
		}
	}
	return nil
}
