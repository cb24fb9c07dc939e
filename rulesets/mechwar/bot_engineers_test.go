package mechwar_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/mechwar/sandtable"
)

const pioneerTypes = `ENG infantry 2 rifles=2-1-0-0 steps=1 engineer
AVLB bridger 4 profile=E armor=hard mp=10 span=avlb
PMP bridger 4 profile=E armor=light mp=10 span=pmp
DUCK carrier 2 profile=C armor=protected mp=12 mg=external carries=hatch swims=slow
DIVER tank 4 profile=C armor=hard mp=10 mg=external snorkels
SLUG tank 4 profile=C armor=hard mp=10 mg=external
`

// alongColumnEight gives a map of 6 rows some feature on every hexside between columns 8 and 9.
func alongColumnEight(feature string) string {
	for row := 1; row <= 6; row++ {
		feature += fmt.Sprintf(" 08%02d-09%02[1]d", row)
		if row > 1 {
			feature += fmt.Sprintf(" 08%02d-09%02d", row-1, row)
		}
	}
	return feature
}

// In each game a company can leave by the east edge, and so win, only by getting past the obstacle.
func TestTheBotGetsPastEveryObstacle(t *testing.T) {
	const (
		tanks  = "blue 1A SLUG 3,3,3 0202,0203,0204 bound\n"
		squads = "blue K1 TRUCK 3 0103\nblue E1 ENG 1 - rides=K1\nblue E2 ENG 1 - rides=K1\nblue E3 ENG 1 - rides=K1\n"
		belt   = "minefield red hasty 0801-0806"
		canal  = "canal 0801 0802 0803 0804 0805 0806"
	)
	river := alongColumnEight("river")
	for name, game := range map[string]struct{ ground, scenario, blue, shows, never string }{
		"bridge":  {river + "\nbridge 0806-0906 South", "", tanks, "forms column", ""},
		"ditch":   {alongColumnEight("ditch"), "", tanks + "blue L1 AVLB 3 0103", "lays the bridge", ""},
		"pontoon": {river, "river medium 0801-0906", tanks + squads + "blue P1 PMP 3 0104", "lays the bridge", ""},
		"ferry":   {canal, "ferry 0703-0904 of=blue", tanks + squads, "1A. crosses by the ferry", ""},
		"river":   {river, "uses river-crossing", strings.Replace(tanks, "SLUG", "DUCK", 1), "through the water", ""},
		"canal":   {canal, "uses river-crossing", strings.Replace(tanks, "SLUG", "DUCK", 1), "through the water", "Withdraw"},
		"snorkel": {river, "", "blue 1A DIVER 3,3,3 0202,0203,0204 snorkeled", "drops its snorkels", ""},
		"breach":  {"", belt, tanks + squads, "is breached", "Mines on"},
		"plow":    {"", belt, strings.Replace(tanks, "bound", "bound plows=1", 1), "to plow a lane", "Mines on"},
		"charge":  {"", "minefield red artillery 0801-0806", tanks, "Mines on", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rules, err := sandtable.Build(map[string]string{
				"map": "size 20 6\n" + game.ground, "types": pioneerTypes, "position": game.blue + "\nred R1 BOX 5 2006",
				"scenario": "turns 10\nwin blue exit east\nside blue attacks no-morale goal=2003 spacing=2\n" + game.scenario,
			})
			must(t, err)
			var story strings.Builder
			playtest.Watch(t, rules, 1, func(_ *engine.Game, events []engine.Event) {
				for _, e := range events {
					story.WriteString(e.Text + "\n")
				}
			})
			if !regexp.MustCompile(`(?s)`+game.shows+`.*has left by the east edge`).MatchString(story.String()) || game.never != "" && strings.Contains(story.String(), game.never) {
				t.Errorf("want %q and an exit, and no %q:\n%s", game.shows, game.never, &story)
			}
		})
	}
}

func TestTheBotCrossesInThePrintedScenarios(t *testing.T) {
	for scenario, patterns := range map[string][]string{
		"purple-line": {`Syria lays the bridge 54\d\d-53`, `^[5-7][A-C]\d moves to 5[23]`},
		"gazelle":     {`^1[A-C]\d crosses by the ferry`},
		"africa":      {`^2[A-C]\d crosses by the ferry`},
		"deepest":     {`^2[A-C]\d (moves|enters) to .*0329 0429`},
	} {
		t.Run(scenario, func(t *testing.T) {
			t.Parallel()
			playtest.BotsShow(t, openBuiltIn(t, scenario), patterns...)
		})
	}
}
