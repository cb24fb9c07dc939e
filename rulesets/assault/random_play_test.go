package assault_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/assault"
	"github.com/umpire/umpire/rulesets/assault/kit"
	"github.com/umpire/umpire/rulesets/assault/sandtable"
)

var randomGames = flag.Int("random-games", 16, "how many games of random orders are played")

// crowdedMap has a little of everything on a field of 10 by 7, from the set-up on.
func crowdedMap(random *rand.Rand) map[string]string {
	ground := "size 10 7\nroad 0104 0204 0304 0404 0504 0604 0704 0804 0904 1004\nriver 0502-0602 0503-0603\nbridge 0504-0604 Ford\nstream 0406-0506 0506-0606\n" +
		"trail 0302 0402 0502\nregion village 0504 0505\n"
	for _, i := range random.Perm(70)[:22] {
		kinds := []string{"town", "woods", "woods", "urban", "marsh", "lake", "height 1", "height 2"}
		ground += fmt.Sprintf("%s %s\n", kinds[random.IntN(len(kinds))], hex.At(1+i/7, 1+i%7))
	}
	return map[string]string{
		"map": ground, "start": "phase=set-up", "options": kit.OptionGuided + " " + []string{kit.OptionAmmunition, kit.OptionScarceAmmunition}[random.IntN(2)],
		"position": `us HQ1 STAFF 1 0204
us HQ1v HULK 1 -
us HQ1j JEEP 1 -
us TOC1 HULK 1 0303
us HQA1 TANK 1 0404
us 1A1 HEAVY 2 0403
us 2A1 TANK 2 0405
us HQB1 STAFF 1 0304
us 1B1 IFV 2 0404
us 1B1i INF 2 -
us 2B1 IFV 2 - turn=2
us 2B1i INF 2 -
us 1AT1 TOW 1 0305
us 1S1 SCOUT 1 0404
us 1M1 SPG 2 0204
us dummy 0404
us dummy - turn=1
soviet HQ91 STAFF 1 0904
soviet HQ91j JEEP 1 -
soviet TOC91 HULK 1 0904
soviet HQ4 TANK 1 0704
soviet 1A4 TANK 2 0703
soviet 2A4 TANK 2 0705
soviet 3A4 TANK 2 - turn=1
soviet HQ6 STAFF 1 0804
soviet 1A6 IFV 2 0704
soviet 1A6i INF 2 -
soviet 2A6 HULK 2 0704
soviet 2A6i INF 2 -
soviet 1AT6 GUN 1 0804
soviet 1AT6v TRUCK 1 -
soviet 1M6 MORTAR 2 0904
soviet 1M6v TRUCK 2 -
soviet OPM6 MEN 1 0804
soviet dummy 0704
`,
		"scenario": "turns 4\nside soviet off-board=3 entrenchments=1 exit=2 timetable\nside us off-board=2 entrenchments=2 exit=1\nobjective village none 10\n" +
			"guns soviet 1-6 G1 FIELD level=regiment\nguns soviet 4-6 G2 FIELD level=division ready=2\nguns us 1-6 G3 SPG behind=4\n",
	}
}

// In these U is one of the author's names, E one of the enemy's, H any hex, N one next to the last that
// was named, X one with an enemy counter, and G his artillery.
var randomOrders = strings.Split(`move U N|move U N|move U H|move U N N|move U U N|move U toward H|move U toward H on contact halt|move U H on fire fall back|`+
	`move U toward X stacked|move U X|move U X|move U toward H drill|move U toward X drill|move U N facing H|move U toward H facing X|exit U H|exit U|`+
	`formation U march|formation U combat|formation U combat facing H|cover U|cover U facing H|face U H|entrench U|mount U|mount U|mount U in U|dismount U|limber U|`+
	`dummy U N|dummy Z1 N|dummy Z2 H|dummy Z3 H|toc U plan|toc U execute|toc U command|rally U|rally U facing H|attach U to U|replace U|replace U with U|`+
	`deploy U N|place entrenchment N|place entrenchment H|place off H|designate U|if H is enemy then move U H else cover U|if U is shaken then rally U|`+
	`fire U at E|fire U at X|fire U at X with is|fire U at X E with missile shots 1|fire U none|fire U default|`+
	`plot G H|plot G X|plot G X max|plot G X icm|plot G X clgp|plot G H N smoke|plot G X incendiary facing H|plot G H turn 3|plot G none|plot G emplace|plot abort|`+
	`standing fire for U hold|standing fire odds 0|standing fire with is kp sa|standing fire for U at infantry any arc H H|standing contact halt|standing roofs never|`+
	`standing targets when turn = 2 ask|standing plot when turn = 3 ask|standing targets default|standing clear|default|sight H|sight H X|odds X|odds E with U|reach U|reach E`, "|")

