package firemove

import (
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
)

// Blind is the option under which nobody sees a marker before it is turned over [8.2.1].
const Blind = "blind"

// Limits on a scenario, which may be a stranger's. All are far above real use.
const (
	mostTurns = 99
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
	return slices.Contains(s.chosen, rule) || len(s.Rule(rule)) > 0
}

// Rule returns the rows `rule NAME VALUE...` of one special rule, whole.
func (s *Scenario) Rule(name string) []component.Row {
	return slices.DeleteFunc(s.rows("rule"), func(row component.Row) bool { return row.Word(1) != name })
}

// Errorf returns an error that names the scenario's heading.
func (s *Scenario) Errorf(format string, args ...any) error { return s.section.Errorf(format, args...) }

func (s *Scenario) rows(keys ...string) []component.Row {
	return slices.DeleteFunc(slices.Clone(s.section.Rows), func(row component.Row) bool { return !slices.Contains(keys, row.Word(0)) })
}

var (
	scenarioName = regexp.MustCompile(`^[\w.+-]*[\w+]$`)
	plainWord    = regexp.MustCompile(`^[a-z][\w-]*$`)
	// inherited are the rows that `like` takes from another scenario.
	inherited = []string{"setup", "markers", "pool", "ground", "place", "draw", "hold", "rule"}
)

func (f *Folio) readScenarios(files component.Set) ([]*Scenario, error) {
	file, err := files.Parse("scenarios.txt")
	if err != nil {
		return nil, err
	}
	if err := file.Only("scenario"); err != nil {
		return nil, err
	}
	if len(file.Sections) == 0 {
		return nil, file.Section("scenario", "").Errorf("there is no scenario in it: add one under a heading such as [scenario historical]")
	}
	var scenarios []*Scenario
	for _, section := range file.Sections {
		s := &Scenario{Scenario: engine.Scenario{ID: f.Game + "/" + section.Argument, Options: []string{}}, section: section}
		switch {
		case !scenarioName.MatchString(section.Argument):
			return nil, section.Errorf("no order could name the scenario %+.40q: use ASCII letters, digits and hyphens", section.Argument)
		case named(scenarios, section.Argument) != nil:
			return nil, section.Errorf("there is already a scenario called %s: rename one", section.Argument)
		}
		given := component.Given{}
		for _, row := range section.Rows {
			if err := f.readScenarioRow(s, row, given, scenarios); err != nil {
				return nil, err
			}
		}
		if s.Title == "" || len(s.Seats) < 2 || s.Turns == 0 {
			return nil, section.Errorf("a scenario needs the rows title and turns, and a seat row for each player")
		}
		if len(s.section.Rows) > mostRows {
			return nil, section.Errorf("a scenario may have %d rows: put more units in one group", mostRows)
		}
		s.PlayerTurns = int(Sides) * s.Turns
		scenarios = append(scenarios, s)
	}
	return scenarios, nil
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
		if s.Turns, err = row.Int(1, 1, mostTurns); err != nil {
			return err
		}
		return row.Exactly(2, "turns N")
	case "seat":
		if !plainWord.MatchString(row.Word(1)) {
			return row.Errorf("no order could name the seat %+.40q: use ASCII letters, digits and hyphens", row.Fields[1])
		}
		s.Seats = append(s.Seats, engine.Seat(row.Word(1)))
		return given.Once(row, "the seat "+row.Word(1))
	case "option":
		if known := append([]string{Blind}, f.Options...); !slices.Contains(known, row.Word(1)) {
			return row.Errorf("unknown option %q: this game has %q", row.Fields[1], known)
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
			return row.Errorf("unknown rule %q: this game has %q", row.Fields[1], f.SpecialRules)
		}
	case "side":
	default:
		if !slices.Contains(inherited, key) {
			return row.Errorf("unknown row %q: a scenario has title, turns, side, seat, like, option, %s", row.Fields[0], strings.Join(inherited, ", "))
		}
	}
	return nil
}

// inherit adds another scenario's forces and rules. A scenario's own order of set-up,
// ground or special rule replaces the other's.
func (s *Scenario) inherit(like component.Row, model *Scenario) error {
	if model == nil {
		return like.Errorf("no scenario above this one is called %s: name one that is", like.Fields[1])
	}
	taken := slices.DeleteFunc(model.rows(inherited...), func(row component.Row) bool {
		key := row.Word(0)
		return (key == "setup" || key == "ground") && len(s.rows(key)) > 0 || key == "rule" && len(s.Rule(row.Word(1))) > 0
	})
	s.section.Rows = slices.Concat(taken, s.section.Rows)
	return like.Exactly(2, "like NAME")
}
