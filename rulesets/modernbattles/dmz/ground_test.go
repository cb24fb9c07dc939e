package dmz_test

import (
	"fmt"
	"testing"
)

// grounds has every kind of ground, with its cost on the terrain chart.
var grounds = []struct {
	kind  string
	cost  int
	hills bool
}{
	{"clear", 1, false}, {"grove", 2, false}, {"broken", 3, false}, {"town", 1, false},
	{"city", 1, false}, {"rough", 4, true}, {"mountain", 6, true},
}

// The road in 0102 leads the other way, so it is no help to a unit that comes from 0101.
const enterOffTheTrack = `-- map --
size 1 4
%s 0102
road 0102 0103
-- position --
north A %s 0101 %s
-- orders north --
move A 0102
%s
`

func costing(mp int) string {
	return fmt.Sprintf("-- expect --\nA moves from 0101 to 0102 (%d MP)", mp)
}

func TestWhoEntersEveryKindOfGround(t *testing.T) {
	for _, g := range grounds {
		infantry, armor := costing(g.cost), costing(g.cost)
		if g.hills {
			infantry, armor = costing(3), "-- refused --\n[15.21]" // [15.12]
		}
		play(t, enterOffTheTrack, g.kind, "3-3-8", "infantry", infantry)
		play(t, enterOffTheTrack, g.kind, "3-3-12", "armor", armor)
		play(t, enterOffTheTrack, g.kind, "3-3-12", "mechanized", costing(g.cost))
		play(t, enterOffTheTrack, g.kind, "2-2-9/1-8", "artillery", costing(g.cost))
	}
}

const enterTheZone = `-- map --
region dmz 0102
%[1]s
-- scenario --
first %[2]s
rule zone
-- position --
%[2]s A 3-3-8 0101
-- orders %[2]s --
move A 0102
%[3]s
`

func TestTheZoneCostsTheSameByEveryWay(t *testing.T) {
	for _, way := range []string{"clear 0102", "mountain 0102", "road 0101 0102", "trail 0101 0102"} {
		play(t, enterTheZone, way, "north", costing(3)) // [16.0]
		play(t, enterTheZone, way, "south", costing(3))
	}
}

const leaveANeighborInTheHills = `-- map --
%s 0504 0505
road 0503 0504
-- position --
north A 3-3-8 0505
south X %s 0504 %s
-- orders north --
move A 0506
%s
`

func TestOnlyArmorLosesItsZoneInTheHills(t *testing.T) {
	const held = "-- refused --\n[5.14]"
	for _, kind := range []string{"rough", "mountain"} { // [15.22]
		play(t, leaveANeighborInTheHills, kind, "3-3-12", "armor", "-- expect --\nA at 0506")
		play(t, leaveANeighborInTheHills, kind, "3-3-12", "mechanized", held)
		play(t, leaveANeighborInTheHills, kind, "3-3-8", "infantry", held)
		play(t, leaveANeighborInTheHills, kind, "2-2-9/1-8", "artillery", held)
	}
}
