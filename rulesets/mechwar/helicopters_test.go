package mechwar_test

import (
	"testing"

	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/mechwar/sandtable"
)

func TestTheBotFliesItsHelicopters(t *testing.T) {
	t.Parallel()
	for options, deeds := range map[string][]string{
		"":           {`I1 dismounts from H1 in [23]\d\d\d`, `H2 missile on 2A`},
		"short-halt": {`H2 takes a short halt`, `H2 missile on 2A.*die \d-`},
	} {
		rules, err := sandtable.Build(map[string]string{
			"map": "size 30 12", "options": options, "scenario": "turns 4\nside blue goal=2802 attacks", "forces": "blue 1BN near=0106",
			"types":    "LIFT helicopter 30 lifts=1\nGUNS helicopter 30 missile=tow\n",
			"position": "blue H1 LIFT 1 0105 bound\nblue I1 INF 3 - rides=H1\nblue H2 GUNS 1 0107 bound\nred 2A BOX 3,3 2410,2411",
		})
		must(t, err)
		playtest.Games(t, rules, 2)
		playtest.BotsShow(t, rules, deeds...)
	}
}
