package hexmap

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

// pieces draws what stands in a hex, and reports whether all of it fitted.
func (d *drawing) pieces(p pen, h hex.Hex) bool {
	counters, markers := d.counters[h], d.markers[h]
	d.note(counters, markers)
	complete := true
	switch {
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
		} else if a := d.areas[h]; a != nil && a.Label != "" {
			p.label(Landmark, a.Label)
		}
	}
	switch {
	case len(markers) > 0:
		p.put(flagX, numberLine, Landmark, markerFlag)
		d.shown.covered = true
		return false
	case d.fought[h]:
		p.put(flagX, numberLine, Landmark, foughtFlag)
		d.shown.fought = true
	}
	return complete
}

// unit draws a counter that is alone. Its values take the place of the bottom
// side, unless that side has something of its own to show.
func (d *drawing) unit(p pen, c engine.Counter) bool {
	_, ink := d.side(c.Seat)
	complete := p.label(ink, d.unitText(c))
	if c.Values == "" {
		return complete
	}
	if !fits(c.Values, narrow) || d.sheet.Map.Has(c.Hex, hex.Down, terrain.Road|terrain.Trail|terrain.River|terrain.Stream|terrain.Lake|terrain.Bridged) {
		return false
	}
	p.put(2+(narrow-len(c.Values))/2, valuesLine, ink, c.Values)
	d.shown.values = cmp.Or(d.shown.values, c.Values)
	return complete
}

// stack draws the letters of the sides in a hex and the number of their units.
func (d *drawing) stack(p pen, counters []engine.Counter) {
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

func (d *drawing) unitText(c engine.Counter) string {
	letter, _ := d.side(c.Seat)
	if c.FaceDown {
		return letter + "?" + cmp.Or(c.Label, c.Name)
	}
	return letter + ":" + cmp.Or(c.Label, c.Name)
}

func markerText(m engine.Marker) string { return "[" + m.Label + "]" }

func (d *drawing) contents(h hex.Hex) Contents {
	all := Contents{Hex: h}
	for _, c := range d.counters[h] {
		all.Pieces = append(all.Pieces, strings.TrimSpace(d.unitText(c)+" "+c.Values))
	}
	for _, m := range d.markers[h] {
		all.Pieces = append(all.Pieces, markerText(m))
	}
	return all
}
