package kit_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/engine/story"
	"github.com/umpire/umpire/rulesets/mechwar"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

const (
	charts, units, scenarios = "charts.txt", "units.txt", "scenarios.txt"
	smallID                  = kit.Game + "/small"
)

const smallUnits = `[types]
source stand-in a test
TANK tank 5 profile=C armor=hard mp=10 gun=laser secondary=optical mg=external coaxial smoke
APC carrier 3 profile=A armor=light mp=12 missile=tow carries=hatch
MORT mortar 4 profile=B armor=protected mp=8 mortar=light-mortar range=2-9 pattern=battery
HQ battalion 30 profile=D armor=protected mp=11
BDEHQ brigade 60 profile=E armor=protected mp=9
INF infantry 2 rifles=8-6-4-2 steps=3 rocket=R
[formation brigade]
source stand-in a test
called 1BDE
B1 BDEHQ 1 at=0101
[formation first]
source stand-in a test
called 1BN
1HQ HQ 1
1A TANK 3 2 command=bound
1M MORT 1
[formation second]
source stand-in a test
called 2BN
2HQ HQ 1
2A APC 3 3
2AI INF 3 2 rides=2A
[formation reserve]
source stand-in a test
called 3BN
3A TANK 2 2
`

const smallScenario = `[scenario small]
source stand-in a test
title A small game
turns 2
map x
seats blue red
setup red
bounds 0101-0807
visibility 20
wind light
side blue guns=west goal=0704 quality=green spacing=2 attacks preplot smoke
side red guns=east goal=0204 on-call=1 bounding defilade
force blue brigade rating=A in 0101-0207
force blue first rating=B under=1BDE near=0204 dummies=1 in 0101-0307
force red second rating=C morale=1 dismounted dummies-at=0606 in 0601-0807
force red reserve turn=2 column in 0701-0801
guns blue G1 light-howitzer battery smoke split range=30 behind=5
guns red G2 lance section shots=1
points
award blue 40 held 0704+1
`

// small is a sound set of files that uses nearly every row and word.
func small(t *testing.T) component.Set {
	t.Helper()
	ground, _, err := story.MapFile("size 8 8\ntown 0404\nlight-woods 0505\nprohibited 0407")
	if err != nil {
		t.Fatal(err)
	}
	return component.Set{"map_x.txt": ground, charts: builtIn(t)[charts], units: smallUnits, scenarios: smallScenario}
}

