package pbem

import (
	"errors"
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/store"
)

const (
	// mostHandovers is for one seat. Each brings a fresh clock, so a player with many
	// addresses could otherwise put off a lost game for ever.
	mostHandovers = 3
	// mostSuccessors bounds the invitations that one player can have mailed in a day.
	mostSuccessors = 5

	// WithheldAddress stands for the address in a `handover` line that enters the ledger.
	WithheldAddress = "ADDRESS"
)

func handoverRequest() request {
	return request{
		forms: []string{"handover NAME to ADDRESS", "handover NAME to bot", "handover NAME withdraw"}, needs: needsTurn,
		help: "Passes your seat in the game that you name to another player, who is invited and has a week to accept. Until then the seat " +
			"is yours, and you can withdraw the invitation. The newcomer gets the seat's history and its secret orders. The bot takes over at once.",
		examples: []string{"handover friday to dora@example.org", "handover friday to bot"},
		vet:      vetHandover, apply: applyHandover,
	}
}

func vetHandover(c call) error {
	t, seat, to := c.table, c.seat, c.Value(orders.Address)
	asked, err := c.tx.Tally("successors "+seat.Address, c.now)
	switch {
	case err != nil:
		return err
	case c.Value(orders.Name) != t.Name:
		return c.object("This game is called %s. Write `handover %[1]s to ADDRESS` or `handover %[1]s to bot`", t.Name)
	case holds(c.letter, func(o orders.Order) bool { return o.Line != c.Line && substantial(o) && o.Verb != "press" }):
		return c.object("A letter that hands over a seat can hold nothing else but press. Send the other orders first")
	case c.Has("withdraw") && seat.Successor == nil:
		return c.object("Nobody is invited to take your seat. Leave this line out")
	case c.Has(HolderBot) && !t.begun() && t.lastPlayer(seat):
		return c.object("Every seat would be the bot's. To call the game off, write `resign %s`", t.Name)
	case to == "":
	case seat.Handovers >= mostHandovers:
		return c.object("Players have passed this seat on %d times, which is the most. Ask the host to replace you, or write `handover %s to bot`", mostHandovers, t.Name)
	case asked >= mostSuccessors:
		return c.object("I send %d such invitations a day for one player. Ask again after midnight UTC", mostSuccessors)
	default:
		if err := c.vetHolder(seat, to); err != nil {
			return c.object("%v", err)
		}
	}
	return nil
}

func applyHandover(c call) error {
	seat, to := c.seat, c.Value(orders.Address)
	if seat.Successor != nil && seat.Successor.Address != to {
		notify(c.reply, "The invitation to %s is withdrawn.", seat.Successor.Address)
	}
	seat.Successor = nil
	switch {
	case c.Has(HolderBot):
		return c.handToBot(seat, ByPlayer)
	case to == "":
		return nil
	}
	return c.inviteSuccessor(seat, to)
}

// inviteSuccessor tells no other seat, and tells the newcomer nothing secret: the
// address may be mistyped, and its owner may decline.
func (j *job) inviteSuccessor(seat *store.Seat, to string) error {
	t := j.table
	code, err := storeTicket(j.tx, t, fmt.Sprintf("takeover %s %d", seat.Name, seat.Reports),
		store.Ticket{Game: t.Name, Seat: seat.Name, Address: to, Takeover: true, Issued: j.now})
	if err != nil {
		return err
	}
	seat.Successor = &store.Successor{Address: to, Ticket: code, Expires: j.now.Add(offerLife)}
	notify(j.reply, "I have invited %s to take your seat, and will tell you the answer. Until then the seat is yours, and its clock runs. "+
		"The invitation lapses in a week, or when you write `handover %s withdraw`.", to, t.Name)

	scenario, stage := t.book.Scenario(), "The game has not begun."
	if t.begun() {
		stage = "The game is in " + t.match.Game().View(engine.Onlooker).Clock() + ", and you would be sent all that the seat has seen."
	}
	r := &store.Report{
		Game: t.Name, Ticket: code, MessageID: j.messageID(code), LedgerHead: t.match.Ledger.Published,
		Headline: "Invitation to take over " + string(seat.Name), AttachKey: true,
	}
	notify(r, "%s asks you to take over %s in %s (%s, %d turns). %s", seat.Address, seat.Name, scenario.Title, scenario.ID, scenario.Turns, stage)
	notify(r, "To accept, reply within a week with this line:\n    join")
	notify(r, "To decline, reply `resign %s`. To have no more mail from me, reply `unsubscribe`.\n%s", t.Name, t.termsShowing(false))
	if t.RequireKeys {
		notify(r, keysRequired)
	}
	_, err = j.tx.Count("successors "+seat.Address, j.now)
	// The newcomer needs a file in order to register a key.
	return errors.Join(err, j.editPlayer(to, func(*store.Player) {}), j.enqueue(j.tx, r, to, false))
}

