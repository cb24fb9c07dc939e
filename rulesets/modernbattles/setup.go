package modernbattles

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/terrain"
)

// Setup is the components of one scenario, read and checked. It never changes.
type Setup struct {
	Scenario *Scenario
	Map      *terrain.Map
	// Counters are the units as printed, and Pools the strengths of the untried.
	Counters []*Counter
	Pools    []*Pool
	// Tables is the game's own tables.txt, which is empty if it has none.
	Tables *component.File

	charts    *charts
	standIns  string
	sideNames []string
}

// Side is a seat by its place in the scenario's list.
type Side int8

// NoSide is the side of a reader who holds no seat.
const NoSide Side = -1

// mostSides is how many a scenario may have. Each is the enemy of all the others.
const mostSides = 3

// Sides returns how many sides there are, for use with range.
func (s *Setup) Sides() Side { return Side(len(s.Scenario.Seats)) }

// Seat returns the seat that plays a side.
func (s *Setup) Seat(side Side) engine.Seat { return s.Scenario.Seats[side] }

// SideName returns a side's name as a report writes it.
func (s *Setup) SideName(side Side) string { return s.sideNames[side] }

// sideLetter marks a side's units on the map.
func (s *Setup) sideLetter(side Side) string { return s.SideName(side)[:1] }

func (f *Folio) readSetup(files component.Set, scenario *Scenario) (*Setup, error) {
	// Any other file that a failed save has emptied is missed by its reader.
	if text, given := files["terrain.txt"]; given && f.Files["terrain.txt"] != "" && strings.Trim(text, "\ufeff \t\r\n") == "" {
		return nil, errors.New("terrain.txt is empty: save it again, or write only the heading [terrain] to play by the standard chart")
	}
	files = component.Set{"terrain.txt": "", "tables.txt": ""}.With(files)
	parsed := map[string]*component.File{}
	for _, name := range []string{"map.txt", "units.txt", "charts.txt", "terrain.txt", "tables.txt"} {
		var err error
		if parsed[name], err = files.Parse(name); err != nil {
			return nil, err
		}
	}
	s := &Setup{Scenario: scenario, Tables: parsed["tables.txt"], standIns: standIns(parsed)}
	for _, seat := range scenario.Seats {
		s.sideNames = append(s.sideNames, cmp.Or(f.SideNames[seat], orders.Capitalized(string(seat))))
	}
	var err error
	if s.Map, err = terrain.Read(parsed["map.txt"]); err != nil {
		return nil, err
	}
	for _, name := range f.Regions {
		if !s.Map.HasRegion(name) {
			return nil, parsed["map.txt"].Section("regions", "").Errorf("the rules need the region %s: list its hexes under [regions], or write `%[1]s -` if it has none", name)
		}
	}
	if err := vetLegend(parsed["map.txt"]); err != nil {
		return nil, err
	}
	if s.charts, err = readCharts(parsed["charts.txt"], parsed["terrain.txt"], s.Map); err != nil {
		return nil, err
	}
	return s, f.readCounters(parsed["units.txt"], s)
}

// standIns says in one line which files hold values that are not printed.
func standIns(files map[string]*component.File) string {
	var made, borrowed []string
	for _, part := range []struct{ file, name string }{
		{"map.txt", "the map"}, {"units.txt", "the forces"}, {"charts.txt", "the charts"}, {"tables.txt", "the game's own tables"},
	} {
		if files[part.file].Count(component.StandIn) > 0 {
			made = append(made, part.name)
		}
		if files[part.file].Count(component.SecondHand) > 0 {
			borrowed = append(borrowed, part.name)
		}
	}
	var parts []string
	if made != nil {
		parts = append(parts, "stand-ins in "+orders.List(made, "and"))
	}
	if borrowed != nil {
		parts = append(parts, "second-hand values in "+orders.List(borrowed, "and"))
	}
	if parts == nil {
		return ""
	}
	return fmt.Sprintf("This game uses %s.", strings.Join(parts, ", and "))
}
