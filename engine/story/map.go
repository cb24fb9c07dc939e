package story

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

// Source is the line that gives a story's component values their origin.
const Source = "source stand-in a test\n"

// Rows splits a section into the fields of its lines, less comments.
func Rows(section string) [][]string {
	var all [][]string
	for line := range strings.Lines(section) {
		line, _, _ = strings.Cut(line, "#")
		if fields := strings.Fields(line); len(fields) > 0 {
			all = append(all, fields)
		}
	}
	return all
}

// MapFile makes a map.txt of a section that changes a clear map of 10 by 10 hexes:
//
//	size COLUMNS ROWS
//	fill KIND                  the ground of every hex not named
//	KIND HEX...                rough 0203 0204, or lake 0203
//	road HEX... | trail HEX... a chain of adjacent hexes
//	river HEX-HEX... | stream HEX-HEX... | lake HEX-HEX...
//	escarpment HEX-HEX... | ditch HEX-HEX... | embankment HEX-HEX... | barrier HEX-HEX...
//	ramp HEX-HEX...            on the first hex's side only
//	height N HEX...            every other hex is at 0
//	bridge HEX-HEX NAME        the entrance first; it brings its own river, unless a
//	                           line above gives that hexside a ditch
//	region NAME HEX...         with ranges such as 0101-0110
//	place HEX NAME
func MapFile(section string) (string, hex.Grid, error) {
	grid, fill := hex.Grid{Columns: 10, Rows: 10}, "clear"
	ground, heights := map[hex.Hex]string{}, map[hex.Hex]string{}
	var text strings.Builder
	var ditches []string
	for _, fields := range Rows(section) {
		key, rest := fields[0], fields[1:]
		switch {
		case len(rest) == 0:
			return "", grid, fmt.Errorf("the map's line %q names nothing", key)
		case key == "size" && len(rest) == 2:
			grid.Columns, _ = strconv.Atoi(rest[0]) // reading the file refuses a zero
			grid.Rows, _ = strconv.Atoi(rest[1])
		case key == "fill":
			fill = rest[0]
		case key == "height":
			if err := assign(heights, grid, rest[1:], rest[0]); err != nil {
				return "", grid, err
			}
		case key == "ditch":
			ditches = append(ditches, rest...)
			text.WriteString("[ditches]\n" + Source + strings.Join(rest, " ") + "\n")
		case slices.Contains(sectionKeys, key) && (key != "lake" || strings.Contains(rest[0], "-")):
			if a, b, _ := strings.Cut(rest[0], "-"); key == "bridge" && !slices.Contains(ditches, a+"-"+b) && !slices.Contains(ditches, b+"-"+a) {
				text.WriteString("[rivers]\n" + Source + rest[0] + "\n")
			}
			text.WriteString("[" + key + "s]\n" + Source + strings.Join(rest, " ") + "\n")
		default:
			if err := assign(ground, grid, rest, key); err != nil {
				return "", grid, err
			}
		}
	}
	fmt.Fprintf(&text, "[grid]\n%ssize %d %d\n[terrain]\n%[1]s", Source, grid.Columns, grid.Rows)
	kinds := []string{fill}
	for row := 1; row <= grid.Rows; row++ {
		fmt.Fprintf(&text, "%02d ", row)
		for column := 1; column <= grid.Columns; column++ {
			kind, named := ground[hex.At(column, row)]
			if named && !slices.Contains(kinds, kind) {
				kinds = append(kinds, kind)
			}
			text.WriteByte('a' + byte(max(0, slices.Index(kinds, kind))))
		}
		text.WriteByte('\n')
	}
	text.WriteString("[legend]\n" + Source)
	for i, kind := range kinds {
		fmt.Fprintf(&text, "%c %s\n", 'a'+i, kind)
	}
	return text.String() + heightsSection(grid, heights), grid, nil
}

// sectionKeys start the lines that are rows of the section of that name, plus an s.
var sectionKeys = []string{"road", "trail", "river", "stream", "lake", "escarpment", "embankment", "barrier", "ramp", "bridge", "region", "place"}

func assign(values map[hex.Hex]string, grid hex.Grid, hexes []string, value string) error {
	for _, field := range hexes {
		h, ok := hex.Parse(field)
		if !ok || !grid.Contains(h) {
			return fmt.Errorf("%q is not a hex of the map", field)
		}
		values[h] = value
	}
	return nil
}

func heightsSection(grid hex.Grid, heights map[hex.Hex]string) string {
	if len(heights) == 0 {
		return ""
	}
	var text strings.Builder
	text.WriteString("[heights]\n" + Source)
	for row := 1; row <= grid.Rows; row++ {
		fmt.Fprintf(&text, "%02d ", row)
		for column := 1; column <= grid.Columns; column++ {
			text.WriteString(cmp.Or(heights[hex.At(column, row)], "0"))
		}
		text.WriteByte('\n')
	}
	return text.String()
}

// Replacing returns a component file with a story's sections in place of those that have the same headings.
func Replacing(file, sections string) (text string) {
	replaced := false
	for line := range strings.Lines(file) {
		if strings.HasPrefix(line, "[") {
			replaced = strings.Contains(sections, line)
		}
		if !replaced {
			text += line
		}
	}
	return text + strings.ReplaceAll(sections, "]\n", "]\n"+Source)
}

// Map reads the map that MapFile makes of a section.
func Map(t testing.TB, section string) *terrain.Map {
	t.Helper()
	text, _, err := MapFile(section)
	if err != nil {
		t.Fatal(err)
	}
	file, err := component.Parse("map.txt", text)
	if err != nil {
		t.Fatal(err)
	}
	m, err := terrain.Read(file)
	if err != nil {
		t.Fatal(err)
	}
	return m
}
