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
	fields []*field
	// threat is nil unless the bot has moved in this letter.
	threat *threat
}

// Bot implements engine.Rules.
func (r *rules) Bot(v engine.View) string {
	b, side := Seen(v)
	decision, q, asked := v.Asked()
	switch _, deploying := decision.(deployment); {
	case !asked:
		return ""
	case deploying:
		return b.botSetUp(side)
	case !standardDecision(decision):
		return r.exclusive.BotAnswer(v)
	case q.Mode == engine.Choice:
		// The seat has inherited a standing order that says `ask`.
		return "default\n"
	}
	t := &bot{Board: b.clone(), plan: r.plan(v)}
	if q.Mode == engine.Offer {
		t.write("advance none")
	}
	if t.plan.Regardless {
		t.write("regardless")
	}
	moving := t.Phase == MovementPhase
	if moving {
		t.writeOwn(t.plan.BeforeMoves)
	}
	if t.assign(); moving {
		t.maneuver()
		t.writeOwn(t.plan.AfterMoves)
		t.Board = t.obliged()
	}
	t.fight()
	t.write("done")
	t.writeOwn(t.plan.AfterDone)
	return t.letter.String()
}

// botSetUp accepts the set-up on the map. If a player has left one that the rules
// forbid, it goes back to the proposal.
func (b *Board) botSetUp(side Side) string {
	t := &bot{Board: b.clone()}
	if b.rules.exclusive.VetSetUp(b, side) != nil {
		t.propose(side)
	}
	for _, u := range t.deployable(side) {
		if u.Hex != b.Unit(u.ID).Hex {
			t.write("deploy %s %s", u, u.Hex)
		}
	}
	t.write("done")
	return t.letter.String()
}

// march orders a move, and makes it on the bot's board.
func (t *bot) march(u *Unit, step moveUnit) {
	path := step.Path
	if u.Hex != hex.None {
		path = path[1:]
	}
	t.write("move %s %s", u, hex.Join(path, " "))
	t.shift(u, step)
}

// shift makes a move on the bot's board.
func (t *bot) shift(u *Unit, step moveUnit) {
	t.guard(u, -1)
	t.move(step)
	t.guard(u, +1)
}

// marchOff is march for a move that goes on over the edge of the map.
func (t *bot) marchOff(u *Unit, step moveUnit) {
	t.write("exit %s %s", u, hex.Join(step.Path, " "))
	t.guard(u, -1)
	t.move(step)
	t.exit(u)
}

// writeOwn adds orders of the folio's own.
func (t *bot) writeOwn(orders func(*Board) []string) {
	if orders != nil {
		for _, line := range orders(t.Board) {
			t.write("%s", line)
		}
	}
}

func (t *bot) write(format string, args ...any) {
	fmt.Fprintf(&t.letter, format+"\n", args...)
}
