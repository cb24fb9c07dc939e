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
	switch idle := !u.Moved && !u.Changed && !b.engaged(u) && (!u.OnFoot() || !u.Suppressed && u.Fatigue < 2); {
	case idle && b.command(u) == Bound:
		return engine.Refuse("5.1", "%s is under Bound, and has neither moved nor changed its status", u), b.leastBounds(u)
	case idle && b.command(u) == Bounding && b.owesBound(u.Company):
		return engine.Refuse("5.3", "%s is under Bounding Overwatch, and none of its platoons has bounded", u.Company.Name), b.shortMoves(u, walk)
	case b.excess(u) != nil:
		return b.tooMany(u.Hex, b.excess(u)), with(b.shortMoves(u, charge), "mount "+u.Name+" charge")
	case b.strays(u):
		return b.refuseStray(u), b.reunions(u)
	}
	return nil, nil
}

// owesBound reports whether a company under Bounding Overwatch has yet to do the first part of
// that [5.3]. A change of status will do [5.13], and a platoon that was destroyed may have done it.
func (b *Board) owesBound(c *kit.Company) bool {
	return len(b.platoons(c)) > 1 && b.Companies[c.Index].Upset != b.clock() &&
		!slices.ContainsFunc(b.units(c.Units), func(u *Unit) bool { return u.Role == bounding || u.Role == undecided && u.Changed })
}

// settleRoles gives a part to each platoon of a bounding overwatch that has none as the segment
// ends. All may fire, but for one whose change of status was the company's only bound.
func (b *Board) settleRoles(c *kit.Company) {
	units := b.units(c.Units)
	if len(b.platoons(c)) > 1 && !slices.ContainsFunc(units, func(u *Unit) bool { return u.Role == bounding }) {
		if i := slices.IndexFunc(units, func(u *Unit) bool { return u.Role == undecided && u.Changed }); i >= 0 {
			units[i].take(bounding)
		}
	}
	for _, u := range units {
		u.take(watching)
	}
}

func (b *Board) leastBounds(u *Unit) []string {
	if u.OnFoot() {
		return slices.Concat([]string{"defilade " + u.Name + " off"}, b.shortMoves(u, walk), []string{"column " + u.Name})
	}
	return slices.Concat([]string{"defilade " + u.Name}, b.shortMoves(u, walk))
}

// shortMoves lists moves of one hex: out of shellfire and company first, and toward the side's goal.
func (b *Board) shortMoves(u *Unit, p pace) (moves []string) {
	w, crowd := b.waysOf(u), b.crowding(u)
	near := slices.DeleteFunc(w.choices(p, false), func(c choice) bool { return !c.hex.Touches(u.Hex) || w.isHeld(c.hex) || !b.fits(c.hex, u) })
	badness := func(c choice) int {
		if b.shelled(c.hex) {
			return 2 * kit.Unlimited
		}
		if u.OnFoot() && u.Spent+c.cost > int(walk) {
			return kit.Unlimited + c.cost
		}
		return 100*crowd[c.hex] + c.hex.Distance(u.side().Goal)
	}
	slices.SortStableFunc(near, func(x, y choice) int { return badness(x) - badness(y) })
	for _, c := range near {
		moves = append(moves, moveOrder(u, c))
	}
	return moves
}

// moveOrder writes the order for a move, at the least pace that will do.
func moveOrder(u *Unit, c choice) string {
	order := fmt.Sprintf("move %s %s", u, c.hex)
	if points := u.Spent + c.cost; u.OnFoot() && points > int(walk) {
		order += " " + paceWord(points)
	}
	return order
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
