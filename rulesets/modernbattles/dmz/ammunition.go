package dmz

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

var (
	depleteVerb = orders.Verb{
		Forms: []string{"deplete UNIT"}, Role: orders.Answer,
		Help:     "In DMZ, says which northern gun runs out of ammunition if the attack above it throws a 6. Write it below an attack, or when asked.",
		Examples: []string{"deplete G2"},
	}
	depletePolicy = orders.Policy{
		Kind: "deplete", Answers: []string{"spare UNIT...", "first UNIT..."},
		Help:     "In DMZ, which gun runs out of ammunition: the named ones last or first. The default gives up the weakest.",
		Examples: []string{"standing deplete spare Hv1, Hv2"},
	}
)

// dryDie is the roll on which a gun runs out of ammunition [18.0].
const dryDie = 6

// depletion looks at a combat as its die falls, before any gun retreats or advances.
func (r *rules) depletion(b *mb.Board) []engine.Step {
	c := b.Combat
	if b.Phasing != r.north || c.Die != dryDie || !r.Scenario.Uses(ammunitionRule) {
		return nil
	}
	guns := slices.DeleteFunc(slices.Concat(c.Attackers, c.Guns), func(id mb.UnitID) bool { return b.Unit(id).Type != mb.Artillery })
	if len(guns) == 0 || slices.ContainsFunc(guns, func(id mb.UnitID) bool { return !r.southKorea.Contains(b.Unit(id).Hex) }) {
		return nil
	}
	return []engine.Step{runDry{Guns: guns}}
}

// runDry costs the North one of the guns of an attack, of those that outlived it [18.0].
type runDry struct {
	Guns []mb.UnitID `json:"guns"`
}

func (runDry) StepName() string { return "run-dry" }

func (s runDry) Do(p *engine.Play) {
	b := mb.BoardOf(p)
	switch left := slices.DeleteFunc(slices.Clone(s.Guns), func(id mb.UnitID) bool { return b.Unit(id).Is(mb.Gone) }); len(left) {
	case 0:
	case 1:
		p.Push(deplete{Gun: left[0]})
	default:
		p.Push(depletionChoice{Guns: left})
	}
}

// depletionChoice asks the North which.
type depletionChoice runDry

func (depletionChoice) StepName() string { return "depletion-choice" }

func (c depletionChoice) guns(b *mb.Board) []*mb.Unit {
	return b.Where(func(u *mb.Unit) bool { return slices.Contains(c.Guns, u.ID) })
}

func (c depletionChoice) Questions(position engine.Position) []engine.Question {
	b := position.(*mb.Board)
	q := engine.Question{Seat: b.Setup().Seat(b.Phasing), Kind: depletePolicy.Kind, Mode: engine.Choice, Verbs: []string{depleteVerb.Name()}}
	for _, gun := range c.guns(b) {
		q.About = append(q.About, gun.Name, gun.Label, gun.Hex.String())
	}
	return []engine.Question{q}
}

func (c depletionChoice) Default(v engine.View, _ engine.Question) []engine.Step {
	b, _ := mb.Seen(v)
	return []engine.Step{deplete{Gun: weakest(c.guns(b)).ID}}
}

func weakest(guns []*mb.Unit) *mb.Unit {
	worth := func(u *mb.Unit) int { return 1000*u.Attack + 100*u.FPF + u.Range }
	return slices.MinFunc(guns, func(x, y *mb.Unit) int { return worth(x) - worth(y) })
}

func (c depletionChoice) Read(v engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	b, side := mb.Seen(v)
	guns := c.guns(b)
	named := slices.Concat(o.Units(""), o.Units("first"), o.Units("spare"))
	offered := slices.DeleteFunc(slices.Clone(guns), func(gun *mb.Unit) bool {
		return o.Has("spare") == slices.ContainsFunc(named, func(name string) bool {
			u, err := b.Find(side, name)
			return err == nil && u == gun
		})
	})
	switch {
	case len(offered) > 0:
		guns = offered
	case o.Role != orders.Standing:
		return engine.Answer{}, engine.Refuse("18.0", "The gun that runs dry must be one of %s", roster.All(guns)).Try("`deplete %s` would do.", weakest(guns))
	}
	return engine.Then(deplete{Gun: weakest(guns).ID})
}

// Request puts that question, the only one that DMZ adds.
func (r *rules) Request(v engine.View) mb.Request {
	b, _ := mb.Seen(v)
	decision, _, _ := v.Asked()
	guns := decision.(depletionChoice).guns(b)
	request := mb.Request{Wanted: "choose the gun that runs dry"}
	request.Say("Your attack threw a %d with all its guns south of the DMZ, so one of %s is out of ammunition for good [18.0].", dryDie, roster.All(guns))
	request.Show("deplete %s", weakest(guns))
	return request
}

// deplete takes a gun out of play. It is no loss for the victory conditions.
type deplete struct {
	Gun mb.UnitID `json:"gun"`
}

func (deplete) StepName() string { return "deplete" }

func (s deplete) Do(p *engine.Play) {
	r, b := inPlay(p)
	gun := b.Unit(s.Gun)
	p.Announce(engine.Detail, r.Seat(gun.Side), []hex.Hex{gun.Hex}, "%s runs out of ammunition in %s, and is out of play [18.0]", gun, gun.Hex)
	b.Remove(gun, mb.Removed)
}
