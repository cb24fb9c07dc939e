package assault

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// rallyStaffs has each shaken headquarters and TOC spend a point on itself, as it must [17.C].
func (f *field) rallyStaffs() {
	for i, s := range f.Purse.Sources {
		if s.Unit == 0 || s.Plans != 0 || f.morale(f.unit(s.Unit)) != Shaken {
			continue
		}
		if purse, met := f.Purse.with(Charge{Over: 1 << i, Sees: 1 << i, What: "to rally itself"}); met {
			f.Purse = purse
			f.confide(f.phasing(), "1 point from %s to rally itself.", f.unit(s.Unit))
			f.attemptRally(f.unit(s.Unit).Company, hex.None)
		}
	}
}

// rallySuppressed gives each suppressed unit its attempt, which costs nothing [17.B]. The book has
// this follow the companies' rallies, and the chances are the same either way.
func (f *field) rallySuppressed() {
	for u := range f.army(f.phasing()) {
		if !u.Suppressed || !f.inPlay(u) || f.play.Trial() && f.play.Author() != "" && f.play.Author() != u.Side.Seat {
			continue
		}
		passed, sums := f.test(f.company(u))
		if !passed {
			f.confide(u.Side, "%s tries to rally, %s: it is still suppressed.", u, sums)
			continue
		}
		f.confide(u.Side, "%s rallies, %s: it is suppressed no more.", u, sums)
		if u.Suppressed = false; u.Up {
			f.publish(engine.Event{Kind: engine.Noted, Spared: true, Text: u.Name + " is suppressed no more."}, u.Side)
		}
	}
}

func (r *reading) readRally() error {
	if err := r.atOutset("17.B", "A company is rallied"); err != nil {
		return err
	}
	units, err := r.able(r.order.Units(""), func(u *Unit) error {
		switch {
		case !r.inPlay(u):
			return r.inHex(u)
		case r.morale(u) == Steady:
			return engine.Refuse("17.B", "%s is neither shaken nor broken", u).Try("Leave the order out. A suppressed unit tries to rally by itself.")
		case r.state(r.company(u)).Rallied:
			return engine.Refuse("17.B", "%s has had its attempt to rally in this phase", r.company(u)).Try("Try again in the next.")
		}
		return nil
	})
	for _, alike := range grouped(units, r.company) {
		company := r.company(alike[0])
		charge := r.chargeFor("17.B", "to rally "+company.Name, alike[:1], beginnings(r.members(company))...)
		for i, s := range r.Purse.Sources {
			if s.Plans == s.Unit && s.Unit != 0 && charge.Over&(1<<i) != 0 {
				charge.Over, charge.Sees = charge.Over&^(1<<i), charge.Sees&^(1<<i)
				charge.Why = ", which " + r.unit(s.Unit).Name + " cannot pay while it executes its plan"
			}
		}
		if r.pay(charge) {
			r.add(rally{Company: company.ID, Watch: last(r.order.Hexes("facing"))})
		}
	}
	return err
}

// rally is a company's attempt. If it was broken, its units face the hex Watch, or else the enemy [17.B].
type rally struct {
	Company kit.FormationID `json:"company"`
	Watch   hex.Hex         `json:"watch,omitzero"`
}

func (rally) StepName() string { return "rally" }

func (s rally) assume(b *Board) { b.steady(b.formation(s.Company), s.Watch) }

func (s rally) Do(p *engine.Play) {
	f := fieldOf(p)
	f.attemptRally(f.formation(s.Company), s.Watch)
	f.autospot(nil)
}

func (f *field) attemptRally(company *kit.Formation, watch hex.Hex) {
	state := f.state(company)
	passed, sums := f.test(company)
	if state.Rallied = true; !passed {
		f.confide(company.Side, "%s tries to rally, %s: it is still %s.", company, sums, state.Morale)
		return
	}
	f.steady(company, watch)
	f.confide(company.Side, "%s rallies, %s: it is %s.", company, sums, state.Morale)
	f.showMorale(f.members(company), state.Morale)
}

// steady raises a company's morale by a step, and ends the suppression of its units.
func (b *Board) steady(company *kit.Formation, watch hex.Hex) {
	state := b.state(company)
	state.Morale, state.Rallied = state.Morale-1, true
	for _, u := range b.members(company) {
		if u.Suppressed = false; state.Morale == Shaken && u.onMap() {
			at := watch
			if at == hex.None || at == u.Hex {
				at = b.threat(u.Side, u.Hex)
			}
			u.Combat, u.Facing = true, facingToward(u.Hex, at, true)
		}
	}
}
