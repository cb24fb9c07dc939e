package orders

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// setting is where a line stands in relation to the letter's orders.
type setting struct {
	// between two orders, or directly beside the block of them.
	between, beside bool
	// opening is above every order that does anything.
	opening bool
	// alone is in a letter that has no orders.
	alone bool
}

// mistake says what is wrong with a line that does not parse, if it was plainly
// meant as an order. It returns nil for prose.
func (r *reader) mistake(l line, at setting) error {
	if errors.Is(l.err, errProse) {
		return nil
	}
	if l.mistaken {
		return l.err
	}
	if at.opening && l.asksForCheck() {
		return errors.New("this may ask for a trial, so the letter was not played. Write `check` alone on its line, or take the line out")
	}
	if order, ok := r.afterPreamble(l, at); ok {
		return fmt.Errorf("an order must start its line. Leave out what comes before `%s`", order)
	}
	if r.meantAsOrder(l, at) {
		return l.err
	}
	return nil
}

// asksForCheck errs on the side of caution, since dice cannot be taken back.
func (l line) asksForCheck() bool {
	return len(l.tokens) <= 4 && !l.tokens[0].is("|") && slices.ContainsFunc(l.tokens, func(t token) bool {
		return !t.quoted && slips(t.lower, "check") <= 1 && t.lower[0] == 'c'
	})
}

// afterPreamble finds an order behind a word or two, as in "Then attack 0813",
// and returns its verb. A report sets its lines behind a bar, so those count only
// if they have been copied out of it.
func (r *reader) afterPreamble(l line, at setting) (string, bool) {
	barred := l.tokens[0].is("|")
	if barred && r.quotesReport {
		return "", false
	}
	for skip := 1; skip <= 2 && skip < len(l.tokens); skip++ {
		rest := l.tokens[skip:]
		if len(rest) == 1 && r.common[rest[0].lower] { // "I could not resist"
			break
		}
		if r.isOrder(rest) && (at.between || barred && skip == 1 || slices.ContainsFunc(rest, r.isPiece)) {
			return rest[0].text, true
		}
	}
	return "", false
}

func (r *reader) meantAsOrder(l line, at setting) bool {
	first, rest := l.tokens[0], l.tokens[1:]
	if first.is("|") {
		return false
	}
	if r.common[first.lower] {
		return r.meantWithEverydayVerb(l, at)
	}
	if len(rest) > 1 && rest[0].isFiller() {
		rest = rest[1:]
	}
	onPiece := len(rest) > 0 && r.isPiece(rest[0])
	capital := l.capitalised()
	sentence := l.isSentence()
	if r.isVerb(first) && r.hasMakings(l) {
		return true
	}
	meant := r.nearVerb(first)
	if r.common[meant] && !r.isVerb(first) && r.meantForEverydayVerb(word(meant), l, at) {
		return true
	}
	if !onPiece && !at.between && r.readsAsProse(l, at) {
		return false
	}
	if r.isVerb(first) {
		// A message is long, and has a capital if its author's telephone gave it one.
		message := r.takesText(first) && (at.beside || opensMessage(l.tokens))
		return at.between || onPiece || message || !sentence && (at.beside || !capital) || !capital && errors.Is(l.err, errOpenQuote)
	}
	if meant != "" && !r.common[meant] {
		_, err := r.parse(append([]token{word(meant)}, l.tokens[1:]...))
		signature := capital && len(rest) == 0 // Don, John
		return onPiece || at.between && (err == nil || !sentence) || err == nil && !signature && (at.beside || !capital)
	}
	// An unknown verb, or none, before units and hexes: `advance` in a game
	// without it, or `1/Moshe to 0713`.
	namesHex := slices.ContainsFunc(rest, token.isHex)
	return (at.between || at.beside) && onPiece && namesHex && !sentence
}

// opensMessage reports whether a quotation begins right after a verb, or after one word more.
func opensMessage(tokens []token) bool {
	return slices.ContainsFunc(tokens[1:min(len(tokens), 3)], func(t token) bool {
		return t.quoted || strings.HasPrefix(t.text, `"`) || strings.HasPrefix(t.text, "'")
	})
}

// hasMakings reports whether a line that starts with a verb of the game goes on
// as an order would, however long it is and wherever it stands.
func (r *reader) hasMakings(l line) bool {
	verb, rest := l.tokens[0], l.tokens[1:]
	if len(rest) == 0 || r.roles[verb.lower] > Standing {
		return false
	}
	pieces, fitting := 0, 0
	for _, t := range rest {
		if r.isPiece(t) {
			pieces++
		} else if t.isFiller() || r.keywords[t.lower] || strings.Trim(t.text, "+-<=>0123456789") == "" {
			fitting++
		}
	}
	typed := !l.capitalised() && !l.midSentence
	mostly := 3*(pieces+fitting) >= 2*len(rest)
	ownKeyword := r.hasKeyword(verb, rest[0]) && !r.isEveryday(rest[0])
	unitAndHex := slices.ContainsFunc(rest, token.isHex) && slices.ContainsFunc(rest, func(t token) bool { return !t.isHex() && r.isPiece(t) })
	return ownKeyword && (typed || mostly || r.roles[verb.lower] == Standing) || pieces > 0 && (typed || mostly) || unitAndHex && !verb.is("if")
}
