package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/ledger"
	"github.com/umpire/umpire/engine/orders"
)

// checkEcho holds the orders that a report accepted against the ledger. It is
// what binds the host to a sealed entry that no head has covered yet.
func (h *hearing) checkEcho() error {
	// What a player gave in the lobby is dropped if the seat changes hands there.
	start := h.phrase(h.reader.seat).Number
	if h.reader.changedHands(h.first, start) {
		return nil
	}
	var given []string
	early, regardless := h.inLobby(h.first), false
	for _, line := range h.echo {
		switch o, err := h.grammar.Parse(line); {
		case err != nil && strings.Contains(line, `"`):
			// Press or a phrase that the report's ASCII has spoilt.
			early = early || strings.HasPrefix(strings.ToLower(line), "join")
		case err != nil || o.Role <= orders.Standing:
			given = append(given, line)
		case o.Verb == "regardless":
			regardless = true
		case o.Verb == "join":
			early = true
			if phrase := h.phrase(h.reader.seat); !alike(o.Value(orders.Text), phrase.Text) {
				return fmt.Errorf("it accepts %q, and ledger entry %d has the phrase %.200q", line, phrase.Number, phrase.Text)
			}
			signed := h.reader.letters
			if i := slices.IndexFunc(signed, func(l *signedLetter) bool { return !h.reader.changedHands(l.Number, start) }); i >= 0 && h.inLobby(signed[i].Number) {
				h.echoed = append(h.echoed, signed[i].Number)
			}
		case o.Verb == "resign" && h.reader.changedHands(0, start) && h.inLobby(h.first): // it freed an open seat
		case o.Verb == "resign":
			if h.reader.left == 0 || h.reader.left > h.first {
				return fmt.Errorf("it accepts %q, and the ledger has no such resignation", line)
			}
			h.confirm(h.reader.left)
		}
	}
	switch {
	case len(given) == 0 && h.receipt == "":
		return nil
	case early:
		if err := h.checkEarlyOrders(h.reader, given, false); err != nil {
			return err
		}
		// Several letters in the lobby make one entry.
		h.reader.earlyEchoes = append(h.reader.earlyEchoes, given...)
		if !slices.ContainsFunc(h.enteredTexts(h.entry(h.reader.early)), func(line string) bool {
			return !slices.ContainsFunc(h.reader.earlyEchoes, func(echo string) bool { return alike(echo, line) })
		}) {
			h.confirm(h.reader.early)
		}
		return nil
	}
	return h.findOrders(given, regardless)
}

func (h *hearing) findOrders(given []string, regardless bool) error {
	var failure error
	for _, e := range h.candidates() {
		if e.Seat != string(h.reader.seat) || h.receipt != "" && h.receipt != e.Hash {
			continue
		}
		ours, theirs, differ := firstUnlike(given, h.enteredTexts(e), alike)
		if !differ && h.statesFormat() && !h.agreesOnRegardless(e, regardless) {
			failure = fmt.Errorf("it and ledger entry %d disagree on whether the letter said `regardless`", e.Number)
			continue
		}
		if !differ || len(given) == 0 || h.receipt != "" && h.inGap(e.Number, e.Number) {
			// A receipt binds the host, but only an echo shows the reader the orders.
			if !differ && len(given) > 0 {
				h.confirm(e.Number)
			}
			if h.receipt != "" {
				h.vouched = max(h.vouched, e.Number)
			}
			return nil
		}
		failure = cmp.Or(failure, fmt.Errorf("it accepts %s where ledger entry %d has %s", ours, e.Number, theirs))
	}
	if h.receipt != "" {
		return cmp.Or(failure, fmt.Errorf("its receipt %s is not in the record: the orders that it accepts, or a sealed entry before them, "+
			"were changed or dropped after ledger entry %d", h.receipt, h.first))
	}
	return cmp.Or(failure, fmt.Errorf("it accepts %q, and the ledger has no orders of %s near entry %d", given[0], h.reader.seat, h.first))
}

// agreesOnRegardless reports whether an entry runs as its lines would, with or
// without a `regardless` for the whole letter.
func (h *hearing) agreesOnRegardless(e ledger.Entry, regardless bool) bool {
	entered, _ := engine.EnteredOrders(h.rules.Grammar(), e)
	return !slices.ContainsFunc(entered, func(o orders.Order) bool {
		alone, _ := h.rules.Grammar().Parse(o.Text)
		return o.Regardless != (alone.Regardless || regardless)
	})
}

// candidates returns the entries that can be the orders that the report answers:
// the last that a player wrote before its head, and the sealed ones after it.
func (h *hearing) candidates() []ledger.Entry {
	var found []ledger.Entry
	for _, e := range slices.Backward(h.record.Ledger[:h.last]) {
		if e.Kind != engine.EntryOrders || !h.author(e.Seat).byPlayer(e) {
			continue
		}
		if found = append(found, e); e.Number < h.first {
			break
		}
	}
	return found
}

func (q *inquiry) enteredTexts(e ledger.Entry) []string {
	if e.Kind != engine.EntryOrders {
		return nil
	}
	entered, _ := engine.EnteredOrders(q.rules.Grammar(), e)
	return orders.Texts(entered)
}

// confirm notes that the report accepts an entry, and any letter that caused it.
func (h *hearing) confirm(number int) {
	if h.echoed = append(h.echoed, number); h.causes[number] != nil {
		h.echoed = append(h.echoed, h.causes[number].Number)
	}
}
