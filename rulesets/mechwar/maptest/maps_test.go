// Package maptest holds MechWar's stand-in maps to every hex that the rulebook mentions.
// It knows the maps only as terrain, and nothing of the rules' code.
package maptest

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

const sinai, golan = "map_c.txt", "map_d.txt"

type ground struct {
	*terrain.Map
	t *testing.T
}

func read(t *testing.T, name string) ground {
	t.Helper()
	text, err := os.ReadFile("../components/" + name)
	if err != nil {
		t.Fatal(err)
	}
	f, err := component.Parse(name, string(text))
	if err != nil {
		t.Fatal(err)
	}
	m, err := terrain.Read(f)
	if err != nil {
		t.Fatal(err)
	}
	return ground{m, t}
}

// area reads hexes and rectangles, as in "1406 1301-1334".
func (g ground) area(terms string) []hex.Hex {
	g.t.Helper()
	a, err := g.ReadArea(component.Row{}, strings.Fields(terms))
	if err != nil {
		g.t.Fatal(err)
	}
	return a.Hexes()
}

func (g ground) all() []hex.Hex { return g.area("0101-6134") }

func (g ground) ofKind(kinds ...terrain.Kind) []hex.Hex {
	return slices.DeleteFunc(g.all(), func(h hex.Hex) bool { return !slices.Contains(kinds, g.Kind(h)) })
}

func (g ground) between(a, b hex.Hex, features terrain.Feature) bool {
	side, touch := a.Toward(b)
	return touch && g.Has(a, side, features)
}

func (g ground) open(h hex.Hex) bool {
	return !slices.Contains([]terrain.Kind{"canal", "lake", "prohibited"}, g.Kind(h))
}

func (g ground) byRoad(a, b hex.Hex) bool { return g.between(a, b, terrain.Road) }

func (g ground) byVehicle(a, b hex.Hex) bool {
	return g.open(b) && !g.between(a, b, terrain.Escarpment|terrain.Barrier) &&
		(!g.between(a, b, terrain.River|terrain.Ditch) || g.between(a, b, terrain.Bridged))
}

// joined reports whether steps of some kind lead from one area to another within a third.
func (g ground) joined(from, to, within string, step func(a, b hex.Hex) bool) bool {
	reached, goals, allowed := g.area(from), g.area(to), g.area(within)
	for i := 0; i < len(reached); i++ {
		if slices.Contains(goals, reached[i]) {
			return true
		}
		for side := range hex.Directions {
			if next := reached[i].Neighbor(side); slices.Contains(allowed, next) && step(reached[i], next) && !slices.Contains(reached, next) {
				reached = append(reached, next)
			}
		}
	}
	return false
}

// top is a hex's level as an obstacle [7.22].
func (g ground) top(h hex.Hex) int {
	if slices.Contains([]terrain.Kind{"town", "light-woods", "heavy-woods"}, g.Kind(h)) {
		return g.Height(h) + 1
	}
	return g.Height(h)
}

// sees applies the line of sight algorithm [7.34].
func (g ground) sees(low, high hex.Hex) bool {
	if g.Height(low) > g.Height(high) {
		low, high = high, low
	}
	for h := range low.Between(high) {
		if g.Contains(h) && 40*(g.Height(high)-g.Height(low))*low.Distance(h) < (40*(g.top(h)-g.Height(low))-3)*low.Distance(high) {
			return false
		}
	}
	return true
}

// gapsEastOf lists the hexes of a column that a feature fails to part from the next column.
func (g ground) gapsEastOf(column int, feature terrain.Feature) (gaps []hex.Hex) {
	for row := 1; row <= g.Rows; row++ {
		h := hex.At(column, row)
		for _, side := range []hex.Direction{hex.UpRight, hex.DownRight} {
			if g.Contains(h.Neighbor(side)) && !g.Has(h, side, feature) {
				gaps = append(gaps, h)
			}
		}
	}
	return gaps
}

func check(t *testing.T, facts map[string]bool) {
	t.Helper()
	for fact, holds := range facts {
		if !holds {
			t.Errorf("it is not so that %s", fact)
		}
	}
}

