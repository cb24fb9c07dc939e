// Package sandtable turns the set-up sections of a test story into component
// files, so that a rule is tested on a little map of its own and not on a
// stand-in. It is for tests only, and knows no game by name.
//
// The section `position` has a unit on each line. The type is infantry, or
// artillery if the values say so, unless one is given. `turn=N` makes the unit a
// reinforcement, `held` one that waits for the rules, and `deploy` lets its owner
// place it. `at=` gives the terms of its area, joined by commas.
//
//	SEAT NAME VALUES HEX [TYPE] [TRAIT...] [turn=N | held | deploy] [at=AREA]
//
// The section `pools` has a pool on each line, with one strength for each counter:
//
//	tanks 4-2 4-2 2-1
//
// The section `map` is as story.MapFile takes it.
//
// The section `scenario` holds rows of scenarios.txt. Unless they say otherwise
// the game has 3 turns, the first seat begins, and both may use either table.
// The section `terrain` is added to terrain.txt, and `options` names the options
// in play.
//
// A story with the section `printed` plays instead the built-in scenario whose
// name that section holds.
package sandtable

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/story"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

const source = story.Source

// Builder returns the builder of stories for a game with some seats. A `seats` row
// in a story's scenario replaces them.
func Builder(game engine.Ruleset, seats ...engine.Seat) story.Builder {
	return func(sections map[string]string) (engine.Rules, error) {
		for name := range sections {
			if !slices.Contains([]string{"position", "pools", "map", "scenario", "terrain", "options", "printed"}, name) {
				return nil, fmt.Errorf("unknown section %q", name)
			}
		}
		files, options := game.Components(), strings.Fields(sections["options"])
		if name, ok := sections["printed"]; ok {
			return game.Open(files, game.Name()+"/"+strings.TrimSpace(name), options)
		}
		units, forces, err := unitsFile(sections["position"])
		if err != nil {
			return nil, err
		}
		ground, grid, err := story.MapFile(sections["map"])
		if err != nil {
			return nil, err
		}
		if folio, ok := game.(*mb.Folio); ok {
			for _, region := range folio.Regions {
				ground += "[regions]\n" + source + region + " -\n"
			}
		}
		return game.Open(files.With(component.Set{
			"units.txt":     units + poolsFile(sections["pools"]),
			"map.txt":       ground,
			"terrain.txt":   onGrid(files["terrain.txt"], grid) + "\n" + strings.ReplaceAll(sections["terrain"], "]\n", "]\n"+source),
			"scenarios.txt": scenarioFile(seats, forces, sections["scenario"], options),
		}), game.Name()+"/story", options)
	}
}

func scenarioFile(seats []engine.Seat, forces, section string, options []string) string {
	var names, own []string
	for _, seat := range seats {
		names = append(names, string(seat))
	}
	for _, fields := range story.Rows(section) {
		if fields[0] == "seats" {
			names = fields[1:]
		} else {
			own = append(own, strings.Join(fields, " "))
		}
	}
	lines := []string{"[scenario story]", source + "title A story", "seats " + strings.Join(names, " "), forces}
	byDefault := func(key, value string) {
		if !slices.ContainsFunc(own, func(row string) bool { return strings.HasPrefix(row, key+" ") }) {
			lines = append(lines, key+" "+value)
		}
	}
	byDefault("turns", "3")
	for _, name := range names {
		byDefault("active "+name, "any")
	}
	for _, option := range options {
		lines = append(lines, "option "+option)
	}
	return strings.Join(append(lines, own...), "\n")
}

func poolsFile(section string) (text string) {
	for _, fields := range story.Rows(section) {
		text += "[pool " + fields[0] + "]\n" + source + strings.Join(fields[1:], " 1\n") + " 1\n"
	}
	return text
}

// onGrid drops the rows that start with a hex beyond a story's map.
func onGrid(text string, grid hex.Grid) string {
	return strings.Join(slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool {
		first, _, _ := strings.Cut(line, " ")
		h, isHex := hex.Parse(first)
		return isHex && !grid.Contains(h)
	}), "\n")
}

// unitsFile puts each unit in a group of its own, and returns the scenario's
// rows that give out the groups.
func unitsFile(position string) (units, forces string, err error) {
	for i, fields := range story.Rows(position) {
		if len(fields) < 4 {
			return "", "", fmt.Errorf("write a unit as SEAT NAME VALUES HEX, not %q", fields)
		}
		kind, entry, area, traits := "infantry", "", "", []string(nil)
		if strings.Contains(fields[2], "/") {
			kind = "artillery"
		}
		for _, word := range fields[4:] {
			switch {
			case slices.Contains(mb.Types, mb.Type(word)):
				kind = word
			case strings.HasPrefix(word, "at="):
				area = strings.NewReplacer("=", " ", ",", " ").Replace(word)
			case word == "deploy" || word == "held" || strings.HasPrefix(word, "turn="):
				entry = strings.Replace(word, "=", " ", 1)
			default:
				traits = append(traits, word)
			}
		}
		units += fmt.Sprintf("[units u%d]\n%s%s %s %s %s %s\n", i, source, fields[1], kind, fields[2], fields[3], strings.Join(traits, " "))
		forces += fmt.Sprintf("force %s u%d %s %s\n", fields[0], i, entry, area)
	}
	return units, forces, nil
}
