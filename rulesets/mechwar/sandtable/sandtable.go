// Package sandtable turns the set-up sections of a test story into component files of MechWar 2,
// so that a rule is tested on a little map of its own, with equipment of its own. It is for tests only.
//
// Blue is the first player and red the second. The section `position` has a company on each line,
// with a strength and a hex for each platoon. A company of one platoon is an independent command.
// The hexes are `-` for one that rides, arrives later or is to be set up. Unless a line gives a
// command, it is Overwatch. Dummies are called D1, D2 and so on, blue's first.
//
//	SEAT NAME TYPE STRENGTH,... HEX,... [COMMAND] [DATA...] [of=FORCE]
//	SEAT dummy HEX [of=FORCE]
//
// A company is of the force 1BN if it is blue and 2BN if red. The section `forces` gives a force
// the data of its row in scenarios.txt. A brigade must come before its battalions.
//
//	SEAT NAME [DATA...] [in AREA]
//
// The section `scenario` holds further rows of scenarios.txt. A `side` row there adds to the
// default, or replaces what it gives again: bounding overwatch for blue, guns to the west for blue
// and to the east for red, no on-call targets, and no doctrine. The game has 3 turns and is won on
// points. The section `map` is as story.MapFile takes it, `types` adds to the equipment below,
// `charts` replaces whole sections of the built-in charts.txt, `file NAME` does so for any other file
// of charts, and `options` names those in play.
//
// A story with the section `printed` plays instead the built-in scenario whose name that holds.
package sandtable

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/story"
	"github.com/umpire/umpire/rulesets/mechwar"
)

// equipment is what every story has. TRUCK and BOX cannot fire.
const equipment = `TANK tank 5 profile=C armor=hard mp=10 gun=optical mg=external coaxial smoke
APC carrier 3 profile=C armor=protected mp=12 mg=external carries=hatch
IFV carrier 3 profile=A armor=protected mp=12 gun=class-2 missile=tow carries=mixed
TOW launcher 2 profile=C armor=light mp=12 missile=tow exposed-missile
TRUCK carrier 1 profile=C armor=light mp=12 carries=hatch
BOX tank 5 profile=C armor=hard mp=10
MORT mortar 4 profile=C armor=protected mp=12 mortar=light-mortar range=2-6
HQ battalion 30 profile=C armor=protected mp=12
BDEHQ brigade 60 profile=C armor=protected mp=12
INF infantry 2 rifles=8-6-4-2 rocket=R
ATGM infantry 1 rifles=2-1-0-0 steps=1 missile=tow
`

// Build is a story.Builder.
func Build(sections map[string]string) (engine.Rules, error) {
	for name := range sections {
		if !strings.HasPrefix(name, "file ") && !slices.Contains([]string{"position", "forces", "scenario", "map", "types", "charts", "options", "printed"}, name) {
			return nil, fmt.Errorf("unknown section %q", name)
		}
	}
	game, options := mechwar.Ruleset(), strings.Fields(sections["options"])
	if name, ok := sections["printed"]; ok {
		return game.Open(game.Components(), game.Name()+"/"+strings.TrimSpace(name), options)
	}
	files, err := Files(sections)
	if err != nil {
		return nil, err
	}
	return game.Open(files, game.Name()+"/story", options)
}

// Files returns the components of a story that is not `printed`. Their scenario is called story.
func Files(sections map[string]string) (component.Set, error) {
	ground, grid, err := story.MapFile(sections["map"])
	if err != nil {
		return nil, err
	}
	forces, err := muster(sections["position"], sections["forces"])
	if err != nil {
		return nil, err
	}
	units, scenario := "[types]\n"+story.Source+equipment+sections["types"], "[scenario story]\n"+story.Source+scenarioRows(sections["scenario"], grid)
	for _, f := range forces {
		units += fmt.Sprintf("[formation %s]\n%scalled %[1]s\n%[3]s", strings.ToLower(f.name), story.Source, f.companies)
		scenario += f.row(grid)
	}
	files := component.Set{"map_x.txt": ground, "units.txt": units, "scenarios.txt": scenario}
	for name, builtIn := range mechwar.Ruleset().Components() {
		if name == "charts.txt" {
			files[name] = story.Replacing(builtIn, sections["charts"])
		} else if files[name] == "" && !strings.HasPrefix(name, "map_") {
			files[name] = story.Replacing(builtIn, sections["file "+name])
		}
	}
	return files, nil
}

