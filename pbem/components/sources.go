package components

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/terrain"
)

// value is one field of a file, or one fact of a map.
type value struct {
	// words name it for the owner.
	words  string
	source component.Source
	component.Place
	// stale says that it is not the built-in value, and yet has a source that was written for that.
	stale bool
}

// sameValues reports whether two texts of a file give the same values and sources.
func sameValues(name, a, b string) bool {
	first, err1 := component.Parse(name, a)
	second, err2 := component.Parse(name, b)
	return err1 == nil && err2 == nil && slices.Equal(essence(first), essence(second))
}

// essence is what a file says, without its layout.
func essence(f *component.File) (facts []string) {
	if m, values := mapValues(f); m != nil {
		for _, v := range values {
			facts = append(facts, fmt.Sprintln(v.Section, v.Key, v.Text, v.Source))
		}
		slices.Sort(facts)
		return append(facts, fmt.Sprint(m.Kinds(), m.Bridges))
	}
	for _, section := range f.Sections {
		facts = append(facts, fmt.Sprintln(section.Name, section.Argument))
		for _, row := range section.Rows {
			facts = append(facts, fmt.Sprint(row.Fields, row.Sources))
		}
	}
	return facts
}

// mapValues returns nil unless a file is a sound map.
func mapValues(f *component.File) (*terrain.Map, []terrain.Value) {
	if IsMap(f.Name) {
		if m, err := terrain.Read(f); err == nil {
			return m, terrain.Values(f)
		}
	}
	return nil, nil
}

// changes lists the values of a file, held against the built-in one.
func changes(file, builtIn *component.File) (values []value) {
	written := map[component.Source]bool{}
	for _, section := range builtIn.Sections {
		for _, row := range section.Rows {
			for _, source := range row.Sources {
				written[source] = true
			}
		}
	}
	// An owner who moves a value under the case number of its neighbours says that it is printed there.
	stale := func(now, was component.Source) bool {
		return now == was || written[now] && (now.Origin != component.Printed || was == component.Source{})
	}
	if IsMap(file.Name) {
		return mapChanges(file, builtIn, stale)
	}
	for _, section := range file.Sections {
		rows := builtIn.Rows(section.Name, section.Argument)
		for _, row := range section.Rows {
			was := closest(rows, row)
			for i, field := range row.Fields {
				v := value{words: fmt.Sprintf("%q", field), source: row.Sources[i], Place: row.Place}
				switch aligned := len(was.Fields) == len(row.Fields); {
				case aligned && !strings.EqualFold(field, was.Fields[i]):
					v.words, v.stale = v.words+fmt.Sprintf(" (it was %q)", was.Fields[i]), stale(v.source, was.Sources[i])
				case !aligned && !slices.Contains(was.Fields, field):
					v.stale = rows != nil && stale(v.source, component.Source{})
				}
				values = append(values, v)
			}
		}
	}
	return values
}

// closest returns the row that begins as one does and has the most in common with it, or else an empty one.
func closest(rows []component.Row, row component.Row) (best component.Row) {
	most := 0
	for _, other := range namesakes(rows, row) {
		shared := 0
		for i := range min(len(other.Fields), len(row.Fields)) {
			if other.Fields[i] == row.Fields[i] {
				shared++
			}
		}
		if shared > most || slices.Equal(other.Fields, row.Fields) {
			best, most = other, shared
		}
	}
	return best
}

func mapChanges(file, builtIn *component.File, stale func(now, was component.Source) bool) (values []value) {
	old := map[[2]string]terrain.Value{}
	_, before := mapValues(builtIn)
	for _, v := range before {
		old[[2]string{v.Section, v.Key}] = v
	}
	_, now := mapValues(file)
	for _, v := range now {
		was, known := old[[2]string{v.Section, v.Key}]
		words := strings.TrimSpace(v.Key + " " + v.Text)
		if known {
			words += " (it was " + was.Text + ")"
		}
		values = append(values, value{words, v.Source, v.Place, (!known || was.Text != v.Text) && stale(v.Source, was.Source)})
	}
	return values
}

// staleSources gives a warning for each source that now covers changed values.
func staleSources(values []value) (doubts []error) {
	bySource := map[component.Source][]value{}
	for _, v := range values {
		if v.stale {
			bySource[v.source] = append(bySource[v.source], v)
		}
	}
	groups := slices.SortedFunc(maps.Values(bySource), func(a, b []value) int {
		return cmp.Or(a[0].Line-b[0].Line, strings.Compare(a[0].source.String(), b[0].source.String()))
	})
	for _, group := range groups {
		first, subject := group[0], " is yours, but still has"
		if len(group) > 1 {
			subject = fmt.Sprintf(" and %d more are yours, but still have", len(group)-1)
		}
		doubts = append(doubts, first.Errorf("%s%s the built-in source `%s`: change that source, as to `printed my copy` or `stand-in house rule`",
			first.words, subject, first.source))
	}
	return doubts
}

// Tally counts the values of one file by their origin. A map has one for each hex, hexside and name.
type Tally struct {
	// File is the owner's name for it, if it is Own.
	File string
	Own  bool
	// Unsourced values were changed by the owner, and still have a built-in source.
	Printed, SecondHand, StandIn, Unsourced int
}

// Tallies counts each file with which a new game would begin.
func (g *Game) Tallies() (tallies []Tally, err error) {
	set := g.Set()
	for _, name := range sortedNames(set) {
		file, err := set.Parse(name)
		if err != nil {
			return nil, err
		}
		t := Tally{File: name}
		if own := g.files[name]; own != nil {
			t.File, t.Own = own.name, true
		}
		for _, v := range changes(file, g.builtInFile(name)) {
			switch {
			case v.stale:
				t.Unsourced++
			case v.source.Origin == component.Printed:
				t.Printed++
			case v.source.Origin == component.SecondHand:
				t.SecondHand++
			default:
				t.StandIn++
			}
		}
		tallies = append(tallies, t)
	}
	return tallies, nil
}
