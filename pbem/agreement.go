package pbem

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/store"
)

// An offer is a motion to end the game: in a draw, or with one seat as its winner.
// Its kind is "draw" or "concede SEAT", and its terms are the player-turn at whose
// start it lapses, by when every seat has had a turn in which to answer.

// A seat's word on an offer is a notice with the term `offer KIND` or `against KIND`.
// They are permanent.
const (
	TermOffer   = "offer"
	TermAgainst = "against"
)

// OfferOf names the offer to end a game with a winner, or with "" in a draw.
func OfferOf(winner engine.Seat) string {
	if winner == "" {
		return "draw"
	}
	return "concede " + string(winner)
}

// AgreedVerdict is how a game ends if that offer is carried.
func AgreedVerdict(winner engine.Seat) engine.Verdict {
	if winner == "" {
		return engine.Verdict{Text: "The players agree to a draw."}
	}
	return engine.Verdict{Winners: []engine.Seat{winner}, Text: "The game is conceded to " + string(winner) + "."}
}

// winnerOf reads back a kind of motion, if it is an offer.
func winnerOf(kind string) (winner engine.Seat, isOffer bool) {
	verb, seat, _ := strings.Cut(kind, " ")
	return engine.Seat(seat), verb == "draw" || verb == "concede"
}

func drawRequest() request {
	return request{
		forms: []string{"draw NAME [refuse|withdraw]"}, needs: needsTurn,
		help: "Offers a draw in the game that you name, or accepts the one on offer. It takes every player's consent; the bot has no say. " +
			"An offer lapses once each seat has had a player-turn, and until then anyone can refuse or withdraw it.",
		examples: []string{"draw friday", "draw friday refuse"},
		vet:      vetOffer, apply: applyOffer,
	}
}

func concessionRequest() request {
	return request{
		forms: []string{"concede NAME [to SEAT]", "concede NAME refuse|withdraw"}, needs: needsTurn,
		help: "Gives the game that you name to another seat. With two seats it ends at once. With three it ends when every other " +
			"player has conceded to the same seat, and until then you play on. It lapses as an offer of a draw does.",
		examples: []string{"concede friday", "concede friday to nato"},
		vet:      vetOffer, apply: applyOffer,
	}
}

// RetractsOffer reports whether a `draw` or `concede` order is against an offer.
func RetractsOffer(o orders.Order) bool { return o.Has("refuse") || o.Has("withdraw") }

// contenders lists the other seats that can still win.
func (t *table) contenders(seat *store.Seat) (names []string) {
	for _, s := range t.Seats {
		if s.Name != seat.Name && !t.resigned(&s) {
			names = append(names, string(s.Name))
		}
	}
	return names
}

// winner returns the seat that the line would have win, or "".
func (c call) winner() engine.Seat {
	if others := c.table.contenders(c.seat); c.Verb == "concede" && !c.Has("to") && len(others) == 1 {
		return engine.Seat(others[0])
	}
	return engine.Seat(c.Value(orders.Seat))
}

// offers returns the kinds of the open offers that a verb makes, or with "" of all.
func (t *table) offers(verb string) (kinds []string) {
	for _, m := range t.Motions {
		if _, isOffer := winnerOf(m.Kind); isOffer && strings.HasPrefix(m.Kind, verb) {
			kinds = append(kinds, m.Kind)
		}
	}
	return kinds
}

// lacking lists the players whose consent an offer wants, besides those of some seats.
func (t *table) lacking(winner engine.Seat, besides ...engine.Seat) []string {
	if m := t.motion(OfferOf(winner)); m != nil {
		besides = append(besides, m.For...)
	}
	return t.undecided(&store.Motion{For: append(besides, winner)})
}

