package modernbattles

import (
	"fmt"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
)

// bot writes one letter. It plays each order on its own copy of the view as it
// writes it, by the same rules that will check it, so it is never refused.
type bot struct {
	*Board
	plan   Plan
	letter strings.Builder
	// tasks gives each unit's goal, by UnitID. A unit with none stays put.
	tasks []*Goal
	// fields gives the distances to each unit's goal.
	fields []*hex.Reach
}

// Bot implements engine.Rules.
func (r *rules) Bot(v engine.View) string {
	b, side := seen(v)
	decision, q, asked := v.Asked()
	switch _, deploying := decision.(deployment); {
	case !asked:
		return ""
	case deploying:
		return "done\n"
	case q.Mode == engine.Choice:
		// The seat has inherited a standing order that says `ask`.
		return "default\n"
	}
	t := &bot{Board: b.clone(), plan: r.exclusive.Plan(b, side)}
	if q.Mode == engine.Offer {
		t.write("advance none")
	}
	t.assign()
	if t.Phase == MovementPhase {
		t.maneuver()
		t.Board = t.obliged()
	}
	t.fight()
	t.write("done")
	return t.letter.String()
}

func (t *bot) write(format string, args ...any) {
	fmt.Fprintf(&t.letter, format+"\n", args...)
}
