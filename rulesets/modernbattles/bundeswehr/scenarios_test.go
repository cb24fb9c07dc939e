package bundeswehr_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/playtest"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
	"github.com/umpire/umpire/rulesets/modernbattles/bundeswehr"
)

// The orders of battle, typed from the rulebook. A line has the nation, the turn
// of arrival or 0, the area, and then a count and a kind for each sort of unit.
const (
	// [18.12], with 2503 for 2593, and the flexible guns of [18.17].
	invasionForces = `
soviet 1 3908,3912 9 mechanized 1 3-1-7/1-9 1 4-0-8/1-9
soviet 1 3905,3901 9 mechanized 1 3-1-7/1-9 1 4-0-8/1-9
german 0 2503+1 3 armor 1 mechanized 1 1-2-7/2-12
german 0 1317+1 3 armor 1 mechanized 1 1-2-7/2-12 1 recon
german 1 0101-0126 1 2-1-13/1-12 1 3-1-6/1-12
british 1 0110,0112 2 armor 2 infantry 1 1-2-7/2-12 1 recon` +
		// [18.13]
		`
soviet 2 3914-3917 3 armor 3 mechanized 1 5-1-7/1-9 1 4-0-8/1-9
soviet 3 3923 3 mechanized 3 armor 1 5-1-7/1-9 1 4-0-8/1-9 1 3-1-11/1-9 2 7-2-7/1-9 1 4-1-8/1-9
soviet 4 3917 3 armor 3 mechanized 1 5-1-7/1-9 1 4-0-8/1-9` +
		// [18.16]
		`
german 2 0108,0110,0112 2 armor 3 mechanized 1 1-2-7/1-12
german 3 0108,0110,0112 2 armor 3 mechanized 1 1-2-7/1-12
german 3 0101-0126 1 1-2-7/1-12
german 4 1701-2301 2 armor 3 mechanized 1 1-2-7/1-12 1 recon
german 4 1701-2301,0101-0126 1 2-1-13/1-12 1 3-1-6/1-12 1 1-2-7/1-12
german 5 0126-0426 2 armor 3 mechanized 1 1-2-7/1-12
german 5 0126-0426,0101-0126 1 2-1-7/1-12`

	// [18.22]
	counterattackForces = `
soviet 0 1414+3 2 mechanized 2 armor
soviet 0 1203+3 3 mechanized 1 armor
soviet 0 1724+4 4 mechanized
soviet 0 1409+2 3 mechanized
soviet 0 2501,2601 1 mechanized 1 armor
soviet 0 3015+1,3115+1,3116+1 1 mechanized 1 armor 2 4-0-8/1-9 2 5-1-7/1-9 1 3-1-7/1-9
soviet 0 2512+1 2 mechanized 1 4-1-8/1-9` +
		// [18.23], whose guns are those of the invasion less two.
		`
british 0 0924+3 2 armor 2 infantry 1 1-2-7/2-12 1 recon
german 0 0101-0921 8 armor 8 mechanized 2 1-2-7/2-12 4 1-2-7/1-12 2 2-1-13/1-12 2 3-1-6/1-12 1 2-1-7/1-12` +
		// [18.24] [18.25]
		`
soviet 3 3026 5 mechanized 1 armor 1 7-2-7/1-9
soviet 5 3626 2 mechanized 1 armor 1 3-1-11/1-9 1 3-1-7/1-9 1 4-0-8/1-9
soviet 7 3626 1 7-2-7/1-9 1 4-0-8/1-9
soviet 8 2026 1 mechanized
german 5 0126 3 armor 2 mechanized`

	// [18.32] [18.33] [18.34]
	assaultForces = `
soviet 0 2806+4 2 armor 3 mechanized 1 4-0-8/1-9 1 5-1-7/1-9
soviet 0 2516+4 6 mechanized 1 3-1-7/1-9 1 4-0-8/1-9
soviet 0 2424+3 2 armor 3 mechanized 1 4-0-8/1-9 1 5-1-7/1-9
german 0 0101-2326 4 1-2-7/1-12 1 2-1-7/1-12 2 3-1-6/1-12
rested 0 0101-2326 2 2-1-13/1-12
german 0 1901-2526 6 armor 10 mechanized` +
		// [18.35]
		`
soviet 1 3626 3 armor 2 mechanized 1 4-0-8/1-9 1 5-1-7/1-9
n 1 3626,3801 1 mechanized
n 2 3626,3801 1 mechanized
n 3 3626,3801 1 mechanized
n 3 3026-3926 9 mechanized 1 3-1-7/1-9 1 4-0-8/1-9 1 3-1-11/1-9 1 7-2-7/1-9
soviet 3 3026-3926 1 7-2-7/1-9 1 4-1-8/1-9
n 4 3626,3801 1 mechanized` +
		// [18.36]
		`
german 1 1201 2 armor 1 mechanized 1 1-2-7/1-12
british 3 0126-1226 2 armor 2 infantry 1 1-2-7/2-12 1 recon
german 3 0126-1226 1 1-2-7/2-12
german 6 0426 2 armor 1 mechanized 1 1-2-7/2-12
german 7 0426 2 armor 1 mechanized 1 1-2-7/2-12
german 8 0110,0112 1 recon
german 9 0110,0112 1 recon`
)

