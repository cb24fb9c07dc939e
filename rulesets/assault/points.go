package assault

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// leastPoints is what a side may always spend on units that have no headquarters to draw on [4.B.4].
const leastPoints = 2

// newPurse returns the points of the phasing side, from the lowest headquarters up [4.B] [5].
// They are spent in that order, so that those of widest use are kept longest.
func (b *Board) newPurse() (p Purse) {
	side := b.phasing()
	var plans []Source
	for u := range b.army(side) {
		spender := u
		if u.Role == kit.TOC && u.eliminated() { // [6.B.3]
			spender = b.staff(u.Commands().HQ)
		}
		if !u.IsStaff() || spender == nil || !b.inPlay(spender) || b.morale(spender) == Broken {
			continue
		}
		s := Source{Unit: spender.ID, Points: u.Rating.Command, Eye: b.commandEye(spender)}
		switch {
		case u.eliminated() || u.Task == Executing:
			s.Points, s.Plans = u.Saved, u.ID
			plans = append(plans, s)
		case u.Task == Planning:
		default:
			p.Sources = append(p.Sources, s)
		}
	}
	slices.SortStableFunc(p.Sources, func(x, y Source) int { return int(b.unit(x.Unit).Commands().Level - b.unit(y.Unit).Commands().Level) })
	rest := slices.Concat([]Source{{Points: side.OffBoard}}, plans, []Source{{Points: leastPoints - side.OffBoard, Default: true}}) // [4.B.3]
	p.Sources = append(p.Sources, those(rest, func(s Source) bool { return s.Points > 0 })...)
	return p
}

func (b *Board) sourceName(s Source) string {
	switch {
	case s.Plans != 0:
		return "the plan of " + b.unit(s.Plans).Name
	case s.Unit != 0:
		return b.unit(s.Unit).Name
	case s.Default:
		return "the default"
	}
	return "off the map"
}

// chargeFor returns what it costs to give some units one order: a point from a source over them all
// that sees any of some hexes, or else two [4.C]. Those from off the map see nothing.
func (b *Board) chargeFor(rule, what string, units []*Unit, seen ...hex.Hex) Charge {
	c := Charge{Rule: rule, What: what}
	for i, s := range b.Purse.Sources {
		if !every(units, func(u *Unit) bool { return b.drawsOn(u, s) }) {
			continue
		}
		c.Over |= 1 << i
		if s.Unit != 0 && slices.ContainsFunc(seen, func(h hex.Hex) bool { return h != hex.None && b.sees(s.Eye, h) }) {
			c.Sees |= 1 << i
		}
	}
	return c
}

// drawsOn reports whether a source may spend points on a unit [4.C].
func (b *Board) drawsOn(u *Unit, s Source) bool {
	if s.Default {
		return !slices.ContainsFunc(b.Purse.Sources, func(other Source) bool { return other.Unit != 0 && other.Points > 0 && b.drawsOn(u, other) })
	}
	return s.Unit == 0 || b.isUnder(u, b.unit(s.Unit).Commands())
}

// beginnings lists where some units began the phase, which is when their points are allotted [5].
func beginnings(units []*Unit) (hexes []hex.Hex) {
	for _, u := range units {
		hexes = once(hexes, u.Began)
	}
	return hexes
}

// exempt reports whether a unit moves and changes formation without points [4.D.1].
func (b *Board) exempt(u *Unit) bool {
	return u.Role != kit.Troops || u.Recon || slices.ContainsFunc(b.passengers(u), func(load *Unit) bool { return load.Role != kit.Troops })
}

// isHQ reports whether a counter is a headquarters, or carries one.
func (b *Board) isHQ(u *Unit) bool {
	return u.Role == kit.HQ || slices.ContainsFunc(b.passengers(u), func(load *Unit) bool { return load.Role == kit.HQ })
}

// payForStack charges the units of one hex for an order. Where no headquarters is over them all,
// each company pays for its own.
func (r *reading) payForStack(rule, what string, stack []*Unit) bool {
	if stack = those(stack, func(u *Unit) bool { return !r.exempt(u) }); stack == nil {
		return true
	}
	parts := [][]*Unit{stack}
	if whole := r.chargeFor(rule, "", stack, beginnings(stack)...); !r.Purse.affords(whole) {
		if byCompany := grouped(stack, r.superior); len(byCompany) > 1 {
			parts = byCompany
		}
	}
	return every(parts, func(part []*Unit) bool {
		return r.pay(r.chargeFor(rule, fmt.Sprintf(what, roster.All(part)), part, beginnings(part)...))
	})
}

