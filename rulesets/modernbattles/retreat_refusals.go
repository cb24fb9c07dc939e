package modernbattles

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
)

// refuseRoute says what is wrong with the hexes that a player named for a
// retreat, given one of the routes that the rules allow.
func (b *Board) refuseRoute(u *Unit, named []hex.Hex, distance int, allowed route) *engine.Refusal {
	rules := b.rules.exclusive.Retreats()
	from, full, straight, scrambles := u.Hex, hex.None, true, 0
	for _, h := range lists.Without(named, u.Hex) {
		straight = straight && u.Hex.Distance(h) == u.Hex.Distance(from)+from.Distance(h)
		if refusal := b.refuseRetreatInto(u, from, h); refusal != nil {
			return refusal
		}
		if from.Touches(h) && b.rules.exclusive.RetreatStep(u.Counter, b.Crossing(from, h)).Scramble {
			if scrambles++; scrambles > rules.Scrambles {
				return engine.Refuse(rules.ScrambleCase, "%s may take only %s into trackless ground in one retreat, and %s would be another",
					u, orders.Counted(rules.Scrambles, "step"), h)
			}
		}
		if from = h; !b.HasRoom(u, h) {
			full = h
		}
	}
	switch away := u.Hex.Distance(from); {
	case away != distance-allowed.short:
		return engine.Refuse("7.74", "%s must end its retreat %s from %s, and %s is %d away", u, orders.Counted(distance-allowed.short, "hex"), u.Hex, from, away)
	case full != hex.None && allowed.displaces == 0:
		return engine.Refuse("7.73", "%s is full, and %s has a way that displaces nobody", full, u)
	case !straight && allowed.short == 0:
		return engine.Refuse("7.74", "No retreat of %s leads by %s: each hex must be one further from %s", u, hex.Join(named, " "), u.Hex)
	case allowed.displaces == 0 && b.blockedByFriends(u, from, distance):
		return engine.Refuse("7.73", "%s can reach %s only by displacing a friend, and has a way that displaces nobody", u, from)
	}
	return engine.Refuse(rules.Case, "The rules of retreat do not let %s take that way while it has a better", u)
}

// blockedByFriends reports whether a retreat could end in a hex, but only by way
// of one that is full.
func (b *Board) blockedByFriends(u *Unit, end hex.Hex, distance int) bool {
	s := routeSearch{Board: b, unit: u, distance: distance, RetreatRules: b.rules.exclusive.Retreats()}
	s.search(false)
	there := slices.DeleteFunc(s.found, func(r route) bool { return r.End() != end })
	return len(there) > 0 && !slices.ContainsFunc(there, func(r route) bool { return r.displaces == 0 })
}

// refuseRetreatInto says what bars a hex to a retreating unit, or returns nil.
func (b *Board) refuseRetreatInto(u *Unit, from, h hex.Hex) *engine.Refusal {
	if b.Hostile(h, u.Side) {
		return engine.Refuse("5.12", "%s cannot retreat into %s, which the enemy holds", u, h)
	}
	if enemy := b.Controller(h, u.Side); enemy != nil {
		return engine.Refuse(b.rules.exclusive.Retreats().ZoneCase, "%s cannot retreat into %s, which is in the zone of control of %s", u, h, enemy)
	}
	if b.ownTarget(u, h) {
		return engine.Refuse("7.7", "%s cannot retreat into %s, the hex that was attacked", u, h)
	}
	if !from.Touches(h) {
		return nil
	}
	_, bar := b.rules.exclusive.Passage(u.Counter, b.Crossing(from, h))
	if bar == nil {
		bar = b.rules.exclusive.RetreatStep(u.Counter, b.Crossing(from, h)).Bar
	}
	if bar == nil {
		return nil
	}
	rule := bar.Case
	if bar == prohibitedHex || bar == prohibitedSide {
		rule = "7.72"
	}
	return engine.Refuse(rule, "%s cannot retreat from %s to %s: %s", u, from, h, bar.Reason)
}
