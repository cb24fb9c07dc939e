package orders

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// An errand is an order such as `pause`, `away` or `reach`, whose verb people also use
// in the sentences and signatures around their orders. A letter is first read without
// errands, so declaring one cannot change how any other order is read. This file then
// finds the lines that may be errands, and errand_intent.go judges them.

// withoutErrands parts a vocabulary. Of a verb that has plain forms too, the whole
// declaration is listed with the errands.
func (v Vocabulary) withoutErrands() (plain Vocabulary, errands []Verb) {
	plain = Vocabulary{Family: v.Family, Wordy: v.Wordy, Policies: v.Policies, Conditions: v.Conditions}
	for _, verb := range v.Verbs {
		if verb.Asks = verb.Asks || verb.Role == Query; verb.Role == Query || verb.Role == Service && v.Plain != nil {
			errands = append(errands, verb)
		} else {
			plain.Verbs = append(plain.Verbs, verb)
		}
	}
	for _, form := range v.Plain {
		plain.Verbs = append(plain.Verbs, Verb{Forms: []string{form}, Role: Service})
	}
	return plain, errands
}

// errand is a line as the full grammar reads it.
type errand struct {
	line
	verb Verb
	// misspelt says that the line only comes near the verb. Its order is then what it
	// would have been.
	misspelt bool
	// rest counts the lines below that continue it.
	rest int
}

// place is where a line stands in its letter.
type place struct {
	// above and below say that there is an order which does more than frame the letter.
	above, below bool
	// attached says that an order is on the next line or the last.
	attached bool
	// prose counts the lines since the last order. greeted says that they are a greeting
	// at most, and signedOff that one of them closes the letter.
	prose              int
	greeted, signedOff bool
	// capitals and stops say that the order above has one.
	capitals, stops bool
	// alone says that the letter has no other line, but for those that frame it.
	alone bool
	// follows says that the letter has any verb that the errand needs.
	follows bool
}

func (p place) between() bool { return p.above && p.below }

// opening is where a letter's first order would be.
func (p place) opening() bool { return !p.above && p.greeted }

// prominent is where nothing but an order is likely.
func (p place) prominent() bool { return p.between() || p.attached || p.opening() }

// after returns the place of the line that follows one.
func (p place) after(l line) place {
	const shortLine = 4
	if l.err == nil {
		if l.order.Role == Frame {
			return p
		}
		return place{above: true, capitals: l.capitalised(), stops: l.ending() == '.'}
	}
	short, leadsOn := len(l.tokens) <= shortLine, l.ending() == ':'
	greeting := !p.above && p.prose == 0 && short
	closes := short && !greeting && !leadsOn && (len(l.tokens) == 1 || l.ending() != '.' && l.ending() != '?')
	p.prose, p.greeted, p.signedOff = p.prose+1, !p.above && (greeting || leadsOn), !leadsOn && (p.signedOff || closes)
	return p
}

// ending returns the punctuation at the end of a line, or 0.
func (l line) ending() byte {
	if last := l.text[len(l.text)-1]; strings.IndexByte(".,!?:", last) >= 0 {
		return last
	}
	return 0
}

// readErrands judges the lines in lower case first, since they need less company to be
// believed, and are then company for the rest.
func (r *reader) readErrands() {
	if r.full == r.Grammar || !slices.ContainsFunc(r.lines, func(l line) bool { return l.err != nil }) {
		return
	}
	full := &reader{Grammar: r.full, full: r.full, isUnit: r.isUnit, named: map[string]bool{}}
	for _, l := range r.lines {
		if l.err == nil && l.order.Verb == "game" {
			full.named[l.order.Value(Name)] = true
		}
	}
	for _, capitals := range []bool{false, true} {
		last, unframed, verbs := -1, 0, map[string]bool{"": true}
		for i, l := range r.lines {
			if l.err == nil && l.order.Role != Frame {
				last = i
			}
			if l.err != nil || l.order.Role != Frame {
				unframed++
			}
			if l.err == nil || !l.capitalised() { // even a wrong `new` has its terms
				verbs[l.tokens[0].lower] = true
			}
		}
		kept, at := make([]line, 0, len(r.lines)), place{greeted: true}
		for i := 0; i < len(r.lines); i++ {
			e, ok := r.errandAt(full, i, capitals)
			l := r.lines[i]
			if ok {
				next := i + e.rest + 1
				at.below, at.alone, at.follows = next <= last, unframed == 1, verbs[e.verb.After]
				at.attached = l.attached && len(kept) > 0 && kept[len(kept)-1].err == nil ||
					next < len(r.lines) && r.lines[next].attached && r.lines[next].err == nil
				if l = r.judge(full, l, e, at); l.err == nil || l.mistaken {
					i += e.rest
				}
			}
			kept, at = append(kept, l), at.after(l)
		}
		r.lines = kept
	}
	r.effort += full.effort
}

