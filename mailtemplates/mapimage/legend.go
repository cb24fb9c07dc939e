package mapimage

import (
	"image/color"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

// The title and the legend are laid out on a page of this width, which is then scaled to the picture's.
const (
	legendWidth = 1800
	titleHeight = 54
	entryHeight = 56
	sampleWidth = 66
	legendText  = 23
)

// entry is a sample, which is drawn about a point, and what it means.
type entry struct {
	words string
	draw  func(s surface, at point)
}

func (e entry) width() float32 { return sampleWidth + regular.width(e.words)*legendText + 26 }

// legend has its entries in rows.
type legend [][]entry

func (l legend) height() float32 { return float32(len(l))*entryHeight + 14 }

func (l *legend) add(words string, draw func(s surface, at point)) {
	e, used := entry{brief(words), draw}, float32(legendWidth)
	if len(*l) > 0 {
		used = 0
		for _, other := range (*l)[len(*l)-1] {
			used += other.width()
		}
	}
	if used+e.width() > legendWidth-10 {
		*l = append(*l, nil)
	}
	(*l)[len(*l)-1] = append((*l)[len(*l)-1], e)
}

var pause = regexp.MustCompile(`[:;]|\. | [\[(]|, (which|where|for) `)

// brief cuts a meaning at its first pause. The report's text has the whole.
func brief(words string) string {
	const longest = 48
	if end := pause.FindStringIndex(words); end != nil && end[0] > 0 {
		words = words[:end[0]]
	}
	if letters := []rune(words); len(letters) > longest {
		return string(letters[:longest]) + "..."
	}
	return words
}

func (l legend) draw(s surface) {
	for i, row := range l {
		at := point{12, 7 + entryHeight*(float32(i)+0.5)}
		for _, e := range row {
			e.draw(s, at.shifted(sampleWidth/2-4, 0))
			s.text(lettering{font: regular, size: legendText, ink: black}, at.shifted(sampleWidth+regular.width(e.words)*legendText/2, 8), e.words)
			at.x += e.width()
		}
	}
}

func drawTitle(s surface, scene Scene) {
	north := "top is " + scene.Sheet.Map.Top
	style := lettering{font: regular, size: legendText, ink: black}
	right := legendWidth - 14 - regular.width(north)*legendText
	s.text(style, point{right + regular.width(north)*legendText/2, 36}, north)
	s.fill(black, []point{{right - 18, 12}, {right - 8, 42}, {right - 18, 35}, {right - 28, 42}})
	title := lettering{font: bold, size: 30, ink: black}.fitted(scene.Title, right-60)
	s.text(title, point{14 + bold.width(scene.Title)*title.size/2, 38}, scene.Title)
}

// legend explains what the picture has, and nothing else.
func (d *drawing) legend() (l legend) {
	d.explainPieces(&l)
	d.explainNews(&l)
	var explained []engine.Marker
	for _, m := range d.Sheet.Markers {
		if d.shows(m.Hex) && !slices.ContainsFunc(explained, func(e engine.Marker) bool { return e.Label == m.Label || e.Meaning == m.Meaning }) {
			explained = append(explained, m)
			l.add(m.Meaning, func(s surface, at point) { drawMarker(s, at, m.Label) })
		}
	}
	for i, area := range d.Sheet.Areas {
		if ink := areaInks[i%len(areaInks)]; slices.ContainsFunc(area.Hexes, d.shows) {
			l.add(area.Meaning, func(s surface, at point) {
				s.stroke(ink, 2.6, outline(at, 0.66)...)
				s.text(lettering{font: bold, size: 24, ink: ink}, at.shifted(0, 8), string(rune(area.Mark)))
			})
		}
	}
	d.explainGround(&l)
	return l
}

func (d *drawing) explainPieces(l *legend) {
	var all []piece
	for _, h := range slices.Sorted(maps.Keys(d.stacks)) {
		all = append(all, d.stacks[h]...)
	}
	sample := func(words string, test func(piece) bool, draw func(s surface, at point, p piece)) {
		if i := slices.IndexFunc(all, test); i >= 0 {
			l.add(words, func(s surface, at point) { draw(s, at, all[i]) })
		}
	}
	for _, side := range d.Sheet.Sides {
		sample(side.Name, func(p piece) bool { return p.Seat == side.Seat }, func(s surface, at point, p piece) { drawBlank(s, at, 0.85, p.livery) })
	}
	counter := func(s surface, at point, p piece) { drawCounter(s, at, 0.9, p) }
	sample("face down", func(p piece) bool { return p.FaceDown }, counter)
	sample("suppressed or shaken", func(p piece) bool { return p.Hampered }, counter)
	sample("facing", func(p piece) bool { return p.Facing != 0 }, func(s surface, at point, p piece) {
		p.Facing, p.Covered = 3, false
		drawBearing(s, at.shifted(-32, -2), p)
	})
	sample("cover or defilade", func(p piece) bool { return p.Covered }, func(s surface, at point, p piece) {
		s.stroke(p.arrow, 4.5, arc(at.shifted(-24, 0), 68, 66, 1.6, 4.4)...)
	})
}

func (d *drawing) explainNews(l *legend) {
	across := func(at point) []point { return []point{at.shifted(-24, 0), at.shifted(28, 0)} }
	if moves := d.news.moves; moves != nil {
		l.add("move", func(s surface, at point) { drawArrow(s, moves[0].ink, across(at), false) })
	}
	if tracks := d.news.tracks; tracks != nil {
		l.add("move by an unknown path", func(s surface, at point) { drawArrow(s, tracks[0].ink, across(at), true) })
	}
	if shots := d.news.shots; shots != nil {
		l.add("line of fire", func(s surface, at point) { drawShot(s, shots[0].ink, across(at)[0], across(at)[1]) })
	}
	if len(d.news.blasts) > 0 {
		l.add("combat", func(s surface, at point) { drawBlast(s, at, 19) })
	}
}

func (d *drawing) explainGround(l *legend) {
	m := d.Sheet.Map
	var hexes []hex.Hex
	for i := range m.Size() {
		if d.shows(m.Hex(i)) {
			hexes = append(hexes, m.Hex(i))
		}
	}
	has := func(f terrain.Feature) bool {
		return slices.ContainsFunc(hexes, func(h hex.Hex) bool { return m.Passes(h, f) })
	}
	for _, kind := range m.Kinds() {
		if i := slices.IndexFunc(hexes, func(h hex.Hex) bool { return m.Kind(h) == kind }); i >= 0 {
			l.add(strings.ReplaceAll(string(kind), "-", " "), func(s surface, at point) {
				small := shrunk{s, at, 0.7}
				small.fill(lookOf(kind).tint(0), outline(at, 1))
				lookOf(kind).decorate(small, at)
				small.stroke(gridInk, 1.5, outline(at, 1)...)
			})
		}
	}
	level := func(at point) []point { return []point{at.shifted(-22, 0), at.shifted(22, 0)} }
	if slices.ContainsFunc(hexes, func(h hex.Hex) bool { return m.Height(h) > 0 }) {
		l.add("height and contour", func(s surface, at point) {
			s.stroke(contourInk, 2.5, outline(at, 0.66)[1:5]...)
			s.text(lettering{font: bold, size: 20, ink: roadInk}, at.shifted(-6, 7), "2")
		})
	}
	if has(terrain.Road) {
		l.add("road", func(s surface, at point) { roadCasing(s, level(at)); roadSurface(s, level(at)) })
	}
	if has(terrain.Trail) {
		l.add("trail", func(s surface, at point) { trailLine(s, level(at)) })
	}
	for _, b := range borders {
		if has(b.feature) {
			l.add(b.name, func(s surface, at point) {
				x := hexside{from: level(at)[0], to: level(at)[1], inward: point{0, 1}, falls: point{0, 1}}
				b.draw(s, x, 0)
				b.draw(s, x, 1)
			})
		}
	}
}

// shrunk is a surface on which all is drawn smaller about a point.
type shrunk struct {
	on    surface
	about point
	share float32
}

func (k shrunk) moved(points []point) []point {
	moved := make([]point, len(points))
	for i, p := range points {
		moved[i] = k.about.toward(p, k.share)
	}
	return moved
}

func (k shrunk) fill(c color.RGBA, shape []point) { k.on.fill(c, k.moved(shape)) }

func (k shrunk) stroke(c color.RGBA, width float32, line ...point) {
	k.on.stroke(c, width*k.share, k.moved(line)...)
}

func (k shrunk) text(style lettering, at point, words string) {
	style.size *= k.share
	k.on.text(style, k.about.toward(at, k.share), words)
}
