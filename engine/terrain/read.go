package terrain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
)

// Read builds a map from its component file. docs/components.md describes the
// sections.
func Read(f *component.File) (*Map, error) {
	r := reader{
		Map:     &Map{Top: "north", Left: "west", places: map[hex.Hex]string{}, regions: map[string]*Region{}},
		letters: map[rune]uint8{},
		given:   component.Given{},
	}
	sections := []struct {
		name string
		read func(component.Row) error
	}{
		{"grid", r.grid},
		{"legend", r.legend},
		{"terrain", r.terrainRow},
		{"heights", r.heightRow},
		{"roads", func(row component.Row) error { return r.route(row, Road) }},
		{"trails", func(row component.Row) error { return r.route(row, Trail) }},
		{"rivers", func(row component.Row) error { return r.hexsides(row, River) }},
		{"streams", func(row component.Row) error { return r.hexsides(row, Stream) }},
		{"lakes", func(row component.Row) error { return r.hexsides(row, Lake) }},
		{"escarpments", func(row component.Row) error { return r.hexsides(row, Escarpment) }},
		{"ditches", func(row component.Row) error { return r.hexsides(row, Ditch) }},
		{"embankments", func(row component.Row) error { return r.hexsides(row, Embankment) }},
		{"barriers", func(row component.Row) error { return r.hexsides(row, Barrier) }},
		{"ramps", func(row component.Row) error { return r.hexsides(row, Ramp) }},
		{"bridges", r.bridge},
		{"places", r.place},
		{"regions", r.region},
	}
	var names []string
	for _, section := range sections {
		names = append(names, section.name)
	}
	if err := f.OnlyPlain(names...); err != nil {
		return nil, err
	}
	for _, section := range sections {
		for _, row := range f.Rows(section.name, "") {
			if err := section.read(row); err != nil {
				return nil, err
			}
		}
		if r.Size() == 0 {
			return nil, fmt.Errorf("%s gives no size: add `size COLUMNS ROWS` under [grid]", f.Name)
		}
	}
	if r.rowsRead < r.Rows {
		return nil, f.Section("terrain", "").Errorf("[terrain] has %d rows and the grid %d: add row %02d", r.rowsRead, r.Rows, r.rowsRead+1)
	}
	if r.hasHeights() && r.heightsRead < r.Rows {
		return nil, f.Section("heights", "").Errorf("[heights] has %d rows and the grid %d: add row %02d", r.heightsRead, r.Rows, r.heightsRead+1)
	}
	return r.Map, nil
}

type reader struct {
	*Map
	letters     map[rune]uint8
	given       component.Given
	rowsRead    int
	heightsRead int
}

// maxSide leaves a number for the neighbours of the last column and row.
const maxSide = 98

func (r *reader) grid(row component.Row) (err error) {
	if err := r.given.Once(row, "`"+row.Word(0)+"`"); err != nil {
		return err
	}
	switch row.Word(0) {
	case "size":
		if err := row.Exactly(3, "size COLUMNS ROWS"); err != nil {
			return err
		}
		if r.Columns, err = row.Int(1, 1, maxSide); err != nil {
			return err
		}
		r.Rows, err = row.Int(2, 1, maxSide)
		r.ground, r.sides = make([]uint8, r.Size()), make([][hex.Directions]Feature, r.Size())
	case "top":
		r.Top, err = strings.ToLower(row.Rest(1)), row.Want(2, "top north")
	case "left":
		r.Left, err = strings.ToLower(row.Rest(1)), row.Want(2, "left west")
	default:
		err = row.Errorf("unknown key %q: [grid] takes size, top and left", row.Fields[0])
	}
	return err
}

func (r *reader) legend(row component.Row) error {
	if len(row.Fields) != 2 || len(row.Fields[0]) != 1 {
		return row.Errorf("%+.40q is not a row of the legend: write one ASCII letter or sign and one kind of ground, as in `r rough`", row.Rest(0))
	}
	if _, taken := r.letters[rune(row.Fields[0][0])]; taken {
		return row.Errorf("the letter %s is in the legend twice: choose another", row.Fields[0])
	}
	kind := Kind(row.Word(1))
	r.kinds = append(r.kinds, kind)
	r.letters[rune(row.Fields[0][0])] = uint8(slices.Index(r.kinds, kind))
	return nil
}

// nextRow reads the row that follows those already counted: its number, and a sign for
// each column.
func (r *reader) nextRow(row component.Row, counted *int, signsAre string) (n int, signs []rune, err error) {
	if n, err = row.Int(0, 1, r.Rows); err != nil {
		return 0, nil, err
	}
	if *counted++; n != *counted {
		return 0, nil, row.Errorf("row %02d should come here: list the rows in order", *counted)
	}
	if signs = []rune(strings.Join(row.Fields[1:], "")); len(signs) != r.Columns {
		return 0, nil, row.Errorf("row %02d has %d %s: give one for each of the %d columns", n, len(signs), signsAre, r.Columns)
	}
	return n, signs, nil
}

