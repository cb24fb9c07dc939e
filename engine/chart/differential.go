package chart

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine/component"
)

// DieSides is the number of rows of a Table.
const DieSides = 6

// Table is a combat results table whose columns are differentials.
type Table[Result ~string] struct {
	headings []string
	least    []int // the lowest differential of each column
	rows     [DieSides][]Result
}

// Column returns the column of a differential, counted from 0. One beyond the table
// takes the column at that edge.
func (t *Table[Result]) Column(differential int) int {
	after, _ := slices.BinarySearch(t.least, differential+1)
	return max(0, after-1)
}

// Shift moves some columns to the left, or if negative to the right, as far as the edge.
func (t *Table[Result]) Shift(column, left int) int { return min(max(0, column-left), len(t.least)-1) }

// Columns returns how many the table has.
func (t *Table[Result]) Columns() int { return len(t.least) }

// Heading returns what is printed above a column.
func (t *Table[Result]) Heading(column int) string { return t.headings[column] }

// Least returns the lowest differential of a column.
func (t *Table[Result]) Least(column int) int { return t.least[column] }

// Result returns one cell.
func (t *Table[Result]) Result(column, die int) Result { return t.rows[die-1][column] }

// ReadTable reads the section [table NAME]. A cell must be one of the results, in any
// letter case. choices words them for an error.
func ReadTable[Result ~string](file *component.File, name string, results []Result, choices string) (*Table[Result], error) {
	rows := file.Rows("table", name)
	if rows == nil {
		return nil, fmt.Errorf("%s has no rows under [table %s]: add the table", file.Name, name)
	}
	if len(rows) != 1+DieSides {
		return nil, rows[0].Errorf("[table %s] needs a row of headings and %d rows of results", name, DieSides)
	}
	t := &Table[Result]{headings: rows[0].Fields[1:]}
	for i, heading := range t.headings {
		first, _, _ := strings.Cut(heading, ",")
		least, err := strconv.Atoi(first)
		if err != nil || i > 0 && least <= t.least[i-1] {
			return nil, rows[0].Errorf("the heading %q must be a differential above the one before it, as in +2,3", heading)
		}
		t.least = append(t.least, least)
	}
	for die, row := range rows[1:] {
		if row.Fields[0] != strconv.Itoa(die+1) || len(row.Fields) != 1+len(t.headings) || len(t.headings) == 0 {
			return nil, row.Errorf("this row must be the die roll %d and then %d results", die+1, len(t.headings))
		}
		for _, cell := range row.Fields[1:] {
			i := slices.IndexFunc(results, func(r Result) bool { return strings.EqualFold(string(r), cell) })
			if i < 0 {
				return nil, row.Errorf("%+q is not a result: use %s", cell, choices)
			}
			t.rows[die] = append(t.rows[die], results[i])
		}
	}
	return t, nil
}