func open(t testing.TB, name string, options ...string) engine.Rules {
	t.Helper()
	return playtest.Open(t, bundeswehr.Ruleset(), name, options...)
}

func setupOf(t *testing.T, name string) *mb.Setup {
	t.Helper()
	position, _ := open(t, name).Start()
	return position.(*mb.Board).Setup()
}

// area lists the hexes of some terms: a hex, a rectangle, or a hex and a distance.
func area(terms string) []hex.Hex {
	var hexes []hex.Hex
	grid := hex.Grid{Columns: 39, Rows: 26}
	for i := range grid.Size() {
		h := grid.Hex(i)
		if slices.ContainsFunc(strings.Split(terms, ","), func(term string) bool {
			first, _ := hex.Parse(term[:4])
			if last, isRange := hex.Parse(strings.TrimPrefix(term[4:], "-")); isRange {
				return h.Column() >= first.Column() && h.Column() <= last.Column() && h.Row() >= first.Row() && h.Row() <= last.Row()
			}
			distance, _ := strconv.Atoi(term[4:])
			return h.Distance(first) <= distance
		}) {
			hexes = append(hexes, h)
		}
	}
	return hexes
}

func describe(nation string, turn int, kind string, hexes []hex.Hex) string {
	return fmt.Sprintf("%s %s, turn %d, in %v", nation, kind, turn, hexes)
}

func TestOrdersOfBattleAreThePrintedOnes(t *testing.T) {
	for name, listing := range map[string]string{"invasion": invasionForces, "counterattack": counterattackForces, "assault": assaultForces} {
		want, got := map[string]int{}, map[string]int{}
		for line := range strings.Lines(strings.TrimSpace(listing)) {
			fields := strings.Fields(line)
			turn, _ := strconv.Atoi(fields[1])
			for pair := range slices.Chunk(fields[3:], 2) {
				n, _ := strconv.Atoi(pair[0])
				want[describe(fields[0], turn, pair[1], area(fields[2]))] += n
			}
		}
		setup := setupOf(t, name)
		for _, c := range setup.Counters {
			nation, kind := map[engine.Seat]string{"soviet": "soviet", "nato": "german"}[setup.Seat(c.Side)], string(c.Type)
			for _, trait := range []string{"british", "n", "rested"} {
				if c.Has(trait) {
					nation = trait
				}
			}
			if c.Type == mb.Artillery {
				kind = c.Values
			}
			if c.Untried == (c.Type == mb.Artillery) { // [11.0]
				t.Errorf("%s: %s must be untried unless it is artillery", name, c)
			}
			if c.Deploys != (c.Arrives == 0) || c.Deploys && !c.Area.Contains(c.Start) {
				t.Errorf("%s: %s must arrive, or be proposed in its own area", name, c)
			}
			got[describe(nation, c.Arrives, kind, c.Area.Hexes())]++
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got)\n%s", name, diff)
		}
	}
}

