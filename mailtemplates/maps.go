package mailtemplates

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/mailtemplates/hexmap"
	"github.com/umpire/umpire/mailtemplates/mapimage"
)

type mapSection struct {
	hexmap.Picture
	// Missing are hexes that were asked for and lie beyond Corner.
	Missing []string
	Corner  hex.Hex
	// Centre is a hex to use in an example of the `map` order.
	Centre hex.Hex

	sheet engine.Sheet
	// scene is nil if no picture is wanted, or if none of the ground that was asked for exists.
	scene *mapimage.Scene
	// plain leaves the strips without colour.
	plain bool
}

// newMap returns nil if the report has no map. One that was asked for is sent
// even in a brief report.
func newMap(r Report, sheet engine.Sheet, preview []engine.Event) *mapSection {
	if sheet.Map == nil || r.Brief && len(r.Maps) == 0 {
		return nil
	}
	grid := sheet.Map.Grid
	section := &mapSection{sheet: sheet, Corner: grid.Last(), Centre: hex.At((grid.Columns+1)/2, (grid.Rows+1)/2)}
	wanted := hexmap.NewGround(sheet.Map)
	if len(r.Maps) == 0 {
		wanted = hexmap.Matters(sheet, append(slices.Clip(r.Events.Events()), preview...))
	}
	for _, request := range r.Maps {
		switch {
		case request.Around == hex.None:
			wanted.AddAll()
		case grid.Contains(request.Around):
			wanted.AddAround(request.Around)
		default:
			section.Missing = append(section.Missing, request.Around.String())
		}
	}
	section.Picture = r.tracer.Draw(sheet, wanted, r.Events.Events())
	if r.Format != Pictures {
		return section
	}
	if ground := wanted.Hexes(); ground != nil {
		section.scene = sceneOf(r, sheet, ground, preview)
	}
	return section
}

// Crowded lays out what did not fit in a strip's hexes: lone units three
// abreast, and then each stack on a line of its own.
func (p *page) Crowded(strip hexmap.Strip) []string {
	var lone, stacks []string
	for _, c := range strip.Crowded {
		if len(c.Pieces) == 1 {
			lone = append(lone, c.Hex.String()+" "+OneLine(c.Pieces[0]))
		} else {
			stacks = append(stacks, p.WrapList(c.Hex.String()+" ", "     ", c.Pieces))
		}
	}
	return append(abreast(lone, 3, width), stacks...)
}

// WrapLegend sets each symbol beside its meaning, after a newline.
func (s setter) WrapLegend(legend []hexmap.Symbol) string {
	var out strings.Builder
	out.Grow(len(legend) * width)
	for _, symbol := range legend {
		out.WriteByte('\n')
		s.wrapTo(&out, string(padded([]byte{' '}, cmp.Or(symbol.Sample, "(blank)"), 7)), "           ", symbol.Meaning)
	}
	return out.String()
}

// sideStyle has both colours of a side's counters, to stay legible in a dark theme.
func sideStyle(sheet engine.Sheet, side int) string {
	face, ink := mapimage.Colours(sheet, side)
	return "color:" + ink + ";background:" + face
}

// inkTags are kept short, since a map has thousands of runs and Gmail clips a
// mail at 102 KB.
var inkTags = [hexmap.FirstSide][2]string{
	hexmap.Route:    {"<font color=#b45309>", "</font>"},
	hexmap.Water:    {"<font color=#0284c7>", "</font>"},
	hexmap.Landmark: {`<b style="color:#000">`, "</b>"},
}

// mostColouredHexes is the largest picture whose roads can afford a colour.
const mostColouredHexes = 800

// Paint returns a strip in colour, for the inside of a pre element.
func (m *mapSection) Paint(strip hexmap.Strip) template.HTML {
	if m.plain {
		return template.HTML(template.HTMLEscapeString(strip.Text))
	}
	hexes := 0
	for _, s := range m.Strips {
		hexes += (s.Last.Column() - s.First.Column() + 1) * (s.Last.Row() - s.First.Row() + 1)
	}
	inks := inkTags
	if hexes > mostColouredHexes {
		inks[hexmap.Route] = [2]string{"<b>", "</b>"}
	}
	var b strings.Builder
	for run := range strip.Runs() {
		var tags [2]string
		if run.Ink < hexmap.FirstSide {
			tags = inks[run.Ink]
		} else {
			tags = [2]string{`<b style="` + sideStyle(m.sheet, int(run.Ink-hexmap.FirstSide)) + `">`, "</b>"}
		}
		end := len(run.Text)
		for end > 0 && (run.Text[end-1] == ' ' || run.Text[end-1] == '\n') {
			end--
		}
		b.WriteString(tags[0])
		template.HTMLEscape(&b, run.Text[:end])
		b.WriteString(tags[1])
		b.Write(run.Text[end:])
	}
	return template.HTML(b.String())
}
