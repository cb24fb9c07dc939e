package engine_test

import (
	"slices"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
)

// staged is the duel with other steps, for shapes of rule that drill lacks.
type staged struct {
	engine.Rules
	steps []engine.Step
}

func (s staged) Start() (engine.Position, []engine.Step) {
	position, _ := s.Rules.Start()
	return position, s.steps
}

func stage(t *testing.T, steps ...engine.Step) *table {
	return sit(t, staged{open(t, "drill/duel"), steps})
}

// poll asks each of some seats once. It objects to any order that names 0101,
// and takes a `move` as an answer without spending it.
type poll struct {
	Seats []engine.Seat
	Mode  engine.Mode
}

func (poll) StepName() string { return "poll" }

func (s poll) Questions(engine.Position) []engine.Question {
	var questions []engine.Question
	for _, seat := range s.Seats {
		questions = append(questions, engine.Question{Seat: seat, Kind: "retreat", Mode: s.Mode, Verbs: []string{"retreat", "move", "done"}})
	}
	return questions
}

func (s poll) Read(v engine.View, q engine.Question, o orders.Order) (engine.Answer, error) {
	if slices.Contains(o.Hexes(""), 101) {
		return engine.Answer{}, engine.Refuse("", "not there")
	}
	return engine.Answer{Steps: s.Default(v, q), Unspent: o.Verb == "move"}, nil
}

func (s poll) Default(_ engine.View, q engine.Question) []engine.Step {
	rest := slices.DeleteFunc(slices.Clone(s.Seats), func(seat engine.Seat) bool { return seat == q.Seat })
	if len(rest) == 0 {
		return nil
	}
	return []engine.Step{poll{rest, s.Mode}}
}

func turnOf(seat engine.Seat) poll { return poll{[]engine.Seat{seat}, engine.Turn} }

// finisher ends the game, and then carries on as if it had not.
type finisher struct{}

func (finisher) StepName() string { return "finisher" }

func (s finisher) Do(p *engine.Play) {
	p.Finish(engine.Verdict{Text: "first"})
	p.Finish(engine.Verdict{Text: "second"})
	p.Push(s)
}

func TestASimultaneousChoiceChecksEachSeatsAnswer(t *testing.T) {
	tb := stage(t, turnOf(red), poll{[]engine.Seat{red, blue}, engine.Choice}, turnOf(red))
	tb.send(blue, "standing retreat ask")
	tb.send(red, "standing retreat ask\ndone")
	tb.refuse(blue, "retreat B1 0101", 1)
	tb.send(blue, "retreat B1 0403")
	tb.asks("red retreat")
	if awaited := tb.View(blue).Awaited(); !slices.Equal(awaited, []engine.Seat{red}) {
		t.Errorf("blue sees the game waiting for %v", awaited)
	}
}

func TestEachQuestionWithoutAKeyGetsItsOwn(t *testing.T) {
	tb := stage(t, turnOf(red), turnOf(blue), turnOf(red))
	first, _ := tb.Question(red)
	tb.send(red, "done")
	tb.send(blue, "done")
	second, _ := tb.Question(red)
	_, viewed, _ := tb.View(red).Asked()
	if first.Key == "" || first.Key == second.Key || viewed.Key != second.Key {
		t.Errorf("keys %q and %q, and %q in the view", first.Key, second.Key, viewed.Key)
	}
}

func TestAnUnspentOrderGoesOnToTheNextQuestion(t *testing.T) {
	_, steps := open(t, "drill/duel").Start()
	tb := stage(t, append([]engine.Step{turnOf(red)}, steps...)...)
	same(t, "events", told(red, tb.send(red, "move R1 0302")), "Turn 1, red", "R1 moves to 0302.")
}

func TestNothingRunsAfterTheVerdict(t *testing.T) {
	tb := stage(t, turnOf(red), finisher{}, turnOf(red))
	same(t, "events", told(red, tb.send(red, "done\ndone")), "first")
	same(t, "waiting orders", lines(tb.View(red).Waiting()))
	tb.asks()
}
