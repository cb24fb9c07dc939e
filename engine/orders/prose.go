package orders

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The verbs are English words, so prose can happen to parse: "Help Desk" in a
// signature, "Lose weight now" in an advertisement, or "done." where a sentence
// was wrapped. This file tells such lines from orders.

// errProse marks a line that parses and is no order.
var errProse = errors.New("this is prose")

// narrowestMargin is the length from which a line may have been cut by wrapping.
const narrowestMargin = 56

// everyday words are common in prose, and name no unit, game or seat.
var everyday = strings.Fields("about again an any are back be been but can could did do does get has have her here him his how is it its " +
	"just me more my no not now of off on or our out over please so some than that the their them there these they this those today " +
	"up us very was we were what when where which who why will would you your yours for from at in by with")

func (r *reader) isEveryday(t token) bool {
	return !t.quoted && slices.Contains(everyday, strings.TrimRight(t.lower, "?")) && !r.isPiece(t)
}

// isEnglish reports whether the words after a verb have an everyday one among
// them that the verb has no use for, and nothing that only an order would have.
func (r *reader) isEnglish(tokens []token) bool {
	stray := func(t token) bool { return r.isEveryday(t) && !r.hasKeyword(tokens[0], t) }
	return !r.isSpecific(tokens) && slices.ContainsFunc(tokens[1:], stray)
}

// isSpecific reports whether some words name a hex, a unit, a message or a ticket.
func (r *reader) isSpecific(tokens []token) bool {
	return slices.ContainsFunc(tokens[1:], func(t token) bool { return t.quoted || t.isHex() || t.is("ticket") }) ||
		slices.ContainsFunc(tokens[1:], r.isPiece)
}

func (l line) capitalised() bool {
	initial, _ := utf8.DecodeRuneInString(l.text)
	return unicode.IsUpper(initial)
}

func (l line) isSentence() bool { return l.ending() != 0 || len(l.tokens) > 6 }

// breaksOff reports whether the last line read, as it was written, is prose or a
// comment that stops at the margin in mid-sentence.
func (r *reader) breaksOff(raw string) bool {
	if raw = strings.TrimSpace(raw); len(raw) < narrowestMargin || len(r.lines) == 0 {
		return false
	}
	last, _ := utf8.DecodeLastRuneInString(raw)
	if !unicode.IsLetter(last) && last != ',' {
		return false
	}
	const widestMargin = 100
	above := r.lines[len(r.lines)-1]
	return len(raw) <= widestMargin && (above.err != nil && !r.isSpecific(above.tokens) || strings.Contains(raw, "#"))
}

// endsSentence reports whether an order is only the end of the sentence above it.
func (r *reader) endsSentence(l line) bool {
	return l.err == nil && l.midSentence && !l.capitalised() && strings.ContainsAny(l.text[len(l.text)-1:], ".,!") &&
		!r.isSpecific(l.tokens) && l.order.Verb != "check" // a trial that is overlooked cannot be taken back
}

// readsAsProse judges a line that does not parse, and is not between orders.
func (r *reader) readsAsProse(l line, at setting) bool {
	if r.takesText(l.tokens[0]) { // the quotes may have been forgotten
		return !opensMessage(l.tokens) && l.midSentence || len(l.tokens) > 1 && r.isEveryday(l.tokens[1]) && (at.alone || l.capitalised() && !at.beside)
	}
	return !r.isSpecific(l.tokens) && (l.midSentence && !at.beside || at.alone && r.isVerb(l.tokens[0]) && r.isEnglish(l.tokens))
}

// demoteEnglish finds the lines that parse and are prose all the same. One that
// stands among orders is left alone: if it is wrong, its author will be told.
func (r *reader) demoteEnglish() {
	doubtful := make([]bool, len(r.lines))
	orders, prose := 0, 0
	for _, l := range r.lines {
		if l.err == nil {
			orders++
		}
	}
	first, last := len(r.lines), -1
	for i, l := range r.lines {
		if l.err != nil {
			prose++
		} else if doubtful[i] = r.isDoubtful(i, prose, orders); !doubtful[i] {
			first, last = min(first, i), i
		}
	}
	for i, l := range r.lines {
		beside := i == last+1 && i > 0 && l.attached || i == first-1 && first < len(r.lines) && r.lines[first].attached
		// A query does no harm there, and in a signature it is never meant.
		if doubtful[i] && (i < first || i > last) && (!beside || l.order.Role == Frame || l.order.Verb == "help") {
			r.lines[i].err = errProse
		}
	}
}

// isDoubtful judges the order on line i, which has so many lines of prose above
// it, in a letter with so many orders.
func (r *reader) isDoubtful(i, proseAbove, orders int) bool {
	const greeting = 3 // lines of prose that may come before a bare query
	l := r.lines[i]
	if scenario := l.order.Value(Scenario); scenario != "" { // "New arrivals 24/7", with no seats below it
		misshapen := strings.Contains(scenario, "//") || !unicode.IsLetter(rune(scenario[0]))
		return orders == 1 && l.capitalised() && (misshapen || len(r.lines) > 1)
	}
	if r.common[l.order.Verb] {
		return r.isSlogan(l, orders > 1 && r.followsSignOff(i))
	}
	if r.isSpecific(l.tokens) || l.order.If != nil || l.order.Value(Seat) != "" || l.order.Verb == "resign" { // a seat or a game may have any name
		return false
	}
	topic := word(l.order.Value(Name))
	switch {
	case l.order.Verb == "help" && (topic.is("me") || topic.is("please")):
		return proseAbove > greeting
	case r.isEnglish(l.tokens):
		return l.capitalised() || len(l.tokens) > 2
	case !l.capitalised():
		return false
	case l.order.Verb == "help" && r.common[r.nearVerb(topic)]: // "Help Support", "Help Market"
		return isTitled(l.tokens[1].text) || !r.isVerb(topic) || proseAbove > greeting
	case l.order.Verb == "help" && topic.text != "" && !r.full.isVerb(topic) && r.nearVerb(topic) == "" && !slices.Contains(r.kinds, topic.lower):
		return true
	case l.order.Role == Service && (l.order.Verb == "help" || l.order.Verb == "status" || l.order.Verb == "key"):
		// A heading, or a link at the foot of a newsletter.
		heading := strings.HasSuffix(l.text, ":") && i+1 < len(r.lines) && r.lines[i+1].err != nil && r.lines[i+1].attached
		return heading || proseAbove > greeting
	}
	// "Lose weight fast". Without a game at hand, a capital may make a word a unit.
	units := l.order.Units("")
	return len(units) > 1 && !slices.ContainsFunc(units, func(name string) bool { return len(name) < 4 || r.isUnit == nil && name != strings.ToLower(name) })
}
