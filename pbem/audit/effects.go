package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/ledger"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem"
)

// checkRun holds a letter against the entries that it caused, and notes them in
// q.causes. Notices come first, and then its orders, resignation or handover.
func (q *inquiry) checkRun(l *signedLetter) error {
	if q.inLobby(l.Number) {
		return nil
	}
	var notices []ledger.Entry
	next := q.entry(l.Number + 1)
	for ; next.Kind == engine.EntryNotice; next = q.entry(next.Number + 1) {
		if next.Seat == l.Seat {
			notices = append(notices, next)
		}
	}
	ran := next.Seat == l.Seat && (next.Kind == engine.EntryOrders || next.Kind == engine.EntryResigned)
	if l.says == nil {
		return q.takeOnTrust(l, append(notices, next), ran)
	}
	if o, ok := wordOn(*l.says); ok {
		i := slices.IndexFunc(notices, func(e ledger.Entry) bool { return states(e, o) })
		if i < 0 {
			return fmt.Errorf("%s signed %.80q, and no notice of that follows", l.Seat, o.Text)
		}
		q.causes[notices[i].Number] = l
	}
	_, resigns := l.says.Find("resign")
	switch handover := handoverOf(*l.says); {
	case handover == pbem.HolderBot:
		if next.Kind != engine.EntryHolder || next.Seat != l.Seat || engine.Term(next, "to") != handover || engine.Term(next, "by") != pbem.ByPlayer {
			return fmt.Errorf("%s signed a handover to the bot, and the next entry is not that", l.Seat)
		}
	case !resigns && len(l.says.ForRules()) == 0:
		return nil
	case !ran:
		return fmt.Errorf("the orders that %s signed were never run", l.Seat)
	case resigns != (next.Kind == engine.EntryResigned):
		return fmt.Errorf("the letter and entry %d disagree on whether %s resigned", next.Number, l.Seat)
	}
	if q.causes[next.Number] = l; next.Kind != engine.EntryOrders {
		return nil
	}
	return q.sameOrders(l.says.ForRules(), next)
}

// takeOnTrust lays to a letter that cannot be read whatever its seat does next.
func (q *inquiry) takeOnTrust(l *signedLetter, following []ledger.Entry, ran bool) error {
	if !ran && !q.inGap(l.Number, l.Number+1) {
		return fmt.Errorf("the orders that %s signed were never run", l.Seat)
	}
	for _, e := range following {
		if e.Seat == l.Seat {
			q.causes[e.Number] = l
		}
	}
	return nil
}

// handoverOf returns to whom a letter hands its seat, "nobody" if it withdraws an
// invitation, or "".
func handoverOf(l orders.Letter) string {
	switch o, ok := l.Find("handover"); {
	case !ok:
		return ""
	case o.Has(pbem.HolderBot):
		return pbem.HolderBot
	case o.Has("to"):
		return pbem.HolderPlayer
	}
	return "nobody"
}

// deeds words all that a letter does to a game, or returns "".
func deeds(l orders.Letter) string {
	text := engine.Transcript(l.ForRules())
	for _, verb := range []string{"join", "resign", "draw", "concede"} {
		if o, ok := l.Find(verb); ok {
			text += "\n" + o.Text
		}
	}
	if to := handoverOf(l); to != "" {
		text += "\nhandover to " + to
	}
	return text
}

func (q *inquiry) sameOrders(signed []orders.Order, e ledger.Entry) error {
	entered, err := engine.EnteredOrders(q.rules.Grammar(), e)
	if err != nil {
		return err
	}
	lines := func(letter []orders.Order) []string { return strings.Split(engine.Transcript(letter), "\n") }
	same := func(x, y string) bool { return x == y }
	if ours, theirs, differ := firstUnlike(lines(signed), lines(entered), same); differ {
		return fmt.Errorf("%s signed %s where entry %d ran %s", e.Seat, ours, e.Number, theirs)
	}
	return nil
}
