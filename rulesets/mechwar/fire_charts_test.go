package mechwar_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/rulesets/mechwar"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

func printedFireCharts(t *testing.T) *kit.Charts {
	t.Helper()
	k, err := kit.Open(mechwar.Ruleset().Components(), "mechwar/breakthrough", nil)
	if err != nil {
		t.Fatal(err)
	}
	return k.Charts
}

// wantCells compares a row with as much of it as the rulebook prints.
func wantCells(t *testing.T, name string, row []int, printed string) {
	t.Helper()
	words := map[string]int{"-": 0, "P": kit.Prohibited, "S": kit.Suppressed, "unlimited": kit.Unlimited}
	for i, word := range strings.Fields(printed) {
		want, err := strconv.Atoi(word)
		if err != nil {
			want = words[word]
		}
		if row[i] != want {
			t.Errorf("%s, cell %d: %d, want %s", name, i+1, row[i], word)
		}
	}
}

func TestTablesOfFireAreAsPrinted(t *testing.T) {
	c := printedFireCharts(t)
	type band struct {
		from, to int
		cells    string
	}
	for _, chart := range []struct {
		name  string
		table kit.Table
		bands []band
	}{
		{"[9.21]", c.MachineGuns, []band{{0, 4, "1 2 3 4 5"}, {5, 8, "0 1 2 3 4"}, {9, 10, "0 0 1 2 3"}}},
		{"[9.3]", c.Automatic, []band{{2, 2, "S S S S 1 2 2 2 2 2"}, {3, 3, "- S S S S 1 1 1 1"}}},
		{"[10.3] columns, from 0 for A", c.Columns, []band{{1, 1, "0 2 3 4 5 6 7 8"}}},
		{"[10.3] results", c.Hits, []band{{2, 2, "1 - - - - - 1 1 1"}}},
		{"[10.51]", c.HeavyGun, []band{
			{0, 0, "8 8 9  8 8 9  8 8 9  9 9 9  9 9 9"},
			{1, 1, "7 7 8  8 8 9  8 8 9  9 9 9  9 9 9"},
			{2, 2, "7 7 8  8 8 9  8 8 9  8 8 9  8 8 9"},
			{3, 5, "6 6 7  7 7 8  7 7 8  7 8 9  8 8 9"},
		}},
		{"[10.52]", c.MediumGun, []band{
			{0, 1, "5 4 3  5 4 3  6 5 4  7 6 5  8 7 6"},
			{2, 3, "4 2 1  5 3 2  5 4 3  6 5 4  7 6 5"},
			{4, 5, "3 1 P  3 2 1  5 3 1  5 4 2  6 5 3"},
			{6, 8, "2 0 P  2 1 P  2 1 P  3 2 P  4 3 P"},
		}},
		{"[11.3] improved TOW", c.Missiles["improved-tow"], []band{{0, 0, "P"}, {1, 2, "6"}, {3, 19, "7"}, {20, 21, "P"}}},
		{"[11.3] TOW", c.Missiles["tow"], []band{{0, 0, "P"}, {1, 2, "5"}, {3, 15, "7"}}},
		{"[11.41]", c.Rockets, []band{{0, 0, "5 3 2"}, {1, 1, "3 1 1"}, {2, 2, "1 P P"}}},
		{"[12.11]", c.VehicleLosses, []band{{-3, -3, "-3 -3 -2 -1"}, {-2, -1, "-3 -2 -1 -"}, {0, 0, "-3 -1 - -"}, {1, 1, "-2 -1 - -"}, {2, 2, "-2 - - -"}}},
		{"[12.21]", c.InfantryLosses, []band{{-9, 0, "-1"}, {1, 7, "-"}, {8, 20, "+1"}}},
	} {
		for _, b := range chart.bands {
			for row := b.from; row <= b.to; row++ {
				wantCells(t, chart.name+", row "+strconv.Itoa(row), chart.table.Row(row), b.cells)
			}
		}
	}
	for i, cells := range []string{"1 2 4 6 8", "0 1 2 4 5", "3 5 7 8 9"} {
		wantCells(t, "[10.22], row "+strconv.Itoa(i+1), c.HighExplosive[i], cells)
	}
}

func TestRangesOfObservationAreAsPrinted(t *testing.T) { // [7.17]
	c := printedFireCharts(t)
	wantCells(t, "still infantry", c.Observation[0][0][:], "3 1 1 1")
	wantCells(t, "moving infantry", c.Observation[0][1][:], "6 1 1 1")
	wantCells(t, "a still vehicle", c.Observation[1][0][:], "15 2 1 1")
	wantCells(t, "a moving vehicle", c.Observation[1][1][:], "unlimited 15 15")
	covers := map[terrain.Kind]kit.Cover{"clear": kit.Bare, "light-woods": kit.Thin, "rough-1": kit.Thin}
	for _, kind := range []terrain.Kind{"town", "heavy-woods", "rough-2", "rough-3", "trench", "fortification"} {
		covers[kind] = kit.Thick
	}
	for kind, want := range covers {
		if got := c.Terrain[kind].Cover; got != want {
			t.Errorf("%s has cover %d, want %d", kind, got, want)
		}
	}
}

func TestLossModifiersAreAsPrinted(t *testing.T) { // [12.3]
	c := printedFireCharts(t)
	printed := map[string]int{
		"seasoned": 2, "first-line": 1, "second-line": 0, "reserve": -1, "green": -2,
		"defilade-b": -1, "defilade": -2, "infantry-defilade": -1, "moving": -2, "stacked": 2, "column": 4, "smoke": -2, "silhouetted": 3,
		"suppressed-vehicle": -1, "suppressed-infantry": -2, "short-halt": -3, "class-3-on-hard": -3, "medium-on-hard": -1,
	}
	got := map[string]int{}
	for line, value := range c.Modifiers {
		got[kit.Modifier(line).String()] = value
	}
	for name, want := range printed {
		if value, found := got[name]; !found || value != want {
			t.Errorf("%s is %+d, want %+d", name, value, want)
		}
	}
	// Infantry under direct fire, infantry under shells, and vehicles.
	for kind, cells := range map[terrain.Kind]string{
		"clear": "0 +5 0", "devastated": "-6 -6", "town": "-4 -4 -1", "light-woods": "-2 +2 -2", "heavy-woods": "-2 +1 -3",
		"rough-1": "-1 +4 -1", "rough-2": "-1 +2 0", "rough-3": "-2 +1 -3", "fortification": "-5 -5 0",
	} {
		g := c.Terrain[kind]
		wantCells(t, string(kind), []int{g.OnInfantry, g.OnShelled, g.OnVehicle}, cells)
	}
}

func TestABetterColumnNeverHitsLessOftenOrLessHard(t *testing.T) {
	c := printedFireCharts(t)
	var lastHits, lastLosses int
	for column, letter := range kit.ColumnLetters {
		hits, losses := 0, 0
		for throw := range 36 {
			result := c.Hits.At(2+throw/6+throw%6, column)
			hits, losses = hits+min(1, result), losses+result
		}
		if hits < lastHits || losses <= lastLosses {
			t.Errorf("column %c hits %d times in 36 for %d, and the one before it %d for %d", letter, hits, losses, lastHits, lastLosses)
		}
		lastHits, lastLosses = hits, losses
	}
}
