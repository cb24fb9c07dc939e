// Package discipline is the standing orders of the tactical games: when and at what a unit
// fires, and what a move does on contact. Such choices come up at every hex and hang on
// secrets, so they are never put as questions. It does not know what a shot does.
package discipline

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
)

// Subject is a unit as its side's standing orders know it.
type Subject struct {
	// Among reports whether any of some words names it: by itself, a formation or its hex.
	Among          func(words []string) bool
	Turn, Strength int
}

// heeds reports whether an order is of some kind and speaks to the unit at present.
func (s Subject) heeds(o orders.Order, kind string) bool {
	if o.Keyword() != kind || o.Has("for") && !s.Among(o.Units("for")) {
		return false
	}
	if o.Has("when") && o.Has("turn") {
		return o.Compare("when", s.Turn)
	}
	return !o.Has("when") || o.Compare("when", s.Strength)
}

// First returns the order that decides a kind of choice for the unit, unless the default does.
func (s Subject) First(standing []orders.Order, kind string) (orders.Order, bool) {
	for _, o := range standing {
		if s.heeds(o, kind) {
			return o, !o.Has("default")
		}
	}
	return orders.Order{}, false
}

// NoAsking ends the help of a policy that refuses `ask`.
const NoAsking = " It takes no `ask`, since a pause would betray what is hidden."

// Vet checks a standing order of a kind that takes no `ask`.
func Vet(rule string, o orders.Order) error {
	terms := slices.ContainsFunc(o.Words[1:], func(w orders.Word) bool { return w.Clause != "for" && w.Clause != "when" })
	switch odds, _ := o.Number("odds"); {
	case o.Has("ask"):
		return engine.Refuse(rule, "I cannot stop to ask you that, since the pause would tell the enemy what is hidden").Try("`help standing %s` says what you can order ahead.", o.Keyword())
	case o.Keyword() == fireKind && !terms:
		return engine.Refuse(rule, "This order says nothing about fire").Try("Add `hold`, `return`, `free` or a limit such as `within 8`.")
	case odds > 100:
		return engine.Refuse(rule, "Odds are in percent").Try("Give a number from 0 to 100.")
	case o.Has("radius") && !o.Has("zone"):
		return engine.Refuse(rule, "A radius belongs to a zone").Try("Add `zone HEX`.")
	}
	return nil
}

// WarnOfIdle adds a warning for each standing order that an earlier one leaves nothing to decide,
// as when an exception is written below its rule. includes reports whether the units of some
// words are all among those of others, and are not none.
func WarnOfIdle(r *engine.Request, standing []orders.Order, includes func(wider, narrower []string) bool) {
	for i, later := range standing {
		j := slices.IndexFunc(standing[:i], func(earlier orders.Order) bool {
			return outranks(earlier, later) && includes(earlier.Units("for"), later.Units("for"))
		})
		if j >= 0 {
			r.Say("Your `%s` has no effect, since `%s` is tried first. To put it first, send it again by itself.", later.Text, standing[j].Text)
		}
	}
}

// outranks reports whether one order decides all that another would, for a unit that heeds both.
func outranks(earlier, later orders.Order) bool {
	if earlier.Keyword() != later.Keyword() || earlier.Has("when") || !earlier.Has("for") || !later.Has("for") {
		return false
	}
	// Fire discipline is taken term by term. Its stance is of the clause `fire`, with the kind itself.
	terms := func(o orders.Order, clause string) int { return len(o.Values(clause, orders.Keyword)) }
	return later.Keyword() != fireKind || earlier.Has("default") || !slices.ContainsFunc(later.Words[1:], func(w orders.Word) bool {
		return w.Clause != "when" && terms(earlier, w.Clause) < min(terms(later, w.Clause), 2)
	})
}
