package mechwar

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

const fireAndMoveWord = "fire-and-move"

// firingIn returns the platoons of a company that a line of a command plot designates for
// fire-and-move [30.0] [30.14].
func (b *Board) firingIn(c *kit.Company, o orders.Order) ([]kit.UnitID, error) {
	named, platoons := o.Units("with"), b.platoons(c)
	switch {
	case !o.Has(fireAndMoveWord) && named != nil:
		return nil, engine.Refuse("30.14", "`with` names the platoons that are to fire and move").Try("Put `%s` before it, or leave it out.", fireAndMoveWord)
	case !o.Has(fireAndMoveWord):
		return nil, nil
	}
	if err := b.needs(kit.OptionFireAndMove, "30.0", fireAndMoveWord); err != nil {
		return nil, err
	}
	chosen := lists.Except(platoons, func(u *Unit) bool { return named != nil && !b.among(named, u) })
	unfit := b.mayFireAndMove(c, chosen)
	switch {
	case unfit != nil && slices.ContainsFunc(o.Units(""), func(word string) bool { return strings.EqualFold(roster.Bare(word), c.Force.Name) }):
		return nil, nil // the rest of a battalion has the plain command
	case unfit != nil:
		return nil, unfit
	case Command(o.Keyword()) == Bounding && len(chosen) == len(platoons):
		return nil, engine.Refuse("30.14", "One platoon of %s must stay on overwatch", c.Name).Try("Name those that will fire and move, as in `with %s`.", platoons[0])
	}
	return idsOf(chosen), nil
}

// mayFireAndMove reports why some platoons of a company cannot be designated, if they cannot.
func (b *Board) mayFireAndMove(c *kit.Company, chosen []*Unit) error {
	switch {
	case len(chosen) == 0:
		return engine.Refuse("30.14", "None of the platoons after `with` is of %s", c.Name).Try("Give each company a line of its own.")
	case chosen[0].OnFoot():
		return engine.Refuse("30.16", "%s is infantry, and cannot fire and move", c.Name).Try("Give it `bound` alone. If it is mounted, it fires when its carriers do.")
	case chosen[0].Weapons == nil && (chosen[0].Hold == kit.NoHold || chosen[0].Flies()):
		return engine.Refuse("30.0", "%s has nothing to fire", c.Name).Try("Give it `bound` alone.")
	}
	return nil
}

// firesFirst reports whether a unit has the fire of a fire-and-move in this phase [30.11]. Its
// passengers share that if they are under Bound too. Snorkels bar it, as they do a short halt [24.52].
func (b *Board) firesFirst(u *Unit) bool {
	body := b.body(u)
	return body.Firing && !body.Snorkel && u.side() != b.acting() && (u.Rides == 0 || b.command(u) == Bound)
}

// owesMove reports whether a unit has had that fire, and has yet to make the move [30.0].
func (b *Board) owesMove(u *Unit) bool {
	return u.Firing && !u.Moved && u.onMap() && u.side() == b.acting() && !b.engaged(u)
}

// vetFireAndMove refuses an order that has spent the points with which a unit was to move.
func (r *reading) vetFireAndMove() error {
	if r.lenient || !r.Uses(kit.OptionFireAndMove) {
		return nil
	}
	// Infantry spends its carrier's points too, so any unit in a hex that the order touches is judged.
	var touched []hex.Hex
	for u := range r.army(r.side) {
		if r.among(r.order.Units(""), u) {
			touched = append(touched, r.body(u).Hex)
		}
	}
	for _, u := range r.counters(r.side, func(u *Unit) bool { return r.owesMove(u) && slices.Contains(touched, u.Hex) }) {
		if u.Job.Task != "" || u.Spent > 0 && len(r.waysOf(u).choices(walk, false)) == 0 {
			return engine.Refuse("30.0", "%s is to fire and move, and this would leave it no move", u).Try("Move it first.")
		}
	}
	return nil
}
