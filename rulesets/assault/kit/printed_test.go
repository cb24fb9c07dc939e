package kit_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/rulesets/assault"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// printed has every value of a chart that the book gives: its section, the first words of its row,
// its column if that matters, and the field. Where the book gives half of a cell, the other is \d+.
var printed = []struct {
	section, row string
	column       int
	field        string
}{
	{"terrain", "slope", 4, "F"},    // [7.E.2]
	{"terrain", "woods", 0, "tall"}, // [10.B.2]
	{"terrain", "town", 0, "tall"},
	{"terrain", "town", 0, "roofs"}, // [10.B.1]
	{"terrain", "urban", 0, "roofs"},
	{"terrain", "woods", 0, "screens"},         // [13.A.4]
	{"terrain", "marsh", 0, "no-entrenchment"}, // [18]
	{"terrain", "woods", 0, "no-icm"},          // [19.D.2]
	{"terrain", "town", 0, "no-icm"},
	{"terrain", "urban", 0, "no-icm"},
	{"terrain", "marsh", 0, "no-icm"},
	{"terrain", "lake", 0, "no-icm"},
	{"defense", "woods", 1, `\d+/15`}, // [14.A]
	{"results", "odds", 0, "4:1"},     // [14.C]
	{"delays", "soviet", 4, "2"},      // [19.B.3]
	{"delays", "soviet", 5, "-"},      // [19.B.2]

	{"types", "M901", 0, "periscope"},    // [13.A.2]
	{"types", "T-80", 0, `armor=15-\d+`}, // [13.B.3]
	{"types", "T-80", 0, "front=laminate"},
	{"types", "M1", 0, "thermal"}, // [20.B.2]
	{"types", "M2", 0, "thermal"},
	{"types", "M3", 0, "thermal"},
	{"types", "M901", 0, "thermal"},
	{"types", "US-INF", 0, "thermal-missile"},

	{"fire", "M1 kp", 2, "2"}, // [12.D]
	{"fire", "M1 sa", 2, "2"},
	{"fire", "BMP-B api", 2, "2"},
	{"fire", "BMP-B msl", 2, "1"},
	{"fire", "US-INF tp", 2, "1"},
	{"fire", "US-INF msl", 2, "1"},
	{"fire", "US-INF sa", 2, "2"},
	{"fire", "T-80 kp", 9, `\d+:15`},   // [13.B.1]
	{"fire", "US-INF tp", 4, `\d+:17`}, // [13.B.3]
	{"fire", "US-INF tp", 5, `\d+:17`},
	{"fire", "M1 tp", 8, `3:\d+`}, // [13.C]
	{"fire", "M1 he", 3, "tp"},    // [23.A]

	{"indirect", "D-30", 0, "value=4"}, // [19.D.1]
	{"indirect", "D-30", 0, "max=6"},
	{"indirect", "M125", 0, "incendiary=4"}, // [19.D.3]
	{"indirect", "M109", 0, "incendiary=3"},
	{"indirect", "M109", 0, "guided"}, // [22.A]
}

func TestWhatIsPrintedIsMarkedSoAndNothingElseIs(t *testing.T) {
	t.Parallel()
	set, found := assault.Ruleset().Components(), make([]int, len(printed))
	for name := range set {
		file, err := set.Parse(name)
		must(t, err)
		for _, section := range file.Sections {
			for _, row := range section.Rows {
				for column, source := range row.Sources {
					if source.Origin == component.StandIn {
						continue
					}
					if i := printedAs(section.Name, row, column); i >= 0 && source.Origin == component.Printed {
						found[i]++
					} else {
						t.Error(row.Errorf("%q is marked %s, and the book does not give it", row.Fields[column], source.Origin))
					}
				}
			}
		}
	}
	for i, n := range found {
		if n != 1 {
			t.Errorf("%v is marked as printed %d times", printed[i], n)
		}
	}
}

func printedAs(section string, row component.Row, column int) int {
	for i, p := range printed {
		if p.section == section && strings.HasPrefix(row.Rest(0), p.row+" ") && (p.column == 0 || p.column == column) &&
			regexp.MustCompile("^"+p.field+"$").MatchString(row.Fields[column]) {
			return i
		}
	}
	return -1
}

// A cell's range comes from another row, so the marks alone do not hold these.
func TestThePrintedFiguresAreReadAtTheirRanges(t *testing.T) {
	t.Parallel()
	k := open(t, everything())
	m1, t80 := k.Counter("1A1"), k.Counter("1A4")
	if got := t80.Round(kit.KP).At(8).Penetration; got != 15 { // [13.B.1]
		t.Errorf("the T-80's KP penetrates %d at 8 hexes", got)
	}
	if tp, kp := m1.Round(kit.TP).At(6).Value, m1.Round(kit.KP).At(6).Value; tp != 3 || kp < tp || m1.Round(kit.IS).At(6).Value == 0 { // [13.C]
		t.Errorf("at 6 hexes the M-1 hits on %d with TP and %d with KP, or has no IS", tp, kp)
	}
	if got := m1.Round(kit.APERS).Reach(); got != 1500/250 { // [12.C.2]
		t.Errorf("APERS reaches %d hexes", got)
	}
	if t80.Front != (kit.Armor{Value: 15, Addition: 2}) { // [13.B.3]
		t.Errorf("the T-80's front is %+v", t80.Front)
	}
	if got := k.Column(32, 7).String(); got != "4:1" { // [14.C]
		t.Errorf("32 against 7 is %s", got)
	}
}

func TestTheCountersThatTheBookNamesAreThere(t *testing.T) {
	t.Parallel()
	k := open(t, everything())
	for name, want := range map[string]string{
		"2C1": "C1 1BN",                  // [3.B]
		"M3":  "M3 3BN", "1M2": "M2 2BN", // [3.B.1]
		"3S1":  "S1 1BN",                        // [3.B.2]
		"7AT3": "AT3 3BN",                       // [3.B.3]
		"TOC1": "TOC1 1BN",                      // [3.B.4]
		"HQE2": "HQE2 E2 2BN", "HQ2": "HQ2 2BN", // [3.B.5]
		"1AT-91": "AT91 91RGT", // [3.C.1]
	} {
		var chain []string
		if c := k.Counter(name); c != nil {
			for f := c.Company; f != nil; f = f.Parent {
				chain = append(chain, f.Name)
			}
		}
		if !slices.Equal(chain, strings.Fields(want)) {
			t.Errorf("%s is under %v, and should be under %s", name, chain, want)
		}
	}
	if us, soviet := k.Counter("HQ1").Jeep.Type.Name, k.Counter("HQ91").Jeep.Type.Name; us != "M151" || soviet != "UAZ-469" { // [4.C.3]
		t.Errorf("the jeeps are %s and %s", us, soviet)
	}
}
