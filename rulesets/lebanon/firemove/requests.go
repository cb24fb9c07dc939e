package firemove

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
)

// address words all that is wanted of a view's seat. An offer comes in the seat's own
// turn, so the letter that answers it may go on with that.
func (b *Board) address(v engine.View) (r engine.Request) {
	decision, q, asked := v.Asked()
	if !asked {
		if b.Phase == Deployment && len(v.Awaited()) > 0 && v.Seat() != engine.Onlooker {
			r.Say("The units of %s stand on the map as a proposal, and may yet start elsewhere.", b.rules.seatName(b.Acting))
		}
		if b.stillToAct(v.Seat()) && len(v.Waiting()) > 0 && len(v.Awaited()) > 0 {
			r.Say("Your orders wait, unseen, and run on when %s has written. A new letter of moves or attacks would replace them.", b.rules.seatName(v.Awaited()[0]))
		}
		return r
	}
	switch r = b.request(v, decision); {
	case q.Mode == engine.Turn:
	case slices.ContainsFunc(v.Waiting(), func(o orders.Order) bool { return o.Role == orders.Turn }):
		r.Say("Send only the answer, and the rest of your letter runs on. New moves or attacks would replace it.")
	case q.Mode == engine.Offer:
		r.Wanted += ", and go on with your turn"
		r.Say("Your turn can go on below the answer. %s", b.requestTurn(v).Text[0])
		r.Show("done")
	}
	return r
}

// request words the question that a view's seat is asked. Its first example is the
// plainest answer.
func (b *Board) request(v engine.View, decision engine.Decision) engine.Request {
	switch d := decision.(type) {
	case deployment:
		return b.requestDeployment(v.Seat())
	case gathering, part:
		return b.requestTurn(v)
	case bidChoice:
		return b.requestBid(d)
	case consentChoice:
		return b.requestConsent(d)
	case lossChoice:
		return b.requestLoss(d)
	case retreatChoice:
		return b.requestRetreat(d)
	case displacementChoice:
		return b.requestDisplacement(d)
	case advanceChoice:
		return b.requestAdvance(d)
	}
	return b.rules.exclusive.Request(v)
}

// standingExamples shows the standing orders that are worth a seat's while.
func (b *Board) standingExamples(seat engine.Seat) (examples []string) {
	side, seated := b.rules.SideOf(seat)
	if !seated {
		return nil
	}
	armed := slices.ContainsFunc(b.rules.NationsOf(seat), func(n *Nation) bool { return len(n.Pool) > 0 })
	if armed {
		examples = append(examples, "standing defense answer one with one")
	}
	if units := b.foremost(b.Where(func(u *Unit) bool { return u.Seat() == seat && u.Steps() > 1 })); units != nil {
		examples = append(examples, fmt.Sprintf("standing retreat for %s resist", units[0]))
	}
	if len(b.rules.Seats[side]) == 1 {
		return examples
	}
	if armed {
		examples = append(examples, "standing ally support 1 reserve 1")
	}
	return append(examples, "standing consent when differential >= +4 yes")
}

// worthShowing puts each order of a turn to the check that a letter would meet. It drops
// a standing order if the seat has given one of its kind, or has a combat to attend to.
func (r *rules) worthShowing(v engine.View, examples []string) []string {
	_, q, asked := v.Asked()
	busy := asked && q.Mode != engine.Turn
	var shown []orders.Order
	for _, example := range examples {
		o, err := r.grammar.Parse(example)
		given := func(old orders.Order) bool { return old.Keyword() == o.Keyword() }
		switch {
		case err != nil:
		case o.Role == orders.Standing && (busy || slices.ContainsFunc(v.Standing(), given)):
		case o.Role == orders.Turn && v.Check([]orders.Order{o}).Problems != nil:
		default:
			shown = append(shown, o)
		}
	}
	return orders.Texts(shown)
}
