package orders

import (
	"slices"
	"strings"
)

// An order of a Wordy vocabulary may be cut where no part of it parses alone, or where
// the rest is an order in itself, as `support 2` is. So the lines are tried together.

// Apart returns a list of orders, one to a line, with a comment between each and the
// next. Read then takes none of them for the wrapped end of another.
func Apart(lines string) string { return strings.ReplaceAll(lines, "\n", "\n#\n") }

// unwrapped takes in as many of the lines below an order as complete it, and returns the
// index of the last.
func (r *reader) unwrapped(l line, raw []string, at int) (line, int) {
	whole, last := l, at
	if !r.wordy || len(l.tokens) == 0 {
		return whole, last
	}
	switch verb, role := l.tokens[0], r.full.roles[l.tokens[0].lower]; {
	case role == Query && !r.isVerb(verb): // an errand, which is judged later and whole
		full := &reader{Grammar: r.full, full: r.full, isUnit: r.isUnit, effort: r.effort}
		whole, last = full.unwrapped(full.line(l.number, l.text, l.attached), raw, at)
		l.text, l.tokens, r.effort = whole.text, whole.tokens, full.effort
		return l, last
	case role != Query && (!r.isVerb(verb) || r.roles[verb.lower] > Standing):
		return whole, last
	}
	const mostLines = 40
	joined := l
	for i := at + 1; i < min(len(raw), at+mostLines) && r.effort <= mostEffort; i++ {
		text := withoutComment(raw[i])
		tokens := tokenize(text)
		if len(tokens) == 0 || isQuoted(text) || !r.mayGoOn(joined, tokens) {
			break
		}
		before := joined
		joined = r.line(l.number, joined.text+" "+text, l.attached)
		if joined.err == nil && r.takesAsTerms(joined.order, before, tokens) {
			joined.midSentence = l.midSentence
			whole, last = joined, i
		} else if joined.err == nil {
			break
		}
	}
	return whole, last
}

// mayGoOn reports whether some words could be more of an order, and not the next one.
func (r *reader) mayGoOn(above line, tokens []token) bool {
	first, last := tokens[0], above.tokens[len(above.tokens)-1]
	opensBranch := last.is("then") || last.is("else")
	switch {
	case !r.isVerb(first) || opensBranch:
	case len(above.tokens) == 1:
		if r.isOrder(tokens) { // `standing` alone is a query
			return false
		}
	case !r.common[first.lower] || !r.keywords[first.lower]:
		return false
	}
	return !slices.ContainsFunc(tokens, func(t token) bool {
		fixed := r.keywords[t.lower] || r.isVerb(t) || r.hasKeyword(word("if"), t)
		return !fixed && !r.isPiece(t) && !t.isFiller() && !t.isNumber() && !t.isMarker() && !t.isComparison()
	})
}

// takesAsTerms reports whether an order has no use as a unit's name for a word that
// was joined to it and is no unit, as `lose 91b` would have for `resist`. Nor may it
// take the `regardless` that ended it for one.
func (r *reader) takesAsTerms(o Order, before line, tokens []token) bool {
	for _, part := range append(o.Branches(), o.condition()) {
		for _, w := range part.Words {
			if t := word(w.Value); w.Slot == Unit && !r.isPiece(t) && (before.err != nil || slices.Contains(tokens, t) || t.is("regardless")) {
				return false
			}
		}
	}
	return true
}

// condition returns the `if` part of an order, which has no words if there is none.
func (o Order) condition() Order {
	if o.If == nil {
		return Order{}
	}
	return *o.If
}

// opensClause reports whether a word that starts a line carries on the order above it,
// given the two together.
func (r *reader) opensClause(first token, joined Order) bool {
	// A form that has several units before its hexes would take almost any line for more of them.
	taken := slices.ContainsFunc(joined.Words, func(w Word) bool { return w.Slot == Unit && w.Clause == "" && w.Value == first.text })
	return r.terse[first.lower] && (!taken || joined.Hexes("") == nil) ||
		slices.ContainsFunc(joined.Branches(), func(o Order) bool { return o.Has(first.lower) })
}

// isSpoiltClause reports whether a line is more of the wordy order above it, though the
// two do not parse. To pass over `reserve 2 markers` would change what the order does.
func (r *reader) isSpoiltClause(above, l line) bool {
	if !r.wordy || !l.attached || l.err == nil || l.capitalised() && !strings.HasPrefix(above.text, strings.ToUpper(above.tokens[0].text)) {
		return false
	}
	first := l.tokens[0]
	verb := above.tokens[0]
	if above.err == nil && above.order.If != nil {
		branches := above.order.Branches()
		verb = word(branches[len(branches)-1].Verb)
	}
	if !r.takes(verb, Marker) || r.isVerb(first) || r.full.roles[first.lower] == Query {
		return false
	}
	if first.isMarker() {
		return len(l.tokens) > 1 && r.hasKeyword(verb, l.tokens[1])
	}
	return r.suits(verb, first) && !first.isNumber() && len(l.tokens) > 1 && (l.tokens[1].isNumber() || r.namesPiece(verb, l.tokens[1]))
}
