package replay

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/pbem/audit"
)

// line is one row of a panel. The page sets all its strings as text, never as markup.
type line struct {
	// Kind is its class in page.css: one of those below, or the kind of an event.
	Kind string `json:"kind,omitempty"`
	// Side gives its colours. It counts from 1.
	Side int `json:"side,omitempty"`
	// Tag or Picture goes before the text, and Aside at the right. Note goes under it.
	Tag     string `json:"tag,omitempty"`
	Picture string `json:"picture,omitempty"`
	Text    string `json:"text"`
	Aside   string `json:"aside,omitempty"`
	Note    string `json:"note,omitempty"`
	// At is the place on the map that a tap on it shows.
	At image.Point `json:"at,omitzero"`
}

const (
	heading    = "heading"
	subheading = "subheading"
	order      = "order"
	unit       = "unit"
	symbol     = "symbol"
	quiet      = "quiet"
	warning    = "warning"
)

func paragraphs(texts []string) (lines []line) {
	for _, text := range texts {
		lines = append(lines, line{Text: text})
	}
	return lines
}

func (b *book) side(seat engine.Seat) int {
	return 1 + slices.IndexFunc(b.opening.Sides, func(s engine.Side) bool { return s.Seat == seat })
}

func (b *book) heading(seat engine.Seat, rest string) line {
	return line{Kind: heading, Side: b.side(seat), Text: orders.Capitalized(b.opening.SideName(seat)) + rest}
}

// events words a step's events. Its title stands for a heading that comes first.
func (b *book) events(events []engine.Event, reader engine.Seat, title string) (lines []line) {
	for i, e := range events {
		switch {
		case i == 0 && e.Text == title:
			continue
		case e.Kind == engine.Fought:
			lines = slices.DeleteFunc(lines, func(l line) bool { return l.Kind == string(engine.Interim) })
		}
		l := line{Kind: string(e.Kind), Side: b.side(e.Seat), Text: e.Text}
		if n := len(e.Hexes); n > 0 && e.Kind == engine.Moved {
			l.At = b.centre(e.Hexes[n-1])
		} else if n > 0 {
			l.At = b.centre(e.Hexes[0])
		}
		if !e.Public() && reader == allOpen {
			l.Tag, l.Side = "secret", b.side(e.To[0])
		}
		if e.Kind == engine.Ended { // a long last turn would bury it
			lines = slices.Insert(lines, 0, l)
		} else {
			lines = append(lines, l)
		}
	}
	if lines == nil {
		return []line{{Kind: quiet, Text: "Nothing has moved or fought."}}
	}
	return lines
}

// orders gives the letters that a reader may see, and the orders that stay in force.
func (b *book) orders(c engine.Chapter, reader engine.Seat) (lines []line) {
	if reader == engine.Onlooker {
		return []line{{Kind: quiet, Text: "An onlooker sees no orders."}}
	}
	add := func(head line, texts []string) {
		if len(texts) > 0 {
			lines = append(lines, head)
		}
		for _, text := range texts {
			lines = append(lines, line{Kind: order, Text: text})
		}
	}
	for _, letter := range c.Letters {
		switch {
		case reader != allOpen && reader != letter.Seat:
		case letter.Proxy:
			add(b.heading(letter.Seat, " was late, and the umpire wrote"), letter.Lines)
		default:
			add(b.heading(letter.Seat, " wrote"), letter.Lines)
		}
	}
	if lines == nil {
		lines = []line{{Kind: quiet, Text: "No letter in this step."}}
	}
	for _, seat := range b.seats {
		v, replayed := c.Views[seat]
		if !replayed || reader != allOpen && reader != seat {
			continue
		}
		add(b.heading(seat, ": orders still waiting"), orders.Texts(v.Waiting()))
		for _, plot := range v.Sealed() {
			add(b.heading(seat, ": sealed "+plot.Name), strings.Split(plot.Text(), "; "))
		}
		for _, plot := range v.Drafts() {
			add(b.heading(seat, ": draft of a plot"), strings.Split(plot.Text(), "; "))
		}
		add(b.heading(seat, ": standing orders"), orders.Texts(v.Standing()))
	}
	return lines
}

