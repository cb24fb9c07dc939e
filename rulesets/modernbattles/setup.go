package modernbattles

import (
	"cmp"
	"errors"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/scenario"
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

func (f *Folio) readSetup(files component.Set, chosen *Scenario) (*Setup, error) {
	// Any other file that a failed save has emptied is missed by its reader.
	if text, given := files["terrain.txt"]; given && f.Files["terrain.txt"] != "" && strings.Trim(text, "\ufeff \t\r\n") == "" {
		return nil, errors.New("terrain.txt is empty: save it again, or write only the heading [terrain] to play by the standard chart")
	}
	files = component.Set{"terrain.txt": "", "tables.txt": ""}.With(files)
	parsed, err := scenario.Parse(files, "map.txt", "units.txt", "charts.txt", "terrain.txt", "tables.txt")
	if err != nil {
		return nil, err
	}
	own, err := scenario.Beside(files, chosen.section)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(joinOwn(parsed["units.txt"], own), f.vetVictoryRules(chosen, len(own) > 0)); err != nil {
		return nil, err
	}
	s := &Setup{Scenario: chosen, Tables: parsed["tables.txt"], standIns: parsed.StandIns()}
	for _, seat := range chosen.Seats {
		s.sideNames = append(s.sideNames, cmp.Or(f.SideNames[seat], orders.Capitalized(string(seat))))
	}
	if s.Map, err = terrain.Read(parsed["map.txt"]); err != nil {
		return nil, err
	}
	for _, name := range f.Regions {
		if err := scenario.NeedRegion(s.Map, name, parsed.Regions()); err != nil {
			return nil, err
		}
	}
	if err := chart.VetLegend(parsed["map.txt"]); err != nil {
		return nil, err
	}
	if s.charts, err = readCharts(parsed["charts.txt"], parsed["terrain.txt"], s.Map); err != nil {
		return nil, err
	}
	return s, f.readCounters(parsed["units.txt"], s)
}

// TwoSides returns the sides of two seats, or an error if the scenario has any others. title names the game.
func (s *Setup) TwoSides(title string, one, other engine.Seat) (Side, Side, error) {
	first, hasFirst := s.Scenario.Side(one)
	second, hasSecond := s.Scenario.Side(other)
	if !hasFirst || !hasSecond || s.Sides() != 2 {
		return 0, 0, s.Scenario.SeatsRow.Errorf("the seats of a %s scenario must be %s and %s", title, one, other)
	}
	return first, second, nil
}