func scenarioRows(own string, grid hex.Grid) string {
	rows := story.Rows(own)
	for _, text := range []string{
		"title A story", "turns 3", "map x", "seats blue red", "points",
		fmt.Sprintf("side blue guns=west goal=%s spacing=99 on-call=0 bounding", grid.Last()), "side red guns=east goal=0101 spacing=99 on-call=0",
	} {
		row := strings.Fields(text)
		i := slices.IndexFunc(rows, func(other []string) bool {
			return other[0] == row[0] && (row[0] != "side" || other[1] == row[1]) || other[0] == "win" && row[0] == "points"
		})
		switch {
		case i < 0:
			rows = append(rows, row)
		case row[0] == "side":
			rows[i] = withDefaults(rows[i], row[2:]...)
		}
	}
	var text strings.Builder
	for _, row := range rows {
		text.WriteString(strings.Join(row, " ") + "\n")
	}
	return text.String()
}

// withDefaults adds each of some words of the form `key=value` whose key is not there.
func withDefaults(words []string, defaults ...string) []string {
	for _, word := range defaults {
		key, _, _ := strings.Cut(word, "=")
		if !slices.ContainsFunc(words, func(other string) bool { return other == key || strings.HasPrefix(other, key+"=") }) {
			words = append(words, word)
		}
	}
	return words
}

type force struct {
	seat, name    string
	data, dummies []string
	area          string
	companies     string
}

func (f *force) row(grid hex.Grid) string {
	data := withDefaults(f.data, "rating=C")
	if f.dummies != nil {
		data = append(data, "dummies-at="+strings.Join(f.dummies, ","))
	}
	if f.area == "" {
		f.area = "0101-" + grid.Last().String()
	}
	return fmt.Sprintf("force %s %s %s in %s\n", f.seat, f.name, strings.Join(data, " "), f.area)
}

func muster(position, declared string) (forces []*force, err error) {
	find := func(seat, name string) *force {
		if i := slices.IndexFunc(forces, func(f *force) bool { return f.name == name }); i >= 0 {
			return forces[i]
		}
		forces = append(forces, &force{seat: seat, name: name})
		return forces[len(forces)-1]
	}
	for _, row := range story.Rows(declared) {
		if len(row) < 2 {
			return nil, fmt.Errorf("write a force as SEAT NAME DATA..., not %q", row)
		}
		f := find(row[0], row[1])
		data, area, _ := strings.Cut(" "+strings.Join(row[2:], " "), " in ")
		f.data, f.area = strings.Fields(data), area
	}
	for _, row := range story.Rows(position) {
		name := map[string]string{"blue": "1BN", "red": "2BN"}[row[0]]
		if of, given := strings.CutPrefix(row[len(row)-1], "of="); given {
			name, row = of, row[:len(row)-1]
		}
		switch f := find(row[0], name); {
		case len(row) == 3 && row[1] == "dummy":
			f.dummies = append(f.dummies, row[2])
		case len(row) >= 5:
			f.companies += companyRow(row[1:])
		default:
			return nil, fmt.Errorf("write a company as SEAT NAME TYPE STRENGTHS HEXES, not %q", row)
		}
	}
	slices.SortStableFunc(forces, func(x, y *force) int { return strings.Compare(x.seat, y.seat) })
	return forces, nil
}

func companyRow(fields []string) string {
	words := slices.Concat(fields[:2], strings.Split(fields[2], ","))
	if fields[3] != "-" {
		words = append(words, "at="+fields[3])
	}
	for _, word := range fields[4:] {
		if !strings.Contains(word, "=") && word != "snorkeled" {
			word = "command=" + word
		}
		words = append(words, word)
	}
	return strings.Join(words, " ") + "\n"
}