func vetOffer(c call) error {
	t, winner := c.table, c.winner()
	others, m := t.contenders(c.seat), t.motion(OfferOf(winner))
	switch {
	case c.Value(orders.Name) != t.Name:
		// The word in the name's place may be `refuse` or `no`, so the cure says what each line does.
		deed := "offer or accept a draw"
		if c.Verb == "concede" {
			deed = "give it up"
		}
		return c.object("This game is called %s. To %s, write `%s %[1]s`. To turn an offer down or take it back, write `%[3]s %[1]s refuse`",
			t.Name, deed, c.Verb)
	case !t.begun():
		return c.object("The game has not begun. To call it off, write `resign %s`", t.Name)
	case holds(c.letter, func(o orders.Order) bool { return o.Line < c.Line && (o.Verb == "draw" || o.Verb == "concede") }):
		return c.object("A letter has one line about a draw or a concession. Keep the one that you mean")
	case RetractsOffer(c.Order):
		if t.offers(c.Verb) == nil {
			return c.object("No such offer is open. Leave this line out")
		}
	case c.Verb == "concede" && winner == "":
		return c.object("Say who wins: `concede %s to SEAT`, where the seat is %s. To leave a game that the others go on with, write `resign %[1]s`",
			t.Name, orders.List(others, "or"))
	case c.Verb == "concede" && !slices.Contains(others, string(winner)):
		return c.object("You cannot concede to %q. Choose %s", winner, orders.List(others, "or"))
	case m != nil && slices.Contains(m.For, c.seat.Name):
		return c.object("You have agreed to that already, and it waits for %s. Leave this line out", orders.List(t.lacking(winner), "and"))
	case t.lacking(winner, c.seat.Name) == nil && len(c.letter.ForRules()) > 0:
		return c.object("This line would end the game, so no other order could run. Take out the one or the others")
	}
	return nil
}

func applyOffer(c call) error {
	t, seat, winner := c.table, c.seat.Name, c.winner()
	if RetractsOffer(c.Order) {
		for _, kind := range t.offers(c.Verb) {
			verb := "refuses"
			if slices.Contains(t.motion(kind).For, seat) {
				verb = "withdraws"
			}
			t.dropMotion(kind)
			t.announce(engine.EntryNotice, seat, fmt.Sprintf("The player of %s %s the offer %s.", seat, verb, wordOffer(kind)), TermAgainst+" "+kind)
		}
		return nil
	}
	kind, deed := OfferOf(winner), "agrees"
	if t.motion(kind) == nil {
		t.Motions = append(t.Motions, store.Motion{Kind: kind, Terms: strconv.Itoa(t.match.Game().PlayerTurn + len(t.Seats))})
		deed = "offers"
	}
	m := t.motion(kind)
	m.For = append(m.For, seat)
	sentence, carried := fmt.Sprintf("The player of %s %s %s.", seat, deed, wordOffer(kind)), t.lacking(winner) == nil
	if carried && winner != "" {
		sentence = fmt.Sprintf("The player of %s concedes.", seat)
	}
	if t.announce(engine.EntryNotice, seat, sentence, TermOffer+" "+kind); carried {
		t.Motions, c.fruitful = nil, true
		t.change.Add(t.match.Settle(AgreedVerdict(winner)))
	}
	return nil
}

func wordOffer(kind string) string {
	if winner, _ := winnerOf(kind); winner != "" {
		return "to concede the game to " + string(winner)
	}
	return "to call the game a draw"
}

// lapseOffers drops those that have had their round. It goes by the player-turn,
// which is public, and not by who has written.
func (t *table) lapseOffers() {
	if t.ended() {
		t.Motions = nil
	}
	for _, kind := range t.offers("") {
		if lapses, _ := strconv.Atoi(t.motion(kind).Terms); t.match.Game().PlayerTurn >= lapses {
			t.dropMotion(kind)
			t.announce(engine.EntryNotice, "", "The offer "+wordOffer(kind)+" has lapsed.", TermAgainst+" "+kind)
		}
	}
}

// describeOffers repeats the open offers in every report, each with the line that answers it.
func (t *table) describeOffers(seat *store.Seat, r *store.Report) {
	for _, kind := range t.offers("") {
		winner, _ := winnerOf(kind)
		verb, _, _ := strings.Cut(kind, " ")
		line, wanted := verb+" "+t.Name, t.lacking(winner)
		switch accept := line + strings.Replace(kind[len(verb):], " ", " to ", 1); {
		case slices.Contains(wanted, string(seat.Name)):
			notify(r, "There is an offer %s. To agree, reply with the line below. To turn it down, write `%s refuse`, or play on and it will lapse.",
				wordOffer(kind), line)
			notify(r, "    %s", accept)
		case slices.Contains(t.motion(kind).For, seat.Name):
			notify(r, "The offer %s waits for %s, and meanwhile the game goes on. To take it back, write `%s withdraw`.",
				wordOffer(kind), orders.List(wanted, "and"), line)
		}
	}
}
