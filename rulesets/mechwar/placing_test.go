package mechwar_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/mechwar"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
	"github.com/umpire/umpire/rulesets/mechwar/sandtable"
)

// The bonus of 209.16 is for fire from a ramp on a target within five hexes of column 53.
func TestTheProposalForThePurpleLineHasItsTanksRangedIn(t *testing.T) {
	t.Parallel()
	rules := openBuiltIn(t, "purple-line")
	for seed := range 10 {
		game, _ := engine.NewGame(rules, engine.Env{Dice: playtest.Dice(fmt.Sprint(seed))})
		v := game.View("israel")
		b, tanks := v.Position().(*mechwar.Board), 0
		for _, u := range b.Units {
			if u.Force.Side.Seat != "israel" || u.Class != kit.Tank {
				continue
			}
			tanks++
			if !slices.ContainsFunc(b.Ramps, func(r mechwar.Ramp) bool { return r.Hex == u.Hex && r.Facing.Column() > 53 }) || u.Hex.Column() < 48 {
				t.Errorf("seed %d: %s is in %s, and the ramps are %v", seed, u.Name, u.Hex, b.Ramps)
			}
		}
		if tanks == 0 {
			t.Fatal("Israel has no tanks")
		}
	}
}

// Which minefield is which [19.11], the order of their placing, and where a ramp is [209.16] make no difference to the enemy.
func TestPlacedWorksKeepTheirSecrets(t *testing.T) {
	shown := func(setUp string) []string {
		rules, err := sandtable.Build(map[string]string{
			"types": pioneerTypes, "scenario": "places red hasty=1 barrier=1 dummy=1 ramps=1\nranged red 5 0101-0510",
			"position": "blue 1A TANK 3,3 0303,0304 bound plows=1\nblue E1 ENG 1 0303 bound\nblue T1 TANK 3 0306\nred R1 TANK 3 0806",
		})
		must(t, err)
		env := engine.Env{Dice: playtest.Dice("works")}
		game, _ := engine.NewGame(rules, env)
		playtest.Send(t, game, "red", setUp+"\ndone", env)
		v := game.View("blue")
		answers := probes(t, v, rules)
		for _, text := range []string{"move 1A1 0403 0503", "move 1A toward 0903", "move E1 0403\nwork E1 breach", "fire T1 at R1"} {
			trial := v.Check(rules.Grammar().Read(text, rules.IsUnit).ForRules())
			answers = append(answers, fmt.Sprint(trial.Problems, trial.Preview.Events()))
		}
		return answers
	}
	one := shown("place hasty 0403\nplace barrier 0404\nplace dummy 0402\nplace ramp 0806 facing 0306")
	other := shown("place ramp 0909\nplace barrier 0402\nplace dummy 0403\nplace hasty 0404")
	if diff := cmp.Diff(one, other); diff != "" {
		t.Error(diff)
	}
}
