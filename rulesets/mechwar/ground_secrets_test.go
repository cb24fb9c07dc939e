package mechwar_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/mechwar/sandtable"
)

// redSecret is one way in which a game may go: some sections of a story, and red's letters.
type redSecret struct {
	sections map[string]string
	letters  []string
	// die is what all secret dice show, if not 1.
	die int
	// told must be in what red is told or shown, as proof that the secret came into play.
	told string
}

// shownToBlue plays blue's letters by turns with red's, and returns all that blue is told or can
// find out after each. The open dice always miss.
func shownToBlue(t *testing.T, common map[string]string, blue []string, secret redSecret) (lines []string) {
	t.Helper()
	sections := maps.Clone(common)
	for name, text := range secret.sections {
		sections[name] += "\n" + text
	}
	rules, err := sandtable.Build(sections)
	must(t, err)
	env := engine.Env{Dice: func(_, n, _ int) int { return 6 - n%2 }, SecretDice: func(int, int) int { return max(1, secret.die) }}
	game, events := engine.NewGame(rules, env)
	var red []string
	for letters := map[engine.Seat][]string{"blue": blue, "red": secret.letters}; ; {
		lines = append(append(lines, playtest.Told("blue", events)...), probes(t, game.View("blue"), rules)...)
		red = append(append(red, playtest.Told("red", events)...), probes(t, game.View("red"), rules)...)
		seat := game.Questions()[0].Seat
		if len(letters[seat]) == 0 {
			break
		}
		events, letters[seat] = playtest.Send(t, game, seat, letters[seat][0]+"\ndone", env), letters[seat][1:]
	}
	if !strings.Contains(strings.Join(red, "\n"), secret.told) {
		t.Fatalf("red never learned of %q", secret.told)
	}
	return lines
}

func TestSecretsOfTheGroundLeaveNoTrace(t *testing.T) {
	const (
		types = "GUN tank 5 profile=C armor=hard mp=10 gun=optical searchlight=both ammo=gun:3\nCDO infantry 1 rifles=3-2-1-0 steps=1 rocket=R commando\n"
		ridge = "size 8 20\nheight 2 0112 0212 0312 0412 0512 0612 0712 0812\ntown 0208 0608\n"
		blue  = "blue 1A BOX 3,3 0204,0604 bound\n"
		// Red has a company behind the ridge, out of blue's sight.
		hidden = blue + "red 2A GUN 3,3 0215,0615\n"
	)
	still, onward := "command 1A overwatch\ndefilade 1A", "command 1A overwatch\nmove 1A1 0207\nmove 1A2 0605"
	for name, c := range map[string]struct {
		common     map[string]string
		blue       []string
		one, other redSecret
	}{
		// Blue passes within two hexes of the one, and shells it [202.12].
		"where a commando lies": {
			map[string]string{"position": hidden, "scenario": "guns blue G1 medium-howitzer battalion\nside blue preplot", "charts": "[scatter]\n12 T T T T T\n"},
			[]string{"plot G1 0209", onward, ""},
			redSecret{sections: map[string]string{"position": "red C1 CDO 1 0209"}, letters: []string{"", ""}, told: "Shells on C1"},
			redSecret{sections: map[string]string{"position": "red C1 CDO 1 0820"}, letters: []string{"", ""}, told: "hidden"},
		},
		"whether a commando is in sight of blue": {
			map[string]string{"position": hidden},
			[]string{onward, ""},
			redSecret{sections: map[string]string{"position": "red C1 CDO 1 0209"}, letters: []string{"standing fire hold", ""}, told: "hidden"},
			redSecret{sections: map[string]string{"position": "red C1 CDO 1 0820"}, letters: []string{"standing fire hold", ""}, told: "hidden"},
		},
		// Blue comes next to one town. The counter there is a tank or a dummy, and is overlooked [28.11].
		"whom camouflage has hidden": {
			map[string]string{"position": blue + "red 2A BOX 3,3 0215,0615", "forces": "red 2BN camouflaged"},
			[]string{onward, "", ""},
			redSecret{sections: map[string]string{"position": "red R1 BOX 3 0208\nred dummy 0608"}, letters: []string{"standing spot none", ""}, told: "R1 camouflage, die 1"},
			redSecret{sections: map[string]string{"position": "red R1 BOX 3 0608\nred dummy 0208"}, letters: []string{"standing spot none", ""}, told: "D1 camouflage, die 1"},
		},
		// The lights are behind the ridge, and one is held on an empty hex [23.21].
		"searchlights out of sight": {
			map[string]string{"position": hidden, "scenario": "night full"},
			[]string{onward, "", ""},
			redSecret{letters: []string{"light 2A1 white on 0213\nlight 2A2 infrared", "light 2A off\nstanding light dazzle"}, told: "turns its white searchlight on 0213"},
			redSecret{letters: []string{"", ""}, told: "has both lights"},
		},
		// The plot is opened only as the turn ends [30.14].
		"who is to fire and move, or has halted": {
			map[string]string{"position": hidden + "red 2B GUN 3,3 0218,0618 bound", "options": "fire-and-move short-halt advantage"},
			[]string{still, ""},
			redSecret{letters: []string{"move 2B1 0217\nmove 2B2 0617\nhalt 2B\ncommand 2A bound fire-and-move"}, told: "2B1 takes a short halt"},
			redSecret{letters: []string{"move 2B1 0217\nmove 2B2 0617"}, told: "2B1 moves"},
		},
		// The tank is in blue's sight, and fires three times [22.0].
		"ammunition": {
			map[string]string{"position": hidden + "red R1 GUN 1 0207", "options": "ammunition"},
			[]string{"command 1A overwatch\nmove 1A1 0205\nmove 1A2 0605", ""},
			redSecret{letters: []string{""}, told: "none left"},
			redSecret{letters: []string{""}, die: 6, told: "R1 gun on"},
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
