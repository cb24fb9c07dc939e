package kit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
	"github.com/umpire/umpire/rulesets/mechwar/sandtable"
)

// Each line is as printed: the rolls that cost no step or vehicle, then one, two and so on.
func TestPrintedMineCharts(t *testing.T) {
	k := open(t, "first-contact")
	for _, line := range []struct {
		name   string
		table  kit.Table
		column int
		rolls  [][]int
	}{
		{"artillery on infantry [19.36]", k.MinesOnInfantry, 0, [][]int{{2, 3, 4, 5, 8, 9, 10}, {6, 7, 12}, {11}}},
		{"hasty on infantry [19.36]", k.MinesOnInfantry, 1, [][]int{{7}, {5, 6, 8}, {9, 10, 11, 12}, {2, 3, 4}}},
		{"defensive on infantry [19.36]", k.MinesOnInfantry, 2, [][]int{{7}, {2, 9, 11, 12}, {4, 8, 10}, {3, 5, 6}}},
		{"barrier on infantry [19.36]", k.MinesOnInfantry, 3, [][]int{{11, 12}, {4, 8}, {2, 3, 5, 9}, {6, 7, 10}}},
		{"artillery on others [19.37]", k.MinesOnVehicles, 0, [][]int{{2, 3, 4, 5, 8, 9, 10}, {6, 7, 12}, {11}}},
		{"artillery on tanks [19.37]", k.MinesOnVehicles, 1, [][]int{{7}, {5, 6, 8}, {9, 10, 11, 12}, {3, 4}, {2}}},
		{"hasty on others [19.37]", k.MinesOnVehicles, 2, [][]int{{2}, {7}, {4, 8, 10}, {3, 5, 6}, {9, 11}, {12}}},
	} {
		for lost, rolls := range line.rolls {
			for _, dice := range rolls {
				if got := line.table.At(dice, line.column); got != lost {
					t.Errorf("%s: a %d costs %d, and should cost %d", line.name, dice, got, lost)
				}
			}
		}
	}
	for dice := 2; dice <= 12; dice++ {
		if k.MinesOnVehicles.At(dice, 3) == 0 {
			t.Errorf("a %d spares tanks in a hasty minefield, for which the chart has no such result [19.37]", dice)
		}
	}
	if want := []int{0, 6, 5, 4}; !slices.Equal(k.PlowDamage[:], want) {
		t.Errorf("plows are wrecked from %v, and should be from %v [19.52]", k.PlowDamage, want)
	}
}

func openWorks(t *testing.T, rows string, options ...string) (*kit.Kit, error) {
	t.Helper()
	files, err := sandtable.Files(map[string]string{
		"map":      "river 0101-0201 0102-0202\nditch 0301-0401\ncanal 0601 0602 0603\nbridge 0105-0205 Old",
		"position": "blue B1 TANK 3 0909\nred R1 TANK 3 1010", "scenario": rows,
	})
	if err != nil {
		t.Fatal(err)
	}
	return kit.Open(files, kit.Game+"/story", options)
}

func TestFaultyWorksAreRefused(t *testing.T) {
	for rows, want := range map[string]string{
		"places red":                                          "places SEAT DATA",
		"places green hasty=1":                                "green",
		"places red hasty=100":                                "from 0 to 99",
		"places red moats=1":                                  `"moats" is unknown here`,
		"places red hasty=1 in":                               "places SEAT DATA",
		"places red hasty=1\nplaces red gaps=1":               "put all its works in one",
		"minefield red hasty":                                 "minefield SEAT KIND AREA",
		"minefield red deep 0505":                             `"deep" is unknown here`,
		"minefield green hasty 0505":                          "green",
		"minefield red hasty 0602":                            "0602 is water",
		"minefield red hasty 0505\nminefield blue dummy 0505": "has a minefield already",
		"ditch-mines all":                                     "ditch-mines",
		"river wide 0101-0202":                                `"wide" is unknown here`,
		"river large":                                         "river WIDTH AREA",
		"bridge":                                              "bridge HEX-HEX",
		"bridge 0101-9999":                                    "9999",
		"bridge 0505-0506":                                    "no river, ditch or canal runs between 0505 and 0506",
		"bridge 0501-0503":                                    "no river, ditch or canal runs between",
		"bridge 0101-0201 class=5":                            "from 0 to 4",
		"bridge 0101-0201 charged=green":                      `"green" is unknown here`,
		"bridge 0101-0201\nferry 0201-0101 of=red":            "remove one",
		"ferry 0101-0201":                                     "this row lacks of",
		"ferry 0301-0401 of=red":                              "no river or canal runs between",
		"cleared":                                             "cleared AREA",
		"cleared 0505":                                        "0505 has no canal escarpment",
		"no-bridges":                                          "no-bridges AREA",
		"ranged red 0 0101-0202":                              "1 to 9",
		"ranged green 5 0101-0202":                            "green",
	} {
		if _, err := openWorks(t, rows); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, and should say %q", rows, err, want)
		}
	}
}

func TestCrossingsTurnOnTheirRules(t *testing.T) {
	for rows, want := range map[string]bool{
		"": false, "minefield red hasty 0505": false, "bridge 0301-0401": true, "ferry 0502-0703 of=red": true, "places red bridges=1": true,
	} {
		if k, err := openWorks(t, rows); err != nil {
			t.Error(err)
		} else if k.Uses(kit.OptionRiverCrossing) != want {
			t.Errorf("with %q the rules of river crossing [24.0] should be on: %t", rows, want)
		}
	}
}

func TestTheMinesOptionLeavesAScenariosOwnAllotment(t *testing.T) {
	k, err := openWorks(t, "side blue defilade\nside red defilade\nplaces red barrier=1", kit.OptionMines)
	if err != nil {
		t.Fatal(err)
	}
	if blue, red := k.Works.Allotments[0].Mines, k.Works.Allotments[1].Mines; blue[kit.HastyMines] == 0 || red != [...]int{0, 0, 0, 1, 0} {
		t.Errorf("blue has %v and red %v [19.1]", blue, red)
	}
}

func TestTheSweetwaterCanalIsASmallRiver(t *testing.T) {
	k := open(t, "gazelle")
	for row := 1; row <= 34; row++ {
		west, _ := hex.Parse(fmt.Sprintf("08%02d", row))
		east, _ := hex.Parse(fmt.Sprintf("09%02d", row))
		if !k.Navigable(west, east) || k.WidthAt(west, east) != kit.SmallRiver {
			t.Errorf("no small river runs between %s and %s [201.25]", west, east)
		}
	}
}

func TestTheBridgeheadHasItsFerryAndGaps(t *testing.T) {
	k := open(t, "africa")
	squads := slices.DeleteFunc(slices.Clone(k.Counters), func(c *kit.Counter) bool { return !c.Engineer })
	got := fmt.Sprint(k.Works.Crossings[0].Banks, k.Works.Crossings[0].Ferry.Seat, k.Works.Cleared, len(squads))
	if want := "[1224 1425]israel[1425 1426] 6"; got != want {
		t.Errorf("the ferry, its side, the gaps and the squads are %s, and should be %s [208.76]", got, want)
	}
}
