package modernbattles_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

// watch holds a game to its invariants.
type watch struct {
	t          *testing.T
	seed       uint64
	limit      stacking
	eliminated map[mb.UnitID]bool
	turn       int
	inCombat   bool
	// fought lists who has attacked, given fire or been attacked in this player-turn.
	fought []string
}

func (w *watch) failf(format string, args ...any) {
	w.t.Helper()
	w.t.Fatalf("seed %d: %s", w.seed, fmt.Sprintf(format, args...))
}

func (w *watch) save(g *engine.Game) []byte {
	saved, err := g.MarshalJSON()
	if err != nil {
		w.failf("saving: %v", err)
	}
	return saved
}

func (w *watch) checkExamples(v engine.View, grammar *orders.Grammar) {
	sheet := v.Sheet()
	if sheet.Wanted == "" || len(sheet.Request) == 0 {
		w.failf("a question is open and the report does not put it")
	}
	for _, example := range sheet.Examples {
		o, err := grammar.Parse(example)
		if err != nil {
			w.failf("the example %q does not parse: %v", example, err)
		}
		if _, err := v.Advise(o); o.Role == orders.Query && err != nil {
			w.failf("the example %q is refused: %v", example, err)
		}
		if problems := v.Check([]orders.Order{o}).Problems; problems != nil {
			w.failf("the example is refused: %v\n%s", problems, strings.Join(sheet.Request, "\n"))
		}
	}
}

func (w *watch) afterStep(g *engine.Game) {
	b := g.View(g.Rules().Scenario().Seats[0]).Position().(*mb.Board)
	fighting := b.Combat.Targets != nil
	if g.PlayerTurn != w.turn {
		w.turn, w.fought = g.PlayerTurn, nil
	}
	if fighting && !w.inCombat {
		w.once(b, "attacked", slices.Concat(b.Combat.Attackers, b.Combat.Guns))
		w.once(b, "been attacked", b.Combat.Defenders)
	}
	w.inCombat = fighting
	if len(b.Units) != len(b.Setup().Counters) {
		w.failf("there are %d units", len(b.Units))
	}
	for i := range b.Units {
		// Where bridges go up in mid-move, a unit may pause on top of a friend. So may
		// one that changes places in a set-up.
		pausing := b.Phase == mb.MovementPhase && slices.Contains([]string{"frontier", "bundeswehr"}, gameOf(b.Setup().Scenario.Scenario))
		w.checkUnit(b, &b.Units[i], !fighting && !pausing && b.Phase != mb.Deployment)
	}
}

func (w *watch) once(b *mb.Board, what string, units []mb.UnitID) {
	for _, id := range units {
		deed := fmt.Sprint(id, what)
		if slices.Contains(w.fought, deed) {
			w.failf("%s has %s twice in player-turn %d", b.Unit(id), what, w.turn)
		}
		w.fought = append(w.fought, deed)
	}
}

// checkUnit wants every unit in exactly one place: on the map, dead, or yet to come.
func (w *watch) checkUnit(b *mb.Board, u *mb.Unit, atRest bool) {
	dead := u.Is(mb.Gone)
	if replacement := u.Due != 0; w.eliminated[u.ID] && !dead && !replacement || dead && u.Hex != hex.None {
		w.failf("%s is back from the dead", u)
	}
	// An exit can be taken back in its own turn.
	if w.eliminated[u.ID] = dead && (!u.Is(mb.Exited) || int(u.LeftOn) < b.Turn); u.Hex == hex.None {
		if !dead && u.Arrives == 0 && !u.Deploys {
			w.failf("%s has vanished", u)
		}
		return
	}
	stack := slices.Collect(b.In(u.Hex))
	if !slices.Contains(stack, u) || slices.ContainsFunc(stack, func(other *mb.Unit) bool { return other.Side != u.Side || other.Hex != u.Hex }) {
		w.failf("%s is in %s, which holds %v", u, u.Hex, stack)
	}
	counted := slices.DeleteFunc(stack, func(other *mb.Unit) bool { return w.limit(b, other) == 0 })
	if limit := w.limit(b, u); atRest && limit > 0 && len(counted) > limit {
		w.failf("%s holds %v, over its limit of %d, in the %s phase of turn %d", u.Hex, counted, limit, b.Phase, b.Turn)
	}
}
