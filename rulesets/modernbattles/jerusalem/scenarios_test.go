package jerusalem_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
	"github.com/umpire/umpire/rulesets/modernbattles/jerusalem"
)

// The orders of battle, typed from the rulebook: values and type, then each hex
// with its designation if one is printed. The types are those of 23.0.
const (
	// [23.12]
	israeliForces = `
6-4-8 armor 0614:1/Moshe 0610:2/Moshe
4-5-8 mechanized 0513:3/Moshe 2819:4/Moshe 2817:2/Ari 2816:3/Ari
3-4-6 infantry 0512:1/Aharon 0806:2/Aharon 1118:1/Zeev 1518:2/Zeev 1618:3/Zeev
3-4-6 infantry 2119:1/Moshik 2319:2/Moshik 2719:3/Moshik
7-4-8 armor 2716:1/Ari
4-4-6 paratroop 3013:1/Gur 3014:2/Gur 2914:3/Gur
2-4-6 infantry 2913:1/JB 3013:2/JB 3013:3/JB
2-1-8 armor 3013:Aaron
1-2-8 mechanized 2913:Yussi
0-3-9 garrison 2811:MS
1-2-4/2-8 artillery 0510 1318 2820 2815 0917 3015
4-2-6/1-6 artillery 0514 2917
2-1-4/1-7 artillery 1218 1519 2320 2916 3116`

	// [23.13], with 2912 for the printed 2942, and 3012 for 3/JB.
	jordanianForces = `
1-2-6 infantry 1008:1/Nth 1107:2/Nth 1106:3/Nth 1614:1/Cent 1917:2/Cent 2316:3/Cent
1-2-6 infantry 2809:1/27 2807:2/27 2908:3/27
1-3-6 infantry 1013:1/25 1414:2/25 0810:3/25
3-3-8 armor 0813:25+ 2808:27+ 2707:1/60 2606:2/60
1-1-6 infantry 0911:1/EC 2717:2/EC
0-2-0 garrison 2818:Lat 2715:RH 2812:AH
0-3-1 garrison 2912:1/JB 3012:2/JB 3012:3/JB
4-3-8 armor 1806:1/40 1907:2/40
2-5-8 mechanized 2006:3/40
2-3-8 mechanized 2706:3/60
2-1-6/2-8 artillery 1906:SP/40
1-2-4/2-8 artillery 2605:SP/60 2214
4-2-6/1-6 artillery 1012 2513 3109 3209
2-1-4/1-8 artillery 1010 1112 1914 2713 2610 3112`

	// [23.14] [23.24]
	uriBrigade = `
7-4-8 armor 0111:1/Uri 0111:2/Uri
4-5-8 mechanized 0111:3/Uri
4-2-6/1-6 artillery 0111`

	// [23.23]
	iraqiBrigade = `
4-3-8 armor 1103:1/IQ 1002:2/IQ
2-5-8 mechanized 1001:3/IQ 0902:4/IQ`
)

// opening returns a built-in scenario as it stands before its first order.
func opening(t *testing.T, name string) *mb.Board {
	t.Helper()
	game := jerusalem.Ruleset()
	rules, err := game.Open(game.Components(), "jerusalem/"+name, nil)
	if err != nil {
		t.Fatal(err)
	}
	position, _ := rules.Start()
	return position.(*mb.Board)
}

// counter is what the rulebook says of a unit.
type counter struct {
	Seat                    engine.Seat
	Hex, Values, Type, Name string
	Arrives                 int
	Deploys                 bool
}

// force reads an order of battle, each unit of which enters as `like` does.
func force(like counter, listing string) []counter {
	var counters []counter
	for line := range strings.Lines(strings.TrimSpace(listing)) {
		fields := strings.Fields(line)
		like.Values, like.Type = fields[0], fields[1]
		for _, unit := range fields[2:] {
			like.Hex, like.Name, _ = strings.Cut(unit, ":")
			counters = append(counters, like)
		}
	}
	return counters
}

func TestScenariosAreThePrintedOnes(t *testing.T) {
	common := slices.Concat(force(counter{Seat: "israel"}, israeliForces), force(counter{Seat: "jordan"}, jordanianForces))
	uriLater := force(counter{Seat: "israel", Arrives: 3}, uriBrigade)
	uriAtOnce := force(counter{Seat: "israel", Deploys: true}, uriBrigade)
	iraqis := force(counter{Seat: "jordan"}, iraqiBrigade)
	for _, want := range []struct {
		name           string
		first          engine.Seat
		turns          int
		commandControl bool
		forces         []counter
	}{
		{"historical", "israel", 8, true, slices.Concat(common, uriLater)},              // [23.15]
		{"non-historical", "israel", 10, true, slices.Concat(common, uriLater, iraqis)}, // [23.22] [23.25]
		{"jihad", "jordan", 10, false, slices.Concat(common, uriAtOnce, iraqis)},        // [23.31] [23.32] [23.34]
	} {
		t.Run(want.name, func(t *testing.T) {
			setup := opening(t, want.name).Setup()
			s := setup.Scenario
			if first := setup.Seat(s.First); first != want.first || s.Turns != want.turns || s.Uses("command-control") != want.commandControl {
				t.Errorf("%s moves first, for %d turns, with command control %t; want %s, %d and %t",
					first, s.Turns, s.Uses("command-control"), want.first, want.turns, want.commandControl)
			}
			unmatched := slices.Clone(want.forces)
			for _, c := range setup.Counters {
				got := counter{setup.Seat(c.Side), c.Start.String(), c.Values, string(c.Type), c.Name, c.Arrives, c.Deploys}
				unnamed := got
				unnamed.Name = ""
				if i := max(slices.Index(unmatched, got), slices.Index(unmatched, unnamed)); i >= 0 {
					unmatched = slices.Delete(unmatched, i, i+1)
				} else {
					t.Errorf("%+v is not in the rulebook", got)
				}
			}
			if len(unmatched) > 0 {
				t.Errorf("missing: %+v", unmatched)
			}
		})
	}
}

func TestSpecialRulesFallOnThePrintedUnits(t *testing.T) {
	got := map[string][]string{}
	for _, c := range opening(t, "non-historical").Setup().Counters {
		for _, trait := range []string{"company", "city-brigade", "counts-double"} {
			if c.Has(trait) {
				got[trait] = append(got[trait], c.Name)
			}
		}
		if brigade := c.Trait("reserve"); brigade != "" {
			got[brigade] = append(got[brigade], c.Name)
		}
	}
	want := map[string][]string{
		"company":       {"Aaron", "Yussi"},                // [11.3]
		"city-brigade":  {"1/JB", "2/JB", "3/JB"},          // [20.2]
		"counts-double": {"MS"},                            // [23.16]
		"40th":          {"1/40", "2/40", "3/40", "SP/40"}, // [21.21]
		"60th":          {"1/60", "2/60", "3/60", "SP/60"},
		"Iraqi":         {"1/IQ", "2/IQ", "3/IQ", "4/IQ"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}
