package lebanon_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/engine/selfplay"
	"github.com/umpire/umpire/rulesets/lebanon"
)

var botScenarios = []string{"1982", "1982-three", "2006", "1976"}

func openForBots(tb testing.TB, scenario string, options ...string) engine.Rules {
	tb.Helper()
	return playtest.Open(tb, lebanon.Ruleset(), scenario, options...)
}

// playOut wants every game finished with no letter refused, and in one letter from each
// seat for its set-up and for each game-turn.
func playOut(t *testing.T, rules engine.Rules, games int) selfplay.Tally {
	t.Helper()
	tally, seats := selfplay.Run(rules, games, 1), len(rules.Scenario().Seats)
	if tally.Finished != games || tally.Refused > 0 {
		t.Errorf("%d of %d games finished, and %d letters were refused: %q", tally.Finished, games, tally.Refused, tally.Faults)
	}
	if 2*tally.Letters > seats*(tally.PlayerTurns+2*games) || seats == 2 && 2*tally.Letters > 3*tally.PlayerTurns {
		t.Errorf("%d games took %d letters for %d player-turns", games, tally.Letters, tally.PlayerTurns)
	}
	return tally
}

func TestBotsFinishEveryGameInOneLetterATurn(t *testing.T) {
	for _, scenario := range botScenarios {
		t.Run(scenario, func(t *testing.T) {
			t.Parallel()
			rules := openForBots(t, scenario)
			if testing.Short() {
				playOut(t, rules, 5)
				return
			}
			tally := playOut(t, rules, 100)
			for _, seat := range rules.Scenario().Seats {
				if wins := tally.Wins[seat]; wins == 0 || wins > 90 {
					t.Errorf("%s wins %d games of 100", seat, wins)
				}
			}
		})
	}
}

func TestBotsFinishGamesUnderEachOption(t *testing.T) {
	games := 5
	if testing.Short() {
		games = 1
	}
	for _, scenario := range botScenarios {
		for _, option := range openForBots(t, scenario).Scenario().Options {
			t.Run(scenario+"/"+option, func(t *testing.T) {
				t.Parallel()
				playOut(t, openForBots(t, scenario, option), games)
			})
		}
	}
}

// Drawing blind is a reading of the system rules [7.2] [8.2.1], and so no one scenario's.
func TestEveryScenarioCanBePlayedBlind(t *testing.T) {
	for _, scenario := range botScenarios {
		if offered := openForBots(t, scenario).Scenario().Options; !slices.Contains(offered, "blind") {
			t.Errorf("%s offers only %v", scenario, offered)
		}
	}
}

func TestBotsUseTheWholeGame(t *testing.T) {
	t.Parallel()
	playtest.BotsShow(t, openForBots(t, "1982"),
		`deploys in`, `^96\w lands in`, `SAMs fire at`, `bombards the SAM site`, `Israel bombards P\d`, `Syria bombards`,
		`moves from .* mobile phase`, `attacks .* \(mobile phase\)`, `advances to`, `Syria attacks`)
	playtest.BotsShow(t, openForBots(t, "1982-three"),
		`attacks .* with (\d\dB|C\d+), (.*, )?P\d`, // a joint attack: Syria's counters come first
		`Markers: .*(PLO.*Syria|Syria.*PLO)`)       // a marker lent
}

// Syria cannot beat the PLO unless Israel enters Beirut or spares every SAM site [19.1], and
// a random Israel does neither. So in that seat, the third, the bot is not held to a win.
func TestTheBotBeatsRandomPlay(t *testing.T) {
	for scenario, wins := range map[string]int{"1982": 5, "1982-three": 4, "2006": 5, "1976": 5} {
		playtest.BeatsRandom(t, openForBots(t, scenario), 6, wins)
	}
	playtest.BeatsRandom(t, openForBots(t, "1982", "blind"), 2, 1)
}

func TestTheRandomPlayerUsesTheWholeGame(t *testing.T) {
	playtest.RandomPlayShows(t, openForBots(t, "1982-three"),
		`deploys in`, `^96\w lands in`, `SAMs fire at`, `bombards the SAM site`, `Israel bombards P\d`, `PLO bombards`, `Syria attacks`,
		`moves from .* mobile phase`, `attacks .* \(mobile phase\)`, `advances to`, `retreats to`, `resist`, `Markers: .*PLO`)
}

// A player leaves at any line of a letter, with `ask` in force for every question.
func TestABotTakesOverAtAnyPoint(t *testing.T) {
	t.Parallel()
	asked := map[string]bool{}
	for seed, scenario := range slices.Repeat(botScenarios, 2) {
		rules, random := openForBots(t, scenario), rand.New(rand.NewPCG(uint64(seed), 0))
		env := engine.Env{Dice: playtest.Dice(strconv.Itoa(seed))}
		game, _ := engine.NewGame(rules, env)
		for _, seat := range rules.Scenario().Seats {
			for _, kind := range []string{"defense", "attack", "ally", "retreat", "displace", "lose", "advance", "consent"} {
				playtest.Send(t, game, seat, "standing "+kind+" ask", env)
			}
			if seat == "arab" || seat == "syria" && scenario != "1976" {
				playtest.Send(t, game, seat, "standing launch ask", env)
			}
		}
		for letters := 0; game.Over() == nil; letters++ {
			if letters > 100*rules.Scenario().PlayerTurns {
				t.Fatalf("%s: the bots make no progress in player-turn %d", scenario, game.PlayerTurn)
			}
			questions := game.Questions()
			q := questions[random.IntN(len(questions))]
			lines := slices.Collect(strings.Lines(game.View(q.Seat).BotLetter()))
			if q.Mode == engine.Turn && random.IntN(2) == 0 {
				lines = lines[:1+random.IntN(len(lines))]
			}
			asked[q.Kind] = true
			playtest.Send(t, game, q.Seat, strings.Join(lines, ""), env)
		}
	}
	for _, kind := range []string{"deploy", "defense", "attack", "ally", "retreat", "lose", "advance"} {
		if !asked[kind] {
			t.Errorf("no bot was asked about %q", kind)
		}
	}
}

// BenchmarkBotGame plays whole games: all bots, parsing, checking, dice and ledger.
func BenchmarkBotGame(b *testing.B) {
	for _, scenario := range botScenarios {
		b.Run(scenario, func(b *testing.B) {
			rules := openForBots(b, scenario)
			playtest.Bench(b, func() engine.Rules { return rules })
		})
	}
}
