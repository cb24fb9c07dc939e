package assault

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/discipline"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// scatter is how far from the last hex of its order a unit of a group may end.
const scatter = 2

// mayMove reports why a unit cannot start a move, if it cannot.
func (b *Board) mayMove(u *Unit) error {
	switch {
	case u.Rides != 0:
		return b.inHex(u)
	case !u.onMap() && b.force(u).Turn > b.Turn:
		return engine.Refuse("24.B", "%s does not arrive until turn %d", u, b.force(u).Turn).Try("Leave it out.")
	case b.Turn == 0:
		return nil
	case u.Mobility == kit.Static:
		return engine.Refuse("7.D", "%s is static, and moves only when it is transported", u).Try("Write `mount %s`.", u)
	case u.Deployed:
		return engine.Refuse("19.E", "%s is deployed, and cannot move", u).Try("Write `limber %s`, which takes a movement phase.", u)
	case u.Fatigued:
		return engine.Refuse("7.D", "%s is fatigued, and cannot move in this phase", u).Try("It is rested when a first movement phase ends.")
	case u.pinned():
		return engine.Refuse("11.A.1", "%s is suppressed, and cannot move", u).Try("Wait until it has rallied.")
	}
	return idle(u)
}

// stacksOf parts some units into those that could move together: alike in hex and formation [7.B].
func stacksOf(units []*Unit) [][]*Unit {
	type likeness struct {
		hex    hex.Hex
		combat bool
	}
	return grouped(units, func(u *Unit) likeness { return likeness{u.Hex, u.Combat} })
}

// stacks returns those in which an order has some units move. Units that pay for their move, or
// were all named, keep together. Vehicles leave leg units behind unless the goal is the next hex.
func (r *reading) stacks(units []*Unit, goal hex.Hex) (stacks [][]*Unit) {
	type bond struct {
		force          *kit.Force
		alone          kit.UnitID
		walks, fleeing bool
	}
	stacked := r.order.Has("stacked")
	for _, here := range stacksOf(units) {
		together := stacked || here[0].Combat || slices.ContainsFunc(here, func(u *Unit) bool { return u.Escort != 0 }) || lists.Every(here, r.singledOut)
		stacks = append(stacks, grouped(here, func(u *Unit) bond {
			b := bond{walks: u.onFoot() && !stacked && !u.Hex.Touches(goal), fleeing: r.morale(u) == Broken}
			if !u.onMap() {
				b.force = r.force(u)
			}
			if !together {
				b.alone = u.ID
			}
			return b
		})...)
	}
	// The foremost go first, and clear the way.
	slices.SortStableFunc(stacks, func(x, y []*Unit) int {
		return cmp.Or(x[0].Hex, x[0].Began).Distance(goal) - cmp.Or(y[0].Hex, y[0].Began).Distance(goal)
	})
	return stacks
}

// namesOnly reports whether a word names a unit by itself or by its hex, and not by its formation.
func (b *Board) namesOnly(word string, u *Unit) bool {
	return b.answersTo(u, word) && (b.Counter(roster.Bare(word)) != nil || b.ownerOf(word) == nil)
}

func (r *reading) readMove() error {
	r.meant = func(u *Unit) bool { return u.Rides == 0 && !u.Moved && !r.order.Has("drill") }
	units, err := r.able(r.order.Units(""), r.mayMove)
	if units == nil {
		return err
	}
	waypoints := slices.Concat(r.order.Hexes(""), r.order.Hexes("toward"))
	if r.order.Has("drill") {
		return r.readDrill(waypoints)
	}
	goal := cmp.Or(last(waypoints), units[0].Hex)
	stacks := r.stacks(units, goal)
	var stayed []error
	for _, stack := range stacks {
		s, err := r.planMarch(r.convoyOf(stack), waypoints, len(stacks) > 1)
		if err != nil && !r.lenient && !r.order.Has("toward") {
			return err
		}
		if err == nil && s.Path == nil && !s.Exit {
			err = r.refuseStandstill(stack, goal)
		}
		if err != nil {
			stayed = append(stayed, err)
			r.note("Not moved", err)
		} else if r.payForMove(stack) {
			r.add(s)
		}
	}
	if len(stayed) == len(stacks) && !r.lenient {
		return stayed[0]
	}
	return nil
}

