package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/orders"
)

// maxStanding is how many standing orders a seat may have in force.
const maxStanding = 1000

// refuseExcess keeps a seat's standing orders from growing without end.
func (t *trial) refuseExcess(standing, letter []orders.Order) {
	if len(standing) <= maxStanding {
		return
	}
	if i := slices.IndexFunc(letter, func(o orders.Order) bool { return o.Role == orders.Standing }); i >= 0 {
		t.refuse(letter[i], fmt.Errorf("this letter would leave you %d standing orders, and I keep %d at most. "+
			"Begin with `standing clear`, and give those that you still need", len(standing), maxStanding))
	}
}

// amendStanding returns a seat's standing orders after a letter's. The first
// that matches answers, so the new ones go before the old, in the order
// written. One with neither `for` nor `when` matches everything and goes last,
// where it hides nothing. A new order replaces an old one of the same scope.
func amendStanding(old, letter []orders.Order) []orders.Order {
	// The last word on a scope stands, so the letter is read from its end.
	var added []orders.Order
	taken, cleared := map[string]bool{}, map[string]bool{}
	outdated := func(o orders.Order) bool {
		return cleared[""] || cleared[o.Keyword()] || len(taken) > 0 && taken[scope(o)]
	}
	for _, o := range slices.Backward(letter) {
		switch {
		case o.Role != orders.Standing:
		case o.Keyword() == "clear":
			cleared[o.Value(orders.Name)] = true
		case !outdated(o):
			added, taken[scope(o)] = append(added, o), true
		}
	}
	slices.Reverse(added)
	old = slices.DeleteFunc(slices.Clone(old), outdated)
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
