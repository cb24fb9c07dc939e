package mailtemplates

import (
	"fmt"
	"strings"

	"github.com/umpire/umpire/engine/orders"
)

// Reference returns the orders of a grammar as Markdown. Its headings start at
// the second level, so that the caller can put a title above it.
func Reference(g *orders.Grammar) string {
	all := chapters(g)
	var b strings.Builder
	b.WriteString("## Reading the forms\n\n" +
		"Write one order to a line. Letter case, commas and spacing do not matter, and `#` starts a comment.\n" +
		"In a form, brackets mark what may be left out, `a|b` is a choice and `...` repeats. An indented line continues the one above.\n\n" +
		"| word | stands for |\n|---|---|\n")
	for _, s := range slotsIn(topicsOf(all)) {
		fmt.Fprintf(&b, "| `%s` | %s |\n", s.Name, s.Meaning)
	}
	for _, c := range all {
		fmt.Fprintf(&b, "\n## %s\n", c.Title)
		if c.About != "" {
			fmt.Fprintf(&b, "\n%s\n", c.About)
		}
		for i, t := range c.Topics {
			if i == 0 || c.Topics[i-1].Name != t.Name {
				fmt.Fprintf(&b, "\n### %s\n", t.Name)
			}
			if t.families != nil {
				fmt.Fprintf(&b, "\n**%s**\n", t.Games())
			}
			fence(&b, "", t.Forms)
			fence(&b, "\n`ANSWER` is one of:\n", t.Answers)
			fmt.Fprintf(&b, "\n%s\n", t.Help)
			fence(&b, "\n`CONDITION` is one of:\n", t.Conditions)
			fence(&b, "\nFor example:\n", t.Examples)
		}
	}
	return b.String()
}

func fence(b *strings.Builder, lead string, lines []string) {
	if len(lines) == 0 {
		return
	}
	b.WriteString(lead + "\n```\n")
	for _, line := range lines {
		for words, indent := clausesOf(line), ""; len(words) > 0; indent = "    " {
			n := fill(words, longestForm-len(indent))
			b.WriteString(indent + strings.Join(words[:n], " ") + "\n")
			words = words[n:]
		}
	}
	b.WriteString("```\n")
}
