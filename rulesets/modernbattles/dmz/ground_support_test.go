package dmz_test

import "testing"

// Both sides put 16 points on a combat of 1 against 1.
const supportedCombat = `-- map --
%[1]s
-- scenario --
first %[2]s
support north 1 16
support south 1 16
-- position --
%[2]s A 1-1-8 0504
%[3]s X 1-1-8 0505
-- orders %[3]s --
standing fpf use support 16
-- dice --
6
-- orders %[2]s --
attack 0505 with A support 16
-- expect --
%[4]d against %[5]d
`

func TestEveryHalvingOfGroundSupport(t *testing.T) {
	const northern, southern = "region northern-air-defense 0505\n", "region southern-air-defense 0505\n"
	type worth struct{ barrage, fpf int }
	for _, c := range []struct {
		ground       string
		north, south worth
	}{
		{"clear 0505", worth{16, 8}, worth{16, 8}}, // [17.21]
		{"town 0505", worth{16, 8}, worth{16, 8}},
		{"city 0505", worth{8, 8}, worth{8, 8}},            // [17.22]
		{northern, worth{16, 8}, worth{8, 4}},              // [17.23]
		{southern, worth{8, 4}, worth{16, 8}},              // [17.24]
		{northern + "city 0505", worth{8, 8}, worth{4, 4}}, // [17.25]
		{southern + "city 0505", worth{4, 4}, worth{8, 8}},
	} {
		play(t, supportedCombat, c.ground, "north", "south", 1+c.north.barrage, 1+c.south.fpf)
		play(t, supportedCombat, c.ground, "south", "north", 1+c.south.barrage, 1+c.north.fpf)
	}
}