func TestEachMapHasOnlyItsOwnKindsOfGround(t *testing.T) {
	shared := []terrain.Kind{"clear", "rough-1", "rough-2", "rough-3", "light-woods", "heavy-woods", "town", "lake", "fortification"}
	for name, want := range map[string]struct {
		highest int
		own     []terrain.Kind
		foreign terrain.Feature
	}{
		sinai: {3, []terrain.Kind{"canal", "bar-lev", "trench"}, terrain.Ditch | terrain.Barrier},
		golan: {4, []terrain.Kind{"prohibited"}, terrain.Escarpment | terrain.Embankment},
	} {
		g, highest := read(t, name), 0
		for _, h := range g.all() {
			highest = max(highest, g.Height(h))
			if !slices.Contains(slices.Concat(shared, want.own), g.Kind(h)) || g.Passes(h, want.foreign) {
				t.Errorf("%s: %s has terrain that is not of this map", name, h)
			}
		}
		if g.Last() != 6134 || g.Top != "north" || highest != want.highest {
			t.Errorf("%s runs to %s, with %s at the top, and rises to %d", name, g.Last(), g.Top, highest)
		}
	}
}

func TestVehiclesCanFollowEveryRoadAndTrail(t *testing.T) {
	for _, name := range []string{sinai, golan} {
		g := read(t, name)
		for _, h := range g.all() {
			for side := range hex.Directions {
				if g.Has(h, side, terrain.Road|terrain.Trail) && !g.byVehicle(h, h.Neighbor(side)) {
					t.Errorf("%s: the way from %s to %s is shut", name, h, h.Neighbor(side))
				}
			}
		}
	}
}

func TestVehiclesCanCrossTheCountryOffTheRoads(t *testing.T) {
	for name, c := range map[string]struct{ from, to string }{sinai: {"1401-1434", "6101-6134"}, golan: {"0901-0934", "5301-5334"}} {
		g := read(t, name)
		offRoad := func(a, b hex.Hex) bool {
			return g.byVehicle(a, b) && !g.between(a, b, terrain.Road|terrain.Trail) && g.Kind(b) != "heavy-woods"
		}
		for _, third := range []string{"0101-6111", "0112-6122", "0123-6134"} {
			if !g.joined(c.from, c.to, third, offRoad) {
				t.Errorf("%s has no way across within %s", name, third)
			}
		}
	}
}

func TestSinaiGivesTheExamplesOfSight(t *testing.T) {
	g := read(t, sinai)
	for level, hexes := range []string{"2912 3113 3419 4220-4223 1301-1334", "3012 3817 3819 4218 4219", "4214-4217"} {
		for _, h := range g.area(hexes) {
			if g.Height(h) != level {
				t.Errorf("%s is at level %d, not %d", h, g.Height(h), level)
			}
		}
	}
	backed := func(target hex.Hex) []hex.Hex {
		return slices.DeleteFunc(slices.Collect(g.Beyond(3419, target)), func(h hex.Hex) bool { return g.top(h) <= g.Height(target) })
	}
	check(t, map[string]bool{
		"4217 sees 4223 and not 4220 [7.24]": g.sees(4217, 4223) && !g.sees(4217, 4220),
		"2912 does not see 3113 [7.31]":      !g.sees(2912, 3113),
		"3419 sees 3817 and 3819":            g.sees(3419, 3817) && g.sees(3419, 3819),
		"3819 is silhouetted from 3419":      len(backed(3819)) == 0,
		"4215 is the first rise behind 3817": slices.Index(backed(3817), 4215) == 0,
		"the scatter is on the map [14.27]":  len(g.area("4412 4211-4213 4311")) == 5,
	})
}

