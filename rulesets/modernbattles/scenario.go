package modernbattles

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
)

// Scenario is one section of scenarios.txt.
type Scenario struct {
	engine.Scenario
	First Side

	forces  []force
	support [sides][]allotment
	active  [sides]int // game-turns of the Active table, or anyTurns
	special []string
}

// anyTurns lets a side choose its table afresh in every combat phase.
const anyTurns = -1

// mostTurns is far beyond any printed scenario.
const mostTurns = 99

// force gives a group of units to a side.
type force struct {
	side    Side
	group   string
	arrives int // the game-turn, or 0
	deploys bool
	place   component.Place
}

// allotment is the ground support that a side has from one game-turn on.
type allotment struct{ from, amount int }

// Uses reports whether the scenario calls for a special rule.
func (s *Scenario) Uses(rule string) bool { return slices.Contains(s.special, rule) }

// Side returns the side that a seat plays.
func (s *Scenario) Side(seat engine.Seat) (Side, bool) {
	i := slices.Index(s.Seats, seat)
	return Side(i), i >= 0
}

func (f *Folio) readScenarios(files component.Set) ([]*Scenario, error) {
	file, err := files.Parse("scenarios.txt")
	if err != nil {
		return nil, err
	}
	if err := file.Only("scenario"); err != nil {
		return nil, err
	}
	var scenarios []*Scenario
	for _, section := range file.Sections {
		s := &Scenario{Scenario: engine.Scenario{ID: f.Game + "/" + section.Argument, Options: []string{}}}
		for _, row := range section.Rows {
			if err := f.readScenarioRow(s, row); err != nil {
				return nil, err
			}
		}
		if section.Argument == "" || s.Title == "" || s.Seats == nil || s.Turns == 0 {
			return nil, section.Errorf("a scenario needs a name in its heading, and the rows title, seats and turns")
		}
		if slices.ContainsFunc(scenarios, func(other *Scenario) bool { return strings.EqualFold(other.ID, s.ID) }) {
			return nil, section.Errorf("there is already a scenario called %s: rename one", section.Argument)
		}
		s.PlayerTurns = sides * s.Turns
		scenarios = append(scenarios, s)
	}
	return scenarios, nil
}

func (f *Folio) readScenarioRow(s *Scenario, row component.Row) (err error) {
	if err := row.Want(2, row.Fields[0]+" VALUE"); err != nil {
		return err
	}
	switch key := row.Fields[0]; key {
	case "title":
		s.Title = row.Rest(1)
	case "turns":
		s.Turns, err = row.Int(1, 1, mostTurns)
	case "seats":
		if len(row.Fields) != 1+sides || row.Fields[1] == row.Fields[2] || row.Rest(1) != strings.ToLower(row.Rest(1)) {
			return row.Errorf("name two different seats, in lower case")
		}
		s.Seats = []engine.Seat{engine.Seat(row.Fields[1]), engine.Seat(row.Fields[2])}
	case "rule":
		if !slices.Contains(f.SpecialRules, row.Fields[1]) {
			return row.Errorf("unknown rule %q: this game has %q", row.Fields[1], f.SpecialRules)
		}
		s.special = append(s.special, row.Fields[1])
	case "first", "force", "support", "active":
		side, ok := s.Side(engine.Seat(row.Fields[1]))
		if !ok {
			return row.Errorf("%q is not a seat: name it in a `seats` row above this one", row.Fields[1])
		}
		return s.readSideRow(side, row)
	default:
		return row.Errorf("unknown key %q: a scenario takes title, seats, first, turns, force, support, active and rule", key)
	}
	return err
}

func (s *Scenario) readSideRow(side Side, row component.Row) (err error) {
	switch row.Fields[0] {
	case "first":
		s.First = side
	case "active":
		if s.active[side] = anyTurns; row.Rest(2) != "any" {
			if s.active[side], err = row.Int(2, 0, mostTurns); err != nil {
				return row.Errorf("after the seat write `any`, or its game-turns on the Active table, from 0 to %d", mostTurns)
			}
		}
	case "support":
		if len(row.Fields) != 4 {
			return row.Errorf("write `support SEAT TURN POINTS`, with one row for each turn on which the points change")
		}
		var a allotment
		if a.from, err = row.Int(2, 1, mostTurns); err == nil {
			a.amount, err = row.Int(3, 0, 99)
		}
		s.support[side] = append(s.support[side], a)
		slices.SortStableFunc(s.support[side], func(a, b allotment) int { return a.from - b.from })
	case "force":
		if err := row.Want(3, "force SEAT GROUP"); err != nil {
			return err
		}
		f := force{side: side, group: row.Fields[2], deploys: row.Rest(3) == "deploy", place: row.Place}
		if len(row.Fields) > 3 && !f.deploys {
			if row.Fields[3] != "turn" {
				return row.Errorf("after the group write `turn N`, `deploy` or nothing")
			}
			f.arrives, err = row.Int(4, 1, mostTurns)
		}
		if slices.ContainsFunc(s.forces, func(other force) bool { return other.side == side && other.group == f.group }) {
			return row.Errorf("%s has the group %s already: remove one of the two rows", row.Fields[1], f.group)
		}
		s.forces = append(s.forces, f)
	}
	return err
}
