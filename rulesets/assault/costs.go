package assault

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// roadSteps is how many may use a road as one stack [9.A].
const roadSteps = 6

// toll is what it takes one unit to enter one hex [7.E].
type toll struct {
	// mp is for a vehicle. die is the highest on which a leg unit gets in, and tires says that it climbs.
	mp    chart.MP
	die   int
	tires bool
	// barredBy is the ground that prohibits the step, if any does.
	barredBy *kit.Ground
}

func (t *toll) add(y *kit.Type, g *kit.Ground) {
	if !y.IsVehicle() {
		if t.die, t.tires = min(t.die, g.OnFoot), t.tires || g.Tires; g.OnFoot == 0 {
			t.barredBy = g
		}
	} else if cost := g.Cost(y); cost == kit.Prohibited {
		t.barredBy = g
	} else {
		t.mp += cost
	}
}

// acrossCountry returns the toll without a road's help. from is hex.None for a unit that enters the map.
func (b *Board) acrossCountry(y *kit.Type, from hex.Hex, side hex.Direction, to hex.Hex) toll {
	t := toll{die: kit.Die}
	t.add(y, b.Ground(to))
	if b.Steep(to) { // [7.E.2]
		climb := t
		if climb.add(y, b.Terrain[kit.Slope]); climb.barredBy != nil || from != hex.None && b.Map.Height(from) < b.Map.Height(to) {
			t = climb
		}
	}
	switch {
	case from == hex.None || !b.Map.Has(from, side, terrain.River|terrain.Stream) || b.Map.Has(from, side, terrain.Bridged):
	case b.Map.Has(from, side, terrain.River):
		t.add(y, b.Terrain[chart.River])
	case !b.Map.Has(from, side, terrain.Road|terrain.Trail): // which bridge a stream
		t.add(y, b.Terrain[chart.Stream])
	}
	return t
}

// way returns the road or trail by which a step could be made, or nil.
func (b *Board) way(from hex.Hex, side hex.Direction, to hex.Hex) *kit.Ground {
	has := func(f terrain.Feature) bool {
		if from == hex.None {
			return b.Map.Passes(to, f)
		}
		return b.Map.Has(from, side, f) && (!b.Map.Has(from, side, terrain.River) || b.Map.Has(from, side, terrain.Bridged))
	}
	switch {
	case has(terrain.Road):
		return b.Terrain[chart.Road]
	case has(terrain.Trail):
		return b.Terrain[chart.Trail]
	}
	return nil
}

// toll returns that of a step, and whether it uses road movement, as it does if it may and gains by it.
func (b *Board) toll(y *kit.Type, from hex.Hex, side hex.Direction, to hex.Hex, mayUseRoad bool) (toll, bool) {
	open := b.acrossCountry(y, from, side, to)
	if !mayUseRoad {
		return open, false
	}
	road := toll{die: kit.Die}
	if way := b.way(from, side, to); way == nil {
		return open, false
	} else if road.add(y, way); road.barredBy == nil && (open.barredBy != nil || road.mp < open.mp || road.die > open.die || open.tires) {
		return road, true
	}
	return open, false
}

// convoy is a stack that is about to move, and what limits it.
type convoy struct {
	*Board
	units []*Unit
	// onRoads says that it may use road movement, but not into the hexes that are jammed [9.A].
	onRoads bool
	jammed  []hex.Hex
	// feared are the spotted enemies toward which it may not move [11.A.1] [17.A.2].
	feared []hex.Hex
	// flight is for a broken stack with an enemy in sight.
	flight *flight
}

func (b *Board) convoyOf(units []*Unit) *convoy {
	lead := units[0]
	c := &convoy{Board: b, units: units, onRoads: !lead.Combat && steps(units) <= roadSteps}
	if c.onRoads {
		c.jammed = append(hexesOf(b.counters(lead.Side, func(u *Unit) bool { return u.ByRoad && !slices.Contains(units, u) })), b.Wrecks...)
	}
	spotted := hexesOf(b.counters(lead.Side.Enemy, (*Unit).isUp))
	switch {
	case spotted == nil || !lead.onMap():
	case b.morale(lead) == Broken:
		c.flight = flightFrom(lead.Began, spotted)
	case slices.ContainsFunc(units, b.wary):
		c.feared = spotted
	}
	return c
}

