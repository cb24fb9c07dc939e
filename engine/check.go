package engine

import (
	"errors"
	"slices"

	"github.com/umpire/umpire/engine/orders"
)

// Trial is the outcome of trying a letter.
type Trial struct {
	// Preview shows what the orders would do: paths, costs and odds.
	Preview Visible
	// Problems lists every wrong line. If there is one, nothing may be applied.
	Problems []orders.Problem
}

// trial is the state of a Play that is only trying a letter.
type trial struct {
	author Seat
	// quiet says that no preview is wanted, so that events need not be worded.
	quiet bool
	// moved says that some question has been answered.
	moved bool
	// guessing says that a die, or another seat's choice, has been passed over,
	// so that the position is no longer certain.
	guessing bool
	// followed says that the last turn order was tried just as it is written.
	followed bool
	problems []orders.Problem
}

// foresee judges an answer that the trial will not run, since its question hangs
// on a die.
func (t *trial) foresee(d Decision, v View, answer orders.Order) {
	seer, sees := d.(Foreseer)
	if !sees || !t.followed {
		return
	}
	for _, branch := range answer.Branches() {
		if err := seer.Foresee(v, branch); err != nil {
			t.refuse(answer, err)
		}
	}
}

// tryBranches judges both branches of a turn order whose condition hangs on a die,
// for the mistakes that no die could mend.
func (t *trial) tryBranches(d Decision, v View, q Question, o orders.Order) {
	if t.followed = o.If == nil; o.If == nil || !t.guessing {
		return
	}
	for _, branch := range o.Branches() {
		if !slices.Contains(q.Verbs, branch.Verb) {
			t.refuse(o, v.rules.Untimely(v, branch))
			continue
		}
		branch.Regardless = false
		var refusal *Refusal
		if _, err := readTurnOrder(d, v, q, branch); errors.As(err, &refusal) && refusal.Lasting {
			t.refuse(o, err)
		}
	}
}

// refuse keeps the first reason against each line.
func (t *trial) refuse(o orders.Order, err error) {
	t.followed = t.followed && o.Role != orders.Turn
	if !slices.ContainsFunc(t.problems, func(p orders.Problem) bool { return p.Line == o.Line && p.Text == o.Text }) {
		t.problems = append(t.problems, orders.Problem{Line: o.Line, Text: o.Text, Reason: sentence(err)})
	}
}

// Check tries a letter's orders by running the real steps on a game built from
// the view. It can therefore reveal nothing that the seat does not know.
func (v View) Check(letter []orders.Order) Trial { return v.try(&trial{author: v.seat}, letter) }

// problems is Check without the preview.
func (v View) problems(letter []orders.Order) []orders.Problem {
	return v.try(&trial{author: v.seat, quiet: true}, letter).Problems
}

func (v View) try(t *trial, letter []orders.Order) Trial {
	letter = v.declineOffer(v.spellOutDefault(letter))
	var sound []orders.Order
	for _, o := range letter {
		if err := v.vet(o); err != nil {
			t.refuse(o, err)
		} else {
			sound = append(sound, o)
		}
	}
	plots := v.readPlots(sound, t.refuse)
	g := blankGame(v.rules, v.position.SeenBy(v.seat))
	g.stack, g.PlayerTurn, g.Resigned, g.trail = slices.Clone(v.stack), v.playerTurn, v.resigned, v.trail
	g.waiting[v.seat], g.standing[v.seat] = sequence(sound), amendStanding(v.standing, sound)
	t.refuseExcess(g.standing[v.seat], sound)
	g.drafts[v.seat], g.sealed[v.seat] = amendDrafts(v.drafts, plots), v.sealed
	_, plotting := phaseOn(v.stack)
	g.riding[v.seat] = plotting && hasTurnOrder(sound)
	g.tried = true
	p := &Play{game: g, trial: t}
	p.previewPlots(v, plots)
	p.run()
	t.refuseLeftovers(g, plotting && g.Phases == 0)
	slices.SortStableFunc(t.problems, func(a, b orders.Problem) int { return a.Line - b.Line })
	return Trial{Preview: VisibleTo(v.seat, withoutPlaceholders(p.events)), Problems: t.problems}
}

func (v View) vet(o orders.Order) error {
	if v.verdict != nil {
		return errors.New("the game is over, and takes no more orders")
	}
	if o.Role == orders.Plot {
		return nil // readPlots judges it with the lines above it
	}
	if o.If != nil {
		if _, err := v.rules.Holds(v, *o.If); err != nil {
			return err
		}
		if err := v.rules.Vet(v, o); err != nil {
			return err
		}
	}
	for _, branch := range o.Branches() {
		if err := v.rules.Vet(v, branch); err != nil {
			return err
		}
	}
	return nil
}

// refuseLeftovers objects to the orders that the trial never reached. Answers
// may wait for their question, unless another question is open and unanswered.
// due says that the trial is still in the plotting phase in which it began.
func (t *trial) refuseLeftovers(g *Game, due bool) {
	if g.Verdict != nil {
		return // the letter wins the game before its end
	}
	v := g.View(t.author)
	_, asked := g.Question(t.author)
	if _, plotting := phaseOn(g.stack); plotting && !due {
		asked = false // the author has yet to be asked
	}
	for _, o := range g.waiting[t.author] {
		if o.Role == orders.Turn || asked && len(t.problems) == 0 {
			t.refuse(o, v.untimely(o.Branches()[0], due))
			if asked {
				return
			}
		}
	}
}

// sequence returns the orders of a letter that run one after another.
func sequence(letter []orders.Order) []orders.Order {
	return slices.DeleteFunc(slices.Clone(letter), func(o orders.Order) bool { return o.Role > orders.Answer })
}

func withoutPlaceholders(events []Event) []Event {
	return slices.DeleteFunc(events, func(e Event) bool { return e.Kind == turnEnded })
}
