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
		"scarp":   {canal + "\nescarpment 0703-0802 0703-0803", "ferry 0703-0904 of=blue", tanks + squads, "escarpment at 0703 is cleared.*crosses by the ferry", ""},
		"river":   {river, "uses river-crossing", strings.Replace(tanks, "SLUG", "DUCK", 1), "through the water", ""},
		"canal":   {canal, "uses river-crossing", strings.Replace(tanks, "SLUG", "DUCK", 1), "through the water", "Withdraw"},
		"snorkel": {river, "", "blue 1A DIVER 3,3,3 0202,0203,0204 snorkeled", "drops its snorkels", ""},
		"breach":  {"", belt, tanks + squads, "is breached", "Mines on"},
		"plow":    {"", belt, strings.Replace(tanks, "bound", "bound plows=1", 1), "to plow a lane", "Mines on"},
		"charge":  {"", "minefield red artillery 0801-0806", tanks, "Mines on", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			story := botsTell(t, game.ground, "turns 14\nwin blue exit east\nside blue attacks no-morale goal=2003 spacing=2\n"+game.scenario, game.blue+"\nred R1 BOX 5 2006")
			wantTold(t, story, game.shows+".*has left by the east edge", game.never)
		})
	}
}

// botsTell plays one game between bots on a map of 20 by 6, and returns all its events.
func botsTell(t *testing.T, ground, scenario, position string) string {
	t.Helper()
	rules, err := sandtable.Build(map[string]string{"map": "size 20 6\n" + ground, "types": pioneerTypes, "position": position, "scenario": scenario})
	must(t, err)
	return eventsOfBots(t, rules, 1)
}

func eventsOfBots(t *testing.T, rules engine.Rules, seed int) string {
	t.Helper()
	var story strings.Builder
	playtest.Watch(t, rules, seed, func(_ *engine.Game, events []engine.Event) {
		for _, e := range events {
			story.WriteString(e.Text + "\n")
		}
	})
	return story.String()
}

func wantTold(t *testing.T, story, shows, never string) {
	t.Helper()
	if !regexp.MustCompile(`(?s)`+shows).MatchString(story) || never != "" && strings.Contains(story, never) {
		t.Errorf("want %q, and no %q:\n%s", shows, never, story)
	}
}

func TestTheBotSweepsTheDitchBeforeItsSquadsCross(t *testing.T) { // [201.43]
	story := botsTell(t, alongColumnEight("ditch")+"\ncanal 1201 1202 1203 1204 1205 1206",
		"turns 6\nditch-mines\nferry 1103-1304 of=blue\nside blue attacks goal=2003", "blue E1 ENG 1 0703 bound\nred R1 BOX 5 2006")
	wantTold(t, story, "is cleared of mines.*E1 moves to 1103", "Mines on")
}

func TestTheBotPreparesTheBridgeThatItDefends(t *testing.T) { // [29.51]
	story := botsTell(t, alongColumnEight("river")+"\nbridge 0803-0903 Middle",
		"turns 10\nnight new\nfog heavy\nwin red exit west\nside blue goal=0103\nside red attacks no-morale goal=0103", "blue E1 ENG 1 0703\nred 5A SLUG 3,3 1903,1904")
	wantTold(t, story, "has prepared the bridge 0803-0903.*has not broken through", "E1 moves to 07")
}

func TestTheBotCrossesInThePrintedScenarios(t *testing.T) {
	for scenario, patterns := range map[string][]string{
		"purple-line": {`Syria lays the bridge 54\d\d-53`, `^[5-7][A-C]\d moves to 5[23]`},
		"gazelle":     {`^[12][A-C]\d \(\d M60\) leaves the map from 0501`},
		"africa":      {`^[12][A-C]\d \(\d M60\) leaves the map from 0[1-8]01`},
		"deepest":     {`^2[A-C]\d (moves|enters) to .*0329 0429`},
	} {
		t.Run(scenario, func(t *testing.T) {
			t.Parallel()
			playtest.BotsShow(t, openBuiltIn(t, scenario), patterns...)
		})
	}
}

// A trip takes one of the 15 game-turns, and the enemy's fire stops some.
func TestTheBotGuardsItsFerryAndKeepsItBusy(t *testing.T) {
	const games = 3
	for scenario, trips := range map[string]int{"gazelle": 7, "africa": 4} {
		t.Run(scenario, func(t *testing.T) {
			t.Parallel()
			rules, all := openBuiltIn(t, scenario), ""
			for seed := range games {
				all += eventsOfBots(t, rules, seed)
			}
			if made, lost := strings.Count(all, "crosses by the ferry"), strings.Count(all, "overrun and destroyed"); made < trips*games || lost > 1 {
				t.Errorf("in %d games the ferry made %d trips, and was lost %d times", games, made, lost)
			}
		})
	}
}
