package lebanon

import (
	"github.com/umpire/umpire/engine"
	fm "github.com/umpire/umpire/rulesets/lebanon/firemove"
)

// losses counts a nation's units that stand reduced, and those eliminated.
func losses(b *fm.Board, n *fm.Nation) (reduced, eliminated int) {
	for i := range b.Units {
		switch u := &b.Units[i]; {
		case u.Nation != n:
		case u.Is(fm.Eliminated):
			eliminated++
		case u.Is(fm.Reduced):
			reduced++
		}
	}
	return reduced, eliminated
}

// pressure returns the game-turns that a nation's losses are worth [18.0].
func pressure(b *fm.Board, n *fm.Nation) int {
	reduced, eliminated := losses(b, n)
	return reduced + 2*eliminated
}

// LastTurn applies international pressure [18.0] and the news cycle [23.0].
func (g *game) LastTurn(b *fm.Board) int {
	change := 0
	if g.Scenario.Uses(rulePressure) {
		change = pressure(b, g.syria) - pressure(b, g.israel)
	}
	if g.Scenario.Uses(ruleNewsCycle) {
		for _, n := range g.Nations {
			_, eliminated := losses(b, n)
			change -= eliminated
		}
	}
	return g.Scenario.Turns + min(0, change)
}

// noteLength announces a change in the length of the game.
type noteLength struct{}

func (noteLength) StepName() string { return "note-length" }

func (noteLength) Do(p *engine.Play) {
	b := fm.BoardOf(p)
	g, s := gameOf(b), stateOf(b)
	before, now := g.Scenario.Turns, g.LastTurn(b)
	if s.Length != nil {
		before = *s.Length
	}
	if now == before {
		return
	}
	cause := "International pressure [18.0]"
	if !g.Scenario.Uses(rulePressure) {
		cause = "The news cycle [23.0]"
	}
	s.Length = &now
	p.Announce(engine.Detail, "", nil, "%s: the game now ends with turn %d", cause, now)
}
