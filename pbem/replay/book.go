package replay

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/mailtemplates/mapimage"
	"github.com/umpire/umpire/pbem/audit"
)

// allOpen is the viewpoint of one who knows every secret.
const allOpen engine.Seat = "(all)"

// book is all that page.js shows. Most of a step is the same from the next viewpoint and in
// the next step, so frames only number what they take from Shapes and Lines.
type book struct {
	Viewpoints []viewpoint `json:"viewpoints"`
	Sides      []side      `json:"sides"`
	Steps      []step      `json:"steps"`
	// Shapes are pieces of SVG.
	Shapes pool[string] `json:"shapes"`
	Lines  pool[line]   `json:"lines"`
	// Key is the part of the legend that no step changes.
	Key picks `json:"key"`
	// HexWidth is in the terrain's pixels, as all places are.
	HexWidth  float64 `json:"hexWidth"`
	hexHeight float64

	seats []engine.Seat
	// opening gives the map and the sides.
	opening engine.Sheet
}

type viewpoint struct {
	ID   string `json:"id"` // for the page's address
	Name string `json:"name"`
	seat engine.Seat
}

type side struct {
	Name string `json:"name"`
	Face string `json:"face"`
	Ink  string `json:"ink"`
}

type step struct {
	Title string `json:"title"`
	// Field holds its units and events, from every viewpoint.
	Field image.Rectangle `json:"field,omitzero"`
	// Frames has one for each viewpoint.
	Frames []frame `json:"frames"`
}

type frame struct {
	Shapes picks `json:"shapes,omitempty"`
	Events picks `json:"events,omitempty"`
	Orders picks `json:"orders,omitempty"`
	Score  picks `json:"score,omitempty"`
	Roster picks `json:"roster,omitempty"`
	Key    picks `json:"key,omitempty"`
}

func newBook(game *audit.Game, opening engine.Sheet, ground mapimage.Picture) *book {
	b := &book{seats: game.Scenario.Seats, opening: opening}
	// Each column but the first adds three quarters of a hex, and every other one hangs half a hex lower.
	b.HexWidth, b.hexHeight = float64(ground.Width)/(0.75*float64(opening.Map.Columns)+0.25), float64(ground.Height)/(float64(opening.Map.Rows)+0.5)
	b.Viewpoints = []viewpoint{{ID: "all", Name: "All secrets open", seat: allOpen}}
	for _, seat := range b.seats {
		b.Viewpoints = append(b.Viewpoints, viewpoint{ID: string(seat), Name: "As " + opening.SideName(seat), seat: seat})
	}
	b.Viewpoints = append(b.Viewpoints, viewpoint{ID: "onlooker", Name: "As an onlooker", seat: engine.Onlooker})
	for i, s := range opening.Sides {
		face, ink := mapimage.Colours(opening, i)
		b.Sides = append(b.Sides, side{Name: orders.Capitalized(s.Name), Face: face, Ink: ink})
	}
	for _, chapter := range game.Chapters {
		if chapter.Gap != nil {
			b.addGap(chapter)
		} else {
			b.addStep(chapter)
		}
	}
	b.Key = b.Lines.add(slices.Concat(b.groundKey(), about(game, opening)))
	return b
}

func (b *book) addStep(c engine.Chapter) {
	known := sheets{seats: b.seats, of: map[engine.Seat]engine.Sheet{}}
	for seat, view := range c.Views {
		known.of[seat] = view.Sheet()
	}
	s := step{Title: title(c, known.of[engine.Onlooker])}
	for _, v := range b.Viewpoints {
		sheet, events := known.of[v.seat], engine.VisibleTo(v.seat, c.Events).Events()
		score := paragraphs(sheet.Score)
		if v.seat == allOpen {
			sheet, events, score = known.opened(), unspared(c.Events), b.openScore(known)
		}
		if verdict := c.Views[engine.Onlooker].Over(); verdict != nil {
			score = slices.Insert(score, 0, line{Kind: string(engine.Ended), Text: verdict.Text})
		}
		s.Field = s.Field.Union(b.field(sheet.Counters, events))
		s.Frames = append(s.Frames, frame{
			Shapes: b.Shapes.add(strings.SplitAfter(mapimage.Overlay(mapimage.Scene{Sheet: sheet, Events: events}), "/>")),
			Events: b.Lines.add(b.events(events, v.seat, s.Title)),
			Orders: b.Lines.add(b.orders(c, v.seat)),
			Score:  b.Lines.add(score),
			Roster: b.Lines.add(b.roster(sheet, v.seat)),
			Key:    b.Lines.add(markerKey(sheet)),
		})
	}
	b.Steps = append(b.Steps, s)
}

// addGap shows what the ledger says of turns that were not replayed, over a bare map.
func (b *book) addGap(c engine.Chapter) {
	s := step{Title: "Not replayed: revision " + fmt.Sprint(c.Gap.Revision)}
	notice := []line{{Kind: warning, Text: GapNotice(*c.Gap) + " This page has no map, score or roster for that part. " +
		"Its orders and public events are the ledger's, and were not held against the rules."}}
	for _, v := range b.Viewpoints {
		s.Frames = append(s.Frames, frame{
			Events: b.Lines.add(slices.Concat(notice, b.events(c.Events, v.seat, ""))),
			Orders: b.Lines.add(slices.Concat(notice, b.orders(c, v.seat))),
			Score:  b.Lines.add(notice),
			Roster: b.Lines.add(notice),
		})
	}
	b.Steps = append(b.Steps, s)
}

func title(c engine.Chapter, sheet engine.Sheet) string {
	i := slices.IndexFunc(c.Events, func(e engine.Event) bool { return e.Kind == engine.TurnBegan })
	switch {
	case c.SetUp:
		return "Set-up"
	case i >= 0:
		return c.Events[i].Text
	case c.Views[engine.Onlooker].Over() != nil:
		return "The result"
	}
	return orders.Capitalized(sheet.Clock)
}

// field returns the ground that holds some counters and events, with a margin.
func (b *book) field(counters []engine.Counter, events []engine.Event) (field image.Rectangle) {
	margin := image.Pt(int(2*b.HexWidth), int(2*b.hexHeight))
	add := func(hexes ...hex.Hex) {
		for _, h := range hexes {
			if at := b.centre(h); at != (image.Point{}) {
				field = field.Union(image.Rectangle{Min: at.Sub(margin), Max: at.Add(margin)})
			}
		}
	}
	for _, c := range counters {
		add(c.Hex)
	}
	for _, e := range events {
		add(e.Hexes...)
	}
	return field
}

// centre returns the middle of a hex in the terrain's pixels, or zero for one off the map.
func (b *book) centre(h hex.Hex) image.Point {
	if !b.opening.Map.Contains(h) {
		return image.Point{}
	}
	return image.Pt(int(b.HexWidth*(0.75*float64(h.Column())-0.25)), int(b.hexHeight*float64(h.Depth()-1)/2))
}

func tileURL(kind terrain.Kind) string {
	var out bytes.Buffer
	if err := png.Encode(&out, mapimage.Tile(kind)); err != nil {
		return "" // the legend does without
	}
	return pngURL(out.Bytes())
}
