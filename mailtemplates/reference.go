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
		"In a form, brackets mark what may be left out, `a|b` is a choice and `...` repeats.\n\n" +
		"| word | stands for |\n|---|---|\n")
	for _, s := range slotsIn(topicsOf(all)) {
		fmt.Fprintf(&b, "| `%s` | %s |\n", s.Name, s.Meaning)
	}
	for _, c := range all {
		fmt.Fprintf(&b, "\n## %s\n", c.Title)
		if c.About != "" {
			fmt.Fprintf(&b, "\n%s\n", c.About)
		}
		for _, t := range c.Topics {
			fmt.Fprintf(&b, "\n### %s\n", t.Name)
			fence(&b, "", t.Forms)
			fmt.Fprintf(&b, "\n%s\n", t.Help)
			fence(&b, "\n`CONDITION` is one of:\n", t.Conditions)
			fence(&b, "\nFor example:\n", t.Examples)
		}
	}
	return b.String()
}

func fence(b *strings.Builder, lead string, lines []string) {
	if len(lines) > 0 {
		fmt.Fprintf(b, "%s\n```\n%s\n```\n", lead, strings.Join(lines, "\n"))
	}
}
