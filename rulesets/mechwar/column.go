package mechwar

import (
	"cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

func (r *reading) readColumn() error {
	off := r.order.Has("off")
	return r.each(func(u *Unit) error {
		if off && !u.Column {
			return mishap{engine.Refuse("6.62", "%s is not in column", u).Try("Leave it out.")}
		} else if off {
			return r.mayLeaveColumn(u)
		}
		return r.mayFormColumn(u)
	}, func(u *Unit) deed { return formColumn{Unit: u.ID, Off: off} })
}

func (b *Board) mayLeaveColumn(u *Unit) error {
	switch {
	case u.Snorkel:
		return engine.Refuse("24.52", "%s has its snorkels up, and keeps to column", u).Try("Write `snorkel %s off` first.", u)
	case u.Force.RoadBound && !b.Alerted[u.side().Index]:
		return engine.Refuse("209.26", "%s must keep to column until your side has seen an enemy unit", u).Try("Leave the order out.")
	}
	return nil
}

func (r *reading) mayFormColumn(u *Unit) error {
	if err := cmp.Or(r.inHex(u), grounded(u, "20.55", "form column"), r.ashore(u, "form column")); err != nil || r.Turn == 0 {
		return err
	}
	switch err := r.mayBound(u, "form column"); {
	case err != nil:
		return err
	case u.Column:
		return engine.Refuse("6.6", "%s is in column already", u).Try("`column %s off` takes it out.", u)
	case r.engaged(u):
		return mishap{engine.Refuse("6.65", "%s cannot form column in a close assault", u).Try("Leave it out.")}
	case u.OnFoot() && u.Suppressed:
		return mishap{engine.Refuse("6.63", "%s is suppressed, and cannot form column", u).Try("Leave it out.")}
	case u.OnFoot() && r.costToRise(u) > 0:
		return r.maySpend(u, r.costToRise(u))
	case !u.OnFoot() && u.isReal() && u.Spent > 0:
		return engine.Refuse("6.61", "%s needs a whole segment to form column, and has spent %d MP", u, u.Spent).Try("Form it in your next phase.")
	}
	return nil
}

// formColumn has a unit enter or leave column [6.6].
type formColumn struct {
	Unit kit.UnitID `json:"unit"`
	Off  bool       `json:"off,omitzero"`
}

func (formColumn) StepName() string { return "column" }

func (s formColumn) assume(b *Board) {
	u := b.unit(s.Unit)
	if u.Column = !s.Off; s.Off {
		return
	}
	if b.Turn > 0 {
		if u.Spent, u.Changed = u.Spent+b.costToRise(u), true; !u.OnFoot() {
			u.Spent = u.Allowance
		}
		u.take(bounding)
	}
	u.Defilade, u.Facing = false, 0
}

func (s formColumn) Do(p *engine.Play) {
	f := fieldOf(p)
	u := f.unit(s.Unit)
	if s.assume(f.Board); s.Off {
		f.report(u, "%s leaves column.", u)
	} else {
		f.report(u, "%s forms column in %s.", u, u.Hex)
	}
}

// scatterColumn has a spotted unit leave column in the enemy's movement segment, if its
// standing orders say so. It then has no opportunity fire [6.62].
func (f *field) scatterColumn(u *Unit) {
	if u.Column && f.segment && u.side() != f.acting() && !f.play.Trial() && f.orders(u.side()).says("column", u, "leave") && !f.engaged(u) && f.mayLeaveColumn(u) == nil {
		u.Column, u.Scattered = false, true
		f.report(u, "%s leaves column.", u)
	}
}
