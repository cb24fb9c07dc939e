package pbem

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/store"
)

// The bounds of an answer to `rule`.
const (
	// mostRuleText is the length of a report's notices at which it takes no further case.
	mostRuleText = 8000
	// A search gives so many cases in full, or else lists so many.
	mostCasesExplained = 3
	mostCasesListed    = 25
)

// rulePage words the answers to `rule`, as notices of a report.
type rulePage struct {
	*store.Report
	book    engine.Casebook
	ruleset string
	// order is how the reader starts a further question about this book.
	order string
}

// add makes one notice of some paragraphs, unless the report has it or is full.
func (p rulePage) add(paragraphs ...string) {
	text, length := strings.Join(paragraphs, "\n\n"), 0
	for _, notice := range p.Notices {
		length += len(notice)
	}
	if length > mostRuleText && !slices.Contains(p.Notices, text) {
		text = "That is as much of the rules as one report takes. Ask for the rest in another letter."
	}
	if !slices.Contains(p.Notices, text) {
		p.Notices = append(p.Notices, text)
	}
}

func (p rulePage) contents() {
	sections := p.book.Sections()
	p.add(fmt.Sprintf("The rules of %s have these sections. For one of them and its cases, send for instance `%s %s`. A word in place of the number finds the cases that have it.",
		p.ruleset, p.order, sections[0].Number), listCases(sections, false))
}

// explain gives a case, and then those of the game's own that override it.
func (p rulePage) explain(c engine.Case) {
	p.add(p.describe(c)...)
	for _, other := range p.book.Changing(c) {
		p.add(p.describe(other)...)
	}
}

func (p rulePage) describe(c engine.Case) []string {
	text := fmt.Sprintf("[%s] %s. %s", c.Number, c.Title, c.Summary)
	if len(c.Changes) > 0 {
		text += " This changes " + orders.List(c.Changes, "and") + "."
	}
	var changing []string
	for _, other := range p.book.Changing(c) {
		changing = append(changing, other.Number)
	}
	if changing != nil {
		text += fmt.Sprintf(" In %s this is changed by %s.", p.ruleset, orders.List(changing, "and"))
	}
	paragraphs := []string{text}
	for _, r := range c.Rulings {
		paragraphs = append(paragraphs, fmt.Sprintf("Ruling on %s: %s Reason: %s", c.Number, r.Text, r.Reason))
	}
	if under := p.book.Under(c); len(under) > 0 {
		paragraphs = append(paragraphs, listCases(under, true))
	}
	return paragraphs
}

func (p rulePage) search(words []string) {
	text := strings.Join(words, " ")
	switch found := p.book.Search(text); {
	case len(found) == 0:
		// The words are not repeated, since they may be a forger's.
		cure := fmt.Sprintf("`%s` lists the sections.", p.order)
		if meant := p.book.NearestWord(text); meant != "" {
			cure = fmt.Sprintf("Perhaps you meant `%s %s`.", p.order, meant)
		}
		p.add(fmt.Sprintf("No case of %s has all the words that you asked for. %s", p.ruleset, cure))
	case len(found) <= mostCasesExplained:
		for _, c := range found {
			p.explain(c)
		}
	default:
		lead := fmt.Sprintf("In %s, %d cases match, the likeliest first. For one of them, send for instance `%s %s`.", p.ruleset, len(found), p.order, found[0].Number)
		if len(found) > mostCasesListed {
			lead += fmt.Sprintf(" These are the first %d, and a second word would narrow the search.", mostCasesListed)
		}
		p.add(lead, listCases(found[:min(len(found), mostCasesListed)], false))
	}
}

// listCases sets numbers and titles in lines that a report keeps as they are.
func listCases(cases engine.Casebook, nested bool) string {
	var lines []string
	for _, c := range cases {
		indent := 1
		if nested {
			indent += max(0, c.Depth-cases[0].Depth)
		}
		lines = append(lines, fmt.Sprintf("%s%-6s %s", strings.Repeat("  ", indent), c.Number, c.Title))
	}
	return strings.Join(lines, "\n")
}
