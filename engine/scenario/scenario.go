// Package scenario is the frame of a ruleset's scenarios.txt and of the files that a
// scenario opens: names, titles, lengths and seats, the choice of one with its options,
// and the line that owns up to stand-ins. It does not know what forces or rules a
// scenario has.
package scenario

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
)

// MostTurns is far beyond any printed scenario.
const MostTurns = 99

// Own is a ruleset's own type of scenario, which embeds engine.Scenario.
type Own interface{ Listing() engine.Scenario }

var (
	scenarioName = regexp.MustCompile(`^[\w.+-]*[\w+]$`)
	seatName     = regexp.MustCompile(`^[a-z][\w-]*$`)
)

// ListFile is the file of a game's scenarios. An author's own go beside it, each in a file scenario_NAME.txt.
const ListFile = "scenarios.txt"

// sections returns the scenarios of ListFile and then of the authors' files, which may hold some other sections too.
func sections(files component.Set, beside []string) (all []component.Section, err error) {
	own := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool { return !strings.HasPrefix(name, "scenario_") })
	for _, name := range append([]string{ListFile}, own...) {
		file, err := files.Parse(name)
		if err != nil {
			return nil, err
		}
		allowed := []string{"scenario"}
		if name != ListFile {
			allowed = append(allowed, beside...)
		}
		if err := file.Only(allowed...); err != nil {
			return nil, err
		}
		found := slices.DeleteFunc(file.Sections, func(s component.Section) bool { return s.Name != "scenario" })
		if len(found) == 0 {
			return nil, component.Place{File: name}.Errorf("there is no scenario in it: add one under a heading such as [scenario historical]")
		}
		all = append(all, found...)
	}
	return all, nil
}

// Read has a function read each scenario's section. It is given a listing that holds only the id,
// and the scenarios above. An author's file may also have the sections named in beside.
func Read[S Own](files component.Set, game string, read func(listing engine.Scenario, section component.Section, above []S) (S, error), beside ...string) ([]S, error) {
	all, err := sections(files, beside)
	if err != nil {
		return nil, err
	}
	var scenarios []S
	named := map[string]bool{}
	for _, section := range all {
		s, err := read(engine.Scenario{ID: game + "/" + section.Argument, Options: []string{}}, section, scenarios)
		switch name := strings.ToLower(section.Argument); {
		case err != nil:
			return nil, err
		case !scenarioName.MatchString(section.Argument):
			return nil, section.Errorf("no order could name the scenario %+.40q: use ASCII letters, digits and hyphens", section.Argument)
		case named[name]:
			return nil, section.Errorf("there is already a scenario called %s: rename one", section.Argument)
		default:
			named[name], scenarios = true, append(scenarios, s)
		}
	}
	return scenarios, nil
}

// ReadTurns reads the row `turns N`.
func ReadTurns(row component.Row) (int, error) {
	turns, err := row.Int(1, 1, MostTurns)
	if err != nil {
		return 0, err
	}
	return turns, row.Exactly(2, "turns N")
}

// ReadSeat reads field i of a row as the name of a seat.
func ReadSeat(row component.Row, i int) (engine.Seat, error) {
	if !seatName.MatchString(row.Word(i)) {
		return "", row.Errorf("no order could name the seat %+q: start with a letter, and use only ASCII letters, digits and hyphens", row.Word(i))
	}
	return engine.Seat(row.Word(i)), nil
}

// List returns what a catalog shows of some scenarios.
func List[S Own](scenarios []S) []engine.Scenario {
	var list []engine.Scenario
	for _, s := range scenarios {
		list = append(list, s.Listing())
	}
	return list
}

// Choose returns the scenario with an id, in any letter case, if it has all of some options.
func Choose[S Own](scenarios []S, id string, options []string) (none S, err error) {
	i := slices.IndexFunc(scenarios, func(s S) bool { return strings.EqualFold(s.Listing().ID, id) })
	if i < 0 {
		return none, engine.UnknownScenario(id, List(scenarios))
	}
	return scenarios[i], scenarios[i].Listing().VetOptions(options)
}
