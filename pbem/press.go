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

// addressee returns the seat that press is for, or everyone.
func addressee(o orders.Order) engine.Seat {
	if o.Has(everyone) {
		return everyone
	}
	return engine.Seat(o.Value(orders.Seat))
}

func (j *job) vetPress(from *store.Seat, o orders.Order, wrong *objections) {
	var others []string
	for _, s := range j.table.Seats {
		if s.Name != from.Name {
			others = append(others, string(s.Name))
		}
	}
	choices := orders.List(append(others, everyone), "or")
	switch to, text := addressee(o), o.Value(orders.Text); {
	case to == from.Name:
		wrong.add(o, "That is your own seat. Press can go to %s", choices)
	case to != everyone && j.table.Seat(to) == nil:
		wrong.add(o, "This game has no seat %q. Press can go to %s", to, choices)
	case text == "":
		wrong.add(o, "The message is empty. Write it between the quotes")
	case len(text) > longestPress:
		wrong.add(o, "A message may have %d characters at most. Divide it", longestPress)
	case ticketShape.MatchString(text):
		// Quoted in the reader's reply, it could also pass for that reply's ticket.
		wrong.add(o, "The message holds what looks like a ticket, and whoever has a ticket can give that seat's orders. Take it out")
	}
}

// carryPress adds a letter's messages to their readers' reports. They enter
// neither the ledger nor the events, so a third seat can find no trace of them.
func (j *job) carryPress(from *store.Seat, l orders.Letter) {
	for _, o := range l.Orders {
		if o.Verb != "press" {
			continue
		}
		to := addressee(o)
		for _, reader := range j.table.people() {
			if reader != from && (to == everyone || to == reader.Name) {
				r := j.table.draft(reader.Name)
				r.Press = append(r.Press, store.Press{From: from.Name, Public: to == everyone, Text: o.Value(orders.Text)})
			}
		}
	}
}
