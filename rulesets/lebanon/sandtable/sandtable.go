// Package sandtable turns the set-up sections of a test story into component files of
// the Fire & Movement system, so that a rule is tested on a little map of its own and not
// on a stand-in. It is for tests only.
//
// The section `position` has a unit on each line. One without reduced values has a single
// step. Its hex may be `hold`, for a unit that starts off the map.
//
//	NATION NAME VALUES[/REDUCED] HEX [TRAIT...]
//
// The section `markers` has a nation's pool on each line, all of which it draws unless the
// scenario says otherwise. The kind `jet` is an aircraft.
//
//	red gun6 gun2 gun2 jet8
//
// The section `map` is as story.MapFile takes it. Unless it lists a region home-NATION, the
// first side's friendly edge is column 01 and the second's the last column.
//
// The section `scenario` holds rows of scenarios.txt. Its `side`, `seat`, `turns` and
// `markers` rows replace the defaults, by which the game has 3 turns and each nation a seat.
// The section `units` is added to units.txt, for groups that the scenario places or draws.
// The section `charts` is added to charts.txt, where a terrain row replaces that of its kind.
// The section `options` names the options in play.
//
// A story with the section `printed` plays instead the built-in scenario whose name that
// section holds.
package sandtable

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/story"
)

// Table is where a game's stories are set up.
type Table struct {
	Game engine.Ruleset
	// Charts is the text of charts.txt.
	Charts string
	// Rows are the scenario's by default, two `side` rows among them. A story's `rule` row
	// replaces only that of the same rule.
	Rows []string
	// Regions are those that the game's rules need. They are empty unless the story lists them.
	Regions []string
}

// Build is a story.Builder.
func (t Table) Build(sections map[string]string) (engine.Rules, error) {
	for name := range sections {
		if !slices.Contains([]string{"position", "markers", "map", "scenario", "units", "charts", "options", "printed"}, name) {
			return nil, fmt.Errorf("unknown section %q", name)
		}
	}
	options := strings.Fields(sections["options"])
	if name, ok := sections["printed"]; ok {
		return t.Game.Open(t.Game.Components(), t.Game.Name()+"/"+strings.TrimSpace(name), options)
	}
	ground, grid, err := story.MapFile(sections["map"])
	if err != nil {
		return nil, err
	}
	f := &files{rows: story.Rows(sections["scenario"]), regions: "[regions]\n" + story.Source}
	for _, row := range slices.Concat(t.Rows, []string{"turns 3", "title A story"}) {
		f.byDefault(sections["scenario"], row)
	}
	for _, region := range t.Regions {
		f.regions += region + " -\n"
	}
	for _, option := range options {
		f.rows = append(f.rows, []string{"option", option})
	}
	f.addNations(sections, grid)
	f.addMarkers(sections)
	if err := f.addUnits(sections["position"]); err != nil {
		return nil, err
	}
	scenario := "[scenario story]\n" + story.Source
	for _, row := range f.rows {
		scenario += strings.Join(row, " ") + "\n"
	}
	return t.Game.Open(component.Set{
		"map.txt": ground + f.regions, "charts.txt": t.chartsWith(sections["charts"]),
		"units.txt": f.units + sourced(sections["units"]), "scenarios.txt": scenario,
	}, t.Game.Name()+"/story", options)
}

// chartsWith adds a story's rows to the charts, in place of those for the same ground.
func (t Table) chartsWith(own string) string {
	lines := slices.DeleteFunc(strings.Split(t.Charts, "\n"), func(line string) bool {
		return slices.ContainsFunc(story.Rows(own), func(row []string) bool { return len(row) == 3 && strings.HasPrefix(line, row[0]+" ") })
	})
	return strings.Join(lines, "\n") + "\n" + sourced(own)
}

func sourced(text string) string { return strings.ReplaceAll(text, "]\n", "]\n"+story.Source) }

// files is the parts of the components that a story's sections give.
type files struct {
	rows           [][]string
	units, regions string
}

// byDefault adds a row to the scenario, unless the story has one of its kind.
func (f *files) byDefault(own, row string) {
	fields, key := strings.Fields(row), 1
	if fields[0] == "rule" || fields[0] == "markers" {
		key = 2
	}
	if !slices.ContainsFunc(story.Rows(own), func(other []string) bool { return len(other) >= key && slices.Equal(other[:key], fields[:key]) }) {
		f.rows = append(f.rows, fields)
	}
}

func (f *files) addNations(sections map[string]string, grid hex.Grid) {
	f.units = "[nations]\n" + story.Source
	column := 1
	for _, row := range f.rows {
		if row[0] != "side" {
			continue
		}
		for _, word := range row[1:] {
			name := strings.ToUpper(word[:1]) + word[1:]
			if word == "plo" {
				name = "PLO"
			}
			f.units += fmt.Sprintf("%s %s %s home-%[1]s\n", word, name, name[:1])
			f.byDefault(sections["scenario"], "seat "+word+" "+word)
			if !strings.Contains(sections["map"], "home-"+word) {
				f.regions += fmt.Sprintf("home-%s %s-%s\n", word, hex.At(column, 1), hex.At(column, grid.Rows))
			}
		}
		column = grid.Columns
	}
}

func (f *files) addMarkers(sections map[string]string) {
	for _, row := range story.Rows(sections["markers"]) {
		nation, pool := row[0], row[1:]
		f.units += "[markers " + nation + "]\n" + story.Source
		for i, name := range pool {
			if slices.Index(pool, name) < i {
				continue
			}
			kind := strings.TrimRight(name, "0123456789")
			others := slices.DeleteFunc(slices.Clone(pool), func(other string) bool { return other == name })
			f.units += fmt.Sprintf("%s %s %d %s\n", kind, name[len(kind):], len(pool)-len(others), map[string]string{"jet": "aircraft"}[kind])
		}
		f.byDefault(sections["scenario"], fmt.Sprintf("markers %s 1 %d", nation, len(pool)))
	}
}

// addUnits puts each unit in a group of its own.
func (f *files) addUnits(position string) error {
	for i, row := range story.Rows(position) {
		if len(row) < 4 {
			return fmt.Errorf("write a unit as NATION NAME VALUES HEX, not %q", row)
		}
		group := fmt.Sprintf("u%d", i)
		full, reduced, twoSteps := strings.Cut(row[2], "/")
		if !twoSteps {
			reduced = "-"
		}
		f.units += fmt.Sprintf("[units %s %s]\n%s%s infantry %s %s %s\n", row[0], group, story.Source, row[1], full, reduced, strings.Join(row[4:], " "))
		post := []string{"place", group, "at", row[3]}
		if row[3] == "hold" {
			post = []string{"hold", group}
		}
		f.rows = append(f.rows, post)
	}
	return nil
}