func TestLengthAirAndSpecialRulesAreThePrintedOnes(t *testing.T) {
	type facts struct {
		First              engine.Seat
		Turns              int
		SovietAir, NATOAir [10]int
		Rules              []string
	}
	for name, want := range map[string]facts{
		"invasion": { // [18.17] [18.18] [18.19]
			First: "soviet", Turns: 10,
			Rules: []string{"air-supremacy 6", "british-start", "gun-losses 2", "slow-roads 10", "soviet-exits 1", "soviet-start 6"},
		},
		"counterattack": { // [18.26] [18.27] [18.28]
			First: "nato", Turns: 10, SovietAir: [10]int{0, 0, 0, 0, 1, 1, 1, 3, 3, 4}, NATOAir: [10]int{10, 6, 6, 6, 5, 5, 5, 3, 3, 2},
			Rules: []string{
				"captured 1203 1414 2501 2601 2512", "cautious-germans", "gun-losses 2", "nato-exits 1", "slow-roads 2", "soviet-exits 3", "soviet-first-use",
			},
		},
		"assault": { // [18.37] [18.38]
			First: "soviet", Turns: 10, SovietAir: [10]int{4, 4, 3, 3, 2, 2, 1, 1, 0, 0}, NATOAir: [10]int{4, 4, 4, 4, 4, 4, 5, 5, 6, 6},
			Rules: []string{
				"blown 1601-1702 1602-1702 1606-1707 2502-2601 2602-2603", "exhaustion", "front-line", "levels -3 -2 -1 0 0 1 2",
				"nato-exits 1", "no-demolition", "soviet-exits 3", "tried",
			},
		},
	} {
		setup := setupOf(t, name)
		s := setup.Scenario
		got := facts{First: setup.Seat(s.First), Turns: s.Turns}
		soviet, _ := s.Side("soviet")
		nato, _ := s.Side("nato")
		for i := range 10 {
			got.SovietAir[i], got.NATOAir[i] = s.Support(soviet, i+1), s.Support(nato, i+1)
		}
		for _, rule := range slices.Sorted(slices.Values(bundeswehr.Ruleset().SpecialRules)) {
			for _, row := range s.Rows(rule) {
				got.Rules = append(got.Rules, row.Rest(1))
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got)\n%s", name, diff)
		}
	}
}

// The final assault draws on the counters of the invasion, less two German 0-1
// units [18.33]. Of the rest, one German 1-1 alone is left with nothing [18.37].
func TestPoolsOfTheAssaultAreThoseOfTheInvasion(t *testing.T) {
	mix := func(name string) map[string]int {
		strengths := map[string]int{}
		for _, pool := range setupOf(t, name).Pools {
			words := strings.Split(pool.Name, "-")
			for _, s := range pool.Strengths {
				strengths[words[0]+" "+words[1]+" "+s.String()]++
			}
		}
		return strengths
	}
	want, got := mix("invasion"), mix("assault")
	removed, spent := 0, 0
	for kind, n := range want {
		if strings.HasPrefix(kind, "german") && strings.HasSuffix(kind, " 0-1") {
			removed += n
			delete(want, kind)
		} else if strings.HasSuffix(kind, " 1-1") {
			spent += n
		}
	}
	if diff := cmp.Diff(want, got); diff != "" || removed != 2 || spent != 1 {
		t.Errorf("%d units are 0-1 and %d are 1-1, want 2 and 1; the rest (-want +got)\n%s", removed, spent, diff)
	}
}
