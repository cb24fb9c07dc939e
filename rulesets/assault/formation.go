package assault

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

func formationWord(combat bool) string {
	if combat {
		return "combat"
	}
	return "march"
}

// mayReform reports why a unit cannot take a formation, if it cannot [7.C].
func (b *Board) mayReform(u *Unit, combat bool) error {
	switch err := b.inHex(u); {
	case err != nil:
		return err
	case b.morale(u) == Broken:
		return engine.Refuse("17.A.2", "%s is broken, and is in no formation", u).Try("Rally it first.")
	case u.Combat == combat:
		return engine.Refuse("7.C", "%s is in %s formation already", u, formationWord(combat)).Try("Leave the order out.")
	case u.Moved || u.Reformed || u.Duty == covering:
		return engine.Refuse("7.C", "%s can change formation only once, as its movement phase begins", u).Try("Put this above its other orders, or leave it for the next phase.")
	}
	return nil
}

func (r *reading) readFormation() error {
	combat := r.order.Has("combat")
	r.meant = func(u *Unit) bool { return u.onMap() && u.Combat != combat }
	units, err := r.able(r.order.Units(""), func(u *Unit) error { return r.mayReform(u, combat) })
	if units == nil {
		return err
	}
	change := func(units []*Unit, escort kit.UnitID) {
		r.add(changeFormation{Units: idsOf(units), Combat: combat, Facing: facingToward(units[0].Hex, r.watched(units[0].Hex), combat), Escort: escort})
	}
	if c, cheaper := r.changeByDrill(units, combat); cheaper {
		if r.pay(c) {
			change(units, 0)
		}
		return nil
	}
	for _, stack := range stacksOf(units) {
		if escort := r.escortIn(r.side, stack[0].Hex, nil); escort != 0 || r.payForChange("4.C.1", "for %s to change formation", stack, combat) {
			change(stack, escort)
		}
	}
	return nil
}

// changeFormation has some units take the other formation. They leave any cover for march formation.
type changeFormation struct {
	Units  []kit.UnitID `json:"units"`
	Combat bool         `json:"combat,omitzero"`
	Facing Facing       `json:"facing"`
	// Escort is the headquarters with which they must stay, if that is why they pay nothing.
	Escort kit.UnitID `json:"escort,omitzero"`
}

func (changeFormation) StepName() string { return "change-formation" }

func (s changeFormation) assume(b *Board) {
	b.Begun = b.Turn > 0
	for _, u := range b.units(s.Units) {
		if u.Combat, u.Facing, u.Reformed = s.Combat, s.Facing, b.Begun; !s.Combat {
			u.Cover, u.Shield = false, 0
		}
		if b.Begun && !b.exempt(u) {
			u.Escort = s.Escort
		}
	}
}

func (s changeFormation) Do(p *engine.Play) {
	f := fieldOf(p)
	s.assume(f.Board)
	f.report(f.units(s.Units), func(units []*Unit) string {
		return roster.All(units) + verb(units, " take") + " " + formationWord(s.Combat) + " formation, facing " + s.Facing.String() + "."
	})
	f.autospot(nil)
}
