package mechwar

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// The sequence of play [4.1]. One letter serves a movement phase and the phases that lead to
// it, so those wait for the mover's first order: A B C, D E F, G H, and J K L. Until then both
// players may still change their drafts.

const phaseLetters = "ABCDEFGHJKL"

// movementPhases places each of a turn's movement phases among phaseLetters. The enemy's
// command phase is just before, and in the first two the mover's indirect fire before that.
var movementPhases = [kit.MovementPhases]int{2, 5, 7, 9}

// clock counts phases from the start of the game.
func (b *Board) clock() int { return b.Turn*len(phaseLetters) + b.Phase }

func (b *Board) hasIndirectPhase() bool { return b.Move < 2 }

// beginMove starts a player-turn.
type beginMove struct {
	Turn int `json:"turn"`
	Move int `json:"move"`
}

func (beginMove) StepName() string { return "begin-move" }

func (s beginMove) Do(p *engine.Play) {
	f := fieldOf(p)
	f.Turn, f.Move, f.Phase = s.Turn, s.Move, movementPhases[s.Move]-1
	if f.hasIndirectPhase() {
		f.Phase--
	}
	side := f.acting()
	for u := range f.army(side) {
		u.Moved, u.Stirred, u.Paused, u.Began = false, false, false, f.body(u).Hex
	}
	f.Contested = f.engagedHexes()
	if !p.Trial() {
		f.announce(engine.TurnBegan, side, nil, "Turn %d, %s's %s movement phase (%c)", f.Turn, side.Name, ordinal(s.Move/2), phaseLetters[movementPhases[s.Move]])
	}
	p.Push(opening{})
}

func ordinal(index int) string { return [...]string{"first", "second"}[index] }

func (b *Board) turnQuestions() []engine.Question {
	return []engine.Question{{Seat: b.acting().Seat, Kind: "turn", Mode: engine.Turn, Key: fmt.Sprintf("turn %d move %d", b.Turn, b.Move+1), Verbs: turnVerbs}}
}

// opening waits for the mover's letter, and leaves its first order for the movement segment.
type opening struct{}

func (opening) StepName() string { return "opening" }

func (opening) Questions(position engine.Position) []engine.Question {
	return position.(*Board).turnQuestions()
}

func (opening) Read(engine.View, engine.Question, orders.Order) (engine.Answer, error) {
	return engine.Answer{}, engine.ErrOtherQuestion
}

func (opening) Default(engine.View, engine.Question) []engine.Step { return nil }

func (opening) PassOver(engine.View) ([]engine.Step, bool) { return nil, false }

func (opening) Before(v engine.View, _ orders.Order) ([]engine.Step, bool) {
	b := seen(v)
	side := b.acting()
	var steps []engine.Step
	if b.hasIndirectPhase() {
		steps = slices.Concat(b.sealMissions(side), b.sealStrikes(side), []engine.Step{fallOfShot{}})
	}
	return slices.Concat(steps, b.sealCommands(side.Enemy), []engine.Step{openMovement{}, movement{}}), true
}

// openMovement starts the movement segment, now that the enemy's commands are fixed.
type openMovement struct{}

func (openMovement) StepName() string { return "open-movement" }

func (openMovement) Do(p *engine.Play) {
	f := fieldOf(p)
	f.Phase, f.segment = movementPhases[f.Move], true
	f.Contested = f.engagedHexes()
	f.lookAround()
	f.turnDown()
	for _, u := range f.counters(f.acting().Enemy, (*Unit).isUp) {
		f.scatterColumn(u)
	}
}

// endMovement closes the movement segment.
type endMovement struct{}

func (endMovement) StepName() string { return "end-movement" }

func (endMovement) Do(p *engine.Play) {
	f := fieldOf(p)
	f.pauseByStanding()
	for u := range f.army(f.acting()) {
		f.probe(u)
		f.labor(u)
		f.tireOrRest(u)
	}
	f.signalsAfterSegment()
	f.tellTracks()
	for _, c := range f.Kit.Companies {
		if c.Force.Side == f.acting() {
			f.settleRoles(c)
		}
	}
	p.Push(enforceStacking{}, finalFire{}, endMove{})
}

// endMove closes a movement phase, and after the fourth the game-turn.
type endMove struct{}

func (endMove) StepName() string { return "end-move" }

func (endMove) Do(p *engine.Play) {
	f := fieldOf(p)
	f.completeRegrouping()
	f.endPhase()
	for i := range f.Units {
		u := &f.Units[i]
		u.Activity, u.Intruder = Activity{}, u.Intruder && f.engaged(u)
		u.Swimming, u.Vigil = u.onMap() && f.afloat(u), u.Vigil && f.keepsVigil(u)
	}
	f.Entries, f.Approaches, f.Crossed = nil, nil, nil
	f.lookAround() // those that fired are no longer exposed [7.12]
	f.turnDown()
	next := beginMove{Turn: f.Turn, Move: f.Move + 1}
	if next.Move == kit.MovementPhases {
		f.Phase, next = len(phaseLetters)-1, beginMove{Turn: f.Turn + 1}
		f.openCommands(f.Turn)
		f.recordSignals()
		f.changeWeather()
	}
	if verdict, over := f.verdict(next.Turn > f.Turns); over {
		f.finish(verdict)
		return
	}
	p.EndPlayerTurn()
	p.Push(next)
}

// ahead returns a copy of a seat's board as its check would find it at the next order: with the
// markers lifted, if the mover's indirect fire phase comes first.
func ahead(v engine.View) *Board {
	b := seen(v).clone()
	if side := b.acting(); b.Turn > 0 && b.hasIndirectPhase() && b.plotTurn(side) == b.Turn {
		b.clearMarkers(side)
	}
	return b
}
