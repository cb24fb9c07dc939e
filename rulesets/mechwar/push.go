package mechwar

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// pushOn has infantry shed its suppression at the cost of a step [8.62].
func (f *field) pushOn(u *Unit) {
	f.report(u, "%s pushes on, and loses a step [8.62].", u)
	u.Suppressed = false
	f.lose(u, 1, u.Up)
}

func (r *reading) readPush() error {
	return r.each(func(u *Unit) error {
		switch {
		case !u.OnFoot():
			return engine.Refuse("8.62", "%s is not infantry, and cannot shed its suppression", u).Try("Wait until the enemy's indirect fire phase has passed.")
		case !u.Suppressed:
			return mishap{engine.Refuse("8.62", "%s is not suppressed", u).Try("Leave it out.")}
		case u.Strength == 1:
			return mishap{engine.Refuse("8.62", "To push on would cost %s its last step", u).Try("Leave it as it is.")}
		}
		return nil
	}, func(u *Unit) deed { return shedSuppression{Unit: u.ID} })
}

// shedSuppression is pushOn for infantry that stays where it is.
type shedSuppression struct {
	Unit kit.UnitID `json:"unit"`
}

func (shedSuppression) StepName() string { return "shed-suppression" }

func (s shedSuppression) assume(b *Board) {
	u := b.unit(s.Unit)
	u.Suppressed, u.Strength = false, u.Strength-1
}

func (s shedSuppression) Do(p *engine.Play) {
	f := fieldOf(p)
	f.pushOn(f.unit(s.Unit))
}
