package mechwar

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

func (r *reading) readRegroup() error {
	units, err := r.able(r.order.Units(""), r.mayRegroup)
	switch {
	case err != nil || len(units) < 2 && r.deeds != nil:
		return err
	case len(units) < 2:
		return r.excuse(mishap{engine.Refuse("5.6", "It takes two or more platoons with losses to regroup").Try("Name each of them.")})
	}
	// The largest counter is the one that stays.
	into, total := units[0], 0
	for _, u := range units {
		switch {
		case u.Type != units[0].Type:
			return engine.Refuse("5.62", "%s and %s are not of one type", units[0], u).Try("Regroup only platoons of the same type.")
		case u.Company != units[0].Company:
			return engine.Refuse("5.61", "%s and %s are not of one company", units[0], u).Try("Regroup only platoons of the same company.")
		case u.Hex != units[0].Hex:
			return engine.Refuse("5.6", "%s and %s did not begin the phase in one hex", units[0], u).Try("Stack them now, and regroup in your next phase.")
		case u.Full > into.Full:
			into = u
		}
		total += u.Strength
	}
	if total > into.Full {
		return engine.Refuse("5.63", "%s would make a platoon of %s, and the most is %d", roster.All(units), amount(into, total), into.Full).Try("Name fewer, or leave them apart.")
	}
	r.add(regroup{Units: idsOf(units), Into: into.ID})
	return nil
}

func (r *reading) mayRegroup(u *Unit) error {
	if u.isDummy() {
		return engine.Refuse("5.6", "%s is a dummy, and has nothing to regroup", u).Try("`dummy %s off` takes it away, as regrouping would.", u)
	}
	if err := r.inHex(u); err != nil {
		return err
	}
	switch err := r.mayBound(u, "regroup"); {
	case err != nil:
		return err
	case u.Strength == u.Full:
		return engine.Refuse("5.6", "%s has taken no losses", u).Try("Regroup only platoons that have.")
	case u.Joins != 0:
		return r.maySpend(u, 1)
	case u.Spent > 0 || u.Moved:
		return engine.Refuse("5.6", "%s needs its whole move to regroup, and has spent %d MP", u, u.Spent).Try("Regroup in your next phase.")
	case u.Fatigue == 2:
		return r.maySpend(u, 1)
	}
	return nil
}

// regroup starts some platoons on becoming one [5.6].
type regroup struct {
	Units []kit.UnitID `json:"units"`
	Into  kit.UnitID   `json:"into"`
}

func (regroup) StepName() string { return "regroup" }

func (s regroup) assume(b *Board) {
	for _, u := range b.units(s.Units) {
		u.Joins, u.Spent, u.Changed = s.Into, u.Allowance, true
		u.take(bounding)
	}
}

func (s regroup) Do(p *engine.Play) {
	f := fieldOf(p)
	s.assume(f.Board)
	f.confide(f.acting(), "%s begin to regroup.", roster.All(f.units(s.Units)))
}

// completeRegrouping merges them as the phase ends, if they are still together.
func (f *field) completeRegrouping() {
	for _, u := range f.counters(f.acting(), func(u *Unit) bool { return u.Joins != 0 && u.Joins != u.ID }) {
		into := f.unit(u.Joins)
		if into.Hex != u.Hex {
			continue
		}
		// The enemy would choose the worse of each status [5.64].
		into.Strength, into.Fatigue, into.Screens = into.Strength+u.Strength, max(into.Fatigue, u.Fatigue), max(into.Screens, u.Screens)
		into.Suppressed, into.Disarmed, into.Column = into.Suppressed || u.Suppressed, into.Disarmed || u.Disarmed, into.Column || u.Column
		into.Defilade, into.Camouflaged, into.Snorkel = into.Defilade && u.Defilade, into.Camouflaged && u.Camouflaged, into.Snorkel || u.Snorkel
		into.Probing, into.PlowsLost = max(into.Probing, u.Probing), max(into.PlowsLost, u.PlowsLost)
		for i, used := range u.Used {
			into.Used[i] = max(into.Used[i], used)
		}
		if into.OnFoot() && into.Suppressed {
			into.Column, into.Defilade = false, !isFort(f.ground(into.Hex))
		}
		if !into.Defilade {
			into.Facing = 0
		}
		for i := range into.Spotters {
			into.Spotters[i] |= u.Spotters[i]
		}
		for _, rider := range f.passengers(u) {
			rider.Rides = into.ID
		}
		if u.Strength, into.Up = 0, into.Up || u.Up; into.Up {
			f.disclose(u)
			f.disclose(into)
			f.announce(engine.Noted, u.side(), []hex.Hex{u.Hex}, "%s regroups into %s, which now has %s.", u, into, amount(into, into.Strength))
		} else {
			f.announceCounter(u, "is taken from")
			f.confide(u.side(), "%s regroups into %s, which now has %s.", u, into, amount(into, into.Strength))
		}
		f.remove(u)
	}
}
