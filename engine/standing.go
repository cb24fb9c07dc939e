package engine

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/orders"
)

// amendStanding returns a seat's standing orders after a letter's. The first
// that matches answers, so the new ones go before the old, in the order
// written. One with neither `for` nor `when` matches everything and goes last,
// where it hides nothing. A new order replaces an old one of the same scope.
func amendStanding(old, letter []orders.Order) []orders.Order {
	old = slices.Clone(old)
	var added []orders.Order
	for _, o := range letter {
		if o.Role != orders.Standing {
			continue
		}
		if kind := o.Value(orders.Name); o.Keyword() == "clear" {
			cleared := func(s orders.Order) bool { return kind == "" || s.Keyword() == kind }
			old, added = slices.DeleteFunc(old, cleared), slices.DeleteFunc(added, cleared)
			continue
		}
		replaced := func(s orders.Order) bool { return scope(s) == scope(o) }
		old, added = slices.DeleteFunc(old, replaced), append(slices.DeleteFunc(added, replaced), o)
	}
	var narrow, broad []orders.Order
	for _, o := range slices.Concat(added, old) {
		if o.Has("for") || o.Has("when") {
			narrow = append(narrow, o)
		} else {
			broad = append(broad, o)
		}
	}
	return append(narrow, broad...)
}

// scope spells out which questions a standing order matches.
func scope(o orders.Order) string {
	words := []string{o.Keyword()}
	for _, clause := range []string{"for", "when"} {
		for _, w := range o.Words {
			if w.Clause == clause {
				words = append(words, strings.ToLower(strings.TrimPrefix(w.Value, "+")))
			}
		}
	}
	return strings.Join(words, " ")
}

// standingAnswer tries the seat's standing orders in turn. One that matches but
// cannot be followed here gives way to the next.
func standingAnswer(d Decision, v View, q Question) (steps []Step, answered, ask bool) {
	for _, o := range v.standing {
		switch {
		case !matches(o, q), o.Has("ask") && q.Mode == Covert:
		case o.Has("ask"):
			return nil, false, true
		case o.Has("default"):
			if o.Has("for") {
				q.About = o.Units("for")
			}
			return d.Default(v, q), true, false
		default:
			if answer, err := d.Read(v, q, o); err == nil {
				return answer.Steps, true, false
			}
		}
	}
	return nil, false, false
}

func matches(o orders.Order, q Question) bool {
	if o.Keyword() != q.Kind {
		return false
	}
	concerned := func(name string) bool {
		return slices.ContainsFunc(q.About, func(about string) bool { return strings.EqualFold(about, name) })
	}
	if o.Has("for") && !slices.ContainsFunc(o.Units("for"), concerned) {
		return false
	}
	if !o.Has("when") {
		return true
	}
	// The keywords of the clause are "when" and the name of the fact.
	value, known := q.Facts[o.Values("when", orders.Keyword)[1]]
	return known && o.Compare("when", value)
}