// errandAt reads a line with the full grammar, if it has a capital or not as asked, and
// may be an errand. Any other line gets the full grammar's words for its fault.
func (r *reader) errandAt(full *reader, i int, capitals bool) (errand, bool) {
	l := &r.lines[i]
	if l.err == nil || l.mistaken || errors.Is(l.err, errProse) || errors.Is(l.err, errOpenQuote) || r.effort+full.effort > mostEffort {
		return errand{}, false
	}
	text, barred := strings.CutPrefix(l.text, "| ")
	if barred && r.quotesReport {
		return errand{}, false
	}
	e := errand{line: line{text: full.undecorated(text)}}
	if e.text == "" || e.capitalised() != capitals {
		return e, false
	}
	if e.line = full.line(l.number, e.text, l.attached); len(e.tokens) == 0 {
		return e, false
	}
	e.midSentence = l.midSentence
	first := e.tokens[0]
	if barred {
		if e.err == nil && e.order.Role >= Service && !r.isVerb(first) && !capitals {
			l.err, l.mistaken = fmt.Errorf("an order must start its line. Leave out what comes before `%s`", first.text), true
		}
		return e, false
	}
	if e.err != nil {
		l.err = e.err
	}
	var found bool
	if e.verb, e.misspelt, found = r.errandVerb(first); !found || r.isVerb(first) && e.err != nil {
		return e, false
	}
	if e.misspelt {
		var err error
		e.order, err = full.parse(append([]token{word(e.verb.Name())}, e.tokens[1:]...))
		return e, err == nil
	}
	if e.verb.Role == Query {
		r.joinPieces(full, &e, r.lines[i+1:])
	}
	return e, true
}

// errandVerb finds the verb that a word is, or is one slip away from.
func (r *reader) errandVerb(t token) (verb Verb, misspelt, found bool) {
	const shortest = 4 // "way", "lit" and "raw" are words of their own
	if t.quoted {
		return Verb{}, false, false
	}
	i := slices.Index(r.full.errandNames, t.lower)
	if i < 0 && len(t.lower) >= shortest && !r.isVerb(t) {
		letters := lettersOf(t.lower)
		misspelt, i = true, slices.IndexFunc(r.full.errandNames, func(name string) bool {
			return letters.mayBeNear(lettersOf(name), 1) && !r.declares(name) && slips(t.lower, name) == 1
		})
	}
	if i < 0 {
		return Verb{}, false, false
	}
	return r.full.errands[i], misspelt, true
}

// joinPieces takes in the lines onto which a query's units and hexes were wrapped.
func (r *reader) joinPieces(full *reader, e *errand, below []line) {
	other := func(t token) bool { return !r.isPiece(t) && !t.isFiller() && !full.hasKeyword(e.tokens[0], t) }
	for _, l := range below {
		if l.err == nil || !l.attached || len(e.tokens) > mostWords || slices.ContainsFunc(l.tokens, other) ||
			e.err == nil && !slices.ContainsFunc(l.tokens, r.isPiece) {
			return
		}
		e.line, e.rest = full.line(e.number, e.text+" "+l.text, e.attached), e.rest+1
	}
}

// judge returns the line as an order, as a mistake, or as it was.
func (r *reader) judge(full *reader, l line, e errand, at place) line {
	w := full.wordingOf(e)
	switch {
	case w.isField(at) && !w.pieces:
		l.err = errProse
	case e.misspelt:
		if w.meantThoughMisspelt(at) {
			l.err, l.mistaken = fmt.Errorf("%q is not an order. Perhaps you meant `%s`", e.tokens[0].text, e.verb.Name()), true
		}
	case e.err == nil && w.meant(at):
		return e.line
	case e.err != nil && w.meantThoughWrong(at):
		e.mistaken = true
		return e.line
	case !w.pieces || w.chatty:
		l.err = errProse // and no slip for another verb, as "Games Workshop" might seem
	}
	return l
}
