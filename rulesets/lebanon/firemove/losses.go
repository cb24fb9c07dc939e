package firemove

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
)

// loseStep takes a step from one of some units, which the leader of the combat chooses [8.2.4].
type loseStep struct {
	Units []UnitID `json:"units"`
}

func (loseStep) StepName() string { return "lose-step" }

func (s loseStep) Do(p *engine.Play) {
	if len(s.Units) == 1 {
		p.Push(reduceUnit{Unit: s.Units[0]})
		return
	}
	p.Push(lossChoice(s))
}

// lossChoice is that question.
type lossChoice loseStep

func (lossChoice) StepName() string { return "loss-choice" }

func (c lossChoice) Questions(position engine.Position) []engine.Question {
	b := position.(*Board)
	return []engine.Question{{Seat: b.Acting, Kind: "lose", Mode: engine.Choice, Verbs: []string{"lose"}, About: About(b.units(c.Units))}}
}

func weakestFirst(x, y *Unit) int {
	return cmp.Or(x.face().Attack-y.face().Attack, x.face().Defense-y.face().Defense)
}

// leastLoss returns the weakest of the units that would survive a loss, or else the weakest.
func leastLoss(units []*Unit) *Unit {
	return slices.MinFunc(units, func(x, y *Unit) int { return cmp.Or(y.Steps()-x.Steps(), weakestFirst(x, y)) })
}

func (c lossChoice) Default(v engine.View, _ engine.Question) []engine.Step {
	return []engine.Step{reduceUnit{Unit: leastLoss(Seen(v).units(c.Units)).ID}}
}

func (c lossChoice) Read(v engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	units := Seen(v).units(c.Units)
	if o.Has("weakest") {
		return engine.Then(reduceUnit{Unit: slices.MinFunc(units, weakestFirst).ID})
	}
	if spared := o.Units("spare"); spared != nil {
		if others := lists.Where(units, func(u *Unit) bool { return !u.namedIn(spared) }); others != nil {
			units = others
		}
		return engine.Then(reduceUnit{Unit: leastLoss(units).ID})
	}
	for _, name := range slices.Concat(o.Units(""), o.Units("first")) {
		if named := lists.Where(units, func(u *Unit) bool { return u.namedIn([]string{name}) }); named != nil {
			return engine.Then(reduceUnit{Unit: named[0].ID})
		}
	}
	return engine.Answer{}, engine.Refuse("8.2.4", "The loss falls on a unit of this combat").Try("Name %s.", roster.Any(units))
}

// reduceUnit turns a unit over, or eliminates one that has a single step left [8.2.4].
type reduceUnit struct {
	Unit UnitID `json:"unit"`
	// Why continues the sentence that reports it.
	Why string `json:"why,omitempty"`
}

func (reduceUnit) StepName() string { return "reduce" }

func (s reduceUnit) Do(p *engine.Play) {
	u := BoardOf(p).Unit(s.Unit)
	if u.Steps() == 1 {
		eliminateUnit(s).Do(p)
		return
	}
	u.Status |= Reduced
	p.Announce(engine.Detail, u.Seat(), groundOf(u), "%s is reduced to %s%s", u, u.face(), s.Why)
}

// eliminateUnit takes a unit out of the game, whatever steps it has.
type eliminateUnit reduceUnit

func (eliminateUnit) StepName() string { return "eliminate" }

func (s eliminateUnit) Do(p *engine.Play) {
	b := BoardOf(p)
	u, c := b.Unit(s.Unit), &b.Combat
	p.Announce(engine.Detail, u.Seat(), groundOf(u), "%s eliminated%s", u, s.Why)
	b.Put(u, hex.None)
	if u.Status |= Eliminated; b.rules.terms != nil {
		b.rules.terms.Eliminated(&b.Tally, u.forVictory())
	}
	if u.Side() != b.Phasing {
		u.Victor = c.Credit + 1
	} else if !c.Bombardment {
		u.Victor = b.Defender(c).Nation.ID + 1
	}
}

func groundOf(u *Unit) []hex.Hex {
	if u.Hex == hex.None {
		return nil
	}
	return []hex.Hex{u.Hex}
}
