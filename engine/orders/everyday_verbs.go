package orders

import (
	"slices"
	"strings"
)

// Some of the rules' verbs are also the first words of remarks and signatures: "Support
// Team", "Land Rover", "Resist temptation". A line with such a verb is an order, or a
// mistake, only if the words after it say so.

// takes reports whether any form of a verb has a kind of slot.
func (g *Grammar) takes(verb token, slot Slot) bool {
	return slices.ContainsFunc(g.forms[verb.lower], func(f *form) bool { return slices.Contains(f.slots, slot) })
}

// namesPiece reports whether a word is a unit, a hex or a marker that a verb has a place for.
func (r *reader) namesPiece(verb, t token) bool {
	unit := r.isPiece(t) && r.takes(verb, Unit)
	return unit || t.isHex() && r.takes(verb, Hex) || t.isMarker() && r.takes(verb, Marker)
}

// suits reports whether a verb has a use for a word, or for one a slip away.
func (r *reader) suits(verb, t token) bool {
	const shortest = 4 // every shorter word is near to something
	near := func(keyword string) bool { return len(keyword) >= shortest && slips(t.lower, keyword) == 1 }
	return r.namesPiece(verb, t) || t.isNumber() && r.takes(verb, Count) || t.is("regardless") || r.hasKeyword(verb, t) ||
		slices.ContainsFunc(r.forms[verb.lower], func(f *form) bool { return slices.ContainsFunc(f.keywords, near) })
}

// allSuit reports whether a verb has a use for every word after it.
func (r *reader) allSuit(verb token, rest []token) bool {
	return !slices.ContainsFunc(rest, func(t token) bool { return !t.isFiller() && !r.suits(verb, t) })
}

// isRemark reports whether words that parse, with an everyday verb, are prose wherever
// they stand. One odd word in lower case may be a mistyped unit, so its author is told.
func (r *reader) isRemark(tokens []token) bool {
	verb, rest := tokens[0], tokens[1:]
	if !r.common[verb.lower] || r.allSuit(verb, rest) || r.namesPiece(verb, rest[0]) || hasFigure(rest[0].text) {
		return false
	}
	return verb.text != verb.lower || slices.ContainsFunc(rest, r.isSmallTalk)
}

// isSlogan reports whether a line that parses, with an everyday verb, is like "Resist!",
// "Support: 24" or "Launch 2027". It is then an order only in the company of others.
func (r *reader) isSlogan(l line, signedOff bool) bool {
	label, _, _ := strings.Cut(l.text, " ")
	named := slices.ContainsFunc(l.tokens[1:], func(t token) bool { return !t.isHex() && r.namesPiece(l.tokens[0], t) })
	return l.capitalised() && !named && (signedOff || strings.HasSuffix(label, ":") || len(l.tokens) == 1 && l.ending() == '!')
}

// followsSignOff reports whether the letter seems to have been closed above a line.
func (r *reader) followsSignOff(i int) bool {
	const mostLines = 12 // of a signature
	var at place
	for _, l := range r.lines[max(0, i-mostLines):i] {
		at = at.after(l)
	}
	return at.above && at.signedOff
}

// meantWithEverydayVerb judges a line that starts with one, and does not parse.
func (r *reader) meantWithEverydayVerb(l line, at setting) bool {
	verb, rest := l.tokens[0], l.tokens[1:]
	typed, prominent := !l.capitalised() && !l.midSentence, at.between || at.beside || at.alone
	if len(rest) == 0 {
		return typed && prominent && l.ending() == 0
	}
	leads := r.suits(verb, rest[0]) && !r.isSmallTalk(rest[0])
	brief := len(rest) <= 2 && l.ending() == 0 && !slices.ContainsFunc(rest, r.isSmallTalk)
	switch {
	case r.namesPiece(verb, rest[0]) && !strings.HasPrefix(rest[0].text, "+"): // that may begin a telephone number
		return true
	case typed:
		return leads || brief && prominent || slices.ContainsFunc(rest, func(t token) bool { return r.namesPiece(verb, t) })
	case at.between && brief && len(rest) == 1 && rest[0].text == rest[0].lower && !hasFigure(rest[0].text):
		return true
	}
	// A bid may be long, and have a capital from its author's telephone.
	suiting := len(slices.DeleteFunc(slices.Clone(rest), func(t token) bool { return !r.suits(verb, t) }))
	keyed := slices.ContainsFunc(rest, func(t token) bool { return !t.isNumber() && r.suits(verb, t) })
	return leads && keyed && prominent && 3*suiting >= 2*len(rest)
}

// meantForEverydayVerb judges a line whose first word is near to one, as "Mark", "lunch"
// and "rest" are.
func (r *reader) meantForEverydayVerb(verb token, l line, at setting) bool {
	first, rest := l.tokens[0], l.tokens[1:]
	if _, err := r.parse(append([]token{verb}, rest...)); err != nil || first.isFiller() || !r.allSuit(verb, rest) {
		return false
	}
	oneSlip := slips(first.lower, verb.lower) == 1
	switch named := slices.ContainsFunc(rest, func(t token) bool { return !t.isHex() && r.namesPiece(verb, t) }); {
	case named:
		return true
	case len(rest) == 0:
		return oneSlip && !l.capitalised() && (at.between || at.beside)
	}
	return at.between && (oneSlip || !l.capitalised()) || oneSlip && !l.isSentence() && (at.beside || !l.capitalised())
}
