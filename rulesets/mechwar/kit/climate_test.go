package kit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

const advancedCharts = "advanced_charts.txt"

// openChanged opens the small scenario with the advanced charts, and one change to one of its files.
func openChanged(t *testing.T, file, old, changed string) (*kit.Kit, component.Set, error) {
	t.Helper()
	files := small(t)
	for name, text := range builtIn(t) {
		if files[name] == "" && !strings.HasPrefix(name, "map_") {
			files[name] = text
		}
	}
	if !strings.Contains(files[file], old) {
		t.Fatalf("%s has no %q", file, old)
	}
	files[file] = strings.Replace(files[file], old, changed, 1)
	k, err := kit.Open(files, smallID, nil)
	return k, files, err
}

func TestWrongClimateAndGearAreRefusedWithTheirCure(t *testing.T) {
	const wind, tank, infantry = "wind light", "coaxial smoke", "steps=3 rocket=R"
	for _, c := range []struct{ file, old, changed, cure string }{
		{scenarios, wind, "wind", "wind STRENGTH"},
		{scenarios, wind, "wind gale", "write calm, light, moderate, heavy or blizzard"},
		{scenarios, wind, "night", "night MOON"},
		{scenarios, wind, "night day", "write full, three-quarter, half, quarter, new or overcast"},
		{scenarios, wind, "fog", "fog DENSITY [varies]"},
		{scenarios, wind, "fog no", "write light, medium or heavy"},
		{scenarios, wind, "fog light lifts", "this row takes varies"},
		{scenarios, wind, "rain until=7", "with N from 1 to 6"},
		{scenarios, wind, "mud deep", "mud"},
		{scenarios, wind, "fog light\ndesert", "the desert has no fog, rain or mud"},
		{scenarios, wind, "rain\ndesert", "the desert has no fog, rain or mud"},
		{scenarios, wind, "mud\ndesert", "the desert has no fog, rain or mud"},
		{units, tank, "searchlight=blue", "write infrared, white or both"},
		{units, tank, "ambient=yes", "ambient takes no value"},
		{units, tank, "weight=9", "with N from 1 to 4"},
		{units, tank, "swims=well", "write slow or fast"},
		{units, tank, "commando", "is unknown here"},
		{units, tank, "ammo=gun", "as in ammo=gun:1,missile:3"},
		{units, tank, "ammo=gun:7", "a number from 1 to 6"},
		{units, tank, "ammo=gun:1,missile:3", `"missile:3" will not do`},
		{units, tank, "ammo=mortar:1", `"mortar:1" will not do`},
		{units, infantry, "steps=3 commando", "add steps=1"},
		{units, infantry, "steps=3 engineer", "add steps=1"},
		{units, "[formation brigade]", "HELO helicopter 30 lifts=2 pods\n[formation brigade]", "remove `lifts`, or the weapons"},
		{units, "[formation brigade]", "SPAN bridger 4 profile=C armor=light mp=8\n[formation brigade]", "add span=VALUE"},
		{advancedCharts, "heavy-woods    3", "jungle 3", "name a row of [terrain] in charts.txt"},
		{advancedCharts, "heavy-woods    3", "heavy-woods 7", "a number from 0 to 6"},
		{advancedCharts, "moving-infantry      5   2  1", "moving-infantry 5 2", "give it 3"},
	} {
		_, files, err := openChanged(t, c.file, c.old, c.changed)
		first, _, _ := strings.Cut(c.changed, "\n")
		line := 1 + slices.IndexFunc(strings.Split(files[c.file], "\n"), func(text string) bool { return strings.HasSuffix(text, first) })
		if at := fmt.Sprintf("%s line %d: ", c.file, line); err == nil || !strings.HasPrefix(err.Error(), at) || !strings.Contains(err.Error(), c.cure) {
			t.Errorf("%q gives %v, and should give %s...%s", c.changed, err, at, c.cure)
		}
	}
}

