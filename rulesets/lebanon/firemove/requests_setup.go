package firemove

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/roster"
)

// postMarks are the letters of set-up areas on the map. Those for other ground are left out.
const postMarks = "abcdefghjkmnpqr"

// choices returns the units that a seat is free to place, in groups that share an area.
func (b *Board) choices(seat engine.Seat) (groups [][]*Unit) {
	for _, u := range b.Deployable(seat) {
		area := b.PostOf(u).Area
		switch i := slices.IndexFunc(groups, func(g []*Unit) bool { return b.PostOf(g[0]).Area.Words == area.Words }); {
		case len(area.Hexes()) == 1:
		case i >= 0:
			groups[i] = append(groups[i], u)
		default:
			groups = append(groups, []*Unit{u})
		}
	}
	return groups
}

func (b *Board) requestDeployment(seat engine.Seat) engine.Request {
	r := engine.Request{Wanted: "deploy"}
	r.Say("The map shows a proposal for your set-up. Change it with `deploy`, one unit to a hex, and accept it with `done`. " +
		"A unit that you have not placed yourself makes way for one that you do.")
	var places []string
	for _, group := range b.choices(seat) {
		places = append(places, roster.Many(group)+" "+b.PostOf(group[0]).Area.Words)
	}
	r.Say("You may place %s. Small letters on the map mark this ground.", strings.Join(places, "; "))
	if err := b.rules.exclusive.VetSetUp(b, seat); err != nil {
		r.Say("As it stands the set-up is not allowed. %s", err)
		b.showWayBack(seat, &r)
		return r
	}
	b.showDeployment(seat, &r)
	if first := b.rules.Seats[0]; len(first) == 1 && first[0] == seat && b.rules.setUp[len(b.rules.setUp)-1] == seat {
		r.Say("You move first, so your turn can follow `done` in the same letter.")
	}
	r.Show("done")
	return r
}

// showDeployment gives a change that keeps the set-up within the rules, if there is one.
func (b *Board) showDeployment(seat engine.Seat, r *engine.Request) {
	for _, u := range slices.Concat(b.choices(seat)...) {
		if h := b.nearestStart(u, u.Hex); h != hex.None {
			changed := b.Clone()
			if changed.Put(changed.Unit(u.ID), h); b.rules.exclusive.VetSetUp(changed, seat) == nil {
				r.Show("deploy %s %s", u, h)
				return
			}
		}
	}
}

// showWayBack gives the orders that return the units which a seat has placed to the proposal.
func (b *Board) showWayBack(seat engine.Seat, r *engine.Request) {
	proposal := b.Clone()
	proposal.propose(seat)
	for _, u := range b.Deployable(seat) {
		if h := proposal.Unit(u.ID).Hex; u.Is(HasMoved) && h != u.Hex && h != hex.None {
			r.Show("deploy %s %s", u, h)
		}
	}
}

// showPosts marks on the map where the seat that is setting up may place its units.
func (b *Board) showPosts(seat engine.Seat, sheet *engine.Sheet) {
	if seat != b.Acting {
		return
	}
	var areas []engine.Area
	for i, group := range b.choices(seat) {
		area := b.PostOf(group[0]).Area
		hexes := lists.Where(area.Hexes(), b.rules.Open)
		sheet.Focus = append(sheet.Focus, hexes...)
		areas = append(areas, engine.Area{Hexes: hexes, Mark: postMarks[i%len(postMarks)], Meaning: "set-up ground " + area.Words})
	}
	// The map shows the first area that holds a hex, and a larger would hide a smaller.
	slices.SortStableFunc(areas, func(x, y engine.Area) int { return len(x.Hexes) - len(y.Hexes) })
	sheet.Areas = append(areas, sheet.Areas...)
}
