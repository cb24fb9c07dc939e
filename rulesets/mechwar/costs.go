package mechwar

import (
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// pace is the movement allowance that infantry may use [6.31] [6.32] [6.33].
type pace int

const (
	walk pace = iota + 1
	doubleTime
	charge
)

func paceOf(o orders.Order) pace {
	switch {
	case o.Has("charge"):
		return charge
	case o.Has("double"):
		return doubleTime
	}
	return walk
}

// allowance returns the most that a unit may spend in a segment. Fatigue slows infantry [6.72] [6.75],
// and the dark or a fire-and-move slows a vehicle [30.0].
func (b *Board) allowance(u *Unit, p pace) int {
	switch points := u.Allowance; {
	case u.OnFoot():
		return min(int(p), [...]int{int(charge), int(doubleTime), 0}[u.Fatigue])
	case u.Flies(): // [30.15]
		return points
	default:
		if b.dark() {
			points = nightAllowance(u, points)
		}
		if u.Firing {
			points = max(1, points/2)
		}
		return points
	}
}

func (b *Board) ground(h hex.Hex) *kit.Ground {
	g := b.Ground[b.Map.Index(h)]
	if b.Craters != nil && g.Kind == kit.Town && b.damageIn(h) >= devastates {
		return b.Terrain[kit.Devastated]
	}
	return g
}

func (b *Board) height(h hex.Hex) int { return int(b.rules.heights[b.Map.Index(h)]) }

// datum returns what is added to a hex's level, to compare it with one on the other side of the
// plateau's edge. The plateau's level 0 comes next above the valley's highest, which is 4 [201.44].
func (b *Board) datum(h hex.Hex) int {
	const plateau = 5
	if b.Map.HasRegion("valley") && !b.Map.Region("valley").Contains(h) {
		return plateau
	}
	return 0
}

// isClose reports whether ground disperses the vehicles in it [6.5].
func isClose(g *kit.Ground) bool {
	return g.Kind == kit.Town || g.Kind == kit.HeavyWoods || g.Kind == kit.Devastated
}

func (b *Board) dispersed(u *Unit) bool {
	return !u.OnFoot() && !u.Flies() && !u.Column && isClose(b.ground(u.Hex))
}

// filesAlong reports whether a unit has the use of roads, trails and bridges [6.6] [6.69].
func (u *Unit) filesAlong() bool {
	return u.Column || u.Strength == 1 && !u.OnFoot() && !u.Flies() && u.isReal()
}

// step is what one move from hex to hex comes to.
type step struct {
	cost int
	// onRoute says that it follows a road or a trail, and onRoad that it is a road.
	onRoute, onRoad bool
	// bridged says that it is onto a bridge over the canal.
	bridged bool
	// queued says that it brings a unit on from behind others, and so is more than one hex.
	queued bool
	// swims says that it is through water, and paid that the ground adds nothing to its cost.
	swims, paid bool
	// bar, if set, is why it cannot be made.
	bar *barrier
}

// stepFrom prices a step by one side of a hex [6.9]. It leaves out the cost of rising from defilade.
func (b *Board) stepFrom(u *Unit, from hex.Hex, side hex.Direction, to hex.Hex) step {
	if u.Flies() {
		return b.flyInto(u, from, to)
	}
	s := step{}
	if u.filesAlong() && b.Map.Has(from, side, terrain.Road|terrain.Trail) {
		s = b.onRoute(u, b.Map.Has(from, side, terrain.Road))
	} else if u.OnFoot() && b.height(to)+b.datum(to) > b.height(from)+b.datum(from) {
		s.cost = 1 // [6.34]
	}
	const obstacles = terrain.River | terrain.Ditch | terrain.Escarpment | terrain.Barrier | terrain.Lake
	if b.Map.Has(from, side, obstacles) {
		s = b.crossing(u, from, side, s)
	}
	if len(b.Spans) > 0 && s.bar == nil {
		s = b.overCanal(u, from, to, s)
	}
	return b.into(u, to, s)
}

func (b *Board) onRoute(u *Unit, road bool) step {
	route := b.Trail
	if road {
		route = b.Road
	}
	if u.OnFoot() {
		return step{cost: route.Foot, onRoute: true, onRoad: road}
	}
	return step{cost: route.Vehicle, onRoute: true, onRoad: road}
}

// acrossEdge prices a step between a hex and one like it off the map [206.32] [206.62].
func (b *Board) acrossEdge(u *Unit, h hex.Hex) step {
	if u.Flies() {
		return b.flyInto(u, h, h)
	}
	if u.filesAlong() && b.Map.Passes(h, terrain.Road|terrain.Trail) {
		return b.into(u, h, b.onRoute(u, b.Map.Passes(h, terrain.Road)))
	}
	return b.into(u, h, step{})
}

// into adds to a step what the hex entered asks.
func (b *Board) into(u *Unit, to hex.Hex, s step) step {
	g := b.ground(to)
	cost := g.Vehicle
	if u.OnFoot() {
		cost = g.Foot
	}
	switch causeway := s.onRoute && g.Kind == kit.Lake || s.bridged; {
	case !b.rules.inPlay[b.Map.Index(to)]:
		s.bar = barBounds
	case s.bar != nil || causeway:
	case cost == kit.Prohibited && b.IsWater(to):
		s = b.launch(u, g.Kind)
	case cost == kit.Prohibited:
		s.bar = barGround
	case !u.OnFoot():
		s = b.driveInto(u, to, cost, s)
	case !s.onRoute:
		s.cost += min(cost, b.allowance(u, charge))
	}
	if s.bar == nil && !s.onRoad && u.Force.RoadBound && !b.Alerted[u.side().Index] {
		s.bar = barOffRoad
	}
	if b.Clouds != nil && b.smoky(to) {
		s.cost++ // [16.14]
	}
	return s
}

// driveInto is into for a vehicle, and dry ground that costs so much to cross.
func (b *Board) driveInto(u *Unit, to hex.Hex, cost int, s step) step {
	g := b.ground(to)
	woods := g.Kind == kit.LightWoods || g.Kind == kit.HeavyWoods
	switch {
	case g.Kind == kit.HeavyWoods && b.abatis(to): // [29.43]
		s.bar = barAbatis
	case u.Class == kit.Bridger && !s.onRoad && (woods || g.Kind == kit.Rough3):
		s.bar = barBridger
	case u.Snorkel && !s.onRoad && (woods || isClose(g) && !s.onRoute):
		s.bar = barSnorkel
	}
	if s.onRoute {
		cost = b.Trail.Vehicle // which it has paid, and pays again in bad weather
	}
	if doubled := !s.onRoad && b.hampered() && b.bogsDown(to); s.onRoute && doubled {
		s.cost += cost
	} else if !s.onRoute && !s.paid {
		if doubled {
			cost *= 2
		}
		s.cost += min(cost, b.allowance(u, charge))
	}
	if m, found := b.minesIn(to); found && u.inLane(m) && (s.onRoute || !u.Column || !isClose(g)) { // [6.54]
		s.cost += laneCost
	}
	return s
}
