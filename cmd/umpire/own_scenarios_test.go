package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// exampleScenario returns the name and the text of a file that the manual offers for a scenario.
func exampleScenario(t *testing.T, id string) (name, text string) {
	t.Helper()
	game, own, _ := strings.Cut(id, "/")
	file := "scenario_" + own + ".txt"
	if page := map[string]string{"jerusalem": "scenarios.md", "mechwar": "components-mechwar.md"}[game]; page != "" {
		return game + "/" + file, blockOf(t, page, file)
	}
	data, err := os.ReadFile(filepath.Join("../../docs/examples", game, file))
	must(t, err)
	return game + "/" + file, string(data)
}

func TestTheCommandsOfThePageOnScenariosRun(t *testing.T) {
	t.Parallel()
	name, text := exampleScenario(t, "jerusalem/jenin")
	own := ownFolder(t, map[string]string{name: text})
	all := commandsOn(t, "scenarios.md", own)
	wantIn(t, all, "jerusalem/jenin", "jerusalem/historical", "The road to Jenin")
}

// MechWar's example is played beside its own page's commands.
func TestEachExampleScenarioIsPlayedByMailAndVerifiesWithoutItsFolder(t *testing.T) {
	for id, phrases := range map[string][]string{
		"jerusalem/jenin":     {"A lead of 3 points at the end wins", "Now: Jordan.", "1/40 arrives in 1512"},
		"yugoslavia/airfield": {"Soviet wins if at the end it was the last to have a unit in 2220 (Velika Gorica)", "Cav arrives in 1319"},
		"bundeswehr/breakout": {"NATO wins if at the end it has 6 points or more", "leaves the map from 01"},
		"dmz/munsan":          {"North wins at once if", "South scores 2 for each enemy unit eliminated", "for this game-turn"},
		"lebanon/tyre":        {"47B arrives in 2518 for turn 2", "Cv1 leaves the map from", "Score: Israel"},
		"assault/patrol":      {"Erlenau"},
	} {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			name, text := exampleScenario(t, id)
			played := t.TempDir()
			umpire(t, "", 0, "--components", ownFolder(t, map[string]string{name: text}), "demo", id, "--seed", "1", "--out", played, "--text-only")
			wantIn(t, verifyFolder(t, played), "VERIFIED: game demo, "+id)
			wantIn(t, reportsSavedFor(t, played, "*"), phrases...)
		})
	}
}

func TestAnAuthorsMistakeNamesItsFileLineAndCure(t *testing.T) {
	t.Parallel()
	type mistake struct {
		old, now string
		line     int
		cure     string
	}
	for id, mistakes := range map[string][]mistake{
		"jerusalem/jenin": {
			{"jordan relief", "jordan releif", 11, "write relief, or add that section to this file"},
			{"at 1512", "at 4512", 11, "runs from 0101 to 3926"},
			{"deploy 0810+1", "deploy 0810", 10, "no room for 3/Kh: make it larger"},
			{"relief turn 2", "relief turn 7", 11, "name an earlier one, or raise `turns`"},
			{"force jordan garrison", "force syria garrison", 10, "write israel or jordan"},
			{"kills israel", "kills egypt", 18, "write israel or jordan"},
			{"turns 4", "turn 4", 4, "write turns, or"},
			{"1/40   armor  4-3-8  -", "1/40 armor 4-3-8", 37, "write `1/Name infantry 3-4-6 0512`"},
		},
		"yugoslavia/airfield": {
			{"win soviet control 2220\nwin soviet clear 2220+1\n", "", 1, "no victory conditions: add `points`"},
			{" with soviet", "", 25, "give it one of the traits"},
			{"rule period 1 A\n", "", 8, "write `turn N at AREA` in place of `held`"},
			{"pool=reservists", "pool=reservist", 30, "add that section, or name another pool"},
		},
		"bundeswehr/breakout": {{"points 6", "points 60", 13, "12 at most: ask for less"}},
		"dmz/munsan":          {{"deploy 0610+1", "deploy 0610", 9, "no room for S2: make it larger"}},
		"lebanon/tyre": {
			{"place militia", "place milita", 16, "write militia, or"},
			{"at 2925+1", "at 2925", 16, "no room for TM2: make it larger"},
			{"turn 2 at 2518", "turn 9 at 2518", 18, "name an earlier one"},
			{"TM1", "36a", 28, "gives the name 36a already: choose another"},
			{"turns 4", "trns 4", 4, "write turns, or"},
			{"kills plo", "kills arab", 23, "write israel, plo or syria"},
		},
		"mechwar/raid": {
			{"syria  outpost", "syria outpots", 12, "under [formation NAME]"},
			{"in 2601-3020", "in 2601", 11, "give the force a larger area"},
		},
	} {
		name, text := exampleScenario(t, id)
		for _, m := range mistakes {
			_, errs := umpire(t, "", 1, "--components", ownFolder(t, map[string]string{name: strings.Replace(text, m.old, m.now, 1)}), "scenarios")
			wantIn(t, errs, fmt.Sprintf("%s line %d: ", filepath.Base(name), m.line), m.cure)
		}
	}
}
