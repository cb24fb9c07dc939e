package mailtemplates

import (
	"fmt"
	"html"
	"io/fs"
	"strings"

	"github.com/umpire/umpire/engine/orders"
)

// Renderer words reports. It is safe for concurrent use.
type Renderer struct{}

// New returns a renderer. It has no templates yet, so overrides is not read.
func New(_ fs.FS) (*Renderer, error) { return &Renderer{}, nil }

// Render words one report, plainly and without a map.
func (*Renderer) Render(r Report) (Mail, error) {
	subject, lines := r.Headline, append([]string{}, r.Notices...)
	if r.Ticket != "" {
		lines = append(lines, "game "+r.Game+" ticket "+r.Ticket)
	}
	if r.Reply != nil {
		for _, p := range r.Reply.Problems {
			lines = append(lines, fmt.Sprintf("| line %d: %s: %s", p.Line, p.Text, p.Reason))
		}
	}
	if r.View != nil {
		sheet := r.View.Sheet()
		lines = append(lines, sheet.Request...)
		if subject == "" && sheet.Wanted != "" {
			subject = "Your move: " + sheet.Clock + ", " + sheet.Wanted
		}
	}
	for _, p := range r.Press {
		lines = append(lines, "| "+string(p.From)+": "+p.Text)
	}
	for _, e := range r.Events.Events() {
		lines = append(lines, "| "+e.Text)
	}
	if r.Game != "" {
		subject = "[" + r.Game + "] " + subject
	}
	if r.Ticket != "" {
		subject += " [ticket " + r.Ticket + "]"
	}
	text := strings.Join(append(lines, r.LedgerHead), "\n") + "\n"
	return Mail{Subject: subject, Text: text, HTML: "<pre>" + html.EscapeString(text) + "</pre>"}, nil
}

// Reference returns the orders of a grammar as Markdown.
func Reference(g *orders.Grammar) string {
	var b strings.Builder
	for _, v := range g.Verbs() {
		fmt.Fprintf(&b, "### %s\n\n```\n%s\n```\n\n%s\n\n", v.Name(), strings.Join(v.Forms, "\n"), v.Help)
	}
	return b.String()
}
