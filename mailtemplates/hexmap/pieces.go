package hexmap

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
)

// pieces draws what stands in a hex, and reports whether all of it fitted.
func (d *drawing) pieces(p pen, h hex.Hex) bool {
	at := d.at(h)
	counters, markers := at.counters, at.markers
	d.note(counters, markers)
	complete := true
	switch {
	case len(counters) > 1 && alike(counters, counters[0]) == len(counters):
		_, ink := d.side(counters[0].Seat)
		complete = p.label(ink, d.crowdText(counters[0], len(counters)))
	case len(counters) > 1:
		d.stack(p, counters)
		complete = false
	case len(counters) == 1:
		complete = d.unit(p, counters[0])
	case len(markers) > 0:
		complete = p.label(Landmark, markerText(markers[0]))
		markers = markers[1:]
	default:
		if name := d.sheet.Map.Place(h); name != "" && fits(name, wide) {
			p.label(Landmark, name)
		} else if a := at.area; a != nil && a.Label != "" {
			p.label(Landmark, a.Label)
		}
	}
	switch {
	case len(markers) > 0:
		p.put(flagX, numberLine, Landmark, markerFlag)
		d.shown.covered = true
		return false
	case at.fought:
		p.put(flagX, numberLine, Landmark, foughtFlag)
		d.shown.fought = true
	}
	return complete
}

// unit draws a counter that is alone. Its values take the place of the bottom
// side, unless that side has something of its own to show. They give up their spaces
// if they must.
func (d *drawing) unit(p pen, c counter) bool {
	_, ink := d.side(c.Seat)
	complete := p.label(ink, d.unitText(c))
	values := d.state(c)
	if values == "" {
		return complete
	}
	if len(values) > narrow {
		values = strings.ReplaceAll(values, " ", "")
	}
	if !fits(values, narrow) || !bare(d.sheet.Map, c.Hex, hex.Down) {
		return false
	}
	p.put(2+(narrow-len(values))/2, valuesLine, ink, values)
	if values == strings.ReplaceAll(c.Values, " ", "") || values == c.Values {
		d.shown.values = cmp.Or(d.shown.values, values)
	}
	return complete
}

const hamperedMark = "!"

// points names the hours of a counter's facing, from none.
var points = [...]string{"", "NNE", "NE", "E", "SE", "SSE", "S", "SSW", "SW", "W", "NW", "NNW", "N"}

// state returns a counter's values, and any facing, cover and suppression.
func (d *drawing) state(c counter) string {
	words := c.Values
	switch point := points[max(0, c.Facing)%len(points)]; {
	case c.Covered:
		d.shown.cover, words = cmp.Or(d.shown.cover, "("+point+")"), words+" ("+point+")"
	case point != "":
		d.shown.facing, words = cmp.Or(d.shown.facing, "->"+point), words+" ->"+point
	}
	if c.Hampered {
		d.shown.hampered, words = true, words+hamperedMark
	}
	return strings.TrimSpace(words)
}

// nameless reports whether a counter is face down with no handle.
func nameless(c counter) bool { return c.FaceDown && c.Label == "" && c.Name == "?" }

// anonymous reports whether nothing is known of a counter but its side.
func anonymous(c counter) bool { return nameless(c) && c.Values == "" }

// alike counts the counters that cannot be told from an anonymous one. It is 0 for any other.
func alike(counters []counter, one counter) (n int) {
	for _, c := range counters {
		if anonymous(one) && anonymous(c) && c.Seat == one.Seat {
			n++
		}
	}
	return n
}

func (d *drawing) crowdText(c counter, n int) string {
	text := d.unitText(c) + "x" + strconv.Itoa(n)
	d.shown.crowd = cmp.Or(d.shown.crowd, text)
	return text
}

// stack draws the letters of the sides in a hex and the number of their units.
func (d *drawing) stack(p pen, counters []counter) {
	letters, ink := d.side(counters[0].Seat)
	for _, c := range counters[1:] {
		if letter, _ := d.side(c.Seat); !strings.Contains(letters, letter) {
			letters, ink = letters+letter, Landmark
		}
	}
	text := letters + ":(" + strconv.Itoa(len(counters)) + ")"
	p.label(ink, text)
	d.shown.stack = cmp.Or(d.shown.stack, text)
}

// label centres a text on the line for pieces, and reports whether it fitted.
func (p pen) label(ink Ink, text string) bool {
	whole := fits(text, wide)
	if !whole {
		text = strings.Map(func(r rune) rune {
			if !printable(r) {
				return '?'
			}
			return r
		}, text)
		text = text[:min(len(text), wide)]
	}
	p.put(1, pieceLine, Plain, "       ")
	p.put(1+(wide-len(text))/2, pieceLine, ink, text)
	return whole
}

func fits(text string, room int) bool {
	return len(text) <= room && !strings.ContainsFunc(text, func(r rune) bool { return !printable(r) })
}

func printable(r rune) bool { return ' ' <= r && r <= '~' }

func (d *drawing) side(seat engine.Seat) (letter string, ink Ink) {
	i := slices.IndexFunc(d.sheet.Sides, func(s engine.Side) bool { return s.Seat == seat })
	if i < 0 {
		return "-", Landmark
	}
	return d.sheet.Sides[i].Letter, FirstSide + Ink(i)
}

func (d *drawing) unitText(c counter) string {
	letter, _ := d.side(c.Seat)
	if nameless(c) {
		return letter + "?"
	}
	if c.FaceDown {
		return letter + "?" + cmp.Or(c.Label, c.Name)
	}
	return letter + ":" + cmp.Or(c.Label, c.Name)
}

func markerText(m engine.Marker) string { return "[" + m.Label + "]" }

func (d *drawing) contents(h hex.Hex) Contents {
	all := Contents{Hex: h}
	counters := d.at(h).counters
	for i, c := range counters {
		switch n := alike(counters, c); {
		case n < 2:
			all.Pieces = append(all.Pieces, strings.TrimSpace(d.unitText(c)+" "+d.state(c)))
		case alike(counters[:i], c) == 0:
			all.Pieces = append(all.Pieces, d.crowdText(c, n))
		}
	}
	for _, m := range d.at(h).markers {
		all.Pieces = append(all.Pieces, markerText(m))
	}
	return all
}
