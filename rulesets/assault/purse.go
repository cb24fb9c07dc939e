package assault

import (
	"math"
	"slices"

	"github.com/umpire/umpire/engine/lists"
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

// Charge is the cost of one operation: a point from a source that is Over its units and Sees them,
// or two from any that are Over them. Each of those has a bit for each source.
type Charge struct {
	Over uint64 `json:"over"`
	Sees uint64 `json:"sees,omitzero"`
	// Others is for a stack of several companies, and has the Over of each but the first. A payment
	// serves all of them that its sources are over, and the rest need another.
	Others []uint64 `json:"others,omitempty"`
	// Joint is the same for charges that are one operation, however many orders name its units [4.C.1].
	Joint string `json:"joint,omitzero"`
	// Paid has the source of each point.
	Paid []int `json:"paid"`
	// What is for the player, and so are Rule and Why, which are not kept.
	What      string `json:"what"`
	Rule, Why string `json:"-"`
}

func (c Charge) parts() []uint64 { return append([]uint64{c.Over}, c.Others...) }

// payers returns the sources that could pay for any of it.
func (c Charge) payers() (set uint64) {
	for _, over := range c.parts() {
		set |= over
	}
	return set
}

// join takes in the units of another charge.
func (c *Charge) join(other Charge) {
	for _, over := range other.parts() {
		if over != c.Over {
			c.Others = once(c.Others, over)
		}
	}
	c.Sees |= other.Sees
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

// with returns the purse with one more charge met, if there is any way to meet them all. It draws
// on a plan only if it must, since no other points outlast the phase.
func (p Purse) with(c Charge) (Purse, bool) {
	before := p.left()
	if i := slices.IndexFunc(p.Charges, func(old Charge) bool { return c.Joint != "" && old.Joint == c.Joint }); i >= 0 {
		c.join(p.Charges[i])
		p.Charges = slices.Concat(p.Charges[:i], p.Charges[i+1:])
	}
	for _, more := range []int{0, 1, math.MaxInt} {
		spare, whole, limited := p.left(), Purse{Sources: p.Sources}.left(), false
		for i, s := range p.Sources {
			if kept := before[i] - more; s.Plans != 0 && kept > 0 {
				spare[i], whole[i], limited = spare[i]-kept, whole[i]-kept, true
			}
		}
		all := slices.Clone(lists.With(p.Charges, c))
		if share(all[len(all)-1:], spare) || share(all, whole) {
			return Purse{p.Sources, all}, true
		}
		if !limited {
			break
		}
	}
	return Purse{}, false
}
