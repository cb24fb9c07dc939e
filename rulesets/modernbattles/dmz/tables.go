package dmz

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/component"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

// tables are the contents of tables.txt. Grids are by die, from 1, and then by column.
type tables struct {
	periods []string
	support [chart.DieSides][]points // [17.1]
	// commandoCosts is the least cost of each column of commandoLost [20.13].
	commandoCosts []int
	commandoLost  [chart.DieSides][]bool
	// truckRoad and truckTrail are the rates of 15.11.
	truckRoad, truckTrail mb.MP
}

// points is a cell of the ground support table.
type points struct {
	South int `json:"south"`
	North int `json:"north"`
}

func readTables(file *component.File) (t tables, err error) {
	if err := file.OnlyPlain("ground-support", "commando", "trucks"); err != nil {
		return t, err
	}
	heading, err := readGrid(file, "ground-support", &t.support, "the South's and the North's points, as in 2/6", readPoints)
	if err != nil {
		return t, err
	}
	for _, period := range heading.Fields[1:] {
		if slices.ContainsFunc(t.periods, func(other string) bool { return strings.EqualFold(other, period) }) {
			return t, heading.Errorf("two columns are headed %s: give each its own letter", period)
		}
		t.periods = append(t.periods, period)
	}
	heading, err = readGrid(file, "commando", &t.commandoLost, "E or -", func(cell string) (bool, bool) {
		lost := strings.EqualFold(cell, "E")
		return lost, lost || cell == "-"
	})
	if err != nil {
		return t, err
	}
	for i, least := 1, 0; i < len(heading.Fields); i++ {
		if least, err = heading.Int(i, least+1, 10*mostFigure); err != nil {
			return t, err
		}
		t.commandoCosts = append(t.commandoCosts, least)
	}
	return t, t.readTrucks(file)
}

// readGrid reads a table with a row for each face of the die, and returns its row of headings.
func readGrid[T any](file *component.File, name string, grid *[chart.DieSides][]T, form string, read func(string) (T, bool)) (component.Row, error) {
	rows := file.Rows(name, "")
	if len(rows) != 1+chart.DieSides {
		return component.Row{}, file.Section(name, "").Errorf("[%s] has %d rows: give it a row of headings and one for each face of the die", name, len(rows))
	}
	heading := rows[0]
	for i, row := range rows[1:] {
		if row.Fields[0] != strconv.Itoa(i+1) || len(row.Fields) != len(heading.Fields) {
			return heading, row.Errorf("this row must be the die roll %d and then one cell for each heading", i+1)
		}
		for _, field := range row.Fields[1:] {
			cell, ok := read(field)
			if !ok {
				return heading, row.Errorf("%q is not a cell of this table: write %s", field, form)
			}
			grid[i] = append(grid[i], cell)
		}
	}
	return heading, heading.Want(2, "die HEADING...")
}

func readPoints(cell string) (points, bool) {
	left, right, _ := strings.Cut(cell, "/")
	south, southErr := strconv.ParseUint(left, 10, 8)
	north, northErr := strconv.ParseUint(right, 10, 8)
	return points{South: int(south), North: int(north)}, southErr == nil && northErr == nil
}

func (t *tables) readTrucks(file *component.File) (err error) {
	rows := file.Rows("trucks", "")
	if len(rows) != 2 || rows[0].Word(0) != "road" || rows[1].Word(0) != "trail" {
		return file.Section("trucks", "").Errorf("[trucks] needs two rows: `road COST` and then `trail COST`")
	}
	if err := cmp.Or(rows[0].Exactly(2, "road COST"), rows[1].Exactly(2, "trail COST")); err != nil {
		return err
	}
	if t.truckRoad, err = chart.ReadMP(rows[0], 1); err != nil {
		return err
	}
	t.truckTrail, err = chart.ReadMP(rows[1], 1)
	return err
}
