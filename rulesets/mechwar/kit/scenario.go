package kit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/scenario"
)

// Game is the first half of every scenario's id.
const Game = "mechwar"

// MovementPhases is how many a game-turn has. Each is a player-turn.
const MovementPhases = 4

// Scenario is a section of scenarios.txt, read as far as it can be without its map.
type Scenario struct {
	engine.Scenario
	mapFile string
	section component.Section
}

// The rows of a scenario. The first four are required, and only those of repeatedKeys may come twice.
var (
	standardKeys = strings.Fields("title turns map seats setup side force guns bounds visibility wind no-smoke desert points award exits win uses")
	advancedKeys = slices.Concat(weatherKeys, worksKeys, airKeys, signalKeys)
	repeatedKeys = slices.Concat(strings.Fields("side force guns award exits"), worksKeys, airKeys, signalKeys)
)

// Scenarios reads the list.
func Scenarios(files component.Set) ([]Scenario, error) {
	return scenario.Read(files, Game, func(listing engine.Scenario, section component.Section, _ []Scenario) (Scenario, error) {
		s := Scenario{Scenario: listing, section: section}
		s.Options = optionsOf(files)
		given := component.Given{}
		for _, row := range section.Rows {
			_, err := row.OneOf(row.Word(0), slices.Concat(standardKeys, advancedKeys))
			if slices.Contains(advancedKeys, row.Word(0)) && !isAdvanced(files) {
				err = row.Errorf("this row needs the file %s: add that, or remove the row", advancedFile)
			}
			if err == nil && !slices.Contains(repeatedKeys, row.Word(0)) {
				err = cmp.Or(given.Once(row, "`"+row.Word(0)+"`"), s.readHeading(row, files))
			}
			if err != nil {
				return s, err
			}
		}
		for _, key := range standardKeys[:4] {
			if given["`"+key+"`"] == 0 {
				return s, section.Errorf("the scenario %.40s has no `%s` row: add one", section.Argument, key)
			}
		}
		return s, nil
	}, "types", "formation")
}

func (s *Scenario) readHeading(row component.Row, files component.Set) (err error) {
	switch row.Word(0) {
	case "title":
		s.Title = row.Rest(1)
		return row.Want(2, "title WORDS")
	case "turns":
		s.Turns, err = scenario.ReadTurns(row)
		s.PlayerTurns = MovementPhases * s.Turns
	case "map":
		s.mapFile = "map_" + row.Word(1) + ".txt"
		if _, found := files[s.mapFile]; !found {
			return row.Errorf("there is no file %+.40q: add it, or name another map", s.mapFile)
		}
		return row.Exactly(2, "map LETTER")
	case "seats":
		first, err1 := scenario.ReadSeat(row, 1)
		second, err2 := scenario.ReadSeat(row, 2)
		if err = cmp.Or(row.Exactly(3, "seats FIRST SECOND"), err1, err2); err == nil && first[0] == second[0] {
			err = row.Errorf("the map tells the sides by their first letters, and these have the same: rename one")
		}
		s.Seats = []engine.Seat{first, second}
	}
	return err
}

func (s Scenario) rows(key string) []component.Row { return component.Keyed(s.section.Rows, key) }
