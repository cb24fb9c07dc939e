package jerusalem

import (
	"fmt"

	"github.com/umpire/umpire/engine"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

const (
	// commandControl is the name by which a scenario calls for section 21.0.
	commandControl = "command-control"
	// The restrictions hold on game-turns 1 and 2 [21.11] [21.12].
	lastSlowTurn = 2
	mostMoves    = 15
)

// slow reports whether command control restricts a side in this game-turn.
func (r *rules) slow(b *mb.Board, side mb.Side) bool {
	return side == r.jordan && b.Turn <= lastSlowTurn && r.Scenario.Uses(commandControl)
}

// movesMade counts the units moved in this movement phase. Retreats and advances
// are not moves [21.13].
func (r *rules) movesMade(b *mb.Board) int {
	n := 0
	for u := range b.OnMap(r.jordan) {
		if u.Is(mb.HasMoved) {
			n++
		}
	}
	return n
}

func (r *rules) MayMove(b *mb.Board, u *mb.Unit) error {
	if u.Type == mb.Garrison && !u.Has(cityBrigade) {
		return engine.Refuse(fixedGarrison.Case, "%s cannot move: %s", u, fixedGarrison.Reason).Try("Leave it in %s.", u.Hex)
	}
	if !r.slow(b, u.Side) {
		return nil
	}
	if active, own := stateOf(b).Reserve, u.Trait(reserve); own != "" && active != "" && own != active {
		return engine.Refuse("21.23", "You have activated the %s Brigade, so %s of the %s Brigade cannot move", active, u, own).
			Try("It is free from turn %d.", lastSlowTurn+1)
	}
	if r.movesMade(b) >= mostMoves {
		return engine.Refuse("21.11", "You may move %d units in this turn, and %s would be one more", mostMoves, u).
			Try("Drop one of your moves. There is no limit from turn %d.", lastSlowTurn+1)
	}
	return nil
}

// Moved activates a reserve formation when one of its units moves [21.23].
func (r *rules) Moved(b *mb.Board, u *mb.Unit) {
	if formation := u.Trait(reserve); formation != "" && r.slow(b, u.Side) {
		stateOf(b).Reserve = formation
	}
}

// describeCommand says what command control leaves Jordan in this movement phase.
func (r *rules) describeCommand(b *mb.Board) string {
	reserves := "Only one reserve brigade may move before then: the first of which you move a unit [21.22]."
	if active := stateOf(b).Reserve; active != "" {
		reserves = fmt.Sprintf("Of the reserve brigades, only the %s may move before then [21.23].", active)
	}
	return fmt.Sprintf("Command control leaves you %d of this turn's %d moves [21.11]. You are free of it from turn %d. %s",
		mostMoves-r.movesMade(b), mostMoves, lastSlowTurn+1, reserves)
}
