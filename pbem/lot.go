package pbem

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/store"
)

// A lot is drawn when its game is created, so the ledger has every seat right from
// its first entry. It stays hidden until all have joined. Otherwise a player who
// disliked the result could decline, and have it drawn again.

const afterTheLot = "Sides are drawn by lot, and stay secret until every player has joined. Send this in reply to the first report"

// readLot finds the holders of the seats in c.Lot.
func (j *job) readLot(c *charter, l orders.Letter, wrong *objections) {
	var last orders.Order
	for _, o := range l.Orders {
		if o.Verb != "lot" {
			continue
		}
		last = o
		for _, w := range o.Words {
			place := j.readHolder(o, w, wrong)
			if place.Address != "" && slices.ContainsFunc(c.holders(), func(s store.Seat) bool { return s.Address == place.Address }) {
				wrong.add(o, "%s is named twice. A player in the lot has one seat", place.Address)
			}
			c.places = append(c.places, place)
		}
	}
	switch {
	case c.places == nil:
	case len(c.Lot) < 2:
		wrong.add(last, "A lot needs two seats or more, and the `seat` lines leave %d. Take out some of them, or the lot", len(c.Lot))
	case len(c.places) != len(c.Lot):
		wrong.add(last, "The lot is for %s, so it needs %d holders, and has %d. Each is an address, `bot` or `open`",
			drawnSeats(c.Game), len(c.Lot), len(c.places))
	}
}

// drawLot seats the places. Sorting by hashes makes every order as likely as any other.
func (c *charter) drawLot(secret dice.Secret) {
	slices.SortFunc(c.Lot, func(a, b engine.Seat) int {
		first, second := secret.Derive("lot "+string(a)), secret.Derive("lot "+string(b))
		return bytes.Compare(first[:], second[:])
	})
	for i, place := range c.places {
		place.Name = c.Lot[i]
		*c.Seat(place.Name) = place
	}
}

// drawnSeats names the seats of the lot in the scenario's order, which tells nothing.
func drawnSeats(game *store.Game) string {
	var names []string
	for _, seat := range game.Seats {
		if slices.Contains(game.Lot, seat.Name) {
			names = append(names, string(seat.Name))
		}
	}
	return orders.List(names, "and")
}

// lotHidden reports whether a game has a lot whose result is still secret.
func lotHidden(game *store.Game) bool {
	return len(game.Lot) > 0 && slices.ContainsFunc(game.Seats, func(s store.Seat) bool { return !s.Joined })
}

// hiddenSeat reports whether it is still secret who holds a seat.
func hiddenSeat(game *store.Game, name engine.Seat) bool {
	return lotHidden(game) && slices.Contains(game.Lot, name)
}

// seatLabel is what a sentence may call a seat's player.
func seatLabel(game *store.Game, name engine.Seat) string {
	if hiddenSeat(game, name) {
		return "a player"
	}
	return string(name)
}

// waitsForLot reports whether an order must wait until a seat is told its side. Any
// order that is not known to be harmless does, since its answer might name the seat.
func (t *table) waitsForLot(seat *store.Seat, o orders.Order) bool {
	if o.Verb == "press" && hiddenSeat(t.Game, addressee(o)) {
		return true
	}
	return hiddenSeat(t.Game, seat.Name) && needsSeat(o) && !slices.Contains(beforeTheLot, o.Verb)
}

// beforeTheLot are the orders of a seat that tell nobody which it is.
var beforeTheLot = []string{"join", "resign", "status", "resend", "timezone", "away", "relocate", "unsubscribe", "subscribe", "forget"}

// lineUp pairs each seat with its holder, as far as that may be known. Whoever took
// an open seat never agreed to have an address shown, so theirs never is.
func lineUp(game *store.Game, addresses bool) (rows [][2]string) {
	holder := func(s *store.Seat) string {
		switch {
		case s.Bot():
			return "the umpire's bot"
		case s.Open:
			return "open to anyone"
		case !addresses || slices.Contains(game.Offered, s.Name):
			return "a player"
		}
		return s.Address
	}
	for _, s := range game.Seats {
		if !hiddenSeat(game, s.Name) {
			rows = append(rows, [2]string{string(s.Name), holder(&s)})
		}
	}
	if lotHidden(game) {
		for _, name := range game.Lot {
			rows = append(rows, [2]string{"by lot", holder(game.Seat(name))})
		}
	}
	return rows
}

// revealLot tells the players their sides, as the game begins.
func (t *table) revealLot() {
	if len(t.Lot) == 0 {
		return
	}
	t.announce(engine.EntryNotice, "", fmt.Sprintf("The sides %s were drawn by lot.", drawnSeats(t.Game)))
	for _, seat := range t.people() {
		r := t.draft(seat.Name)
		if slices.Contains(t.Lot, seat.Name) {
			notify(r, "The lot gives you %s.", seat.Name)
		}
		notify(r, "%s", t.termsShowing(!slices.Contains(t.Offered, seat.Name)))
	}
}
