package kit_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/rulesets/mechwar/kit"
	"github.com/umpire/umpire/rulesets/mechwar/sandtable"
)

func TestPrintedAirCharts(t *testing.T) {
	air := open(t, "first-contact").Air
	for i, want := range []kit.Defense{ // [20.73]
		{Tracking: 20, Radar: true}, {Tracking: 20, Radar: true}, {Tracking: 5},
		{Tracking: kit.Unlimited, Radar: true}, {Tracking: 50, Radar: true}, {Tracking: 20}, {Tracking: 10}, {Tracking: kit.Unlimited, Radar: true},
	} {
		if got := air.Systems[i]; got.Tracking != want.Tracking || got.Radar != want.Radar {
			t.Errorf("%s tracks to %d, radar %t", kit.System(i), got.Tracking, got.Radar)
		}
	}
	columns := [][]int{{0, 1}, {2, 5}, {6, 10}, {11, 15}, {16, 20}, {21, 30}, {31, 99}, {kit.OffMap}}
	for system, cells := range [][][2]int{ // [20.77]
		{{9, 5}, {8, 4}, {6, 3}, {4, 1}, {}, {}, {}, {6, 3}},
		{{7, 4}, {5, 2}, {3, 1}, {2, 0}, {}, {}, {}, {3, 1}},
		{{2, 0}, {}, {}},
	} {
		for column, want := range cells {
			for _, distance := range columns[column] {
				d := &air.Systems[system]
				if got := [2]int{d.Strength(distance, kit.Low), d.Strength(distance, kit.High)}; got != want || d.Strength(distance, kit.NapOfEarth) != want[0] {
					t.Errorf("%s at %d has %v, not %v", kit.System(system), distance, got, want)
				}
			}
		}
	}
	// [20.76]
	if air.ByNumber != [...]int{0, 0, -1, -2, -3, -4} || air.IfSuppressed != 2 || air.ByAltitude != [...]int{-2, 0, 2} || air.ByClass != [...]int{6, 4, 2, 1, 0, -1} {
		t.Errorf("the modifiers are %v, %d, %v and %v", air.ByNumber, air.IfSuppressed, air.ByAltitude, air.ByClass)
	}
	for die, want := range map[int][]int{-5: {1, 1, 1, 1, 1, 1, 1, 1, 1}, -1: {1, 1, 1, 1, 1, 1, 1, 1, 1}, 0: {0, 1, 1, 1, 1, 1, 1, 1, 1}, 1: {0}} { // [20.74]
		if got := air.Hits.Row(die)[:len(want)]; !slices.Equal(got, want) {
			t.Errorf("a die of %d hits with %v", die, got)
		}
	}
}

func TestFaultsInTheAirComponents(t *testing.T) {
	for _, c := range []struct{ row, old, new, want string }{
		{row: "aircraft blue F1 F99", want: `has no aircraft "F99"`},
		{row: "aircraft blue GUNS F4", want: "letters and then digits"},
		{row: "aircraft blue B1 F4", want: "B1"},
		{row: "aircraft blue F1 F4 loads=napalm", want: `"napalm" is unknown`},
		{row: "aircraft blue F1 F4 turn=2 preplot", want: "remove `preplot` or `turn`"},
		{row: "air-defenses red west 3 gun-9 vehicles=2", want: `"gun-9" is unknown`},
		{row: "air-defenses red west 3 gun-1 units=2", want: "lacks vehicles"},
		{old: "9/5", new: "9", want: "write LOW/HIGH"},
		{old: "20  radar", new: "radar 20", want: "out of order"},
		{old: "turn-mode=3", new: "turn-mode=0", want: "N from 1 to 5"},
	} {
		files, err := sandtable.Files(map[string]string{"scenario": c.row, "position": "blue B1 BOX 1 0101\nred R1 BOX 1 0909"})
		if err != nil {
			t.Fatal(err)
		}
		files["air.txt"] = strings.Replace(files["air.txt"], c.old, c.new, 1)
		if _, err := kit.Open(files, kit.Game+"/story", nil); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s%s gives %v, not %q", c.row, c.new, err, c.want)
		}
	}
}

func TestOnlyAirUnitsNeedTheAirFileAndAmmunition(t *testing.T) {
	for row, flies := range map[string]bool{"": false, "aircraft blue F1 F4": true} {
		files, err := sandtable.Files(map[string]string{"scenario": row, "position": "blue B1 BOX 1 0101\nred R1 BOX 1 0909"})
		if err != nil {
			t.Fatal(err)
		}
		if k, err := kit.Open(files, kit.Game+"/story", nil); err != nil || k.Uses(kit.OptionAmmunition) != flies { // [22.14]
			t.Errorf("with %q, ammunition is wrongly on or off (%v)", row, err)
		}
		delete(files, "air.txt")
		if _, err := kit.Open(files, kit.Game+"/story", nil); (err != nil) != flies {
			t.Errorf("with %q and no air.txt: %v", row, err)
		}
	}
}
