package firemove

import (
	"cmp"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/scenario"
	"github.com/umpire/umpire/engine/victory"
)

// Blind is the option under which nobody sees a marker before it is turned over [8.2.1].
const Blind = "blind"

// VictoryRule is the special rule by which a scenario chooses among its game's printed conditions.
const VictoryRule = "victory"

// Limits on a scenario, which may be a stranger's. All are far above real use.
const (
	mostTurns = scenario.MostTurns
	mostRows  = 200
)

// Scenario is one section of scenarios.txt. Most of its rows need the map and the
// counters, and are read with them.
type Scenario struct {
	engine.Scenario
	section component.Section
	chosen  []string // the options in play
}

// Uses reports whether a special rule is in play, by a `rule` row or as an option.
func (s *Scenario) Uses(rule string) bool {
	return slices.Contains(s.chosen, rule) ||
		slices.ContainsFunc(s.section.Rows, func(row component.Row) bool { return row.Word(0) == "rule" && row.Word(1) == rule })
}

// Rule returns the rows `rule NAME VALUE...` of one special rule, whole.
func (s *Scenario) Rule(name string) (rows []component.Row) {
	for _, row := range s.section.Rows {
		if row.Word(0) == "rule" && row.Word(1) == name {
			rows = append(rows, row)
		}
	}
	return rows
}

// Errorf returns an error that names the scenario's heading.
func (s *Scenario) Errorf(format string, args ...any) error { return s.section.Errorf(format, args...) }

func (s *Scenario) rows(keys ...string) []component.Row {
	return component.Keyed(s.section.Rows, keys...)
}

// ownKeys are the rows that each scenario gives for itself.
var ownKeys = []string{"title", "turns", "side", "seat", "like", "option"}

// inherited are the rows that `like` takes from another scenario.
var inherited = []string{"setup", "markers", "pool", "ground", "place", "draw", "hold", "rule"}

func (f *Folio) readScenarios(files component.Set) ([]*Scenario, error) {
	return scenario.Read(files, f.Game, f.readScenario, "nations", "units", "markers")
}

func (f *Folio) readScenario(listing engine.Scenario, section component.Section, above []*Scenario) (*Scenario, error) {
	s, given := &Scenario{Scenario: listing, section: section}, component.Given{}
	for _, row := range section.Rows {
		if err := f.readScenarioRow(s, row, given, above); err != nil {
			return nil, err
		}
	}
	if s.Title == "" || len(s.Seats) < 2 || s.Turns == 0 {
		return nil, section.Errorf("a scenario needs a title, a length and two seats: add the rows `title TEXT`, `turns N` and `seat NAME NATION...`")
	}
	if len(s.section.Rows) > mostRows {
		return nil, section.Errorf("a scenario may have %d rows: put more units in one group", mostRows)
	}
	s.PlayerTurns = int(sideCount) * s.Turns
	return s, nil
}

func named(scenarios []*Scenario, name string) *Scenario {
	for _, s := range scenarios {
		if strings.EqualFold(s.section.Argument, name) {
			return s
		}
	}
	return nil
}

func (f *Folio) readScenarioRow(s *Scenario, row component.Row, given component.Given, above []*Scenario) (err error) {
	key := row.Word(0)
	if slices.Contains(victory.Keys, key) {
		return nil // it is read with the map and the counters
	}
	if known := slices.Concat(ownKeys, inherited, victory.Keys); !slices.Contains(known, key) {
		return row.Errorf("unknown row %q: %sbegin it with one of %s", row.Fields[0], scenario.Perhaps(key, known), strings.Join(known, ", "))
	}
	if err := row.Want(2, row.Fields[0]+" VALUE"); err != nil {
		return err
	}
	if slices.Contains([]string{"title", "turns", "like", "setup", "ground"}, key) {
		if err := given.Once(row, "`"+key+"`"); err != nil {
			return err
		}
	}
	switch key {
	case "title":
		s.Title = row.Rest(1)
	case "turns":
		s.Turns, err = scenario.ReadTurns(row)
		return err
	case "seat":
		seat, err := scenario.ReadSeat(row, 1)
		if err != nil {
			return err
		}
		s.Seats = append(s.Seats, seat)
		return given.Once(row, "the seat "+row.Word(1))
	case "option":
		if known := append([]string{Blind}, f.Options...); !slices.Contains(known, row.Word(1)) {
			return row.Errorf("unknown option %q: this game has %s", row.Fields[1], orders.List(known, "and"))
		}
		s.Options = append(s.Options, row.Word(1))
		if err := given.Once(row, "the option "+row.Word(1)); err != nil {
			return err
		}
		return row.Exactly(2, "option "+row.Word(1))
	case "like":
		return s.inherit(row, named(above, row.Fields[1]))
	case "rule":
		if !slices.Contains(f.SpecialRules, row.Word(1)) {
			return row.Errorf("unknown rule %q: this game has %s", row.Fields[1], cmp.Or(orders.List(f.SpecialRules, "and"), "none"))
		}
	}
	return nil
}

// inherit adds another scenario's forces and rules. A scenario's own order of set-up,
// ground, special rule or victory conditions replace the other's.
func (s *Scenario) inherit(like component.Row, model *Scenario) error {
	if model == nil {
		return like.Errorf("no scenario above this one is called %s: name one that is", like.Fields[1])
	}
	taken := slices.DeleteFunc(model.rows(inherited...), func(row component.Row) bool {
		key := row.Word(0)
		return (key == "setup" || key == "ground") && len(s.rows(key)) > 0 || key == "rule" && (len(s.Rule(row.Word(1))) > 0 || row.Word(1) == VictoryRule && !s.JudgedAsPrinted())
	})
	if len(victory.Rows(s.section.Rows))+len(s.Rule(VictoryRule)) == 0 {
		taken = append(taken, victory.Rows(model.section.Rows)...)
	}
	s.section.Rows = slices.Concat(taken, s.section.Rows)
	return like.Exactly(2, "like NAME")
}
