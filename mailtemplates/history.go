package mailtemplates

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
)

// turn is the events under one heading. The first may have no title, when a
// report takes up a player-turn part way through.
type turn struct {
	Title   string
	Entries []entry
	// Cut and CutAbove say that the HTML leaves out what comes after it, or before.
	Cut, CutAbove bool
}

type entry struct {
	Text string
	// Combat heads a combat, and Result is its die and outcome.
	Combat, Result bool
	// Inner is part of the combat above.
	Inner bool
	// Quotes says that the text holds one of the reader's orders.
	Quotes bool
	// Apart is the first entry after a combat.
	Apart bool

	seat                  engine.Seat
	move, detail, interim bool
}

// IdleTurn stands under the heading of a player-turn that has no events. Saved reports fix
// its words, since an audit must know them.
const IdleTurn = "Nothing has moved or fought."

// history arranges events for telling. Dice keys go in the footer instead. An audit holds
// the result against the record, and must know of all that is dropped or added here.
func history(events []engine.Event) []turn {
	var turns []turn
	inCombat := false
	for _, e := range events {
		switch {
		case e.Kind == engine.DiceKey:
			continue
		case e.Kind == engine.TurnBegan:
			turns, inCombat = append(turns, turn{Title: e.Text}), false
			continue
		case turns == nil:
			turns = []turn{{}}
		}
		next := entry{Text: e.Text, seat: e.Seat, move: e.Kind == engine.Moved, detail: e.Kind == engine.Detail}
		switch e.Kind {
		case engine.Attacked:
			next.Combat, inCombat = true, true
		case engine.Fought, engine.Detail, engine.Interim:
			next.Result, next.Inner, next.interim = e.Kind == engine.Fought, inCombat, e.Kind == engine.Interim
		case engine.Unused, engine.Halted:
			next.Quotes, next.Inner = true, inCombat
		default:
			next.Apart, inCombat = inCombat, false
		}
		last := &turns[len(turns)-1]
		if next.Result {
			last.Entries = slices.DeleteFunc(last.Entries, func(e entry) bool { return e.interim })
		}
		last.Entries = append(last.Entries, next)
	}
	for i := range turns {
		if turns[i].Entries == nil {
			turns[i].Entries = []entry{{Text: IdleTurn}}
		}
	}
	return turns
}

func texts(events []engine.Event, kind engine.EventKind) []string {
	var all []string
	for _, e := range events {
		if e.Kind == kind {
			all = append(all, e.Text)
		}
	}
	return all
}

// announcements returns the latest of them, unless the news is too short to bury one.
// If they are the only news, it gives the gist of the first, from which the others follow.
func announcements(events []engine.Event) (latest []string, gist string) {
	const most, longestGist = 4, 70
	all := texts(events, engine.Announced)
	if len(events)-len(texts(events, engine.DiceKey)) > most {
		latest = all[max(0, len(all)-most):]
	}
	other := func(e engine.Event) bool { return e.Kind != engine.Announced && e.Kind != engine.DiceKey }
	if len(all) == 0 || slices.ContainsFunc(events, other) {
		return latest, ""
	}
	gist, _, _ = strings.Cut(OneLine(all[0]), ". ")
	if len(gist) > longestGist {
		return latest, strings.TrimRight(gist[:max(strings.LastIndexByte(gist[:longestGist], ' '), 0)], ",;:") + "..."
	}
	return latest, strings.TrimSuffix(gist, ".")
}

// WrapEntries sets a turn's events behind bars, with a bare one before and after each combat.
func (s setter) WrapEntries(entries []entry) string {
	var out strings.Builder
	out.Grow(len(entries) * width)
	for i, e := range entries {
		if i > 0 && (e.Combat || e.Apart) {
			out.WriteString(bar + "\n")
		}
		if e.Inner {
			s.wrapTo(&out, bar+"     ", bar+"       ", e.Text)
		} else {
			s.wrapTo(&out, bar+" ", bar+"   ", e.Text)
		}
		out.WriteByte('\n')
	}
	return out.String()
}

// telling is the argument of a template that serves both lists of turns.
type telling struct {
	Page  *page
	Turns []turn
}

// Tell pairs some turns with their page.
func (p *page) Tell(turns []turn) telling { return telling{p, turns} }
