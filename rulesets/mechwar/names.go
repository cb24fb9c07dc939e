package mechwar

import (
	"errors"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// named returns the side's units that a word stands for: a platoon, a company, a battalion
// or the counters in a hex.
func (b *Board) named(side *kit.Side, word string) ([]*Unit, error) {
	if h, isHex := hex.Parse(word); isHex {
		if stack := b.stack(side, h); stack != nil {
			return stack, nil
		}
		return nil, roster.NoneIn(h)
	}
	units := b.units(b.Named(roster.Bare(word)))
	switch {
	case len(units) > 0 && units[0].side() != side:
		return nil, roster.Foreign("", word, side.Enemy.Name)
	case len(units) > 0:
		return units, nil
	case b.Battery(word) != nil:
		return nil, engine.Refuse("14.0", "%s is artillery that stays off the map", word).Try("It takes only `plot`.")
	}
	return nil, roster.Unknown(word, roster.Names(slices.Collect(b.army(side))), "Name a platoon, company or battalion as the roster does.")
}

// target returns the face-up enemy that a word names, by its name or by its hex.
func (b *Board) target(side *kit.Side, word string) (*Unit, error) {
	units := b.units(b.Named(roster.Bare(word)))
	if h, isHex := hex.Parse(word); isHex {
		units = b.stack(side.Enemy, h)
	} else if len(units) == 0 || units[0].side() == side {
		return nil, refuseTarget(side, word)
	}
	if units = without(units, func(u *Unit) bool { return !u.Up }); len(units) == 0 {
		return nil, mishap{engine.Refuse("8.18", "%s is no target that you have in sight", word).
			Try("Name one that your roster shows face up. Your standing orders will fire on any that is spotted later.")}
	}
	return units[0], nil
}

func refuseTarget(side *kit.Side, word string) error {
	return engine.Refuse("8.18", "%s has no unit called %s", side.Enemy.Name, word).Try("Name one from your contact list, or its hex.")
}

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
