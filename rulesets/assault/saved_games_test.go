package assault_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/assault"
	"github.com/umpire/umpire/rulesets/assault/sandtable"
)

// storedFields is the state that some sample must hold.
var storedFields = strings.Fields(`entrenchments barrages clouds clouds.chemical claims.holder purse.sources purse.charges begun tracks
	guns.plans guns.timetable guns.fired guns.maxed formations.morale formations.losses formations.attached
	units.rides units.lost units.lifted units.up units.cover units.entrenched units.suppressed units.fatigued units.deployed
	units.attached units.task units.saved units.designator units.used units.ran units.last_fired units.activity`)

// A game is stored only while it waits, so each decision must be sampled, with the steps that are
// pending behind it.
func TestSavedGamesOpenWholeAndPlayOn(t *testing.T) {
	t.Parallel()
	decisions, recipes := []engine.Step{engine.Sealing{}}, []playtest.Recipe{}
	for seed := range 4 {
		s := scribbler(seed)
		sections := crowdedMap(s.Rand)
		files, err := sandtable.Files(sections)
		if err != nil {
			t.Fatal(err)
		}
		options := strings.Fields(sections["options"])
		rules, err := assault.Ruleset().Open(files, "assault/story", options)
		if err != nil {
			t.Fatal(err)
		}
		for _, step := range rules.Steps() {
			if _, decides := step.(engine.Decision); decides && seed == 0 {
				decisions = append(decisions, step)
			}
		}
		recipes = append(recipes, playtest.Recipe{
			Scenario: "assault/story", Options: options, Components: files, Fields: storedFields, OnlyQuestions: true, Letter: s.Sometimes(t, rules),
		})
	}
	// The crowded map has no TOC, and no company that could change battalions.
	recipes = append(recipes, playtest.Recipe{Scenario: "assault/meeting", Fields: storedFields, OnlyQuestions: true, Letter: func(v engine.View) string {
		if v.Seat() == "soviet" && v.Position().(*assault.Board).Turn == 0 {
			return "attach A4 to 6BN\nattach A6 to 4BN\ndone"
		}
		return ""
	}})
	playtest.SavedGames(t, assault.Ruleset(), decisions, recipes...)
}

func TestASavedGameThatDoesNotFitItsComponentsIsRefused(t *testing.T) {
	rules := playtest.Open(t, assault.Ruleset(), "probe")
	game, _ := engine.NewGame(rules, engine.Env{Dice: playtest.Dice("")})
	var whole []byte
	var err error
	playtest.Edited(t, game, func(b *assault.Board) { whole, err = json.Marshal(b) })
	for _, c := range []struct {
		complaint string
		damage    func(*assault.Board)
	}{
		{"the forces of", func(b *assault.Board) { b.Units = b.Units[1:] }},
		{"sequence of play", func(b *assault.Board) { b.Phase = assault.Phases }},
		{"sequence of play", func(b *assault.Board) { b.Levels[0] = 7 }},
		{"a marker", func(b *assault.Board) { b.Clouds = []assault.Cloud{{Hex: hex.At(90, 90)}} }},
		{"a marker", func(b *assault.Board) { b.Missiles = []assault.Shot{{Firer: 999}} }},
		{"command and morale", func(b *assault.Board) { b.Formations[0].Attached = 1 }},
		{"command and morale", func(b *assault.Board) { b.Purse.Charges = []assault.Charge{{Paid: []int{3}}} }},
		{"what it says of", func(b *assault.Board) { b.Units[0].Rides = 1 }},
		{"what it says of", func(b *assault.Board) { b.Units[0].Facing = assault.Facings }},
	} {
		position, loadErr := rules.LoadPosition(whole)
		if err != nil || loadErr != nil {
			t.Fatal(err, loadErr)
		}
		c.damage(position.(*assault.Board))
		data, _ := json.Marshal(position)
		if _, err := rules.LoadPosition(data); err == nil || !strings.Contains(err.Error(), c.complaint) {
			t.Errorf("want a complaint of %q, got %v", c.complaint, err)
		}
	}
}
