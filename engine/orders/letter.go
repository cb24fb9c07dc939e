package orders

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Letter is the text of a mail, sorted into orders, mistakes and prose.
type Letter struct {
	Orders []Order
	// Problems are the lines that were plainly meant as orders and do not parse.
	Problems []Problem
	// Prose is what was not read: greetings, signatures and the like.
	Prose []string
	// Check says that the letter is only to be tried.
	Check bool
}

// Find returns the letter's first order with a verb.
func (l Letter) Find(verb string) (Order, bool) {
	i := slices.IndexFunc(l.Orders, func(o Order) bool { return o.Verb == verb })
	if i < 0 {
		return Order{}, false
	}
	return l.Orders[i], true
}

// ForRules returns the orders that a game's rules act on.
func (l Letter) ForRules() []Order {
	return slices.DeleteFunc(slices.Clone(l.Orders), func(o Order) bool { return o.Role > Standing })
}

// Read sorts out a text. isUnit tells whether a word names a unit in the game
// at hand. It may be nil, and then only the shape of a word counts.
func (g *Grammar) Read(text string, isUnit func(name string) bool) Letter {
	r := reader{Grammar: g, isUnit: isUnit}
	r.split(text)
	return r.sort()
}

type reader struct {
	*Grammar
	isUnit func(string) bool
	lines  []line
}

// line is one logical line: an order with its continuations, or a line of prose.
type line struct {
	number int
	text   string
	tokens []token
	order  Order
	err    error
	// attached says that no blank line parts it from the line above.
	attached bool
}

var bullet = regexp.MustCompile(`^([-*]|\d\d?[.)]) `)

func (r *reader) line(number int, text string, attached bool) line {
	l := line{number: number, text: text, tokens: tokenize(text), attached: attached}
	l.order, l.err = r.parse(l.tokens)
	return l
}

// split joins wrapped lines, and stops at `end`.
func (r *reader) split(text string) {
	raw := strings.Split(text, "\n")
	attached := false
	for i := 0; i < len(raw); i++ {
		text := withoutComment(raw[i])
		if text != "" && text[0] <= '9' { // as every bullet does; this spares the rest the pattern
			text = text[len(bullet.FindString(text)):]
		}
		if text == "" || text[0] == '>' {
			attached = attached && strings.HasPrefix(strings.TrimSpace(raw[i]), "#")
			continue
		}
		l := r.line(i+1, text, attached)
		if strings.Count(text, `"`)%2 == 1 && len(l.tokens) > 0 && r.isVerb(l.tokens[0]) {
			l, i = r.closeQuote(l, raw, i)
		}
		attached = true
		if len(l.tokens) == 0 || r.continues(l) {
			continue
		}
		r.lines = append(r.lines, l)
		if l.err == nil && l.order.Verb == "end" {
			return
		}
	}
}

// closeQuote takes in the lines up to the one that closes a quotation, and
// returns the index of the last. It will not swallow an order to get there.
func (r *reader) closeQuote(l line, raw []string, at int) (line, int) {
	const mostLines = 200
	text := l.text
	for i := at + 1; i < min(len(raw), at+mostLines); i++ {
		next := tokenize(withoutComment(raw[i]))
		if _, err := r.parse(next); err == nil && len(next) > 1 || len(next) > 0 && strings.Contains(raw[i], ` "`) && next[0].is(l.tokens[0].lower) {
			break
		}
		if text = withoutComment(text + " " + raw[i]); strings.Count(text, `"`)%2 == 0 {
			return r.line(l.number, text, l.attached), i
		}
	}
	l.err = errOpenQuote
	return l, at
}

var errOpenQuote = errors.New(`the quotation is never closed: end it with "`)

