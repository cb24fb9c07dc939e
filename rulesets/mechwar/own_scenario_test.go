package mechwar_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/mechwar"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
	"github.com/umpire/umpire/rulesets/mechwar/sandtable"
)

// What a player might add to the end of two of the exported files.
const (
	ownUnits = `
[formation my-raid]
source stand-in my own
called 5BN
5HQ HQ   1
5A  T62  3 3
H5  MI8  1
C5  CMDO 1 rides=H5
E5  ENG  1
`
	ownScenario = `
[scenario mine]
source stand-in my own
title A raid on Nafakh
turns 3
map d
seats syria israel
bounds 2606-3616
side syria  guns=east goal=2811 attacks preplot
side israel guns=west goal=2811 spacing=4 bounding defilade
force syria  my-raid rating=D quality=reserve ammo=2 dummies=2 in 3406-3616
force israel golan-1 only=1HQ,1A rating=A short=2 ambush in 2606-3016
guns syria G5 heavy-howitzer section shots=2
aircraft syria M1 MIG17 preplot
air-defenses israel west 1 missile-1 vehicles=3
uses quality
win syria control 2811
`
)

func TestAPlayersOwnScenarioIsPlayedToItsEnd(t *testing.T) {
	game := mechwar.Ruleset()
	files := game.Components()
	files = files.With(component.Set{"units.txt": files["units.txt"] + ownUnits, "scenarios.txt": files["scenarios.txt"] + ownScenario})
	rules, err := game.Open(files, "mechwar/mine", nil)
	must(t, err)
	var story []string
	var ended *engine.Game
	playtest.Watch(t, rules, 1, func(g *engine.Game, events []engine.Event) {
		for _, e := range events {
			story = append(story, e.Text)
		}
		ended = g
	})
	text := strings.Join(story, "\n")
	for _, want := range []string{
		"Israel has set up 4 counters", "Syria has set up 7 counters", // with two dummies [206.13]
		"Turn 1, Syria's first movement phase (C)", // the seat that is named first [210.21]
		"Heavy howitzer section",                   // [210.4]
		"MIG17",                                    // [210.5]
		"C5 dismounts",                             // [210.6]
		"last in 2811",                             // [210.8]
	} {
		if !strings.Contains(text, want) {
			t.Errorf("the game has no %q:\n%s", want, text)
		}
	}
	if strings.Index(text, "Israel has set up") > strings.Index(text, "Syria has set up") { // [210.22]
		t.Error("the second player did not set up first")
	}
	b := ended.View("syria").Position().(*mechwar.Board)
	if b.Turn > 3 || rules.Scenario().Turns != 3 { // [210.17]
		t.Errorf("it ended in turn %d", b.Turn)
	}
	raid, guard := b.Forces[0], b.Forces[1]
	if raid.Ammunition != 2 || raid.Quality != kit.Green-1 || kit.RatingLetters[raid.Rating] != 'D' || guard.Short != 2 || !guard.Ambushes { // [210.23]
		t.Errorf("the forces are %+v and %+v", raid, guard)
	}
}

func TestOurOwnScenariosShowWhatThePrintedOnesLack(t *testing.T) {
	t.Parallel()
	playtest.BotsShow(t, openBuiltIn(t, "jordan"), `through the water`, `snorkel`, `Weather, die`, `camouflage`, `Air strike`, `Syria lays the bridge`)
	playtest.BotsShow(t, openBuiltIn(t, "static"), `H1 missile on`, `dismounts from H`, `jam`, `tarshell`, `light`)
}

func TestAPrintedLimitOfDeploymentIsKept(t *testing.T) {
	env := engine.Env{Dice: playtest.Dice("")}
	game, _ := engine.NewGame(openBuiltIn(t, "tasa"), env)
	for _, c := range []struct {
		seat            engine.Seat
		unit, in, short string
	}{{"israel", "1HQ", "3101", "3001"}, {"egypt", "5HQ", "2001", "2101"}} { // [208.12] [208.13] [208.15]
		letter := game.Rules().Grammar().Read("deploy "+c.unit+" "+c.short, game.Rules().IsUnit)
		if problems := game.View(c.seat).Check(letter.ForRules()).Problems; !strings.Contains(fmt.Sprint(problems), "206.2") {
			t.Errorf("%s in %s gives %v", c.unit, c.short, problems)
		}
		playtest.Send(t, game, c.seat, "deploy "+c.unit+" "+c.in+"\ndone", env)
	}
}

func TestTheBotPlaysForEachKindOfCondition(t *testing.T) {
	const ground = "canal 0901 0902 0903 0904 0905\ntown 0206 0306 0406"
	for _, rows := range []string{
		"win blue control 0708 0203", "win blue occupy 0109-0210", "win blue held 0603", "win blue enter 0109", "win blue exit 0510",
		"win blue sink-ferry 0903\nferry 0802-1003 of=red", "exits blue west", "award blue 9 exit south", "win blue unseen 0509",
	} {
		t.Run(rows, func(t *testing.T) {
			rules, err := sandtable.Build(map[string]string{
				"map": ground, "scenario": "turns 6\nside blue attacks goal=0505\n" + rows,
				"position": "blue 1A TANK 3,3 0301,0401 bound\nred 2A TRUCK 1,1 0307,0308",
			})
			must(t, err)
			var ended *engine.Game
			playtest.Watch(t, rules, 1, func(g *engine.Game, _ []engine.Event) { ended = g })
			b := ended.View("blue").Position().(*mechwar.Board)
			if left := b.Units[0].Left || b.Units[1].Left; !strings.HasPrefix(ended.Over().Text, "Blue wins") || left != strings.Contains(rows, "exit") {
				t.Errorf("%s, and a platoon has left: %t", ended.Over().Text, left)
			}
		})
	}
}