// refuseStandstill says why a stack that could move has no better hex than its own.
func (r *reading) refuseStandstill(stack []*Unit, goal hex.Hex) error {
	if stack[0].Hex == goal {
		return engine.Refuse("7.B", "%s %s in %s already", roster.All(stack), are(stack), goal).Try("To turn there, write `face %s HEX`.", stack[0])
	}
	if len(r.convoyOf(stack).toward(nil, goal, 0, false, r.routes)) > 0 {
		return engine.Refuse("7.B", "%s could get nearer to %s only by crowding a friend's hex", roster.All(stack), goal).Try("Add `stacked` to allow that.")
	}
	return engine.Refuse("7.B", "%s can get no nearer to %s", roster.All(stack), goal).Try("Leave the order out, or name another hex.")
}

// planMarch finds a stack's path and facings.
func (r *reading) planMarch(c *convoy, waypoints []hex.Hex, group bool) (s march, err error) {
	s = march{Units: idsOf(c.units), Orderly: r.morale(c.units[0]) != Broken, Exit: r.order.Verb == "exit", Drill: discipline.DrillOf(r.order)}
	for _, reserve := range []chart.MP{0, turnCost} {
		if s.Path, err = r.pathOf(c, waypoints, group, reserve); err != nil {
			return s, err
		}
		r.setFacings(&s, c.units[0])
		// To turn at the end, or to step off the map, takes a point more.
		if !s.Turns && !s.Exit || lists.Every(c.units, func(u *Unit) bool {
			return u.onFoot() && (!s.Exit || s.Path == nil) || !u.onFoot() && c.cost(u, s.Path)+turnCost <= u.Allowance
		}) {
			return s, cmp.Or(r.vetExit(c, s), c.vetFlight(s.Path))
		}
	}
	if s.Exit {
		return s, engine.Refuse("24.E", "%s would have no move left with which to leave the map", roster.All(c.units)).Try("Use `move`, and `exit` in the next movement phase.")
	}
	err = engine.Refuse("7.F", "%s would have no movement point left to turn and face %s", roster.All(c.units), r.order.Hexes("facing")[0]).Try("Leave `facing` out, or end the move sooner.")
	if s.Turns = false; !r.lenient && !group && !r.order.Has("toward") {
		return s, err
	}
	r.note("Not turned", err)
	return s, c.vetFlight(s.Path)
}

// setFacings has a stack face the way that it moves, and at the end as the order says [7.F].
func (r *reading) setFacings(s *march, lead *Unit) {
	s.Facings, s.Turns = nil, false
	from := lead.Hex
	for _, to := range s.Path {
		side, touches := from.Toward(to)
		if !touches { // it comes from beyond its own edge
			inward := []Facing{west, east}[r.side.Index]
			side = hex.Direction(nearer(inward.turned(-1), inward.turned(1), to, r.watched(to)) / 2)
		}
		s.Facings, from = append(s.Facings, facingAcross(side, lead.Combat, to, r.watched(to))), to
	}
	if r.order.Has("facing") && s.Path != nil && !s.Exit {
		s.Final = facingToward(from, r.watched(from), lead.Combat)
		s.Turns = s.Final != s.Facings[len(s.Path)-1]
	}
}

