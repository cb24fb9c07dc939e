package mechwar

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// duty is something that the rules want before a movement segment ends, with an order that
// meets it. One that no order could meet is no duty, so a segment can always be ended.
type duty struct {
	refusal *engine.Refusal
	order   string
	deeds   []deed
}

// meetDuties changes the board by meeting each of the mover's duties, and lists them.
func (b *Board) meetDuties() (met []duty) {
	for again := true; again; {
		again = false
		for u := range b.army(b.acting()) {
			if !u.onMap() || u.isDummy() {
				continue
			}
			refusal, cures := b.dutyOf(u)
			for _, order := range cures {
				if deeds, sound := b.try(order); sound {
					met, again = append(met, duty{refusal, order, deeds}), true
					break
				}
			}
		}
	}
	return met
}

// dutyOf returns what is still wanted of a unit, and some orders that might serve, mildest first.
func (b *Board) dutyOf(u *Unit) (*engine.Refusal, []string) {
	unbounded := func(mate *Unit) bool { return mate.Role != bounding }
	switch idle := !u.Moved && !u.Changed && !b.engaged(u) && (!u.OnFoot() || !u.Suppressed && u.Fatigue < 2); {
	case idle && b.command(u) == Bound:
		return engine.Refuse("5.1", "%s is under Bound, and has neither moved nor changed its status", u), b.leastBounds(u)
	case idle && b.command(u) == Bounding && len(b.platoons(u.Company)) > 1 && len(without(b.platoons(u.Company), unbounded)) == 0:
		return engine.Refuse("5.3", "%s is under Bounding Overwatch, and none of its platoons has bounded", u.Company.Name), b.shortMoves(u)
	case b.excess(u) != nil:
		return engine.Refuse("6.41", "%s has more than %d units of one kind", u.Hex, stackingLimit), b.shortMoves(u)
	case b.strays(u):
		return b.refuseStray(u), b.reunions(u)
	}
	return nil, nil
}

func (b *Board) leastBounds(u *Unit) []string {
	if u.OnFoot() {
		return slices.Concat([]string{"defilade " + u.Name + " off"}, b.shortMoves(u), []string{"column " + u.Name})
	}
	return slices.Concat([]string{"defilade " + u.Name}, b.shortMoves(u))
}

// shortMoves lists moves of one hex: out of shellfire and company first, and toward the side's goal.
func (b *Board) shortMoves(u *Unit) (moves []string) {
	w, crowd := b.waysOf(u), b.crowding(u)
	near := slices.DeleteFunc(w.choices(walk, false), func(c choice) bool { return !c.hex.Touches(u.Hex) || w.isHeld(c.hex) || crowd[c.hex] >= stackingLimit })
	badness := func(c choice) int {
		if b.shelled(c.hex) {
			return 2 * kit.Unlimited
		}
		return 100*crowd[c.hex] + c.hex.Distance(u.side().Goal)
	}
	slices.SortStableFunc(near, func(x, y choice) int { return badness(x) - badness(y) })
	for _, c := range near {
		moves = append(moves, fmt.Sprintf("move %s %s", u, c.hex))
	}
	return moves
}

// Duty implements engine.Dutiful.
func (r *rules) Duty(v engine.View) string {
	b := ahead(v)
	if b.Turn == 0 {
		return b.setUpDuties() + "done\n"
	}
	return dutyOrders(b.meetDuties()) + "done\nregardless\n"
}

func dutyOrders(duties []duty) string {
	var text strings.Builder
	for _, d := range duties {
		text.WriteString(d.order + "\n")
	}
	return text.String()
}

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
	for _, u := range with(mates, stray) {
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
			if found < enough && gap(c.hex, others) <= leash && !w.isHeld(c.hex) && c.hex != u.Began {
				move := fmt.Sprintf("move %s %s", u, c.hex)
				if points := u.Spent + c.cost; u.OnFoot() && points > int(walk) {
					move += " " + paceWord(points)
				}
				moves, found = append(moves, move), found+1
			}
		}
	}
	return moves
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
			if r.strays(u) && r.reunions(u) == nil {
				return r.refuseStray(u).Try("Keep the company together, as `move %s toward HEX` does.", u.Company.Name)
			}
		}
	}
	return nil
}