// payForMove charges a stack for its move [4.C.2]. A unit that changed formation for nothing
// pays for that now, if this parts it from its headquarters [4.D.1].
func (r *reading) payForMove(stack []*Unit) bool {
	if !r.payForParting(func(u *Unit) bool {
		return slices.Contains(stack, u) != slices.Contains(stack, r.body(r.unit(u.Escort)))
	}) {
		return false
	}
	return !stack[0].Combat || slices.ContainsFunc(stack, r.isHQ) || r.payForStack("4.C.2", "to move %s", stack)
}

func (r *reading) payForParting(parts func(*Unit) bool) bool {
	parted := r.counters(r.side, func(u *Unit) bool { return u.Escort != 0 && parts(u) })
	return every(grouped(parted, func(u *Unit) hex.Hex { return u.Hex }), func(stack []*Unit) bool {
		paid := r.payForStack("4.D.1", "for the change of formation of %s, now apart from the headquarters", stack)
		if paid {
			r.add(payment{Purse: r.Purse, Released: idsOf(stack)})
		}
		return paid
	})
}

// bill is what one order comes to.
type bill struct {
	// purse is as it was before the order.
	purse   Purse
	charges []Charge
	short   bool
}

// pay meets a charge, and reports whether the deed may follow. In a check it always may, so that
// the refusal can give the sum of the whole order.
func (r *reading) pay(c Charge) bool {
	if r.Turn == 0 {
		return true
	}
	purse, met := r.Purse.with(c)
	r.bill.charges = append(r.bill.charges, c)
	switch {
	case met:
		r.add(payment{Purse: purse, New: true})
	case r.lenient:
		r.note("Not done", r.refuseBill(bill{purse: r.Purse, charges: []Charge{c}}))
		return false
	default:
		r.bill.short = true
	}
	return true
}

// refuseBill gives the sums of an order that costs more than there is.
func (b *Board) refuseBill(bill bill) error {
	var items, funds []string
	var over uint64
	cost, have, left := 0, 0, bill.purse.left()
	for _, c := range bill.charges {
		// A source that sees the unit is of no use once it has nothing left.
		price, why := 2, c.Why
		for i := range left {
			if c.Sees&(1<<i) != 0 && left[i] > 0 && price == 2 {
				price, left[i] = 1, left[i]-1
			}
		}
		if price == 2 && why == "" {
			why = ", unseen by any headquarters with a point left"
		}
		items, cost, over = append(items, fmt.Sprintf("%d %s%s", price, c.What, why)), cost+price, over|c.Over
	}
	for i, points := range bill.purse.left() {
		if s := bill.purse.Sources[i]; over&(1<<i) != 0 {
			funds, have = append(funds, fmt.Sprintf("%s %d of %d", b.sourceName(s), points, s.Points)), have+points
		}
	}
	if funds == nil {
		funds = []string{"no headquarters over them has any"}
	}
	usable := "for those units"
	if have >= cost {
		usable = "in all, but not where they are needed"
	}
	return engine.Refuse(bill.charges[0].Rule, "This costs %s (%s), and you have %d left %s (%s)", orders.Counted(cost, "operations point"),
		strings.Join(items, "; "), have, usable, strings.Join(funds, ", ")).Try("%s", b.thrift())
}

func (b *Board) thrift() string {
	const cure = "Leave out this or an earlier order. A move is free in march formation, or stacked with a headquarters"
	if b.phasing().Soviet() {
		return cure + ", and with `drill` a whole company or battalion pays once."
	}
	return cure + "."
}

// payment takes operations points.
type payment struct {
	// Purse is what they leave. Its last charge is New, unless the payment only frees some units from their Escort.
	Purse    Purse        `json:"purse"`
	New      bool         `json:"new,omitzero"`
	Released []kit.UnitID `json:"released,omitempty"`
}

func (payment) StepName() string { return "payment" }

func (s payment) assume(b *Board) {
	b.Purse = s.Purse
	for _, u := range b.units(s.Released) {
		u.Escort = 0
	}
}

func (s payment) Do(p *engine.Play) {
	f := fieldOf(p)
	if s.assume(f.Board); !s.New {
		return
	}
	c := s.Purse.Charges[len(s.Purse.Charges)-1]
	var payers []string
	for _, i := range c.Paid {
		payers = once(payers, f.sourceName(s.Purse.Sources[i]))
	}
	f.confide(f.phasing(), "%s from %s %s.", orders.Counted(len(c.Paid), "point"), orders.List(payers, "and"), c.What)
}

// purseWords says what each source has left.
func (b *Board) purseWords() string {
	var parts []string
	for i, points := range b.Purse.left() {
		s := b.Purse.Sources[i]
		if parts = append(parts, fmt.Sprintf("%s %d", b.sourceName(s), points)); points < s.Points {
			parts[i] += fmt.Sprintf(" of %d", s.Points)
		}
		if s.Default {
			parts[i] += " (for units with no headquarters to draw on)"
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "none")
}

// sources counts those in a set.
func sources(set uint64) int { return bits.OnesCount64(set) }
