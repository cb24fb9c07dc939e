package modernbattles_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/rulesets/modernbattles"
)

var smallFolio = &modernbattles.Folio{Game: "small", Files: component.Set{
	"map.txt": `[grid]
source stand-in a test
size 3 2
[legend]
source stand-in a test
c clear
w water
[terrain]
source stand-in a test
01 ccc
02 ccw
`,
	"units.txt": `[units west]
source stand-in a test
1/Alpha infantry 3-4-6 0101
Gun artillery 2-1-5/1-6 0102
[units east]
source stand-in a test
1/Bravo armor 4-2-12 0301
[units rear]
source stand-in a test
T1 armor U-12 - pool=tanks
[pool tanks]
source stand-in a test
3-2 1
[labels]
source stand-in a test
Bravo Bv
`,
	"scenarios.txt": `[scenario clash]
source stand-in a test
title Clash
seats blue red
first red
turns 3
force blue west
force red east turn 1
force red rear deploy 0201-0302 not 0301 with stacked
setup red blue
support blue 1 4
active red 2
`,
	"terrain.txt": `[shifts]
source stand-in a test
0201 4
`,
}}

func openChanged(file, text string) (engine.Rules, error) {
	return smallFolio.Open(smallFolio.Components().With(component.Set{file: text}), "small/clash", nil)
}

