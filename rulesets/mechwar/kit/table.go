// Package kit reads the components of MechWar 2: its charts, equipment, formations and
// scenarios. It knows what each value is called, and nothing of what the rules do with it.
package kit

import (
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/orders"
)

// The values of cells that are not numbers.
const (
	Prohibited = -1 // P, in a table of strengths or costs
	Suppressed = -1 // S, in a table of results
	OnTarget   = -1 // T, in a table of scatter
	WholeMove  = 99 // all, as a cost
)

// Table is a chart in which each row covers the values up to its own.
type Table struct {
	upTo []int
	rows [][]int
}

// At returns a cell. A value beyond the last row reads that row.
func (t Table) At(value, column int) int { return t.Row(value)[column] }

// Row returns the row for a value, as At finds it. It must not be changed.
func (t Table) Row(value int) []int {
	i, _ := slices.BinarySearch(t.upTo, value)
	return t.rows[min(i, len(t.rows)-1)]
}

// Within is At for a table of ranges, beyond whose last row all is Prohibited.
func (t Table) Within(value, column int) int {
	if value > t.Last() {
		return Prohibited
	}
	return t.At(value, column)
}

// Last returns the value of the last row.
func (t Table) Last() int { return t.upTo[len(t.upTo)-1] }

// cells says what a table may hold: whole numbers between two limits, and some words.
type cells struct {
	low, high int
	words     map[string]int
}

var (
	strengths = cells{0, 9, map[string]int{"p": Prohibited}}
	results   = cells{1, 5, map[string]int{"-": 0, "s": Suppressed}}
	counts    = cells{1, 99, map[string]int{"-": 0}}
	changes   = cells{-9, 9, map[string]int{"-": 0}}
	scatters  = cells{0, 9, map[string]int{"t": OnTarget}}
	costs     = cells{1, 20, map[string]int{"p": Prohibited, "all": WholeMove}}
)

func (c cells) read(row component.Row, i int) (int, error) {
	if value, named := c.words[row.Word(i)]; named {
		return value, nil
	}
	if n, err := strconv.Atoi(row.Word(i)); err == nil && c.low <= n && n <= c.high {
		return n, nil
	}
	var choices []string
	for word := range c.words {
		choices = append(choices, strings.ToUpper(word))
	}
	if slices.Sort(choices); c.low <= c.high {
		choices = append(choices, "a number from "+strconv.Itoa(c.low)+" to "+strconv.Itoa(c.high))
	}
	return 0, row.Errorf("%+.20q cannot stand in this chart: write %s", row.Fields[i], orders.List(choices, "or"))
}

// readRow reads all of a row but its first field.
func (c cells) readRow(row component.Row, width int) ([]int, error) {
	if len(row.Fields) != width+1 {
		return nil, row.Errorf("this row has %s after its first: give it %d", orders.Counted(len(row.Fields)-1, "value"), width)
	}
	values := make([]int, width)
	for i := range values {
		var err error
		if values[i], err = c.read(row, i+1); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func readTable(file *component.File, name string, width int, of cells) (Table, error) {
	var t Table
	for _, row := range file.Rows(name, "") {
		upTo, err := row.Int(0, -99, 999)
		if err != nil {
			return t, err
		}
		if t.upTo != nil && upTo <= t.Last() {
			return t, row.Errorf("the row for %d stands below that for %d: list the rows in rising order", upTo, t.Last())
		}
		values, err := of.readRow(row, width)
		if err != nil {
			return t, err
		}
		t.upTo, t.rows = append(t.upTo, upTo), append(t.rows, values)
	}
	if t.upTo == nil {
		return t, missing(file, name, "rows")
	}
	return t, nil
}

// readNamed reads a chart that has one row for each of some names, and returns them in that order.
func readNamed(file *component.File, name string, names []string, width int, of cells) ([][]int, error) {
	rows, given := make([][]int, len(names)), component.Given{}
	for _, row := range file.Rows(name, "") {
		i, err := row.OneOf(row.Word(0), names)
		if err == nil {
			err = given.Once(row, names[i])
		}
		if err == nil {
			rows[i], err = of.readRow(row, width)
		}
		if err != nil {
			return nil, err
		}
	}
	if i := slices.IndexFunc(rows, func(row []int) bool { return row == nil }); i >= 0 {
		return nil, missing(file, name, "row for "+names[i])
	}
	return rows, nil
}

func missing(file *component.File, section, what string) error {
	return file.Section(section, "").Errorf("[%s] has no %s: add that", section, what)
}

func letters(all string) []string { return strings.Split(all, "") }