// openScore is the score with all secrets open.
func (b *book) openScore(known sheets) []line {
	common, own := sortOut(known, func(s engine.Sheet) []string { return s.Score }, equal)
	lines := paragraphs(common)
	for _, seat := range b.seats {
		if own[seat] != nil {
			lines = slices.Concat(lines, []line{b.heading(seat, " knows")}, paragraphs(own[seat]))
		}
	}
	return lines
}

// roster lists the reader's side first, and each side's units under their headings.
func (b *book) roster(sheet engine.Sheet, reader engine.Seat) (lines []line) {
	for _, side := range sheet.Sides {
		force := append(b.force(sheet.Counters, side.Seat), paragraphs(side.Remarks)...)
		if len(force) == 0 {
			continue
		}
		force = slices.Insert(force, 0, b.heading(side.Seat, ""))
		if side.Seat == reader {
			lines = append(force, lines...)
		} else {
			lines = append(lines, force...)
		}
	}
	return lines
}

func (b *book) force(counters []engine.Counter, seat engine.Seat) (lines []line) {
	var headings, lost []string
	groups := map[string][]line{}
	for _, c := range counters {
		switch {
		case c.Seat != seat || c.Unlisted:
		case c.Eliminated:
			lost = append(lost, strings.TrimSpace(c.Name+" "+c.Values))
		default:
			group := cmp.Or(c.Group, orders.Capitalized(cmp.Or(c.Type, "unknown")))
			if groups[group] == nil {
				headings = append(headings, group)
			}
			groups[group] = append(groups[group], b.unit(c))
		}
	}
	for _, group := range headings {
		lines = append(append(lines, line{Kind: subheading, Text: group}), groups[group]...)
	}
	if lost != nil {
		lines = append(lines, line{Kind: subheading, Text: "Eliminated"}, line{Kind: quiet, Text: strings.Join(lost, ", ")})
	}
	return lines
}

func (b *book) unit(c engine.Counter) line {
	l := line{Kind: unit, Side: b.side(c.Seat), Tag: c.Label, Text: c.Values, Note: strings.Join(c.Notes, ", "), At: b.centre(c.Hex)}
	if c.Name != c.Label {
		l.Text = c.Name + "  " + c.Values
	}
	if c.Hex != hex.None {
		l.Aside = c.Hex.String()
	}
	return l
}

// markerKey explains the markers and areas of one frame.
func markerKey(sheet engine.Sheet) (lines []line) {
	add := func(label, meaning string) {
		if l := (line{Kind: symbol, Tag: label, Text: meaning}); !slices.Contains(lines, l) {
			lines = append(lines, l)
		}
	}
	for _, m := range sheet.Markers {
		add(m.Label, m.Meaning)
	}
	for _, a := range sheet.Areas {
		add(string(rune(a.Mark)), a.Meaning)
	}
	if lines == nil {
		return nil
	}
	return slices.Insert(lines, 0, line{Kind: heading, Text: "Markers"})
}

// groundKey explains the kinds of ground.
func (b *book) groundKey() []line {
	lines := []line{{Kind: heading, Text: "Ground"}}
	kinds, key := b.opening.Map.Kinds(), b.opening.Key
	for _, kind := range kinds {
		lines = append(lines, line{Kind: symbol, Picture: tileURL(kind), Text: orders.Capitalized(string(kind)), Note: key[string(kind)]})
	}
	return lines
}

func about(game *audit.Game, sheet engine.Sheet) []line {
	r := game.Record
	texts := []string{"Game " + r.Game + ": " + game.Scenario.Title + " (" + strings.Join(append([]string{r.Scenario}, r.Options...), " + ") + ")."}
	if sheet.StandIns != "" {
		texts = append(texts, sheet.StandIns)
	}
	texts = append(texts, "The map shows the end of each step. Arrows are its moves, and are dashed where only their ends are known. "+
		"Stars are its combats, and dotted lines its shots. A number in a ring counts a stack.",
		"Tap a hex to list its units, or a line of the events or the roster to find it on the map. Drag to pan, and pinch or scroll to zoom.",
		"Keys: left and right to step, Home and End, V for the next viewpoint, + and - to zoom, 0 to fit the map to the step.")
	return append([]line{{Kind: heading, Text: "This page"}}, paragraphs(texts)...)
}
