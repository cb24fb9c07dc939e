package mailtemplates

import (
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/orders"
)

// bar starts every line that a player wrote or might write. Some mail clients
// quote a report without any mark, and its lines must not then run as orders.
const bar = "|"

// verbs are the words that are known to start an order.
type verbs map[string]bool

// verbsOf gathers the verbs from all that a report holds. Without
// Report.Grammar it may miss some, but not those that the report itself shows.
func verbsOf(r Report, examples []string) verbs {
	v := verbs{"if": true}
	declared := orders.Core.Verbs
	if r.Grammar != nil {
		declared = slices.Concat(declared, r.Grammar.Verbs())
	}
	if r.Help != nil && r.Help.Grammar != nil {
		declared = slices.Concat(declared, r.Help.Grammar.Verbs())
	}
	for _, verb := range declared {
		v[verb.Name()] = true
	}
	if r.View != nil {
		_, question, _ := r.View.Asked()
		examples = slices.Concat(examples, question.Verbs)
	}
	for _, line := range examples {
		first, _, _ := strings.Cut(line, " ")
		v[bareWord(first)] = true
	}
	delete(v, "")
	return v
}

func (v verbs) has(word string) bool { return v[bareWord(word)] }

// bareWord is a word as the order reader sees it.
func bareWord(word string) string {
	if end := strings.IndexAny(word, `,;#"<>=`); end >= 0 {
		word = word[:end]
	}
	return strings.ToLower(strings.TrimRight(word, ".:!"))
}

// Guard puts a bar before each line that might be read as an order.
func (v verbs) Guard(text string) string {
	if strings.Contains(text, "\n") {
		lines := strings.Split(text, "\n")
		for i, line := range lines {
			lines[i] = v.Guard(line)
		}
		return strings.Join(lines, "\n")
	}
	if !v.mightRun(text) {
		return text
	}
	words := strings.TrimLeft(text, " ")
	return text[:len(text)-len(words)] + bar + " " + words
}

// ignored matches what the order reader passes over at the start of a line.
var ignored = regexp.MustCompile(`^(\d\d?[.)] |\* )?([ ,;]|-?[.:!]*[ ,;]|->|<mailto:\S*)*`)

// english are words that no form of an order has. A sentence that holds one is
// left alone, though it starts with a verb.
var english = []string{"the", "you", "your", "are", "must", "may", "which", "that"}

func (v verbs) mightRun(line string) bool {
	line = strings.TrimLeft(line, " ")
	if line != "" && strings.IndexByte("0123456789*-.:!,;<", line[0]) >= 0 {
		line = line[len(ignored.FindString(line)):]
	}
	if first, _, _ := strings.Cut(line, " "); !v.has(first) {
		return false
	}
	words := strings.Fields(line)
	isSentence := len(words) > 4 && !strings.ContainsAny(line, `"#`) &&
		slices.ContainsFunc(words, func(w string) bool { return slices.Contains(english, w) })
	return !isSentence
}