func TestBadComponentsNameTheLineAndTheCure(t *testing.T) {
	if _, err := smallFolio.Open(smallFolio.Components(), "small/clash", nil); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ file, good, bad, want string }{
		{"units.txt", "3-4-6 0101", "3-4-6", "write `1/Name infantry 3-4-6 0512`"},
		{"units.txt", "infantry", "camels", `unknown type "camels": choose from`},
		{"units.txt", "3-4-6", "3-4", "write attack-defense-movement"},
		{"units.txt", "2-1-5/1-6", "2-1-5", "write barrage-FPF-range/defense-movement"},
		{"units.txt", "0101", "0909", "runs from 0101 to 0302"},
		{"units.txt", "0101", "0101 brave", `unknown trait "brave": this game has`},
		{"units.txt", "0101", "0302", "which no unit may enter: change the hex or the map"},
		{"units.txt", "0101", "0102", "than the stacking limit allows: move 1/Alpha"},
		{"units.txt", "Gun", "1/Alps", "would both be called 1Al: rename one"},
		{"units.txt", "Gun", "0201", "as a hex: add a letter"},
		{"units.txt", "U-12 - pool=tanks", "U-12 -", "needs strengths to draw from: add pool=NAME"},
		{"units.txt", "U-12 - pool=tanks", "3-2-12 - pool=tanks", "write U-12, or leave out the pool"},
		{"units.txt", "pool=tanks", "pool=tank", "there is no [pool tank] for T1: add that section"},
		{"units.txt", "3-2 1", "3-2-12 1", "as in `3-2 4`"},
		{"units.txt", "3-2 1", "3-2 0", "a whole number from 1 to 200"},
		{"units.txt", "4-2-12 0301", "4-2-12 -", "give it one, or give its force an area"},
		{"scenarios.txt", "0201-0302", "0201-0909", "runs from 0101 to 0302"},
		{"scenarios.txt", "0201-0302", "0201+x", "write a hex, 3907-3921 or 1414+3"},
		{"scenarios.txt", "0201-0302", "north", `the map has no region "north"`},
		{"scenarios.txt", "0201-0302", "0301", "this area holds no hex"},
		{"scenarios.txt", "with stacked", "with brave", `unknown trait "brave"`},
		{"scenarios.txt", "setup red blue", "setup red red", "name each once"},
		{"scenarios.txt", "setup red blue", "option fog", `unknown rule "fog"`},
		{"scenarios.txt", "seats blue red", "seats a b c d", "or three"},
		{"units.txt", "Bravo Bv", "Bravo", "write `Formation Fo`"},
		{"units.txt", "[labels]", "[label]", "this file takes units, labels"},
		{"scenarios.txt", "[scenario clash]", "[scenario]", "needs a name in its heading"},
		{"scenarios.txt", "seats blue red", "seats blue blue", "name two different seats"},
		{"scenarios.txt", "first red", "first green", "write blue or red, as on line 4"},
		{"scenarios.txt", "first red", "begin red", "begin the row with one of title, seats"},
		{"scenarios.txt", "first red", "rule fog", `unknown rule "fog": this game has`},
		{"scenarios.txt", "turns 3", "turns 0", "a whole number from 1 to 99"},
		{"scenarios.txt", "blue west", "blue", "write `force SEAT GROUP`"},
		{"scenarios.txt", "blue west", "blue north", "no units under [units north]"},
		{"scenarios.txt", "red east turn 1", "blue west", "remove one of the two rows"},
		{"scenarios.txt", "east turn 1", "east later", "write `turn N`, `deploy`, `held` or nothing"},
		{"scenarios.txt", "blue 1 4", "blue 4", "write `support SEAT TURN POINTS`"},
		{"scenarios.txt", "blue 1 4", "blue 1 4 2 6", "write `support SEAT TURN POINTS`"},
		{"scenarios.txt", "active red 2", "active red always", "write `any`, or its game-turns"},
		{"scenarios.txt", "active red 2", "[scenario Clash]\nsource stand-in x\ntitle T\nseats a b\nturns 1", "rename one"},
		{"charts.txt", "die -7  -6,5", "die -7  -8", "above the one before it, as in +2,3"},
		{"charts.txt", "die -7", "die\ndie -7", "needs a row of headings and 6 rows"},
		{"charts.txt", "1   A1  A1   A1", "1   A1  A1", "the die roll 1 and then 12 results"},
		{"charts.txt", "1   A1", "1   D5", "use Ae, A1, Br, Ax, Ex, D1 to D4 or De"},
		{"charts.txt", "rough    4   3", "rough 4", "write `KIND COST SHIFT`"},
		{"charts.txt", "rough    4", "rough 0", "write a whole number from 1 to 30, 1/2, 1/4, or -"},
		{"charts.txt", "rough    4   3", "rough 4 12", "a whole number from 0 to 11"},
		{"charts.txt", "road     1/2", "road -", "give it a cost"},
		{"units.txt", "0101", "101", "write 0101 if it has lost its leading zero"},
		{"units.txt", "Gun", "Mörser", `an order cannot hold the 'ö' of "Mörser": spell the name with ASCII`},
		{"units.txt", "Gun", "A,B", `an order cannot hold the ','`},
		{"units.txt", "Gun", "and", `orders would not read "and" as the name of a unit`},
		{"units.txt", "Gun", "Art.", `orders would not read "Art." as the name of a unit`},
		{"units.txt", "Gun", "01/02", "the label of 01/02, 0102, as a hex"},
		{"units.txt", "0101", "0101 alias=0202", "the name 0202 as a hex"},
		{"units.txt", "0101", "0101 alias", "write alias=NAME, with no spaces"},
		{"units.txt", "pool=tanks", "pool=tanks pool=guns", "pool is both tanks and guns: remove one"},
		{"units.txt", "Bravo Bv", "Bravo Co Bv", `"Bv" is one value too many`},
		{"units.txt", "[labels]", "[labels red]", "this heading takes no name"},
		{"map.txt", "w water", "w river", "a river cannot fill a hex: list it under [rivers]"},
		{"scenarios.txt", "[scenario clash]", "[scenario big clash]", `no order could name the scenario "big clash"`},
		{"scenarios.txt", "seats blue red", "seats blue, red", `no order could name the seat "blue,"`},
		{"scenarios.txt", "turns 3", "turns 1 2", `"2" is one value too many`},
		{"scenarios.txt", "first red", "first red blue", `"blue" is one value too many`},
		{"scenarios.txt", "active red 2", "active red 2 3", `"3" is one value too many`},
		{"scenarios.txt", "active red 2", "turns 4", "line 6 gives `turns` already: remove one"},
		{"scenarios.txt", "active red 2", "support blue 1 5", "blue has its support for turn 1 already"},
		{"charts.txt", "rough    4   3", "rough 4 3 1", `"1" is one value too many`},
		{"charts.txt", "rough    4   3", "clear 4 3", "gives the effects of clear already"},
		{"terrain.txt", "0201 4", "0201 4 0202 4", `"0202" is one value too many`},
		{"terrain.txt", "0201 4", "0909 4", "runs from 0101 to 0302"},
	} {
		text := smallFolio.Components()[c.file]
		before, after, found := strings.Cut(text, c.good)
		if !found {
			t.Fatalf("%s lacks %q", c.file, c.good)
		}
		place := fmt.Sprintf("%s line %d: ", c.file, 1+strings.Count(before, "\n"))
		_, err := openChanged(c.file, before+c.bad+after)
		if err == nil || !strings.HasPrefix(err.Error(), place) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %q for %q: got %v, want %s...%s", c.bad, c.good, err, place, c.want)
		}
	}
}

