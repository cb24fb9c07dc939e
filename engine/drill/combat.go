package drill

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

func (b *board) mayAttack(u *unit, target hex.Hex) error {
	switch err, enemy := u.mayAct(), b.at(target); {
	case err != nil:
		return err
	case u.Attacked:
		return engine.Refuse("4.1", "%s has already attacked", u.Handle)
	case enemy == nil || enemy.Seat == u.Seat:
		return engine.Refuse("4.2", "there is no enemy in %s", target)
	case !u.Hex.Touches(target):
		return engine.Refuse("4.3", "%s in %s is not next to %s", u.Handle, u.Hex, target)
	}
	return nil
}

func beats(die, differential int) bool { return die+differential >= 4 }

type combat struct {
	Unit string  `json:"unit"`
	Hex  hex.Hex `json:"hex"`
}

func (combat) StepName() string { return "combat" }

func (s combat) Do(p *engine.Play) {
	b := inPlay(p)
	u, enemy, where := b.unit(s.Unit), b.at(s.Hex), []hex.Hex{s.Hex}
	u.Attacked = true
	p.Announce(engine.Attacked, u.Seat, where, "%s attacks %s in %s.", u.Handle, enemy.Handle, s.Hex)
	die, rolled := p.Roll(6)
	if !rolled {
		return
	}
	reveal(p, u)
	reveal(p, enemy)
	differential, result := u.Strength-enemy.Strength, "no effect"
	if beats(die, differential) {
		result = "defender retreats"
	}
	p.Announce(engine.Fought, u.Seat, where, "%d against %d, die %d: %s.", u.Strength, enemy.Strength, die, result)
	switch {
	case result == "no effect":
	case len(seenBy(b, enemy.Seat).exits(s.Hex)) == 0:
		eliminate(p, enemy)
		p.Push(advance(s))
	default:
		p.Push(retreat{enemy.Handle, u.Hex, differential}, advance(s))
	}
}

type retreat struct {
	Unit         string  `json:"unit"`
	AwayFrom     hex.Hex `json:"away_from"`
	Differential int     `json:"differential"`
}

func (retreat) StepName() string { return "retreat" }

func (s retreat) Questions(position engine.Position) []engine.Question {
	u := position.(*board).unit(s.Unit)
	return []engine.Question{{
		Seat: u.Seat, Kind: "retreat", Mode: engine.Choice, Verbs: []string{"retreat"},
		About: []string{u.Handle, u.Hex.String()}, Facts: map[string]int{"differential": s.Differential},
	}}
}

func (s retreat) exits(v engine.View) []hex.Hex { return seen(v).exits(seen(v).unit(s.Unit).Hex) }

func (s retreat) to(h hex.Hex) engine.Step { return shift{s.Unit, h, "retreats"} }

func (s retreat) Read(v engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	exits := s.exits(v)
	if o.Role == orders.Standing {
		goal := o.Hexes("toward")[0]
		return engine.Then(s.to(goal.Nearest(exits)))
	}
	if !strings.EqualFold(o.Value(orders.Unit), s.Unit) {
		return engine.Answer{}, engine.ErrOtherQuestion
	}
	h := o.Hexes("")[0]
	if !slices.Contains(exits, h) {
		return engine.Answer{}, engine.Refuse("4.4", "%s cannot retreat to %s", s.Unit, h).Try("It can reach %s.", hex.Join(exits, ", "))
	}
	return engine.Then(s.to(h))
}

func (s retreat) Default(v engine.View, _ engine.Question) []engine.Step {
	return []engine.Step{s.to(slices.MaxFunc(s.exits(v), func(a, b hex.Hex) int { return a.Distance(s.AwayFrom) - b.Distance(s.AwayFrom) }))}
}

type advance struct {
	Unit string  `json:"unit"`
	Hex  hex.Hex `json:"hex"`
}

func (advance) StepName() string { return "advance" }

func (s advance) Questions(position engine.Position) []engine.Question {
	return []engine.Question{{
		Seat: position.(*board).unit(s.Unit).Seat, Kind: "advance", Mode: engine.Offer,
		Verbs: []string{"advance"}, About: []string{s.Unit, s.Hex.String()},
	}}
}

func (s advance) Read(_ engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	if o.Role != orders.Standing && !strings.EqualFold(o.Value(orders.Unit), s.Unit) {
		return engine.Answer{}, engine.ErrOtherQuestion
	}
	return engine.Then(shift{s.Unit, s.Hex, "advances"})
}

func (advance) Default(engine.View, engine.Question) []engine.Step { return nil }

// shift carries out a retreat or an advance. Neither draws fire.
type shift struct {
	Unit string  `json:"unit"`
	Hex  hex.Hex `json:"hex"`
	Verb string  `json:"verb"`
}

func (shift) StepName() string { return "shift" }

func (s shift) Do(p *engine.Play) { goTo(p, inPlay(p).unit(s.Unit), s.Hex, engine.Detail, s.Verb) }
