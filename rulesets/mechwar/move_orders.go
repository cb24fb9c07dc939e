package mechwar

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/discipline"
	"github.com/umpire/umpire/engine/hex"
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
		Screen: o.Has("smoke"), ScreenIn: o.Hexes("smoke"), Drill: discipline.DrillOf(o), Daring: daringOf(o), Altitude: altitudeOf(o),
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
	case r.groping(u, u.Column || o.Has("column")) && !o.Has("bold"):
		return mishap{refuseGroping(u).Try("Leave it under Bound, or add `bold` to have it take its chance.")}
	case u.Snorkel && u.onMap() && !u.filesAlong():
		return mishap{engine.Refuse("24.52", "%s has its snorkels up, and moves only in column", u).Try("Write `column %s`, or `snorkel %[1]s off`.", u)}
	case altitudeOf(o) != "" && !u.Flies():
		return engine.Refuse("20.52", "%s is no helicopter", u).Try("Leave `%s` out.", altitudeOf(o))
	case u.Flies() && r.command(u) == Withdraw:
		return engine.Refuse("20.55", "%s is a helicopter, and moves only under Bound", u).Try("For your next movement phase, plot `command %s bound`.", u)
	case o.Verb == "exit" && u.Flies():
		return grounded(u, "20.55", "leave the map")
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
