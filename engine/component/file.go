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
	"slices"
	"strings"
)

// File is a parsed component file.
type File struct {
	Name     string
	Sections []Section
}

// Section is the rows under one heading. In `[units israel]` the name is
// "units" and the argument "israel". The name is in lower case.
type Section struct {
	Name, Argument string
	Rows           []Row
	Place
}

// Place is a line of a file, for errors.
type Place struct {
	File string
	Line int
}

// Errorf returns an error that names the file, and the line if there is one.
func (p Place) Errorf(format string, args ...any) error {
	if p.Line == 0 {
		return fmt.Errorf("%s: %w", p.File, fmt.Errorf(format, args...))
	}
	return fmt.Errorf("%s line %d: %w", p.File, p.Line, fmt.Errorf(format, args...))
}

// Parse reads one file, however an editor has saved it. The name is used in errors.
func Parse(name, text string) (*File, error) {
	text, err := Decode(name, text)
	if err != nil {
		return nil, err
	}
	p, at := parser{file: &File{Name: name}}, Place{File: name}
	for _, line := range Lines(text) {
		at.Line++
		fields, err := fieldsOf(line, at)
		if err == nil && len(fields) > 0 {
			err = p.line(fields, at)
		}
		if err != nil {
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

const markSigns = "*!?~"

func (p *parser) line(fields []string, at Place) (err error) {
	// With a capital, either word may also be a name, so the next must bear it out.
	signed := len(fields) > 1 && len(fields[1]) == 1 && strings.Contains(markSigns, fields[1])
	sourced := len(fields) > 1 && originOf(fields[1]) != ""
	switch first := fields[0]; {
	case first[0] == '[':
		return p.heading(strings.Join(fields, " "), at)
	case len(p.file.Sections) == 0:
		return at.Errorf("this line stands before any section: put a heading such as [units] above it, or # before %.40q", first)
	case first == "source" || sourced && strings.EqualFold(first, "source"):
		p.source, err = parseSource(fields[1:], at)
	case signed && strings.EqualFold(first, "mark"):
		p.marks[fields[1][0]], err = parseSource(fields[2:], at)
	case first == "mark":
		return at.Errorf("write a mark as `mark * stand-in the reason`, with one of * ! ? ~")
	case p.source.Origin == "":
		return at.Errorf("these values have no source: put `source printed CASE`, `source second-hand WHERE` or `source stand-in WHY` above them")
	default:
		if i := slices.IndexFunc(fields, func(field string) bool { return len(field) > maxField }); i >= 0 {
			return at.Errorf("the value that begins %.20q is longer than %d characters: shorten it, or part the values with spaces", fields[i], maxField)
		}
		section := &p.file.Sections[len(p.file.Sections)-1]
		section.Rows = append(section.Rows, p.row(fields, at))
	}
	return err
}

func (p *parser) heading(line string, at Place) error {
	heading, rest, closed := strings.Cut(line[1:], "]")
	if !closed {
		return at.Errorf("the heading %.60s lacks its closing ]", line)
	}
	if rest != "" {
		return at.Errorf("%.40q follows the heading: give the heading a line of its own, and part values with spaces or tabs", strings.TrimSpace(rest))
	}
	name, argument, _ := strings.Cut(strings.TrimSpace(heading), " ")
	p.file.Sections = append(p.file.Sections, Section{Name: strings.ToLower(name), Argument: argument, Place: at})
	p.source, p.marks = Source{}, map[byte]Source{}
	return nil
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

// Rows returns the rows of all sections with a name and argument, in any letter case.
func (f *File) Rows(name, argument string) []Row {
	var rows []Row
	for _, s := range f.Sections {
		if s.Name == name && strings.EqualFold(s.Argument, argument) {
			rows = append(rows, s.Rows...)
		}
	}
	return rows
}

// Section returns the first section with a name and argument, for errors about all
// of it. If there is none, its place has no line.
func (f *File) Section(name, argument string) Section {
	for _, s := range f.Sections {
		if s.Name == name && strings.EqualFold(s.Argument, argument) {
			return s
		}
	}
	return Section{Name: name, Argument: argument, Place: Place{File: f.Name}}
}

// Only returns an error for the first section with none of the given names.
func (f *File) Only(names ...string) error {
	for _, s := range f.Sections {
		if !slices.Contains(names, s.Name) {
			return s.Errorf("unknown section [%.40s]: this file takes %s", s.Name, strings.Join(names, ", "))
		}
	}
	return nil
}

// Plain returns an error for the first section that has one of the names and an
// argument too, since a reader that expects none would pass over its rows.
func (f *File) Plain(names ...string) error {
	for _, s := range f.Sections {
		if s.Argument != "" && slices.Contains(names, s.Name) {
			return s.Errorf("this heading takes no name: write [%s], and put %.40q in a comment", s.Name, s.Argument)
		}
	}
	return nil
}

// OnlyPlain is Only for a file in which no section takes an argument.
func (f *File) OnlyPlain(names ...string) error {
	if err := f.Only(names...); err != nil {
		return err
	}
	return f.Plain(names...)
}
