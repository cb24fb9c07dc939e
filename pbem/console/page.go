package console

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem"
)

// Page is all that is shown of one game.
type Page struct {
	pbem.GameFacts
	Map     string   `json:"map,omitempty"`
	Secrets *Secrets `json:"secrets,omitempty"`
}

// Print writes it out.
func (p Page) Print(w io.Writer) {
	Seats(w, p.GameSummary)
	if p.Verdict != nil {
		section(w, "Result", p.Verdict.Text, "Won by "+cmp.Or(listSeats(p.Verdict.Winners), "nobody")+".")
	}
	if len(p.Resigned) > 0 {
		section(w, "Resigned", listSeats(p.Resigned))
	}
	p.printTerms(w)
	var proposals []string
	for _, m := range p.Proposals {
		proposals = append(proposals, fmt.Sprintf("%s: agreed by %s, and waits for %s", m.What, listSeats(m.For), orders.List(m.Awaits, "and")))
	}
	section(w, "Open proposals", proposals...)
	section(w, "Score", p.Score...)
	section(w, "Latest events", p.Events...)
	if p.State == pbem.StateFrozen {
		section(w, "Frozen", "A fault stopped a letter, which is held. The log has the stack.",
			fmt.Sprintf("`umpire retry %s` tries the letter again, and with --drop goes on without it.", p.Name))
	}
	if p.Trouble != "" {
		section(w, "Not all could be read", p.Trouble)
	}
	if p.Map != "" {
		fmt.Fprintf(w, "\n%s\n", p.Map)
	}
	if p.Secrets == nil {
		return
	}
	if p.Secrets.Fault != "" {
		section(w, "The fault", p.Secrets.Fault)
	}
	for _, seat := range p.Secrets.Seats {
		fmt.Fprintf(w, "\n######## As %s (%s) sees it ########\n\n%s\n", seat.Seat, seat.Holder, seat.Text)
	}
}

func (p Page) printTerms(w io.Writer) {
	rows := [][]string{{"scenario", cmp.Or(p.Title, p.Scenario)}, {"created", moment(p.Created) + ", by " + cmp.Or(p.Organiser, "the host")}}
	for _, term := range p.Terms {
		rows = append(rows, term[:])
	}
	if len(p.Observers) > 0 {
		rows = append(rows, []string{"watching", strings.Join(p.Observers, ", ")})
	}
	if p.LedgerHead != "" {
		rows = append(rows, []string{"ledger", p.LedgerHead})
	}
	fmt.Fprintln(w, "\nTerms")
	columns(w, "  ", rows)
}

// section prints nothing if it has no lines.
func section(w io.Writer, title string, lines ...string) {
	if len(lines) > 0 {
		fmt.Fprintf(w, "\n%s\n", title)
	}
	for _, line := range lines {
		fmt.Fprintln(w, " ", printable(line))
	}
}

func listSeats(seats []engine.Seat) string {
	var names []string
	for _, seat := range seats {
		names = append(names, string(seat))
	}
	return orders.List(names, "and")
}
