package modernbattles

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/deploy"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/scenario"
	"github.com/umpire/umpire/engine/victory"
)

// Scenario is one section of scenarios.txt.
type Scenario struct {
	engine.Scenario
	First Side
	// SeatsRow is where the seats are named, for errors.
	SeatsRow component.Place

	section   component.Section
	asPrinted bool
	forces    []force
	setUp     []Side // the order in which the sides deploy
	support   [mostSides][]allotment
	active    [mostSides]int // game-turns of the Active table, or anyTurns
	special   []component.Row
	chosen    []string // the options in play
}

// anyTurns lets a side choose its table afresh in every combat phase.
const anyTurns = -1

const mostTurns = scenario.MostTurns

// mostForces bounds the work of reading a stranger's scenario.
const mostForces = 200

// force gives a group of units to a side.
type force struct {
	side    Side
	group   string
	arrives int // the game-turn, or Held, or 0
	deploys bool
	area    []string
	traits  []string
	row     component.Row
}

// allotment is the ground support that a side has from one game-turn on.
type allotment struct{ from, amount int }

// Uses reports whether a special rule is in play, by a `rule` row or as an option.
func (s *Scenario) Uses(rule string) bool {
	return slices.Contains(s.chosen, rule) || slices.ContainsFunc(s.special, func(row component.Row) bool { return row.Fields[1] == rule })
}

// Rows returns the rows `rule NAME VALUE...` of one special rule, whole.
func (s *Scenario) Rows(rule string) []component.Row {
	return slices.DeleteFunc(slices.Clone(s.special), func(row component.Row) bool { return row.Fields[1] != rule })
}

// Side returns the side that a seat plays.
func (s *Scenario) Side(seat engine.Seat) (Side, bool) {
	i := slices.Index(s.Seats, seat)
	return Side(i), i >= 0
}

func (f *Folio) readScenarios(files component.Set) ([]*Scenario, error) {
	return scenario.Read(files, f.Game, f.readScenario, ownSections...)
}

func (f *Folio) readScenario(listing engine.Scenario, section component.Section, _ []*Scenario) (*Scenario, error) {
	s, given := &Scenario{Scenario: listing, section: section, asPrinted: victory.Printed(section.Rows)}, component.Given{}
	for _, row := range section.Rows {
		if thing := setting(row); thing != "" {
			if err := given.Once(row, "`"+thing+"`"); err != nil {
				return nil, err
			}
		}
		if err := f.readScenarioRow(s, row); err != nil {
			return nil, err
		}
	}
	if section.Argument == "" || s.Title == "" || s.Seats == nil || s.Turns == 0 {
		return nil, section.Errorf("a scenario needs a name in its heading, and the rows title, seats and turns")
	}
	s.PlayerTurns = len(s.Seats) * s.Turns
	var sides []Side
	for side := range Side(len(s.Seats)) {
		sides = append(sides, side)
	}
	s.setUp = deploy.Sequence(s.setUp, sides)
	return s, nil
}

// setting names what a row sets, if a second such row could only contradict it.
func setting(row component.Row) string {
	switch key := row.Word(0); key {
	case "title", "turns", "seats", "first":
		return key
	case "active":
		return key + " " + row.Word(1)
	}
	return ""
}

var rowKeys = strings.Fields("title seats first setup turns force support active rule option")

func (f *Folio) readScenarioRow(s *Scenario, row component.Row) (err error) {
	switch key := row.Word(0); {
	case slices.Contains(victory.Keys, key):
		return nil // it is read with the map and the counters
	case !slices.Contains(rowKeys, key):
		known := slices.Concat(rowKeys, victory.Keys)
		return row.Errorf("unknown key %q: %sbegin the row with one of %s", key, scenario.Perhaps(key, known), strings.Join(known, ", "))
	}
	if err := row.Want(2, row.Fields[0]+" VALUE"); err != nil {
		return err
	}
	switch row.Word(0) {
	case "title":
		s.Title = row.Rest(1)
	case "turns":
		s.Turns, err = scenario.ReadTurns(row)
	case "seats":
		return s.readSeats(row)
	case "rule", "option":
		return f.readRule(s, row)
	case "setup":
		for _, seat := range row.Fields[1:] {
			side, ok := s.Side(engine.Seat(strings.ToLower(seat)))
			if !ok || slices.Contains(s.setUp, side) {
				return row.Errorf("%q is not a seat, or comes twice: name each once, below the `seats` row", seat)
			}
			s.setUp = append(s.setUp, side)
		}
	default:
		side, ok := s.Side(engine.Seat(row.Word(1)))
		switch {
		case s.Seats == nil:
			return row.Errorf("%q is not a seat: name it in a `seats` row above this one", row.Fields[1])
		case !ok:
			return row.Errorf("%q is not a seat: write %s, as on line %d", row.Fields[1], s.listSeats(), s.SeatsRow.Line)
		}
		return s.readSideRow(side, row)
	}
	return err
}

