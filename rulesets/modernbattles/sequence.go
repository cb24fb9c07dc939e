package modernbattles

import (
	"slices"
	"strconv"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
)

// beginTurn opens a player-turn [4.1].
type beginTurn struct {
	Turn int  `json:"turn"`
	Side Side `json:"side"`
}

func (beginTurn) StepName() string { return "begin-turn" }

func (s beginTurn) Do(p *engine.Play) {
	p.Push(lists.With(s.open(BoardOf(p)), engine.Step(playerTurn{}))...)
}

// open readies the board, and returns the steps that come before the first order.
func (s beginTurn) open(b *Board) []engine.Step {
	if b.Phase == Deployment {
		b.settle()
	}
	b.Turn, b.Phasing, b.Phase = s.Turn, s.Side, MovementPhase
	b.turnState = turnState{} // ground support starts afresh [9.14] [9.15]
	for i := range b.Units {
		u := &b.Units[i]
		u.Spent = 0 // [5.13]
		if u.Status &= Gone | shaken; u.Side == s.Side {
			u.Status &^= shaken
		}
	}
	return b.rules.exclusive.Interlude(b, TurnOpens)
}

// announceTurn heads the events of a player-turn. It comes with the first order,
// so that the heading and the events are in the same report.
type announceTurn struct{}

func (announceTurn) StepName() string { return "announce-turn" }

func (announceTurn) Do(p *engine.Play) {
	b := BoardOf(p)
	b.Announced = true
	p.Announce(engine.TurnBegan, b.seat(b.Phasing), nil, "Turn %d: %s", b.Turn, b.rules.SideName(b.Phasing))
}

// playerTurn takes the phasing player's orders one by one. The first order that
// belongs to the combat phase ends the movement phase.
type playerTurn struct{}

func (playerTurn) StepName() string { return "player-turn" }

func (playerTurn) Questions(position engine.Position) []engine.Question {
	b := position.(*Board)
	verbs := b.rules.combatVerbs
	if b.Phase == MovementPhase {
		verbs = b.rules.turnVerbs
	}
	return []engine.Question{{Seat: b.seat(b.Phasing), Kind: "turn", Mode: engine.Turn, Key: b.turnKey(), Verbs: verbs}}
}

// turnKey is the same throughout a player-turn.
func (b *Board) turnKey() string { return "turn " + strconv.Itoa(b.Turn) }

func (playerTurn) Default(engine.View, engine.Question) []engine.Step { return nil }

func (t playerTurn) Read(v engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	b, _ := Seen(v)
	later := v.Waiting()[1:]
	var steps []engine.Step
	var err error
	switch {
	case !b.Announced:
		return t.first(announceTurn{})
	case o.Verb == "table":
		steps, err = b.readTable(o)
	case o.Verb == "move":
		steps, err = b.readMove(o, later)
	case o.Verb == "exit":
		steps, err = b.readExit(o)
	case slices.Contains(b.rules.movementVerbs, o.Verb):
		steps, err = b.rules.exclusive.ReadOrder(b, o, later)
	case b.Phase == MovementPhase:
		if err = b.rules.exclusive.MayEndMovement(b); err == nil || o.Regardless {
			return t.first(beginCombat{})
		}
	case slices.Contains(verbNames(b.rules.folio.CombatVerbs), o.Verb):
		steps, err = b.rules.exclusive.ReadOrder(b, o, later)
	case o.Verb == "barrage":
		steps, err = b.readBarrage(o, later)
	case o.Verb == "done":
		return t.readDone(b, o)
	default:
		if steps, err = b.readAttack(o, later); err == nil && !b.Firing {
			return t.first(steps...)
		}
	}
	if err != nil {
		return engine.Answer{}, err
	}
	return engine.Answer{Steps: append(steps, t), Moves: b.movesIn(o.Verb, steps)}, nil
}

// first puts steps before the order in hand, which is then read again.
func (t playerTurn) first(steps ...engine.Step) (engine.Answer, error) {
	return engine.Answer{Steps: append(steps, t), Unspent: true}, nil
}

// readDone ends the turn once every mandatory attack is made and every announced
// barrage has fallen.
func (t playerTurn) readDone(b *Board, o orders.Order) (engine.Answer, error) {
	next, owed := b.mandatoryAttack()
	if owed && !o.Regardless {
		return engine.Answer{}, b.refuseDone(next)
	}
	if !owed {
		next, owed = b.unfiredBarrage()
	}
	switch {
	case !owed:
		return engine.Then(endTurn{})
	case !b.Firing:
		return t.first(openFire{})
	}
	return t.first(declareAttack{Combat: next})
}

// beginCombat ends the movement phase and notes who must fight.
type beginCombat struct{}

func (beginCombat) StepName() string { return "begin-combat" }

func (beginCombat) Do(p *engine.Play) {
	b := BoardOf(p)
	if settleStacks(p); !placeLatecomers(p) {
		return
	}
	b.Phase = CombatPhase
	b.MarkObligations()
	p.Push(b.rules.exclusive.Interlude(b, MovementEnds)...)
}

// endTurn closes a player-turn, and after the last one the game [4.0].
type endTurn struct{}

func (endTurn) StepName() string { return "end-turn" }

func (endTurn) Do(p *engine.Play) {
	b := BoardOf(p)
	if p.Trial() {
		// The verdict would hang on dice that have not been thrown.
		p.Announce(engine.Noted, b.seat(b.Phasing), nil, "Your turn ends.")
	} else if verdict := b.judge(p); verdict != nil {
		p.Finish(*verdict)
		return
	}
	p.EndPlayerTurn()
	p.Push(b.rules.turnAfter(beginTurn{Turn: b.Turn, Side: b.Phasing}))
}

func (r *rules) turnAfter(t beginTurn) beginTurn {
	if t.Side = (t.Side + 1) % r.Sides(); t.Side == r.Setup.Scenario.First {
		t.Turn++
	}
	return t
}

// GameTurnEnds reports whether this player-turn is the last of its game-turn.
func (b *Board) GameTurnEnds() bool { return b.nextSide() == b.rules.Setup.Scenario.First }

// GameTurnBegins reports whether this player-turn is the first of its game-turn.
func (b *Board) GameTurnBegins() bool { return b.Phasing == b.rules.Setup.Scenario.First }

func (b *Board) nextSide() Side { return (b.Phasing + 1) % b.rules.Sides() }

// LastPlayerTurn reports whether this player-turn is the last of the game.
func (b *Board) LastPlayerTurn() bool {
	return b.GameTurnEnds() && b.Turn == b.rules.Setup.Scenario.Turns
}

// remark tells one side something about its own order.
type remark struct {
	Side Side   `json:"side"`
	Text string `json:"text"`
}

// Remark returns a step that tells one side something about its own order.
func Remark(side Side, text string) engine.Step { return remark{Side: side, Text: text} }

func (remark) StepName() string { return "remark" }

func (s remark) Do(p *engine.Play) { p.Tell(engine.Unused, BoardOf(p).seat(s.Side), "%s", s.Text) }
