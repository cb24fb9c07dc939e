package assault

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// How far from its target hex a guided projectile can be directed, and its base hit number [22.B].
const (
	guidedReach = 4
	guidedHit   = 8
)

// vetGuided refuses what needs the option, in a game without it.
func (b *Board) vetGuided() error {
	if b.Uses(kit.OptionGuided) {
		return nil
	}
	return engine.Refuse("22", "This game has no guided projectiles").Try("They need a game with the option `%s`.", kit.OptionGuided)
}

// guideAll returns the salvos that no designator directs. A projectile among them has become HE [22.B].
func (f *field) guideAll(salvos []salvo, toll *casualties) (rest []salvo) {
	for _, s := range salvos {
		if s.Shell == Guided {
			if f.guide(s, toll) {
				continue
			}
			s.Shell = HighExplosive
		}
		rest = append(rest, s)
	}
	return rest
}

// guide has a designator direct a projectile at the spotted AFV that is most worth it, and reports
// whether any did. One that holds its fire designates nothing [22.B].
func (f *field) guide(s salvo, toll *casualties) bool {
	if f.rehearsing() {
		return false
	}
	var designator, target *Unit
	best, known := 0, f.seenBy(s.side)
	for u := range known.army(s.side) {
		if !u.Designator || !known.canObserve(u) {
			continue
		}
		e, d := known.commandEye(u), known.subject(u).Fire(f.play.Standing(s.side.Seat))
		e.Thermal = false // [22.C]
		for _, afv := range known.counters(s.side.Enemy, func(afv *Unit) bool { return afv.isAFV() && afv.Hex.Distance(s.Hex) <= guidedReach }) {
			rank, wanted := known.rank(d, afv)
			worth := known.hitNumber(guidedHit, e.Hex, afv, false)*afv.Worth*afv.Strength - rank*whole*whole
			if slices.ContainsFunc(*toll, func(c casualty) bool { return c.unit.ID == afv.ID && c.steps >= afv.Strength }) {
				continue
			}
			if wanted && d.Covers(e.Hex, afv.Hex, known.firedLately(afv)) && known.seesUnit(e, afv) && (target == nil || worth > best) {
				designator, target, best = f.unit(u.ID), f.unit(afv.ID), worth
			}
		}
	}
	if target == nil {
		return false
	}
	from := f.body(designator).Hex
	f.confide(s.side, "%s designates %s.", designator, target)
	a := aim{ammo: kit.TP, hit: f.hitNumber(guidedHit, from, target, false), sure: true}
	toll.add(target, f.strike(s.side, "A guided projectile falls on "+target.Name, []hex.Hex{target.Hex}, a, 1))
	return true
}

func (r *reading) readDesignate() error {
	if err := r.vetGuided(); err != nil {
		return err
	}
	var companies []*kit.Formation
	for _, word := range r.order.Units("") {
		u, err := r.namedOne(r.side, word)
		if err != nil {
			return err
		}
		company := designatorCompany(u)
		switch {
		case company == nil:
			return engine.Refuse("22.C", "%s is of no American company, and only those have a designator", u).Try("Name a unit of one.")
		case slices.Contains(companies, company):
			return engine.Refuse("22.C", "%s has only one designator", company).Try("Name one of its counters.")
		}
		companies = append(companies, company)
		r.add(designate{Unit: u.ID})
	}
	return nil
}

// designatorCompany returns the American company whose designator a unit could have, or nil.
func designatorCompany(u *Unit) *kit.Formation {
	company := u.Company
	if company != nil && company.Level == kit.Staff {
		company = company.Parent
	}
	if company == nil || u.Side.Soviet() || company.Level != kit.Company || company.HQ == nil {
		return nil
	}
	return company
}

// designate gives a unit its company's one designator [22.C].
type designate struct {
	Unit kit.UnitID `json:"unit"`
}

func (designate) StepName() string { return "designate" }

func (s designate) assume(b *Board) {
	bearer := b.unit(s.Unit)
	for u := range b.army(bearer.Side) {
		if designatorCompany(u) == designatorCompany(bearer) {
			u.Designator = u == bearer
		}
	}
}

func (s designate) Do(p *engine.Play) {
	f := fieldOf(p)
	s.assume(f.Board)
	u := f.unit(s.Unit)
	f.confide(u.Side, "%s has the designator of %s.", u, designatorCompany(u))
}

// issueDesignators gives each company's to its observation post, or else to its headquarters, or else to a platoon.
func (b *Board) issueDesignators() {
	if !b.Uses(kit.OptionGuided) {
		return
	}
	for _, role := range []kit.Role{kit.Troops, kit.HQ, kit.OP} {
		for u := range b.army(b.Sides[1]) {
			if u.Role == role && designatorCompany(u) != nil {
				designate{Unit: u.ID}.assume(b)
			}
		}
	}
}