func (s *Scenario) listSeats() string {
	var names []string
	for _, seat := range s.Seats {
		names = append(names, string(seat))
	}
	return orders.List(names, "or")
}

func (s *Scenario) readSeats(row component.Row) error {
	names := strings.Fields(strings.ToLower(row.Rest(1)))
	if distinct := slices.Compact(slices.Sorted(slices.Values(names))); len(names) < 2 || len(names) > mostSides || len(distinct) < len(names) {
		return row.Errorf("name two different seats, or three")
	}
	s.SeatsRow = row.Place
	for i := range names {
		seat, err := scenario.ReadSeat(row, 1+i)
		if err != nil {
			return err
		}
		s.Seats = append(s.Seats, seat)
	}
	return nil
}

func (s *Scenario) readSideRow(side Side, row component.Row) (err error) {
	switch row.Word(0) {
	case "first":
		s.First, err = side, row.Exactly(2, "first SEAT")
	case "active":
		if s.active[side] = anyTurns; row.Word(2) != "any" {
			if s.active[side], err = row.Int(2, 0, mostTurns); err != nil {
				return row.Errorf("after the seat write `any`, or its game-turns on the Active table, from 0 to %d", mostTurns)
			}
		}
		return row.Exactly(3, "active SEAT N")
	case "support":
		if len(row.Fields) != 4 {
			return row.Errorf("write `support SEAT TURN POINTS`, with one row for each turn on which the points change")
		}
		var a allotment
		if a.from, err = row.Int(2, 1, mostTurns); err == nil {
			a.amount, err = row.Int(3, 0, 99)
		}
		if err == nil && slices.ContainsFunc(s.support[side], func(other allotment) bool { return other.from == a.from }) {
			return row.Errorf("%s has its support for turn %d already: remove one of the two rows", row.Word(1), a.from)
		}
		s.support[side] = append(s.support[side], a)
		slices.SortStableFunc(s.support[side], func(a, b allotment) int { return a.from - b.from })
	case "force":
		return s.readForce(side, row)
	}
	return err
}

func (s *Scenario) readForce(side Side, row component.Row) (err error) {
	if err := row.Want(3, "force SEAT GROUP"); err != nil {
		return err
	}
	if len(s.forces) == mostForces {
		return row.Errorf("a scenario may have %d `force` rows: join some groups", mostForces)
	}
	f := force{side: side, group: row.Fields[2], row: row}
	rest := row.Fields[3:]
	if i := slices.IndexFunc(rest, func(word string) bool { return strings.EqualFold(word, "with") }); i >= 0 {
		rest, f.traits = rest[:i], rest[i+1:]
	}
	switch {
	case len(rest) == 0:
	case row.Word(3) == "deploy":
		f.deploys, rest = true, rest[1:]
	case row.Word(3) == "held":
		f.arrives, rest = Held, rest[1:]
	case row.Word(3) == "turn":
		if f.arrives, err = row.Int(4, 1, mostTurns); err != nil {
			return err
		}
		rest = rest[2:]
	default:
		return row.Errorf("%q cannot follow the group: write `turn N`, `deploy`, `held` or nothing", rest[0])
	}
	if len(rest) > 1 && strings.EqualFold(rest[0], "at") {
		rest = rest[1:]
	}
	if len(rest) > 0 {
		f.area = rest
	}
	if slices.ContainsFunc(s.forces, func(other force) bool { return other.side == side && strings.EqualFold(other.group, f.group) }) {
		return row.Errorf("%s has the group %s already: remove one of the two rows", row.Fields[1], f.group)
	}
	s.forces = append(s.forces, f)
	return nil
}
