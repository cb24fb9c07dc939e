package firemove

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
)

// part takes the acting seat's orders for one phase. The first that belongs to a later
// phase ends it, so that one letter serves for all five [4.1].
type part struct{}

func (part) StepName() string { return "part" }

func (part) Questions(position engine.Position) []engine.Question {
	b := position.(*Board)
	return []engine.Question{b.turnQuestion(b.Acting)}
}

func (b *Board) turnQuestion(seat engine.Seat) engine.Question {
	return engine.Question{Seat: seat, Kind: "turn", Mode: engine.Turn, Key: b.turnKey(), Verbs: b.rules.turnVerbs}
}

func (part) Default(engine.View, engine.Question) []engine.Step { return nil }

// Before implements engine.Relay. A conditional order ends the phases before its own,
// whether or not its condition will hold.
func (t part) Before(v engine.View, next orders.Order) ([]engine.Step, bool) {
	b := Seen(v)
	if !b.Announced {
		return []engine.Step{announceTurn{}, t}, true
	}
	return []engine.Step{endPart{}}, b.rules.readIn(b.Phase, next) > b.Phase
}

// readIn returns the phase in which an order is read, from now on: the earlier of its
// branches'. A `done` waits for the other branch, since it would do in any phase.
func (r *rules) readIn(now Phase, o orders.Order) Phase {
	branches := lists.Where(o.Branches(), func(branch orders.Order) bool { return branch.Verb != "done" })
	if branches == nil {
		return now
	}
	return max(now, min(r.phaseOf(now, branches[0]), r.phaseOf(now, branches[len(branches)-1])))
}

// phaseAfter returns the phase that some waiting orders would bring their seat to.
func (b *Board) phaseAfter(list []orders.Order) Phase {
	phase := b.Phase
	for _, o := range list {
		phase = b.rules.readIn(phase, o)
	}
	return phase
}

// phaseOf returns the first phase from now on in which an order could be carried out. If
// there is none, it returns one that is over.
func (r *rules) phaseOf(now Phase, o orders.Order) Phase {
	first, second := now, now
	switch {
	case o.Verb == "phase":
		return namedPhase(o)
	case o.Verb == "bombard":
		return Bombardment
	case o.Verb == "attack":
		first, second = GroundCombat, MobileCombat
	case o.Verb == "move" || o.Verb == "exit" || r.folio.hasVerb(o.Verb):
		first, second = Movement, MobileMovement
	}
	if now <= first {
		return first
	}
	return second
}

func namedPhase(o orders.Order) Phase {
	switch {
	case o.Has("mobile") && o.Has("combat"):
		return MobileCombat
	case o.Has("mobile"):
		return MobileMovement
	case o.Has("combat"):
		return GroundCombat
	case o.Has("bombardment"):
		return Bombardment
	}
	return Movement
}

func (t part) Read(v engine.View, _ engine.Question, o orders.Order) (answer engine.Answer, err error) {
	b := Seen(v)
	switch phase := b.rules.phaseOf(b.Phase, o); {
	case phase > b.Phase: // one branch of a conditional, whose other belongs to this phase
		return engine.Answer{Steps: []engine.Step{endPart{}}, Unspent: true}, nil
	case phase < b.Phase:
		return answer, b.refuseLate(phase)
	}
	// Under `regardless`, the system makes the best of an order that events have spoiled.
	if err := b.rules.exclusive.Objects(b, o); err != nil && !o.Regardless {
		return answer, err
	}
	switch later := v.Waiting()[1:]; o.Verb {
	case "done":
		return engine.Then(finishShare{})
	case "phase":
	case "move":
		answer, err = b.readMove(o)
	case "exit":
		answer, err = b.readExit(o)
	case "bombard":
		answer, err = b.readBombardment(o, later)
	case "attack":
		answer, err = b.readAttack(o, later)
	default:
		answer, err = b.rules.exclusive.ReadOrder(b, o)
	}
	answer.Steps = append(answer.Steps, t)
	return answer, err
}

func (b *Board) refuseLate(over Phase) error {
	return engine.Refuse("4.1", "Your %s phase is over, since your orders have reached the %s phase", over, b.Phase).
		Try("Write your moves, bombardments and attacks in that order, and then the moves and attacks of the mobile phases.").ForGood()
}

// PassOver implements engine.Relay.
func (part) PassOver(author engine.View) ([]engine.Step, bool) {
	return []engine.Step{passAlly{}, endPart{}}, Seen(author).stillToAct(author.Seat())
}

// passAlly notes, in a trial, that an ally's units may no longer be where they seem.
type passAlly struct{}

func (passAlly) StepName() string { return "pass-ally" }

func (passAlly) Do(p *engine.Play) {
	b := BoardOf(p)
	b.unseenAlly = b.unseenAlly || b.Phase == Movement || b.Phase == MobileMovement
}

// gathering opens a player-turn that allies share. All are asked at once and nothing runs
// until each has written, so it cannot matter whose letter arrives first.
type gathering struct {
	Awaited []engine.Seat `json:"awaited"`
}

func (gathering) StepName() string { return "gathering" }

func (g gathering) Questions(position engine.Position) []engine.Question {
	var questions []engine.Question
	b := position.(*Board)
	for _, seat := range b.rules.Seats[b.Phasing] {
		if q := b.turnQuestion(seat); slices.Contains(g.Awaited, seat) {
			q.Key = g.Occasion(b, seat)
			questions = append(questions, q)
		}
	}
	return questions
}

// Occasion implements engine.Gatherer. Its key is not that of the parts, so that a seat
// which is asked again has a new ticket and a new clock, whether it wrote first or last.
func (gathering) Occasion(position engine.Position, seat engine.Seat) string {
	if b := position.(*Board); b.stillToAct(seat) {
		return b.turnKey() + ", with allies"
	}
	return ""
}

// Before implements engine.Relay. Every order waits.
func (g gathering) Before(v engine.View, _ orders.Order) ([]engine.Step, bool) {
	if rest := lists.Where(g.Awaited, func(seat engine.Seat) bool { return seat != v.Seat() }); len(rest) > 0 {
		return []engine.Step{gathering{Awaited: rest}}, true
	}
	return nil, true
}

// PassOver implements engine.Relay.
func (gathering) PassOver(author engine.View) ([]engine.Step, bool) {
	return nil, Seen(author).stillToAct(author.Seat())
}

func (gathering) Read(engine.View, engine.Question, orders.Order) (engine.Answer, error) {
	return engine.Answer{}, engine.ErrOtherQuestion
}

func (gathering) Default(engine.View, engine.Question) []engine.Step { return nil }
