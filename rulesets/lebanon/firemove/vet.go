package firemove

import (
	"cmp"
	"errors"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/deploy"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
)

func (r *rules) Vet(v engine.View, o orders.Order) error {
	b, find := Seen(v), (*Board).Find
	if r.mayNameAllies(o) {
		find = (*Board).findFriend
	}
	err := roster.VetWords(limitsOnMovement, r.Map.Grid, o, func(w orders.Word) error {
		_, err := find(b, v.Seat(), w.Value)
		return err
	})
	if err != nil {
		return underCaseOf(o, err)
	}
	return cmp.Or(b.vetBid(v.Seat(), o), vetConsent(v, o), r.vetAlly(v.Seat(), o), r.exclusive.Vet(v, o))
}

// mayNameAllies reports whether an order can be about an ally's units. A game's own standing
// orders can, since its questions need not go to a unit's owner.
func (r *rules) mayNameAllies(o orders.Order) bool {
	if o.Role != orders.Standing {
		return o.Verb == "attack" || o.Verb == "lose"
	}
	kind := o.Keyword()
	return kind == "lose" || kind == "ally" || slices.ContainsFunc(r.folio.More.Policies, func(p orders.Policy) bool { return p.Kind == kind })
}

// casesOfOrders has the rule that governs each order which is no move, by its verb or the
// kind of a standing order.
var casesOfOrders = map[string]string{
	"deploy": "3.0", "bombard": "8.1.2", "attack": "8.2", "consent": "8.2", "support": "8.2.1", "marker": "8.2.1", "defense": "8.2.1", "ally": "8.2.1",
	"lose": "8.2.4", "retreat": "8.3", "displace": "8.3.1", "resist": "8.4", "advance": "8.5",
}

// underCaseOf cites an order's own rule for another's unit or a hex off the map, in place
// of the limits on movement.
func underCaseOf(o orders.Order, err error) error {
	kind := o.Verb
	if o.Role == orders.Standing {
		kind = o.Keyword()
	}
	var refusal *engine.Refusal
	if !errors.As(err, &refusal) || refusal.Case != limitsOnMovement {
		return err
	}
	recited := *refusal
	recited.Case = cmp.Or(casesOfOrders[kind], refusal.Case)
	return &recited
}

// vetAlly refuses a standing offer of markers or units from a seat that has no ally, since
// nothing would ever come of it.
func (r *rules) vetAlly(seat engine.Seat, o orders.Order) error {
	side, _ := r.SideOf(seat)
	if o.Role != orders.Standing || len(r.Seats[side]) > 1 {
		return nil
	}
	switch {
	case o.Keyword() == "ally" && (o.Has("support") || o.Has("answer")):
		return engine.Refuse("8.2.1", "No other seat is on your side, so every combat of your side is your own").Try("Write `standing defense` or `standing attack`.")
	case o.Keyword() == "consent" && o.Has("yes"):
		return engine.Refuse("8.2", "No other seat is on your side, so no attack needs your consent").Try("Leave the order out.")
	}
	return nil
}

// Foresee implements engine.Foreseer. It holds an answer against the attack that it is
// written below.
func (part) Foresee(v engine.View, o orders.Order) error {
	b := Seen(v)
	rule, concerned := casesOfOrders[o.Verb], slices.Contains([]string{"advance", "retreat", "resist", "lose", "support", "marker"}, o.Verb)
	fighters := b.units(b.tried.Attackers)
	if b.tried.Bombardment && o.Verb == "lose" {
		fighters = b.Adjacent(b.tried.Target, b.Phasing)
	}
	switch {
	case !concerned:
		return nil
	case b.triedIn == b.Phase && b.tried.Bombardment && o.Verb == "lose" && fighters == nil:
		return engine.Refuse("8.1.3", "No unit of your side is next to %s, so none can be hit by friendly fire", b.tried.Target).Try("Leave the order out.")
	case b.triedIn != b.Phase || len(fighters) == 0:
		return engine.Refuse(rule, "No attack by units stands directly above this line").Try("Write it directly below the attack that it belongs to.")
	}
	for _, name := range o.Units("") {
		if u := b.named(name); u != nil && !slices.Contains(fighters, u) {
			return engine.Refuse(rule, "%s takes no part in the attack above", u).Try("Name %s.", roster.Any(fighters))
		}
	}
	for _, goal := range o.Hexes("to") {
		if b.tried.Target.Distance(goal) > longestRetreat {
			return engine.Refuse("8.5", "No path of retreat from %s can reach %s", b.tried.Target, goal).Try("Write `toward %s`.", goal)
		}
	}
	return nil
}

func (r *rules) Untimely(v engine.View, o orders.Order) error {
	b := Seen(v)
	decision, q, asked := v.Asked()
	switch {
	case asked && q.Mode != engine.Turn:
		request := b.request(v, decision)
		return engine.Refuse("8.0", "The combat in hand must be settled first, and this does not answer it. You are asked to %s", request.Wanted).
			Try("Write for instance `%s`, or `default`.", request.Examples[0])
	case o.Verb == "deploy":
		return engine.Refuse("3.0", "Units are deployed only before the first turn, when you are asked to").Try("Leave the order out.")
	case asked && b.Phase == Deployment:
		return deploy.ComesFirst("3.0")
	case asked:
		return engine.Refuse("8.0", "No combat is waiting for this answer").Try("Write it directly below the attack that it belongs to.")
	case b.stillToAct(v.Seat()) && v.Awaited() != nil:
		return engine.Refuse("4.1", "Your turn is waiting for an answer from %s", r.seatName(v.Awaited()[0])).Try("Send this when your next report comes.")
	case o.Verb == "undo":
		return engine.Refuse("5.2", "A move can be taken back only in its own phase, before `done`").Try("Leave the order out.")
	}
	return engine.Refuse("5.2", "At this point it is not your turn").
		Try("From your `done` until a report asks for your move, you can give standing orders and press, but nothing that plays a turn.")
}
