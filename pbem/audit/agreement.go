package audit

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/ledger"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem"
)

// offer is an open offer to end the game.
type offer struct {
	consents []engine.Seat
	// lapses is how many player-turns will have ended by then.
	lapses int
}

var turnKey = regexp.MustCompile(`(?m)^Dice key \d+:`)

// turnsEnded counts the player-turns before an entry, by their keys, which a gap has too.
func (q *inquiry) turnsEnded(number int) (turns int) {
	for _, e := range q.record.Ledger[:number] {
		if e.Kind == engine.EntryEvents {
			turns += len(turnKey.FindAllStringIndex(e.Text, -1))
		}
	}
	return turns
}

// wordOn returns a letter's line about a draw or a concession.
func wordOn(l orders.Letter) (orders.Order, bool) {
	if o, ok := l.Find("draw"); ok {
		return o, true
	}
	return l.Find("concede")
}

// states reports whether a notice says what such a line does.
func states(notice ledger.Entry, o orders.Order) bool {
	term, winner := pbem.TermOffer, engine.Seat(o.Value(orders.Seat))
	if pbem.RetractsOffer(o) {
		term = pbem.TermAgainst
	}
	kind := engine.Term(notice, term)
	return strings.HasPrefix(kind, o.Verb) && (winner == "" || kind == pbem.OfferOf(winner))
}

// takeNotice keeps count of who has agreed to what.
func (q *inquiry) takeNotice(a *author, e ledger.Entry) error {
	delete(q.offers, engine.Term(e, pbem.TermAgainst))
	kind, signed := engine.Term(e, pbem.TermOffer), q.causes[e.Number]
	switch {
	case kind == "":
		return nil
	case a == nil || !a.byPlayer(e) || q.inLobby(e.Number):
		return errors.New("only a player of a running game can agree to end it")
	case signed == nil && q.mustSign(a):
		return fmt.Errorf("%s had to sign, and no signed letter agrees to %.40q", a.seat, kind)
	case signed != nil && signed.says != nil:
		if o, _ := wordOn(*signed.says); o.Verb == "concede" && !o.Has("to") && len(q.contenders()) > 2 {
			return fmt.Errorf("the letter of %s does not say to whom it concedes", a.seat)
		}
	}
	// A host who left out the notice of a lapse must not gain by it.
	turns := q.turnsEnded(e.Number)
	open, known := q.offers[kind]
	if !known || turns >= open.lapses {
		open = offer{lapses: turns + len(q.authors)}
	}
	open.consents = append(open.consents, a.seat)
	q.offers[kind] = open
	return nil
}

// contenders lists the seats that have not resigned so far.
func (q *inquiry) contenders() []*author {
	return slices.DeleteFunc(slices.Clone(q.authors), func(a *author) bool { return a.left != 0 })
}

// checkSettlement proves that every player agreed to the end, but for its winner.
func (q *inquiry) checkSettlement(e ledger.Entry) error {
	verdict, winner := engine.SettledVerdict(e), engine.Seat("")
	if len(verdict.Winners) > 0 {
		winner = verdict.Winners[0]
	}
	kind, agreed := pbem.OfferOf(winner), pbem.AgreedVerdict(winner)
	switch a := q.author(string(winner)); {
	case verdict.Text != agreed.Text || !slices.Equal(verdict.Winners, agreed.Winners) || winner != "" && (a == nil || a.left != 0):
		return errors.New("it is neither a draw nor a concession to a seat that could still win")
	case engine.Term(q.entry(e.Number-1), pbem.TermOffer) != kind:
		return fmt.Errorf("the entry before it is no player's consent to %q", kind)
	}
	for _, a := range q.contenders() {
		if a.seat != winner && a.byPlayer(e) && !slices.Contains(q.offers[kind].consents, a.seat) {
			return fmt.Errorf("%s had not agreed to %q, or that consent had lapsed", a.seat, kind)
		}
	}
	return nil
}
