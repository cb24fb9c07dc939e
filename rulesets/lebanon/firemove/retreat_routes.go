package firemove

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/retreat"
)

// route is one way to retreat [8.3].
type route struct {
	retreat.Path
	// Short says that it ends too near, which costs a step, or the unit if it cannot stir.
	Short bool
	// Displaces says that a friend must make way in its last hex [8.3.1].
	Displaces bool
	// Stays says that the unit gives up a step where it stands, rather than displace a friend.
	Stays bool

	crowded bool // it passes through a friend
}

// fatal reports whether the route would be the end of a unit.
func (r route) fatal(u *Unit) bool { return r.Short && (u.Steps() == 1 || r.Steps() == 0 && !r.Stays) }

// mayRetreat judges one step of a retreat or a displacement. It is barred by the ground,
// by the enemy, and by his zones of control even where a friend stands [6.2] [8.3].
func (b *Board) mayRetreat(u *Unit, from hex.Hex, side hex.Direction) bool {
	to := from.Neighbor(side)
	_, ok := b.groundCost(from, side)
	return ok && b.EnemyAt(to, u.Side()) == nil && !b.InEnemyZone(to, u.Side())
}

// routes returns the ways in which the rules let a unit retreat from a combat. There is
// always one, and any that costs no step comes first.
func (b *Board) routes(u *Unit, distance int, bombarded bool) []route {
	var vacant, forced, short, cramped []route
	retreat.Search(u.Hex, distance, false, false, func(so retreat.Path, crowded bool, side hex.Direction) (bool, bool) {
		return crowded || so.Steps() > 0 && b.At(so.End()) != nil, b.mayRetreat(u, so.End(), side)
	}, func(path retreat.Path, crowded bool) {
		r := route{Path: path, Short: path.Steps() < distance, Displaces: path.Steps() > 0 && b.At(path.End()) != nil, crowded: crowded}
		switch {
		case r.Short && !r.Displaces:
			short = append(short, r)
		case !r.Displaces:
			vacant = append(vacant, r)
		case !r.Short:
			forced = append(forced, r)
		default:
			cramped = append(cramped, r)
		}
	})
	if vacant != nil {
		return b.preferred(u, vacant, bombarded)
	}
	// Displacing a friend is voluntary, so the unit may stop short instead [8.3.1].
	clears := func(r route) bool { return b.canClear(gangwayOf(r.Path)) }
	forced, short = lists.Where(forced, clears), b.preferred(u, short, bombarded)
	if short[0].Steps() == 0 {
		if forced == nil {
			forced = lists.Where(cramped, clears)
		}
		short[0].Stays = forced != nil
	}
	return slices.Concat(b.preferred(u, forced, bombarded), short)
}

// preferred keeps the routes that best meet what the rules ask "if possible", in turn:
// length, vacant hexes, distance from a bombarding enemy [8.1.5], and the way home.
func (b *Board) preferred(u *Unit, routes []route, bombarded bool) []route {
	if routes == nil {
		return nil
	}
	flaws := func(r route) [4]int {
		return [4]int{-r.Steps(), flaw(r.crowded), flaw(bombarded && !b.flees(u, r.End())), flaw(!homeward(u, r.End()))}
	}
	least := flaws(routes[0])
	rated := make([][4]int, len(routes))
	for i, r := range routes {
		if rated[i] = flaws(r); slices.Compare(rated[i][:], least[:]) < 0 {
			least = rated[i]
		}
	}
	var best []route
	for i, r := range routes {
		if rated[i] == least {
			best = append(best, r)
		}
	}
	return best
}

func flaw(has bool) int {
	if has {
		return 1
	}
	return 0
}

// homeward reports whether a hex is nearer than a unit's own to its friendly map edge.
func homeward(u *Unit, h hex.Hex) bool {
	now, then := hex.Unlimited, hex.Unlimited
	for _, edge := range u.Nation.Home.Hexes() {
		now, then = min(now, u.Hex.Distance(edge)), min(then, h.Distance(edge))
	}
	return then < now
}

// flees reports whether a hex is further than a unit's own from the nearest enemy, or
// with no enemy on the map, nearer to a friend [8.1.5].
func (b *Board) flees(u *Unit, h hex.Hex) bool {
	enemy := u.Side().Enemy()
	if now := b.nearest(enemy, u.Hex, nil); now < hex.Unlimited {
		return b.nearest(enemy, h, nil) > now
	}
	return b.nearest(u.Side(), h, u) < b.nearest(u.Side(), u.Hex, u)
}

// nearest returns the distance from a hex to a side's nearest unit but one.
func (b *Board) nearest(side Side, h hex.Hex, but *Unit) int {
	distance := hex.Unlimited
	for u := range b.OnMap(side) {
		if u != but {
			distance = min(distance, u.Hex.Distance(h))
		}
	}
	return distance
}

// safety rates a hex as a place to end a retreat: out of the enemy's reach first, and then
// in good cover.
func (b *Board) safety(side Side) func(hex.Hex) int {
	return func(h hex.Hex) int {
		const safe = 3
		return 10*min(safe, b.nearest(side.Enemy(), h, nil)) + b.rules.Ground[b.rules.Map.Kind(h)].Shift
	}
}

// pickRoute returns, of the routes that cost least, the one that ends nearest to a goal,
// if there is one, and then the safest.
func (b *Board) pickRoute(u *Unit, routes []route, goal hex.Hex) route {
	return retreat.Pick(lists.Where(routes, func(r route) bool { return r.Short == routes[0].Short }), goal, b.safety(u.Side()))
}

// hemmedInLast orders units for a retreat together: one that is hemmed in waits for the
// others to clear its way, and of the rest the one with the fewest ways goes first.
func hemmedInLast(x, y []route) int { return cmp.Or(flaw(x[0].Short)-flaw(y[0].Short), len(x)-len(y)) }
