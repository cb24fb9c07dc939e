package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// proposeWorks places all that a side may, once its counters have their hexes. draw shuffles the
// minefields, so that the enemy cannot tell the dummies from where they lie.
func (b *Board) proposeWorks(side *kit.Side, draw func(n int) int) {
	a := b.Works.Allotments[side.Index]
	home, front := b.gathersAt(side), b.gathersAt(side.Enemy)
	for range a.Ferries {
		b.proposeSpan("ferry", func(h hex.Hex) int { return h.Distance(home) })
	}
	for range a.Bridges {
		b.proposeSpan("bridge", func(h hex.Hex) int {
			const apart = 3
			return h.Distance(home) + h.Distance(front) + 50*max(0, apart-nearest(h, b.bridgeheads()))
		})
	}
	for range a.Gaps {
		b.proposeAt("gap", func(h hex.Hex) int { return kit.Unlimited*nearest(h, b.bridgeheads()) + h.Distance(home) })
	}
	b.proposeCrews(side)
	tanks := b.counters(side, func(u *Unit) bool { return u.Class == kit.Tank })
	for range a.Ramps {
		b.proposeAt("ramp", func(h hex.Hex) int { return 100*gap(h, tanks) + h.Distance(front) + draw(3) })
	}
	var kinds []string
	for kind, count := range a.Mines {
		for range count {
			kinds = slices.Insert(kinds, draw(len(kinds)+1), kit.MineKind(kind).String())
		}
	}
	own, enemy := b.positions(side), b.positions(side.Enemy)
	for _, kind := range kinds {
		b.proposeAt(kind, func(h hex.Hex) int {
			const standOff = 3
			if !b.Passable(h) || nearest(h, own) == 0 || nearest(h, enemy) == 0 {
				return kit.Unlimited * kit.Unlimited
			}
			ahead := nearest(h, own) - standOff
			return 6*max(ahead, -ahead) + 2*h.Distance(front) + h.Distance(home) + draw(3)
		})
	}
}

// proposeCrews mans each of a side's ferries, with squads under Bound that may set up at it [29.22].
func (b *Board) proposeCrews(side *kit.Side) {
	for _, ferry := range b.Spans {
		if !ferry.Ferry || ferry.Side != side.Index {
			continue
		}
		for u := range b.army(side) {
			_, posted := b.ferryAt(side, u.Hex)
			bank := slices.IndexFunc(ferry.Banks[:], func(h hex.Hex) bool { return u.Engineer && u.Force.Arrives == 0 && b.mayStartIn(u, h) == nil })
			if bank >= 0 && !posted && u.Post == hex.None && len(b.crewOf(side, ferry.Banks[:]...)) < fullCrew {
				u.Rides = 0
				deployUnit{u.ID, ferry.Banks[bank]}.assume(b)
			}
			if u.Engineer && ferry.touches(u.Hex) && u.Company.Opening == "" {
				b.company(u).Command = Bound
			}
		}
	}
}

// bridgeheads lists the ends of the bridges and ferries that the scenario or a set-up has placed.
func (b *Board) bridgeheads() (hexes []hex.Hex) {
	for _, s := range b.Spans {
		hexes = append(hexes, s.Banks[:]...)
	}
	return hexes
}

func (b *Board) proposeAt(what string, badness func(hex.Hex) int) {
	var choices []placement
	for i := range b.Map.Size() {
		choices = append(choices, placement{What: what, Hex: b.Map.Hex(i)})
		if what == "ramp" {
			choices[i].Other = b.gathersAt(b.acting().Enemy)
		}
	}
	b.proposeBest(choices, badness)
}

// proposeSpan looks along the ditch or the canal if the map has one, and otherwise along its rivers.
func (b *Board) proposeSpan(what string, badness func(hex.Hex) int) {
	var great, small []placement
	for i := range b.Map.Size() {
		h := b.Map.Hex(i)
		for _, next := range b.Map.Neighbors(h) {
			side, _ := h.Toward(next)
			switch beyond := next.Neighbor(side); {
			case b.Map.Kind(next) == kit.Canal && b.Map.Contains(beyond):
				great = append(great, placement{What: what, Hex: h, Other: beyond})
			case b.Map.Has(h, side, terrain.Ditch):
				great = append(great, placement{What: what, Hex: h, Other: next})
			case b.Map.Has(h, side, terrain.River):
				small = append(small, placement{What: what, Hex: h, Other: next})
			}
		}
	}
	if great == nil {
		great = small
	}
	b.proposeBest(great, badness)
}

// proposeBest makes the least bad of some placements that is allowed, and moves no other.
func (b *Board) proposeBest(choices []placement, badness func(hex.Hex) int) {
	scores := make(map[hex.Hex]int, len(choices))
	for _, s := range choices {
		scores[s.Hex] = badness(s.Hex)
	}
	slices.SortStableFunc(choices, func(x, y placement) int { return scores[x.Hex] - scores[y.Hex] })
	for _, s := range choices {
		if b.mayPlace(s) != nil || len(s.displaces(b)) > 0 {
			continue
		}
		trial := b.clone()
		if s.assume(trial); trial.vetGaps() == nil {
			s.assume(b)
			return
		}
	}
}
