package terrain

import (
	"strings"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
)

// Value is one fact of a map with its source, however the file lays it out.
//
//	section            key                          text
//	grid               size, top or left            the rest of the row
//	legend             the letter                   the kind
//	terrain, heights   the hex                      the kind, or the digit
//	roads to barriers  the hexside, low hex first
//	ramps              the hexside as written
//	bridges, places    the hexside, or the hex
//	                   that, and then " name"       the name
//	regions            the name in lower case       the name
//	                   that, a space and a hex
type Value struct {
	Section, Key, Text string
	Source             component.Source
	component.Place
}

// Values lists the facts of a file that Read accepts, in the file's order and each once.
func Values(f *component.File) []Value {
	kinds := map[rune]string{}
	for _, row := range f.Rows("legend", "") {
		kinds[rune(row.Fields[0][0])] = row.Word(1)
	}
	var values []Value
	seen := map[[2]string]bool{}
	for _, section := range f.Sections {
		for _, row := range section.Rows {
			rowValues(section.Name, row, kinds, func(key, text string, field int) {
				if id := [2]string{section.Name, key}; !seen[id] {
					seen[id] = true
					values = append(values, Value{section.Name, key, text, row.Sources[field], row.Place})
				}
			})
		}
	}
	return values
}

func rowValues(section string, row component.Row, kinds map[rune]string, add func(key, text string, field int)) {
	last := len(row.Fields) - 1
	switch section {
	case "grid":
		add(row.Word(0), row.Rest(1), last)
	case "legend":
		add(row.Fields[0], row.Word(1), last)
	case "terrain", "heights":
		n, _ := row.Int(0, 1, maxSide)
		column := 0
		for i := 1; i <= last; i++ {
			for _, sign := range row.Fields[i] {
				text := string(sign)
				if column++; section == "terrain" {
					text = kinds[sign]
				}
				add(hex.At(column, n).String(), text, i)
			}
		}
	case "roads", "trails":
		for i := 1; i <= last; i++ {
			add(lowFirst(row.Fields[i-1], row.Fields[i]), "", i)
		}
	case "bridges", "places":
		add(row.Fields[0], "", 0)
		add(row.Fields[0]+" name", row.Rest(1), last)
	case "regions":
		add(row.Word(0), row.Fields[0], 0)
		for i := 1; i <= last; i++ {
			from, to, _ := strings.Cut(row.Fields[i], "-")
			first, ok := hex.Parse(from)
			end, _ := hex.Parse(to)
			for h := first; ok && h <= max(first, end); h++ {
				add(row.Word(0)+" "+h.String(), "", i)
			}
		}
	default:
		for i, side := range row.Fields {
			if a, b, _ := strings.Cut(side, "-"); section != "ramps" {
				side = lowFirst(a, b)
			}
			add(side, "", i)
		}
	}
}

func lowFirst(a, b string) string { return min(a, b) + "-" + max(a, b) }

// DeadEnds lists the hexes where a road or trail leads nowhere: it stops short of the
// edge, and meets no other way, no place and no town.
func (m *Map) DeadEnds() (ends []hex.Hex) {
	for i := range m.Size() {
		h, ways := m.Hex(i), 0
		for side := range hex.Directions {
			if m.Has(h, side, Road|Trail) {
				ways++
			}
		}
		kind := m.Kind(h)
		if ways == 1 && !m.OnEdge(h) && m.Place(h) == "" && kind != "city" && kind != "urban" && !strings.HasSuffix(string(kind), "town") {
			ends = append(ends, h)
		}
	}
	return ends
}
