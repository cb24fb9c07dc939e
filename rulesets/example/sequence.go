package example

import (
	"fmt"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

// nextTurn ends a player-turn, and begins the next or ends the game [1.1].
type nextTurn struct{}

func (nextTurn) StepName() string { return "next-turn" }

func (nextTurn) Do(p *engine.Play) {
	b := p.Position().(*board)
	if b.Begun > 0 {
		p.EndPlayerTurn()
	}
	if b.Begun == skirmish.PlayerTurns {
		p.Finish(b.verdict())
		return
	}
	b.Begun++
	for i := range b.Units {
		b.Units[i].Moved, b.Units[i].Attacked = false, false
	}
	p.Announce(engine.TurnBegan, b.phasing(), nil, "Turn %d, %s", b.gameTurn(), b.phasing())
	p.Push(turn{}, nextTurn{})
}

// verdict says who wins if the game ends now [4.1].
func (b *board) verdict() engine.Verdict {
	if u := b.at(b.rules.hill); u != nil {
		return engine.Verdict{Winners: []engine.Seat{u.Seat}, Text: fmt.Sprintf("The hill is held by %s.", u.Seat)}
	}
	return engine.Verdict{Text: "Nobody holds the hill."}
}

// turn asks the phasing seat for its next order, until it is done.
type turn struct{}

func (turn) StepName() string { return "turn" }

func (turn) Questions(position engine.Position) []engine.Question {
	b := position.(*board)
	return []engine.Question{{
		Seat: b.phasing(), Kind: "turn", Mode: engine.Turn, Key: fmt.Sprint("turn ", b.Begun),
		Verbs: []string{"move", "attack", "done"},
	}}
}

func (s turn) Read(v engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	if o.Verb == "done" {
		return engine.Then()
	}
	b := seen(v)
	u, h := b.named(o.Value(orders.Unit)), o.Hexes("")[0]
	if u.Hex == hex.None {
		return engine.Answer{}, engine.Refuse("3.2", "%s has been eliminated", u.Name).Try("Leave it out.")
	}
	if o.Verb == "attack" {
		return engine.Answer{Steps: []engine.Step{attack{u.Name, h}, s}}, b.mayAttack(u, h)
	}
	return engine.Answer{Steps: []engine.Step{move{u.Name, h}, s}}, b.mayMove(u, h)
}

func (turn) Default(engine.View, engine.Question) []engine.Step { return nil }
