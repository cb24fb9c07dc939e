package engine

import (
	"errors"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/orders"
)

// decide tries to answer one of a decision's questions without mail. It reports
// whether anything changed.
func (p *Play) decide(d Decision) bool {
	questions := d.Questions(p.game.position)
	if p.trial == nil {
		p.expire(questions)
		p.dropSpareAnswers(d, questions)
	} else if i := indexOf(questions, p.trial.author); i >= 0 {
		// The author's answer can be judged without a guess at anyone else's.
		questions = questions[i : i+1]
	} else if p.passOver(d) {
		return true
	}
	for _, q := range questions {
		if q.Mode == Turn && p.takeTurnOrder(d, q) || q.Mode != Turn && p.choose(d, q) {
			return true
		}
	}
	return false
}

// expire drops the turn orders that have outlived their player-turn, once the
// turn is another seat's. No check lets an order wait that long, but a condition
// or a die can end a turn early, and what is left must not play the next one.
func (p *Play) expire(questions []Question) {
	if !slices.ContainsFunc(questions, func(q Question) bool { return q.Mode == Turn }) {
		return
	}
	g := p.game
	for _, seat := range g.rules.Scenario().Seats {
		if g.written[seat] != g.PlayerTurn && indexOf(questions, seat) < 0 {
			p.dropTurnOrders(seat)
		}
	}
}

func (p *Play) dropTurnOrders(seat Seat) {
	for hasTurnOrder(p.game.waiting[seat]) {
		p.Tell(Unused, seat, "Not run, since your turn had ended: %s", p.game.waiting[seat][0].Text)
		p.drop(seat, 0)
	}
}

func hasTurnOrder(list []orders.Order) bool {
	return slices.ContainsFunc(list, func(o orders.Order) bool { return o.Role == orders.Turn })
}

// takeTurnOrder runs the first of the seat's waiting orders, if there is one.
func (p *Play) takeTurnOrder(d Decision, q Question) bool {
	queue := p.game.waiting[q.Seat]
	if len(queue) == 0 {
		return false
	}
	if queue[0].Role == orders.Answer {
		if p.trial != nil {
			p.trial.foresee(d, p.game.View(q.Seat), queue[0])
		}
		p.drop(q.Seat, 0)
		if p.trial == nil || !p.trial.guessing {
			p.Tell(Unused, q.Seat, "Not needed: %s", queue[0].Text)
		}
		return true
	}
	if p.game.riding[q.Seat] {
		delete(p.game.riding, q.Seat)
		p.game.written[q.Seat] = p.game.PlayerTurn
	}
	v := p.glimpse(q.Seat)
	if p.postpone(d, v, q, queue[0]) {
		return true
	}
	if p.trial != nil {
		p.trial.tryBranches(d, v, q, queue[0])
	}
	o, chosen, err := p.game.resolve(v, queue[0])
	if err == nil && !chosen {
		p.drop(q.Seat, 0)
		if p.trial != nil && p.trial.guessing {
			p.Tell(Unused, q.Seat, "Not tried, since its condition is not met yet: %s", queue[0].Text)
		} else {
			p.Tell(Unused, q.Seat, "Condition not met: %s", queue[0].Text)
		}
		return true
	}
	if err == nil && !slices.Contains(q.Verbs, o.Verb) {
		err = p.game.rules.Untimely(v, o)
	}
	var answer Answer
	if err == nil {
		// `regardless` excuses what events do, not what the author got wrong.
		o.Regardless = o.Regardless && p.trial == nil
		answer, err = readTurnOrder(d, v, q, o)
	}
	if err != nil {
		p.spoil(q.Seat, o.Regardless || queue[0].Regardless, err)
		return true
	}
	if !answer.Unspent {
		p.drop(q.Seat, 0)
	}
	p.noteOrder(d, v, o, answer.Moves)
	p.replaceDecision(q, answer.Steps)
	return true
}

// glimpse returns a view that is good only until the next one.
func (p *Play) glimpse(seat Seat) View {
	v := p.game.viewIn(p.spent, seat)
	p.spent = v.position
	return v
}

// resolve returns what an order comes to once its condition, if any, is read.
func (g *Game) resolve(v View, o orders.Order) (orders.Order, bool, error) {
	if o.If == nil {
		return o, true, nil
	}
	holds, err := g.rules.Holds(v, *o.If)
	branch, chosen := o.Branch(holds)
	return branch, chosen, err
}

