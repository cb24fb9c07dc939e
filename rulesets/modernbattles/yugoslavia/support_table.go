package yugoslavia

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/component"
)

// allotment is one cell of the Ground Support Table [17.1].
type allotment struct {
	Soviet int `json:"soviet"`
	NATO   int `json:"nato"`
	// Paradrop is the asterisk.
	Paradrop bool `json:"paradrop,omitempty"`
}

func (a allotment) String() string {
	if a.Paradrop {
		return fmt.Sprintf("*%d/%d", a.Soviet, a.NATO)
	}
	return fmt.Sprintf("%d/%d", a.Soviet, a.NATO)
}

// period is a column of that table, and the game-turn from which it is used.
type period struct {
	from   int
	letter string
	cells  [chart.DieSides]allotment
}

// period returns the column for a game-turn, or nil if there is no ground support.
func (r *rules) period(turn int) *period {
	for i := range slices.Backward(r.periods) {
		if r.periods[i].from <= turn {
			return &r.periods[i]
		}
	}
	return nil
}

// best returns the most that the die could give of each thing.
func (p *period) best() (best allotment) {
	for _, cell := range p.cells {
		best = allotment{max(best.Soviet, cell.Soviet), max(best.NATO, cell.NATO), best.Paradrop || cell.Paradrop}
	}
	return best
}

// mean returns the points that the die gives on average.
func (p *period) mean() allotment {
	var sum allotment
	for _, cell := range p.cells {
		sum.Soviet, sum.NATO = sum.Soviet+cell.Soviet, sum.NATO+cell.NATO
	}
	return allotment{Soviet: sum.Soviet / chart.DieSides, NATO: sum.NATO / chart.DieSides}
}

func (r *rules) readPeriods() error {
	table, err := readSupportTable(r.Tables)
	if err != nil {
		return err
	}
	for _, row := range r.Scenario.Rows(periodRule) {
		from, err := row.Int(2, 1, r.Scenario.Turns)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(table, func(p period) bool { return strings.EqualFold(p.letter, row.Rest(3)) })
		if i < 0 {
			return row.Errorf("write `rule period TURN LETTER`, with the letter of a column of [ground-support] in tables.txt")
		}
		if n := len(r.periods); n > 0 && r.periods[n-1].from >= from {
			return row.Errorf("this period does not start after the one above: list them in the order of their turns")
		}
		table[i].from = from
		r.periods = append(r.periods, table[i])
	}
	return nil
}

var supportCell = regexp.MustCompile(`^(\*?)(\d\d?)/(\d\d?)$`)

func readSupportTable(file *component.File) ([]period, error) {
	const section = "ground-support"
	if err := file.OnlyPlain(section); err != nil {
		return nil, err
	}
	rows := file.Rows(section, "")
	if len(rows) != 1+chart.DieSides {
		return nil, file.Section(section, "").Errorf("[ground-support] needs a row of period letters, and then a row for each face of the die")
	}
	var table []period
	for _, letter := range rows[0].Fields[1:] {
		if slices.ContainsFunc(table, func(p period) bool { return strings.EqualFold(p.letter, letter) }) {
			return nil, rows[0].Errorf("two columns are headed %s: give each its own letter", letter)
		}
		table = append(table, period{letter: letter})
	}
	for face, row := range rows[1:] {
		if row.Fields[0] != strconv.Itoa(face+1) || len(row.Fields) != 1+len(table) {
			return nil, row.Errorf("write the die roll %d here, and then a cell for each of the %d periods", face+1, len(table))
		}
		for i, text := range row.Fields[1:] {
			parts := supportCell.FindStringSubmatch(text)
			if parts == nil {
				return nil, row.Errorf("%q is not a cell: write Soviet/NATO points, as in 5/3, or *7/0 to allow a paradrop", text)
			}
			cell := &table[i].cells[face]
			cell.Paradrop = parts[1] != ""
			cell.Soviet, _ = strconv.Atoi(parts[2]) // the pattern admits only digits
			cell.NATO, _ = strconv.Atoi(parts[3])
		}
	}
	return table, nil
}
