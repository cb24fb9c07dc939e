package modernbattles

import (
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
	Counters []*Counter

	charts   *charts
	standIns string
}

// Side is a seat by its place in the scenario's list.
type Side int8

// Enemy returns the other side.
func (s Side) Enemy() Side { return 1 - s }

// sides is how many there are.
const sides = 2

// Seat returns the seat that plays a side.
func (s *Setup) Seat(side Side) engine.Seat { return s.Scenario.Seats[side] }

// SideName returns a side's name as a report writes it.
func (s *Setup) SideName(side Side) string { return orders.Capitalized(string(s.Seat(side))) }

// sideLetter marks a side's units on the map.
func (s *Setup) sideLetter(side Side) string { return s.SideName(side)[:1] }

func (f *Folio) readSetup(files component.Set, scenario *Scenario) (*Setup, error) {
	files = component.Set{"terrain.txt": ""}.With(files)
	parsed := map[string]*component.File{}
	for _, name := range []string{"map.txt", "units.txt", "charts.txt", "terrain.txt"} {
		var err error
		if parsed[name], err = files.Parse(name); err != nil {
			return nil, err
		}
	}
	s := &Setup{Scenario: scenario, standIns: standIns(parsed)}
	var err error
	if s.Map, err = terrain.Read(parsed["map.txt"]); err != nil {
		return nil, err
	}
	if s.charts, err = readCharts(parsed["charts.txt"], parsed["terrain.txt"], s.Map); err != nil {
		return nil, err
	}
	s.Counters, err = f.readCounters(parsed["units.txt"], s)
	return s, err
}

// standIns says in one line which files hold values that are not printed.
func standIns(files map[string]*component.File) string {
	var made, borrowed []string
	for _, part := range []struct{ file, name string }{
		{"map.txt", "the map"}, {"units.txt", "the forces"}, {"charts.txt", "the charts"},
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
