// Package sandtable turns the set-up sections of a test story into a game of Assault, on a
// little map with equipment and charts of its own, which are in this folder. It is for tests only.
//
// The section `position` has a counter on each line. Its hex is `-` if it rides or is yet to enter.
// Dummies are called Z1, Z2 and so on, the Soviet ones first.
//
//	SEAT NAME TYPE STEPS HEX [STATE...]
//	SEAT dummy HEX [STATE...]
//
// A counter is face down and in combat formation, and faces the enemy's edge: E for the US and W
// for the Soviets. A point of the compass gives it another facing, and if that is a hexside (N, NE,
// SE, S, SW, NW), march formation. The other states are up, cover, entrenched, suppressed, fatigued,
// deployed, designator, half (one step lost), dead, shaken, broken, losses=N (of its company),
// in=VEHICLE, turn=N (of arrival, by its own edge), rating=N or N-N (3, or 2-6 for a TOC),
// saved=N and task=plan|execute. Soviet battalions 4 to 8 are of regiment 91.
//
// The section `start` has the traits turn=N, phase=NAME, wind=POINT and speed=NAME. The game begins
// with the first Soviet movement phase of turn 1, in a light wind toward the south. The phases are
// artillery, soviet-1, soviet-fire, soviet-2, us-1, us-fire and us-2. With phase=set-up it begins as
// any game does, dice and all, and each counter sets up within a hex of its own, without its states.
//
// The section `scenario` holds further rows of scenarios.txt; the game has 3 turns unless it says.
// `map` is as story.MapFile takes it, `units` adds sections to units.txt, `charts` replaces whole
// sections of charts.txt, and `options` names those in play. With a section `built-in` the game's
// own equipment and charts are used, and if that names a scenario, the story plays it.
package sandtable

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/story"
	"github.com/umpire/umpire/rulesets/assault"
)

//go:embed charts.txt
var charts string

//go:embed units.txt
var units string

// Build is a story.Builder.
func Build(sections map[string]string) (engine.Rules, error) {
	for name := range sections {
		if !slices.Contains([]string{"position", "start", "scenario", "map", "units", "charts", "options", "built-in"}, name) {
			return nil, fmt.Errorf("unknown section %q", name)
		}
	}
	game, options := assault.Ruleset(), strings.Fields(sections["options"])
	if name := strings.TrimSpace(sections["built-in"]); name != "" {
		return game.Open(game.Components(), game.Name()+"/"+name, options)
	}
	files, err := Files(sections)
	if err != nil {
		return nil, err
	}
	rules, err := game.Open(files, game.Name()+"/story", options)
	if err != nil || strings.Contains(sections["start"], "phase=set-up") {
		return rules, err
	}
	return arranged(rules, sections)
}

// Files returns the components of a story. Their scenario is called story.
func Files(sections map[string]string) (component.Set, error) {
	ground, grid, err := story.MapFile(sections["map"])
	if err != nil {
		return nil, err
	}
	files := component.Set{"map_x.txt": ground, "charts.txt": charts, "units.txt": units}
	if _, wanted := sections["built-in"]; wanted {
		builtIn := assault.Ruleset().Components()
		files["charts.txt"] = builtIn["charts.txt"]
		files["units.txt"], _, _ = strings.Cut(builtIn["units.txt"], "[counters")
	}
	files["charts.txt"] = story.Replacing(files["charts.txt"], sections["charts"])
	files["units.txt"] += story.Replacing("", sections["units"])
	scenario := "[scenario story]\n" + story.Source + "title A story\nmaps x\nregiment 91 4 5 6 7 8\n" + sections["scenario"]
	if !strings.Contains(sections["scenario"], "turns ") {
		scenario += "turns 3\n"
	}
	scenario += fmt.Sprintf("zone us 0101-%s\nzone soviet %s-%s\n", hex.At(1, grid.Rows), hex.At(grid.Columns, 1), grid.Last())
	for i, fields := range story.Rows(sections["position"]) {
		c, err := readCounter(fields)
		if err != nil {
			return nil, err
		}
		zone, turn, who := c.seat, "0", c.name
		for _, state := range c.states {
			if n, arrives := strings.CutPrefix(state, "turn="); arrives {
				turn = n
			}
		}
		if c.hex != hex.None {
			zone = fmt.Sprint("site", i)
			scenario += fmt.Sprintf("zone %s %s+1\n", zone, c.hex)
		}
		if c.name == "dummy" {
			who = "dummies=1"
		} else {
			files["units.txt"] += fmt.Sprintf("[counters %s]\n%s%s %s %s\n", c.seat, story.Source, c.kind, c.steps, c.name)
		}
		// A row for a vehicle's designation takes in all that shares it.
		if strings.TrimRight(c.name, "ivj") == c.name || c.name == "dummy" || !strings.Contains(sections["position"], " "+c.name[:len(c.name)-1]+" ") {
			scenario += fmt.Sprintf("force %s 1-6 %s %s %s\n", c.seat, turn, zone, who)
		}
	}
	files["scenarios.txt"] = scenario
	return files, nil
}

// counter is a line of the position.
type counter struct {
	seat, name, kind, steps string
	hex                     hex.Hex
	states                  []string
}

func readCounter(fields []string) (c counter, err error) {
	if len(fields) > 2 && fields[1] == "dummy" {
		fields = slices.Insert(fields, 2, "", "")
	}
	if len(fields) < 5 {
		return c, fmt.Errorf("the line %q of the position is too short", fields)
	}
	h, isHex := hex.Parse(fields[4])
	if !isHex && fields[4] != "-" {
		err = fmt.Errorf("%q is no hex", fields[4])
	}
	return counter{fields[0], fields[1], fields[2], fields[3], h, fields[5:]}, err
}
