package jerusalem_test

import (
	"fmt"
	"testing"
)

// grounds has every kind of ground outside Jerusalem, with its cost on the terrain chart.
var grounds = []struct {
	kind  string
	cost  int
	hills bool
}{
	{"clear", 1, false}, {"mixed", 1, false}, {"grove", 2, false}, {"broken", 3, false},
	{"town", 1, false}, {"city", 1, false}, {"rough", 4, true}, {"mountain", 6, true},
}

// movers has every kind of unit that moves, as the end of a story's position row.
var movers = []struct {
	values, kind string
	onFoot       bool
}{
	{"3-4-8", "infantry", true}, {"3-4-8", "paratroop", true},
	{"3-4-8", "armor", false}, {"3-4-8", "mechanized", false},
	{"2-1-8", "armor company", false}, {"1-2-4/2-8", "artillery", false},
}

// The last unit that fits is let in, and one more is not.
const fillAHex = `-- map --
%[1]s 0505
-- scenario --
first %[2]s
-- position --
%[3]s%[2]s Last 3-4-6 0504
%[2]s Extra 3-4-6 0506
-- orders %[2]s --
move Last 0505
-- orders %[2]s --
move Extra 0505
-- refused --
holds %[4]d
`

func TestStackingOnEveryKindOfGround(t *testing.T) {
	for _, g := range grounds {
		limits := map[string]int{"israel": 3, "jordan": 2} // [11.12] [11.14]
		if g.hills {
			limits = map[string]int{"israel": 2, "jordan": 1} // [11.11] [11.13]
		}
		for side, limit := range limits {
			there := ""
			for i := range limit - 1 {
				there += fmt.Sprintf("%s U%d 3-4-6 0505\n", side, i)
			}
			play(t, fillAHex, g.kind, side, there, limit)
		}
	}
}

const enterOffTheTrack = `-- map --
%s 0505
-- position --
israel A %s 0504 %s
-- orders israel --
move A 0505
%s
`

func TestWhoEntersEveryKindOfGround(t *testing.T) {
	for _, g := range grounds {
		for _, m := range movers {
			want := fmt.Sprintf("-- expect --\nA moves from 0504 to 0505 (%d MP)", g.cost) // [15.22]
			if g.hills && !m.onFoot {
				want = "-- refused --\n[15.12]"
			}
			play(t, enterOffTheTrack, g.kind, m.values, m.kind, want)
		}
	}
}

// J tries to walk away from A.
const leaveANeighbor = `-- map --
%s %s
-- scenario --
first jordan
-- position --
israel A %s 0504 %s
jordan J 1-2-6 0505
-- orders jordan --
move J 0506
%s
`

// Every kind of unit has the same zone [15.21], which only the hills cut off, on either
// side of the hexside [15.11].
func TestZonesOnEveryKindOfGround(t *testing.T) {
	for _, g := range grounds {
		want := "-- refused --\n[5.14]"
		if g.hills {
			want = "-- expect --\nJ at 0506"
		}
		for _, m := range movers {
			play(t, leaveANeighbor, g.kind, "0505", m.values, m.kind, want)
			play(t, leaveANeighbor, g.kind, "0504", m.values, m.kind, want)
		}
	}
}
