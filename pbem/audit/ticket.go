package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
)

// checkTickets follows all the mail, since a letter's ticket may be known only
// from its author's copy.
func (q *inquiry) checkTickets() error {
	for _, h := range q.heard {
		if err := h.checkTicket(); err != nil {
			return fmt.Errorf("%s: %w", h.file, err)
		}
	}
	return nil
}

// checkTicket proves that no letter signed in answer to the report was kept back,
// and run when the game had moved on.
func (h *hearing) checkTicket() error {
	for _, l := range h.letters {
		if l.ticket == "" || l.ticket != h.ticket {
			continue
		}
		// A report that does not name its seat may have been read as another's.
		switch h.reader = h.author(l.Seat); {
		case l.Number < h.first:
			return faultAt(l.Entry, "the letter answers this report, yet the ledger has it before the report was written")
		case h.reader.changedHands(h.first, l.Number) && !h.inLobby(l.Number):
			return faultAt(l.Entry, "the letter answers this report, and was run after the seat had changed hands")
		case !h.inGap(h.first, l.Number) && (h.askedAnew(l) || h.missedItsPhase(l)):
			return faultAt(l.Entry, "the letter answers this report, and was run after the game had moved on")
		}
	}
	return nil
}

// askedAnew reports whether the reader was asked something else before the letter
// was run. Only where the game stood between two mails counts: a question that
// came and went while a bot played leaves a ticket good.
func (h *hearing) askedAnew(l *signedLetter) bool {
	good := []string{""}
	for at := h.first; at <= h.last; at++ {
		good = append(good, h.questionAt(at))
	}
	for at := h.last + 1; at < l.Number; at++ {
		e := h.entry(at)
		if a := h.author(e.Seat); e.Kind == engine.EntryOrders && a.byPlayer(e) && at != a.early && !slices.Contains(good, h.questionAt(at-1)) {
			return true
		}
	}
	return !slices.Contains(good, h.questionAt(l.Number))
}

// missedItsPhase reports whether the letter holds a plot, and seals were published
// between the report and its running.
func (h *hearing) missedItsPhase(l *signedLetter) bool {
	seals := func(e engine.Event) bool { return e.Kind == engine.DiceKey && strings.HasPrefix(e.Text, "Seal ") }
	return slices.ContainsFunc(l.says.Orders, func(o orders.Order) bool { return o.Role == orders.Plot }) &&
		slices.ContainsFunc(h.acts, func(a engine.Act) bool {
			return h.last < a.LastEntry && a.LastEntry < l.Number && slices.ContainsFunc(a.Events, seals)
		})
}

// questionAt returns the key of what the reader was being asked when the ledger
// had some number of entries, or "".
func (h *hearing) questionAt(entries int) string {
	key, _ := h.questionOf(h.reader.seat, entries)
	return key
}
