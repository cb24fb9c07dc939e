package pbem

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/store"
)

// Anyone can ask for an open seat in another's name. So asking brings only an offer,
// which holds nothing for its reader and which the game does not remember. The seat
// goes to the first who answers one.

// mostLeavings bounds the mail that one address can cause by taking seats and leaving them.
const mostLeavings = 3

// isOffer reports whether a ticket, which may be nil, came with the offer of an open seat.
func isOffer(ticket *store.Ticket) bool {
	return ticket != nil && ticket.Serial == 0 && !ticket.Takeover
}

// asksForSeat reports whether a letter is a `join NAME` that answers no invitation to
// that game. Beside orders for another game, such a line is a mistake in that one.
func asksForSeat(l orders.Letter, ticket *store.Ticket) bool {
	o, _ := l.Find("join")
	name := o.Value(orders.Name)
	return name != "" && (ticket == nil || ticket.Game != name) &&
		!holds(l, func(other orders.Order) bool { return other.Line != o.Line && needsSeat(other) })
}

// vacancies returns the open seats. Those of a lot come last and in its own order,
// since their order in the game would tell something of the draw.
func vacancies(game *store.Game) (free []*store.Seat) {
	for i, seat := range game.Seats {
		if seat.Open && !slices.Contains(game.Lot, seat.Name) {
			free = append(free, &game.Seats[i])
		}
	}
	for _, name := range game.Lot {
		if seat := game.Seat(name); seat.Open {
			free = append(free, seat)
		}
	}
	return free
}

// describeVacancies words the open seats: "red and 1 place by lot".
func describeVacancies(game *store.Game) string {
	var names []string
	drawn := 0
	for _, seat := range vacancies(game) {
		if hiddenSeat(game, seat.Name) {
			drawn++
		} else {
			names = append(names, string(seat.Name))
		}
	}
	if drawn > 0 {
		names = append(names, orders.Counted(drawn, "place")+" by lot")
	}
	return orders.List(names, "and")
}

// answerSeatRequest deals with `join NAME`. It repeats no line, since the letter may
// be a forger's.
func (j *job) answerSeatRequest(l orders.Letter) error {
	o, _ := l.Find("join")
	address, name := j.from.player.Address, o.Value(orders.Name)
	game, err := j.tx.Game(name)
	switch {
	case err != nil:
		return err
	case game == nil || !isPublic(game) && !concerns(game, address):
		j.refuse("%s.", j.unknownGame(name, "There is no open game"))
		if j.from.ticket != nil {
			notify(j.reply, "To accept an invitation, reply to it with `join` alone, or with a phrase in double quotes.")
		}
		return nil
	case j.closed(game) != "":
		j.refuse("%s.", j.closed(game))
		return nil
	}
	if own := seatOf(game, address); own != nil {
		return j.answerSeated(game, own)
	}
	seat, why := chooseVacancy(game, engine.Seat(o.Value(orders.Seat)))
	if seat == nil {
		j.refuse("%s", why)
		return nil
	}
	t, err := j.loadTable(game)
	if err != nil {
		return err
	}
	j.outcome = Accepted
	if o.Value(orders.Text) != "" {
		notify(j.reply, "Your phrase must come after the dice are committed, so give it in your reply to this.")
	}
	return j.proposeSeat(t, seat)
}

// answerSeated answers a request from someone who has a seat, with that seat's report.
func (j *job) answerSeated(game *store.Game, own *store.Seat) (err error) {
	if j.table, err = j.loadTable(game); err != nil {
		return err
	}
	j.reply = j.table.draft(own.Name)
	if own.Joined {
		j.refuse("You have a seat in %s already, and a player may take only one.", game.Name)
	} else {
		j.outcome = Accepted
		notify(j.reply, "A seat is kept for you. To take it, reply to this report, which proves who you are.")
	}
	j.table.recap(own)
	return nil
}

// chooseVacancy finds the seat that is asked for, or with "" any. If there is none it says why.
func chooseVacancy(game *store.Game, wanted engine.Seat) (seat *store.Seat, why string) {
	free := vacancies(game)
	switch seat = game.Seat(wanted); {
	case len(free) == 0:
		return nil, fmt.Sprintf("The game %s has no free seat. `games open` lists those that have.", game.Name)
	case wanted == "":
		return free[0], ""
	case seat == nil:
		why = "has no seat of that name"
	case hiddenSeat(game, wanted):
		why = "draws " + drawnSeats(game) + " by lot, so nobody can choose among them"
	case !seat.Open:
		why = "has filled the seat " + string(wanted)
	default:
		return seat, ""
	}
	return nil, fmt.Sprintf("The game %s %s. It has room for %s: send `join %[1]s`.", game.Name, why, describeVacancies(game))
}

// proposeSeat makes the answer a whole invitation to an open seat.
func (j *job) proposeSeat(t *table, seat *store.Seat) error {
	r := j.reply
	r.AttachKey = true
	if r.Headline == "" {
		r.Headline = t.invitationHeadline(seat)
	}
	r.Notices = append(r.Notices, t.proposal("You are invited, as you asked,", seat,
		"The seat is not kept for you: it goes to the first who answers. If you did not ask for it, do nothing.", false)...)
	return j.attachOffer(t, seat)
}

