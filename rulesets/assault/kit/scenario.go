package kit

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/scenario"
	"github.com/umpire/umpire/engine/terrain"
)

// movementPhases is how many a game-turn has. Each counts as a player-turn.
const movementPhases = 4

// Scenario is one section of scenarios.txt.
type Scenario struct {
	engine.Scenario
	section component.Section
}

// Objective is ground that is worth victory points to whoever holds it at the end [24.E].
type Objective struct {
	Name string
	*terrain.Area
	// Holder has it at the start, and may be nil.
	Holder *Side
	Points int
}

var rowKeys = strings.Fields("title turns maps regiment side multipliers zone objective force guns")

// Scenarios lists what a set of components offers.
func Scenarios(set component.Set) ([]*Scenario, error) {
	return scenario.Read(set, Game, func(listing engine.Scenario, section component.Section, _ []*Scenario) (*Scenario, error) {
		s := &Scenario{Scenario: listing, section: section}
		for _, row := range section.Rows {
			if _, err := row.OneOf(row.Word(0), rowKeys); err != nil {
				return nil, err
			}
		}
		for _, key := range []string{"title", "turns", "maps"} {
			if rows := s.rows(key); len(rows) != 1 || len(rows[0].Fields) < 2 {
				return nil, section.Errorf("a scenario needs one row `%s`, with its value", key)
			}
		}
		var err error
		s.Turns, err = scenario.ReadTurns(s.row("turns"))
		s.Title, s.Seats, s.PlayerTurns = s.row("title").Rest(1), []engine.Seat{engine.Seat(seats[0]), engine.Seat(seats[1])}, movementPhases*s.Turns
		s.Options = []string{OptionGuided, OptionScarceAmmunition, OptionAmmunition}
		return s, err
	})
}

func (s *Scenario) rows(key string) []component.Row { return component.Keyed(s.section.Rows, key) }

func (s *Scenario) row(key string) component.Row { return s.rows(key)[0] }

// sideIn reads the second field of a row that has at least the fields of a form.
func (k *Kit) sideIn(row component.Row, form string) (*Side, error) {
	i, err := row.OneOf(row.Word(1), seats)
	return k.Sides[i], cmp.Or(row.Want(len(strings.Fields(form)), form), err)
}

var multiplierShape = regexp.MustCompile(`^(\d)\.(\d)$`)

func (k *Kit) readSides() error {
	k.Sides = [2]*Side{{Name: "Soviet Union", Home: k.Map.Columns}, {Name: "United States", Home: 1}}
	for i, side := range k.Sides {
		side.Index, side.Seat, side.Enemy = i, engine.Seat(seats[i]), k.Sides[1-i]
		side.Multipliers = [ForceLevels]int(slices.Repeat([]int{10}, ForceLevels))
	}
	given := component.Given{}
	for _, row := range k.rows("side") {
		side, err := k.sideIn(row, "side SEAT")
		if err := cmp.Or(err, given.Once(row, "the side "+row.Word(1))); err != nil {
			return err
		}
		t := row.Traits(row.Fields[2:])
		side.OffBoard, side.Entrenchments, side.Exit = t.Number("off-board", 0, 99, 0), t.Number("entrenchments", 0, 99, 0), t.Number("exit", 0, 999, 0)
		side.Timetable = side.Soviet() && t.Flag("timetable")
		if err := t.Done(); err != nil {
			return err
		}
	}
	for _, row := range k.rows("multipliers") {
		const form = "multipliers SEAT 1.3 1.2 1.1 1.0 0.9 0.8"
		side, err := k.sideIn(row, form)
		if err := cmp.Or(err, row.Exactly(2+ForceLevels, form), given.Once(row, "multipliers to "+row.Word(1))); err != nil {
			return err
		}
		for i, text := range row.Fields[2:] {
			if !multiplierShape.MatchString(text) {
				return row.Errorf("%+.10q is no multiplier: write it with one decimal, as in 1.2", text)
			}
			side.Multipliers[i], _ = strconv.Atoi(strings.Replace(text, ".", "", 1)) // it has two digits
		}
	}
	return nil
}

func (k *Kit) readObjectives() error {
	for _, row := range k.rows("objective") {
		if err := row.Exactly(4, "objective PLACE soviet|us|none POINTS"); err != nil {
			return err
		}
		area, err1 := k.Map.ReadArea(row, row.Fields[1:2])
		holder, err2 := row.OneOf(row.Word(2), append(slices.Clip(seats), "none"))
		points, err3 := row.Int(3, 1, 9999)
		if err := cmp.Or(err1, err2, err3); err != nil {
			return err
		}
		o := Objective{Name: row.Fields[1], Area: area, Points: points}
		for _, h := range area.Hexes() {
			o.Name = cmp.Or(k.Map.Place(h), o.Name)
		}
		if holder < len(k.Sides) {
			o.Holder = k.Sides[holder]
		}
		k.Objectives = append(k.Objectives, o)
	}
	return nil
}
