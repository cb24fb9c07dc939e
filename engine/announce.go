package engine

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/ledger"
	"github.com/umpire/umpire/engine/orders"
)

// The kinds of open ledger entry in which a match's keeper says what it has done.
// The first line is what every seat was told, and the rest are terms. They are
// permanent.
const (
	EntryHost   = "host"   // the host intervened
	EntryMissed = "missed" // a seat missed its deadline
	EntryHolder = "holder" // a seat passed to another player, or to the bot
	EntryNotice = "notice" // anything else: an absence, an offer, an agreed pause
)

// The kinds of entry for what no seat's own orders brought about. They are permanent.
const (
	EntryProxy   = "proxy"   // as EntryOrders, but written by the keeper for a seat that was late
	EntrySettled = "settled" // the seats agreed on a verdict
)

func isAnnouncement(kind string) bool {
	return slices.Contains([]string{EntryHost, EntryMissed, EntryHolder, EntryNotice}, kind)
}

// Announce tells every seat of something that happened around the game, and
// enters it in the ledger. The sentence is one line, and each term is `NAME VALUE`.
// Neither may name a person, since they go into the record.
func (m *Match) Announce(kind string, seat Seat, sentence string, terms ...string) Change {
	text := strings.Join(append([]string{sentence}, terms...), "\n")
	return Change{
		Entries: []ledger.Entry{m.Note(kind, seat, text, false)},
		Events:  []Event{{Kind: Announced, Seat: seat, Text: sentence}},
	}
}

// SubmitFor is Submit for orders that the keeper gives in a late seat's name.
func (m *Match) SubmitFor(seat Seat, letter []orders.Order) (Change, []orders.Problem) {
	return m.submit(EntryProxy, seat, letter)
}

// Settle ends a running game with a verdict on which its seats have agreed. Its
// text is one line.
func (m *Match) Settle(v Verdict) Change {
	if m.game == nil || m.game.Verdict != nil {
		return Change{}
	}
	text := v.Text + "\nwinners"
	for _, seat := range v.Winners {
		text += " " + string(seat)
	}
	c := Change{Entries: []ledger.Entry{m.Note(EntrySettled, "", text, false)}}
	p := &Play{game: m.game, env: m.env()}
	p.Finish(v)
	c.Add(m.publish(m.game.PlayerTurn, p.events))
	return c
}

// Sentence returns what the seats were told of an announcement or a settlement.
func Sentence(e ledger.Entry) string {
	sentence, _, _ := strings.Cut(e.Text, "\n")
	return sentence
}

// SettledVerdict reads back an entry of the kind EntrySettled.
func SettledVerdict(e ledger.Entry) Verdict {
	v := Verdict{Text: Sentence(e)}
	for seat := range strings.FieldsSeq(Term(e, "winners")) {
		v.Winners = append(v.Winners, Seat(seat))
	}
	return v
}
