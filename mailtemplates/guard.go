package mailtemplates

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/orders"
)

// bar starts every line that a player wrote or might write, and every event.
// Some mail clients quote a report without any mark, and its lines must not
// then run as orders.
const bar = "|"

// setter sets a report's text so that a grammar finds no order in it.
type setter struct {
	grammar *orders.Grammar
}

// setterFor uses the report's grammar. Failing that, it takes any line for an
// order that starts with a verb shown in the report.
func setterFor(r Report, examples []string) setter {
	switch {
	case r.Grammar != nil:
		return setter{r.Grammar}
	case r.Help != nil && r.Help.Grammar != nil:
		return setter{r.Help.Grammar}
	case r.View != nil:
		_, question, _ := r.View.Asked()
		examples = slices.Concat(examples, question.Verbs)
	}
	guess := orders.Vocabulary{Conditions: []string{"NAME..."}}
	for _, line := range examples {
		if verb, _, _ := strings.Cut(line, " "); isPlainWord(verb) && verb != "if" {
			guess.Verbs = append(guess.Verbs, orders.Verb{Forms: []string{verb + " [UNIT...]"}})
		}
	}
	return setter{orders.NewGrammar(guess)}
}

func isPlainWord(word string) bool {
	return word != "" && !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' })
}

// Guard puts a bar before each line that would be read as an order, whether a
// sound one or a wrong one.
func (s setter) Guard(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = s.guardLine(line)
	}
	return strings.Join(lines, "\n")
}

func (s setter) guardLine(line string) string {
	if !s.wouldRead(line) {
		return line
	}
	words := strings.TrimLeft(line, " ")
	return line[:len(line)-len(words)] + bar + " " + words
}

func (s setter) wouldRead(line string) bool {
	line = strings.TrimLeft(line, " ")
	// This passes quickly over barred lines and nearly all of a map.
	if line == "" || strings.IndexByte(bar+`/\_~#`, line[0]) >= 0 {
		return false
	}
	// So does this over a roster. Only a list number can lead up to a verb.
	if '0' <= line[0] && line[0] <= '9' && !strings.ContainsAny(line[:min(len(line), len("10."))], ".)") {
		return false
	}
	return s.grammar.Notices(line)
}
