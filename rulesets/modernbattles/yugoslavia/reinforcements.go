package yugoslavia

import (
	"fmt"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/roster"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

// variable is the trait of a reinforcement whose arrival hangs on a die [13.3].
const variable = "variable"

// delays gives the game-turns by which each die holds a set back. A 6 keeps it away.
var delays = map[int]int{1: 0, 2: 1, 3: 1, 4: 1, 5: 2}

// awaitsDie reports whether a reinforcement's die is still to be thrown.
func awaitsDie(u *mb.Unit) bool { return u.Has(variable) && u.Due == 0 && !u.Is(mb.Gone) }

// variableSet returns the phasing side's variable reinforcements of this game-turn.
func (r *rules) variableSet(b *mb.Board) []*mb.Unit {
	return b.Where(func(u *mb.Unit) bool { return u.Side == b.Phasing && u.Arrives == b.Turn && awaitsDie(u) })
}

// rollArrival throws one die for a whole set of variable reinforcements [13.3].
type rollArrival struct{}

func (rollArrival) StepName() string { return "roll-arrival" }

func (rollArrival) Do(p *engine.Play) {
	b := mb.BoardOf(p)
	die, rolled := p.Roll(chart.DieSides)
	if !rolled {
		return
	}
	set := rulesOf(b).variableSet(b)
	delay, comes := delays[die]
	for _, u := range set {
		if comes {
			b.Schedule(u, b.Turn+delay)
		} else {
			b.Remove(u, mb.Removed)
		}
	}
	fate := fmt.Sprintf("may enter from turn %d", b.Turn+delay)
	if !comes {
		fate = "will never come"
	}
	p.Announce(engine.Noted, b.Setup().Seat(b.Phasing), nil, "Variable reinforcements of turn %d, die %d: %s %s [13.3]", b.Turn, die, roster.Many(set), fate)
}

// byDie words the doubt over a variable reinforcement, for the timetable.
func byDie(u *mb.Unit) string {
	if awaitsDie(u) {
		return " or later, by a die"
	}
	return ""
}