func (r *reader) terrainRow(row component.Row) error {
	n, letters, err := r.nextRow(row, &r.rowsRead, "letters")
	if err != nil {
		return err
	}
	for i, letter := range letters {
		kind, ok := r.letters[letter]
		if !ok {
			return row.Errorf("hex %s has the letter %+q: add it under [legend], or use one from there", hex.At(i+1, n), letter)
		}
		r.ground[r.Index(hex.At(i+1, n))] = kind
	}
	return nil
}

func (r *reader) heightRow(row component.Row) error {
	n, digits, err := r.nextRow(row, &r.heightsRead, "digits")
	if err != nil {
		return err
	}
	if r.heights == nil {
		r.heights = make([]uint8, r.Size())
	}
	for i, digit := range digits {
		if digit < '0' || digit > '9' {
			return row.Errorf("hex %s has the height %+q: write a digit from 0 to 9", hex.At(i+1, n), digit)
		}
		r.heights[r.Index(hex.At(i+1, n))] = uint8(digit - '0')
	}
	return nil
}

// join puts a feature on the hexside between two hexes, and returns them. Only the
// first gets a ramp.
func (r *reader) join(row component.Row, first, second string, feature Feature) (a, b hex.Hex, err error) {
	if a, err = row.Hex(first, r.Grid); err != nil {
		return a, b, err
	}
	if b, err = row.Hex(second, r.Grid); err != nil {
		return a, b, err
	}
	side, touch := a.Toward(b)
	if !touch {
		return a, b, row.Errorf("%s and %s do not touch: name hexes that share a side", a, b)
	}
	r.sides[r.Index(a)][side] |= feature
	r.sides[r.Index(b)][side.Opposite()] |= feature &^ Ramp
	return a, b, nil
}

func (r *reader) route(row component.Row, feature Feature) error {
	for i, next := range row.Fields[1:] {
		if _, _, err := r.join(row, row.Fields[i], next, feature); err != nil {
			return err
		}
	}
	return row.Want(2, "0101 0102 0103")
}

func (r *reader) hexside(row component.Row, text string, feature Feature) (a, b hex.Hex, err error) {
	first, second, ok := strings.Cut(text, "-")
	if !ok {
		return a, b, row.Errorf("%q is not a hexside: write its two hexes, as in 0103-0104", text)
	}
	return r.join(row, first, second, feature)
}

func (r *reader) hexsides(row component.Row, feature Feature) error {
	for _, field := range row.Fields {
		if _, _, err := r.hexside(row, field, feature); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) bridge(row component.Row) error {
	a, b, err := r.hexside(row, row.Fields[0], Bridged)
	if err != nil {
		return err
	}
	if side, _ := a.Toward(b); !r.Has(a, side, River|Ditch) {
		return row.Errorf("no river runs between %s and %s: add that hexside under [rivers], or under [ditches]", a, b)
	}
	if slices.ContainsFunc(r.Bridges, func(other Bridge) bool { return other.Entrance == a }) {
		return row.Errorf("%s is already the entrance of a bridge: give each its own", a)
	}
	if slices.ContainsFunc(r.Bridges, func(other Bridge) bool { return other.Entrance == b && other.Far == a }) {
		return row.Errorf("there is already a bridge between %s and %s: remove one of the two rows", a, b)
	}
	r.Bridges = append(r.Bridges, Bridge{Name: row.Rest(1), Entrance: a, Far: b})
	return row.Want(2, "1906-1905 Name")
}

func (r *reader) place(row component.Row) error {
	h, err := row.Hex(row.Fields[0], r.Grid)
	if err != nil {
		return err
	}
	if err := r.given.Once(row, "a name to "+h.String()); err != nil {
		return err
	}
	r.name(h, row.Rest(1))
	return row.Want(2, "0111 Name")
}

func (r *reader) region(row component.Row) error {
	name := row.Word(0)
	if hexLike.MatchString(name) {
		return row.Errorf("%q stands where the region's name belongs: start each row with the name, as in `name 0104-0121 0204`", name)
	}
	if r.regions[name] == nil {
		r.regions[name] = &Region{name: row.Fields[0]}
	}
	if row.Rest(1) == "-" {
		return nil
	}
	for _, field := range row.Fields[1:] {
		from, to, isRange := strings.Cut(field, "-")
		if !isRange {
			to = from
		}
		first, err := row.Hex(from, r.Grid)
		if err != nil {
			return err
		}
		last, err := row.Hex(to, r.Grid)
		if err != nil {
			return err
		}
		if first.Column() != last.Column() || last < first {
			return row.Errorf("the range %s must run down one column, as in 0104-0121", field)
		}
		for h := first; h <= last; h++ {
			r.regions[name].add(h)
		}
	}
	return row.Want(2, "name 0104-0121 0204")
}
