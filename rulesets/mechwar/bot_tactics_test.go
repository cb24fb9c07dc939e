package mechwar_test

import (
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/mechwar/sandtable"
)

// skirmish has three companies of blue's attack two of red's, which may set up in defilade.
func skirmish(t *testing.T, climate, options string) engine.Rules {
	t.Helper()
	rules, err := sandtable.Build(map[string]string{
		"map": "size 26 12\nrough-1 2104 2105 2106 2207 2208 2109 2205", "options": options,
		"types": "LAMP tank 5 profile=C armor=hard mp=10 gun=optical searchlight=white ammo=gun:1\nIR tank 5 profile=C armor=hard mp=10 gun=optical searchlight=infrared\n",
		"scenario": climate + "\nturns 8\nside blue attacks goal=2206 spacing=4\nside red defilade goal=2206\n" +
			"guns blue G1 light-howitzer battery starshell\nguns red G2 medium-howitzer battery starshell",
		"forces":   "blue 1BN near=0206 in 0101-0412\nred 2BN near=2106 dummies=2 in 1901-2612",
		"position": "blue 1A IR 3,3,3 -\nblue 1B IR 3,3,3 -\nblue 1C IR 3,3,3 -\nred 2A LAMP 3,3,3 -\nred 2B LAMP 3,3,3 -",
	})
	must(t, err)
	return rules
}

func TestBotsUseTheAdvancedRulesOfTheGround(t *testing.T) {
	t.Parallel()
	playtest.BotsShow(t, skirmish(t, "", "short-halt ambush"), `takes a short halt`, `lies in ambush for`, `springs an ambush`, `gives up its ambush`)
	playtest.BotsShow(t, skirmish(t, "", "fire-and-move"), `command 1[A-C]\d? bound(ing)? fire-and-move`)
	playtest.BotsShow(t, openBuiltIn(t, "tapline"), `lies in ambush for`, `searchlight`)
	playtest.BotsShow(t, skirmish(t, "night half", ""),
		`switches on its infrared searchlight`, `turns its white searchlight on`, `by standing order`, `will switch its searchlight off`, `starshell on \d+: `)
}

func TestBotsAreNeverRefusedInAnyWeather(t *testing.T) {
	t.Parallel()
	const every = "short-halt fire-and-move ambush camouflage ammunition advantage"
	for _, climate := range []string{"night full", "night overcast\nfog light varies", "fog heavy varies", "night quarter\nrain until=1\nmud"} {
		playtest.Games(t, skirmish(t, climate, every), 3)
	}
}
