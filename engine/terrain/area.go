package terrain

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

// Area is ground that a scenario gives to a force, to set up in or to arrive by.
type Area struct {
	Region
	// Words describe it to a player: "within 3 hexes of 1414".
	Words string
}

// mostTerms bounds the work of reading an area, each term of which visits every hex.
const mostTerms = 100

// hexLike matches a term that starts with a hex, even one that is short of a digit.
var hexLike = regexp.MustCompile(`^(\d{3,4})(?:$|[-+]\d)`)

// ReadArea reads the terms of an area from a row. A term is a hex, the corners
// of a rectangle (3907-3921), a hex and a distance (1414+3) or a region of the
// map. After `not`, a term takes hexes away.
func (m *Map) ReadArea(row component.Row, terms []string) (*Area, error) {
	if len(terms) > mostTerms {
		return nil, row.Errorf("this area has more than %d terms: list its hexes under [regions] in the map, and name that region", mostTerms)
	}
	a := &Area{}
	var given, taken []string
	included, excluded := make([]bool, m.Size()), make([]bool, m.Size())
	for i := 0; i < len(terms); i++ {
		not := strings.EqualFold(terms[i], "not") && i+1 < len(terms)
		if not {
			i++
		}
		holds, words, err := m.readTerm(row, terms[i])
		if err != nil {
			return nil, err
		}
		marked := included
		if not {
			marked, taken = excluded, append(taken, words)
		} else {
			given = append(given, words)
		}
		for index := range marked {
			marked[index] = marked[index] || holds(m.Hex(index))
		}
	}
	for index := range included {
		if included[index] && !excluded[index] {
			a.add(m.Hex(index))
		}
	}
	if len(a.hexes) == 0 {
		return nil, row.Errorf("this area holds no hex: name hexes, as in 3908, 3907-3921 or 1414+3, or a region of the map")
	}
	if a.Words = joinTerms(given); taken != nil {
		a.Words += ", but not " + joinTerms(taken)
	}
	return a, nil
}

// leadingWords matches a term that ends in one hex or one region, up to that.
var leadingWords = regexp.MustCompile(`^(in |within \d+ hexes of |in the region )(?:\d{4}|".*")$`)

// joinTerms puts "or" between the terms. If all begin alike it says that once, as in
// "in 0108, 0110 or 0112".
func joinTerms(terms []string) string {
	var lead string
	var ends []string
	for _, words := range terms {
		found := leadingWords.FindStringSubmatch(words)
		if found == nil || lead != "" && found[1] != lead {
			return strings.Join(terms, " or ")
		}
		lead, ends = found[1], append(ends, words[len(found[1]):])
	}
	return lead + orders.List(ends, "or")
}

func (m *Map) readTerm(row component.Row, term string) (holds func(hex.Hex) bool, words string, err error) {
	if region, named := m.regions[strings.ToLower(term)]; named {
		return region.Contains, "in the region \"" + strings.ReplaceAll(region.name, "-", " ") + "\"", nil
	}
	const digits = len("0101")
	if found := hexLike.FindStringSubmatch(term); found != nil && len(found[1]) < digits {
		_, err := row.Hex(found[1], m.Grid)
		return nil, "", err
	}
	if _, numbered := hex.Parse(term[:min(digits, len(term))]); !numbered {
		for i := range m.Size() {
			if h := m.Hex(i); m.Place(h) != "" && strings.EqualFold(strings.ReplaceAll(m.Place(h), " ", "-"), term) {
				return nil, "", row.Errorf("%s is a place, and the map has no region of that name: write its hex, %s", term, h)
			}
		}
		return nil, "", row.Errorf("the map has no region %q: add it under [regions], or name hexes, as in 3908, 3907-3921 or 1414+3", term)
	}
	first, err := row.Hex(term[:digits], m.Grid)
	if err != nil {
		return nil, "", err
	}
	switch rest := term[digits:]; {
	case rest == "":
		return func(h hex.Hex) bool { return h == first }, "in " + term, nil
	case rest[0] == '-':
		last, err := row.Hex(rest[1:], m.Grid)
		return func(h hex.Hex) bool {
			return between(h.Column(), first.Column(), last.Column()) && between(h.Row(), first.Row(), last.Row())
		}, fmt.Sprintf("between %s and %s", first, last), err
	case rest == "+1":
		return func(h hex.Hex) bool { return h.Distance(first) <= 1 }, "in or next to " + first.String(), nil
	default:
		distance, err := strconv.Atoi(rest[1:])
		if rest[0] != '+' || err != nil || distance < 0 {
			return nil, "", row.Errorf("%q is not an area: write a hex, 3907-3921 or 1414+3", term)
		}
		return func(h hex.Hex) bool { return h.Distance(first) <= distance }, fmt.Sprintf("within %d hexes of %s", distance, first), nil
	}
}

func between(n, a, b int) bool { return min(a, b) <= n && n <= max(a, b) }

// Middle returns the hex of the area that lies nearest to its centre.
func (a *Area) Middle() hex.Hex {
	columns, rows := 0, 0
	for _, h := range a.hexes {
		columns, rows = columns+h.Column(), rows+h.Row()
	}
	centre := hex.At(columns/len(a.hexes), rows/len(a.hexes))
	return centre.Nearest(a.hexes)
}