// attachOffer gives the answer a ticket with which its reader can take an open seat,
// and the commitment to the dice, which must come before the reader's phrase.
func (j *job) attachOffer(t *table, seat *store.Seat) error {
	r, address := j.reply, j.from.player.Address
	events, err := j.tx.Events(t.Name, 0)
	if err != nil {
		return err
	}
	r.Events = slices.DeleteFunc(events, func(e engine.Event) bool { return e.Kind != engine.DiceKey })
	r.Game, r.Setup, r.Seat, r.LedgerHead = t.Name, t.Setup, "", t.match.Ledger.Published
	label := fmt.Sprintf("offer %s %x", address, fingerprint("mail", string(j.in.Raw)))
	r.Ticket, err = storeTicket(j.tx, t, label, store.Ticket{Game: t.Name, Seat: seat.Name, Address: address, Issued: j.now})
	r.MessageID = j.messageID(r.Ticket)
	return err
}

// answerOffer deals with a reply to the offer of an open seat.
func (j *job) answerOffer(l orders.Letter) error {
	ticket := j.from.ticket
	game, err := j.tx.Game(ticket.Game)
	if game == nil {
		return cmp.Or(err, error(&fault{cause: fmt.Errorf("the database has no game %q", ticket.Game)}))
	}
	if !holds(l, needsSeat) && attempts(l) && (seatOf(game, ticket.Address) != nil || j.closed(game) != "" || vacancies(game) == nil) {
		return j.answerRequests(l)
	}
	if why := j.closed(game); why != "" {
		j.refuse("%s. `games open` lists the games that have a free seat.", why)
		return nil
	}
	t, err := j.loadTable(game)
	if err != nil {
		return err
	}
	if own := seatOf(game, ticket.Address); own != nil {
		j.table = t
		return j.answerSeat(own)
	}
	seat, free := t.offered(ticket), vacancies(game)
	switch {
	case free == nil:
		j.reply.Headline = "The seat is taken"
		j.refuse("Another player answered first, and %s has no free seat now. `games open` lists the games that have.", t.Name)
		return nil
	case seat == nil && holds(l, needsSeat):
		j.reply.Headline = "That seat is taken, but another is free"
		j.refuse("Another player answered first, and has the seat that I offered you. There is still room for %s.", describeVacancies(game))
		return j.proposeSeat(t, free[0])
	case seat == nil:
		return j.answerRequests(l)
	}
	if taken, err := j.takeOffer(t, seat, l); taken || err != nil {
		return err
	}
	notify(j.reply, "The seat in %s is not yours yet. To take it, reply to this with `join`.", t.Name)
	return j.attachOffer(t, seat)
}

// offered returns the seat that an offer is for, if it is still open. One place in
// a lot is as good as another.
func (t *table) offered(ticket *store.Ticket) *store.Seat {
	for _, seat := range vacancies(t.Game) {
		if seat.Name == ticket.Seat || slices.Contains(t.Lot, seat.Name) && slices.Contains(t.Lot, ticket.Seat) {
			return seat
		}
	}
	return nil
}

// takeOffer seats a letter's author, if it says `join` and nothing in it is wrong.
// Otherwise it writes the answer, and the table is not to be stored.
func (j *job) takeOffer(t *table, seat *store.Seat, l orders.Letter) (taken bool, err error) {
	address := j.from.player.Address
	left, err := j.tx.Tally("left "+address, j.now)
	// A query would be answered, and another order carried out, before its author had the seat.
	early := func(o orders.Order) bool {
		return (o.Role == orders.Service || o.Role == orders.Query) && !slices.Contains([]string{"join", "help", "press", "timezone", "key", "confirm"}, o.Verb)
	}
	switch {
	case err != nil:
		return false, err
	case !attempts(l):
		j.doubtful = true
		j.refuse("I found no orders in it. Write them outside the quoted text, and above your signature.")
	case !holds(l, needsSeat):
		return false, j.answerRequests(l)
	case !says(l, "join") || holds(l, early):
		j.refuse("You have no seat in this game, so it takes only `join`, with any standing orders and press. To decline, do nothing.")
	case left >= mostLeavings:
		j.refuse("You have left %d open seats today. Take another after midnight UTC.", left)
	default:
		j.table, seat.Address, seat.Open = t, address, false
		if err := j.answerSeat(seat); err != nil {
			return false, err
		}
		if seat.Joined {
			return true, errors.Join(j.editLists(address, t.list), j.dropObserver(address))
		}
		j.table, seat.Address, seat.Open = nil, "", true
	}
	return false, nil
}

// mayVacate reports whether a seat's leaving frees it, where otherwise it would call the game off.
func (t *table) mayVacate(seat *store.Seat) bool {
	return !t.begun() && slices.Contains(t.Offered, seat.Name)
}

// vacate opens a seat again, and keeps nothing of its holder's.
func (j *job) vacate(seat *store.Seat) error {
	t, old := j.table, seat.Address
	t.announce(engine.EntryHolder, seat.Name, orders.Capitalized(seatLabel(t.Game, seat.Name))+" has left, and that seat is open again.",
		"from "+HolderPlayer, "to "+HolderPlayer, "by "+ByPlayer)
	farewell := j.farewell(seat, "You have left, and your seat is open to others again.")
	farewell.Headline = "You have left the game"
	press, err := j.reseat(seat, "")
	if err != nil {
		return err
	}
	seat.Open, seat.Joined, farewell.Press = true, false, append(farewell.Press, press...)
	if _, err := j.tx.Count("left "+old, j.now); err != nil {
		return err
	}
	return j.sendFarewell(farewell, old)
}
