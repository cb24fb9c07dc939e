package orders

import (
	"errors"
	"regexp"
	"slices"
	"strings"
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
	r := reader{Grammar: g.plain, full: g, isUnit: isUnit}
	r.split(text)
	if r.effort > mostEffort {
		return r.tooLong()
	}
	return r.sort()
}

type reader struct {
	// The errands of full are looked for last, among the lines that are no other order.
	*Grammar
	full   *Grammar
	isUnit func(string) bool
	lines  []line
	// quotesReport says that the text holds a report's headings, with no marks to
	// show them as quoted.
	quotesReport bool
	// named has the games on the letter's `game` lines, which may be called anything.
	named map[string]bool
	// effort measures the parsing done so far, roughly in words.
	effort int
}

// mostEffort is enough for some thousands of orders.
const mostEffort = 200_000

// parse counts the work that it does.
func (r *reader) parse(tokens []token) (Order, error) {
	const overhead = 10
	if len(tokens) > 0 && r.isVerb(tokens[0]) {
		r.effort += overhead + min(len(tokens), mostWords)
	}
	return r.Grammar.parse(tokens)
}

func (r *reader) isOrder(tokens []token) bool {
	if len(tokens) == 0 || !r.isVerb(tokens[0]) {
		return false
	}
	_, err := r.parse(tokens)
	return err == nil && (!r.common[tokens[0].lower] || r.allSuit(tokens[0], tokens[1:]))
}

// tooLong refuses a letter whole. It keeps the line that says which game it is for.
func (r *reader) tooLong() Letter {
	last := r.lines[len(r.lines)-1]
	letter := Letter{Problems: []Problem{{
		Line: last.number, Text: last.tokens[0].text, Reason: "The letter has too many orders to be read, and I stopped here. Divide it into several.",
	}}}
	if i := slices.IndexFunc(r.lines, func(l line) bool { return l.err == nil && l.order.Verb == "game" }); i >= 0 {
		game := r.lines[i]
		game.order.Line, game.order.Text = game.number, game.text
		letter.Orders = []Order{game.order}
	}
	return letter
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
	// midSentence says that the line above is long and breaks off, as wrapped prose does.
	midSentence bool
	// mistaken says that it was meant as an errand, and is not one.
	mistaken bool
}

func (r *reader) line(number int, text string, attached bool) line {
	l := line{number: number, text: text, tokens: tokenize(text), attached: attached}
	l.order, l.err = r.parse(l.tokens)
	return l
}

// split joins wrapped lines, and stops at `end`.
func (r *reader) split(text string) {
	raw := strings.Split(text, "\n")
	r.lines = make([]line, 0, min(len(raw), 100))
	attached := false
	for i := 0; i < len(raw) && r.effort <= mostEffort; i++ {
		text := r.undecorated(raw[i])
		r.quotesReport = r.quotesReport || strings.HasPrefix(text, "== ") || strings.HasPrefix(text, "Ledger head:")
		if text == "" || isQuoted(text) {
			attached = attached && strings.HasPrefix(strings.TrimSpace(raw[i]), "#")
			continue
		}
		l := r.line(i+1, text, attached)
		l.midSentence = attached && r.breaksOff(raw[i-1])
		if strings.Count(text, `"`)%2 == 1 && len(l.tokens) > 0 && r.isVerb(l.tokens[0]) {
			l, i = r.closeQuote(l, raw, i)
		} else {
			l, i = r.unwrapped(l, raw, i)
		}
		attached = true
		if len(l.tokens) == 0 || r.continues(l) {
			continue
		}
		if r.endsSentence(l) || l.err == nil && r.isRemark(l.tokens) {
			l.err = errProse
		}
		r.lines = append(r.lines, l)
		if l.err == nil && l.order.Verb == "end" {
			return
		}
	}
}

// A comparison such as ">= +2" can be wrapped onto a line of its own.
var wrappedComparison = regexp.MustCompile(`^>= ?[+-]?\d`)

func isQuoted(text string) bool {
	return strings.HasPrefix(text, ">") && !wrappedComparison.MatchString(text)
}

// closeQuote takes in the lines up to the one that closes a quotation, and
// returns the index of the last. It will not swallow an order to get there.
func (r *reader) closeQuote(l line, raw []string, at int) (line, int) {
	const mostLines = 200
	parts := []string{l.text}
	for i := at + 1; i < min(len(raw), at+mostLines); i++ {
		next := tokenize(withoutComment(raw[i]))
		if r.isOrder(next) && len(next) > 1 && !r.isEnglish(next) || len(next) > 0 && strings.Contains(raw[i], ` "`) && next[0].is(l.tokens[0].lower) {
			break
		}
		// The line begins inside the quotation, where # is not a comment.
		part := withoutComment(`"` + raw[i])[1:]
		if parts = append(parts, part); strings.Count(part, `"`)%2 == 1 {
			return r.line(l.number, withoutComment(strings.Join(parts, " ")), l.attached), i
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
	const longest = 8 << 10 // every join reads the whole order again
	if !r.isVerb(above.tokens[0]) || above.err == nil && l.err == nil || errors.Is(above.err, errProse) ||
		len(above.tokens) > mostWords || len(above.text) > longest {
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
	case r.isSpoiltClause(*above, l):
	case !l.attached || joined.err != nil:
		return false
	case above.err == nil && !r.isPiece(first) && !r.opensClause(first, joined.order) && !first.quoted && !strings.HasSuffix(above.text, ","):
		return false
	case above.err != nil && l.err == nil && !above.tokens[0].is("if") && len(above.text) < narrowestMargin:
		return false
	}
	joined.midSentence = above.midSentence
	*above = joined
	return true
}

// isPiece reports whether a word is a hex or a unit.
func (r *reader) isPiece(t token) bool {
	return t.isHex() || t.looksLikeUnit() || r.isUnit != nil && !t.quoted && r.isUnit(t.text)
}

func (r *reader) sort() Letter {
	r.demoteEnglish()
	r.readErrands()
	first, last := len(r.lines), -1
	for i, l := range r.lines {
		if l.err == nil {
			first, last = min(first, i), i
		}
	}
	var letter Letter
	if last >= 0 {
		letter.Orders = make([]Order, 0, last-first+1)
	}
	acts := false
	for i, l := range r.lines {
		beside := i == last+1 && i > 0 && l.attached || i == first-1 && first < len(r.lines) && r.lines[first].attached
		if l.err == nil {
			l.order.Line, l.order.Text = l.number, l.text
			letter.add(l.order, acts)
			acts = acts || l.order.Role != Frame
			continue
		}
		if r.effort > mostEffort {
			return r.tooLong()
		}
		opening := i < last && !acts && !letter.Check && !r.quotesReport
		if err := r.mistake(l, setting{between: first < i && i < last, beside: beside, opening: opening, alone: last < 0}); err != nil {
			letter.Problems = append(letter.Problems, Problem{Line: l.number, Text: l.text, Reason: Capitalized(err.Error()) + "."})
		} else {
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

// add takes an order. late says that one above it does more than frame the letter.
func (l *Letter) add(o Order, late bool) {
	if o.Verb == "check" {
		// Even a misplaced check marks the letter, so that it is never applied.
		l.Check = true
		if late {
			l.Problems = append(l.Problems, Problem{
				Line: o.Line, Text: o.Text, Reason: "`check` tries a whole letter: make it the first order.",
			})
			return
		}
	}
	l.Orders = append(l.Orders, o)
}
