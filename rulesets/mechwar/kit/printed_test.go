package kit_test

import (
	"slices"
	"testing"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// printedFacts has what the book says of each scenario, in the words of factsOf. An Arab
// unit's number here is the book's plus four.
var printedFacts = map[string][]string{
	"tasa": {
		"16 turns, day, egypt first",                                                                     // [208.11]
		"egypt: attacks preplots", "egypt guns: 1 medium howitzer battalion, 3 light howitzer battalion", // [208.12]
		"israel: defilade no-morale no-shell", "israel guns: 3 light howitzer battery", // [208.13] [208.16]
		"egypt wins: control in 5518", "israel sets up first", "no smoke", "1BN lacks 4 of 27 tanks", // [208.14] [208.15]
		"egypt has 5BDE 5BN 6BN 7BN", "5BDE rated E", "5BN rated F", "6BN rated F", "7BN rated F", "7BN of 5BDE", // [207.0]
		"israel garrisons: 1406 1427", // [208.0]
	},
	"ferry": {
		"24 turns, day, israel first",                                                                   // [208.21]
		"israel: attacks defilade preplots no-morale no-shell", "israel guns: 2 light howitzer battery", // [208.22]
		"egypt: defilade preplots", "egypt guns: 2 medium howitzer battalion, 4 light howitzer battalion", // [208.23]
		"egypt 100: keep-ferry in 1324", "egypt 100: exit by the east edge", "israel 500: enter in 1424", // [208.24]
		"egypt sets up first", "egypt has commandos", // [208.25]
		"israel tanks in platoons of [2]", "egypt ferry in 1324 to 1424", "egypt morale [1]", "no smoke", // [208.26]
	},
	"breakthrough": {
		"15 turns, day, egypt first",                                                                     // [208.31]
		"egypt: attacks preplots", "egypt guns: 2 light howitzer battalion, 2 light howitzer battery x1", // [208.32] [208.36]
		"israel: defilade", "israel guns: 1 light howitzer battery", // [208.33]
		"egypt 300: clear between 5401 and 5634", "israel 300: clear between 5401 and 5634", "israel sets up first", // [208.34] [208.35]
		"2BN rated B", "2BN enters turn 8 between 4201 and 6101", "3BN rated C", "1BDE rated C", // [208.37]
		"3BN enters turn 10 between 4334 and 6134", "1BDE enters turn 10 between 4334 and 6134",
		"israel enters turn 8 between 4201 and 6101", "israel enters turn 10 between 4334 and 6134",
	},
	"column": {
		"20 turns, day, egypt first", "egypt: attacks defilade preplots", // [208.41] [208.42]
		"egypt guns: 2 medium howitzer battalion, 3 light howitzer battalion, 3 light howitzer battalion x2 resting",
		"israel: defilade shift-2", "israel guns: 2 light howitzer battery", // [208.43]
		"egypt wins: control in 5518", "israel sets up first", // [208.44] [208.45]
		"no smoke", "israel missiles: [tow]", "egypt screen west: 10 missile-1 of 3", "egypt screen west: 10 gun-1 of 2", // [208.46]
		"israel aircraft: 2 F4 from turn 2 [bombs]", // [208.47]
	},
	"gazelle": {
		"15 turns, full, israel first", "israel: attacks defilade", "israel guns: 2 light howitzer battery", // [208.51] [208.52]
		"egypt guns: ", "israel exits from 0501", "israel sets up first", // [208.53] [208.54] [208.55]
		"israel places 0 bridges, 1 ferries, 3 gaps, 0 ramps", "no smoke", "9BN is green", "4 bridges", // [208.56]
		"5BN is 5A 5B", "5BN enters turn 3 between 1501 and 2901", "6BN is 6A", "6BN enters turn 3 between 1534 and 3334", // [208.57]
		"9BN rated H", "9BN enters turn 3 in 0501 in column",
		"egypt enters turn 3 between 1501 and 2901", "egypt enters turn 3 between 1534 and 3334", "egypt enters turn 3 in 0501 in column",
	},
	"chinese-farm": {
		"20 turns, day, israel first", "israel enters turn 1 between 6101 and 6134", "israel guns: ", // [208.61] [208.62]
		"egypt guns: 1 medium howitzer battalion, 2 light howitzer battalion",     // [208.63]
		`israel wins: unseen in the region "akavish road"`, "egypt sets up first", // [208.64] [208.65]
		"israel aircraft: 2 F4 preplotted [bombs smart-bombs missiles mavericks]", // [208.66]
		"egypt screen west: 3 missile-1 of 3", "egypt screen west: 6 gun-1 of 2",
		"israel: attacks preplots", "egypt: defilade", // [208.63] [208.65]
	},
	"africa": {
		"15 turns, day, israel first", "israel guns: 1 medium howitzer battery, 3 light howitzer battery", // [208.71] [208.72]
		"egypt: defilade", "egypt guns: ", // [208.73]
		"israel exits between 0101 and 0801", "egypt 500: sink-ferry in 1325", "egypt sets up first", // [208.74] [208.75]
		"israel ferry in 1325 to 1425", "israel has 6 engineers", "cleared [1425 1426]", "4 bridges", "israel: defilade preplots shift-2", // [208.76]
		"5BN enters turn 1 between 0101 and 1201", "6BN enters turn 1 between 0101 and 1201", "7BN enters turn 1 between 0134 and 1234", // [208.77]
		"5BDE rated D", "5BN rated D", "6BN rated D", "7BN rated D", "4BN of none",
		"egypt enters turn 1 between 0101 and 1201", "egypt enters turn 1 between 0134 and 1234",
		"israel aircraft: 1 F4 preplotted [bombs smart-bombs missiles mavericks], 3 A4 preplotted [bombs smart-bombs missiles mavericks]",
	},
	"purple-line": {
		"15 turns, quarter, syria first", "syria enters turn 1 between 6101 and 6134", // [209.11] [209.12]
		"syria guns: 1 medium howitzer battalion, 2 light howitzer battalion",
		"israel: defilade", "israel guns: 2 light howitzer battery", // [209.13]
		"syria wins: occupy between 0101 and 3734", "israel sets up first", "syria: attacks preplots", // [209.14] [209.15]
		"no smoke", "israel garrisons: 5104 5109 5216 5124 5130", "2 bridges", "the ditch is mined", // [209.16] [209.0] [210.15]
		"israel places 0 bridges, 0 ferries, 0 gaps, 6 ramps", "israel ramps add 5 between 4801 and 5834",
		"syria has 5BDE 5BN 6BN 7BN 5ENG", "5BDE rated F", "5BN rated F", "6BN rated G", "7BN rated G", // [207.0]
	},
	"tapline": {
		"15 turns, quarter, syria first", "syria enters turn 1 in 3334 or 3734 in column", "syria: attacks", "syria guns: ", // [209.21] [209.22]
		"israel: defilade", "israel guns: ", "syria wins: exit by the north edge", "israel sets up first", // [209.23] [209.24] [209.25]
		"bounds between 2501 and 4134", "5BN is road-bound", "6BN is road-bound", "1BN is 1A", "1BN may ambush", // [209.26]
	},
	"yehudia": {
		"20 turns, day, israel first", "israel enters turn 1 between 1801 and 3901 in column", "israel guns: 2 light howitzer battery", // [209.31] [209.32] [209.35]
		"syria enters turn 2 between 1834 and 3934", "syria guns: 1 medium howitzer battalion, 3 light howitzer battalion", // [209.33]
		"syria: attacks", "syria wins: exit by the north edge", "bounds between 1801 and 3934", "no smoke", // [209.34] [209.36]
	},
	"deepest": {
		"20 turns, day, syria first", "syria: attacks", "syria guns: ", "israel: defilade", "israel guns: ", // [209.41] [209.42] [209.43]
		"syria wins: occupy between 0101 and 0734", "israel sets up first", "smoke allowed", // [209.44] [209.45] [209.46]
		"2BN rated B", "2BN enters turn 4 in 0129 in column", "3BN rated B", "3BN enters turn 10 in 0129 in column", // [209.47]
		"israel enters turn 4 in 0129 in column", "israel enters turn 10 in 0129 in column",
	},
	"hushniya": {
		"20 turns, day, israel first", "israel: attacks", "israel guns: 2 medium howitzer battery, 3 light howitzer battery", // [209.51] [209.52]
		"syria: defilade", "syria guns: 2 medium howitzer battalion, 3 light howitzer battalion", // [209.53]
		"israel wins: occupy in or next to 5104 or 5109 or 5216 or 5124 or 5130", "syria sets up first", // [209.54] [209.55]
		"no smoke", "2 bridges", "the ditch is clear", // [209.56]
		"israel places 5 bridges, 0 ferries, 0 gaps, 0 ramps", "syria places 5 bridges, 0 ferries, 0 gaps, 0 ramps",
	},
	"kuneitra": {
		"20 turns, day, israel first", "israel: attacks defilade preplots", "israel guns: 2 medium howitzer battery, 3 light howitzer battery", // [209.61] [209.62]
		"syria: defilade", "syria guns: 1 medium howitzer battalion, 3 light howitzer battalion", // [209.63]
		"israel wins: occupy between 5301 and 6134", "syria sets up first", // [209.64] [209.65]
		"israel places 5 bridges, 0 ferries, 0 gaps, 0 ramps", "syria places 5 bridges, 0 ferries, 0 gaps, 0 ramps", "the ditch is clear", // [209.66]
		"syria screen east: 6 gun-1 of 2", "syria screen east: 3 missile-1 of 3",
		"israel aircraft: 2 MIRAGE preplotted [bombs], 1 F4 preplotted [bombs]", // [209.67]
	},
}

func TestEachScenarioIsAsPrinted(t *testing.T) {
	for id, want := range printedFacts {
		got := factsOf(open(t, id))
		all := slices.Concat(got.facts, got.special)
		for _, fact := range want {
			if !slices.Contains(all, fact) {
				t.Errorf("%s: it is not so that %q, of %q", id, fact, all)
			}
		}
		for _, fact := range distinct(got.special) {
			if !slices.Contains(want, fact) {
				t.Errorf("%s: the book does not say that %q", id, fact)
			}
		}
	}
}

// edgeOf returns the column in which a line of some runs of hexes crosses a row. It goes straight on past its end.
func edgeOf(row int, runs ...hex.Hex) int {
	last := slices.IndexFunc(runs, func(h hex.Hex) bool { return row <= h.Row() })
	if last < 0 {
		last = len(runs) - 1
	}
	return runs[last].Column()
}

func inBridgehead(column, row int) bool {
	rows, found := map[int][2]int{7: {19, 26}, 8: {18, 26}, 9: {18, 27}, 10: {17, 27}, 11: {17, 28}, 12: {16, 28}}[column]
	return found && rows[0] <= row && row <= rows[1] || column == 6 && (row == 19 || row == 20 || row == 25)
}

func TestEachForceSetsUpOnItsPrintedGround(t *testing.T) {
	ground := map[string]func(column, row int) bool{
		"tasa egypt":          func(c, _ int) bool { return c <= 20 },                                                  // [208.12]
		"tasa israel":         func(c, _ int) bool { return c >= 31 },                                                  // [208.13]
		"ferry israel":        func(c, _ int) bool { return c >= 42 },                                                  // [208.22]
		"ferry egypt":         func(c, _ int) bool { return c <= 30 },                                                  // [208.23]
		"breakthrough egypt":  func(c, _ int) bool { return c <= 29 },                                                  // [208.32]
		"breakthrough israel": func(c, _ int) bool { return c >= 38 },                                                  // [208.33]
		"column egypt":        func(c, r int) bool { return c <= edgeOf(r, 3207, 3319, 3423, 3524, 3628, 3729, 3833) }, // [208.42]
		"column israel":       func(c, r int) bool { return c >= edgeOf(r, 4221, 4322, 4423, 4526, 4730, 4833) },       // [208.43]
		"gazelle israel":      func(c, r int) bool { return 14 <= c && c <= 25 && 7 < r && r <= 34-7 },                 // [208.52]
		"chinese-farm egypt":  func(c, r int) bool { return r <= 20 && c < 45 },                                        // [208.63]
		"africa 1BN":          func(c, r int) bool { return inBridgehead(c, r) || c >= 14 },                            // [208.72]
		"africa israel":       func(c, _ int) bool { return c >= 14 },
		"africa 1ENG":         func(c, r int) bool { return c == 12 && r == 24 || c == 14 && r == 25 }, // [208.76]
		"africa egypt":        func(c, r int) bool { return c < 13 && !inBridgehead(c, r) },            // [208.73]
		"purple-line 1BN":     func(c, _ int) bool { return c <= 53 },                                  // [209.13]
		"tapline israel":      func(c, r int) bool { return r <= 26 && 24 < c && c < 42 },              // [209.23]
		"deepest syria":       func(c, _ int) bool { return c > 40 },                                   // [209.42]
		"deepest israel":      func(c, _ int) bool { return c <= 27 },                                  // [209.43]
		"hushniya israel":     func(c, _ int) bool { return 9 <= c && c <= 27 },                        // [209.52]
		"hushniya syria":      func(c, _ int) bool { return c >= 35 },                                  // [209.53]
		"kuneitra israel":     func(c, _ int) bool { return c <= 24 },                                  // [209.62]
		"kuneitra syria":      func(c, _ int) bool { return c >= 25 },                                  // [209.63]
	}
	for id := range printedFacts {
		k := open(t, id)
		for _, f := range k.Forces {
			whose := id + " " + f.Name
			if ground[whose] == nil {
				whose = id + " " + string(f.Side.Seat)
			}
			switch allows := ground[whose]; {
			case f.Arrives > 0 || f.Name == "1GAR":
			case allows == nil:
				t.Errorf("%s: the book has no ground for %s", id, f.Name)
			default:
				for i := range k.Map.Size() {
					if h := k.Map.Hex(i); k.Passable(h) && f.Area.Contains(h) != allows(h.Column(), h.Row()) {
						t.Errorf("%s: %s is wrong about %s", id, f.Name, h)
						break
					}
				}
			}
		}
	}
}

func TestEveryScenarioKeepsTheRulesOfItsFront(t *testing.T) {
	tanks := map[string][]string{"egypt": {"T55"}, "syria": {"T55", "T62"}}
	for id := range printedFacts {
		k := open(t, id)
		sinai := k.SideOf("egypt") != nil
		tanks["israel"] = map[bool][]string{true: {"M60"}, false: {"CENT"}}[sinai]
		garrisons := 0
		for _, c := range k.Counters {
			if c.Class == kit.Tank && !slices.Contains(tanks[string(c.Force.Side.Seat)], c.Type.Name) { // [208.0] [209.0]
				t.Errorf("%s: %s is a %s", id, c.Name, c.Type.Name)
			}
			if c.Force.Ammunition != 3 { // [206.12]
				t.Errorf("%s: %s starts with ammunition %d", id, c.Name, c.Force.Ammunition)
			}
			if c.Type.Name == "GARR" && c.Full == 3 {
				garrisons++
			}
		}
		if want := map[string]int{"tasa": 2, "purple-line": 5}[id]; garrisons != want { // [210.15]
			t.Errorf("%s has %d garrisons, not %d", id, garrisons, want)
		}
		for _, side := range k.Sides {
			if east := side.Seat == "syria" || side.Seat == "israel" && sinai; side.Guns != map[bool]kit.Edge{true: kit.East, false: kit.West}[east] {
				t.Errorf("%s: the guns of %s are to the %s", id, side.Name, side.Guns)
			}
			// [205.11] [205.12] [205.21] [205.22] [205.24]
			if israel := side.Seat == "israel"; side.Spacing != map[bool]int{true: 4, false: 2}[israel] || side.Bounding != israel || side.Detaches != israel {
				t.Errorf("%s: %s has spacing %d, bounding overwatch %t, and detachments %t", id, side.Name, side.Spacing, side.Bounding, side.Detaches)
			}
			brigade := slices.ContainsFunc(k.Counters, func(c *kit.Counter) bool { return c.Force.Side == side && c.Class == kit.BrigadeHQ })
			if k.Finds(side) != (side.Seat == "egypt" && brigade) || k.Jams(side) { // [208.0] [210.7]
				t.Errorf("%s: %s finds %t, and jams %t", id, side.Name, k.Finds(side), k.Jams(side))
			}
		}
	}
}

// The road is one unbroken stretch between the two ends that the book gives [208.64].
func TestTheAkavishRoadRunsBetweenItsEnds(t *testing.T) {
	k := open(t, "chinese-farm")
	road := k.Victory.Win.Area
	for _, h := range road.Hexes() {
		links := slices.DeleteFunc(slices.Clone(k.Map.Neighbors(h)), func(next hex.Hex) bool {
			side, _ := h.Toward(next)
			return !road.Contains(next) || !k.Map.Has(h, side, terrain.Road)
		})
		if end := h == 6118 || h == 3422; len(links) != map[bool]int{true: 1, false: 2}[end] {
			t.Errorf("%s leads to %v", h, links)
		}
	}
}
