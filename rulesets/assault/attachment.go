package assault

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// What counts against the limits of cross-attachment, in sections [4.C.4].
const (
	platoonWeight = 3
	companyWeight = 3 * platoonWeight
)

func (r *reading) readAttach() error {
	word := r.order.Units("to")[0]
	host := r.Formation(roster.Bare(word))
	if c := r.Counter(roster.Bare(word)); c != nil && c.IsStaff() {
		host = c.Commands()
	}
	switch {
	case host == nil || host.Level == kit.Regiment || host.Level == kit.Company && r.side.Soviet():
		return engine.Refuse("4.C.4", "Units are cross-attached to a battalion or an American company, and %s is neither", word).Try("Name one, or its headquarters.")
	case host.HQ == nil || r.unit(host.HQ.ID).Absent:
		return engine.Refuse("4.C.4", "You have no headquarters of %s in this game", host).Try("Name one from your roster.")
	}
	if err := r.atOutset("4.C.4", "Units are cross-attached"); err != nil {
		return err
	}
	for _, word := range r.order.Units("") {
		if err := r.excuse(r.attachOne(word, host)); err != nil {
			return err
		}
	}
	return nil
}

// attachOne attaches a whole company, or the platoon of one counter.
func (r *reading) attachOne(word string, host *kit.Formation) error {
	s, name := attach{To: host.ID}, ""
	units, err := r.able([]string{word}, func(*Unit) error { return nil })
	if err != nil || units == nil {
		return err
	}
	switch u, company := units[0], r.Formation(roster.Bare(word)); {
	case company == nil && u.isReal() && u.Company.Level == kit.Company && lists.Every(units, func(mate *Unit) bool { return mate.Platoon == u.Platoon }):
		units, name = r.platoon(u), u.Platoon
		if s.Units = idsOf(units); r.superior(u) == host {
			return engine.Refuse("4.C.4", "%s is under %s already", name, host).Try("Leave the order out.")
		}
	case company == nil || company.Level != kit.Company:
		return engine.Refuse("4.C.4", "%s is no platoon, section or company", word).Try("Name one that is no headquarters.")
	case host.Level != kit.Battalion:
		return engine.Refuse("4.C.4", "A whole company can be attached only to a battalion").Try("Name the platoons of %s one by one.", company)
	case r.above(company) == host:
		return engine.Refuse("4.C.4", "%s is under %s already", company, host).Try("Leave the order out.")
	default:
		s.Company, name = company.ID, company.Name
	}
	after := r.clone()
	s.assume(after)
	if err := after.vetAttachments(host); err != nil {
		return err
	}
	charge := r.chargeFor("4.C.4", "to attach "+name, units)
	if charge.Why = ", wherever it is"; r.pay(charge) {
		r.add(s)
	}
	return nil
}

// vetAttachments holds what is attached to a formation against its limit.
func (b *Board) vetAttachments(host *kit.Formation) error {
	limit, words := 2*companyWeight, "two companies or six platoons"
	switch {
	case host.Side.Soviet():
		limit, words = companyWeight, "one company or three platoons"
	case host.Level == kit.Company:
		limit, words = 2*platoonWeight, "two platoons or six sections"
	}
	attached := lists.Where(slices.Collect(b.army(host.Side)), func(u *Unit) bool {
		return u.inGame() && u.Attached != 0 && b.isUnder(u, host) && !host.Holds(u.Counter)
	})
	weight := 0
	for _, platoon := range grouped(attached, func(u *Unit) string { return u.Platoon }) {
		// One in a company that is itself attached has been counted with that.
		if to := b.superior(platoon[0]); to == host || b.state(to).Attached != host.ID {
			weight += max(1, platoonWeight*(platoon[0].Full-1))
		}
	}
	for _, f := range b.Kit.Formations {
		if b.state(f).Attached == host.ID && slices.ContainsFunc(slices.Collect(b.army(f.Side)), func(u *Unit) bool { return u.inGame() && b.isUnder(u, f) }) {
			weight += companyWeight
		}
	}
	if weight > limit {
		return engine.Refuse("4.C.4", "%s can have no more than %s attached", host, words).Try("Attach another back to its own formation first, or leave this out.")
	}
	if host.Level == kit.Company {
		return b.vetAttachments(b.above(host))
	}
	return nil
}

// attach puts a company, or some units, under another formation.
type attach struct {
	Company kit.FormationID `json:"company,omitzero"`
	Units   []kit.UnitID    `json:"units,omitempty"`
	To      kit.FormationID `json:"to"`
}

func (attach) StepName() string { return "attach" }

func (s attach) assume(b *Board) {
	unlessOwn := func(own *kit.Formation) kit.FormationID {
		if own.ID == s.To {
			return 0
		}
		return s.To
	}
	if s.Company != 0 {
		b.Formations[s.Company-1].Attached = unlessOwn(b.formation(s.Company).Parent)
	}
	for _, u := range b.units(s.Units) {
		u.Attached = unlessOwn(u.Company)
		b.conform(u)
	}
}

func (s attach) Do(p *engine.Play) {
	f := fieldOf(p)
	s.assume(f.Board)
	host, name := f.formation(s.To), roster.All(f.units(s.Units))
	if s.Company != 0 {
		name = f.formation(s.Company).Name
	}
	f.confide(host.Side, "Now under %s: %s.", host, name)
}
