package modernbattles

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
)

// Type is the symbol on a counter [2.31].
type Type string

// The types of unit.
const (
	Infantry   Type = "infantry"
	Paratroop  Type = "paratroop"
	Mechanized Type = "mechanized"
	Armor      Type = "armor"
	Artillery  Type = "artillery"
	Garrison   Type = "garrison"
)

var types = []Type{Infantry, Paratroop, Mechanized, Armor, Artillery, Garrison}

// MP is movement points, counted in halves.
type MP int

// WholeMP is one movement point.
const WholeMP MP = 2

func (m MP) String() string {
	if m%WholeMP != 0 {
		return strconv.Itoa(int(m/WholeMP)) + ".5"
	}
	return strconv.Itoa(int(m / WholeMP))
}

// UnitID is a unit's place in its scenario's list of counters.
type UnitID int16

// Counter is what is printed on a unit, and where it enters the game.
type Counter struct {
	ID     UnitID
	Side   Side
	Name   string
	Label  string
	Type   Type
	Values string
	// Attack is the barrage strength, for artillery.
	Attack, Defense int
	FPF, Range      int
	Movement        MP
	// Start is its set-up hex, or the hex at which it arrives.
	Start hex.Hex
	// Arrives is the game-turn of a reinforcement, or 0.
	Arrives int
	// Deploys says that its owner places it before the first turn.
	Deploys bool

	traits, knownAs []string
	place           component.Place // its row of units.txt
}

func (c *Counter) String() string { return c.Name }

// Has reports whether the counter has a trait.
func (c *Counter) Has(trait string) bool { return slices.Contains(c.traits, trait) }

// Trait returns the value of a trait written name=value, or "".
func (c *Counter) Trait(name string) string {
	for _, trait := range c.traits {
		if key, value, _ := strings.Cut(trait, "="); key == name {
			return value
		}
	}
	return ""
}

// names returns every way in which an order may name the counter.
func (c *Counter) names() []string { return c.knownAs }

// name gives the counter its label, and lists its names. The map prints a label
// behind the letter of its side, so that form is a name too.
func (c *Counter) name(label, sideLetter string) {
	c.Label, c.knownAs = label, []string{c.Name, label, sideLetter + ":" + label, sideLetter + ":" + c.Name}
	if alias := c.Trait("alias"); alias != "" {
		c.knownAs = append(c.knownAs, alias)
	}
}

func (f *Folio) readCounters(file *component.File, s *Setup) ([]*Counter, error) {
	if err := file.Only("units", "labels"); err != nil {
		return nil, err
	}
	short := map[string]string{}
	for _, row := range file.Rows("labels", "") {
		if err := row.Want(2, "Formation Fo"); err != nil {
			return nil, err
		}
		short[row.Fields[0]] = row.Fields[1]
	}
	var counters []*Counter
	var taken [sides]map[string]*Counter
	for side := range taken {
		taken[side] = map[string]*Counter{}
	}
	for _, force := range s.Scenario.forces {
		rows := file.Rows("units", force.group)
		if rows == nil {
			return nil, force.place.Errorf("%s has no units under [units %s]", file.Name, force.group)
		}
		for _, row := range rows {
			c, err := f.readCounter(row, s.Map.Grid)
			if err != nil {
				return nil, err
			}
			c.ID, c.Side, c.Arrives, c.Deploys = UnitID(len(counters)), force.side, force.arrives, force.deploys
			c.name(label(c.Name, short), s.sideLetter(c.Side))
			for _, name := range c.names() {
				if other := taken[c.Side][strings.ToLower(name)]; other != nil && other != c {
					return nil, row.Errorf("%s and %s would both be called %s: rename one, or add a row under [labels]", other, c, name)
				}
				taken[c.Side][strings.ToLower(name)] = c
			}
			counters = append(counters, c)
		}
	}
	return counters, nil
}

var (
	lineValues      = regexp.MustCompile(`^(\d\d?)-(\d\d?)-(\d\d?)$`)
	artilleryValues = regexp.MustCompile(`^(\d\d?)-(\d\d?)-(\d\d?)/(\d\d?)-(\d\d?)$`)
)

func (f *Folio) readCounter(row component.Row, grid hex.Grid) (*Counter, error) {
	if err := row.Want(4, "1/Name infantry 3-4-6 0512"); err != nil {
		return nil, err
	}
	c := &Counter{Name: row.Fields[0], Type: Type(row.Fields[1]), Values: row.Fields[2], traits: row.Fields[4:], place: row.Place}
	if _, isHex := hex.Parse(c.Name); isHex {
		return nil, row.Errorf("orders would read the name %s as a hex: add a letter to it", c.Name)
	}
	if !slices.Contains(types, c.Type) {
		return nil, row.Errorf("unknown type %q: choose from %q", c.Type, types)
	}
	var movement int
	pattern, form, into := lineValues, "attack-defense-movement", []*int{&c.Attack, &c.Defense, &movement}
	if c.Type == Artillery {
		pattern, form = artilleryValues, "barrage-FPF-range/defense-movement"
		into = []*int{&c.Attack, &c.FPF, &c.Range, &c.Defense, &movement}
	}
	figures := pattern.FindStringSubmatch(c.Values)
	if figures == nil {
		return nil, row.Errorf("%q are not values for %s: write %s", c.Values, c.Type, form)
	}
	for i, value := range into {
		*value, _ = strconv.Atoi(figures[i+1]) // the pattern admits only digits
	}
	c.Movement = MP(movement) * WholeMP
	for _, trait := range c.traits {
		if key, _, _ := strings.Cut(trait, "="); key != "alias" && !slices.Contains(f.Traits, key) {
			return nil, row.Errorf("unknown trait %q: this game has alias and %q", key, f.Traits)
		}
	}
	var err error
	c.Start, err = row.Hex(row.Fields[3], grid)
	return c, err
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
	if letters, ok := short[formation]; ok {
		formation = letters
	} else if part != "" {
		formation = formation[:min(2, len(formation))]
	}
	return (part + formation)[:min(width, len(part+formation))]
}
