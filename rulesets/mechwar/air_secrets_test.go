package mechwar_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestSecretsOfTheAirLeaveNoTrace(t *testing.T) {
	const (
		types = "ZSU air-defense 5 profile=C armor=protected mp=10 flak=gun-1\nCDO infantry 1 rifles=3-2-1-0 steps=1 sam=missile-4 commando\n"
		ridge = "size 16 20\nheight 2 0106 0206 0306 0406 0506 0606 0706 0806 0906 1006 1106 1206 1306 1406 1506 1606\ntown 0512 1012\n"
		// The two sides are out of each other's sight.
		apart    = "blue 1A BOX 3,3 0202,0602\nred 2A BOX 3,3 0219,0619\n"
		blueJet  = "side red defilade\naircraft blue F1 F4 loads=bombs,missiles preplot"
		redJets  = "turns 6\naircraft red M1 MIG21 loads=bombs,missiles preplot\naircraft red M2 MIG17 loads=bombs,missiles"
		holdFire = "standing air-defense hold"
	)
	for name, c := range map[string]struct {
		common     map[string]string
		blue       []string
		one, other redSecret
	}{
		// Nothing is due before the last letter [20.1].
		"strike plots and flight plans": {
			map[string]string{"position": apart, "scenario": redJets},
			[]string{"", "", ""},
			redSecret{letters: []string{"strike M1 0202 turn 3\nstanding flight low via 0808", "strike M2 0602 missiles", "strike M1 none"}, told: "M2: missiles around 0602 in turn 4"},
			redSecret{letters: []string{"", "", ""}, told: "not plotted"},
		},
		// The one comes all the same, and shows nothing of the other, or of a load that it has not used [202.3].
		"the plot of a later strike": {
			map[string]string{"position": apart, "scenario": redJets + "\naircraft red M3 SU7 preplot"},
			[]string{"", "", ""},
			redSecret{letters: []string{"strike M1 1602 missiles\nstrike M3 0202 turn 2\nstanding flight for M1 within 0", "", ""}, told: "M1 has flown"},
			redSecret{letters: []string{"strike M1 1602 guns\nstanding flight for M1 within 0", "", ""}, told: "M1 has flown"},
		},
		// The bombs fall on the counter in one town, and the aircraft passes the other [20.2] [20.7].
		"air defense that holds its fire": {
			map[string]string{"position": apart, "scenario": blueJet},
			[]string{"strike F1 0512\nstanding flight via 1012", ""},
			redSecret{sections: map[string]string{"position": "red Z1 ZSU 4 0512\nred dummy 1012"}, letters: []string{holdFire}, die: 6, told: "Bombs on Z1"},
			redSecret{sections: map[string]string{"position": "red Z1 ZSU 4 1012\nred dummy 0512"}, letters: []string{holdFire}, die: 6, told: "F1 has flown"},
		},
		// The pilot hunts over both towns, and must choose the same counter, whatever that is [20.6].
		"what the pilot has yet to acquire": {
			map[string]string{"position": apart + "red R1 BOX 3 0512\n", "scenario": blueJet},
			[]string{"strike F1 0512 missiles\nstanding flight within 5 passes 1 from 0501 out 0520 target Z1", ""},
			redSecret{sections: map[string]string{"position": "red Z1 ZSU 4 1012\nred dummy 1620"}, letters: []string{holdFire}, die: 6, told: "That is R1"},
			redSecret{sections: map[string]string{"position": "red Z1 ZSU 4 1620\nred dummy 1012"}, letters: []string{holdFire}, die: 6, told: "That is R1"},
		},
		// The one lies in the very hex that the pilot hunts [202.12].
		"a commando under the flight": {
			map[string]string{"position": apart + "red R1 BOX 3 0512\n", "scenario": blueJet},
			[]string{"strike F1 0511 missiles\nstanding flight from 0501 out 0520", ""},
			redSecret{sections: map[string]string{"position": "red C1 CDO 1 0511"}, letters: []string{holdFire}, die: 6, told: "That is R1"},
			redSecret{sections: map[string]string{"position": "red C1 CDO 1 0512"}, letters: []string{holdFire}, die: 6, told: "That is R1"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c.common["map"], c.common["types"] = ridge, types
			if diff := cmp.Diff(shownToBlue(t, c.common, c.blue, c.one), shownToBlue(t, c.common, c.blue, c.other)); diff != "" {
				t.Errorf("blue can tell the two apart:\n%.3000s", diff)
			}
		})
	}
}
