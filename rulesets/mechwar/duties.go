package mechwar

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/lists"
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
	switch idle := b.idle(u) && (!u.OnFoot() || !u.Suppressed && u.Fatigue < 2); {
	case b.owesMove(u):
		return engine.Refuse("30.0", "%s is to fire and move, and has not moved", u), b.shortMoves(u, walk)
	case idle && b.command(u) == Bound:
		return engine.Refuse("5.1", "%s is under Bound, and has neither moved nor changed its status", u), b.leastBounds(u)
	case idle && b.command(u) == Bounding && b.owesBound(u.Company):
		return engine.Refuse("5.3", "%s is under Bounding Overwatch, and none of its platoons has bounded", u.Company.Name), b.shortMoves(u, walk)
	case b.excess(u) != nil:
		return b.tooMany(u.Hex, b.excess(u)), lists.With(b.shortMoves(u, charge), "mount "+u.Name+" charge")
	case b.strays(u):
		return b.refuseStray(u), b.reunions(u)
	}
	return nil, nil
}

// idle reports whether a unit has done nothing that meets a Bound command, and has nothing to excuse it [5.16] [19.27].
func (b *Board) idle(u *Unit) bool {
	return !u.Moved && !u.Changed && !b.engaged(u) && u.Probing == 0 && !b.laboring(u) && !b.busyWithSignals(u)
}

// owesBound reports whether a company under Bounding Overwatch has yet to do the first part of
// that [5.3]. A change of status will do [5.13], and a platoon that was destroyed may have done it.
func (b *Board) owesBound(c *kit.Company) bool {
	return len(b.platoons(c)) > 1 && b.Companies[c.Index].Upset != b.clock() &&
		!slices.ContainsFunc(b.units(c.Units), func(u *Unit) bool {
			return u.Role == bounding || u.Role == undecided && (u.Changed || u.Probing > 0 || b.laboring(u))
		})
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
		if b.perilous(u, u.Hex, c.hex) {
			return 3 * kit.Unlimited
		}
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
