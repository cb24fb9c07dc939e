package modernbattles

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/scenario"
	"github.com/umpire/umpire/engine/terrain"
)

// mostUnits is five times what a game's counter sheet holds. Each may need a table
// of the whole map.
const mostUnits = 500

// readCounters reads the forces of a scenario from units.txt.
func (f *Folio) readCounters(file *component.File, s *Setup) error {
	if err := file.Only("units", "labels", "pool"); err != nil {
		return err
	}
	if err := file.Plain("labels"); err != nil {
		return err
	}
	short, err := readLabels(file)
	if err != nil {
		return err
	}
	spelt := spellings{}
	taken := map[string]*Counter{} // by side letter and name
	for _, force := range s.Scenario.forces {
		counters, err := f.readForce(file, s, force)
		if err != nil {
			return err
		}
		for _, c := range counters {
			c.ID = UnitID(len(s.Counters))
			spelt.unify(c.traits)
			c.name(label(c.Name, short), s.sideLetter(c.Side))
			if _, isHex := hex.Parse(c.Label); isHex {
				return c.place.Errorf("orders would read the label of %s, %s, as a hex: rename it, or add a row under [labels]", c, c.Label)
			}
			if err := vetName(c.place, c.Trait("alias")); err != nil {
				return err
			}
			for _, name := range c.names() {
				key := string(s.Seat(c.Side)) + " " + strings.ToLower(name)
				if other := taken[key]; other != nil && other != c {
					return c.place.Errorf("%s and %s would both be called %s: rename one, or add a row under [labels]", other, c, name)
				}
				taken[key] = c
			}
			if err := s.joinPool(file, c); err != nil {
				return err
			}
			s.Counters = append(s.Counters, c)
		}
	}
	return nil
}

func (f *Folio) readForce(file *component.File, s *Setup, force force) (counters []*Counter, err error) {
	rows := file.Rows("units", force.group)
	if rows == nil {
		var groups []string
		for _, section := range file.Sections {
			if section.Name == "units" {
				groups = append(groups, section.Argument)
			}
		}
		home := file.Name
		if scenario.Authored(s.Scenario.section) {
			home = "this file"
		}
		return nil, force.row.Errorf("there are no units under [units %s]: %sadd that section to %s", force.group, scenario.Perhaps(force.group, groups), home)
	}
	if len(s.Counters)+len(rows) > mostUnits {
		return nil, force.row.Errorf("the group %s brings the scenario above %d units: leave some out", force.group, mostUnits)
	}
	var area *terrain.Area
	if force.area != nil {
		if area, err = s.Map.ReadArea(force.row, force.area); err != nil {
			return nil, err
		}
	}
	group := file.Section("units", force.group).Argument
	shared, err := f.readTraits(force.row, force.traits)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		c, err := f.readCounter(row)
		if err != nil {
			return nil, err
		}
		c.Side, c.Group, c.Arrives, c.Deploys, c.Area = force.side, group, force.arrives, force.deploys, area
		c.traits, c.force = lists.With(c.traits, shared...), &force.row
		switch {
		case row.Fields[3] != "-":
			c.Start, err = row.Hex(row.Fields[3], s.Map.Grid)
		case area != nil:
			c.Start = area.Middle()
		case c.Arrives != Held:
			err = row.Errorf("%s has no hex: give it one, or give its force an area in %s line %d, as `deploy AREA` or `turn N at AREA`", c, force.row.File, force.row.Line)
		}
		if err != nil {
			return nil, err
		}
		counters = append(counters, c)
	}
	return counters, nil
}

var (
	lineValues      = regexp.MustCompile(`^(\d\d?)-(\d\d?)-(\d\d?)$`)
	artilleryValues = regexp.MustCompile(`^(\d\d?)-(\d\d?)-(\d\d?)/(\d\d?)-(\d\d?)$`)
	untriedValues   = regexp.MustCompile(`^U-(\d\d?)$`)
)

// scan reads the figures that a pattern finds in a text, if it fits.
func scan(pattern *regexp.Regexp, text string, into ...*int) bool {
	figures := pattern.FindStringSubmatch(text)
	if figures == nil {
		return false
	}
	for i, value := range into {
		*value, _ = strconv.Atoi(figures[i+1]) // the patterns admit only digits
	}
	return true
}

func (f *Folio) readCounter(row component.Row) (*Counter, error) {
	if err := row.Want(4, "1/Name infantry 3-4-6 0512"); err != nil {
		return nil, err
	}
	c := &Counter{Name: row.Fields[0], Type: Type(row.Word(1)), Values: strings.ToUpper(row.Fields[2]), place: row.Place}
	if err := vetName(row.Place, c.Name); err != nil {
		return nil, err
	}
	if c.Symbol = c.Type; c.Type == Helicopter && artilleryValues.MatchString(c.Values) {
		c.Type = Artillery
	}
	var movement int
	switch {
	case !slices.Contains(Types, c.Type):
		return nil, row.Errorf("unknown type %q: choose from %q", c.Type, Types)
	case c.Type == Artillery:
		if !scan(artilleryValues, c.Values, &c.Attack, &c.FPF, &c.Range, &c.Defense, &movement) {
			return nil, row.Errorf("%q are not values for artillery: write barrage-FPF-range/defense-movement", c.Values)
		}
	case scan(untriedValues, c.Values, &movement):
		c.Untried = true
	case !scan(lineValues, c.Values, &c.Attack, &c.Defense, &movement):
		return nil, row.Errorf("%q are not values for %s: write attack-defense-movement, or U-movement if it is untried", c.Values, c.Type)
	}
	c.Movement = MP(movement) * WholeMP
	var err error
	c.traits, err = f.readTraits(row, row.Fields[4:])
	return c, err
}

// readLabels returns the letters of each formation, by its name in lower case.
func readLabels(file *component.File) (map[string]string, error) {
	short, given := map[string]string{}, component.Given{}
	for _, row := range file.Rows("labels", "") {
		if err := cmp.Or(row.Exactly(2, "Formation Fo"), given.Once(row, "letters to "+row.Word(0))); err != nil {
			return nil, err
		}
		if err := vetName(row.Place, row.Fields[1]); err != nil {
			return nil, err
		}
		short[row.Word(0)] = row.Fields[1]
	}
	return short, nil
}

// vetName refuses a name that players could not copy from a report into an order.
// Reports are ASCII, and the other signs part the words of an order.
func vetName(at component.Place, name string) error {
	if i := strings.IndexFunc(name, func(r rune) bool { return r > '~' || strings.ContainsRune(`,;:"<>=@|`, r) }); i >= 0 {
		return at.Errorf("an order cannot hold the %q of %q: spell the name with ASCII letters, digits and signs such as / and -", []rune(name[i:])[0], name)
	}
	if _, isHex := hex.Parse(name); isHex {
		return at.Errorf("orders would read the name %s as a hex: add a letter to it", name)
	}
	return nil
}

// label shortens a designation to fit in a hex of the map.
func label(name string, short map[string]string) string {
	const width = 4
	if len(name) <= width {
		return name
	}
	part, formation, ok := strings.Cut(name, "/")
	if !ok {
		part, formation = "", name
	}
	if letters, ok := short[strings.ToLower(formation)]; ok {
		formation = letters
	} else if part != "" {
		formation = formation[:min(2, len(formation))]
	}
	return (part + formation)[:min(width, len(part+formation))]
}
