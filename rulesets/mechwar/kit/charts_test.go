package kit_test

import (
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

func builtIn(t *testing.T) component.Set {
	t.Helper()
	files, err := component.Read(os.DirFS(".."), "components")
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func open(t *testing.T, scenario string) *kit.Kit {
	t.Helper()
	k, err := kit.Open(builtIn(t), kit.Game+"/"+scenario, nil)
	if err != nil {
		t.Fatal(err)
	}
	return k
}

// The rulebook's charts break off, so a row here has only the cells that it prints.
func TestPrintedCells(t *testing.T) {
	const S, T = kit.Suppressed, kit.OnTarget
	k := open(t, "first-contact")
	for _, chart := range []struct {
		name  string
		table kit.Table
		rows  map[int][]int
	}{
		{"[14.27]", k.Scatter, map[int][]int{2: {0, 1, 2, 3, 4}, 3: {0, 1, 1, 2, 3}, 4: {T, T, 1, 1, 2}, 5: {T, 0, 0, 1, 1}}},
		{"[14.28]", k.MissileScatter, map[int][]int{1: {0, 0, T, 0}, 2: {0, 0, 0, 1}, 3: {0, 0, 0, 2}, 4: {0, 1, 0, 3}, 5: {1, 2, 1, 4}}},
		{"[14.31]", k.OnTarget, map[int][]int{2: {S, 1, 2, 3, 3, 3}, 3: {1, 1, 1, 2, 2, 2}, 4: {S, 1, 1, 1, 2, 2}, 5: {S, S, 1}}},
		{"[14.32]", k.OffTarget, map[int][]int{2: {S, S, S, 1, 1, 1, 2}, 3: {0, S, S, S, 1, S, 1}, 4: {0, 0, S, 0, S, 1, 1}}},
		{"[18.2] upper", k.MoraleColumns, map[int][]int{1: {0, 1, 0, 0, 2}, 6: {0, 1, 0, 0, 2, 0, 0, 3, 0, 4, 6, 0}, 7: {1, 0, 2, 0}, 10: {1, 0, 2, 0}}},
		{"[18.2] lower", k.Morale, map[int][]int{2: {0, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2}, 3: {0, 0, 1, 1, 1}}},
	} {
		for row, want := range chart.rows {
			if got := chart.table.Row(row)[:len(want)]; !slices.Equal(got, want) {
				t.Errorf("%s, row %d: got %v, want %v", chart.name, row, got, want)
			}
		}
	}
}

// The printed table gives, for each value and rating, the dice that yield it [18.9].
func TestHeadquartersTable(t *testing.T) {
	k := open(t, "first-contact")
	for value, ratings := range map[int][][]int{
		1: {nil, nil, nil, nil, {1}, {1}, {1, 2}, {1, 2}, {1, 2}, {1, 2, 3}, {1, 2, 3, 4}},
		2: {nil, nil, {1}, {1}, {2}, {2, 3}, {3, 4}},
	} {
		for rating, want := range ratings {
			var got []int
			for die := 1; die <= 6; die++ {
				if k.Headquarters.At(die, rating) == value {
					got = append(got, die)
				}
			}
			if !slices.Equal(got, want) {
				t.Errorf("rating %c has the value %d on %v, want %v", kit.RatingLetters[rating], value, got, want)
			}
		}
	}
}

func TestTerrainChart(t *testing.T) {
	k := open(t, "first-contact")
	// To enter defilade, for a vehicle to enter, and for infantry to enter [6.9].
	for kind, want := range map[terrain.Kind][3]int{
		kit.Clear: {8, 2, 1}, kit.Town: {3, 2, 1}, kit.LightWoods: {3, 3, 2}, kit.HeavyWoods: {3, kit.WholeMove, 2},
	} {
		if g := k.Terrain[kind]; [3]int{g.Defilade, g.Vehicle, g.Foot} != want {
			t.Errorf("%s: got %+v, want the costs %v", kind, g, want)
		}
	}
	if got, want := []kit.Route{k.Road, k.Trail}, []kit.Route{{Vehicle: 1, Foot: 1}, {Vehicle: 2, Foot: 1}}; !slices.Equal(got, want) {
		t.Errorf("road and trail cost %v, want %v", got, want)
	}
	// The starred modifiers, which are those for shelled infantry [12.3] [201.11].
	for kind, want := range map[terrain.Kind]int{
		kit.Clear: 5, kit.Devastated: -6, kit.Town: -4, kit.LightWoods: 2, kit.HeavyWoods: 1, "rough-1": 4, "rough-2": 2, "rough-3": 1, kit.Fortification: -5,
	} {
		if got := k.Terrain[kind].OnShelled; got != want {
			t.Errorf("shelled infantry in %s has %+d, want %+d", kind, got, want)
		}
	}
}

func TestVictoryPointsAndIndependentCommands(t *testing.T) {
	points := map[string]int{}
	// These are in no company [204.13] [204.14].
	independent := []string{"HQ", "BDEHQ", "M81", "M120", "PT76", "ATGM", "BRDM", "SS11", "JEEP", "TOW", "M82", "T12", "ZSU23", "CMDO", "ENG", "MTU55", "GARR"}
	for _, scenario := range append(slices.Collect(maps.Keys(printedFacts)), "first-contact") {
		for _, c := range open(t, scenario).Counters {
			if c.Company == nil {
				continue
			}
			points[c.Type.Name] = c.Points
			if slices.Contains(independent, c.Type.Name) && !c.Company.Independent {
				t.Errorf("%s: %s is not an independent command", scenario, c.Name)
			}
		}
	}
	want := map[string]int{ // [206.31]
		"BDEHQ": 60, "HQ": 30, "M60": 5, "CENT": 5, "T62": 5, "T55": 4, "M81": 4, "M120": 4, "BMP": 3, "M113": 3, "MECH": 3,
		"BTR50": 2, "BTR60": 2, "PT76": 2, "BRDM": 2, "JEEP": 2, "SS11": 2, "INF": 2, "ATGM": 1,
		"ZSU23": 5, "T12": 4, "PARA": 4, "M82": 4, "GARR": 3, "TOW": 2, "CMDO": 1,
	}
	maps.DeleteFunc(points, func(name string, _ int) bool { return name == "MTU55" || name == "ENG" || name == "SA7" }) // the chart has none
	if diff := cmp.Diff(want, points); diff != "" {
		t.Errorf("victory points (-want +got):\n%s", diff)
	}
}
