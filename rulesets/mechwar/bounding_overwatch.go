package mechwar

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// role is the part that a platoon has taken in a bounding overwatch [5.31].
type role uint8

const (
	undecided role = iota
	bounding
	watching
)

// leavesPart reports whether some other platoon would be left for the other part of a bounding
// overwatch, if a unit took one part. A platoon that is alone may take either.
func (b *Board) leavesPart(u *Unit, part role) bool {
	alone := true
	for _, id := range u.Company.Units {
		if mate := b.unit(id); mate != u && b.body(mate).onMap() {
			if alone = false; mate.Role != part {
				return true
			}
		}
	}
	return alone
}

// take commits a unit to one part of a bounding overwatch, unless it has one.
func (u *Unit) take(part role) {
	if u.Role == undecided {
		u.Role = part
	}
}

// spareOne drops from an order's units one platoon of each company that would otherwise have none
// left for the other part [5.3]: the one that is least fit for this. It is for a company that the
// order names as a whole, since its author has then not said which.
func (r *reading) spareOne(units []*Unit, part role, fitness func(*Unit) int) []*Unit {
	var companies []*kit.Company
	for _, u := range units {
		if u.isReal() && r.command(u) == Bounding && !slices.Contains(companies, u.Company) {
			companies = append(companies, u.Company)
		}
	}
	for _, c := range companies {
		platoons := lists.Except(r.platoons(c), func(u *Unit) bool { return !r.body(u).onMap() })
		free := lists.Except(platoons, func(u *Unit) bool { return u.Role != undecided || !slices.Contains(units, u) || r.namedAlone(u) })
		another := func(u *Unit) bool { return u.Role != part && !slices.Contains(units, u) }
		if len(platoons) < 2 || len(free) == 0 || slices.ContainsFunc(platoons, another) {
			continue
		}
		spared := slices.MinFunc(free, func(x, y *Unit) int { return fitness(x) - fitness(y) })
		units = lists.Except(units, func(u *Unit) bool { return u == spared })
		duty := map[role]string{bounding: "stay on overwatch", watching: "bound"}[part]
		r.add(remark{Seat: r.side.Seat, Text: fmt.Sprintf("%s is left out, since one platoon of %s must %s [5.3].", spared, c.Name, duty)})
	}
	return units
}

func (r *reading) namedAlone(u *Unit) bool {
	return slices.ContainsFunc(r.order.Units(""), func(word string) bool {
		units, _ := r.named(r.side, word)
		return len(units) == 1 && units[0] == u
	})
}