func TestWrongFilesAreRefusedWithTheirLineAndCure(t *testing.T) {
	sound := small(t)
	if _, err := kit.Open(sound, smallID, nil); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		file, old, new, cure string
		// at is some text of the line that is blamed, if that is not the line changed.
		at string
	}{
		{charts, "[routes]", "[paths]", "this file takes terrain, routes", ""},
		{charts, "road  1 1", "road 0 1", "write a number from 1 to 20", ""},
		{charts, "road  1 1", "path 1 1", "write road or trail", ""},
		{charts, "trail 2 1", "road 2 1", "remove one of the two rows", ""},
		{charts, "trail 2 1", "", "has no row for trail: add that", "[routes]"},
		{charts, "town           3 ", "town ", "KIND DEFILADE VEHICLE", ""},
		{charts, "town           3    2    1   thick", "town 3 2 1 dense", "write OPEN, THICK or THIN", ""},
		{charts, "devastated  ", "ruined ", "has no row for devastated: add that", "[terrain]"},
		{charts, "4   T  T  1  1  2", "4 T T 1 1", "has 4 values after its first: give it 5", ""},
		{charts, "4   T  T  1  1  2", "3 T T 1 1 2", "list the rows in rising order", ""},
		{charts, "4   T  T  1  1  2", "4 T S 1 1 2", "write T or a number from 0 to 9", ""},
		{charts, "2   S  1  2  3  3  3", "2 S 1 2 3 3 6", "write -, S or a number from 1 to 5", ""},
		{charts, "1  A  C  D", "1 A I D", "write A, B, C", ""},
		{charts, "1  4* 3* 2", "1 0 3 2", "write a number from 1 to 6", ""},
		{charts, "range         0  2  5", "range 0 5 2", "list them from the shortest", ""},
		{charts, "range         0  2  5", "reach 0 2 5", "as in `range 0 2 5`", "[missiles]"},

		{units, "[formation reserve]", "[battalion reserve]", "this file takes types, formation", ""},
		{units, "TANK tank", "TANK panzer", "write tank, carrier", ""},
		{units, "TANK tank", "CENTURION tank", "up to five letters and digits", ""},
		{units, "HQ battalion", "APC battalion", "remove one of the two rows", ""},
		{units, "profile=C ", "", "add profile=VALUE", ""},
		{units, "profile=C", "profile=F", "write A, B, C, D or E", ""},
		{units, "mp=10", "mp=0", "write mp=N, with N from 1 to 30", ""},
		{units, "mp=10", "mp=10 mp=9", "given twice: remove one", ""},
		{units, "coaxial", "coaxial=yes", "write it alone", ""},
		{units, "coaxial", "amphibious", "this row takes profile, armor", ""},
		{units, "missile=tow", "missile=milan", "write improved-tow, sagger, ss11", ""},
		{units, " range=2-9", "", "add range=VALUE", ""},
		{units, "range=2-9", "range=9-2", "put the shortest first", ""},
		{units, "mortar=light-mortar", "mortar=scud", "write light-mortar", ""},
		{units, " mortar=light-mortar range=2-9 pattern=battery", "", "add mortar=VALUE", ""},
		{units, "rifles=8-6-4-2", "rifles=8-6-4", "write rifles=N-N-N-N", ""},
		{units, "called 1BN", "1B TANK 3 3", "as in `called 1BN`", ""},
		{units, "1A TANK", "1A T72", "add it under [types]", ""},
		{units, "1A TANK", "ALPHA TANK", "use up to four letters and digits", ""},
		{units, "3A TANK", "1A TANK", "used twice in the scenario mechwar/small: rename one", ""},
		{units, "1A TANK 3 2", "1A TANK 3 6", "1 to 5", ""},
		{units, "1M MORT 1", "1M MORT 2", "give it the strength 1", ""},
		{units, "1M MORT 1", "1M HQ 1", "one headquarters: remove the others", ""},
		{units, "command=bound", "command=charge", "write bound, overwatch", ""},
		{units, "rides=2A", "rides=2B", "names a company above it", ""},
		{units, "rides=2A", "rides=1A", "name carriers of this formation", ""},
		{units, "2A APC 3 3", "2A APC 3 1", "a vehicle for each step", "2AI"},
		{units, "rides=2A", "rides=2A at=0606", "remove `at` or `rides`", ""},
		{units, "at=0101", "at=0101,0102", "give one for each", ""},
		{units, "at=0101", "at=0909", "runs from 0101 to 0808", ""},
		{units, "at=0101", "at=0108", "out of bounds in the scenario mechwar/small: give B1 another hex", ""},

		{scenarios, "turns 2", "", "has no `turns` row: add one", "[scenario"},
		{scenarios, "turns 2", "turns 0", "1 to 99", ""},
		{scenarios, "wind light", "turns 3", "remove one of the two rows", ""},
		{scenarios, "wind light", "weather fog", "write title, turns", ""},
		{scenarios, "wind light", "wind gale", "write calm, light", ""},
		{scenarios, "wind light", "no-smoke", "remove that, or `smoke` here", "guns blue"},
		{scenarios, "map x", "map y", "add it, or name another map", ""},
		{scenarios, "seats blue red", "seats blue", "seats FIRST SECOND", ""},
		{scenarios, "seats blue red", "seats blue black", "rename one", ""},
		{scenarios, "setup red", "setup green", "write blue or red", ""},
		{scenarios, "side red guns=east goal=0204 on-call=1 bounding defilade", "", "no row `side red`: add one", "[scenario"},
		{scenarios, " goal=0704", "", "add goal=VALUE", ""},
		{scenarios, "guns=west", "guns=left", "write north, east, south or west", ""},
		{scenarios, "rating=A in", "rating=A", "force SEAT FORMATION DATA... in AREA", ""},
		{scenarios, "blue brigade", "blue division", "add it to units.txt", ""},
		{scenarios, " rating=A", "", "add rating=VALUE", ""},
		{scenarios, "under=1BDE", "under=2BN", "put its row first", ""},
		{scenarios, "in 0101-0307", "in 0407", "give the force other hexes", ""},
		{scenarios, "in 0101-0307", "in 0301 not 0301", "holds no hex: name hexes", ""},
		{scenarios, "force red reserve turn=2 column in 0701-0801", "force red reserve turn=2 in 0404", "give reinforcements only hexes that are", ""},
		{scenarios, "turn=2", "turn=3", "with N from 1 to 2", ""},
		{scenarios, "turn=2", "turn=2 dismounted", "remove `dismounted` or `turn`", ""},
		{scenarios, "rating=A in 0101-0207", "rating=A turn=1 in 0101", "remove its `at`, or `turn`", ""},
		{scenarios, "G1 light-howitzer battery", "1A light-howitzer battery", "used twice", ""},
		{scenarios, "lance section", "lance troop", "write section, battery or battalion", ""},
		{scenarios, "lance section shots=1", "lance", "guns SEAT NAME CALIBER PATTERN", ""},
		{scenarios, "shots=1", "smoke", "remove `smoke`", ""},
		{scenarios, "shots=1", "split", "remove `split`", ""},
		{scenarios, "behind=5", "behind=30", "a `range` greater than `behind`", ""},
		{scenarios, "points\n", "\n", "either `points` or `win SEAT AIM AREA`", "[scenario"},
		{scenarios, "points\n", "win blue exit east\n", "remove the award, or the `win` row", "award"},
		{scenarios, "points\n", "win blue exit up\n", "write north, east", ""},
		{scenarios, "points\n", "win blue exit 0404\n", "give an exit only hexes that are", ""},
		{scenarios, "points\n", "win blue control\n", "win SEAT AIM AREA", ""},
		{scenarios, "award blue 40 held 0704+1", "exits blue", "exits SEAT EDGE|AREA", ""},
		{scenarios, "award blue 40 held 0704+1", "exits blue south", "name other hexes", ""},
		{scenarios, "award blue 40 held 0704+1", "exits blue east\nexits blue west", "put all its hexes in one", "exits blue west"},
		{scenarios, "held 0704+1", "control 0406-0407", "pass through 0407: leave it out", ""},
		{scenarios, "held 0704+1", "enter 0407", "name other hexes", ""},
		{scenarios, "held 0704+1", "sink-ferry 0404", "Red has no ferry in this area: add a row `ferry`", ""},
		{scenarios, "blue 40", "blue 0", "1 to 9999", ""},
		{scenarios, "column in", "only=3Z in", "name its rows in units.txt", ""},
		{scenarios, "column in", "short=3 in", "with N from 0 to 2", ""},
		{scenarios, "column in", "ambush in", "remove `camouflaged` and `ambush`, or `turn`", ""},
		{scenarios, "wind light", "night full", "add that, or remove the row", ""},
		{scenarios, "40 held", "40 taken", "write clear, held, occupy", ""},
	} {
		before, after, found := strings.Cut(sound[c.file], c.old)
		if !found {
			t.Errorf("%s has no %q", c.file, c.old)
			continue
		}
		text := before + c.new + after
		if c.at != "" {
			before, _, _ = strings.Cut(text, "\n"+c.at)
			if before += "\n"; strings.HasPrefix(text, c.at) {
				before = ""
			}
		}
		place := fmt.Sprintf("%s line %d: ", c.file, 1+strings.Count(before, "\n"))
		_, err := kit.Open(sound.With(component.Set{c.file: text}), smallID, nil)
		if err == nil || !strings.HasPrefix(err.Error(), place) || !strings.Contains(err.Error(), c.cure) {
			t.Errorf("%q for %q: got %v, want %s...%s", c.new, c.old, err, place, c.cure)
		}
	}
}

