package pbem

import (
	"errors"
	"slices"

	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/store"
)

// TermCause, with one of its values, is in a holder entry that follows from an order
// about an address. That order is of no game, so no signed letter enters the ledger
// with it. They are permanent.
const (
	TermCause      = "cause"
	CauseDeparture = "departure"
	CauseReturn    = "return"
)

func unsubscribeRequest() request {
	return request{
		forms: []string{"unsubscribe [me] [CODE]"}, fromStrangers: true,
		help: "Stops all my mail to you, invitations included. The bot takes your seats, and games that have not begun are called off. " +
			"I mail you a code to confirm it with, unless you are answering an invitation and play in no game.",
		examples: []string{"unsubscribe", "unsubscribe M4TQ-8ZC2"},
		vet:      vetAboutAddress, apply: unsubscribe,
	}
}

func subscribeRequest() request {
	return request{
		forms: []string{"subscribe [CODE]"}, fromStrangers: true,
		help:     "Undoes `unsubscribe`, and gives you back those of your seats that the bot still has. I mail you a code to confirm it with.",
		examples: []string{"subscribe", "subscribe M4TQ-8ZC2"},
		vet:      vetAboutAddress, apply: subscribe,
	}
}

func unsubscribe(c call) error {
	const undo = "To undo it, send `subscribe`: you then get back any seat that the bot still has."
	ahead, err := c.onlyInvited()
	if !ahead && err == nil || c.Value(orders.Code) != "" {
		ahead, err = c.confirmed("I would then write to you no more, and nobody could invite you. "+undo, c.fateOfGames())
	}
	if !ahead || err != nil {
		return err
	}
	c.reply.Headline = "You are unsubscribed"
	notify(c.reply, "This is my last mail to you, and nobody can invite you any more. %s To have your address erased too, send `forget`.", undo)
	left, err := c.depart()
	if err != nil || !c.from.known {
		return err
	}
	return c.editPlayer(c.from.player.Address, func(p *store.Player) { p.Left, p.Move = left, nil })
}

// onlyInvited reports whether the letter answers an open invitation, and its author
// has joined no game. A ticket of any other kind may have been passed on, or printed in a record.
func (j *job) onlyInvited() (bool, error) {
	ticket := j.from.ticket
	if !j.from.entitled {
		return false, nil
	}
	game, err := j.tx.Game(ticket.Game)
	if game == nil || game.Over {
		return false, err
	}
	if seat := game.Seat(ticket.Seat); seat == nil || !seat.Honours(ticket) && !invites(seat, ticket) {
		return false, nil
	}
	for _, name := range j.from.player.Games {
		game, err := j.tx.Game(name)
		if game == nil || slices.ContainsFunc(game.Seats, func(s store.Seat) bool { return s.Address == ticket.Address && s.Joined }) {
			return false, err
		}
	}
	return true, nil
}

// fateOfGames says what would become of the author's, if there are any.
func (j *job) fateOfGames() string {
	if len(j.from.player.Games) == 0 {
		return ""
	}
	return "You have a seat in " + orders.List(j.from.player.Games, "and") + ". The bot would take it at once, and you would not be sent " +
		"the result. A game that has not begun would be called off. To pass a seat to a friend, use `handover` first. For a holiday, use `away` instead."
}

// depart stops all mail to the author, and returns the seats that went to the bot.
func (j *job) depart() (left []store.Place, err error) {
	address := j.from.player.Address
	if err := j.tx.MarkSeen(silence(address), j.now); err != nil {
		return nil, err
	}
	for _, name := range j.from.player.Games {
		if err := j.atTable(name, func(there *job) error {
			places, err := there.leaveTable(address)
			if left = append(left, places...); there.table.calledOff {
				notify(j.reply, "The game %s is called off.", name)
			} else if len(places) > 0 {
				notify(j.reply, "The bot has your seat in %s.", name)
			}
			return err
		}); err != nil {
			return nil, err
		}
	}
	if err := errors.Join(j.declineInvitation(), j.unfollowAll(address)); err != nil {
		return nil, err
	}
	for r, _ := j.tx.NextReport(address); r != nil; r, _ = j.tx.NextReport(address) {
		if err := j.tx.Dequeue(r); err != nil {
			return nil, err
		}
	}
	return left, errors.Join(j.tx.Reach(address), j.tx.ClearSetback(address))
}

// leaveTable gives up every seat that an address has in the job's game.
func (j *job) leaveTable(address string) (left []store.Place, err error) {
	t := j.table
	if !t.begun() {
		return nil, j.quit(seatOf(t.Game, address))
	}
	for _, seat := range t.people() {
		switch {
		case seat.Address != address:
		case t.resigned(seat): // the bot plays it already
			_, err = j.redirect(seat, "")
			err = errors.Join(err, j.tx.DropLastReport(t.Name, seat.Name))
		default:
			t.announceHolder(seat, HolderBot, ByPlayer, "The player of %s has left this umpire, and its bot takes over the seat.", TermCause+" "+CauseDeparture)
			_, err = j.reseat(seat, "")
			left = append(left, store.Place{Game: t.Name, Seat: seat.Name, Round: seat.Round})
		}
		if err != nil {
			return nil, err
		}
	}
	return left, errors.Join(j.editPlayer(address, t.unlist), t.playBots())
}

// declineInvitation tells a player whose seat the author was asked to take over.
func (j *job) declineInvitation() error {
	ticket := j.from.ticket
	if ticket == nil || !ticket.Takeover || j.tx.Frozen(ticket.Game) {
		return nil
	}
	return j.atTable(ticket.Game, func(there *job) error {
		if seat := there.table.Seat(ticket.Seat); invites(seat, ticket) && !there.table.ended() {
			there.table.declineTakeover(seat)
		}
		return nil
	})
}

func subscribe(c call) error {
	address := c.from.player.Address
	if ahead, err := c.confirmed("I would then write to you again, and you could be invited to games."); !ahead || err != nil {
		return err
	}
	c.reply.Headline = "Welcome back"
	notify(c.reply, "I write to you again, and you can be invited to games.")
	if err := errors.Join(c.tx.Unsee(silence(address)), c.tx.CancelErasure(address)); err != nil || c.from.player.Left == nil {
		return err
	}
	for _, place := range c.from.player.Left {
		if err := c.takeBack(place); err != nil {
			return err
		}
	}
	return c.editPlayer(address, func(p *store.Player) { p.Left = nil })
}

// takeBack returns a seat to the author, if the bot has had it ever since.
func (j *job) takeBack(place store.Place) error {
	game, err := j.tx.Game(place.Game)
	if game == nil {
		return err
	}
	switch seat := game.Seat(place.Seat); {
	case game.Over:
		notify(j.reply, "The game %s has ended meanwhile. The host can give you its record.", game.Name)
		return nil
	case !seat.Bot() || seat.Round != place.Round || seat.Handovers >= mostHandovers || j.tx.Frozen(game.Name):
		notify(j.reply, "I cannot give you back your seat in %s. Ask the host.", game.Name)
		return nil
	}
	notify(j.reply, "You have %s again in the game %s, whose report comes separately.", place.Seat, game.Name)
	return j.atTable(game.Name, func(there *job) error {
		seat := there.table.Seat(place.Seat)
		seat.Handovers++
		there.table.announceHolder(seat, HolderPlayer, ByPlayer, "The player of %s is back, and takes the seat from the bot.", TermCause+" "+CauseReturn)
		return there.welcome(seat, j.from.player.Address, ByPlayer)
	})
}
