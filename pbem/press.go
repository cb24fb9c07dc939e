package pbem

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/store"
)

const (
	everyone     = "all"
	longestPress = 8000
)

func pressRequests() []request {
	return []request{
		{
			forms: []string{`press SEAT "TEXT"`, `press all "TEXT"`}, needs: needsTicket,
			help:     "Sends a message to one seat, or to all. The others do not learn that a private message was sent, and it stays out of the record.",
			examples: []string{`press all "I am away until Monday."`},
			vet:      vetPress, apply: carryPress,
		},
	}
}

// addressee returns the seat that press is for, or everyone.
func addressee(o orders.Order) engine.Seat {
	if o.Has(everyone) {
		return everyone
	}
	return engine.Seat(o.Value(orders.Seat))
}

func vetPress(c call) error {
	from := c.seat
	var others []string
	for _, s := range c.table.Seats {
		if s.Name != from.Name {
			others = append(others, string(s.Name))
		}
	}
	choices := orders.List(append(others, everyone), "or")
	switch to, text := addressee(c.Order), c.Value(orders.Text); {
	case to == from.Name:
		return c.object("That is your own seat. Press can go to %s", choices)
	case to != everyone && c.table.Seat(to) == nil:
		return c.object("This game has no seat %q. Press can go to %s", to, choices)
	case text == "":
		return c.object("The message is empty. Write it between the quotes")
	case len(text) > longestPress:
		return c.object("A message may have %d characters at most. Divide it", longestPress)
	case ticketShape.MatchString(text):
		// Quoted in the reader's reply, it could also pass for that reply's ticket.
		return c.object("The message holds what looks like a ticket, and whoever has a ticket can give that seat's orders. Take it out")
	}
	return nil
}

// carryPress adds a message to its readers' reports. It enters neither the ledger
// nor the events, so a third seat can find no trace of it.
func carryPress(c call) error {
	to := addressee(c.Order)
	for _, reader := range c.table.people() {
		if reader != c.seat && (to == everyone || to == reader.Name) {
			r := c.table.draft(reader.Name)
			r.Press = append(r.Press, store.Press{From: c.seat.Name, Public: to == everyone, Text: c.Value(orders.Text)})
		}
	}
	return nil
}
