package firemove

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/terrain"
)

// Limits on units.txt, which may be a stranger's.
const (
	mostUnits   = 250
	mostMarkers = 100
	mostNations = 8
	labelLength = 4
)

// counterSheet is all that units.txt holds, of which a scenario takes a part.
type counterSheet struct {
	nations  []*Nation
	counters []*Counter
	// markers has an entry for each marker, so that those of a kind repeat.
	markers []*Marker
	given   map[string]component.Place
}

// once returns an error if an earlier row gave the same thing, in this file or in another.
func (s *counterSheet) once(row component.Row, thing string) error {
	switch first, twice := s.given[thing]; {
	case twice && first.File != row.File:
		return row.Errorf("%s line %d gives %s already: choose another", first.File, first.Line, thing)
	case twice:
		return component.Given{thing: first.Line}.Once(row, thing)
	}
	s.given[thing] = row.Place
	return nil
}

func readCounterSheet(file *component.File, m *terrain.Map) (*counterSheet, error) {
	if err := cmp.Or(file.Only("nations", "units", "markers"), file.Plain("nations")); err != nil {
		return nil, err
	}
	sheet := &counterSheet{given: map[string]component.Place{}}
	for _, row := range file.Rows("nations", "") {
		if err := sheet.readNation(row, m); err != nil {
			return nil, err
		}
	}
	if sheet.nations == nil {
		return nil, file.Section("nations", "").Errorf("there is no nation in it: list each under [nations], as `WORD NAME LETTER HOME-REGION`")
	}
	for _, section := range file.Sections {
		if section.Name != "nations" {
			if err := sheet.readSection(section); err != nil {
				return nil, err
			}
		}
	}
	return sheet, nil
}

var (
	capital    = regexp.MustCompile(`^[A-Z]$`)
	typable    = regexp.MustCompile(`^[\w/()+-]+$`)
	faceShape  = regexp.MustCompile(`^(\d{1,2})-(\d{1,2})-(\d{1,2})$`)
	markerKind = regexp.MustCompile(`^[a-z]{1,12}$`)
)

func (s *counterSheet) readNation(row component.Row, m *terrain.Map) error {
	if err := cmp.Or(row.Exactly(4, "WORD NAME LETTER HOME-REGION"), s.once(row, "the nation "+row.Word(0))); err != nil {
		return err
	}
	switch {
	case len(s.nations) == mostNations:
		return row.Errorf("a game may have %d nations: merge some", mostNations)
	case !typable.MatchString(row.Fields[1]):
		return row.Errorf("reports could not write the name %+q: use ASCII letters", row.Fields[1])
	case !capital.MatchString(row.Fields[2]):
		return row.Errorf("%+q cannot mark a nation's units on the map: give one capital letter", row.Fields[2])
	case len(m.Region(row.Fields[3]).Hexes()) == 0:
		return row.Errorf("the map has no hex in a region %q: list this nation's friendly edge under [regions]", row.Fields[3])
	}
	if err := s.once(row, "the letter "+row.Fields[2]); err != nil {
		return err
	}
	s.nations = append(s.nations, &Nation{Word: row.Word(0), Name: row.Fields[1], Letter: row.Fields[2], Home: m.Region(row.Fields[3])})
	return nil
}

func (s *counterSheet) nation(word string) *Nation {
	if i := slices.IndexFunc(s.nations, func(n *Nation) bool { return n.Word == word }); i >= 0 {
		return s.nations[i]
	}
	return nil
}

func (s *counterSheet) group(name string) []*Counter {
	return lists.Where(s.counters, func(c *Counter) bool { return c.Group == name })
}

