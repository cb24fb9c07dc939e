package mechwar

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

func (r *reading) readDismount() error {
	// A carrier's name stands for its passengers.
	ridersOf := func(u *Unit) []*Unit {
		if riders := r.passengers(u); riders != nil {
			return riders
		}
		return []*Unit{u}
	}
	units, err := r.able(r.order.Units(""), func(u *Unit) error {
		riders := ridersOf(u)
		return r.mayAlight(riders[max(0, slices.IndexFunc(riders, func(rider *Unit) bool { return r.mayAlight(rider) == nil }))])
	})
	var riders []*Unit
	for _, u := range units {
		riders = append(riders, lists.Except(ridersOf(u), func(rider *Unit) bool { return slices.Contains(riders, rider) || r.mayAlight(rider) != nil })...)
	}
	if err = cmp.Or(err, r.inTurn(riders, r.mayAlight, func(u *Unit) deed { return dismount{Unit: u.ID} })); err != nil {
		return err
	}
	return r.vetRoom(riders)
}

func (r *reading) mayAlight(u *Unit) error {
	switch carrier := r.body(u); {
	case u.Rides == 0:
		return mishap{engine.Refuse("17.11", "%s is neither mounted nor carrying anyone", u).Try("Name infantry that is aboard a carrier.")}
	case r.Turn == 0 || !carrier.onMap():
		return r.inHex(carrier)
	case r.command(u) == Rally:
		return r.refuseCommand(u, "dismount", Overwatch)
	default:
		return cmp.Or(r.mayOpenUp(carrier, false), r.maySpend(u, riderCost))
	}
}

type dismount struct {
	Unit     kit.UnitID   `json:"unit"`
	Reserved []kit.UnitID `json:"reserved,omitempty"`
}

func (dismount) StepName() string { return "dismount" }

func (s dismount) sparing(reserved []kit.UnitID) deed {
	s.Reserved = reserved
	return s
}

func (s dismount) assume(b *Board) {
	u := b.unit(s.Unit)
	carrier := b.body(u)
	b.transfer(u, carrier, riderCost)
	u.Camouflaged, u.Lurking = b.Turn == 0 && u.Force.Camouflaged, b.Turn == 0 && u.Commando
	u.Hex, u.Rides, u.Alighted, u.Intruder = carrier.Hex, 0, b.Turn > 0, carrier.Intruder
	if u.Began != hex.None {
		u.Began = u.Hex // for where it may end [5.12], and for doctrine
	}
}

func (s dismount) Do(p *engine.Play) {
	f := fieldOf(p)
	u := f.unit(s.Unit)
	carrier := f.body(u)
	if u.Rides == 0 || carrier.Suppressed {
		return
	}
	s.assume(f.Board)
	f.confide(u.side(), "%s dismounts from %s in %s.", u, carrier, u.Hex)
	f.announceCounter(u, "is added in")
	if m, mined := f.minesIn(u.Hex); f.Turn > 0 && (!mined || !m.Breached) {
		f.arrive(u, hex.None, u.Hex)
	}
	f.afterStirring([]*Unit{u, carrier}, s.Reserved)
}