// invites reports whether a ticket came with the seat's latest invitation.
func invites(seat *store.Seat, ticket *store.Ticket) bool {
	return seat.Successor != nil && seat.Successor.Ticket == ticket.Code
}

// answerSuccessor deals with a reply to an invitation to take over a seat.
func (j *job) answerSuccessor() (answered bool, err error) {
	ticket, l := j.from.ticket, j.in.lines
	if attempts(l) && !holds(l, needsSeat) && !says(l, "join") {
		return false, nil
	}
	game, err := j.tx.Game(ticket.Game)
	if game == nil {
		return false, err
	}
	j.reply.Game = game.Name
	seat, accepts := game.Seat(ticket.Seat), says(l, "join")
	switch _, sole := soleOrder(l); {
	case seat.Address == ticket.Address:
		j.refuse("You have that seat already. Send your orders as a reply to its latest report, and not to the invitation.")
	case !invites(seat, ticket) || game.Over || j.in.Received.After(seat.Successor.Expires):
		j.refuse("The invitation to take over %s has lapsed, or was withdrawn. The seat's player, or the host, can invite you again.", seat.Name)
	case !j.from.entitled:
		j.refuse("The line that names the game and the ticket must be inside the signed or encrypted text. Reply to the invitation again, and keep that line.")
	case l.Check || !sole || !accepts && !says(l, "resign"):
		j.refuse("Reply to the invitation again with one order: `join` to take the seat, or `resign %s` to decline. Other orders can follow the first report.", game.Name)
	case accepts && game.RequireKeys && j.from.signer == nil:
		j.refuse("This game requires a key of every player. Send `key` with your OpenPGP public key attached, confirm it, and then reply to the invitation again, signed.")
	case accepts && knowsRival(game, seat, ticket.Address):
		j.refuse("You hold or have held another seat of this game, so you cannot take this one.")
	default:
		if j.table == nil {
			if j.table, err = j.loadTable(game); err != nil {
				return false, err
			}
		}
		j.outcome, j.fruitful = Accepted, true
		if seat = j.table.Seat(ticket.Seat); accepts {
			return true, j.takeOver(seat)
		}
		j.table.declineTakeover(seat)
		j.reply.Headline = "Invitation declined"
		notify(j.reply, "I have told the player of %s that you decline.", seat.Name)
	}
	return true, nil
}

func (t *table) declineTakeover(seat *store.Seat) {
	notify(t.draft(seat.Name), "%s declines to take over your seat, so it is still yours.", seat.Successor.Address)
	seat.Successor = nil
}

func (j *job) takeOver(seat *store.Seat) error {
	seat.Handovers++
	if err := j.handToPlayer(seat, seat.Successor.Address, ByPlayer); err != nil {
		return err
	}
	j.reply = j.table.draft(seat.Name)
	if !j.table.begun() {
		notify(j.reply, "The seat is yours. The game has not begun, so you still have your part in its dice to give, as follows.")
	}
	return nil
}

// withoutAddresses returns a letter as the ledger may have it.
func withoutAddresses(l orders.Letter) orders.Letter {
	l.Orders = slices.Clone(l.Orders)
	for i, o := range l.Orders {
		if o.Verb == "handover" && o.Value(orders.Address) != "" {
			l.Orders[i].Text = fmt.Sprintf("handover %s to %s", o.Value(orders.Name), WithheldAddress)
		}
	}
	return l
}
