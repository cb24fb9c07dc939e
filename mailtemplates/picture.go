package mailtemplates

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"html/template"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/mailtemplates/mapimage"
)

// Image is the picture of the map that a mail's HTML shows, by the URL "cid:" + ID.
type Image struct {
	// ID and Name come from the bytes, since webmail may mix up the pictures of a thread if they share either.
	ID, Name string
	PNG      string
}

// ErrPicture marks a fault in drawing. The same report can be rendered with NoPictures.
var ErrPicture = errors.New("the picture could not be drawn")

// DrawingWith returns a renderer whose pictures come from draw, in place of mapimage.Draw.
func (r *Renderer) DrawingWith(draw func(mapimage.Scene) mapimage.Picture) *Renderer {
	return &Renderer{text: r.text, html: r.html, draw: draw}
}

// columnWidth is the widest that the HTML's text is set, in CSS pixels.
const columnWidth = 720

type pictureSection struct {
	image Image
	URL   template.URL
	// Width is the most that it takes on a screen.
	Width       int
	First, Last hex.Hex
	// Partial says that some of the map is left out.
	Partial bool
	// Key gives in full what the picture's own legend only names.
	Key []keyRow
}

type keyRow struct{ Name, Meaning string }

// sceneOf gives a check's moves and attacks to a picture that has no real ones to show.
func sceneOf(r Report, sheet engine.Sheet, ground []hex.Hex, preview []engine.Event) *mapimage.Scene {
	title, events := []string{r.Game, sheet.Clock}, r.Events.Events()
	if r.Seat != engine.Onlooker && r.Seat != "" {
		title = append(title, "as seen by "+sheet.SideName(r.Seat))
	}
	placed := func(e engine.Event) bool { return len(e.Hexes) > 0 }
	if slices.ContainsFunc(preview, placed) && !slices.ContainsFunc(events, placed) {
		title, events = append(title, "with what your letter would do"), preview
	}
	title = slices.DeleteFunc(title, func(part string) bool { return part == "" })
	return &mapimage.Scene{Sheet: sheet, Events: events, Ground: ground, Title: OneLine(strings.Join(title, ", "))}
}

// Picture draws the map when a template first asks for it, so a mail carries no picture
// that its HTML does not show. It is nil if the report has none.
func (p *page) Picture() (_ *pictureSection, err error) {
	if p.picture != nil || p.Map == nil || p.Map.scene == nil || p.format != Pictures {
		return p.picture, nil
	}
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case runtime.Error:
			err = fmt.Errorf("%w: %w\n%s", ErrPicture, cause, debug.Stack())
		default: // the value may hold a secret, and the error goes to the log
			err = fmt.Errorf("%w: a panic with a %T\n%s", ErrPicture, cause, debug.Stack())
		}
	}()
	sheet, drawn := p.Map.scene.Sheet, p.draw(*p.Map.scene)
	digest := sha256.Sum256(drawn.PNG)
	stem := fmt.Sprintf("map-%x", digest[:8])
	image := Image{ID: stem + "@umpire.invalid", Name: stem + ".png", PNG: string(drawn.PNG)}
	p.picture = &pictureSection{
		image: image, URL: template.URL("cid:" + image.ID), Width: min(drawn.Width, columnWidth), First: drawn.First, Last: drawn.Last,
		Partial: drawn.First != hex.At(1, 1) || drawn.Last != sheet.Map.Last(), Key: keyOf(sheet, drawn.First, drawn.Last),
	}
	return p.picture, nil
}

// Pictured reports whether a template above has shown the picture.
func (p *page) Pictured() bool { return p.picture != nil }

// keyedFeatures are in the words of Sheet.Key.
var keyedFeatures = []struct {
	name    string
	feature terrain.Feature
}{
	{"road", terrain.Road}, {"trail", terrain.Trail}, {"river", terrain.River}, {"stream", terrain.Stream}, {"lake", terrain.Lake},
	{"bridge", terrain.Bridged}, {"escarpment", terrain.Escarpment}, {"ditch", terrain.Ditch}, {"embankment", terrain.Embankment},
	{"barrier", terrain.Barrier}, {"ramp", terrain.Ramp},
}

// keyOf explains the markers, areas and ground between two corners.
func keyOf(sheet engine.Sheet, first, last hex.Hex) (key []keyRow) {
	add := func(shown bool, name, meaning string) {
		if row := (keyRow{name, meaning}); shown && meaning != "" && !slices.Contains(key, row) {
			key = append(key, row)
		}
	}
	inside := func(h hex.Hex) bool {
		return first.Column() <= h.Column() && h.Column() <= last.Column() && first.Row() <= h.Row() && h.Row() <= last.Row()
	}
	for _, marker := range sheet.Markers {
		add(inside(marker.Hex), marker.Label, marker.Meaning)
	}
	for _, area := range sheet.Areas {
		add(slices.ContainsFunc(area.Hexes, inside), string(rune(area.Mark)), area.Meaning)
	}
	m := sheet.Map
	anyHex := func(test func(hex.Hex) bool) bool {
		for i := range m.Size() {
			if h := m.Hex(i); inside(h) && test(h) {
				return true
			}
		}
		return false
	}
	for _, kind := range m.Kinds() {
		add(anyHex(func(h hex.Hex) bool { return m.Kind(h) == kind }), string(kind), sheet.Key[string(kind)])
	}
	add(anyHex(func(h hex.Hex) bool { return m.Height(h) > 0 }), "height", sheet.Key["height"])
	for _, f := range keyedFeatures {
		add(anyHex(func(h hex.Hex) bool { return m.Passes(h, f.feature) }), f.name, sheet.Key[f.name])
	}
	return key
}
