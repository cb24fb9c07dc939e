package component

import (
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine/hex"
)

// Row is one line of values.
type Row struct {
	Fields  []string
	Sources []Source // one for each field
	Place
}

// Want returns an error unless the row has at least n fields. The form shows
// how to write the row.
func (r Row) Want(n int, form string) error {
	if len(r.Fields) < n {
		return r.Errorf("too few values in %q: write `%s`", r.Rest(0), form)
	}
	return nil
}

// Exactly is Want for a row that must have no more fields either.
func (r Row) Exactly(n int, form string) error {
	if len(r.Fields) > n {
		return r.Errorf("%q is one value too many: write `%s`, and put # before a comment", r.Fields[n], form)
	}
	return r.Want(n, form)
}

// Word returns field i as a keyword, in lower case, or "" if there is none.
func (r Row) Word(i int) string {
	if i >= len(r.Fields) {
		return ""
	}
	return strings.ToLower(r.Fields[i])
}

// Int reads field i as a whole number from low to high.
func (r Row) Int(i, low, high int) (int, error) {
	if i >= len(r.Fields) {
		return 0, r.Errorf("a number from %d to %d is missing after %q", low, high, r.Rest(0))
	}
	n, err := strconv.Atoi(r.Fields[i])
	if err != nil || n < low || n > high {
		return 0, r.Errorf("%+q must be a whole number from %d to %d", r.Fields[i], low, high)
	}
	return n, nil
}

// Hex reads text from this row as a hex on a grid.
func (r Row) Hex(text string, grid hex.Grid) (hex.Hex, error) {
	if h, ok := hex.Parse(text); ok && grid.Contains(h) {
		return h, nil
	}
	// A spreadsheet drops a leading zero, but a typist may have dropped any digit.
	if h, ok := hex.Parse("0" + text); ok && grid.Contains(h) {
		return hex.None, r.Errorf("%q is not a hex, which has four digits: write %s if it has lost its leading zero", text, h)
	}
	return hex.None, r.Errorf("%+q is not a hex of the map, which runs from 0101 to %s", text, grid.Last())
}

// Rest returns the fields from i on as one text.
func (r Row) Rest(i int) string { return strings.Join(r.Fields[min(i, len(r.Fields)):], " ") }

// Given remembers the line on which each thing was given its value.
type Given map[string]int

// Once returns an error if an earlier row gave the same thing, since nothing says
// which of the two is meant.
func (g Given) Once(row Row, thing string) error {
	if line, twice := g[thing]; twice {
		return row.Errorf("line %d gives %s already: remove one of the two rows", line, thing)
	}
	g[thing] = row.Line
	return nil
}

// Keyed returns the rows that begin with any of some words.
func Keyed(rows []Row, keys ...string) []Row {
	return slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return !slices.Contains(keys, row.Word(0)) })
}
