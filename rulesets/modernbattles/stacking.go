package modernbattles

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
)

// stacked returns the units in a hex that count toward its limit.
func (b *Board) stacked(h hex.Hex) []*Unit {
	var units []*Unit
	for u := range b.In(h) {
		if b.rules.exclusive.TakesRoom(u.Counter) {
			units = append(units, u)
		}
	}
	return units
}

func (b *Board) stackLimit(side Side, h hex.Hex) int {
	limit, _ := b.rules.exclusive.StackLimit(side, h)
	return limit
}

// excess returns how many units a side has in a hex beyond its limit. It is
// negative while there is room.
func (b *Board) excess(side Side, h hex.Hex) int {
	n := -b.stackLimit(side, h)
	for u := range b.In(h) {
		if u.Side == side && b.rules.exclusive.TakesRoom(u.Counter) {
			n++
		}
	}
	return n
}

// HasRoom reports whether a unit could stop in a hex without breaking its limit.
func (b *Board) HasRoom(u *Unit, h hex.Hex) bool {
	return u.Hex == h || b.top[b.rules.Map.Index(h)] == 0 || !b.rules.exclusive.TakesRoom(u.Counter) || b.excess(u.Side, h) < 0
}

// mayStop says why a unit cannot end its move in a hex, if it cannot. The limit
// applies when the phase ends [5.31], so units that later orders of the same
// letter move away do not count.
func (b *Board) mayStop(u *Unit, h hex.Hex, later []orders.Order) error {
	if !b.rules.exclusive.TakesRoom(u.Counter) {
		return nil
	}
	staying := lists.Without(b.stacked(h), u)
	limit, rule := b.rules.exclusive.StackLimit(u.Side, h)
	if len(staying) >= limit {
		staying = slices.DeleteFunc(staying, func(other *Unit) bool { return orderedAway(other, later) })
	}
	if len(staying) < limit {
		return nil
	}
	cure := "Stop in another hex, or move %s away in this letter."
	if b.Phase == Deployment {
		cure = "Choose another hex, or deploy %s elsewhere in this letter."
	}
	return engine.Refuse(rule, "%s (%s) holds %s of yours at most, and %s would share it with %s",
		h, b.rules.Map.Kind(h), orders.Counted(limit, "unit"), u, roster.All(staying)).
		Try(cure, roster.Any(staying))
}

// orderedAway reports whether one of the orders is sure to move a unit.
func orderedAway(u *Unit, later []orders.Order) bool {
	return !u.Is(HasMoved) && slices.ContainsFunc(orders.UntilDone(later), func(o orders.Order) bool {
		return (o.Verb == "move" || o.Verb == "deploy" || o.Verb == "exit") && slices.ContainsFunc(o.Units(""), u.answersTo)
	})
}
