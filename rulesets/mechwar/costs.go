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

// allowance returns the most that a unit may spend in a segment. Fatigue slows infantry [6.72] [6.75].
func (u *Unit) allowance(p pace) int {
	if !u.OnFoot() {
		return u.Allowance
	}
	return min(int(p), [...]int{int(charge), int(doubleTime), 0}[u.Fatigue])
}

func (b *Board) ground(h hex.Hex) *kit.Ground {
	g := b.Ground[b.Map.Index(h)]
	if b.Craters != nil && g.Kind == kit.Town && b.damageIn(h) >= devastates {
		return b.Terrain[kit.Devastated]
	}
	return g
}

func (b *Board) height(h hex.Hex) int { return int(b.rules.heights[b.Map.Index(h)]) }

// isClose reports whether ground disperses the vehicles in it [6.5].
func isClose(g *kit.Ground) bool {
	return g.Kind == kit.Town || g.Kind == kit.HeavyWoods || g.Kind == kit.Devastated
}

func (b *Board) dispersed(u *Unit) bool { return !u.OnFoot() && !u.Column && isClose(b.ground(u.Hex)) }

// filesAlong reports whether a unit has the use of roads, trails and bridges [6.6] [6.69].
func (u *Unit) filesAlong() bool { return u.Column || u.Strength == 1 && !u.OnFoot() && u.isReal() }

// step is what one move from hex to hex comes to.
type step struct {
	cost int
	// onRoute says that it follows a road or a trail.
	onRoute bool
	// queued says that it brings a unit on from behind others, and so is more than one hex.
	queued bool
	// bar, if set, is why it cannot be made.
	bar *barrier
}

// barrier is a case, and the words that finish "it cannot, because of ...".
type barrier struct{ rule, what string }

var (
	barBounds     = &barrier{"6.0", "the bounds of this scenario"}
	barGround     = &barrier{"6.9", "the ground there"}
	barSide       = &barrier{"201.41", "an impassable hexside"}
	barEscarpment = &barrier{"201.21", "an escarpment"}
	barDitch      = &barrier{"201.42", "the anti-tank ditch"}
	barRiver      = &barrier{"6.9", "a river with no bridge"}
	barBridge     = &barrier{"6.2", "a bridge, which only a unit in column can cross"}
	barAbatis     = &barrier{"14.82", "abatis"}
)

// stepFrom prices a step by one side of a hex [6.9]. It leaves out the cost of rising from defilade.
func (b *Board) stepFrom(u *Unit, from hex.Hex, side hex.Direction, to hex.Hex) step {
	s := step{}
	if u.filesAlong() && b.Map.Has(from, side, terrain.Road|terrain.Trail) {
		s = b.onRoute(u, b.Map.Has(from, side, terrain.Road))
	} else if u.OnFoot() && b.height(to) > b.height(from) {
		s.cost = 1 // [6.34]
	}
	const obstacles = terrain.River | terrain.Ditch | terrain.Escarpment | terrain.Barrier | terrain.Lake
	if b.Map.Has(from, side, obstacles) {
		s.bar = b.crossing(u, from, side, s.onRoute)
	}
	return b.into(u, to, s)
}

func (b *Board) onRoute(u *Unit, road bool) step {
	route := b.Trail
	if road {
		route = b.Road
	}
	if u.OnFoot() {
		return step{cost: route.Foot, onRoute: true}
	}
	return step{cost: route.Vehicle, onRoute: true}
}

// acrossEdge prices a step between a hex and one like it off the map [206.32] [206.62].
func (b *Board) acrossEdge(u *Unit, h hex.Hex) step {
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
	switch {
	case !b.rules.inPlay[b.Map.Index(to)]:
		s.bar = barBounds
	case cost == kit.Prohibited && (!s.onRoute || g.Kind != kit.Lake):
		s.bar = barGround // a road over a lake is a causeway
	case !u.OnFoot() && g.Kind == kit.HeavyWoods && b.abatis(to):
		s.bar = barAbatis
	case !s.onRoute:
		s.cost += min(cost, u.allowance(charge))
	}
	if b.Clouds != nil && b.smoky(to) {
		s.cost++ // [16.14]
	}
	return s
}

