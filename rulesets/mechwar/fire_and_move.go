package mechwar

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

const fireAndMoveWord = "fire-and-move"

// firingIn returns the platoons of a company that a line of a command plot designates for
// fire-and-move [30.0] [30.14].
func (b *Board) firingIn(c *kit.Company, o orders.Order) ([]kit.UnitID, error) {
	if !o.Has(fireAndMoveWord) {
		return nil, nil
	}
	named, platoons := o.Units("with"), b.platoons(c)
	chosen := without(platoons, func(u *Unit) bool { return named != nil && !b.among(named, u) })
	switch err := b.needs(kit.OptionFireAndMove, "30.0", "fire-and-move"); {
	case err != nil:
		return nil, err
	case platoons[0].OnFoot():
		return nil, engine.Refuse("30.16", "%s is infantry, and cannot fire and move", c.Name).Try("Give it `bound` alone.")
	case len(chosen) == 0:
		return nil, engine.Refuse("30.14", "None of the platoons after `with` is of %s", c.Name).Try("Give each company a line of its own.")
	case Command(o.Keyword()) == Bounding && len(chosen) == len(platoons):
		return nil, engine.Refuse("30.14", "One platoon of %s must stay on overwatch", c.Name).Try("Name those that will fire and move, as in `with %s`.", platoons[0])
	}
	return idsOf(chosen), nil
}

// firesFirst reports whether a unit has the fire of a fire-and-move in this phase [30.11].
func (b *Board) firesFirst(u *Unit) bool { return u.Firing && u.side() != b.acting() }

// owesMove reports whether a unit has had that fire, and has yet to make the move [30.0].
func (b *Board) owesMove(u *Unit) bool {
	return u.Firing && !u.Moved && u.onMap() && u.side() == b.acting() && !b.engaged(u)
}

// vetFireAndMove refuses an order that has spent the points with which a unit was to move.
func (r *reading) vetFireAndMove() error {
	if r.lenient || !r.Uses(kit.OptionFireAndMove) {
		return nil
	}
	for _, u := range r.counters(r.side, r.owesMove) {
		if u.Job.Task != "" || u.Spent > 0 && len(r.waysOf(u).choices(walk, false)) == 0 {
			return engine.Refuse("30.0", "%s is to fire and move, and this would leave it no move", u).Try("Move it first.")
		}
	}
	return nil
}
