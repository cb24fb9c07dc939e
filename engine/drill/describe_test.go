package drill_test

import (
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/engine/drill"
)

func TestEveryExampleOnASheetIsAccepted(t *testing.T) {
	kinds := map[string]bool{}
	for _, scenario := range []string{"drill/duel", "drill/triangle"} {
		rules, err := engine.Catalog{drill.Ruleset()}.Open(scenario, nil)
		if err != nil {
			t.Fatal(err)
		}
		match, _ := engine.NewMatch(rules, dice.SecretFromSeed(1), "")
		match.Start(nil)
		send := func(seat engine.Seat, text string) {
			if _, problems := match.Submit(seat, rules.Grammar().Read(text, rules.IsUnit).ForRules()); problems != nil {
				t.Fatalf("%s: %v", scenario, problems)
			}
		}
		for _, seat := range rules.Scenario().Seats {
			send(seat, "standing retreat ask")
		}
		if scenario == "drill/duel" {
			send("red", "move R1 0302\nattack 0402 with R1")
		}
		for game := match.Game(); game.Over() == nil; {
			q := game.Questions()[0]
			kinds[q.Kind] = true
			v := game.View(q.Seat)
			sheet := v.Sheet()
			if sheet.Wanted == "" || sheet.Request == nil || sheet.Examples == nil {
				t.Errorf("the sheet for %s asks nothing", q.Kind)
			}
			for _, example := range sheet.Examples {
				letter := rules.Grammar().Read(example, rules.IsUnit)
				if problems := v.Check(letter.Orders).Problems; len(letter.Orders) != 1 || problems != nil {
					t.Errorf("%q: %v %v", example, letter.Problems, problems)
				}
			}
			send(q.Seat, v.BotLetter())
		}
	}
	if len(kinds) != 4 {
		t.Errorf("want a turn, a plot, a retreat and an advance; met %v", kinds)
	}
}
