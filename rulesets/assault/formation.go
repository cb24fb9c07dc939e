package assault

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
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
	units, err := r.able(r.order.Units(""), func(u *Unit) error { return r.mayReform(u, combat) })
	if units == nil {
		return err
	}
	change := func(units []*Unit, escort kit.UnitID) {
		r.add(changeFormation{Units: idsOf(units), Combat: combat, Facing: facingToward(units[0].Hex, r.watched(units[0].Hex), combat), Escort: escort})
	}
	stacks := grouped(units, func(u *Unit) hex.Hex { return u.Hex })
	paying := those(stacks, func(stack []*Unit) bool { return !every(stack, r.exempt) })
	if name, all := r.drillBody(units); r.Turn > 0 && len(paying) > 1 && r.reformsByDrill(units, all, combat) {
		if r.pay(r.chargeFor("4.D.2", "for "+name+" to change formation by drill", units, beginnings(all)...)) {
			change(units, 0)
		}
		return nil
	}
	for _, stack := range stacks {
		if escorts := r.counters(r.side, func(u *Unit) bool { return u.Hex == stack[0].Hex && r.isHQ(u) && !u.Moved }); escorts != nil { // [4.D.1]
			change(stack, escorts[0].ID)
		} else if r.payForStack("4.C.1", "for %s to change formation", stack) {
			change(stack, 0)
		}
	}
	return nil
}

// reformsByDrill reports whether an order to some units leaves all of a Soviet formation alike [4.D.2].
func (b *Board) reformsByDrill(units, all []*Unit, combat bool) bool {
	return all != nil && every(all, func(u *Unit) bool { return slices.Contains(units, u) || u.Combat == combat && b.morale(u) != Broken })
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

func (r *reading) readCover() error {
	return r.each(func(u *Unit) error {
		if err := cmp.Or(r.inHex(u), idle(u)); err != nil {
			return err
		}
		switch {
		case !u.Combat:
			return engine.Refuse("7.G", "%s can enter cover only in combat formation", u).Try("Write `formation %s combat` first.", u)
		case u.Cover && u.Shield == r.coverFacing(u):
			return engine.Refuse("7.G", "%s is in cover already, facing %s", u, u.Shield).Try("Leave the order out, or add `facing HEX` to turn it.")
		}
		return nil
	}, func(u *Unit) deed { return takeCover{Unit: u.ID, Facing: r.coverFacing(u)} })
}

// coverFacing is the way in which an order has a unit's cover point: as it faces, unless the order says.
func (r *reading) coverFacing(u *Unit) Facing {
	if r.order.Has("facing") {
		return facingToward(u.Hex, r.watched(u.Hex), true)
	}
	return u.Facing
}

// takeCover puts a unit in cover [7.G].
type takeCover struct {
	Unit   kit.UnitID `json:"unit"`
	Facing Facing     `json:"facing"`
}

func (takeCover) StepName() string { return "take-cover" }

func (s takeCover) assume(b *Board) {
	u := b.unit(s.Unit)
	u.Cover, u.Facing, u.Shield = true, s.Facing, s.Facing
	b.occupy(u, covering)
	u.Stirred = b.Turn > 0
}

func (s takeCover) Do(p *engine.Play) {
	f := fieldOf(p)
	s.assume(f.Board)
	f.tell(f.unit(s.Unit), "%s enters cover, facing %s.", f.unit(s.Unit), s.Facing)
}

// occupy has something take a unit's whole phase.
func (b *Board) occupy(u *Unit, d duty) {
	if b.Turn > 0 {
		u.Duty, b.Begun = d, true
	}
}
