package firemove

import (
	"slices"
	"strconv"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/victory"
)

// Phase is a part of a player-turn [4.1]. The values are stored.
type Phase uint8

// The phases, in their order.
const (
	Deployment Phase = iota
	Movement
	Bombardment
	GroundCombat
	MobileMovement
	MobileCombat
)

func (p Phase) String() string {
	return [...]string{"set-up", "movement", "bombardment", "combat", "mobile movement", "mobile combat"}[p]
}

// beginGameTurn is the support fire marker phase, and leads to the first player-turn [4.1].
type beginGameTurn struct {
	Turn int `json:"turn"`
}

func (beginGameTurn) StepName() string { return "begin-game-turn" }

func (s beginGameTurn) Do(p *engine.Play) {
	b := BoardOf(p)
	if b.Turn = s.Turn; b.Phase == Deployment && b.rules.terms != nil {
		b.standing().Settle()
	}
	drawMarkers(p)
	p.Push(beginTurn{})
}

// beginTurn opens a player-turn.
type beginTurn struct {
	Side Side `json:"side"`
}

func (beginTurn) StepName() string { return "begin-turn" }

func (s beginTurn) Do(p *engine.Play) {
	b := BoardOf(p)
	seats := b.rules.Seats[s.Side]
	b.Phasing, b.Phase, b.Acting, b.turnState = s.Side, Movement, seats[0], turnState{}
	for i := range b.Units {
		b.Units[i].Status &= Reduced | Eliminated
	}
	bringReinforcements(p)
	if p.Push(openPart{}); len(seats) > 1 {
		p.Push(gathering{Awaited: seats})
	}
}

// announceTurn heads the events of a player-turn. It comes with the first order, so that
// the heading and the events are in the same report.
type announceTurn struct{}

func (announceTurn) StepName() string { return "announce-turn" }

func (announceTurn) Do(p *engine.Play) {
	b := BoardOf(p)
	b.Announced = true
	p.Announce(engine.TurnBegan, b.Acting, nil, "Turn %d: %s", b.Turn, b.rules.sideName(b.Phasing))
	if b.Phasing == 0 {
		tellHands(p)
	}
}

// turnKey is the key of a question for which orders written in this player-turn will do.
func (b *Board) turnKey() string { return "turn " + strconv.Itoa(b.Turn) }

// stillToAct reports whether a seat has a share in this player-turn that it has not ended.
func (b *Board) stillToAct(seat engine.Seat) bool {
	return b.Phase != Deployment && slices.Contains(b.rules.Seats[b.Phasing], seat) && !slices.Contains(b.Done, seat)
}

// openPart gives the acting seat its part of the phase, unless it has said `done`.
type openPart struct{}

func (openPart) StepName() string { return "open-part" }

func (openPart) Do(p *engine.Play) {
	if b := BoardOf(p); b.stillToAct(b.Acting) {
		p.Push(part{})
		return
	}
	p.Push(endPart{})
}

// finishShare ends the acting seat's share of the player-turn.
type finishShare struct{}

func (finishShare) StepName() string { return "finish-share" }

func (finishShare) Do(p *engine.Play) {
	b := BoardOf(p)
	b.Done = lists.With(b.Done, b.Acting)
	p.Push(endPart{})
}

// endPart hands the phase to the side's next seat, or ends it.
type endPart struct{}

func (endPart) StepName() string { return "end-part" }

func (endPart) Do(p *engine.Play) {
	b := BoardOf(p)
	p.BarUndo("its phase is over")
	seats := b.rules.Seats[b.Phasing]
	if next := slices.Index(seats, b.Acting) + 1; next < len(seats) {
		b.Acting = seats[next]
		p.Push(openPart{})
		return
	}
	p.Push(lists.With(b.rules.exclusive.Interlude(b, PhaseEnds), engine.Step(nextPhase{}))...)
}

// nextPhase begins the phase that follows, or ends the player-turn.
type nextPhase struct{}

func (nextPhase) StepName() string { return "next-phase" }

func (nextPhase) Do(p *engine.Play) {
	b := BoardOf(p)
	if b.Phase == MobileCombat {
		p.Push(endTurn{})
		return
	}
	b.Phase, b.Acting, b.Pact = b.Phase+1, b.rules.Seats[b.Phasing][0], pact{}
	for i := range b.Units {
		b.Units[i].Status &^= WasAttacked // [8.0]
	}
	p.Push(openPart{})
}

// endTurn closes a player-turn, and after the last one the game [4.1].
type endTurn struct{}

func (endTurn) StepName() string { return "end-turn" }

func (endTurn) Do(p *engine.Play) {
	b := BoardOf(p)
	var next engine.Step = beginGameTurn{Turn: b.Turn + 1}
	last := b.Phasing+1 == sideCount
	if !last {
		next = beginTurn{Side: b.Phasing + 1}
	}
	if p.Trial() {
		p.Announce(engine.Noted, p.Author(), nil, "Your turn ends.")
	} else if verdict := judgeTurn(p, victory.Moment{GameTurn: last, Game: last && b.Turn >= b.rules.exclusive.LastTurn(b)}); verdict != nil {
		p.Finish(*verdict)
		return
	}
	p.EndPlayerTurn()
	p.Push(next)
}

// judge ends the game in the middle of a turn, if the game's own rules say so.
type judge struct{}

// Judge returns the step that ends the game if Exclusive.Decided says so.
func Judge() engine.Step { return judge{} }

func (judge) StepName() string { return "judge" }

func (judge) Do(p *engine.Play) {
	switch b := BoardOf(p); {
	case (!b.rules.asPrinted || !b.rules.exclusive.Decided(b)) && b.Turn <= b.rules.exclusive.LastTurn(b):
	case p.Trial():
		p.Finish(engine.Verdict{Text: "This would end the game."})
	default:
		p.Finish(*judgeTurn(p, victory.Moment{Game: true}))
	}
}
