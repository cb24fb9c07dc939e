package kit_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/rulesets/assault"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

const ownID = kit.Game + "/own"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// own returns the built-in files, and a scenario of some rows.
func own(rows string) component.Set {
	return assault.Ruleset().Components().With(component.Set{"scenario_own.txt": "[scenario own]\nsource stand-in a test\n" + rows})
}

// everything has a scenario with all the counters.
func everything() component.Set {
	return own("title All\nturns 1\nmaps a\nregiment 91 4 5 6 7 8\nzone west 0101-0122\nzone east 3201-3222\n" +
		"force us 1-6 1 west 1BN 2BN 3BN\nforce soviet 1-6 1 east 91RGT\n")
}

func open(t *testing.T, files component.Set) *kit.Kit {
	t.Helper()
	k, err := kit.Open(files, ownID, nil)
	must(t, err)
	return k
}

// sound is a scenario with a row of every kind.
const sound = `title Sound
turns 4
maps a
regiment 91 4 5 6 7 8
side soviet off-board=1 exit=2 timetable
side us entrenchments=2
multipliers us 1.5 1.4 1.3 1.2 1.1 0.5
zone east 3201-3222
zone line 0901-1222
zone pond 2203
objective erlenau us 20
objective 0505+1 none 5
force soviet 1-6 1 east HQ6 A6 M6 OP91 dummies=1
force soviet 2,4-5 2 east 1A4 dummies=2
force us 1-6 0 line HQA2 1A2 OPA2 1M2 dummies=1
guns soviet 1-3 G1 D-30 behind=16 level=army op=OP91 ready=2
guns us 1-6 G2 M109
`

func TestAScenarioIsReadAsItIsWritten(t *testing.T) {
	t.Parallel()
	k := open(t, own(sound))
	soviet, us, g1, mortar := k.Sides[0], k.Sides[1], k.Battery("g1"), k.Battery("1M6")
	turns := func(name string) (turns []int) {
		for _, force := range k.Counter(name).Forces {
			if turns = append(turns, -1); force != nil {
				turns[len(turns)-1] = force.Turn
			}
		}
		return turns
	}
	for want, got := range map[string][]any{
		"1 2 true 32 [10 10 10 10 10 10]":                   {soviet.OffBoard, soviet.Exit, soviet.Timetable, soviet.Home, soviet.Multipliers}, // [24.D]
		"2 false 1 [15 14 13 12 11 5]":                      {us.Entrenchments, us.Timetable, us.Home, us.Multipliers},                         // [24.E]
		"Erlenau 20 true 7 true":                            {k.Objectives[0].Name, k.Objectives[0].Points, k.Objectives[0].Holder == us, len(k.Objectives[1].Hexes()), k.Objectives[1].Holder == nil},
		"[-1 2 -1 2 2 -1] [1 1 1 1 1 1]":                    {turns("1A4"), turns("3A6i")}, // [24.B]
		"[1 1 1 1 1 1] [-1 2 -1 2 2 -1] [0 0 0 0 0 0]":      {turns("Z1"), turns("Z3"), turns("Z4")},
		"16 2 army OP91 [true true true false false false]": {g1.Behind, g1.Ready, g1.Level, g1.OP, g1.Present}, // [24.C]
		"battalion OPM6 1M6v":                               {mortar.Level, mortar.OP, mortar.Unit.Carrier},     // [19.B.3]
		"12 10 8":                                           {k.Formation("A6").Morale(), k.Formation("A4").Morale(), k.Counter("HQ6").Company.Morale()},
		// Every headquarters is kept for its rating [4.B.2], and no other counter that no level has.
		"HQ8 true": {k.Counter("HQ8"), k.Counter("1A8") == nil},
	} {
		if got := strings.TrimSpace(fmt.Sprintln(got...)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if !strings.Contains(k.StandIns, "stand-ins in the map, the forces and the charts") {
		t.Errorf("the stand-ins are owned up to as %q", k.StandIns)
	}
}
