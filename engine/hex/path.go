package hex

import (
	"math"
	"slices"
)

// Unlimited is a search limit that no path exceeds.
const Unlimited = math.MaxInt16 - 1

// StepCost gives the cost of leaving a hex by one side for the neighbour
// there, which is always on the grid. It returns false if the step is barred.
// No cost is below zero.
type StepCost func(from Hex, side Direction, to Hex) (int, bool)

// Reach is the outcome of a search: the cheapest way to each hex within its
// limit. Ties fall the same way on every machine.
type Reach struct {
	grid  Grid
	cost  []int16     // one more than the cost, so that zero is "not reached"
	back  []Direction // the side that leads back to a start
	found []Hex
}

// atStart marks a hex from which no side leads back.
const atStart = Directions

// Start is a hex from which a search sets out, and what it has cost to get there.
type Start struct {
	Hex  Hex
	Cost int
}

// Stops reports whether a path must end in a hex, given the hex before it on the
// cheapest way there. That is None at a start.
type Stops func(before, h Hex) bool

// Search finds the cheapest path to every hex that costs at most limit to
// reach from the nearest of the starts, which must be on the grid.
func (g Grid) Search(limit int, step StepCost, starts ...Hex) *Reach {
	free := make([]Start, len(starts))
	for i, h := range starts {
		free[i].Hex = h
	}
	return g.SearchFrom(limit, step, nil, free...)
}

// SearchFrom is Search with a cost for each start, and with hexes that a path
// may enter but not leave. stops may be nil.
func (g Grid) SearchFrom(limit int, step StepCost, stops Stops, starts ...Start) *Reach {
	r := &Reach{grid: g, cost: make([]int16, g.Size()), back: make([]Direction, g.Size())}
	const usual = 192 // hexes within one unit's move
	room := usual
	if limit == Unlimited {
		room = g.Size()
	}
	r.found = make([]Hex, 0, room)
	open := newFrontier(g.Size())
	for _, s := range starts {
		if i := g.Index(s.Hex); r.cost[i] == 0 && s.Cost <= limit {
			r.cost[i], r.back[i] = int16(s.Cost+1), atStart
			open.push(s.Cost, i)
		}
	}
	strides := g.strides()
	for cost, at, ok := open.pop(); ok; cost, at, ok = open.pop() {
		if int(r.cost[at])-1 < cost {
			continue
		}
		column, row := int(uint32(at)/uint32(g.Rows))+1, int(uint32(at)%uint32(g.Rows))+1
		from, offset, stride := At(column, row), &offsets[column&1], &strides[column&1]
		r.found = append(r.found, from)
		if stops != nil && stops(r.before(from, at), from) {
			continue
		}
		edge := column == 1 || column == g.Columns || row == 1 || row == g.Rows
		for side := range Directions {
			to, i := from+offset[side], at+stride[side]
			if edge && !g.Contains(to) {
				continue
			}
			// A hex that is not yet reached comes out dearer than any path.
			known := int(uint16(r.cost[i] - 1))
			if known <= cost {
				continue
			}
			more, ok := step(from, side, to)
			if total := cost + more; ok && total <= limit && total < known {
				r.cost[i], r.back[i] = int16(total+1), side.Opposite()
				open.push(total, i)
			}
		}
	}
	frontiers.Put(open)
	return r
}

// strides is offsets for the indexes of a grid.
func (g Grid) strides() [2][Directions]int {
	return [2][Directions]int{
		{-1, g.Rows, g.Rows + 1, 1, 1 - g.Rows, -g.Rows},
		{-1, g.Rows - 1, g.Rows, 1, -g.Rows, -1 - g.Rows},
	}
}

func (r *Reach) before(h Hex, index int) Hex {
	if side := r.back[index]; side != atStart {
		return h.Neighbor(side)
	}
	return None
}

// Cost returns the cost of the cheapest path to a hex, if one was found.
func (r *Reach) Cost(h Hex) (int, bool) {
	if !r.grid.Contains(h) {
		return 0, false
	}
	stored := int(r.cost[r.grid.Index(h)])
	return stored - 1, stored > 0
}

// Path returns the hexes entered on the cheapest way to h: not the start, and
// h last. It is empty if h is a start or was not reached.
func (r *Reach) Path(h Hex) []Hex {
	if _, ok := r.Cost(h); !ok {
		return nil
	}
	var path []Hex
	for side := r.back[r.grid.Index(h)]; side != atStart; side = r.back[r.grid.Index(h)] {
		path = append(path, h)
		h = h.Neighbor(side)
	}
	slices.Reverse(path)
	return path
}

// Start returns the start from which the cheapest path to h sets out. The hex
// must have been reached.
func (r *Reach) Start(h Hex) Hex {
	for side := r.back[r.grid.Index(h)]; side != atStart; side = r.back[r.grid.Index(h)] {
		h = h.Neighbor(side)
	}
	return h
}

// Hexes returns every hex reached, starts included, cheapest first.
func (r *Reach) Hexes() []Hex { return r.found }
