package assault

import (
	"errors"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// reading is one turn order in the course of being read, on a copy of its author's board.
type reading struct {
	*Board
	side  *kit.Side
	order orders.Order
	// lenient says that the order has passed its check, so that events are to blame for
	// whatever is now wrong with it. As much of it is done as can be.
	lenient bool
	// meant, if a reader sets it, says which units of a group its author would expect to obey.
	meant  func(*Unit) bool
	deeds  []deed
	bill   bill
	routes routes
}

// deed is a step that carries out an order.
type deed interface {
	engine.Action
	// assume makes the change that it would if nothing interfered.
	assume(b *Board)
}

// read turns an order of a movement phase or the set-up into deeds, and leaves the board as it was.
func (b *Board) read(side *kit.Side, o orders.Order, lenient bool, known routes) ([]deed, error) {
	reader, isVerb := readers[o.Verb]
	if !isVerb {
		return nil, engine.ErrOtherQuestion
	}
	r := &reading{Board: b.clone(), side: side, order: o, lenient: lenient, bill: bill{purse: b.Purse}, routes: known}
	err := reader(r)
	if err == nil && r.bill.short {
		err = b.refuseBill(r.bill)
	}
	err = r.excuse(err)
	return r.deeds, err
}

// try reads an order for a side. If it is sound, the board becomes what it would leave, and
// pointers to its units stay good.
func (b *Board) try(side *kit.Side, text string, known routes) ([]deed, error) {
	o, err := grammar().Parse(text)
	if err != nil {
		return nil, err
	}
	deeds, err := b.read(side, o, false, known)
	if err != nil {
		return nil, err
	}
	for _, d := range deeds {
		d.assume(b)
	}
	return deeds, nil
}

// add takes a deed, and goes on from the position that it leaves.
func (r *reading) add(d deed) {
	r.deeds = append(r.deeds, d)
	d.assume(r.Board)
}

// excuse passes over an error in real play, with a remark.
func (r *reading) excuse(err error) error {
	if err == nil || !r.lenient {
		return err
	}
	r.note("Not done", err)
	return nil
}

// note tells the author why part of his order has no effect.
func (r *reading) note(lead string, err error) {
	r.add(remark{Seat: r.side.Seat, Text: lead + ": " + reasonOf(err)})
}

// reasonOf words an error without its cure.
func reasonOf(err error) string {
	if refusal := (*engine.Refusal)(nil); errors.As(err, &refusal) {
		err = refusal.Try("")
	}
	return err.Error()
}

func present(u *Unit) error {
	switch {
	case u.Absent:
		return engine.Refuse("4.C.3", "%s comes only with the replacement of its headquarters", u).Try("Write `replace %s` first.", u.Platoon)
	case u.Lifted:
		return engine.Refuse("10.F", "%s has been spotted and removed", u).Try("Bring it back with `dummy %s HEX`.", u)
	case u.Strength == 0:
		return engine.Refuse("11.C", "%s has been eliminated", u).Try("Leave it out.")
	case !u.inGame():
		return engine.Refuse("24.E", "%s has left the map, and cannot return", u).Try("Leave it out.")
	}
	return nil
}

// inHex refuses a unit that has no hex of its own.
func (b *Board) inHex(u *Unit) error {
	switch {
	case u.Rides != 0 && b.inPlay(u):
		return engine.Refuse("8.C", "%s is mounted in %s, and goes where that goes", u, b.body(u)).Try("Give the order to its transport, or `dismount %s` first.", u)
	case !u.onMap():
		return engine.Refuse("24.B", "%s is not on the map", u).Try("Bring it on with `move %s HEX`, when its turn has come.", b.body(u))
	}
	return nil
}

// idle refuses a unit that has used its movement phase, or any of it.
func idle(u *Unit) error {
	const cure = "Leave that for its next movement phase."
	switch {
	case u.Moved:
		return engine.Refuse("7.B", "%s has had its move in this phase", u).Try(cure)
	case u.Duty == covering:
		return engine.Refuse("7.G", "%s needs this whole phase to enter cover", u).Try(cure)
	case u.Duty == entrenching:
		return engine.Refuse("18", "%s needs this whole phase to enter its entrenchment", u).Try(cure)
	case u.Duty == loading:
		return engine.Refuse("8.C", "%s must stay in its hex for this whole phase, because of the mounting or dismounting there", u).Try(cure)
	case u.Duty == limbering:
		return engine.Refuse("19.E", "%s needs this whole phase to leave deployment", u).Try(cure)
	}
	return nil
}
