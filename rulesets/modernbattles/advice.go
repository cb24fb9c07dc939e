package modernbattles

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
)

var queryVerbs = []orders.Verb{
	{
		Forms: []string{"odds HEX... [with UNIT...] [support [up to] N] [table mobile|active]"}, Role: orders.Query,
		Help: "Works out an attack without making it: the sums, the column on each table that you may use, the chance of each result, and what FPF " +
			"could do. Units that can still move are brought up. Without `with`, it takes all that could get there and the guns in range. " +
			"Out of turn it looks to your next, and for a hex of your own to the enemy's.",
		Examples: []string{"odds 0813", "odds 0813 with 1/Moshe, Hv1 support 1"},
	},
	{
		Forms: []string{"reach UNIT"}, Role: orders.Query,
		Help: "Lists every hex that a unit of any side can reach, with the cost, the enemy's zones and what it could attack. " +
			"If it cannot move now you are told why, or what it could do in its next turn.",
		Examples: []string{"reach 1/Moshe"},
	},
}

// Advise implements engine.Adviser.
func (r *rules) Advise(v engine.View, o orders.Order) (engine.Advice, error) {
	if o.Verb == "reach" {
		return adviseOnReach(v, o)
	}
	return adviseOnOdds(v, o)
}

// findAny is Find among the units of every side, those of one side first.
func (b *Board) findAny(first Side, name string) (*Unit, error) {
	for _, own := range []bool{true, false} {
		if u := b.named(name, first, own); u != nil {
			return u, nil
		}
	}
	if h, isHex := hex.Parse(name); isHex {
		if err := b.onMap(h); err != nil {
			return nil, err
		}
		for u := range b.In(h) {
			return b.Find(u.Side, name)
		}
		return nil, roster.Vacant(h)
	}
	return nil, roster.UnknownToAll(name, roster.Names(b.Where(func(*Unit) bool { return true })), "Use a designation or a label from the roster.")
}

// outlook is a board that some steps would make of a view. The real rules play them,
// as in a check.
type outlook struct {
	*Board
	view  engine.View
	steps []engine.Step
	// later says that the board is in a player-turn that has yet to begin.
	later bool
}

func present(v engine.View) outlook {
	b, _ := Seen(v)
	return outlook{Board: b, view: v}
}

func (k outlook) after(steps ...engine.Step) outlook {
	k.steps = lists.With(k.steps, steps...)
	k.Board = k.view.Suppose(k.steps...).(*Board)
	return k
}

// playing reports whether a side's player-turn is under way.
func (b *Board) playing(side Side) bool { return b.Phasing == side && b.Phase != Deployment }

// nextTurn looks ahead to the first player-turn that a side has yet to begin, in some
// game-turn or later, with nothing moved meanwhile. It returns false if there is none.
func (k outlook) nextTurn(side Side, from int) (outlook, bool) {
	scenario := k.rules.Setup.Scenario
	next := beginTurn{Turn: 1, Side: scenario.First}
	if k.Phase != Deployment {
		next = k.rules.turnAfter(beginTurn{Turn: k.Turn, Side: k.Phasing})
	}
	var steps []engine.Step
	for k.later = true; next.Turn <= scenario.Turns; next = k.rules.turnAfter(next) {
		if steps = append(steps, supposeTurn{next}); next.Side == side && next.Turn >= from {
			return k.after(steps...), true
		}
	}
	return k, false
}

// when says to what moment an answer applies, unless that is now.
func (k outlook) when() string {
	if !k.later {
		return ""
	}
	return fmt.Sprintf(" in turn %d, as things stand", k.Turn)
}

// supposeTurn opens a player-turn and asks nothing. It is never saved.
type supposeTurn struct{ beginTurn }

func (s supposeTurn) Do(p *engine.Play) {
	p.Push(slices.DeleteFunc(s.open(BoardOf(p)), func(step engine.Step) bool {
		_, asks := step.(engine.Decision)
		return asks
	})...)
}

// queryExamples shows the queries on units that matter to the player whose turn it is.
func (b *Board) queryExamples(r *Request) {
	if units := b.Where(func(u *Unit) bool { return u.Side == b.Phasing && b.Phase == MovementPhase && b.mayLeave(u) == nil }); units != nil {
		r.Show("reach %s", units[0])
	}
	if hexes := b.obliged().owedHexes(); hexes != nil {
		r.Show("odds %s", hexes[0])
	}
}