// continues joins a line to the order above it, if that is what it is part of.
func (r *reader) continues(l line) bool {
	if len(r.lines) == 0 {
		return false
	}
	above := &r.lines[len(r.lines)-1]
	if !r.isVerb(above.tokens[0]) || above.err == nil && l.err == nil || len(above.tokens) > mostWords {
		return false
	}
	joined := r.line(above.number, above.text+" "+l.text, above.attached)
	onlyPieces := !slices.ContainsFunc(l.tokens, func(t token) bool { return !r.isPiece(t) && !t.isFiller() })
	fragment := r.isPiece(l.tokens[0]) && !slices.ContainsFunc(l.tokens, func(t token) bool {
		return !r.isPiece(t) && !t.isFiller() && !r.keywords[t.lower]
	})
	switch first := l.tokens[0]; {
	case onlyPieces && joined.err == nil:
	case fragment && l.attached && (first.isHex() || first.looksLikeUnit() || len(l.tokens) > 1 || above.err != nil):
	case !l.attached || joined.err != nil:
		return false
	case above.err == nil && !r.isPiece(first) && !r.keywords[first.text] && !first.quoted:
		return false
	case above.err != nil && l.err == nil && !above.tokens[0].is("if"):
		return false
	}
	*above = joined
	return true
}

// isPiece reports whether a word is a hex or a unit.
func (r *reader) isPiece(t token) bool {
	return t.isHex() || t.looksLikeUnit() || r.isUnit != nil && !t.quoted && r.isUnit(t.text)
}

func (r *reader) sort() Letter {
	first, last := len(r.lines), -1
	for i, l := range r.lines {
		if l.err == nil {
			first, last = min(first, i), i
		}
	}
	var letter Letter
	for i, l := range r.lines {
		beside := i == last+1 && i > 0 && l.attached || i == first-1 && first < len(r.lines) && r.lines[first].attached
		switch {
		case l.err == nil:
			l.order.Line, l.order.Text = l.number, l.text
			letter.add(l.order)
		case r.meantAsOrder(l, first < i && i < last, beside):
			letter.Problems = append(letter.Problems, Problem{Line: l.number, Text: l.text, Reason: asSentence(l.err.Error())})
		default:
			letter.Prose = append(letter.Prose, l.text)
		}
	}
	if _, all := letter.Find("regardless"); all {
		for i := range letter.Orders {
			letter.Orders[i].Regardless = true
		}
	}
	return letter
}

func asSentence(text string) string { return strings.ToUpper(text[:1]) + text[1:] + "." }

func (l *Letter) add(o Order) {
	if o.Verb == "check" {
		// Even a misplaced check marks the letter, so that it is never applied.
		l.Check = true
		if slices.ContainsFunc(l.Orders, func(earlier Order) bool { return earlier.Role != Frame }) {
			l.Problems = append(l.Problems, Problem{
				Line: o.Line, Text: o.Text, Reason: "`check` tries a whole letter: make it the first order.",
			})
			return
		}
	}
	l.Orders = append(l.Orders, o)
}

// meantAsOrder decides about a line that does not parse, given whether it lies
// between orders or directly beside the block of them.
func (r *reader) meantAsOrder(l line, between, beside bool) bool {
	first, rest := l.tokens[0], l.tokens[1:]
	if len(rest) > 1 && rest[0].isFiller() {
		rest = rest[1:]
	}
	onPiece := len(rest) > 0 && r.isPiece(rest[0])
	initial, _ := utf8.DecodeRuneInString(l.text)
	capital := unicode.IsUpper(initial)
	sentence := strings.ContainsAny(l.text[len(l.text)-1:], ".,!?:") || len(l.tokens) > 6
	if r.isVerb(first) {
		return between || onPiece || !sentence && (beside || !capital) || !capital && errors.Is(l.err, errOpenQuote)
	}
	if meant := r.nearVerb(first); meant != "" {
		_, err := r.parse(append([]token{word(meant)}, l.tokens[1:]...))
		signature := capital && len(rest) == 0 // Don, John
		return onPiece || between && (err == nil || !sentence) || err == nil && !signature && (beside || !capital)
	}
	// An unknown verb, or none, before units and hexes: `advance` in a game
	// without it, or `1/Moshe to 0713`.
	namesHex := slices.ContainsFunc(rest, token.isHex)
	return (between || beside) && onPiece && namesHex && !sentence
}
