// These tests hold the five games that share engine/victory to one meaning of its rows.
package rulesets_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/lebanon"
	"github.com/umpire/umpire/rulesets/modernbattles/bundeswehr"
	"github.com/umpire/umpire/rulesets/modernbattles/dmz"
	"github.com/umpire/umpire/rulesets/modernbattles/jerusalem"
	"github.com/umpire/umpire/rulesets/modernbattles/yugoslavia"
)

// skirmish is three strong units at a base, against one weak one in a fort that cannot move.
// The farm is vacant, and the edge is near the base.
type skirmish struct {
	ruleset                                engine.Ruleset
	attacker, defender                     engine.Seat
	base, fort, farm, edge, trait, against string
}

var (
	inJerusalem = skirmish{jerusalem.Ruleset(), "israel", "jordan", "0413", "0810", "0111", "north", "", ""}
	inLebanon   = skirmish{lebanon.Ruleset(), "israel", "plo", "3425", "3224", "3825", "south", "", ""}
	inDMZ       = skirmish{dmz.Ruleset(), "north", "south", "0319", "0314", "0823", "southwest", "", ""}
	skirmishes  = []skirmish{
		inJerusalem, inLebanon, inDMZ,
		{yugoslavia.Ruleset(), "soviet", "nato", "3113", "2412", "3116", "east", "soviet", "yugoslav"},
		{bundeswehr.Ruleset(), "nato", "soviet", "0514", "0918", "0219", "west", "", ""},
	}
)

const (
	modernBattlesFile = `[scenario own]
source stand-in a test
title A test
turns 4
seats ATTACKER DEFENDER
force ATTACKER strong deploy BASE+1
force DEFENDER weak
active ATTACKER any
ROWS
[units strong]
source stand-in a test
A1 infantry 20-9-12 BASE TRAIT
A2 infantry 20-9-12 - TRAIT
A3 infantry 20-9-12 - TRAIT
[units weak]
source stand-in a test
W1 infantry 0-1-0 FORT AGAINST
[units late]
source stand-in a test
L1 infantry 1-1-8 - AGAINST
`
	lebanonFile = `[scenario own]
source stand-in a test
title A test
turns 4
side israel
side plo
seat israel israel
seat plo plo
place strong at BASE+1 propose BASE
place weak at FORT
ROWS
[units israel strong]
source stand-in a test
A1 infantry 20-9-12 -
A2 infantry 20-9-12 -
A3 infantry 20-9-12 -
[units plo weak]
source stand-in a test
W1 infantry 0-1-0 -
[units plo late]
source stand-in a test
L1 infantry 1-1-8 -
`
)

func (s skirmish) filled(text string) string {
	return strings.NewReplacer("ATTACKER", string(s.attacker), "DEFENDER", string(s.defender), "BASE", s.base, "FORT", s.fort, "FARM", s.farm,
		"EDGE", s.edge, "TRAIT", s.trait, "AGAINST", s.against).Replace(text)
}

// try opens the skirmish with some more rows. LATE is a reinforcement of turn 2 at the farm.
func (s skirmish) try(rows string) (engine.Rules, error) {
	text, late := modernBattlesFile, "force DEFENDER late turn 2 at FARM"
	if s.ruleset.Name() == "lebanon" {
		text, late = lebanonFile, "place late turn 2 at FARM"
	}
	text = s.filled(strings.Replace(text, "ROWS", strings.ReplaceAll(rows, "LATE", late), 1))
	return s.ruleset.Open(s.ruleset.Components().With(component.Set{"scenario_own.txt": text}), s.ruleset.Name()+"/own", nil)
}

