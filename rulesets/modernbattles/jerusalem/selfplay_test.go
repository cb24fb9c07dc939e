package jerusalem_test

import (
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/selfplay"
	"github.com/umpire/umpire/rulesets/modernbattles/jerusalem"
)

// eachScenario calls a function with the rules of every built-in scenario.
func eachScenario(tb testing.TB, visit func(engine.Rules)) {
	tb.Helper()
	catalog := engine.Catalog{jerusalem.Ruleset()}
	scenarios, err := catalog.Scenarios()
	if err != nil {
		tb.Fatal(err)
	}
	for _, scenario := range scenarios {
		rules, err := catalog.Open(scenario.ID, nil)
		if err != nil {
			tb.Fatal(err)
		}
		visit(rules)
	}
}

func TestBotsFinishEveryGameInAboutOneLetterATurn(t *testing.T) {
	games := 200
	if testing.Short() {
		games = 20
	}
	eachScenario(t, func(rules engine.Rules) {
		t.Run(rules.Scenario().ID, func(t *testing.T) {
			t.Parallel()
			tally := selfplay.Run(rules, games, 1)
			if tally.Finished != games || tally.Refused > 0 {
				t.Errorf("%d of %d games finished, and %d letters were refused: %q", tally.Finished, games, tally.Refused, tally.Faults)
			}
			if 10*tally.Letters > 12*tally.PlayerTurns {
				t.Errorf("%d letters for %d player-turns is more than 1.2 a turn", tally.Letters, tally.PlayerTurns)
			}
			// Israel wins only by taking its objectives, and Jordan only by stopping it.
			if tally.Wins["israel"] == 0 || tally.Wins["jordan"] == 0 {
				t.Errorf("one bot never wins: %v", tally.Wins)
			}
		})
	})
}

// BenchmarkBotGame plays whole games: both bots, parsing, checking, dice and ledger.
func BenchmarkBotGame(b *testing.B) {
	eachScenario(b, func(rules engine.Rules) {
		b.Run(rules.Scenario().ID, func(b *testing.B) {
			for seed := uint64(1); b.Loop(); seed++ {
				if tally := selfplay.Run(rules, 1, seed); tally.Finished != 1 {
					b.Fatal(tally.Faults)
				}
			}
		})
	})
}
