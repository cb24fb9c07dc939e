package mechwar_test

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/mechwar"
	"github.com/umpire/umpire/rulesets/mechwar/sandtable"
)

// onTable is the game with the components of two sand tables: a crowded map, on which random
// letters soon reach most questions, and a full hex in which infantry can be pinned.
type onTable struct {
	engine.Ruleset
	files component.Set
}

func (r onTable) Components() component.Set { return r.files }

func savedGameTables(t *testing.T) onTable {
	sections := crowdedMap(t, rand.New(rand.NewPCG(1, 1)))
	files, err := sandtable.Files(sections)
	must(t, err)
	pinning, err := sandtable.Files(map[string]string{
		"position": "blue 1A INF 3,3,1 0502\nblue I4 INF 3 0501 bound\nred C1 APC 5 0506\nred C2 APC 5 0606",
	})
	must(t, err)
	rename := strings.NewReplacer("story", "pinning", "map x", "map y", "1bn", "3bn", "1BN", "3BN", "2bn", "4bn", "2BN", "4BN")
	_, formations, _ := strings.Cut(pinning["units.txt"], "[formation")
	files["map_y.txt"] = pinning["map_x.txt"]
	files["units.txt"] += "[formation" + rename.Replace(formations)
	files["scenarios.txt"] += rename.Replace(pinning["scenarios.txt"])
	return onTable{mechwar.Ruleset(), files}
}

// advancedFields is the state of the advanced rules, as it is stored.
var advancedFields = strings.Fields(`mines mines.known mines.breached spans spans.ferry spans.charges spans.mobile spans.down gaps ramps labors
	sky.strikes sky.strikes.flown sky.damage sky.controllers flares glare weather.fog weather.rain detached companies.ambush
	nets.silent nets.jammed nets.jammers nets.radars nets.fixes nets.furled nets.relays nets.wires nets.cuts nets.linemen nets.dispatches nets.rides nets.handovers
	units.paused units.firing units.used units.camouflaged units.lurking units.light units.fixes units.probing units.plows_lost
	units.job units.laid units.vigil units.snorkel units.swimming units.low`)

// advancedRecipes play random letters on the table of the advanced rules, in several lights and weathers.
func advancedRecipes(t *testing.T) (recipes []playtest.Recipe) {
	for seed, climate := range []string{"night full", "night quarter", "fog light varies", "rain until=3\nmud"} {
		s := scribbler(seed, slices.Concat(randomOrders, advancedOrders, advancedOrders))
		sections := advancedMap(t, s.Rand)
		sections["scenario"] = advancedScenario + climate
		files, err := sandtable.Files(sections)
		must(t, err)
		rules, err := mechwar.Ruleset().Open(files, "mechwar/story", everyOption(t))
		must(t, err)
		recipes = append(recipes, playtest.Recipe{
			Scenario: "mechwar/story", Options: everyOption(t), Components: files, Fields: advancedFields, OnlyQuestions: true, Letter: s.Sometimes(t, rules),
		})
	}
	return append(recipes, worksRecipe(t))
}

