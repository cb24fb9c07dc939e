// Package spreadsheet turns a component file into CSV and back, a row for each line, so
// that an error's line is the spreadsheet's row. It knows what spreadsheets do to values,
// and must not know what any value means.
package spreadsheet

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"strings"

	"github.com/umpire/umpire/engine/component"
)

// guard makes a spreadsheet take a cell as text. Unlike ="3-1-8", it is still there after a save.
const guard = "'"

// months are those of English, German, French, Spanish, Italian and Dutch, as spreadsheets shorten them.
const months = `(jan|janv|ene|gen|feb|févr?|mar|mars|mär|mrz|mrt|apr|avr|abr|may|mai|mag|mei|jun|juin|giu|jul|juil|lug|aug|août|ago|sept?|set|oct|okt|ott|nov|dec|dez|déc|dic)\.?`

var (
	plainNumber = regexp.MustCompile(`^(-|0|-?[1-9]\d{0,2})$`)
	tempting    = regexp.MustCompile(`(?i)^([-+=@'].*|[\d/.,:%()$+-]+|\d+e[-+]?\d+|[\d:]+[ap]m?|true|false|` +
		`[\d/.-]+` + months + `[\d/.-]*|` + months + `[\d/.-]+)$`)
)

// Write lays out a component file as CSV in UTF-8, with the mark by which Excel knows that.
func Write(text string, separator rune) ([]byte, error) {
	out := bytes.NewBufferString("\ufeff")
	w := csv.NewWriter(out)
	w.Comma, w.UseCRLF = separator, true
	var records [][]string
	for _, line := range component.Lines(strings.TrimPrefix(text, "\ufeff")) {
		records = append(records, cellsOf(line))
	}
	err := w.WriteAll(records)
	return out.Bytes(), err
}

func cellsOf(line string) []string {
	values, comment, commented := strings.Cut(line, "#")
	cells := strings.Fields(values)
	switch {
	case len(cells) == 0 && strings.Contains(strings.TrimSpace(comment), "  ") && !strings.HasPrefix(comment, "  "):
		// A comment that is spaced out heads the columns.
		cells, commented = strings.Fields(comment), false
		cells[0] = "# " + cells[0]
	case len(cells) == 0:
	case cells[0][0] == '[':
		cells = []string{strings.Join(cells, " ")}
	case cells[0] == "source":
		cells = []string{cells[0], strings.Join(cells[1:], " ")}
	case cells[0] == "mark" && len(cells) > 1:
		cells = []string{cells[0], cells[1], strings.Join(cells[2:], " ")}
	}
	for i, cell := range cells {
		if tempting.MatchString(cell) && !plainNumber.MatchString(cell) {
			cells[i] = guard + cell
		}
	}
	if commented {
		cells = append(cells, "#"+comment)
	}
	return cells
}
