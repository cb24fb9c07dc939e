// Package component reads the text files that hold a game's map, counters,
// tables and scenarios, and keeps track of where each value came from. It does
// not know what any section means.
//
// A file is a list of sections. Each has a `[name]` line and then rows of
// fields parted by spaces. `#` starts a comment. Every row needs a source:
//
//	source printed 23.12          applies to the rows below, within the section
//	mark * stand-in the reason    applies to any field that ends in *
package component

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/umpire/umpire/engine/hex"
)

// File is a parsed component file.
type File struct {
	Name     string
	Sections []Section
}

// Section is the rows under one heading. In `[units israel]` the name is
// "units" and the argument "israel".
type Section struct {
	Name, Argument string
	Rows           []Row
	Place
}

// Row is one line of values.
type Row struct {
	Fields  []string
	Sources []Source // one for each field
	Place
}

// Place is a line of a file, for errors.
type Place struct {
	File string
	Line int
}

// Errorf returns an error that names the file and line.
func (p Place) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s line %d: %w", p.File, p.Line, fmt.Errorf(format, args...))
}

// Parse reads one file. The name is used in errors.
func Parse(name, text string) (*File, error) {
	if !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return nil, fmt.Errorf("%s is not UTF-8 text: save it again as UTF-8", name)
	}
	p := parser{file: &File{Name: name}}
	for i, line := range strings.Split(strings.TrimPrefix(text, "\ufeff"), "\n") {
		line, _, _ = strings.Cut(line, "#")
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		if err := p.line(line, Place{File: name, Line: i + 1}); err != nil {
			return nil, err
		}
	}
	return p.file, nil
}

type parser struct {
	file   *File
	source Source
	marks  map[byte]Source
}

func (p *parser) line(line string, at Place) (err error) {
	fields := strings.Fields(line)
	switch {
	case line[0] == '[':
		heading, closed := strings.CutSuffix(line[1:], "]")
		if !closed {
			return at.Errorf("the heading %s lacks its closing ]", line)
		}
		name, argument, _ := strings.Cut(strings.TrimSpace(heading), " ")
		p.file.Sections = append(p.file.Sections, Section{Name: name, Argument: strings.TrimSpace(argument), Place: at})
		p.source, p.marks = Source{}, map[byte]Source{}
	case len(p.file.Sections) == 0:
		return at.Errorf("this line stands before any section: put a heading such as [units] above it")
	case fields[0] == "source":
		p.source, err = parseSource(fields[1:], at)
	case fields[0] == "mark":
		if len(fields) < 2 || len(fields[1]) != 1 || !strings.ContainsAny(fields[1], "*!?~") {
			return at.Errorf("write a mark as `mark * stand-in the reason`, with one of * ! ? ~")
		}
		p.marks[fields[1][0]], err = parseSource(fields[2:], at)
	case p.source.Origin == "":
		return at.Errorf("these values have no source: put `source printed CASE`, `source second-hand WHERE` or `source stand-in WHY` above them")
	default:
		section := &p.file.Sections[len(p.file.Sections)-1]
		section.Rows = append(section.Rows, p.row(fields, at))
	}
	return err
}

func (p *parser) row(fields []string, at Place) Row {
	row := Row{Fields: fields, Sources: make([]Source, len(fields)), Place: at}
	for i, field := range fields {
		row.Sources[i] = p.source
		if marked, ok := p.marks[field[len(field)-1]]; ok && len(field) > 1 {
			row.Fields[i], row.Sources[i] = field[:len(field)-1], marked
		}
	}
	return row
}

// Rows returns the rows of all sections with a name and argument.
func (f *File) Rows(name, argument string) []Row {
	var rows []Row
	for _, s := range f.Sections {
		if s.Name == name && s.Argument == argument {
			rows = append(rows, s.Rows...)
		}
	}
	return rows
}

// Only returns an error for the first section with none of the given names.
func (f *File) Only(names ...string) error {
sections:
	for _, s := range f.Sections {
		for _, name := range names {
			if s.Name == name {
				continue sections
			}
		}
		return s.Errorf("unknown section [%s]: this file takes %s", s.Name, strings.Join(names, ", "))
	}
	return nil
}

// Want returns an error unless the row has at least n fields. The form shows
// how to write the row.
func (r Row) Want(n int, form string) error {
	if len(r.Fields) < n {
		return r.Errorf("too few values: write `%s`", form)
	}
	return nil
}

// Int reads field i as a whole number from low to high.
func (r Row) Int(i, low, high int) (int, error) {
	if i >= len(r.Fields) {
		return 0, r.Errorf("a number from %d to %d is missing after %q", low, high, r.Rest(0))
	}
	n, err := strconv.Atoi(r.Fields[i])
	if err != nil || n < low || n > high {
		return 0, r.Errorf("%q must be a whole number from %d to %d", r.Fields[i], low, high)
	}
	return n, nil
}

// Hex reads text from this row as a hex on a grid.
func (r Row) Hex(text string, grid hex.Grid) (hex.Hex, error) {
	h, ok := hex.Parse(text)
	if !ok || !grid.Contains(h) {
		return hex.None, r.Errorf("%q is not a hex of the map, which runs from 0101 to %s", text, grid.Last())
	}
	return h, nil
}

// Rest returns the fields from i on as one text.
func (r Row) Rest(i int) string { return strings.Join(r.Fields[i:], " ") }
