package assault

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/umpire/umpire/engine/lists"
)

// share says who pays each of some charges, if there is any way to meet them all from some points.
func share(charges []Charge, points []int) bool {
	s := sharing{left: slices.Clone(points), failed: map[string]bool{}}
	for i := range charges {
		charges[i].Paid = nil
		s.charges = append(s.charges, &charges[i])
	}
	// This brings each formation's charges together, so that its sources soon cease to matter.
	slices.SortStableFunc(s.charges, func(x, y *Charge) int { return cmp.Compare(x.payers(), y.payers()) })
	s.later, s.least = make([]uint64, len(charges)+1), make([]int, len(charges)+1)
	for i, c := range slices.Backward(s.charges) {
		s.later[i], s.least[i] = s.later[i+1]|c.payers(), s.least[i+1]+1+raised(c.Sees == 0)
	}
	return s.meet(0)
}

// sharing is the search for that way.
type sharing struct {
	charges []*Charge
	left    []int
	// later has the sources that could pay each charge, or any after it, and least the fewest points that those take.
	later []uint64
	least []int
	// failed has the dead ends: the next charge, its unpaid parts, and what the sources that matter have left.
	failed map[string]bool
}

func (s *sharing) meet(next int) bool {
	return next == len(s.charges) || s.meetParts(next, s.charges[next].parts())
}

func (s *sharing) meetParts(next int, parts []uint64) bool {
	if parts == nil {
		return s.meet(next + 1)
	}
	key, spare := binary.AppendUvarint(nil, uint64(next)), 0
	for i, points := range s.left {
		if s.later[next]&(1<<i) != 0 {
			key, spare = binary.AppendVarint(key, int64(points)), spare+points
		}
	}
	for _, over := range parts {
		key = binary.AppendUvarint(key, over)
	}
	c := s.charges[next]
	if spare < s.least[next]-len(c.Paid) || s.failed[string(key)] {
		return false
	}
	paid := c.Paid
	for _, way := range s.ways(parts, c.Sees) {
		s.adjust(way, -1)
		if c.Paid = lists.With(paid, way...); s.meetParts(next, unpaid(parts, way)) {
			return true
		}
		s.adjust(way, +1)
	}
	c.Paid, s.failed[string(key)] = paid, true
	return false
}

// ways lists how the first of some parts could be paid: first those that serve the most of the
// others too, and then the cheapest, from the lowest source.
func (s *sharing) ways(parts []uint64, sees uint64) (ways [][]int) {
	var blind []int
	for i, points := range s.left {
		switch {
		case points <= 0 || parts[0]&(1<<i) == 0:
		case sees&(1<<i) != 0:
			ways = append(ways, []int{i})
		default:
			blind = append(blind, i)
		}
	}
	for at, i := range blind {
		for _, j := range blind[at:] {
			if i != j || s.left[i] > 1 {
				ways = append(ways, []int{i, j})
			}
		}
	}
	slices.SortStableFunc(ways, func(x, y []int) int { return len(unpaid(parts, x)) - len(unpaid(parts, y)) })
	return ways
}

// unpaid returns the parts that a payment does not serve.
func unpaid(parts []uint64, payers []int) []uint64 {
	return lists.Where(parts, func(over uint64) bool { return !lists.Every(payers, func(i int) bool { return over&(1<<i) != 0 }) })
}

func (s *sharing) adjust(payers []int, by int) {
	for _, i := range payers {
		s.left[i] += by
	}
}
