package assault

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// exempt reports whether a unit moves and changes formation without points [4.D.1].
func (b *Board) exempt(u *Unit) bool {
	return u.Role != kit.Troops || u.Recon || slices.ContainsFunc(b.passengers(u), func(load *Unit) bool { return load.Role != kit.Troops })
}

// isHQ reports whether a counter is a headquarters that is not broken, or carries one.
func (b *Board) isHQ(u *Unit) bool {
	return slices.ContainsFunc(append(b.passengers(u), u), func(hq *Unit) bool { return hq.Role == kit.HQ && b.morale(hq) != Broken })
}

// escortIn returns a headquarters that began the phase in a hex and will still be there when some
// counters have left, or 0. The units with it change formation for nothing [4.D.1].
func (b *Board) escortIn(side *kit.Side, h hex.Hex, leaving []*Unit) kit.UnitID {
	for u := range b.army(side) {
		if u.Role == kit.HQ && b.isHQ(u) && u.Began == h && b.body(u).Hex == h && !slices.Contains(leaving, b.body(u)) {
			return u.ID
		}
	}
	return 0
}

// payForParting charges for the free changes of formation of the units that a move leaves without a headquarters [5].
func (r *reading) payForParting(movers []*Unit) bool {
	parted := r.counters(r.side, func(u *Unit) bool {
		leaving := lists.Where(movers, func(mover *Unit) bool { return mover.Hex == u.Hex })
		switch {
		case u.Escort == 0 || u.Hex != u.Began || leaving == nil:
			return false
		case slices.Contains(leaving, u):
			return !slices.ContainsFunc(leaving, r.isHQ)
		}
		return r.escortIn(r.side, u.Hex, leaving) == 0
	})
	return lists.Every(stacksOf(parted), func(stack []*Unit) bool {
		paid := r.payForChange("4.D.1", "for the change of formation of %s, now apart from the headquarters", stack, stack[0].Combat)
		if paid {
			r.add(payment{Purse: r.Purse, Released: idsOf(stack)})
		}
		return paid
	})
}
