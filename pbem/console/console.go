// Package console words the answers to the host's commands for a terminal. It
// decides nothing, and must not know the store. Its times are in UTC.
package console

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	"github.com/umpire/umpire/pbem"
)

func moment(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format("2006-01-02 15:04 UTC")
}

// printable makes one line of a text that a player or a mail server wrote, with
// nothing that a terminal would obey.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, text)
}

// columns aligns rows, each after an indent.
func columns(w io.Writer, indent string, rows [][]string) {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for _, cell := range row {
			fmt.Fprint(table, printable(cell), "\t")
		}
		fmt.Fprintln(table)
	}
	_ = table.Flush() // a Builder takes everything
	for line := range strings.Lines(text.String()) {
		fmt.Fprintln(w, strings.TrimRight(indent+line, " \n"))
	}
}

// Games prints a table, with a line for each seat that a game waits for.
func Games(w io.Writer, games []pbem.GameSummary) {
	rows := [][]string{{"GAME", "SCENARIO", "STATE", "AT", "WAITS FOR", "DEADLINE", ""}}
	for _, g := range games {
		first, listed := []string{g.Name, g.Scenario, g.State, g.Clock}, len(rows)
		for _, seat := range g.Seats {
			if !seat.Awaited && (seat.Joined || g.State == pbem.StateCalledOff) {
				continue
			}
			remark := seat.Remark
			if remark == g.State {
				remark = ""
			}
			rows = append(rows, append(first, fmt.Sprintf("%s (%s)", nameOf(seat), seat.Holder), moment(seat.Deadline), remark))
			first = make([]string, len(first))
		}
		if len(rows) == listed {
			rows = append(rows, append(first, "", "", ""))
		}
	}
	columns(w, "", rows)
}

func nameOf(seat pbem.SeatSummary) string { return cmp.Or(string(seat.Seat), "by lot") }

// Seats prints how a game and each of its seats stand.
func Seats(w io.Writer, g pbem.GameSummary) {
	state := g.State
	if g.Clock != "" {
		state += ", at " + g.Clock
	}
	fmt.Fprintf(w, "%s (%s): %s\n", g.Name, g.Scenario, state)
	var rows [][]string
	for _, seat := range g.Seats {
		var notes []string
		switch {
		case !seat.Joined:
			notes = append(notes, "has not joined")
		case seat.Awaited:
			notes = append(notes, "awaited")
		}
		if !seat.Deadline.IsZero() {
			notes = append(notes, "deadline "+moment(seat.Deadline))
		}
		if seat.Remark != "" && seat.Remark != g.State {
			notes = append(notes, seat.Remark)
		}
		rows = append(rows, []string{nameOf(seat), seat.Holder, strings.Join(notes, ", ")})
	}
	columns(w, "  ", rows)
}