func TestEmptyFilesAreRefused(t *testing.T) {
	if _, err := openChanged("terrain.txt", "\r\n"); err == nil || !strings.HasPrefix(err.Error(), "terrain.txt is empty") {
		t.Errorf("got %v", err)
	}
	if _, err := openChanged("terrain.txt", "[terrain]"); err != nil {
		t.Error(err)
	}
	if _, err := smallFolio.Scenarios(component.Set{"scenarios.txt": ""}); err == nil || !strings.HasPrefix(err.Error(), "scenarios.txt: there is no scenario") {
		t.Errorf("got %v", err)
	}
}

func TestAScenarioHasLimits(t *testing.T) {
	var units, forces strings.Builder
	for i := range 501 {
		fmt.Fprintf(&units, "U%d infantry 1-1-1 0101\n", i)
		fmt.Fprintf(&forces, "force blue g%d\n", i)
	}
	for _, c := range []struct{ file, more, want string }{
		{"units.txt", "[units east]\nsource stand-in a test\n" + units.String(), "scenarios.txt line 8: the group east brings the scenario above 500 units"},
		{"units.txt", "[pool tanks]\nsource stand-in a test\n1-1 200", "units.txt line 19: this row brings the pool above 200"},
		{"scenarios.txt", forces.String(), "scenarios.txt line 210: a scenario may have 200 `force` rows"},
	} {
		if _, err := openChanged(c.file, smallFolio.Files[c.file]+c.more); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestMissingChartsSayWhatToAdd(t *testing.T) {
	charts := smallFolio.Components()["charts.txt"]
	for _, c := range []struct{ good, bad, want string }{
		{"[table mobile]", "[table fluid]", "no rows under [table mobile]: add the table"},
		{"water ", "swamp ", "no row for water: add one under [terrain] in terrain.txt"},
	} {
		if _, err := openChanged("charts.txt", strings.Replace(charts, c.good, c.bad, 1)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %q: got %v, want %q", c.bad, err, c.want)
		}
	}
}

// Every line is in turn dropped, cut short after each word, and given nonsense
// for its next word. The game must then open and start, or name a file.
func TestDamagedComponentsNeverPanic(t *testing.T) {
	for _, file := range []string{"units.txt", "scenarios.txt", "charts.txt", "terrain.txt"} {
		lines := strings.Split(smallFolio.Components()[file], "\n")
		for i, line := range lines {
			words := strings.Fields(line)
			if file == "charts.txt" {
				words = words[:min(len(words), 5)]
			}
			for n := range len(words) {
				for _, tail := range []string{"", "-", "-1", "é/é", "99999999999999999999"} {
					damaged := strings.Join(words[:n], " ") + " " + tail
					rules, err := openChanged(file, strings.Join(lines[:i], "\n")+"\n"+damaged+"\n"+strings.Join(lines[i+1:], "\n"))
					if err == nil {
						game, _ := engine.NewGame(rules, engine.Env{})
						if seat := game.Questions()[0].Seat; game.View(seat).Sheet().Wanted == "" {
							t.Errorf("%s with %q: the game asks nothing of %s", file, damaged, seat)
						}
					} else if !strings.Contains(err.Error(), ".txt") {
						t.Errorf("%s with %q: the error names no file: %v", file, damaged, err)
					}
				}
			}
		}
	}
}