func scribbler(seed int) *playtest.Scribbler {
	return &playtest.Scribbler{Rand: rand.New(rand.NewPCG(uint64(seed), 1)), Forms: randomOrders, Accepted: map[string]bool{}, Slots: slots, Locate: func(v engine.View, name string) hex.Hex {
		b := v.Position().(*assault.Board)
		if c := b.Counter(name); c != nil {
			return b.Units[c.ID-1].Hex
		}
		return hex.None
	}}
}

func slots(v engine.View) map[string][]string {
	b, slots := v.Position().(*assault.Board), map[string][]string{"X": {"0504"}}
	for _, u := range b.Units {
		if u.Side.Seat != v.Seat() {
			if slots["E"] = append(slots["E"], u.Name); u.Up {
				slots["X"] = append(slots["X"], u.Hex.String(), u.Hex.String())
			}
		} else if slots["U"] = append(slots["U"], u.Name); u.Company != nil && u.Company.Level == kit.Company {
			slots["U"] = append(slots["U"], u.Company.Name)
		}
	}
	for _, blip := range b.Blips {
		slots["X"] = append(slots["X"], blip.Hex.String())
	}
	for _, gun := range b.Batteries {
		if gun.Side.Seat == v.Seat() {
			slots["G"] = append(slots["G"], gun.Name)
		}
	}
	return slots
}

// inspect holds the true board to what must always be so.
func inspect(position engine.Position, _ bool) error {
	b := position.(*assault.Board)
	loads, sides, dug := map[kit.UnitID]int{}, map[hex.Hex][2]bool{}, map[hex.Hex]int{}
	for _, e := range b.Entrenchments {
		dug[e.Hex] += 2
	}
	for _, u := range b.Units {
		here := sides[u.Hex]
		here[u.Side.Index] = u.Hex != hex.None
		if sides[u.Hex], loads[u.Rides] = here, loads[u.Rides]+u.Strength; u.Entrenched {
			dug[u.Hex] -= u.Strength
		}
	}
	for _, u := range b.Units {
		placed, dummy := u.Hex != hex.None, u.Role == kit.Dummy
		if err := playtest.Fault(&u, map[string]bool{
			"is on the map with no strength":         (placed || u.Rides != 0) && (u.Strength == 0 || u.Left != hex.None || u.Absent || u.Lifted),
			"carries more than it has room for":      loads[u.ID] > u.Strength,
			"rides a vehicle that has left":          u.Rides != 0 && b.Units[u.Rides-1].Left != hex.None,
			"faces a way that its formation may not": placed && u.Combat != (u.Facing%2 == 1),
			"has cover that points at a hexside":     u.Cover && u.Shield%2 == 0,
			"is face up, and not on the map":         u.Up && !placed,
			"is a dummy, and face up or suppressed":  dummy && (u.Up || u.Suppressed),
			"is face down in a hex with the enemy":   sides[u.Hex] == [2]bool{true, true} && !u.Up && b.Turn > 0,
			"is in an entrenchment with no room":     u.Entrenched && (dug[u.Hex] < 0 || u.IsVehicle() && !dummy),
			"stands where it cannot":                 placed && !b.Admits(u.Type, u.Hex),
			"is deployed, and not a gun on the map":  u.Deployed && (!placed || u.Gun == nil),
			"has spent more than it has":             u.Spent > u.Allowance && u.IsVehicle(),
			"has planned more than it can":           u.Saved > u.Rating.Planning,
		}); err != nil {
			return err
		}
	}
	spent := map[int]int{}
	for _, c := range b.Purse.Charges {
		for _, i := range c.Paid {
			if spent[i]++; spent[i] > b.Purse.Sources[i].Points || c.Over&(1<<i) == 0 || len(c.Paid) == 1 && c.Sees&(1<<i) == 0 {
				return fmt.Errorf("the points are wrongly spent: %+v", b.Purse)
			}
		}
	}
	return nil
}

func TestRandomPlayOnACrowdedMap(t *testing.T) {
	t.Parallel()
	s := scribbler(0)
	s.Wanted = strings.Fields("move exit formation cover face entrench mount dismount limber toc attach deploy place designate fire plot plot? targets?")
	for seed := range *randomGames {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			s.Rand = rand.New(rand.NewPCG(uint64(seed), 1))
			rules, err := sandtable.Build(crowdedMap(s.Rand))
			if err != nil {
				t.Fatal(err)
			}
			s.Play(t, rules, fmt.Sprint(seed), inspect)
		})
	}
	s.WantAll(t)
}
