package drill

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

type plot struct {
	Seat engine.Seat `json:"seat"`
	Hex  hex.Hex     `json:"hex,omitempty"` // hex.None for nothing
}

// plotting asks every seat that has not yet plotted.
type plotting struct{}

func (plotting) StepName() string { return "plotting" }

func (plotting) Questions(position engine.Position) []engine.Question {
	b := position.(*board)
	var questions []engine.Question
	for _, seat := range b.rules.scenario.Seats {
		if b.plotOf(seat) < 0 {
			questions = append(questions, engine.Question{
				Seat: seat, Kind: "plot", Mode: engine.Turn, Key: fmt.Sprintf("plot %d", b.GameTurn), Verbs: []string{"plot"},
			})
		}
	}
	return questions
}

func (b *board) plotOf(seat engine.Seat) int {
	return slices.IndexFunc(b.Plots, func(p plot) bool { return p.Seat == seat })
}

func (plotting) Read(_ engine.View, q engine.Question, o orders.Order) (engine.Answer, error) {
	s := seal{Seat: q.Seat}
	if !o.Has("nothing") {
		s.Hex = o.Hexes("")[0]
	}
	return engine.Then(s)
}

func (plotting) Default(engine.View, engine.Question) []engine.Step { return nil }

// seal stores one plot, and opens them all if it is the last. It may hold a
// secret because it runs at once, and so is never pending when a view is made.
type seal plot

func (seal) StepName() string { return "seal" }

func (s seal) Do(p *engine.Play) {
	b := inPlay(p)
	b.Plots = append(b.Plots, plot(s))
	p.Tell(engine.Noted, s.Seat, "Your plot is sealed: %s.", plot(s).target())
	if len(b.Plots) < len(b.rules.scenario.Seats) {
		p.Push(plotting{})
		return
	}
	for _, seat := range b.rules.scenario.Seats {
		opened := b.Plots[b.plotOf(seat)]
		if opened.Hex != hex.None {
			b.Shelled = append(b.Shelled, opened.Hex)
		}
		if !p.Trial() { // a trial does not know the others' plots
			p.Announce(engine.Noted, seat, nil, "%s plotted %s.", seat, opened.target())
		}
	}
	b.Plots = nil
}

func (p plot) target() string {
	if p.Hex == hex.None {
		return "nothing"
	}
	return p.Hex.String()
}
