package assault

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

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
	all = lists.Where(all, func(x exception) bool { return r.meant != nil && r.meant(x.unit) })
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
