package mapimage

import (
	"image/color"
	"strings"
)

// stencil draws the parts of a NATO symbol. Its frame runs from -1 to 1 each way.
type stencil struct {
	surface
	at   point
	half point
	ink  color.RGBA
}

func (t stencil) point(x, y float32) point { return t.at.shifted(x*t.half.x, y*t.half.y) }

// line takes an x and a y for each point.
func (t stencil) line(coordinates ...float32) {
	var points []point
	for i := 0; i < len(coordinates); i += 2 {
		points = append(points, t.point(coordinates[i], coordinates[i+1]))
	}
	t.stroke(t.ink, 1.4, points...)
}

func (t stencil) write(word string) {
	t.text(lettering{font: bold, size: 1.55 * t.half.y, ink: t.ink}.fitted(word, 1.8*t.half.x), t.point(0, 0.55), word)
}

func infantry(t stencil) {
	t.line(-1, -1, 1, 1)
	cavalry(t)
}

func cavalry(t stencil) { t.line(-1, 1, 1, -1) }

func armor(t stencil) {
	left, right := arc(t.point(-0.35, 0), t.half.y*1.1, t.half.y*1.1, 6, 12), arc(t.point(0.35, 0), t.half.y*1.1, t.half.y*1.1, 0, 6)
	t.stroke(t.ink, 1.4, append(append(left, right...), left[0])...)
}

func artillery(t stencil) { t.fill(t.ink, disc(t.at, t.half.y*0.9)) }

func antiTank(t stencil) { t.line(-1, 1, 0, -1, 1, 1) }

func wings(t stencil) { t.line(-0.5, 0.95, -0.25, 0.5, 0, 0.95, 0.25, 0.5, 0.5, 0.95) }

func mortar(t stencil) {
	t.line(-0.25, -0.3, 0, -0.75, 0.25, -0.3)
	t.line(0, -0.75, 0, 0.3)
	t.fill(t.ink, disc(t.point(0, 0.5), t.half.y*0.6))
}

func rotor(t stencil) { t.line(-0.6, -0.5, 0.6, 0.5, 0.6, -0.5, -0.6, 0.5, -0.6, -0.5) }

func dome(t stencil) { t.stroke(t.ink, 1.4, arc(t.point(0, 1), 2*t.half.x, 2*t.half.y, -3, 3)...) }

func engineer(t stencil) {
	t.line(-0.5, 0.4, -0.5, -0.35, 0.5, -0.35, 0.5, 0.4)
	t.line(0, -0.35, 0, 0.4)
}

func observer(t stencil) { t.line(-0.45, 0.6, 0, -0.65, 0.45, 0.6, -0.45, 0.6) }

func wheel(t stencil) { t.stroke(t.ink, 1.4, disc(t.at, t.half.y*1.2)...) }

func word(text string) func(stencil) { return func(t stencil) { t.write(text) } }

// symbols has the parts of the symbol for each type of unit, in the singular.
var symbols = map[string][]func(stencil){
	"infantry": {infantry}, "paratroop": {infantry, wings}, "garrison": {infantry, func(t stencil) { t.line(-1, 0.5, 1, 0.5) }}, "commando": {word("CDO")},
	"armor": {armor}, "tank": {armor}, "mechanized": {infantry, armor}, "carrier": {infantry, armor},
	"cavalry": {cavalry}, "recon": {cavalry, armor}, "scout": {cavalry, armor},
	"artillery": {artillery}, "mortar": {mortar}, "gun": {antiTank, artillery}, "launcher": {antiTank},
	"helicopter": {rotor}, "air-defense": {dome}, "bridger": {engineer}, "engineer": {engineer}, "jammer": {word("EW")},
	"observer": {observer}, "truck": {wheel}, "dummy": {},
	"battalion": {word("HQ")}, "brigade": {word("HQ")}, "headquarter": {word("HQ")},
}

// drawSymbol draws a unit's. A type that has none shows the start of its name.
func drawSymbol(s surface, at point, scale float32, p piece) {
	t := stencil{s, at, point{13, 7.5}.times(scale), p.ink}
	name, _, _ := strings.Cut(strings.ToLower(p.Type), " ")
	parts, known := symbols[strings.TrimSuffix(name, "s")]
	t.line(-1, -1, 1, -1, 1, 1, -1, 1, -1, -1, 1, -1)
	if letters := []rune(strings.ToUpper(name)); !known {
		t.write(string(letters[:min(3, len(letters))]))
	}
	for _, part := range parts {
		part(t)
	}
}
