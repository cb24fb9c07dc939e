package firemove

import (
	"slices"

	"github.com/umpire/umpire/engine"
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
	return engine.Question{Seat: seat, Kind: "turn", Mode: engine.Turn, Key: b.TurnKey(), Verbs: b.rules.turnVerbs}
}

func (part) Default(engine.View, engine.Question) []engine.Step { return nil }

// Before implements engine.Relay. A conditional order ends the phases before its own,
// whether or not its condition will hold.
func (t part) Before(v engine.View, next orders.Order) ([]engine.Step, bool) {
	b := Seen(v)
	if !b.Announced {
		return []engine.Step{announceTurn{}, t}, true
	}
	if slices.ContainsFunc(next.Branches(), func(o orders.Order) bool { return b.phaseOf(o) <= b.Phase }) {
		return nil, false
	}
	return []engine.Step{endPart{}}, true
}

// phaseOf returns the first phase from now on in which an order could be carried out. If
// there is none, it returns one that is over.
func (b *Board) phaseOf(o orders.Order) Phase {
	first, second := b.Phase, b.Phase
	switch {
	case o.Verb == "phase":
		return namedPhase(o)
	case o.Verb == "bombard":
		return Bombardment
	case o.Verb == "attack":
		first, second = GroundCombat, MobileCombat
	case o.Verb == "move" || b.rules.folio.hasVerb(o.Verb):
		first, second = Movement, MobileMovement
	}
	if b.Phase <= first {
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
	switch phase := b.phaseOf(o); {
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
	return []engine.Step{passAlly{}, endPart{}}, Seen(author).StillToAct(author.Seat())
}

// passAlly notes, in a trial, that an ally's units may no longer be where they seem.
type passAlly struct{}

func (passAlly) StepName() string { return "pass-ally" }

func (passAlly) Do(p *engine.Play) { BoardOf(p).unseenAlly = true }

// gathering opens a player-turn that allies share. All are asked at once and nothing runs
// until each has written, so it cannot matter whose letter arrives first.
type gathering struct {
	Awaited []engine.Seat `json:"awaited"`
}

func (gathering) StepName() string { return "gathering" }

func (g gathering) Questions(position engine.Position) []engine.Question {
	var questions []engine.Question
	for _, seat := range g.Awaited {
		questions = append(questions, position.(*Board).turnQuestion(seat))
	}
	return questions
}

// Before implements engine.Relay. Every order waits.
func (g gathering) Before(v engine.View, _ orders.Order) ([]engine.Step, bool) {
	if rest := without(g.Awaited, v.Seat()); len(rest) > 0 {
		return []engine.Step{gathering{Awaited: rest}}, true
	}
	return nil, true
}

// PassOver implements engine.Relay.
func (gathering) PassOver(author engine.View) ([]engine.Step, bool) {
	return nil, Seen(author).StillToAct(author.Seat())
}

func (gathering) Read(engine.View, engine.Question, orders.Order) (engine.Answer, error) {
	return engine.Answer{}, engine.ErrOtherQuestion
}

func (gathering) Default(engine.View, engine.Question) []engine.Step { return nil }

// untilDone returns the orders that belong to the turn, or the set-up, in hand.
func untilDone(letter []orders.Order) []orders.Order {
	if i := slices.IndexFunc(letter, func(o orders.Order) bool { return o.Verb == "done" }); i >= 0 {
		return letter[:i]
	}
	return letter
}
