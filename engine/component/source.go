package component

import "strings"

// Origin says how far a value can be trusted.
type Origin string

// The origins of a value.
const (
	Printed    Origin = "printed"     // from the published game
	SecondHand Origin = "second-hand" // from someone else's reading of it
	StandIn    Origin = "stand-in"    // made here, for want of the printed value
)

// Source is an origin with its note: a case number, a reference or a reason.
type Source struct {
	Origin Origin
	Note   string
}

// String returns the source as a file gives it.
func (s Source) String() string { return string(s.Origin) + " " + s.Note }

// ParseSource reads what String wrote.
func ParseSource(text string) (Source, bool) {
	source, err := parseSource(strings.Fields(text), Place{})
	return source, err == nil
}

// originOf returns the origin that a word names, or "".
func originOf(word string) Origin {
	if origin := Origin(strings.ToLower(word)); origin == Printed || origin == SecondHand || origin == StandIn {
		return origin
	}
	return ""
}

func parseSource(fields []string, at Place) (Source, error) {
	if len(fields) >= 2 && originOf(fields[0]) != "" {
		return Source{Origin: originOf(fields[0]), Note: strings.Join(fields[1:], " ")}, nil
	}
	return Source{}, at.Errorf("a source is `printed CASE`, `second-hand WHERE` or `stand-in WHY`, and needs its note")
}

// Count returns how many of the file's values have an origin.
func (f *File) Count(origin Origin) int {
	n := 0
	for _, section := range f.Sections {
		for _, row := range section.Rows {
			for _, source := range row.Sources {
				if source.Origin == origin {
					n++
				}
			}
		}
	}
	return n
}
