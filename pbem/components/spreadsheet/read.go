package spreadsheet

import (
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/umpire/umpire/engine/component"
)

// Sheet is a spreadsheet that has been read.
type Sheet struct {
	// Text is the component file, whose lines are the spreadsheet's rows.
	Text string
	// Doubts are the guesses that were made.
	Doubts []error
}

// Read takes CSV as a spreadsheet has saved it. The file that it replaces, which may be
// empty, shows where hexes belong and what a changed value was. The error joins every fault.
func Read(name string, data []byte, was *component.File) (sheet Sheet, err error) {
	text, err := component.Decode(name, string(data))
	if err != nil {
		return sheet, component.Place{File: name}.Errorf("this is not CSV, or is far too large: choose CSV under Save As")
	}
	legacy := !utf8.Valid(data) && !slices.Contains(data, 0)
	if legacy {
		if text, err = charmap.Windows1252.NewDecoder().String(string(data)); err != nil {
			return sheet, err
		}
	}
	rows, err := split(name, strings.Join(component.Lines(strings.TrimLeft(text, "\ufeff")), "\n"))
	if err != nil {
		return sheet, err
	}
	m := newMender(was)
	var lines []string
	var faults []error
	for i, cells := range withoutEmptyColumns(rows) {
		at := component.Place{File: name, Line: i + 1}
		line, err := m.line(cells, at)
		lines, faults = append(lines, line), append(faults, err)
		if values, _, _ := strings.Cut(line, "#"); legacy && sheet.Doubts == nil && utf8.RuneCountInString(values) < len(values) {
			sheet.Doubts = append(sheet.Doubts, at.Errorf("this is not UTF-8, and is read as Windows-1252, %.60q: if that is wrong, save it as CSV UTF-8", values))
		}
	}
	sheet.Text = strings.Join(lines, "\n") + "\n"
	return sheet, errors.Join(faults...)
}

var (
	// Every file has a source row, and there the separator cannot be part of a value.
	afterSource = regexp.MustCompile(`(?im)^[ ",;\t|]*source[ "]*([,;\t|])[ ",;\t|]*(printed|second|stand)`)
	excelHint   = regexp.MustCompile(`^"?sep=.*`)
	// Some programs keep a value as text by making it a formula.
	textFormula = regexp.MustCompile(`^="(.*)"$`)
)

func separatorOf(text string) rune {
	if found := afterSource.FindStringSubmatch(text); found != nil {
		return rune(found[1][0])
	}
	return slices.MaxFunc([]rune{',', ';', '\t'}, func(a, b rune) int { return strings.Count(text, string(a)) - strings.Count(text, string(b)) })
}

// split returns the cells of every row, the empty rows too.
func split(name, text string) (rows [][]string, err error) {
	r := csv.NewReader(strings.NewReader(excelHint.ReplaceAllString(text, "")))
	r.Comma, r.FieldsPerRecord, r.LazyQuotes = separatorOf(text), -1, true
	r.TrimLeadingSpace = r.Comma != '\t'
	for breaks := 0; ; {
		cells, err := r.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return nil, component.Place{File: name}.Errorf("%w: save it again as CSV", err)
		}
		line, _ := r.FieldPos(0)
		rows = append(rows, make([][]string, max(0, line-breaks-1-len(rows)))...)
		for i, cell := range cells {
			if strings.Contains(cell, "\n") && strings.Count(cell, string(r.Comma)) > strings.Count(cell, " ") {
				return nil, component.Place{File: name, Line: len(rows) + 1}.Errorf("a quotation mark opens %.20q and takes in the rows below: close it, or remove it", cell)
			}
			breaks += strings.Count(cell, "\n")
			cells[i] = textFormula.ReplaceAllString(strings.Join(strings.Fields(cell), " "), guard+"$1")
		}
		rows = append(rows, cells)
	}
}

// blank stands for a cell of a column that is empty from top to bottom.
const blank = " "

// withoutEmptyColumns marks the margins, and keeps the columns' letters.
func withoutEmptyColumns(rows [][]string) [][]string {
	used := map[int]bool{}
	for _, cells := range rows {
		for i, cell := range cells {
			used[i] = used[i] || cell != ""
		}
	}
	for _, cells := range rows {
		for i := range cells {
			if !used[i] {
				cells[i] = blank
			}
		}
	}
	return rows
}
