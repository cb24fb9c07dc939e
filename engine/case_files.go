package engine

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// ReadCases makes one casebook of some rulebooks, a series' common rules first.
// Each is a folder with two files, in which a line that starts with # is a comment.
//
// cases.txt has an entry for each case, with one = for each level of depth.
// "Changes" names the cases that it overrides, and "Topics" its shared rulings.
//
//	=== 11.12 Stacks in the open
//	The summary, on any number of lines.
//	Changes: 5.31
//	Topics: stacks
//
// rulings.txt, which may be missing, has headings, and under them an entry for each
// ruling. It is on some cases, of this book or another, or on a topic.
//
//	= Movement
//	== 5.22 5.23
//	The ruling.
//	Reason: Why we made it.
func ReadCases(books ...fs.FS) (Casebook, error) {
	var all Casebook
	var rulings []Ruling
	for _, book := range books {
		entries, err := readEntries(book, "cases.txt", "Changes", "Topics")
		if err != nil {
			return nil, err
		}
		for _, e := range entries {
			number, title, _ := strings.Cut(e.head, " ")
			switch {
			case title == "" || e.parts[""] == "":
				return nil, e.errorf("a case needs a number, a title, and a summary below them")
			case all.index(number) >= 0:
				return nil, e.errorf("there is a case %s already", number)
			}
			all = append(all, Case{
				Number: number, Title: title, Summary: e.parts[""], Depth: e.depth,
				Changes: strings.Fields(e.parts["Changes"]), topics: strings.Fields(e.parts["Topics"]),
			})
		}
		own, err := ReadRulings(book)
		if err != nil {
			return nil, err
		}
		rulings = append(rulings, own...)
	}
	if err := all.link(rulings); err != nil {
		return nil, err
	}
	return all, nil
}

// link gives each case its rulings, and finds any reference that leads nowhere. A
// topic need have no case, since not every game of a series has the rule.
func (b Casebook) link(rulings []Ruling) error {
	topics := map[string][]Ruling{}
	for _, r := range rulings {
		for _, on := range r.On {
			switch i := b.index(on); {
			case i >= 0:
				b[i].Rulings = append(b[i].Rulings, r)
			case IsCaseNumber(on):
				return fmt.Errorf("rulings.txt has a ruling on %s, and cases.txt has no such case", on)
			default:
				topics[on] = append(topics[on], r)
			}
		}
	}
	for i, c := range b {
		for _, topic := range c.topics {
			if topics[topic] == nil {
				return fmt.Errorf("cases.txt gives %s the topic %q, and rulings.txt has no ruling on that", c.Number, topic)
			}
			b[i].Rulings = append(b[i].Rulings, topics[topic]...)
		}
		for _, number := range c.Changes {
			if changed, _ := b.Find(number); changed.Number != number {
				return fmt.Errorf("cases.txt says that %s changes %s, and has no such case", c.Number, number)
			}
		}
	}
	return nil
}

// IsCaseNumber tells what is meant as a case number, rightly or not, from a word.
func IsCaseNumber(word string) bool {
	section, _, _ := strings.Cut(word, ".")
	return section != "" && strings.Trim(section, "0123456789") == ""
}

// ReadRulings returns one rulebook's own rulings, in the order of its file.
func ReadRulings(book fs.FS) ([]Ruling, error) {
	entries, err := readEntries(book, "rulings.txt", "Reason")
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var rulings []Ruling
	heading := ""
	for _, e := range entries {
		switch {
		case e.depth == 1 && len(e.parts) == 0:
			heading = e.head
		case e.depth == 1 || e.head == "" || e.parts[""] == "" || e.parts["Reason"] == "":
			return nil, e.errorf(`a ruling needs == and its cases, then its text, and then "Reason:"`)
		default:
			rulings = append(rulings, Ruling{On: strings.Fields(e.head), Heading: heading, Text: e.parts[""], Reason: e.parts["Reason"]})
		}
	}
	return rulings, err
}

// caseEntry is a line that starts with =, and the text below it.
type caseEntry struct {
	file        string
	line, depth int
	head        string
	// parts holds the text by its labels. What comes before any has the label "".
	parts map[string]string
}

func (e caseEntry) errorf(format string, args ...any) error {
	return fmt.Errorf("%s, line %d: %s", e.file, e.line, fmt.Sprintf(format, args...))
}

func readEntries(book fs.FS, file string, labels ...string) ([]caseEntry, error) {
	data, err := fs.ReadFile(book, file)
	if err != nil {
		return nil, err
	}
	var entries []caseEntry
	label := ""
	for i, line := range strings.Split(string(data), "\n") {
		line = strings.TrimSpace(line)
		head := strings.TrimLeft(line, "=")
		switch here := (caseEntry{file: file, line: i + 1, depth: len(line) - len(head), head: strings.TrimSpace(head)}); {
		case strings.ContainsFunc(line, func(r rune) bool { return r < ' ' || r > '~' }):
			return nil, here.errorf("reports are plain ASCII, and this line is not")
		case line == "" || line[0] == '#':
		case here.depth > 0:
			here.parts = map[string]string{}
			entries, label = append(entries, here), ""
		case entries == nil:
			return nil, here.errorf("text belongs below a line that starts with =")
		default:
			if before, after, found := strings.Cut(line, ":"); found && slices.Contains(labels, before) {
				label, line = before, after
			}
			parts := entries[len(entries)-1].parts
			parts[label] = strings.TrimSpace(parts[label] + " " + line)
		}
	}
	return entries, nil
}
