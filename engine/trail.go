package engine

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/orders"
)

// trail is what `undo` needs: the position before the first move that can still be
// taken back, and every order since. To take a move back is to play the others
// again, so no ruleset has to reverse an effect. Its JSON is a storage format.
type trail struct {
	Seat Seat `json:"seat,omitempty"`
	// Step names the decision that read the deeds.
	Step  string `json:"step,omitempty"`
	Deeds []deed `json:"deeds,omitempty"`
	// Fixed has the moves of this player-turn that can no longer be taken back.
	Fixed []fixedMove `json:"fixed,omitempty"`
	// Untracked says that the turn began under a release that kept no trail. A replay
	// would know more moves than the game does, so none is taken back until the
	// next bar brings the two into step.
	Untracked bool `json:"untracked,omitempty"`

	// start is the whole position, and seen the seat's copy. Neither is ever changed.
	start, seen Position
}

// deed is one reading of an order. One that is no move has no Unit.
type deed struct {
	Move
	// Joined says that it came in the same order as the one before.
	Joined bool `json:"joined,omitempty"`
}

type fixedMove struct {
	Unit string `json:"unit"`
	Once string `json:"once"`
}

// seenBy returns what a seat may know of a trail.
func (t trail) seenBy(seat Seat) trail {
	if t.Seat != seat {
		return trail{Untracked: t.Untracked}
	}
	t.start, t.Deeds, t.Fixed = t.seen, slices.Clip(t.Deeds), slices.Clip(t.Fixed)
	return t
}

// BarUndo fixes every move made so far, the one under way included. once completes
// "cannot be taken back once ...". The engine calls it for an open die and for any
// answer that is not Covert. A ruleset calls it whenever the mover learns something,
// even that nothing happened. The call must hang on nothing that he cannot see.
func (p *Play) BarUndo(once string) {
	t := &p.game.trail
	for _, d := range t.Deeds {
		if d.Unit != "" {
			t.Fixed = append(t.Fixed, fixedMove{Unit: d.Unit, Once: once})
		}
	}
	t.Deeds, t.start, t.seen, t.Untracked = nil, nil, nil, false
}

// noteAnswer bars undo for any answer that the mover can know of.
func (p *Play) noteAnswer(q Question) {
	switch {
	case q.Mode == Covert:
	case q.Seat != p.game.trail.Seat:
		p.BarUndo("another seat has decided something")
	default:
		p.BarUndo("you have answered a question")
	}
}

// noteOrder adds to the trail a turn order that has been read from a view, and whose
// steps have yet to run.
func (p *Play) noteOrder(d Decision, v View, o orders.Order, moves []Move) {
	t := &p.game.trail
	switch {
	case t.Deeds == nil:
	case t.Seat != v.seat:
		p.BarUndo("another seat has decided something")
	case t.Step != d.StepName():
		p.BarUndo("its phase is over")
	}
	switch {
	case t.Untracked || o.Verb == undo || t.Deeds == nil && moves == nil:
		return
	case moves == nil:
		t.Deeds = append(t.Deeds, deed{Move: Move{Order: spelled(o)}})
		return
	case t.Deeds == nil:
		if t.Seat != v.seat {
			t.Fixed = nil
		}
		t.Seat, t.Step, t.start, t.seen = v.seat, d.StepName(), d.(Retractor).Copy(p.game.position), v.position
		p.spent = nil
	}
	for i, move := range moves {
		t.Deeds = append(t.Deeds, deed{Move: move, Joined: i > 0})
	}
}

// spelled writes an order without the `if` that it may have stood under.
func spelled(o orders.Order) string {
	words := []string{o.Verb}
	for _, w := range o.Words {
		words = append(words, w.Value)
	}
	return strings.Join(words, " ")
}

// savedTrail is a storage format: its field names are permanent.
type savedTrail struct {
	trail
	Start json.RawMessage `json:"start,omitempty"`
}

func (t trail) save() (saved *savedTrail, err error) {
	if saved = (&savedTrail{trail: t}); t.Deeds != nil {
		saved.Start, err = json.Marshal(t.start)
	}
	return saved, err
}

// loadTrail gives a game that is otherwise loaded its trail, which may be missing.
func (g *Game) loadTrail(saved *savedTrail) (err error) {
	if saved == nil {
		for _, playerTurn := range g.written {
			g.trail.Untracked = g.trail.Untracked || playerTurn == g.PlayerTurn
		}
		return nil
	}
	if g.trail = saved.trail; saved.Deeds == nil {
		return nil
	}
	if g.trail.start, err = g.rules.LoadPosition(saved.Start); err != nil {
		return fmt.Errorf("reading the saved position for undo: %w", err)
	}
	g.trail.seen = g.trail.start.SeenBy(saved.Seat)
	return nil
}
