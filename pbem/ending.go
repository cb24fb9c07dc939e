package pbem

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/ledger"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/store"
)

func endingRequests() []request {
	return []request{
		{
			forms: []string{"resign NAME"}, needs: needsTurn,
			help:     "Gives up the game that you name. If two other seats are left, and a person holds one, they play on and the bot takes your forces. Before the game begins, it declines the invitation and calls the game off, or frees an open seat that you took.",
			examples: []string{"resign friday"},
			vet:      vetResign, apply: func(c call) error { return c.quit(c.seat) },
		},
		drawRequest(), concessionRequest(), handoverRequest(),
	}
}

func vetResign(c call) error {
	switch {
	case c.Value(orders.Name) != c.table.Name:
		return c.object("This game is called %s. To give it up, write `resign %[1]s`", c.table.Name)
	case holds(c.letter, func(o orders.Order) bool { return acts(o) && o.Line != c.Line }):
		return c.object("A letter that resigns can give no other orders for the game. Take out the one or the others")
	}
	return nil
}

// quit resigns a seat. Whoever took an open one calls nothing off by leaving it.
func (j *job) quit(seat *store.Seat) error {
	if j.table.mayVacate(seat) {
		return j.vacate(seat)
	}
	return j.table.resign(seat)
}

func (t *table) resign(seat *store.Seat) error {
	if seat.Successor = nil; t.begun() {
		t.lapseMotions()
		t.change.Add(t.match.Resign(seat.Name, t.bots()...))
		return t.playBots()
	}
	who := seatLabel(t.Game, seat.Name)
	if hiddenSeat(t.Game, seat.Name) {
		who = orders.Capitalized(who)
	}
	t.calledOff = true
	t.change.Add(engine.Change{
		Entries: []ledger.Entry{t.match.Note(engine.EntryResigned, seat.Name, "", false)},
		Events:  []engine.Event{{Kind: engine.Ended, Seat: seat.Name, Text: who + " has withdrawn."}},
	})
	return nil
}
