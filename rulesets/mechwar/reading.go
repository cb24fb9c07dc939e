package mechwar

import (
	"errors"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// reading is one turn order in the course of being read, on a seat's own copy of the board.
type reading struct {
	*Board
	side  *kit.Side
	order orders.Order
	// lenient says that the order has passed its check, so that events are to blame for
	// whatever is now wrong with it.
	lenient bool
	deeds   []deed
}

// deed is a step that carries out an order.
type deed interface {
	engine.Action
	// assume makes the change that it would if nothing interfered.
	assume(b *Board)
}

// add takes a deed, and goes on from the position that it leaves.
func (r *reading) add(d deed) {
	r.deeds = append(r.deeds, d)
	d.assume(r.Board)
}

// mishap is a refusal that enemy fire could have brought about.
type mishap struct{ *engine.Refusal }

func (m mishap) Unwrap() error { return m.Refusal }

// able returns the units of the order that can carry it out. One that was named by itself
// must be able to, and of a group at least one.
func (r *reading) able(words []string, can func(*Unit) error) ([]*Unit, error) {
	var all []*Unit
	for _, word := range words {
		units, err := r.named(r.side, word)
		if err != nil {
			return nil, err
		}
		// The likeliest to have been meant gives the reason.
		var reason error
		found, weight := false, -1
		for _, u := range units {
			err := present(u)
			if err == nil {
				err = can(u)
			}
			switch {
			case err == nil && !slices.Contains(all, u):
				all, found = append(all, u), true
			case err == nil:
				found = true
			case u.prominence() > weight:
				reason, weight = err, u.prominence()
			}
		}
		if found {
			continue
		}
		if err := r.excuse(reason); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (u *Unit) prominence() int {
	switch {
	case !u.inGame():
		return 0
	case u.IsHQ() || u.Rides != 0:
		return 1
	}
	return 2
}

// excuse passes over a mishap in real play, with a remark. It returns any other error.
func (r *reading) excuse(err error) error {
	if m := (mishap{}); r.lenient && errors.As(err, &m) {
		r.add(remark{Seat: r.side.Seat, Text: "Not done: " + m.Reason + "."})
		return nil
	}
	return err
}

// each gives every able unit of the order its deed.
func (r *reading) each(can func(*Unit) error, do func(*Unit) deed) error {
	units, err := r.able(r.order.Units(""), can)
	if err != nil {
		return err
	}
	return r.inTurn(units, can, do)
}

// inTurn gives some units their deeds, judging each after those before it.
func (r *reading) inTurn(units []*Unit, can func(*Unit) error, do func(*Unit) deed) error {
	for _, u := range units {
		if err := can(u); err == nil {
			r.add(do(u))
		} else if err = r.excuse(err); err != nil {
			return err
		}
	}
	return nil
}

func present(u *Unit) error {
	switch {
	case u.Left:
		return engine.Refuse("6.15", "%s has left the map, and cannot return", u).Try("Leave it out.")
	case u.Strength == 0 && u.isDummy():
		return mishap{engine.Refuse("6.82", "%s has been spotted and removed", u).Try("Leave it out.")}
	case u.Strength == 0:
		return mishap{engine.Refuse("6.0", "%s is no longer in the game", u).Try("Leave it out.")}
	}
	return nil
}

func refuseEarly(u *Unit) *engine.Refusal {
	return engine.Refuse("206.6", "%s does not arrive until turn %d", u, u.Force.Arrives)
}

// inHex refuses a unit that has no hex of its own.
func (b *Board) inHex(u *Unit) error {
	switch {
	case u.Rides != 0:
		return mishap{engine.Refuse("6.31", "%s is mounted in %s, and goes where that goes", u, b.body(u)).Try("Give the order to its carrier, or `dismount %s` first.", u)}
	case !u.onMap():
		return engine.Refuse("206.6", "%s is not on the map", u).Try("Bring it on first.")
	}
	return nil
}