func (b *Board) crossing(u *Unit, from hex.Hex, side hex.Direction, onRoute bool) *barrier {
	has := func(f terrain.Feature) bool { return b.Map.Has(from, side, f) }
	bridged := has(terrain.Bridged) && b.bridgeStands(from, from.Neighbor(side))
	switch {
	case has(terrain.Barrier | terrain.Lake):
		return barSide
	case bridged && u.filesAlong():
		return nil
	case bridged && (has(terrain.River) || !u.OnFoot()):
		return barBridge
	case has(terrain.River):
		return barRiver
	case u.OnFoot():
		return nil
	case has(terrain.Ditch):
		return barDitch
	case !onRoute:
		return barEscarpment
	}
	return nil
}

// stepTo prices a unit's next step, into a hex that touches its own or by which it enters
// the map. Each stack that has entered there in this phase stands ahead of it [206.61].
func (b *Board) stepTo(u *Unit, to hex.Hex) step {
	if !u.onMap() {
		s := b.acrossEdge(u, to)
		ahead := len(without(b.Entries, func(h hex.Hex) bool { return h != to }))
		s.cost, s.queued = s.cost*(1+ahead), ahead > 0
		return s
	}
	side, _ := u.Hex.Toward(to)
	if u.isDummy() {
		return b.mimicStep(u, side, to)
	}
	s := b.stepFrom(u, u.Hex, side, to)
	s.cost += b.costToRise(u)
	return s
}

// stepOff prices the step by which a unit leaves the map [206.32].
func (b *Board) stepOff(u *Unit) step {
	s := b.acrossEdge(u, u.Hex)
	s.cost += b.costToRise(u)
	return s
}

// costToRise is what a unit pays to leave defilade [15.41] [15.42] [201.22].
func (b *Board) costToRise(u *Unit) int {
	if u.OnFoot() && u.Defilade && b.ground(u.Hex).Kind != kit.Trench {
		return 1
	}
	return 0
}

// afford returns what a unit pays for a step, if it can. One that has done nothing may always
// go one hex for its whole allowance: a vehicle [6.2], or infantry that charges [6.36].
func (b *Board) afford(u *Unit, s step, p pace) (int, bool) {
	switch allowance := u.allowance(p); {
	case s.bar != nil:
		return 0, false
	case u.Spent+s.cost <= allowance:
		return s.cost, true
	default:
		return allowance, u.Spent == 0 && !s.queued && (!u.OnFoot() || allowance == int(charge))
	}
}

// advance puts a unit in the next hex of its move.
func (b *Board) advance(u *Unit, to hex.Hex, s step, cost int) {
	if u.Path == nil && u.onMap() {
		u.Path = []hex.Hex{u.Hex}
	}
	u.Hex, u.Path, u.Spent, u.Moved = to, with(u.Path, to), u.Spent+cost, true
	u.Defilade, u.Facing = false, 0 // [15.44]
	u.take(bounding)
	if !u.OnFoot() && !s.onRoute && isClose(b.ground(to)) {
		u.Column = false // [6.54]
	}
	if !u.OnFoot() && b.abatis(to) {
		u.Halted = true
	}
}

// walkable returns how many hexes of a path a unit can go, and how it then stands.
func (b *Board) walkable(u *Unit, path []hex.Hex, p pace) (n int, after Unit) {
	after = *u
	for ; n < len(path) && !after.Halted; n++ {
		s := b.stepTo(&after, path[n])
		cost, affords := b.afford(&after, s, p)
		if !affords {
			break
		}
		b.advance(&after, path[n], s, cost)
	}
	return n, after
}
