package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine/orders"
)

const undo = "undo"

// UndoVerb declares `undo`, for a ruleset that has a Retractor.
func UndoVerb(examples ...string) orders.Verb {
	return orders.Verb{
		Forms: []string{"undo all", "undo [UNIT...]"},
		Help: "Takes back your last move, the moves of the units named, or all that can be. They may then move again, in the same letter if you wish. " +
			"A move can be taken back until `done`, unless since then a die has fallen, something has been revealed or another seat has decided " +
			"something, or another order depends on it. The other seats are told.",
		Examples: append([]string{"undo", "undo all"}, examples...),
	}
}

// Retractor is a Decision of mode Turn whose moves can be taken back. Its question
// lists the verb `undo`, which the engine reads, and it names each move in
// Answer.Moves. The steps of a move end with the same decision. Unless they call
// Play.BarUndo, they do the same in a trial as in play, and a Covert answer among
// them changes nothing.
type Retractor interface {
	Decision
	// Copy returns a deep copy of a position, secrets and all.
	Copy(position Position) Position
	// Mover returns the Move.Unit of the seat's unit that a player's word names.
	Mover(v View, word string) (string, error)
	// TakenBack is shown the position that would be left if some units' moves were
	// taken back. It returns what the seats are to be told, or why that cannot be.
	TakenBack(v View, after Position, units []string) ([]Event, error)
}

// Move is what one order has one unit do.
type Move struct {
	// Unit is its name, as the mover knows it.
	Unit string `json:"unit,omitempty"`
	// Order would have that unit alone do just the same again, by the same path.
	Order string `json:"order"`
}

// Revocable lists the seat's units that have moved since anything last barred undo.
func (v View) Revocable() []string { return moversOf(v.trail.Deeds) }

func moversOf(deeds []deed) (units []string) {
	for _, d := range deeds {
		if d.Unit != "" && !slices.Contains(units, d.Unit) {
			units = append(units, d.Unit)
		}
	}
	return units
}

// readTurnOrder is Decision.Read, but for the order that is the engine's own.
func readTurnOrder(d Decision, v View, q Question, o orders.Order) (Answer, error) {
	r, retracts := d.(Retractor)
	if !retracts || o.Verb != undo {
		return d.Read(v, q, o)
	}
	var step rewind
	chosen, err := v.chooseDeeds(r, o)
	if err == nil {
		step, err = v.takeBack(r, chosen)
	}
	if err != nil && chosen != nil && o.Has("all") {
		step, err = v.takeBackMost(r, err)
	}
	if err != nil {
		return Answer{}, err
	}
	return Then(step, d)
}

// chooseDeeds returns the places in the trail of the moves that an `undo` means.
func (v View) chooseDeeds(r Retractor, o orders.Order) ([]int, error) {
	t, units := v.trail, v.Revocable()
	if t.Untracked {
		return nil, Refuse("", "The umpire was changed in the middle of this turn, and cannot take its moves back").Try("`undo` works from your next turn.")
	}
	if named := o.Units(""); named != nil {
		open := units
		units = nil
		for _, word := range named {
			unit, err := r.Mover(v, word)
			if err != nil {
				return nil, err
			}
			if !slices.Contains(open, unit) {
				return nil, t.refuse(unit)
			}
			units = append(units, unit)
		}
	}
	chosen := t.placesOf(units...)
	if chosen == nil {
		return nil, t.refuse("")
	}
	if len(o.Words) == 0 {
		first := len(chosen) - 1
		for first > 0 && t.Deeds[chosen[first]].Joined {
			first--
		}
		chosen = chosen[first:]
	}
	return chosen, nil
}

func (t trail) placesOf(units ...string) (places []int) {
	for i, d := range t.Deeds {
		if slices.Contains(units, d.Unit) {
			places = append(places, i)
		}
	}
	return places
}

// refuse says why a unit, or with "" any unit, has no move to take back.
func (t trail) refuse(unit string) error {
	refusal := Refuse("", "%s has made no move in this turn that could be taken back", unit)
	if unit == "" {
		refusal.Reason = "There is no move of this turn to take back"
	}
	for _, fixed := range t.Fixed {
		if unit == "" || unit == fixed.Unit {
			refusal = Refuse("", "The move of %s cannot be taken back once %s", fixed.Unit, fixed.Once)
		}
	}
	if open := moversOf(t.Deeds); open != nil {
		return refusal.Try("You can still take back %s.", orders.List(open, "and"))
	}
	return refusal.Try("Leave the order out.")
}