func (s *counterSheet) readSection(section component.Section) error {
	word, group, _ := strings.Cut(strings.ToLower(section.Argument), " ")
	nation, units := s.nation(word), section.Name == "units"
	switch {
	case nation == nil:
		return section.Errorf("there is no nation %q: list it under [nations]", word)
	case units && !typable.MatchString(group), !units && group != "":
		return section.Errorf("write this heading as [units NATION GROUP] or [markers NATION]")
	case slices.ContainsFunc(s.group(group), func(c *Counter) bool { return c.Nation != nation }):
		return section.Errorf("another nation has a group %s already: rename one", group)
	case slices.ContainsFunc(s.group(group), func(c *Counter) bool { return c.place.File != section.File }):
		return section.Errorf("units.txt has a group %s already: rename yours", group)
	}
	for _, row := range section.Rows {
		var err error
		if units {
			err = s.readCounter(row, &Counter{Nation: nation, Group: group, place: row.Place})
		} else {
			err = s.readMarker(row, nation)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *counterSheet) readCounter(row component.Row, c *Counter) error {
	if err := row.Want(4, "NAME TYPE 4-3-8 2-2-8 [TRAIT...]"); err != nil {
		return err
	}
	if len(s.counters) == mostUnits {
		return row.Errorf("a game may have %d units: remove some", mostUnits)
	}
	c.Name, c.Label, c.Type = row.Fields[0], row.Fields[0], row.Word(1)
	for i, text := range row.Fields[2:4] {
		switch values := faceShape.FindStringSubmatch(text); {
		case values != nil:
			number := func(i int) int { n, _ := strconv.Atoi(values[i]); return n }
			c.Faces = append(c.Faces, Face{Attack: number(1), Defense: number(2), Movement: chart.MP(number(3)) * chart.WholeMP})
		case i == 0 || text != "-":
			return row.Errorf("%+q is not a side of a counter: write attack-defense-movement, as in 4-3-8, or - for a blank back", text)
		}
	}
	for _, trait := range row.Fields[4:] {
		key, value, _ := strings.Cut(trait, "=")
		if flag := map[string]*bool{"mobile": &c.Mobile, "commando": &c.Commando, "no-zone": &c.NoZone}[strings.ToLower(trait)]; flag != nil {
			*flag = true
		} else if c.Label = value; !strings.EqualFold(key, "label") {
			return row.Errorf("unknown trait %+q: write mobile, commando, no-zone or label=TEXT", trait)
		}
	}
	if !typable.MatchString(c.Type) {
		return row.Errorf("reports could not write the type %+q: use ASCII letters", c.Type)
	}
	if len(c.Label) > labelLength {
		return row.Errorf("%s is too long for the map: add label=TEXT, of %d characters at most", c.Label, labelLength)
	}
	for _, name := range slices.Compact([]string{strings.ToLower(c.Name), strings.ToLower(c.Label)}) {
		if _, isHex := hex.Parse(name); isHex || !typable.MatchString(name) {
			return row.Errorf("orders would not read %+q as the name of a unit: rename it", name)
		}
		if err := s.once(row, "the name "+name); err != nil {
			return err
		}
	}
	s.counters = append(s.counters, c)
	return nil
}

func (s *counterSheet) readMarker(row component.Row, nation *Nation) error {
	const form, strongest = "KIND VALUE COUNT [aircraft]", 99
	if err := row.Want(3, form); err != nil {
		return err
	}
	if !markerKind.MatchString(row.Word(0)) || len(row.Fields) > 3 && !strings.EqualFold(row.Rest(3), "aircraft") {
		return row.Errorf("%+.40q is not a kind of marker: write `%s`, with a kind of ASCII letters", row.Rest(0), form)
	}
	value, badValue := row.Int(1, 1, strongest)
	count, badCount := row.Int(2, 1, mostMarkers)
	m := &Marker{Name: row.Word(0) + strconv.Itoa(value), Value: value, Aircraft: len(row.Fields) > 3, Nation: nation}
	if err := cmp.Or(badValue, badCount, s.once(row, "the name "+m.Name)); err != nil {
		return err
	}
	if s.markers = append(s.markers, slices.Repeat([]*Marker{m}, count)...); len(s.markers) > mostMarkers {
		return row.Errorf("a game may have %d markers: remove some", mostMarkers)
	}
	return nil
}
