package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// Doctrine [6.14]: a platoon ends each phase near another of its company.

// mates lists the other platoons of a unit's company that have a hex of their own.
func (b *Board) mates(u *Unit) []*Unit {
	return slices.DeleteFunc(b.units(u.Company.Units), func(mate *Unit) bool { return mate == u || !mate.onMap() })
}

// leash returns how far a unit may end from the nearest of its company. One that losses have
// left further off than doctrine allows must only not widen the gap.
func (b *Board) leash(u *Unit) int {
	began := kit.Unlimited
	for _, mate := range b.mates(u) {
		if mate.Began != hex.None && u.Began != hex.None {
			began = min(began, u.Began.Distance(mate.Began))
		}
	}
	if began == kit.Unlimited {
		began = 0
	}
	return max(u.side().Spacing, began)
}

// strays reports whether a unit breaks its side's doctrine where it stands [205.11] [205.23].
func (b *Board) strays(u *Unit) bool {
	if u.isDummy() || !u.onMap() || b.Turn > 0 && b.company(u).Upset == b.clock() {
		return false
	}
	mates := b.mates(u)
	if gap(u.Hex, mates) <= b.leash(u) {
		return false
	}
	return b.command(u) != Bounding || !slices.ContainsFunc(mates, func(mate *Unit) bool { return b.openGround(u.Hex, mate.Hex) })
}

func (b *Board) refuseStray(u *Unit) *engine.Refusal {
	return engine.Refuse("6.14", "%s would be %d hexes from the nearest platoon of %s, and doctrine allows %d", u, gap(u.Hex, b.mates(u)), u.Company.Name, b.leash(u))
}

// reunions lists a few moves that would bring a stray unit and one of its company together.
func (b *Board) reunions(stray *Unit) (moves []string) {
	mates, leash := b.mates(stray), b.leash(stray)
	for _, u := range lists.With(mates, stray) {
		others := []*Unit{stray}
		if u == stray {
			others = mates
		}
		if b.mayBound(u, "move") != nil || u.OnFoot() && u.Suppressed || u.Joins != 0 || b.engaged(u) {
			continue
		}
		w, found := b.waysOf(u), 0
		for _, c := range w.choices(charge, false) {
			const enough = 4
			if found < enough && gap(c.hex, others) <= leash && !w.isHeld(c.hex) && c.hex != u.Began && b.fits(c.hex, u) {
				moves, found = append(moves, moveOrder(u, c)), found+1
			}
		}
	}
	return moves
}

// stranded reports whether a unit strays, and no move is left that would mend that.
func (b *Board) stranded(u *Unit) bool { return b.strays(u) && b.reunions(u) == nil }

// keepingDoctrine reads a change of status, and refuses it if it uses up the last move that
// could have closed up a company.
func (r *reading) keepingDoctrine(read func() error) error {
	if r.lenient || r.Turn == 0 {
		return read()
	}
	mendable := r.counters(r.side, func(u *Unit) bool { return r.strays(u) && !r.stranded(u) })
	if err := read(); err != nil {
		return err
	}
	if i := slices.IndexFunc(mendable, r.stranded); i >= 0 {
		return r.refuseStray(mendable[i]).Try("Close the company up first.")
	}
	return nil
}

// vetDoctrine refuses the moves of some units if no further move could close up their company.
func (r *reading) vetDoctrine(moved []*Unit) error {
	var judged []*kit.Company
	for _, mover := range moved {
		if mover.isDummy() || !mover.onMap() || slices.Contains(judged, mover.Company) {
			continue
		}
		judged = append(judged, mover.Company)
		for _, u := range r.platoons(mover.Company) {
			if r.stranded(u) {
				return r.refuseStray(u).Try("Keep the company together, as `move %s toward HEX` does.", u.Company.Name)
			}
		}
	}
	return nil
}