// part divides the deeds into those at some places and the rest.
func (t trail) part(places []int) (chosen, kept []deed) {
	whole := false // some deed of the order in hand is kept
	for i, d := range t.Deeds {
		if whole = whole && d.Joined; slices.Contains(places, i) {
			chosen = append(chosen, d)
			continue
		}
		d.Joined, whole = whole, true
		kept = append(kept, d)
	}
	return chosen, kept
}

// takeBack tries the trail without some of its moves, on what the seat knows.
func (v View) takeBack(r Retractor, places []int) (rewind, error) {
	chosen, kept := v.trail.part(places)
	units := moversOf(chosen)
	after, failed, err := v.retrace(r, v.trail.seen.SeenBy(v.seat), kept, v.waiting[1:])
	if err != nil {
		var cause *Refusal
		if !errors.As(err, &cause) {
			cause = Refuse("", "%s", err)
		}
		refusal := Refuse(cause.Case, "`%s` depends on the move of %s. Without it: %s", failed.Order, orders.List(units, "and"), cause.Reason)
		if failed.Unit == "" {
			return rewind{}, refusal.Try("That order stands, so the move must too.")
		}
		return rewind{}, refusal.Try("Take back %s in the same `undo`.", failed.Unit)
	}
	news, err := r.TakenBack(v, after, units)
	return rewind{Places: places, News: news}, err
}

// takeBackMost takes back each unit's moves that can be, the latest first. If none
// can, it returns the reason that it is given.
func (v View) takeBackMost(r Retractor, reason error) (rewind, error) {
	var most rewind
	// A move may wait on one that was made before it, so the list is gone over again.
	for left, before := v.Revocable(), 0; len(left) != before; {
		before = len(left)
		for i, unit := range slices.Backward(left) {
			if step, err := v.takeBack(r, slices.Concat(most.Places, v.trail.placesOf(unit))); err == nil {
				most, reason, left = step, nil, slices.Delete(left, i, i+1)
			}
		}
	}
	return most, reason
}

// retrace plays some deeds again from a position, which it changes. later is the rest
// of the letter. If the rules now refuse a deed, it returns that one and why.
func (v View) retrace(r Retractor, position Position, deeds []deed, later []orders.Order) (Position, deed, error) {
	var queue []orders.Order
	for _, d := range deeds {
		o, err := v.rules.Grammar().Parse(d.Order)
		if err != nil {
			return nil, d, err
		}
		queue = append(queue, o)
	}
	queue = append(queue, later...)
	g := blankGame(v.rules, position)
	g.PlayerTurn, g.Resigned = v.playerTurn, v.resigned
	p := &Play{game: g, trial: &trial{author: v.seat}}
	for i, d := range deeds {
		g.stack, g.waiting[v.seat], g.trail = []Step{r}, queue[i:], trail{Deeds: []deed{d}}
		q, _ := g.Question(v.seat)
		if !slices.Contains(q.Verbs, queue[i].Verb) {
			return nil, d, v.rules.Untimely(g.View(v.seat), queue[i])
		}
		answer, err := r.Read(g.View(v.seat), q, queue[i])
		if err != nil {
			return nil, d, err
		}
		g.stack = nil
		p.Push(answer.Steps...)
		if p.runQuietly(); len(g.stack) != 1 || g.trail.Deeds == nil {
			return nil, d, errors.New("it would set off something that it did not before")
		}
	}
	return g.position, deed{}, nil
}

// runQuietly takes steps up to the next decision that is not Covert. Those that are
// have had their answers, which came to nothing, and are not put again.
func (p *Play) runQuietly() {
	for g := p.game; len(g.stack) > 0; {
		step := g.stack[len(g.stack)-1]
		if d, decides := step.(Decision); decides && slices.ContainsFunc(d.Questions(g.position), func(q Question) bool { return q.Mode != Covert }) {
			return
		}
		g.stack = g.stack[:len(g.stack)-1]
		if action, acts := step.(Action); acts {
			action.Do(p)
		}
	}
}

// rewind takes back the moves at some places of the trail. The Retractor is next.
type rewind struct {
	Places []int   `json:"places"`
	News   []Event `json:"news"`
}

func (rewind) StepName() string { return "rewind-moves" }

func (s rewind) Do(p *Play) {
	g, t := p.game, &p.game.trail
	r := g.stack[len(g.stack)-1].(Retractor)
	_, kept := t.part(s.Places)
	position, failed, err := g.View(t.Seat).retrace(r, r.Copy(t.start), kept, g.waiting[t.Seat])
	if err != nil {
		panic(fmt.Sprintf("engine: `%s` could be played again on its author's view, but not in the game: %v", failed.Order, err))
	}
	if g.position, t.Deeds = position, kept; moversOf(kept) == nil {
		t.Deeds, t.start, t.seen = nil, nil, nil
	}
	for _, e := range s.News {
		p.Emit(e)
	}
}
