package drill

import (
	"fmt"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

// nextGameTurn lays out a game-turn, or ends the game after the last.
type nextGameTurn struct{}

func (nextGameTurn) StepName() string { return "next-game-turn" }

func (nextGameTurn) Do(p *engine.Play) {
	b := inPlay(p)
	scenario := b.rules.scenario
	if b.GameTurn == scenario.Turns {
		p.Finish(b.verdict())
		return
	}
	b.GameTurn++
	b.Shelled = nil
	var steps []engine.Step
	if scenario.ID == triangle {
		steps = b.plotting()
	}
	for _, seat := range scenario.Seats {
		steps = append(steps, beginTurn{seat}, turn{seat}, endTurn{})
	}
	p.Push(append(steps, nextGameTurn{})...)
}

func (b *board) verdict() engine.Verdict {
	if u := b.at(millford); u != nil {
		return engine.Verdict{Winners: []engine.Seat{u.Seat}, Text: fmt.Sprintf("%s holds Millford and wins.", u.Seat)}
	}
	return engine.Verdict{Text: "Nobody holds Millford: a draw."}
}

type beginTurn struct {
	Seat engine.Seat `json:"seat"`
}

func (beginTurn) StepName() string { return "begin-turn" }

func (s beginTurn) Do(p *engine.Play) {
	p.Announce(engine.TurnBegan, s.Seat, nil, "Turn %d, %s", inPlay(p).GameTurn, s.Seat)
}

// turn asks a seat for its next move or attack, until it is done.
type turn struct {
	Seat engine.Seat `json:"seat"`
}

func (turn) StepName() string { return "turn" }

func (s turn) Questions(position engine.Position) []engine.Question {
	return []engine.Question{{
		Seat: s.Seat, Kind: "turn", Mode: engine.Turn, Key: fmt.Sprintf("turn %d", position.(*board).GameTurn),
		Verbs: []string{"move", "attack", "done", "undo", "sabotage"},
	}}
}

func (s turn) Read(v engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	b := seen(v)
	switch o.Verb {
	case "move":
		u, path := b.unit(o.Value(orders.Unit)), o.Hexes("")
		if err := b.mayMove(u, path); err != nil {
			return engine.Answer{}, err
		}
		move := engine.Move{Unit: u.Handle, Order: "move " + u.Handle + " " + hex.Join(path, " ")}
		return engine.Answer{Steps: []engine.Step{setOut{u.Handle, path}, s}, Moves: []engine.Move{move}}, nil
	case "attack":
		u, target := b.unit(o.Value(orders.Unit)), o.Hexes("")[0]
		if err := b.mayAttack(u, target); err != nil {
			return engine.Answer{}, err
		}
		return engine.Then(combat{u.Handle, target}, s)
	case "sabotage":
		if !b.rules.faulty {
			return engine.Answer{}, engine.Refuse("2.2", "sabotage needs the option faulty")
		}
		return engine.Then(sabotage{}, s)
	default:
		return engine.Then()
	}
}

func (turn) Default(engine.View, engine.Question) []engine.Step { return nil }

type endTurn struct{}

func (endTurn) StepName() string { return "end-turn" }

func (endTurn) Do(p *engine.Play) {
	b := inPlay(p)
	for i := range b.Units {
		b.Units[i].Moved, b.Units[i].Stopped, b.Units[i].Attacked = false, false, false
	}
	p.EndPlayerTurn()
}

// sabotage stands for a bug that no check can find, because it follows a die.
type sabotage struct{}

func (sabotage) StepName() string { return "sabotage" }

func (sabotage) Do(p *engine.Play) {
	if _, rolled := p.Roll(6); rolled {
		panic("drill: sabotage")
	}
}