// spoil deals with a first waiting order that cannot be carried out. In a trial
// that is the author's mistake. In play, events have overtaken it.
func (p *Play) spoil(seat Seat, regardless bool, err error) {
	queue := p.game.waiting[seat]
	switch o := queue[0]; {
	case p.trial != nil:
		p.trial.refuse(o, err)
		p.drop(seat, 0)
	case regardless:
		p.Tell(Unused, seat, "Passed over: %s. %s", o.Text, sentence(err))
		p.drop(seat, 0)
	default:
		p.Tell(Halted, seat, "Your letter halted at line %d, `%s`. %s", o.Line, o.Text, sentence(err))
		p.drop(seat, 0)
		p.dropLetter(seat)
	}
}

func (p *Play) dropLetter(seat Seat) {
	for _, dropped := range p.game.waiting[seat] {
		p.Tell(Unused, seat, "Not run: %s", dropped.Text)
	}
	delete(p.game.waiting, seat)
}

// choose answers any question but a Turn by the first of: a waiting order, a
// standing order, the default.
func (p *Play) choose(d Decision, q Question) bool {
	v := p.glimpse(q.Seat)
	steps, answered := p.waitingAnswer(d, v, q)
	if !answered {
		steps, answered = p.claimedAnswer(d, v, q)
	}
	if sealing, seals := d.(Sealing); seals && !answered && sealing.confirmed(v) {
		steps, answered = d.Default(v, q), true
	}
	if !answered {
		var ask bool
		steps, answered, ask = standingAnswer(d, v, q)
		lingers := !answered && q.Mode == Offer && !hasTurnOrder(p.game.waiting[q.Seat])
		if (ask || lingers) && (p.trial == nil || !p.trial.moved) {
			return false
		}
	}
	if !answered {
		steps = d.Default(v, q)
	}
	if p.trial != nil {
		// What follows may hang on a choice that is not the author's to know.
		p.trial.guessing = p.trial.guessing || q.Seat != p.trial.author
	}
	p.noteAnswer(q)
	p.replaceDecision(q, steps)
	return true
}

// waitingAnswer looks among the answers at the head of the seat's waiting
// orders: those written after the order that is now running.
func (p *Play) waitingAnswer(d Decision, v View, q Question) ([]Step, bool) {
	for i := 0; i < len(p.game.waiting[q.Seat]) && p.game.waiting[q.Seat][i].Role == orders.Answer; i++ {
		o, chosen, err := p.game.resolve(v, p.game.waiting[q.Seat][i])
		if err != nil || !chosen {
			continue
		}
		if o.Verb == "default" {
			p.drop(q.Seat, i)
			return d.Default(v, q), true
		}
		if !slices.Contains(q.Verbs, o.Verb) {
			continue
		}
		// The check has refused a wrong answer to a question that was open. Any
		// other was written before its question, and is followed as well as it can be.
		o.Regardless = p.trial == nil
		answer, err := d.Read(v, q, o)
		switch {
		case errors.Is(err, ErrOtherQuestion):
			continue
		case err == nil:
			p.drop(q.Seat, i)
			return answer.Steps, true
		case p.trial != nil && !p.trial.guessing:
			p.trial.refuse(o, err)
		case p.trial == nil:
			p.Tell(Unused, q.Seat, "Passed over: %s. %s", o.Text, sentence(err))
		}
		p.drop(q.Seat, i)
		i--
	}
	return nil, false
}

func (p *Play) replaceDecision(answered Question, steps []Step) {
	p.game.Answered[answered.Seat]++
	p.game.stack = p.game.stack[:len(p.game.stack)-1]
	p.Push(steps...)
	if p.trial != nil {
		p.trial.moved = true
	}
}

// drop removes one waiting order, leaving the old list whole for any view of it.
func (p *Play) drop(seat Seat, i int) {
	queue := p.game.waiting[seat]
	if i == 0 {
		p.game.waiting[seat] = queue[1:]
	} else {
		p.game.waiting[seat] = slices.Concat(queue[:i], queue[i+1:])
	}
}

// sentence ends an error's text with a full stop.
func sentence(err error) string {
	return strings.TrimSuffix(err.Error(), ".") + "."
}
