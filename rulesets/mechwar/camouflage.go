package mechwar

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

var camouflageVerb = orders.Verb{
	Forms:    []string{"camouflage UNIT... off"},
	Help:     "Has units shed the camouflage with which they began, so that they can use searchlights. They cannot put it back.",
	Examples: []string{"camouflage 1A off"},
}

func (r *reading) readCamouflage() error {
	return r.each(func(u *Unit) error {
		switch {
		case u.Camouflaged:
			return nil
		case !u.Force.Camouflaged && !r.Uses(kit.OptionCamouflage):
			return r.needs(kit.OptionCamouflage, "28.0", "camouflage for "+u.Force.Name)
		}
		return mishap{engine.Refuse("28.0", "%s is not camouflaged", u).Try("Leave it out.")}
	}, func(u *Unit) deed { return shedCamouflage{Unit: u.ID} })
}

type shedCamouflage struct {
	Unit kit.UnitID `json:"unit"`
}

func (shedCamouflage) StepName() string { return "shed-camouflage" }

func (s shedCamouflage) assume(b *Board) { b.unit(s.Unit).Camouflaged = false }

func (s shedCamouflage) Do(p *engine.Play) {
	f := fieldOf(p)
	u := f.unit(s.Unit)
	s.assume(f.Board)
	f.confide(u.side(), "%s sheds its camouflage.", u)
	f.lookAfter([]*Unit{u})
}

// camouflageIn returns the highest die that keeps a camouflaged unit hidden in a hex [28.15] [28.16].
func (b *Board) camouflageIn(h hex.Hex) int {
	value := b.Camouflage[b.ground(h).Kind]
	if b.dark() {
		value += 2
	}
	if b.murkIn(h) != kit.NoFog {
		value++
	}
	return value
}

// staysHidden reports whether camouflage saves a counter that would be spotted. One die serves for
// the whole phase [28.11]. It is the owner's secret, or it would show that the counter was in range.
// One that fires or is assaulted is turned up without being looked for, and so has no die [28.12].
func (f *field) staysHidden(u *Unit) bool {
	phase := f.clock() + 1
	switch value := f.camouflageIn(u.Hex); {
	case !u.Camouflaged || value == 0:
		return false
	case u.Overlooked != phase:
		die := f.rollFor(u.side(), false, 1)
		if die > value {
			f.confide(u.side(), "%s camouflage, die %d against %d: seen", u, die, value)
			return false
		}
		f.confide(u.side(), "%s camouflage, die %d against %d: overlooked", u, die, value)
		u.Overlooked = phase
	}
	return true
}
