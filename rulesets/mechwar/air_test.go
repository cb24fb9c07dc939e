package mechwar_test

import (
	"testing"

	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/mechwar/sandtable"
)

func TestTheBotFliesItsAircraft(t *testing.T) {
	t.Parallel()
	const aircraft = "turns 6\nside blue goal=2208 attacks\nair-defenses red east 2 gun-1 vehicles=2\n" +
		"aircraft blue F1 F4 loads=bombs preplot\naircraft blue A1 A4 loads=bombs,mavericks\naircraft red M1 MIG21 loads=bombs turn=2\n"
	for weather, deeds := range map[string][]string{
		"":             {`F1 drops bombs`, `A1 missile on`, `F1 cannon on`, `M1 drops bombs`, `fires gun 1 over`},
		"night half":   {`F1 drops bombs`, `A1 drops bombs`},
		"rain until=1": {`cannot fly in this weather`},
	} {
		rules, err := sandtable.Build(map[string]string{
			"map": "size 30 16", "scenario": aircraft + weather, "types": "ZSU air-defense 5 profile=C armor=protected mp=10 flak=gun-1 ammo=flak:2\n",
			"position": "blue 1A BOX 3,3 0107,0108\nred 2A BOX 3,3 2408,2409\nred 2B INF 3,3 2206,2207\nred Z1 ZSU 1 2711\nred dummy 2408",
		})
		must(t, err)
		playtest.Games(t, rules, 2)
		playtest.BotsShow(t, rules, deeds...)
		playtest.ExamplesHold(t, rules)
	}
}
