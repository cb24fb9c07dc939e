package modernbattles

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
)

// eliminateUnits takes units off the map for good.
type eliminateUnits struct {
	Units []UnitID `json:"units"`
	// Why completes "A is eliminated", and may be empty.
	Why string `json:"why,omitempty"`
}

// Eliminate returns the step that takes units off the map as losses. why completes
// "A is eliminated in 0101", and may be empty.
func Eliminate(why string, units ...*Unit) engine.Step {
	return eliminateUnits{Units: idsOf(units), Why: why}
}

func (eliminateUnits) StepName() string { return "eliminate" }

func (s eliminateUnits) Do(p *engine.Play) {
	b := BoardOf(p)
	for _, u := range b.units(s.Units) {
		p.Announce(engine.Detail, b.seat(u.Side), []hex.Hex{u.Hex}, "%s is eliminated in %s%s", b.called(u), u.Hex, s.Why)
		b.Remove(u, Eliminated)
	}
}

// losses is a debt that a side pays with units of its choice.
type losses struct {
	Side  Side     `json:"side"`
	Units []UnitID `json:"units"`
	// Need is in printed attack strength [7.65], or with Crowding in units.
	Need     int    `json:"need"`
	Crowding bool   `json:"crowding,omitempty"`
	Case     string `json:"case"`
	// Least is the lowest strength that a unit counts as.
	Least int `json:"least,omitempty"`
}

// exchange returns the steps in which the attacker pays for an exchange [7.65].
func (b *Board) exchange(c Combat) []engine.Step {
	rules := b.rules.exclusive.Exchanges()
	debt := losses{Side: b.Phasing, Units: c.Attackers, Need: b.printedDefense(c, rules.Least), Case: "7.65", Least: rules.Least}
	first := slices.DeleteFunc(b.units(c.Attackers), func(u *Unit) bool { return rules.First == nil || !rules.First(u.Counter) })
	switch paid := debt.total(first); {
	case len(first) == 0:
	case paid >= debt.Need:
		debt.Units, debt.Case = idsOf(first), rules.FirstCase
	default:
		debt.Units = slices.DeleteFunc(slices.Clone(debt.Units), func(id UnitID) bool { return slices.Contains(first, b.Unit(id)) })
		debt.Need -= paid
		return []engine.Step{debt.pay(first), takeLosses{debt}}
	}
	return []engine.Step{takeLosses{debt}}
}

// worth returns how much of the debt a unit pays.
func (l losses) worth(u *Unit) int {
	if l.Crowding {
		return 1
	}
	return max(l.Least, u.printed.Attack)
}

func (l losses) total(units []*Unit) int {
	sum := 0
	for _, u := range units {
		sum += l.worth(u)
	}
	return sum
}

func (l losses) pay(units []*Unit) engine.Step {
	if l.Crowding {
		return eliminateUnits{Units: idsOf(units), Why: ", over the stacking limit [" + l.Case + "]"}
	}
	return eliminateUnits{Units: idsOf(units), Why: ", in exchange"}
}

// cheapest returns the units that pay the debt at the least total price.
func (l losses) cheapest(b *Board, price func(*Unit) int) []*Unit {
	type payment struct {
		price int
		units []*Unit
	}
	best := make([]*payment, l.Need+1) // by how much is paid, up to the need
	best[0] = &payment{}
	for _, u := range b.units(l.Units) {
		for paid := l.Need - 1; paid >= 0; paid-- {
			reached := min(l.Need, paid+l.worth(u))
			if best[paid] != nil && (best[reached] == nil || best[paid].price+price(u) < best[reached].price) {
				best[reached] = &payment{best[paid].price + price(u), lists.With(best[paid].units, u)}
			}
		}
	}
	if best[l.Need] == nil {
		return b.units(l.Units)
	}
	return best[l.Need].units
}

// Prices of a unit, for the ways of choosing losses.
func byStrength(u *Unit) int { return 100*u.Attack + u.Defense }
func byNumber(u *Unit) int   { return 10_000 + byStrength(u) }

// takeLosses asks the owner which units to lose, if he has a choice.
type takeLosses struct{ losses }

func (takeLosses) StepName() string { return "take-losses" }

func (s takeLosses) Do(p *engine.Play) {
	b := BoardOf(p)
	units := b.units(s.Units)
	if s.Need > 0 && slices.ContainsFunc(units, func(u *Unit) bool { return s.worth(u) > 0 && s.total(units)-s.worth(u) >= s.Need }) {
		p.Push(lossChoice(s))
		return
	}
	p.Push(s.pay(s.cheapest(b, byNumber)))
}

// lossChoice is that question.
type lossChoice struct{ losses }

func (lossChoice) StepName() string { return "loss-choice" }

func (l lossChoice) Questions(position engine.Position) []engine.Question {
	b := position.(*Board)
	return []engine.Question{{
		Seat: b.seat(l.Side), Kind: "lose", Mode: engine.Choice, Verbs: []string{"lose"}, About: about(b.units(l.Units)),
	}}
}

func (l lossChoice) Default(v engine.View, _ engine.Question) []engine.Step {
	b, _ := Seen(v)
	return []engine.Step{l.pay(l.cheapest(b, byNumber))}
}

func (l lossChoice) Read(v engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	b, _ := Seen(v)
	if o.Role == orders.Standing {
		return engine.Then(l.pay(l.cheapest(b, func(u *Unit) int {
			switch {
			case o.Has("weakest"):
				return byStrength(u)
			case u.namedIn(o.Units("spare")):
				return 1000 * byNumber(u)
			case u.namedIn(o.Units("first")):
				return 1
			}
			return byNumber(u)
		})))
	}
	units, err := b.findAll(l.Side, o.Units(""))
	if err != nil {
		return engine.Answer{}, err
	}
	cure := "`lose " + roster.List(l.cheapest(b, byNumber)) + "` would do."
	for _, u := range units {
		if !slices.Contains(l.Units, u.ID) {
			return engine.Answer{}, engine.Refuse(l.Case, "The loss must fall on %s, not on %s", roster.Any(b.units(l.Units)), u).Try("%s", cure)
		}
	}
	switch paid := l.total(units); {
	case l.Crowding && paid != l.Need:
		return engine.Answer{}, engine.Refuse(l.Case, "You must lose %s, and this names %d", orders.Counted(l.Need, "unit"), paid).Try("%s", cure)
	case paid < l.Need:
		return engine.Answer{}, engine.Refuse(l.Case, "You must lose an attack strength of %d or more, and this comes to %d", l.Need, paid).Try("%s", cure)
	}
	return engine.Then(l.pay(units))
}
