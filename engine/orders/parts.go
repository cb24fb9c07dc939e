package orders

import (
	"cmp"
	"slices"
	"strings"
)

// Part is what a letter has for one of several games.
type Part struct {
	Game string
	// Text is the letter with the other games' lines left empty, so that every line
	// keeps its number.
	Text string
	// Idle says that it has no orders.
	Idle bool
}

// Divide cuts a letter at its `game` lines, into one part for each game. It returns
// nil if there is only one.
//
// Orders above the first such line are for the game whose report the letter answers,
// or if that is "" for the first that it names. A `check` there tries every part, and
// where there are no orders there, every part has those lines.
func (g *Grammar) Divide(text, answered string) []Part {
	l, lines := g.Read(text, nil), strings.Split(text, "\n")
	if end, ok := l.Find("end"); ok {
		lines = lines[:end.Line]
	}
	heads := slices.DeleteFunc(slices.Clone(l.Orders), func(o Order) bool { return o.Verb != "game" })
	if len(heads) == 0 {
		return nil
	}
	// owners has the game of each line, or "" for a line of all games.
	owners := make([]string, len(lines))
	for _, head := range heads {
		owners[head.Line-1] = head.Value(Name)
	}
	for i := 1; i < len(owners); i++ {
		owners[i] = cmp.Or(owners[i], owners[i-1])
	}
	top := heads[0].Line - 1
	busy, checks := l.survey(top)
	if slices.ContainsFunc(busy, func(i int) bool { return i < top }) {
		// A lone `game` line may also stand below its orders.
		trails := slices.Max(busy) < top && !slices.ContainsFunc(heads, func(o Order) bool { return o.Value(Name) != owners[top] })
		if answered == "" || trails {
			answered = owners[top]
		}
		for i := range top {
			if !slices.Contains(checks, i) {
				owners[i] = answered
			}
		}
	}
	var parts []Part
	for _, game := range owners {
		if game != "" && !slices.ContainsFunc(parts, func(p Part) bool { return p.Game == game }) {
			idle := !slices.ContainsFunc(busy, func(i int) bool { return owners[i] == game })
			parts = append(parts, Part{Game: game, Idle: idle})
		}
	}
	if len(parts) < 2 {
		return nil
	}
	for i := range parts {
		parts[i].Text = linesOf(parts[i].Game, lines, owners)
	}
	return parts
}

// survey returns the indexes of the lines that were meant to do something, and apart
// from those, of the ones above the index top that ask for a trial.
func (l Letter) survey(top int) (busy, checks []int) {
	note := func(number int, text string, frames bool) {
		switch trial := (line{tokens: tokenize(text)}); {
		case number <= top && trial.asksForCheck():
			checks = append(checks, number-1)
		case !frames:
			busy = append(busy, number-1)
		}
	}
	for _, o := range l.Orders {
		if o.Role == Frame {
			note(o.Line, o.Text, true)
		} else {
			busy = append(busy, o.Line-1)
		}
	}
	for _, p := range l.Problems {
		note(p.Line, p.Text, false)
	}
	return busy, checks
}

func linesOf(game string, lines, owners []string) string {
	var b strings.Builder
	for i, text := range lines {
		if owners[i] == "" || owners[i] == game {
			b.WriteString(text)
		}
		b.WriteByte('\n')
	}
	return b.String()
}