// pathOf joins an order's waypoints. A group, an order with `toward`, and one that events have
// spoiled go as far as they can.
func (r *reading) pathOf(c *convoy, waypoints []hex.Hex, group bool, reserve chart.MP) (path []hex.Hex, err error) {
	lead, toward := c.units[0], r.order.Has("toward")
	at := lead.Hex
	for i, to := range waypoints {
		if path != nil && r.occupies(r.side.Enemy, at) {
			if r.lenient {
				return path, nil
			}
			return nil, engine.Refuse("7.B", "The move of %s ends in %s, where the enemy has a counter", lead, at).Try("End the path there, or go round.")
		}
		spread := group && !r.order.Has("stacked") && r.order.Verb != "exit"
		if i == len(waypoints)-1 && (toward || spread) {
			path = c.toward(path, to, reserve, spread && !r.occupies(r.side.Enemy, to), r.routes)
			if end := cmp.Or(last(path), lead.Hex); !toward && !r.lenient && end.Distance(to) > scatter {
				return nil, engine.Refuse("7.B", "%s cannot get within %d hexes of %s", lead, scatter, to).Try("Write `toward %s`, and each goes as far as it can.", to)
			}
			break
		}
		longer, err := c.extend(path, at, to)
		if err != nil && r.lenient {
			return c.toward(path, to, reserve, false, r.routes), nil
		} else if err != nil {
			return nil, err
		}
		path, at = longer, to
	}
	if len(path) == 0 {
		path = nil
	}
	return path, nil
}

func last(path []hex.Hex) hex.Hex {
	if len(path) == 0 {
		return hex.None
	}
	return path[len(path)-1]
}

// extend returns a path that goes on to a waypoint: in one step if that is the next hex.
func (c *convoy) extend(path []hex.Hex, at, to hex.Hex) (longer []hex.Hex, err error) {
	side, touches := at.Toward(to)
	direct := touches || at == hex.None && c.force(c.units[0]).Area.Contains(to)
	switch {
	case at == to:
		return path, nil
	case direct && c.allows(at, side, to):
		longer = lists.With(path, to)
	case direct:
		return nil, c.refuseStep(at, side, to)
	default:
		longer = c.onTo(path, to)
	}
	if longer == nil {
		return nil, c.refuseGoal(to)
	}
	if n := c.affords(longer, 0); n < len(longer) {
		return nil, c.refuseCost(longer, n)
	}
	return longer, nil
}

// refuseGoal says why no path leads to a hex: by the first step that is barred on the straightest.
func (c *convoy) refuseGoal(to hex.Hex) error {
	lead := c.units[0]
	for at := lead.Hex; at != hex.None && at != to; {
		next := to.Nearest(c.Map.Neighbors(at))
		if side, _ := at.Toward(next); !c.allows(at, side, next) && (next == to || c.feared != nil || c.flight != nil) {
			return c.refuseStep(at, side, next)
		}
		at = next
	}
	return engine.Refuse("7.E", "No path takes %s to %s", roster.All(c.units), to).Try("Write `toward %s`. `reach %s` lists where it can go.", to, lead)
}

// refuseCost gives the sums of a path of which the stack can afford only some hexes.
func (c *convoy) refuseCost(path []hex.Hex, afforded int) error {
	const cure = "It can reach %s. With `toward` it goes as far as it can."
	for _, u := range c.units {
		if u.onFoot() {
			return engine.Refuse("7.D", "%s is a leg unit, and moves one hex in a phase", u).Try(cure, path[0])
		}
	}
	u := lists.Where(c.units, func(u *Unit) bool { return c.cost(u, path) > u.Allowance })[0]
	return engine.Refuse("7.B", "%s has %s MP and this path costs %s", u, u.Allowance, c.cost(u, path)).Try(cure, path[afforded-1])
}

func (r *reading) vetExit(c *convoy, s march) error {
	switch end := cmp.Or(last(s.Path), c.units[0].Hex); {
	case !s.Exit:
		return nil
	case end == hex.None || !r.Map.OnEdge(end):
		return engine.Refuse("24.E", "%s can leave the map only from a hex on its edge", roster.All(c.units)).Try("End the path in one.")
	case s.Path != nil && r.occupies(r.side.Enemy, end):
		return engine.Refuse("7.B", "The move of %s ends in %s, where the enemy has a counter", c.units[0], end).Try("Leave by another hex.")
	}
	return nil
}
