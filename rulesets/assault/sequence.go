package assault

import (
	"fmt"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// Phase is one of a game-turn [2].
type Phase uint8

// The phases, in order. Phases is their number.
const (
	ArtilleryPhase Phase = iota
	SovietFirstMove
	SovietFire
	SovietSecondMove
	USFirstMove
	USFire
	USSecondMove
	Phases
)

func (p Phase) isFirstMove() bool { return p == SovietFirstMove || p == USFirstMove }

func (p Phase) isSecondMove() bool { return p == SovietSecondMove || p == USSecondMove }

func (p Phase) isFire() bool { return p == SovietFire || p == USFire }

func (p Phase) isMove() bool { return p.isFirstMove() || p.isSecondMove() }

func (p Phase) String() string {
	return [Phases]string{
		"artillery phase", "first Soviet movement phase", "Soviet fire phase", "second Soviet movement phase",
		"first US movement phase", "US fire phase", "second US movement phase",
	}[p]
}

// phasing returns the side whose player-turn it is, or is about to be.
func (b *Board) phasing() *kit.Side { return b.Sides[b.Phase/USFirstMove] }

// occasion names the present phase, for seals and tickets.
func (b *Board) occasion() string { return fmt.Sprintf("%s of turn %d", b.Phase, b.Turn) }

// beginPhase opens the phase at which the board stands.
type beginPhase struct{}

func (beginPhase) StepName() string { return "begin-phase" }

func (beginPhase) Do(p *engine.Play) {
	f := fieldOf(p)
	f.refresh()
	switch {
	case f.Phase == ArtilleryPhase:
		p.Push(append(f.artillerySteps(), endPhase{})...)
	case f.Phase.isFire():
		p.Push(append(f.fireSteps(), endPhase{})...)
	default:
		f.announce(engine.TurnBegan, f.phasing(), nil, "Turn %d, %s", f.Turn, f.Phase)
		f.openMovement()
		p.Push(movement{}, endPhase{})
	}
}

// refresh forgets what was done in the last phase.
func (b *Board) refresh() {
	for i := range b.Units {
		u := &b.Units[i]
		u.Activity, u.Ran = Activity{Began: b.body(u).Hex}, u.Ran && !b.Phase.isFirstMove()
	}
	for i := range b.Formations {
		b.Formations[i].Checked, b.Formations[i].Rallied = false, false
	}
	b.Purse, b.Begun, b.Wrecks, b.Missiles = Purse{}, false, nil, nil
}

// endPhase goes on to the next phase, or ends the game.
type endPhase struct{}

func (endPhase) StepName() string { return "end-phase" }

func (endPhase) Do(p *engine.Play) {
	f := fieldOf(p)
	if f.Phase.isMove() {
		p.EndPlayerTurn()
	}
	if f.Phase == USSecondMove && f.Turn == f.Turns {
		f.finish()
		return
	}
	if f.Phase = (f.Phase + 1) % Phases; f.Phase == ArtilleryPhase {
		f.Turn++
	}
	p.Push(beginPhase{})
}

// ahead returns the board of a view, as it would be at the start of the seat's movement phase if
// that is the next phase. Every rally is then taken to succeed.
func ahead(v engine.View) *Board {
	b := seen(v).clone()
	if b.Turn == 0 || b.Phase.isMove() || b.phasing().Seat != v.Seat() {
		return b
	}
	if b.Phase == ArtilleryPhase { // smoke changes what a headquarters sees, and so the price of a move
		return v.Suppose(fallOfShot{}, endPhase{}).(*Board)
	}
	return v.Suppose(endPhase{}).(*Board)
}
