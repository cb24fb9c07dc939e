package story

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
)

// account returns what the game shows to one seat, or with "" to any.
func (r *runner) account(only engine.Seat) []string {
	var lines []string
	add := func(more ...string) {
		for _, line := range more {
			if !slices.Contains(lines, line) {
				lines = append(lines, line)
			}
		}
	}
	seats := r.game.Rules().Scenario().Seats
	if only != "" {
		seats = []engine.Seat{only}
	}
	for _, seat := range seats {
		for _, e := range engine.VisibleTo(seat, r.events).Events() {
			add(e.Text)
		}
	}
	for _, seat := range seats {
		add(facts(r.game.View(seat))...)
	}
	return lines
}

func facts(v engine.View) []string {
	var lines []string
	sheet := v.Sheet()
	for _, c := range sheet.Counters {
		where := "at " + c.Hex.String()
		if c.Eliminated {
			where = "eliminated"
		} else if c.Hex == hex.None {
			where = "off map"
		}
		lines = append(lines, fmt.Sprintf("%s %s %s", c.Seat, c.Name, where))
		for _, note := range c.Notes {
			lines = append(lines, fmt.Sprintf("%s %s: %s", c.Seat, c.Name, note))
		}
	}
	if _, q, asked := v.Asked(); asked {
		lines = append(lines, fmt.Sprintf("asked %s: %s", q.Seat, q.Kind))
	}
	for _, plot := range v.Drafts() {
		lines = append(lines, fmt.Sprintf("draft %s: %s", v.Seat(), plot.Text()))
	}
	for _, plot := range v.Sealed() {
		lines = append(lines, fmt.Sprintf("sealed %s: %s", v.Seat(), plot.Text()))
	}
	if verdict := v.Over(); verdict != nil {
		for _, seat := range verdict.Winners {
			lines = append(lines, "winner "+string(seat))
		}
	}
	lines = slices.Concat(lines, []string{sheet.Clock}, sheet.Request, sheet.Examples, sheet.Score)
	for _, side := range sheet.Sides {
		lines = append(lines, side.Remarks...)
	}
	for _, m := range sheet.Markers {
		lines = append(lines, fmt.Sprintf("marker %s at %s", m.Label, m.Hex))
	}
	return lines
}

// compare holds the expected lines of a section against an account.
func (r *runner) compare(expected string, account []string) error {
	var faults []string
	for line := range strings.Lines(expected) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		r.checks++
		want, forbidden := strings.CutPrefix(line, "!")
		want = strings.TrimSpace(want)
		switch found := slices.ContainsFunc(account, func(text string) bool { return containsWords(text, want) }); {
		case found && forbidden:
			faults = append(faults, "unwanted: "+want)
		case !found && !forbidden:
			faults = append(faults, "missing: "+want)
		}
	}
	if faults == nil {
		return nil
	}
	return fmt.Errorf("\n%s\nthe game shows:\n  %s", strings.Join(faults, "\n"), strings.Join(account, "\n  "))
}

// containsWords reports whether a phrase occurs in a text other than as part of
// a longer word, so that "7 against 2" is not found in "17 against 25".
func containsWords(text, phrase string) bool {
	inWord := func(s string, i int) bool {
		return i >= 0 && i < len(s) && (unicode.IsLetter(rune(s[i])) || unicode.IsDigit(rune(s[i])) || s[i] == '/')
	}
	for from := 0; ; from++ {
		i := strings.Index(text[from:], phrase)
		if i < 0 {
			return false
		}
		from += i
		joinsBefore := inWord(text, from-1) && inWord(phrase, 0)
		joinsAfter := inWord(text, from+len(phrase)) && inWord(phrase, len(phrase)-1)
		if !joinsBefore && !joinsAfter {
			return true
		}
	}
}
