package lebanon

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	fm "github.com/umpire/umpire/rulesets/lebanon/firemove"
)

func (g *game) readLength() error {
	switch {
	case !g.Scenario.Uses(rulePressure):
		return nil
	case g.Scenario.Uses(ruleNewsCycle):
		return g.Scenario.Rule(ruleNewsCycle)[0].Errorf("the news cycle takes the place of international pressure: remove this row, or `rule pressure`")
	}
	return g.needs(rulePressure, "israel", "syria")
}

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

// LastTurn applies international pressure [18.0] and the news cycle [23.0]. It is 0 at least.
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
	last := max(0, g.Scenario.Turns+min(0, change))
	if g.foughtOut(b) {
		return min(last, b.Turn)
	}
	return last
}

// foughtOut reports whether a side has lost its last unit in 2006, which makes this
// game-turn the last [24.0].
func (g *game) foughtOut(b *fm.Board) bool {
	return g.victory.kind == byDieRoll && (wipedOut(b, g.israel.Side) || wipedOut(b, g.plo.Side))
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
	s.Length = &now
	cause := "The news cycle [23.0]"
	switch {
	case g.foughtOut(b) && now == b.Turn:
		cause = "A side has no unit left [24.0]"
	case g.Scenario.Uses(rulePressure):
		cause = "International pressure [18.0]"
	}
	if now < b.Turn {
		p.Announce(engine.Detail, "", nil, "%s: the game now has %s, and so ends at once", cause, orders.Counted(now, "turn"))
		return
	}
	p.Announce(engine.Detail, "", nil, "%s: the game now ends with turn %d", cause, now)
}