// wary reports whether a unit may not move toward a spotted enemy.
func (b *Board) wary(u *Unit) bool {
	return b.morale(u) == Shaken || u.Suppressed && u.Class == kit.Personnel
}

// tollOf returns one unit's for a step.
func (c *convoy) tollOf(u *Unit, from hex.Hex, side hex.Direction, to hex.Hex) (toll, bool) {
	return c.toll(u.Type, from, side, to, c.onRoads && !slices.Contains(c.jammed, to))
}

// approached returns a feared enemy to which a step would bring the stack nearer, or hex.None.
func (c *convoy) approached(from, to hex.Hex) hex.Hex {
	for _, enemy := range c.feared {
		if to.Distance(enemy) < from.Distance(enemy) {
			return enemy
		}
	}
	return hex.None
}

// allows reports whether the stack may make a step, whatever that costs.
func (c *convoy) allows(from hex.Hex, side hex.Direction, to hex.Hex) bool {
	for _, u := range c.units {
		if t, _ := c.tollOf(u, from, side, to); t.barredBy != nil || t.tires && !c.Phase.isFirstMove() {
			return false
		}
	}
	return c.approached(from, to) == hex.None && (c.flight == nil || c.flight.allows(from, to))
}

// refuseStep says why it may not.
func (c *convoy) refuseStep(from hex.Hex, side hex.Direction, to hex.Hex) error {
	for _, u := range c.units {
		switch t, _ := c.tollOf(u, from, side, to); {
		case t.barredBy != nil && c.way(from, side, to) != nil && !u.Combat:
			return engine.Refuse("9.A", "%s can enter %s only by road movement, which is for six steps at most and not into a hex where another has just used it or had a loss", u, to).
				Try("End its move before that hex, or move fewer together.")
		case t.barredBy != nil && c.way(from, side, to) != nil:
			return engine.Refuse("7.C", "%s can enter %s only by road movement, which needs march formation", u, to).Try("Write `formation %s march` first, or give another path.", u)
		case t.barredBy != nil && t.barredBy.Kind == kit.Slope:
			return engine.Refuse("7.E.2", "%s cannot enter the steep slope in %s", u, to).Try("Give another path.")
		case t.barredBy != nil:
			return engine.Refuse("7.E", "%s cannot enter %s, because of the %s", u, to, t.barredBy.Kind).Try("Give another path. `reach %s` lists where it can go.", u)
		case t.tires && !c.Phase.isFirstMove():
			return engine.Refuse("7.E.2", "%s can climb the steep slope in %s only in a first movement phase", u, to).Try("Leave that for your next turn.")
		}
	}
	if c.flight != nil {
		return c.refuseFlight()
	}
	u, rule, state := lists.Where(c.units, c.wary)[0], "17.A.2", "shaken"
	if c.morale(u) != Shaken {
		rule, state = "11.A.1", "suppressed"
	}
	return engine.Refuse(rule, "%s is %s, and may not move toward the enemy in %s", u, state, c.approached(from, to)).Try("Keep it where it is, or move it away.")
}

// affords returns how many hexes of a path the stack has the points for. It may always enter one [7.B].
// reserve is kept back from each allowance.
func (c *convoy) affords(path []hex.Hex, reserve chart.MP) int {
	most := len(path)
	for _, u := range c.units {
		if u.onFoot() {
			most = min(most, 1)
			continue
		}
		for most > 1 && c.cost(u, path[:most]) > u.Allowance-reserve {
			most--
		}
	}
	return most
}

// cost returns what a vehicle of the stack would pay for a path.
func (c *convoy) cost(u *Unit, path []hex.Hex) (sum chart.MP) {
	from := u.Hex
	for _, to := range path {
		side, _ := from.Toward(to)
		t, _ := c.tollOf(u, from, side, to)
		sum, from = sum+t.mp, to
	}
	return sum
}