func (s skirmish) open(t *testing.T, rows string) engine.Rules {
	t.Helper()
	rules, err := s.try(rows)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func inEachGame(t *testing.T, test func(*testing.T, skirmish)) {
	for _, s := range skirmishes {
		t.Run(s.ruleset.Name(), func(t *testing.T) {
			t.Parallel()
			test(t, s)
		})
	}
}

func TestTheBotsPlayForEachKindOfCondition(t *testing.T) {
	inEachGame(t, func(t *testing.T, s skirmish) {
		for _, rows := range []string{
			"win ATTACKER control FORT FARM", "win ATTACKER clear FORT", "win ATTACKER occupy FARM", "sudden ATTACKER enter FARM",
			"sudden ATTACKER held FARM turns=2", "win ATTACKER exit EDGE", "win ATTACKER points 6\nexits ATTACKER 2 EDGE",
			"points\nobjective FORT DEFENDER 5", "win ATTACKER points 1\nkills ATTACKER 1 weak",
			"points margin=3\naward ATTACKER 1 each-hex each-turn occupy FARM+1",
		} {
			var ended *engine.Game
			playtest.Watch(t, s.open(t, rows), 1, func(g *engine.Game, _ []engine.Event) { ended = g })
			if !slices.Equal(ended.Over().Winners, []engine.Seat{s.attacker}) {
				t.Errorf("%q: %s", rows, ended.Over().Text)
			}
		}
	})
}

// script sends the attacker's letters after the set-up, one to a turn, and otherwise `done`. The
// game is saved and loaded after each. It returns the events, the last score and the verdict.
func (s skirmish) script(t *testing.T, rows string, letters ...string) string {
	t.Helper()
	rules, env := s.open(t, rows), engine.Env{Dice: playtest.Dice("")}
	game, events := engine.NewGame(rules, env)
	for game.Over() == nil {
		q, text := game.Questions()[0], "done"
		if q.Seat == s.attacker && q.Kind == "turn" && len(letters) > 0 {
			text, letters = s.filled(letters[0])+"\ndone", letters[1:]
		}
		events = append(events, playtest.Send(t, game, q.Seat, text, env)...)
		saved, err := game.MarshalJSON()
		if err == nil {
			game, err = engine.LoadGame(rules, saved)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	sheet := game.View(s.attacker).Sheet()
	return strings.Join(slices.Concat(playtest.Told(s.attacker, events), sheet.Score, []string{sheet.Clock, fmt.Sprint(game.Over().Winners, game.Over().Text)}), "\n")
}

func TestEachRowScoresAsTheManualSays(t *testing.T) {
	const there, back = "move A1 FARM", "move A1 BASE"
	for _, s := range []skirmish{inJerusalem, inLebanon} {
		for _, c := range []struct {
			rows    string
			letters []string
			want    []string
		}{
			{"points\naward ATTACKER 3 each-turn occupy FARM", []string{"", there, "", back}, []string{"[israel]", "Score: Israel 6,", "scores 3 for this game-turn"}},
			{"points\naward ATTACKER 3 occupy FARM", []string{there, back}, []string{"[]The game is drawn on points"}},
			{"points\naward ATTACKER 3 control FARM", []string{there, back}, []string{"[israel]", "Score: Israel 3,"}},
			{"points\naward ATTACKER 3 control FARM FORT\naward ATTACKER 2 each-hex control FARM FORT", []string{there}, []string{"Score: Israel 2,"}},
			{"points\naward ATTACKER 2 each-hex occupy BASE+1\naward DEFENDER 50 held FORT", nil, []string{"[DEFENDER]", " 50."}},
			{"points margin=4\nobjective FARM DEFENDER 3", []string{there, back}, []string{"[]The game is drawn: no side leads by 4", "Now: Israel."}},
			{"points\nobjective FARM DEFENDER 3 each-turn", []string{"", there}, []string{"Score: Israel 9,", " 3."}},
			{"points\nobjective FARM none 3", nil, []string{"Now: nobody.", "[]"}},
			{"sudden ATTACKER held FARM turns=2", []string{there, back, there, ""}, []string{"turn 4 of 4", "[israel]", "2 game-turns running"}},
			{"sudden ATTACKER held FARM turns=2", []string{there, back, "", there}, []string{"[]The game is drawn: no side has met"}},
			{"sudden ATTACKER points 2\naward ATTACKER 1 each-turn held BASE", nil, []string{"turn 2 of 4", "[israel]"}},
			{"win ATTACKER enter FARM", []string{there}, []string{"turn 1 of 4", "[israel]"}},
			{"win ATTACKER enter FARM", []string{there + "\nundo"}, []string{"turn 4 of 4", "[DEFENDER]"}},
			{"win ATTACKER occupy FARM\nwin ATTACKER clear FORT", []string{there}, []string{"[DEFENDER]", "has not met the condition that no enemy unit is in FORT"}},
			{"win ATTACKER clear FARM\nLATE", nil, []string{"L1 arrives in FARM", "[DEFENDER]"}},
		} {
			got := s.script(t, c.rows, c.letters...)
			for _, want := range c.want {
				if !strings.Contains(got, s.filled(want)) {
					t.Errorf("%s, %q: %q is missing from:\n%s", s.ruleset.Name(), c.rows, s.filled(want), got)
				}
			}
		}
	}
}

func TestAPrintedSuddenVictoryHoldsOnlyWithThePrintedConditions(t *testing.T) {
	s := inDMZ
	s.base = "0223"
	for rows, want := range map[string]string{"printed\nsudden DEFENDER enter FARM": "A1 has entered Seoul", "win DEFENDER occupy FORT": "[south]"} {
		if got := s.script(t, rows, "move A1 0224"); !strings.Contains(got, want) || strings.Contains(got, "on entering Seoul") != strings.HasPrefix(rows, "printed") {
			t.Errorf("%q gives:\n%s", rows, got)
		}
	}
}

func TestOnlyAScenariosOwnExitsLeadOffAMapThatHasNone(t *testing.T) {
	for s, hexes := range map[*skirmish][2]string{&inJerusalem: {"0111", "0113"}, &inLebanon: {"3925", "3924"}} {
		rows := "points\nexits ATTACKER 4 " + hexes[0]
		got := s.script(t, rows, "exit A1 "+hexes[0]+"\nundo", "exit A1 "+hexes[0])
		if !strings.Contains(got, "takes back its march off the map") || !strings.Contains(got, "Score: Israel 4,") {
			t.Errorf("%s gives:\n%s", s.ruleset.Name(), got)
		}
		for rows, want := range map[string]string{rows: "cannot leave the map from " + hexes[1], "win ATTACKER clear FORT": "may leave the map in this scenario"} {
			rules, env := s.open(t, rows), engine.Env{Dice: playtest.Dice("")}
			game, _ := engine.NewGame(rules, env)
			playtest.Send(t, game, s.attacker, "done", env)
			letter := rules.Grammar().Read("exit A1 "+hexes[1], rules.IsUnit)
			if problems := fmt.Sprint(game.View(s.attacker).Check(letter.ForRules()).Problems); !strings.Contains(problems, want) {
				t.Errorf("%s, %q: an exit elsewhere gives %s", s.ruleset.Name(), rows, problems)
			}
		}
	}
}

func TestRandomOrdersBreakNothing(t *testing.T) {
	inEachGame(t, func(t *testing.T, s skirmish) {
		rules := s.open(t, "LATE\npoints\nexits ATTACKER 2 EDGE\nkills DEFENDER 1\nobjective FARM+1 none 2 each-turn\naward DEFENDER 1 each-hex control FORT+1")
		playtest.ExamplesHold(t, rules)
		for seed := range uint64(3) {
			scribbler := playtest.Scribbler{
				Rand: rand.New(rand.NewPCG(seed, 1)), Accepted: map[string]bool{},
				Forms: []string{"move U N", "move U H", "exit U", "exit U N", "attack H with U", "undo", "deploy U N", "done"},
				Slots: func(engine.View) map[string][]string {
					return map[string][]string{"U": {"A1", "A2", "A3", "W1", "L1"}, "H": {s.base, s.fort, s.farm}}
				},
				Locate: func(v engine.View, name string) hex.Hex {
					for _, c := range v.Sheet().Counters {
						if c.Name == name {
							return c.Hex
						}
					}
					return hex.None
				},
			}
			scribbler.Play(t, rules, fmt.Sprint(seed), func(engine.Position, bool) error { return nil })
		}
	})
}

func TestAWrongConditionNamesItsLineAndCure(t *testing.T) {
	for rows, want := range map[string]string{
		"points":                                     "line 9: nothing earns a point: add",
		"kills israel 1":                             "line 9: nothing says what these points are for: add a row `points`",
		"printed\nkills israel 1":                    "line 10: this scenario is not won on points: remove",
		"points\nwin israel held FORT":               "line 10: line 9 says already how the game is won: keep",
		"win israel points 9\nkills israel 2":        "line 9: israel can score 2 at most: ask for less",
		"win israel hold FORT":                       `line 9: "hold" is unknown here: write clear, occupy, held, control, enter, exit or points`,
		"win israel held FORT turns=2":               "line 9: `win` is judged as the game ends, and takes no turns=2: remove that",
		"sudden israel held FORT turns=5":            "with N from 1 to 4",
		"sudden israel enter FORT turns=2":           "line 9: `enter` is met once and for all: remove",
		"win israel exit FORT":                       "line 9: 0810 is not on the edge of the map: give",
		"win israel exit up":                         `line 9: the map has no edge "up": write east, south, west or north`,
		"win israel control 2201 FORT":               "line 9: no unit of israel could enter 2201: add `not 2201`",
		"win israel occupy 0126":                     "line 9: no unit that this row is about could stand in 0126: name other hexes",
		"points\nexits israel 0110 0111":             `line 10: "0110" is not a number of points from 1 to 999: write`,
		"points\nkills israel 1 weka":                "write weak, or",
		"points\nobjective FORT 5":                   "write `objective AREA HOLDER POINTS [each-turn]`",
		"points\naward israel 1 each-hex clear 0810": "line 10: `clear` is met by the area as a whole: remove each-hex",
		"points\nkills israel 1\nkills israel 1":     "line 11: line 10 gives `kills israel 1` already: remove",
		"printed\nforce jordan late held":            "line 10: no rule of this scenario would call L1 onto the map: write",
		"printed\nsupport israel 5 1":                "line 10: the scenario ends with turn 4, so turn 5 never comes: name",
		"printed\n[units uri]":                       "line 10: units.txt has [units uri] already, on line",
	} {
		if _, err := inJerusalem.try(rows); !strings.Contains(fmt.Sprint(err), want) || !strings.HasPrefix(fmt.Sprint(err), "scenario_own.txt line ") {
			t.Errorf("%q gives %v, want %q", rows, err, want)
		}
	}
	for s, rule := range map[*skirmish]string{&inDMZ: "rule counterstroke", &inLebanon: "rule victory elimination"} {
		if _, err := s.try(rule + "\nwin ATTACKER held FORT"); !strings.Contains(fmt.Sprint(err), "remove it, or write `printed`") {
			t.Errorf("%q beside other conditions gives %v", rule, err)
		}
	}
}

func TestAScenarioMayBeAPrintedOneWithOtherConditions(t *testing.T) {
	const heading = "[scenario own]\nsource stand-in a test\ntitle A test\nturns 1\n"
	for _, c := range []struct {
		ruleset    engine.Ruleset
		rows, want string
	}{
		{jerusalem.Ruleset(), "seats israel jordan\nforce israel israel\nforce jordan jordan", "[23.16]"},
		{lebanon.Ruleset(), "side israel\nside plo syria\nseat israel israel\nseat arab plo syria\nlike 1982\nwin arab occupy Beirut", "PLO/Syria wins: it has a unit"},
	} {
		rules, err := c.ruleset.Open(c.ruleset.Components().With(component.Set{"scenario_own.txt": heading + c.rows}), c.ruleset.Name()+"/own", nil)
		if err != nil {
			t.Fatal(err)
		}
		var ended *engine.Game
		playtest.Watch(t, rules, 1, func(g *engine.Game, _ []engine.Event) { ended = g })
		if !strings.Contains(ended.Over().Text, c.want) {
			t.Errorf("%s ends with %q", c.ruleset.Name(), ended.Over().Text)
		}
	}
}