func TestASetUpAreaMustHaveRoom(t *testing.T) {
	files := small(t)
	files[scenarios] = strings.Replace(smallScenario, "in 0101-0307", "in 0301", 1)
	if _, err := kit.Open(files, smallID, nil); err != nil {
		t.Errorf("three platoons and a headquarters in one hex: %v", err)
	}
	files[units] = strings.Replace(smallUnits, "1A TANK 3 2", "1A TANK 3 2 2", 1)
	const want = "scenarios.txt line 14: 4 platoons will not fit in 1 hex: give the force a larger area"
	if _, err := kit.Open(files, smallID, nil); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

var located = regexp.MustCompile(`^\w+\.txt line [1-9]\d*: `)

// bearsPlay holds that some files are refused by their line, or else that bots can play them to the end.
func bearsPlay(t *testing.T, files component.Set) {
	options := []string{kit.OptionDevastation, kit.OptionQuality, kit.OptionCoaxial}
	if rules, err := mechwar.Ruleset().Open(files, smallID, options); err == nil {
		playtest.Games(t, rules, 1)
	} else if !located.MatchString(err.Error()) {
		t.Errorf("the refusal names no file and line: %v", err)
	}
}

func TestEveryWordMayBeDroppedOrSetToAnExtreme(t *testing.T) {
	sound, figures := small(t), regexp.MustCompile(`\b\d\d?\b`)
	for _, file := range []string{units, scenarios} {
		lines := strings.Split(sound[file], "\n")
		for n, line := range lines {
			if strings.HasPrefix(line, "[") || strings.HasPrefix(line, "source") {
				continue
			}
			words := strings.Fields(line)
			for i, word := range words {
				for _, other := range slices.Compact([]string{"", figures.ReplaceAllString(word, "0"), figures.ReplaceAllString(word, "1"), figures.ReplaceAllString(word, "9")}) {
					if other == word {
						continue
					}
					row := strings.Join(slices.Concat(words[:i], []string{other}, words[i+1:]), " ")
					text := strings.Join(slices.Concat(lines[:n], []string{row}, lines[n+1:]), "\n")
					t.Run(row, func(t *testing.T) { bearsPlay(t, sound.With(component.Set{file: text})) })
				}
			}
		}
	}
}

func TestEveryChartMayBeFilledWithOneValue(t *testing.T) {
	sound := small(t)
	file, err := sound.Parse(charts)
	if err != nil {
		t.Fatal(err)
	}
	for _, section := range file.Sections {
		for _, value := range []string{"P", "S", "T", "-", "-9", "0", "5", "9", "V"} {
			lines := strings.Split(sound[charts], "\n")
			for _, row := range section.Rows {
				lines[row.Line-1] = row.Fields[0] + strings.Repeat(" "+value, len(row.Fields)-1)
			}
			t.Run(section.Name+" "+value, func(t *testing.T) { bearsPlay(t, sound.With(component.Set{charts: strings.Join(lines, "\n")})) })
		}
	}
}
