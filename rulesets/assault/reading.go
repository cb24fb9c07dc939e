package assault

import (
	"errors"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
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

// able returns the units of some words that can carry the order out. One that was named by
// itself must be able to, and of a group at least one.
func (r *reading) able(words []string, can func(*Unit) error) (all []*Unit, err error) {
	for _, word := range words {
		units, reason := r.named(r.side, word)
		// The likeliest to have been meant gives the reason.
		found, weight := false, -1
		var unable []exception
		for _, u := range units {
			err := present(u)
			if err == nil {
				if err = can(u); err != nil {
					unable = append(unable, exception{u, err})
				}
			}
			if err == nil {
				all, found = once(all, u), true
			} else if u.prominence() > weight {
				reason, weight = err, u.prominence()
			}
		}
		if found {
			r.noteExceptions(unable)
		} else if r.excuse(reason) != nil {
			return nil, reason
		}
	}
	return all, nil
}

// exception is a unit of a group that cannot do as the others do.
type exception struct {
	unit *Unit
	err  error
}

// noteExceptions tells of those for which the order was meant, once for each reason.
func (r *reading) noteExceptions(all []exception) {
	all = those(all, func(x exception) bool { return r.meant != nil && r.meant(x.unit) })
	lead := "Left out"
	if r.order.Verb == "move" || r.order.Verb == "exit" {
		lead = "Not moved"
	}
	for _, alike := range grouped(all, func(x exception) string { return strings.Replace(reasonOf(x.err), x.unit.Name, "", 1) }) {
		text := lead + ": " + reasonOf(alike[0].err)
		var others []*Unit
		for _, x := range alike[1:] {
			others = append(others, x.unit)
		}
		if others != nil {
			text += " The same goes for " + roster.All(others) + "."
		}
		r.add(remark{Seat: r.side.Seat, Text: text})
	}
}

// singledOut reports whether the order names a unit by itself or by its hex, and not only by its formation.
func (r *reading) singledOut(u *Unit) bool {
	return slices.ContainsFunc(r.order.Units(""), func(word string) bool { return r.namesOnly(word, u) })
}

// addressed lists the counters on the map that the order names, whether or not they can obey.
func (r *reading) addressed() []*Unit {
	return r.counters(r.side, func(u *Unit) bool { return r.among(r.order.Units(""), u) })
}

func (u *Unit) prominence() int {
	switch {
	case !u.inGame():
		return 0
	case u.Role != kit.Troops || u.Rides != 0:
		return 1
	}
	return 2
}

// each gives every able unit of the order its deed, judging each after those before it.
func (r *reading) each(can func(*Unit) error, do func(*Unit) deed) error {
	units, err := r.able(r.order.Units(""), can)
	for _, u := range units {
		switch err := can(u); {
		case err == nil:
			r.add(do(u))
		case r.meant != nil && !r.singledOut(u):
			r.noteExceptions([]exception{{u, err}})
		case r.excuse(err) != nil:
			return err
		}
	}
	return err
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
