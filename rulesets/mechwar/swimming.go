package mechwar

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

var snorkelVerb = orders.Verb{
	Forms:    []string{"snorkel UNIT... off"},
	Help:     "Has vehicles that began with snorkels drop them for good, before they move. Until then they keep to column, and cannot overwatch.",
	Examples: []string{"snorkel 5A off"},
}

// fastSwimCost is what water costs a fast swimmer [24.44] [24.45].
const fastSwimCost = 3

var (
	barRiver   = &barrier{"6.9", "a river with no bridge"}
	barNoSwim  = &barrier{"24.41", "water, which it could swim in a game with the option `" + kit.OptionRiverCrossing + "`"}
	barDeep    = &barrier{"24.5", "water too deep for snorkels"}
	barSnorkel = &barrier{"24.52", "its snorkels, with which it enters woods and towns only by road"}
	jamAfloat  = &jam{"201.33", "it is afloat"}
)

// swim prices a step into or over water, by a unit with no bridge to use. A river takes an
// ordinary swimmer its whole move, and so does each hex of a lake or the canal [24.42] [24.43] [201.32].
func (b *Board) swim(u *Unit, snorkels bool, otherwise *barrier) (s step) {
	switch {
	case u.Swims == kit.NoSwimmer && !u.Snorkel:
		s.bar = otherwise
	case !b.Uses(kit.OptionRiverCrossing):
		s.bar = barNoSwim
	case u.Swims == kit.FastSwimmer:
		s = step{cost: fastSwimCost, swims: true}
	case u.Swims == kit.Swimmer || snorkels: // [24.51]
		s = step{cost: b.allowance(u, charge), swims: true, paid: true}
	default:
		s.bar = barDeep
	}
	return s
}

// launch prices a step into a hex of a lake or the canal. Snorkels are of no use in either [201.35].
func (b *Board) launch(u *Unit, water terrain.Kind) step {
	if water == kit.Lake {
		return b.swim(u, false, barGround)
	}
	s := b.swim(u, false, barCanal)
	if s.swims {
		s.cost = b.allowance(u, charge) // even for a fast swimmer [201.32]
	}
	return s
}

// afloat reports whether a unit is swimming in a lake or the canal.
func (b *Board) afloat(u *Unit) bool { return u.Swimming && b.IsWater(u.Hex) }

// ashore refuses a unit that is afloat something which takes dry land [201.33].
func (b *Board) ashore(u *Unit, deed string) error {
	if b.afloat(u) {
		return mishap{engine.Refuse("201.33", "%s is afloat, and cannot %s", u, deed).Try("Move it to the bank first.")}
	}
	return nil
}

func (r *reading) readSnorkel() error {
	return r.each(func(u *Unit) error {
		switch {
		case !u.Snorkeled:
			return engine.Refuse("24.55", "%s did not begin the game with snorkels", u).Try("Leave it out.")
		case !u.Snorkel:
			return mishap{engine.Refuse("24.54", "%s has no snorkels left", u).Try("Leave it out.")}
		case u.Spent > 0 && !u.Swimming: // [24.51]
			return engine.Refuse("24.54", "%s can drop its snorkels only before it moves, or on crossing a river", u).Try("Put this order above its move.")
		}
		return nil
	}, func(u *Unit) deed { return dropSnorkel{Unit: u.ID} })
}

type dropSnorkel struct {
	Unit kit.UnitID `json:"unit"`
}

func (dropSnorkel) StepName() string { return "drop-snorkel" }

func (s dropSnorkel) assume(b *Board) { b.unit(s.Unit).Snorkel = false }

func (s dropSnorkel) Do(p *engine.Play) {
	f := fieldOf(p)
	s.assume(f.Board)
	f.report(f.unit(s.Unit), "%s drops its snorkels.", f.unit(s.Unit))
}
