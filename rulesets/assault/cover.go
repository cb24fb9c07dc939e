package assault

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// mayCover reports why a unit cannot enter cover as the order says, if it cannot [7.G].
func (r *reading) mayCover(u *Unit) error {
	switch err := cmp.Or(r.inHex(u), idle(u)); {
	case err != nil:
		return err
	case !u.Combat:
		return engine.Refuse("7.G", "%s can enter cover only in combat formation", u).Try("Write `formation %s combat` first.", u)
	case r.covered(u):
		return engine.Refuse("7.G", "%s is in cover already, facing %s", u, u.Shield).Try("Leave the order out, or add `facing HEX` to turn it.")
	case u.Dropped != 0 || slices.ContainsFunc(r.Units, func(load Unit) bool { return load.Dropped == u.ID }):
		return engine.Refuse("7.G", "%s needs a whole phase to enter cover, and part of this one has gone on dismounting", u).Try("Leave that for its next movement phase.")
	case r.turnsToCover(u):
		return r.mayMove(u)
	}
	return nil
}

func (r *reading) covered(u *Unit) bool { return u.Cover && u.Shield == r.coverFacing(u) }

// turnsToCover reports whether the order has a vehicle turn first, which is a move [7.F]. One that
// has just changed formation could have faced any way for nothing.
func (r *reading) turnsToCover(u *Unit) bool {
	return r.Turn > 0 && u.IsVehicle() && !u.Reformed && u.Facing != r.coverFacing(u)
}

func (r *reading) readCover() error {
	r.meant = func(u *Unit) bool { return u.onMap() && !r.covered(u) }
	units, err := r.able(r.order.Units(""), r.mayCover)
	for _, stack := range stacksOf(units) {
		if turning := lists.Where(stack, r.turnsToCover); turning != nil {
			if !slices.ContainsFunc(stack, r.isHQ) && !r.payForStack("to turn %s", turning) {
				continue
			}
			r.add(turn{Units: idsOf(turning), Facing: r.coverFacing(turning[0])})
		}
		for _, u := range stack {
			r.add(takeCover{Unit: u.ID, Facing: r.coverFacing(u)})
		}
	}
	return err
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