// A scenario names its moon [210.11] and its weather [210.12], and whether that may change [210.13].
func TestClimateIsRead(t *testing.T) {
	for rows, want := range map[string]kit.Climate{
		"night three-quarter":            {Moon: kit.ThreeQuarterMoon},
		"night overcast\nfog heavy":      {Moon: kit.Overcast, Fog: kit.HeavyFog},
		"fog light varies\nrain until=5": {Fog: kit.LightFog, FogVaries: true, Rain: true, RainEnds: 5},
		"mud\nwind heavy":                {Mud: true},
		"wind blizzard":                  {Rain: true, Blizzard: true},
	} {
		if k, _, err := openChanged(t, scenarios, "wind light", rows); err != nil {
			t.Error(err)
		} else if k.Climate != want {
			t.Errorf("%q is read as %+v", rows, k.Climate)
		}
	}
}

// The targets of the rows of 23.11 and 203.5, as places in a kit.Ranges.
var (
	stillInfantry, movingInfantry = [3]int{0, 0, 0}, [3]int{0, 1, 0}
	stillVehicle                  = [3]int{1, 0, 0}
)

func cellsFor(columns []kit.Ranges, target [3]int) (cells []int) {
	for _, ranges := range columns {
		cells = append(cells, ranges[target[0]][target[1]][target[2]])
	}
	return cells
}

// The rulebook's charts break off, so a row here has only the cells that it prints.
func TestPrintedCellsOfNightAndWeather(t *testing.T) {
	k := open(t, "first-contact")
	const thin, thick = int(kit.Thin), int(kit.Thick)
	for _, chart := range []struct {
		name    string
		columns []kit.Ranges
		rows    map[[3]int][]int
	}{
		{"[23.11]", k.Night[:], map[[3]int][]int{
			stillInfantry: {1, 0, 0, 0, 2, 0, 0}, movingInfantry: {2, 1, 1, 0, 4, 1, 0}, {0, 0, thin}: {1, 0, 0, 0, 2}, {0, 1, thick}: {1, 0, 0, 0, 2},
		}},
		{"[203.5]", append([]kit.Ranges{k.Observation}, k.Murk[kit.LightFog:]...), map[[3]int][]int{
			stillInfantry: {3, 1, 1, 0}, movingInfantry: {6, 5, 2, 1}, {0, 0, thick}: {1, 1, 1, 0}, {0, 1, thin}: {1, 1, 1, 0},
			stillVehicle: {15, 7, 2, 0}, {1, 0, thin}: {2, 1, 1},
		}},
	} {
		for target, want := range chart.rows {
			if got := cellsFor(chart.columns, target)[:len(want)]; !slices.Equal(got, want) {
				t.Errorf("%s has %v for %v, and the rulebook %v", chart.name, got, target, want)
			}
		}
	}
}

// The eye has one column for a half and a three-quarter moon, and a device one for any moon that shines [23.11].
func TestEachMoonHasItsColumns(t *testing.T) {
	for moon, want := range map[kit.Moon][2]int{
		kit.FullMoon: {0, 4}, kit.ThreeQuarterMoon: {1, 4}, kit.HalfMoon: {1, 4}, kit.QuarterMoon: {2, 4}, kit.NewMoon: {3, 5}, kit.Overcast: {3, 6},
	} {
		if eye, device := moon.Columns(); [2]int{eye, device} != want {
			t.Errorf("a %s moon has the columns %d and %d", moon, eye, device)
		}
	}
}

func TestPrintedCamouflageValues(t *testing.T) {
	k := open(t, "first-contact")
	for kind, want := range map[terrain.Kind]int{
		kit.Clear: 0, kit.Rough2: 0, kit.Rough1: 1, kit.LightWoods: 2, kit.Rough3: 2, kit.HeavyWoods: 3, kit.Town: 3, kit.Devastated: 4,
	} {
		if got := k.Camouflage[kind]; got != want {
			t.Errorf("[28.15] has %d for %s, and the rulebook %d", got, kind, want)
		}
	}
}
