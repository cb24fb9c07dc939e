package assault

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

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

// price returns what a charge would cost if no source ran short, and why if that is more than a point.
func (p Purse) price(c Charge) (points int, why string) {
	plenty, alone, seen := make([]int, len(p.Sources)), []Charge{c}, false
	for i, s := range p.Sources {
		if s.Points > 0 {
			plenty[i], seen = 2*len(c.parts()), seen || c.Sees&(1<<i) != 0
		}
	}
	if points = 2; share(alone, plenty) {
		points = len(alone[0].Paid)
	}
	switch {
	case points == 1:
		return points, ""
	case c.Why != "":
		return points, c.Why
	case seen:
		return points, ", under different headquarters"
	}
	return points, ", unseen by any headquarters"
}

// refuseBill gives the sums of an order that costs more than there is.
func (b *Board) refuseBill(bill bill) error {
	var items, funds []string
	var payers uint64
	cost, have := 0, 0
	for _, c := range bill.charges {
		price, why := bill.purse.price(c)
		items, cost, payers = append(items, fmt.Sprintf("%d %s%s", price, c.What, why)), cost+price, payers|c.payers()
	}
	for i, points := range bill.purse.left() {
		if s := bill.purse.Sources[i]; payers&(1<<i) != 0 {
			funds, have = append(funds, fmt.Sprintf("%s %d of %d", b.sourceName(s), points, s.Points)), have+points
		}
	}
	means := fmt.Sprintf("you have %d left for those units (%s)", have, strings.Join(funds, ", "))
	switch {
	case funds == nil:
		means = "nothing that is over those units has points for it"
	case have >= cost:
		means = fmt.Sprintf("the %d that you have left (%s) cannot meet it, since each source pays only for its own units, and double for any that it does not see",
			have, strings.Join(funds, ", "))
	}
	rule := bill.charges[0].Rule
	return engine.Refuse(rule, "This costs %s (%s), and %s", orders.Counted(cost, "operations point"), strings.Join(items, "; "), means).
		Try("%s%s", bill.purse.savings(payers), b.thrift(rule))
}

// savings names the earlier charges that some sources have paid.
func (p Purse) savings(payers uint64) string {
	var spent []string
	for _, c := range p.Charges {
		if n := len(lists.Where(c.Paid, func(i int) bool { return payers&(1<<i) != 0 })); n > 0 {
			spent = append(spent, fmt.Sprintf("%d %s", n, c.What))
		}
	}
	if spent == nil {
		return "Ask for less."
	}
	return "Ask for less, here or in what is charged already (" + strings.Join(spent, "; ") + ")."
}

// thrift says how units could move for less, if that is what a case charges for.
func (b *Board) thrift(rule string) string {
	const cure = " A move is free in march formation, or stacked with a headquarters"
	switch {
	case rule != "4.C.2" && rule != "4.D.1":
		return ""
	case b.phasing().Soviet():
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
	before := f.Purse.Charges
	if s.assume(f.Board); !s.New {
		return
	}
	earlier, c := s.Purse.Charges[:len(s.Purse.Charges)-1], s.Purse.Charges[len(s.Purse.Charges)-1]
	var payers []string
	for _, i := range c.Paid {
		payers = once(payers, f.sourceName(s.Purse.Sources[i]))
	}
	text := fmt.Sprintf("%s from %s %s", orders.Counted(len(c.Paid), "point"), orders.List(payers, "and"), c.What)
	switch {
	case len(earlier) < len(before):
		text += ", in place of what that hex has paid"
	case !slices.EqualFunc(earlier, before, func(x, y Charge) bool { return slices.Equal(x.Paid, y.Paid) }):
		text += ". The earlier charges are shared out anew, which leaves " + f.purseWords()
	}
	f.confide(f.phasing(), "%s.", text)
}
