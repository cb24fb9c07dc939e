package mailtemplates

import (
	"fmt"
	"html/template"
	"slices"
	"strings"
)

// stretch is some entries in a row that HTML sets alike: a table of one combat or of
// some shots, or else lines.
type stretch struct {
	Table   bool
	Entries []entry
}

// Stretches keeps the entries in their order.
func (t turn) Stretches() []stretch {
	var all []stretch
	for i, e := range t.Entries {
		open := len(all) > 0 && all[len(all)-1].Table
		// One remark between two shots, such as a check of morale, does not part them.
		between := !e.move && i+1 < len(t.Entries) && t.Entries[i+1].Result
		table := e.Combat || e.Result || e.Inner || open && (e.detail || between)
		if len(all) == 0 || e.Combat || table != open {
			all = append(all, stretch{Table: table})
		}
		all[len(all)-1].Entries = append(all[len(all)-1].Entries, e)
	}
	return all
}

// cells is the row of a combat's result.
type cells struct{ Sums, Outcome string }

// Cells parts a result at its last colon. It is nil for an entry that needs the whole row.
func (e entry) Cells() *cells {
	const longestOutcome = 48
	at := strings.LastIndex(e.Text, ": ")
	if !e.Result || at < 0 || len(e.Text)-at > longestOutcome {
		return nil
	}
	return &cells{e.Text[:at+1], e.Text[at+2:]}
}

// Bar is an entry's bar, as a tab in the colour of the side that acted, unless its combat's heading has that.
func (p *page) Bar(e entry) template.HTML {
	if face, known := p.faces[e.seat]; known && !e.Inner {
		return template.HTML(`<b style="background:` + face + `;color:` + face + `;border:1px solid #888">` + bar + "</b>")
	}
	return "<font color=#999999>" + bar + "</font>"
}

// PutOffMoves has one line stand for each long run of moves, if the picture shows them, so
// that the combats come soon after it. MovesPutOff then gives those moves.
func (p *page) PutOffMoves(turns []turn) []turn {
	const longRun = 4
	if p.putOff = nil; !p.Pictured() {
		return turns
	}
	turns = slices.Clone(turns)
	for i, t := range turns {
		var kept, moves []entry
		for rest := t.Entries; len(rest) > 0; {
			run := slices.IndexFunc(rest, func(e entry) bool { return !e.move })
			if run < 0 {
				run = len(rest)
			}
			if run >= longRun {
				kept = append(kept, entry{Text: fmt.Sprintf("%d moves, drawn in the picture and listed near the end", run)})
				moves = append(moves, rest[:run]...)
			} else {
				run = max(run, 1)
				kept = append(kept, rest[:run]...)
			}
			rest = rest[run:]
		}
		if turns[i].Entries = kept; moves != nil {
			p.putOff = append(p.putOff, turn{Title: t.Title, Entries: moves})
		}
	}
	return turns
}

// MovesPutOff is empty unless a template above has called PutOffMoves.
func (p *page) MovesPutOff() []turn { return p.putOff }
