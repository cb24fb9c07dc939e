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

// Claimer is a Decision, not of mode Turn, that one of the seat's waiting turn orders
// can answer before its moment, as when allies both order one attack. That order is
// read as the answer, and the answers written below it come forward with it.
type Claimer interface {
	Decision
	Claims(v View, o orders.Order) bool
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
		p.trial.guessing, p.trial.moved = true, true
	}
	return passes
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
		if err != nil || !chosen || !claimer.Claims(v, o) {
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

// Halt stops a seat's letter at its next order, which an answer has left unspent.
func (p *Play) Halt(seat Seat, reason error) {
	if len(p.game.waiting[seat]) > 0 {
		p.spoil(seat, false, reason)
	}
}
