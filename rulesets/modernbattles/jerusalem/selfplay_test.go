package jerusalem_test

import (
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/playtest"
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
	games := 40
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
			for seat, wins := range tally.Wins {
				if 10*wins > 9*games {
					t.Errorf("%s won %d of %d games, which is more than nine in ten", seat, wins, games)
				}
			}
		})
	})
}

func TestTheBotBeatsRandomPlay(t *testing.T) {
	eachScenario(t, func(rules engine.Rules) { playtest.BeatsRandom(t, rules, 6, 5) })
}

// A second game-turn on the coast would win for Jordan [23.16].
func TestTheIsraeliBotThrowsARaiderOffTheCoast(t *testing.T) {
	rules, err := build(map[string]string{
		"map":      "region coast 0110",
		"position": "israel A 6-4-8 0607 armor\njordan J 1-2-6 0110",
	})
	if err != nil {
		t.Fatal(err)
	}
	game, _ := engine.NewGame(rules, engine.Env{Dice: playtest.Dice("coast")})
	if letter := game.View("israel").BotLetter(); !strings.Contains(letter, "attack 0110 with A") {
		t.Errorf("it leaves J alone:\n%s", letter)
	}
}

func TestTheRandomPlayerUsesTheWholeGame(t *testing.T) {
	rules := playtest.Open(t, jerusalem.Ruleset(), "jihad")
	playtest.RandomPlayShows(t, rules, `Uri deploys`, `moves from`, `Israel attacks .* airstrike`, `Jordan attacks`, `Active table`,
		`Mobile table`, `Barrage announced`, `FPF from`, `retreats to`, `advances to`, `in exchange`, `destroys the .* bridge`)
}

// BenchmarkBotGame plays whole games: both bots, parsing, checking, dice and ledger.
func BenchmarkBotGame(b *testing.B) {
	eachScenario(b, func(rules engine.Rules) {
		b.Run(rules.Scenario().ID, func(b *testing.B) {
			playtest.Bench(b, func() engine.Rules { return rules })
		})
	})
}
