package assault

import (
	"slices"

	"github.com/umpire/umpire/rulesets/assault/kit"
)

// mostSources is how many a Charge has bits for.
const mostSources = 64

// Purse is the operations points of one movement phase, and what has been charged to them. A
// player never says who pays: the charges are shared out anew whenever that lets another be met.
type Purse struct {
	Sources []Source `json:"sources,omitempty"`
	Charges []Charge `json:"charges,omitempty"`
}

// Source is a headquarters or a TOC, or with no Unit the points from off the map [4.B].
type Source struct {
	Unit   kit.UnitID `json:"unit,omitzero"`
	Points int        `json:"points"`
	// Default says that they are only for units that no headquarters can serve [4.B.4].
	Default bool `json:"default,omitzero"`
	// Plans is the TOC whose accumulated points these are, if they are.
	Plans kit.UnitID `json:"plans,omitzero"`
	// Eye is where it stood as the phase began.
	Eye eye `json:"eye,omitzero"`
}

// Charge is the cost of one operation: a point from a source that Sees its units, or two from any
// that are Over them. Each of those has a bit for each source.
type Charge struct {
	Over uint64 `json:"over"`
	Sees uint64 `json:"sees,omitzero"`
	// Paid has the source of each point.
	Paid []int `json:"paid"`
	// What is for the player, and so are Rule and Why, which are not kept.
	What      string `json:"what"`
	Rule, Why string `json:"-"`
}

// left returns the points that each source has not spent.
func (p Purse) left() []int {
	left := make([]int, len(p.Sources))
	for i, s := range p.Sources {
		left[i] = s.Points
	}
	for _, c := range p.Charges {
		for _, i := range c.Paid {
			left[i]--
		}
	}
	return left
}

func (p Purse) affords(c Charge) bool {
	_, met := p.with(c)
	return met
}

// with returns the purse with one more charge met, if there is any way to meet them all.
func (p Purse) with(c Charge) (Purse, bool) {
	if ways := c.ways(p.left()); ways != nil {
		c.Paid = ways[0]
		return Purse{p.Sources, with(p.Charges, c)}, true
	}
	s := sharing{left: Purse{Sources: p.Sources}.left(), failed: map[string]bool{}}
	all := slices.Clone(with(p.Charges, c))
	for i := range all {
		s.charges = append(s.charges, &all[i])
	}
	// Those with the fewest sources go first, so that a dead end shows soon.
	slices.SortStableFunc(s.charges, func(x, y *Charge) int { return sources(x.Over) - sources(y.Over) })
	return Purse{p.Sources, all}, s.meet(0)
}

// ways lists how a charge could be paid from what is left, best first.
func (c Charge) ways(left []int) (ways [][]int) {
	var blind []int
	for i, points := range left {
		switch {
		case points <= 0 || c.Over&(1<<i) == 0:
		case c.Sees&(1<<i) != 0:
			ways = append(ways, []int{i})
		default:
			blind = append(blind, i)
		}
	}
	for at, i := range blind {
		for _, j := range blind[at:] {
			if i != j || left[i] > 1 {
				ways = append(ways, []int{i, j})
			}
		}
	}
	return ways
}

// sharing is a search for a way to meet some charges.
type sharing struct {
	charges []*Charge
	left    []int
	// failed has the dead ends: the next charge, and what is left.
	failed map[string]bool
}

// mostDeadEnds bounds that search. The staffs of a regiment come nowhere near it.
const mostDeadEnds = 20_000

func (s *sharing) meet(next int) bool {
	if next == len(s.charges) {
		return true
	}
	key, spare := []byte{byte(next)}, 0
	for _, points := range s.left {
		key, spare = append(key, byte(points)), spare+points
	}
	for _, c := range s.charges[next:] {
		spare -= 2 - min(1, sources(c.Sees))
	}
	if spare < 0 || s.failed[string(key)] || len(s.failed) > mostDeadEnds {
		return false
	}
	c := s.charges[next]
	for _, c.Paid = range c.ways(s.left) {
		s.adjust(c.Paid, -1)
		if s.meet(next + 1) {
			return true
		}
		s.adjust(c.Paid, +1)
	}
	s.failed[string(key)] = true
	return false
}

func (s *sharing) adjust(payers []int, by int) {
	for _, i := range payers {
		s.left[i] += by
	}
}