func TestSinaiHasItsCanalsAndPositions(t *testing.T) {
	g := read(t, sinai)
	check(t, map[string]bool{
		"the canal is column 13, without 1233 [6.9]": slices.Equal(g.ofKind("canal"), g.area("1301-1334")),
		"an escarpment lines the east bank":          g.gapsEastOf(13, terrain.Escarpment) == nil,
		"the Sweetwater runs from edge to edge":      g.gapsEastOf(8, terrain.River) == nil,
		"1406 and 1427 are Bar-Lev positions":        g.Kind(1406) == "bar-lev" && g.Kind(1427) == "bar-lev",
		"the Khatifs are as listed":                  slices.Equal(g.Region("khatifs").Hexes(), g.area("4214-4217 4924-4926")),
		"the Sweetwater has its four bridges": len(g.Bridges) == 4 && g.between(805, 906, terrain.Bridged) &&
			g.between(815, 915, terrain.Bridged) && g.between(823, 924, terrain.Bridged) && g.between(831, 932, terrain.Bridged),
	})
	for _, h := range g.ofKind("bar-lev") {
		if !g.Has(h, hex.UpLeft, terrain.Ramp) || !g.Has(h, hex.DownLeft, terrain.Ramp) {
			t.Errorf("%s lacks a ramp toward the canal", h)
		}
	}
}

func TestSinaiHasItsRoads(t *testing.T) {
	g := read(t, sinai)
	check(t, map[string]bool{
		"a road runs down column 55":          g.joined("5501", "5534", "5501-5534", g.byRoad),
		"a road runs from 6118 to Tasa":       g.joined("6118", "5518", "5517-6119", g.byRoad) && g.Place(5518) == "Tasa",
		"that road goes on to 3422":           g.joined("5518", "3422", "3418-5522", g.byRoad),
		"a road leads from the ferry to 0501": g.joined("1224", "0501", "0101-1234", g.byRoad),
		"a road leads from Tasa to the ferry": g.joined("5518", "1425", "1401-6134", g.byRoad),
	})
}

func TestGolanHasItsValleyAndItsLine(t *testing.T) {
	g := read(t, golan)
	check(t, map[string]bool{
		"the fortifications are as listed": slices.Equal(g.ofKind("fortification"), g.area("5104 5109 5216 5124 5130")),
		"the ditch runs from edge to edge": g.gapsEastOf(53, terrain.Ditch) == nil,
		"the valley is at level 0":         !slices.ContainsFunc(g.area("0101-0834"), func(h hex.Hex) bool { return g.Height(h) > 0 }),
		"4212 is at 0, by a slope [6.9]":   g.Height(4212) == 0 && slices.ContainsFunc(g.area("4212+1"), func(h hex.Hex) bool { return g.Height(h) == 1 }),
	})
}

func TestGolanHasItsRoads(t *testing.T) {
	g := read(t, golan)
	check(t, map[string]bool{
		"a road leads north from 3734 in columns 25 to 41": g.joined("3734", "2501-4101", "2501-4134", g.byRoad),
		"a road leads north from 3334 in columns 25 to 41": g.joined("3334", "2501-4101", "2501-4134", g.byRoad),
		"the Yehudia road keeps to columns 18 to 39":       g.joined("2134", "1801-3901", "1801-3934", g.byRoad),
		"a road leads from 0129 to the east edge":          g.joined("0129", "6101-6134", "0101-6134", g.byRoad),
	})
}

func TestUnitsCanStandWhereTheScenariosPutThem(t *testing.T) {
	for name, places := range map[string][]string{
		sinai: {
			"0101-1201 1401-6101 0134-1234 1434-6134 6101-6134", // the edges
			"1223 1224 1424-1426",                               // the ferries' banks
			"3201-3207 3308-3320 3420-3423 3524-3525 3625-3628 3729-3730 3830-3833",
			"4201-4221 4322-4422 4423-4523 4524-4526 4626-4727 4728-4730 4830-4833",
			"1216-0619 0619-0620 0721-0725 0625-0726 0826-0927 1027-1228",
		},
		golan: {"0101-6101 0134-6134 6101-6134 0129 5301-5334"},
	} {
		g := read(t, name)
		for _, h := range g.area(strings.Join(places, " ")) {
			if !g.open(h) {
				t.Errorf("%s: no unit can enter %s", name, h)
			}
		}
	}
}
