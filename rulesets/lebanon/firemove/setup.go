package firemove

import (
	"cmp"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/scenario"
	"github.com/umpire/umpire/engine/terrain"
)

// Setup is the components of one scenario, read and checked. Once the game's exclusive
// rules have been built from it, it never changes.
type Setup struct {
	Scenario *Scenario
	Map      *terrain.Map
	Ground   chart.Ground
	Table    *chart.Table[Result]
	// Nations, Counters and Markers are those of this scenario.
	Nations  []*Nation
	Counters []*Counter
	Markers  []*Marker
	// Seats has each side's seats, in the order in which they act within a phase.
	Seats [sideCount][]engine.Seat
	// Posts are where the counters start.
	Posts []*Post
	// InPlay is the part of the map that the scenario uses, or nil for all of it.
	InPlay *terrain.Area

	setUp    []engine.Seat // the order of set-up
	absent   []*Counter    // those of the counter sheet that the scenario does not use
	regions  component.Place
	standIns string
}

// Post is a place in the set-up for the counters of one group [3.0].
type Post struct {
	Group string
	// Count is how many counters it takes. If Drawn, they are picked at random.
	Count int
	Drawn bool
	// Area is nil if they wait off the map until the game's rules bring them on.
	Area *terrain.Area
	// Entry is where they arrive instead, in game-turn Turn, if they are reinforcements.
	Entry *terrain.Area
	Turn  int
	// Case is the rule that says so: the first that its row gives as its printed source.
	Case string

	// starts are the hexes of the Area that its units may take, in order of number.
	starts   []hex.Hex
	proposal []hex.Hex
	row      component.Row
}

func readSetup(files component.Set, chosen *Scenario) (*Setup, error) {
	parsed, err := scenario.Parse(files, "map.txt", "charts.txt", "units.txt")
	if err != nil {
		return nil, err
	}
	own, err := scenario.Beside(files, chosen.section)
	if err != nil {
		return nil, err
	}
	parsed["units.txt"].Sections = append(parsed["units.txt"].Sections, own...)
	s := &Setup{Scenario: chosen, Ground: chart.Ground{}, regions: parsed.Regions(), standIns: parsed.StandIns()}
	if s.Map, err = terrain.Read(parsed["map.txt"]); err != nil {
		return nil, err
	}
	if err := cmp.Or(chart.VetLegend(parsed["map.txt"]), s.readCharts(parsed["charts.txt"])); err != nil {
		return nil, err
	}
	sheet, err := readCounterSheet(parsed["units.txt"], s.Map)
	if err != nil {
		return nil, err
	}
	return s, s.muster(sheet)
}

func (s *Setup) readCharts(file *component.File) (err error) {
	if err := cmp.Or(file.Only("table", "terrain"), file.Plain("terrain")); err != nil {
		return err
	}
	for _, section := range file.Sections {
		if section.Name == "table" && !strings.EqualFold(section.Argument, "combat") {
			return section.Errorf("this game has one table: head it [table combat]")
		}
	}
	if s.Table, err = chart.ReadTable(file, "combat", results, "Ae, (A), A1 to A3, -, Ex, D2, D3 or De"); err != nil {
		return err
	}
	if err := s.Ground.Read(file.Rows("terrain", "")); err != nil {
		return err
	}
	return s.Ground.Covers(s.Map, file.Name)
}

// Region returns a region that the rules need, or an error if the map lacks it.
func (s *Setup) Region(name string) (*terrain.Region, error) {
	if err := scenario.NeedRegion(s.Map, name, s.regions); err != nil {
		return nil, err
	}
	return s.Map.Region(name), nil
}

// Nation returns the nation that the files call by a word, or nil if the scenario lacks it.
func (s *Setup) Nation(word string) *Nation {
	if i := slices.IndexFunc(s.Nations, func(n *Nation) bool { return n.Word == word }); i >= 0 {
		return s.Nations[i]
	}
	return nil
}

// NationsOf returns the nations that a seat plays.
func (s *Setup) NationsOf(seat engine.Seat) []*Nation {
	return lists.Where(s.Nations, func(n *Nation) bool { return n.Seat == seat })
}

// SideOf returns the side of a seat, unless it is an onlooker.
func (s *Setup) SideOf(seat engine.Seat) (Side, bool) {
	for side, seats := range s.Seats {
		if slices.Contains(seats, seat) {
			return Side(side), true
		}
	}
	return 0, false
}

// seatName returns what reports call a seat: its nation, or several as "Spain/Portugal".
func (s *Setup) seatName(seat engine.Seat) string {
	var names []string
	for _, n := range s.NationsOf(seat) {
		names = append(names, n.Name)
	}
	return strings.Join(names, "/")
}

// sideName returns what reports call a side.
func (s *Setup) sideName(side Side) string {
	var names []string
	for _, seat := range s.Seats[side] {
		names = append(names, s.seatName(seat))
	}
	return orders.List(names, "and")
}

// Open reports whether a unit may ever be in a hex [5.2].
func (s *Setup) Open(h hex.Hex) bool {
	return s.Map.Contains(h) && !s.Ground[s.Map.Kind(h)].Prohibited && (s.InPlay == nil || s.InPlay.Contains(h))
}

// Place writes a hex with the name of its place, if it has one.
func (s *Setup) Place(h hex.Hex) string { return strings.TrimSpace(h.String() + " " + s.Map.Place(h)) }