// worksRecipe has one letter that does what random letters seldom get done.
func worksRecipe(t *testing.T) playtest.Recipe {
	files, err := sandtable.Files(map[string]string{
		"map":      "size 8 6\nriver 0401-0501 0401-0502 0402-0502 0402-0503 0403-0503",
		"scenario": "turns 3\nvisibility 1\nfinders blue B1\nfinders red\nminefield red barrier 0106 0206 0306",
		"forces":   "blue 1BDE\nblue 1BN under=1BDE\nblue 3BN column",
		"types": `ENG infantry 2 rifles=2-1-0-0 steps=1 engineer
AVLB bridger 4 profile=E armor=hard mp=10 span=avlb
DUCK carrier 2 profile=C armor=protected mp=12 carries=hatch swims=slow
ZSU air-defense 5 profile=C armor=protected mp=10 flak=gun-1 search-radar
JAM jammer 30 profile=D armor=light mp=8
`,
		"position": `blue B1 BDEHQ 1 0101 of=1BDE
blue 1HQ HQ 1 0201
blue Z1 ZSU 2 0102
blue L1 AVLB 3 0401 bound
blue S1 DUCK 3 0403 bound
blue E1 ENG 1 0105 bound
blue E2 ENG 1 0103 bound
blue P1 TRUCK 3 0205 bound plows=1 of=3BN
blue P2 TRUCK 3 0305 bound plows=1 of=3BN
red J1 JAM 1 0806
red R1 TRUCK 1 0801`,
	})
	must(t, err)
	return playtest.Recipe{
		Scenario: "mechwar/story", Options: []string{"river-crossing"}, Components: files, Fields: advancedFields, OnlyQuestions: true,
		Letter: func(v engine.View) string {
			switch b := v.Position().(*mechwar.Board); {
			case v.Seat() != "blue":
				return ""
			case b.Turn > 1 || b.Move > 0:
				return v.DutyLetter()
			}
			return "transfer B1 to 1HQ\nsignal Z1 radar off\nspan L1 0501\nmove S1 0503\nmove E1 0106\nwork E1 breach\n" +
				"wire E2 on\nmove E2 0203\nmove P1 0206\nmove P2 0306\ndone\nregardless"
		},
	}
}

// A game is stored only while it waits, so each decision must be sampled, with the steps that
// are pending behind it. So must the state of the advanced rules.
func TestSavedGamesOpenWholeAndPlayOn(t *testing.T) {
	t.Parallel()
	ruleset := savedGameTables(t)
	rules, err := ruleset.Open(ruleset.files, "mechwar/story", everyOption(t))
	must(t, err)
	decisions := slices.DeleteFunc(append(rules.Steps(), engine.Sealing{}), func(s engine.Step) bool {
		_, decides := s.(engine.Decision)
		return !decides
	})
	playtest.SavedGames(t, ruleset, decisions, append([]playtest.Recipe{{
		Scenario: "mechwar/story", Options: everyOption(t), OnlyQuestions: true, Letter: scribbler(1, randomOrders).Sometimes(t, rules),
	}, {
		Scenario: "mechwar/pinning", OnlyQuestions: true,
		Letter: func(v engine.View) string {
			if v.Seat() == "blue" && v.Standing() == nil {
				return "standing lose ask\nmove I4 0502 0503 double\ndone"
			}
			return ""
		},
	}}, advancedRecipes(t)...)...)
}

func TestASavedGameThatDoesNotFitItsComponentsIsRefused(t *testing.T) {
	rules := openBuiltIn(t, "first-contact")
	game, _ := engine.NewGame(rules, engine.Env{Dice: playtest.Dice("")})
	for complaint, damage := range map[string]func(*mechwar.Board){
		"the forces of":    func(b *mechwar.Board) { b.Units = b.Units[1:] },
		"sequence of play": func(b *mechwar.Board) { b.Turn = 1 << 30 },
		"a marker":         func(b *mechwar.Board) { b.Clouds = []mechwar.Cloud{{Hex: hex.At(90, 90)}} },
		"says of 5HQ":      func(b *mechwar.Board) { b.Units[0].Rides = 1 },
		"says of 5A1":      func(b *mechwar.Board) { b.Units[1].Spent = -1 << 30 },
	} {
		playtest.Edited(t, game, func(b *mechwar.Board) {
			whole, err := json.Marshal(b)
			must(t, err)
			position, err := rules.LoadPosition(whole)
			must(t, err)
			damage(position.(*mechwar.Board))
			data, err := json.Marshal(position)
			must(t, err)
			if _, err := rules.LoadPosition(data); err == nil || !strings.Contains(err.Error(), complaint) {
				t.Errorf("want a complaint of %q, got %v", complaint, err)
			}
		})
	}
}
