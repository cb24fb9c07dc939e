package modernbattles

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/retreat"
)

// fate is how a retreat ends. The values are stored, and the best comes first.
type fate uint8

const (
	escapes fate = iota
	// crowds ends in a full hex that holds fewer units than the one that was
	// left, so that a unit is lost there.
	crowds
	// trapped falls short, and is eliminated in its last hex [7.74].
	trapped
)

// route is one way to retreat. The rules prefer the least of each field in turn.
type route struct {
	fate fate
	// short is how much nearer it ends than it should.
	short int
	// displaces counts the full hexes on the way [7.73].
	displaces int
	ranks     []int
	retreat.Path

	scrambles int // its steps into trackless ground
}

func compareRoutes(a, b route) int {
	return cmp.Or(cmp.Compare(a.fate, b.fate), a.short-b.short, a.displaces-b.displaces, slices.Compare(a.ranks, b.ranks))
}

// retreatStep judges one step of a retreat or a displacement. It is barred by
// the ground [7.72], by the enemy, and by his zones of control even where a
// friend stands [7.71].
func (b *Board) retreatStep(u *Unit, from hex.Hex, side hex.Direction) (RetreatStep, bool) {
	to := from.Neighbor(side)
	if _, ok := b.stepCost(u, from, side); !ok || b.Hostile(to, u.Side) || b.Controller(to, u.Side) != nil || b.ownTarget(u, to) {
		return RetreatStep{}, false
	}
	step := b.rules.exclusive.RetreatStep(u.Counter, b.rules.crossing(from, side, b.Blown))
	return step, step.Bar == nil
}

// ownTarget reports whether a hex is one that a unit's side is attacking. A
// retreat leads away from the fight [7.7], so a repulse never captures it.
func (b *Board) ownTarget(u *Unit, h hex.Hex) bool {
	return u.Side == b.Phasing && slices.Contains(b.Combat.Targets, h)
}

// routes returns the ways in which the rules let a unit retreat: all equally
// good, and at least one. A unit that cannot stir has a route of its own hex.
func (b *Board) routes(u *Unit, distance int) []route {
	s := routeSearch{Board: b, unit: u, distance: distance, RetreatRules: b.rules.exclusive.Retreats()}
	best := s.best(false)
	if best[0].fate != escapes && s.MayBend && distance > 1 {
		best = s.best(true)
	}
	return best
}

type routeSearch struct {
	*Board
	RetreatRules
	unit     *Unit
	distance int
	found    []route
}

func (s *routeSearch) best(bending bool) []route {
	s.search(bending)
	slices.SortStableFunc(s.found, compareRoutes)
	var best []route
	for _, r := range s.found {
		if best != nil && compareRoutes(r, best[0]) != 0 {
			break
		}
		if r.displaces == 0 || s.canForce(s.unit, r) {
			best = append(best, r)
		}
	}
	return best
}

// search finds every route, whether or not the friends on it can be displaced.
func (s *routeSearch) search(bending bool) {
	s.found = nil
	retreat.Search(s.unit.Hex, s.distance, bending, route{}, s.step, s.note)
}

// step adds a hex to a route, if the rules allow.
func (s *routeSearch) step(so retreat.Path, r route, side hex.Direction) (route, bool) {
	step, ok := s.retreatStep(s.unit, so.End(), side)
	if !ok || step.Scramble && r.scrambles == s.Scrambles {
		return r, false
	}
	if step.Scramble {
		r.scrambles++
	}
	if !s.HasRoom(s.unit, so.End().Neighbor(side)) {
		r.displaces++
	}
	r.ranks = lists.With(r.ranks, step.Rank)
	return r, true
}

// note keeps a route as far as it goes.
func (s *routeSearch) note(path retreat.Path, r route) {
	origin, end, side := path[0], path.End(), s.unit.Side
	r.Path, r.short = path, s.distance-origin.Distance(end)
	switch {
	case path.Steps() < s.distance && r.displaces > 0:
		return // a doomed unit displaces nobody [7.82]
	case path.Steps() < s.distance:
		r.fate = trapped
	case !s.HasRoom(s.unit, end) && s.stackLimit(side, end) < s.stackLimit(side, origin):
		r.fate, r.displaces = crowds, r.displaces-1
	}
	s.found = append(s.found, r)
}

// canForce reports whether every friend on a route can be displaced [7.82].
func (b *Board) canForce(u *Unit, r route) bool {
	b = b.clone()
	u = b.Unit(u.ID)
	for i := 1; i < len(r.Path); i++ {
		crowding := r.fate == crowds && i == len(r.Path)-1
		if !crowding && !b.HasRoom(u, r.Path[i]) && !b.clear(r.Gangway(i)) {
			return false
		}
		b.put(u, r.Path[i])
	}
	return true
}

// safety rates a hex as a place to end a retreat: out of the enemy's reach
// first, and then in good cover.
func (b *Board) safety(side Side, h hex.Hex) int {
	nearest := 3
	for enemy := range b.Enemies(side) {
		nearest = min(nearest, enemy.Hex.Distance(h))
	}
	return 10*nearest + b.Cover(h).Columns
}

// pick returns the choice that ends nearest to a goal, if there is one, and of
// those the safest.
func pick[T retreat.Ender](b *Board, side Side, choices []T, goal hex.Hex) T {
	return retreat.Pick(choices, goal, func(h hex.Hex) int { return b.safety(side, h) })
}
