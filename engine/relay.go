package engine

import (
	"slices"

	"github.com/umpire/umpire/engine/orders"
)

// Relay is a Decision of mode Turn for one part of a player-turn, such as a phase.
// Allies may take the parts by turns, each from a letter that covers them all.
type Relay interface {
	Decision
	// Before is shown the seat's next order, whose condition has not been read. If
	// the order belongs to a later part, it returns the steps that replace the
	// decision, and the order waits.
	Before(v View, next orders.Order) (steps []Step, waits bool)
	// PassOver serves a trial whose author is not asked. If he has a later part of
	// this player-turn, it returns the steps that go on without the others' orders.
	PassOver(author View) (steps []Step, passes bool)
}

// Gatherer is a Relay that asks several seats at once, and runs none of their orders
// until each has written. Until then a seat may replace its letter.
type Gatherer interface {
	Relay
	// Occasion returns the key of a seat's question, even if it has written, or "" if
	// it was not among those asked.
	Occasion(position Position, seat Seat) string
}

// Claimer is a Decision, not of mode Turn, that one of the seat's waiting turn orders
// can answer before its moment, as when allies both order one attack. That order is
// read as the answer, and the answers written below it come forward with it.
type Claimer interface {
	Decision
	// Claims is shown a turn order, its condition read, and the orders that wait before it.
	Claims(v View, earlier []orders.Order, o orders.Order) bool
}

// Author returns the seat whose letter is being tried, or "" in real play.
func (p *Play) Author() Seat {
	if p.trial == nil {
		return ""
	}
	return p.trial.author
}

// postpone ends a part of a turn if the seat's next order is for a later one.
func (p *Play) postpone(d Decision, v View, q Question, next orders.Order) bool {
	relay, relays := d.(Relay)
	if !relays {
		return false
	}
	steps, waits := relay.Before(v, next)
	if waits {
		p.replaceDecision(q, steps)
	}
	return waits
}

// passOver carries a trial past an ally's part, for the sake of the author's later orders.
func (p *Play) passOver(d Decision) bool {
	relay, relays := d.(Relay)
	if !relays || !hasTurnOrder(p.game.waiting[p.trial.author]) {
		return false
	}
	steps, passes := relay.PassOver(p.game.View(p.trial.author))
	if passes {
		p.game.stack = p.game.stack[:len(p.game.stack)-1]
		p.Push(steps...)
		// A gathering changes nothing, so a letter is judged alike whether it comes first or last.
		_, gathers := d.(Gatherer)
		p.trial.guessing, p.trial.moved = p.trial.guessing || !gathers, true
	}
	return passes
}

// dropSpareAnswers drops the answers that an ally wrote for a joint order which is now
// over, as its own part would have. They must not answer for the next.
func (p *Play) dropSpareAnswers(d Decision, questions []Question) {
	relay, relays := d.(Relay)
	if !relays {
		return
	}
	for _, seat := range p.game.rules.Scenario().Seats {
		spare, _ := leadingAnswers(p.game.waiting[seat])
		if len(spare) == 0 || indexOf(questions, seat) >= 0 {
			continue
		}
		if _, shares := relay.PassOver(p.game.View(seat)); shares {
			p.DropAnswers(seat, func(orders.Order) bool { return true })
		}
	}
}

// claimedAnswer looks among the seat's waiting turn orders for one that answers.
func (p *Play) claimedAnswer(d Decision, v View, q Question) ([]Step, bool) {
	claimer, claims := d.(Claimer)
	if !claims {
		return nil, false
	}
	queue := p.game.waiting[q.Seat]
	for i, waiting := range queue {
		if waiting.Role != orders.Turn {
			continue
		}
		o, chosen, err := p.game.resolve(v, waiting)
		if err != nil || !chosen || !claimer.Claims(v, queue[:i], o) {
			continue
		}
		o.Regardless = p.trial == nil
		if answer, err := d.Read(v, q, o); err == nil {
			answers, rest := leadingAnswers(queue[i+1:])
			p.game.waiting[q.Seat] = slices.Concat(answers, queue[:i], rest)
			return answer.Steps, true
		}
	}
	return nil, false
}

// Halt stops a seat's letter, since the order that is running has come to nothing. The
// seat is told why, and which orders have not run.
func (p *Play) Halt(seat Seat, reason error) {
	p.Tell(Halted, seat, "Your letter halted. %s", sentence(reason))
	p.dropLetter(seat)
}
