package modernbattles

import (
	"slices"
	"sync"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

// far is the distance to a goal that cannot be reached.
const far = 10_000

// field gives the cost of getting to one goal from every hex, in halves of a
// movement point.
type field struct {
	grid  hex.Grid
	costs []int16
}

func (f *field) from(h hex.Hex) int {
	if !f.grid.Contains(h) {
		return far
	}
	return int(f.costs[f.grid.Index(h)])
}

// atlas keeps the field of each goal that has come up, for all the units that pay
// the same for the ground. It depends on the map alone.
type atlas struct {
	costs    [][hex.Directions]int16 // with every bridge standing
	movement MP
	fields   sync.Map // hex.Hex to *field
}

// atlases is those of one scenario.
type atlases struct {
	byClass sync.Map // *class to *atlas
	lock    sync.Mutex
	all     []*atlas
}

func (r *rules) atlasOf(c *Counter) *atlas {
	if a, ok := r.atlases.byClass.Load(c.class); ok {
		return a.(*atlas)
	}
	a := &atlas{costs: make([][hex.Directions]int16, r.Map.Size()), movement: c.Movement}
	for i := range a.costs {
		for side := range hex.Directions {
			if a.costs[i][side] = c.class.costs.at(i, side); a.costs[i][side] != overBridge {
				continue
			}
			cost, bar := r.exclusive.Passage(c, r.crossing(r.Map.Hex(i), side, nil))
			if a.costs[i][side] = int16(cost); bar != nil {
				a.costs[i][side] = barred
			}
		}
	}
	r.atlases.lock.Lock()
	defer r.atlases.lock.Unlock()
	like := slices.IndexFunc(r.atlases.all, func(other *atlas) bool { return other.movement == a.movement && slices.Equal(other.costs, a.costs) })
	if like >= 0 {
		a = r.atlases.all[like]
	} else {
		r.atlases.all = append(r.atlases.all, a)
	}
	r.atlases.byClass.Store(c.class, a)
	return a
}

// distances returns the ground's cost to a unit from each hex to a goal, enemies
// and blown bridges aside. A unit that may not enter the goal is led next to it.
func (r *rules) distances(c *Counter, goal hex.Hex) *field {
	a := r.atlasOf(c)
	if f, ok := a.fields.Load(goal); ok {
		return f.(*field)
	}
	reach := r.Map.Search(hex.Unlimited, func(to hex.Hex, side hex.Direction, from hex.Hex) (int, bool) {
		if cost := a.costs[r.Map.Index(from)][side.Opposite()]; cost != barred {
			return int(cost), true
		}
		return int(a.movement), to == goal && (!r.Map.Has(to, side, terrain.River) || r.Map.Has(to, side, terrain.Bridged))
	}, goal)
	f := &field{grid: r.Map.Grid, costs: slices.Repeat([]int16{far}, r.Map.Size())}
	for _, h := range reach.Hexes() {
		cost, _ := reach.Cost(h)
		f.costs[r.Map.Index(h)] = int16(cost / int(halfMP))
	}
	a.fields.Store(goal, f)
	return f
}
