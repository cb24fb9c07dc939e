package spreadsheet

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine/component"
)

var (
	dateOrTime = regexp.MustCompile(`(?i)^(` +
		`\d\d?[/.-]\d\d?[/.-](19|20)\d\d|(19|20)\d\d[/.-]\d\d?[/.-]\d\d?|0\d[/.-]\d\d[/.-]\d\d|\d\d[/.-]0\d[/.-]\d\d|\d\d[/.-]\d\d[/.-]0\d|` +
		`\d\d?[. /-]+` + months + `([ /-]+\d+)?|` + months + `[ /-]+\d+(, \d+)?|` +
		`\d+:\d\d:\d\d( ?[ap]m)?|\d+:\d\d ?[ap]m)( \d+:\d\d.*)?$`)
	// failure matches what stands for a formula that could not be worked out, in any language.
	failure = regexp.MustCompile(`^(#[¡¿]?[\p{Lu}/0]{3,}[!?]|#N/[AVD]|#NV|(Err|Fehler) ?: ?5\d\d|=.*|\d[.,]\d+E\+\d+)$`)
	number  = regexp.MustCompile(`^[-+]?\d+([.,]\d+)?$`)
	padded  = regexp.MustCompile(`^([-+]?\d+)[.,]0+$`)
	// upToZero is a column's heading, though it looks like a decimal.
	upToZero   = regexp.MustCompile(`^-\d+,0$`)
	threeParts = regexp.MustCompile(`^\d\d?[/.]\d\d?[/.]\d\d$`)
	dayNumber  = regexp.MustCompile(`^[34]\d{4}$`)
	fourDigits = regexp.MustCompile(`^\d{4}$`)
	trait      = regexp.MustCompile(`^[a-z][a-z\d-]{2,}(=.*|[*!?~])?$`)
)

// mender undoes what a spreadsheet has done to the cells of a file, row by row.
type mender struct {
	was *component.File
	// known holds every value of was.
	known map[string]bool
	// hexColumns are those in which some row of a kind of section has four digits, and none has three.
	hexColumns        map[column]bool
	section, argument string
}

type column struct {
	section string
	field   int
}

func newMender(was *component.File) *mender {
	m := &mender{was: was, known: map[string]bool{}, hexColumns: map[column]bool{}}
	for _, section := range was.Sections {
		for _, row := range section.Rows {
			for i, field := range row.Fields {
				m.known[field] = true
				at := column{section.Name, i}
				if _, decided := m.hexColumns[at]; fourDigits.MatchString("0"+field) || !decided && fourDigits.MatchString(field) {
					m.hexColumns[at] = len(field) == 4
				}
			}
		}
	}
	return m
}

// line joins the cells of a row.
func (m *mender) line(cells []string, at component.Place) (string, error) {
	var fields, old []string
	gap, worded := -1, false
	for i, cell := range cells {
		bare, guarded := unguarded(cell)
		switch {
		case cell == blank:
			continue
		case bare == "":
			if gap < 0 {
				gap = i
			}
			continue
		case bare[0] == '#' && !failure.MatchString(bare):
			for _, rest := range cells[i:] {
				rest, _ = unguarded(rest)
				fields = append(fields, rest)
			}
			return strings.TrimSpace(strings.Join(fields, " ")), nil
		case fields == nil && bare[0] == '[':
			m.section, m.argument, _ = strings.Cut(strings.ToLower(strings.Trim(bare, "[ ]")), " ")
			worded = true
		case fields == nil:
			first, _, _ := strings.Cut(strings.ToLower(bare), " ")
			worded, old = first == "source" || first == "mark", m.oldRow(bare)
		}
		if !worded && gap >= 0 && !trait.MatchString(bare) {
			return "", at.Errorf("cell %s is empty, so the values after it would move left: fill it in, with - for none, or close the gap", cellName(gap, at))
		}
		if !worded && !guarded {
			var before string
			if len(fields) < len(old) {
				before = old[len(fields)]
			}
			var spoilt bool
			if bare, spoilt = m.mend(bare, before, len(fields)); spoilt {
				if before != "" {
					before = ", as in " + guard + before
				}
				return "", at.Errorf("the spreadsheet has turned cell %s into %q: format the cell as text, and type the value again with %s before it%s",
					cellName(i, at), cell, guard, before)
			}
		}
		fields = append(fields, bare)
	}
	return strings.Join(fields, " "), nil
}

// unguarded also takes the guard that autocorrection has curled.
func unguarded(cell string) (string, bool) {
	for _, sign := range []string{guard, "’", "‘"} {
		if bare, ok := strings.CutPrefix(cell, sign); ok {
			return bare, true
		}
	}
	return cell, false
}

// oldRow returns the fields of the row that began with the same value.
func (m *mender) oldRow(first string) []string {
	rows := m.was.Rows(m.section, m.argument)
	first = strings.TrimRight(first, "*!?~")
	if i := slices.IndexFunc(rows, func(r component.Row) bool { return r.Fields[0] == first || sameNumber(r.Fields[0], first) }); i >= 0 {
		return rows[i].Fields
	}
	return nil
}

// mend returns what was typed in a cell, or reports that nobody can tell.
func (m *mender) mend(cell, before string, field int) (typed string, spoilt bool) {
	switch whole := padded.ReplaceAllString(cell, "$1"); {
	case upToZero.MatchString(cell):
		return cell, false
	case sameNumber(cell, before), cell == "0"+before && strings.Contains(before, ":"):
		return before, false
	case m.hexColumns[column{m.section, field}] && fourDigits.MatchString("0"+whole):
		return "0" + whole, false
	case m.known[cell]:
		return cell, false
	case sameNumber(cell, "0.5"):
		return "1/2", false
	case sameNumber(cell, "0.25"):
		return "1/4", false
	case dateOrTime.MatchString(cell), failure.MatchString(cell):
		return cell, true
	case strings.ContainsAny(before, "/-") && (dayNumber.MatchString(whole) || threeParts.MatchString(cell)):
		return cell, true
	default:
		return whole, false
	}
}

// sameNumber reports whether a spreadsheet would show both alike, as +4,5 and 4.50, or 0614 and 614.
func sameNumber(a, b string) bool {
	value := func(text string) float64 {
		n, _ := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
		return n
	}
	return number.MatchString(a) && number.MatchString(b) && value(a) == value(b)
}

// cellName returns a cell as a spreadsheet calls it: C12.
func cellName(column int, at component.Place) string {
	letters := ""
	for n := column + 1; n > 0; n = (n - 1) / 26 {
		letters = string(rune('A'+(n-1)%26)) + letters
	}
	return fmt.Sprint(letters, at.Line)
}
