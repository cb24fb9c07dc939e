package selfplay_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/drill"
	"github.com/umpire/umpire/engine/selfplay"
)

func open(t *testing.T, scenario string, options ...string) engine.Rules {
	t.Helper()
	rules, err := engine.Catalog{drill.Ruleset()}.Open(scenario, options)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

// scripted replaces a ruleset's bot. A view asks the rules that its game began
// with, so the wrapper is the one consulted.
type scripted struct {
	engine.Rules
	bot func(engine.View) string
}

func (s scripted) Bot(v engine.View) string { return s.bot(v) }

func TestDrillBotsFinishInOneLetterATurn(t *testing.T) {
	const games = 50
	for _, c := range []struct {
		rules          engine.Rules
		turns, letters int
	}{
		{open(t, "drill/duel"), 4, 4},
		{open(t, "drill/duel", "long"), 8, 8},
		{open(t, "drill/triangle"), 6, 9}, // only the first plots cost letters
		{open(t, "drill/triangle", "long", "delay", "muster"), 12, 15},
	} {
		got := selfplay.Run(c.rules, games, 1)
		if got.Finished != games || got.Faults != nil || got.PlayerTurns != games*c.turns || got.Letters != games*c.letters || got.Combats < games {
			t.Errorf("%s: %+v", c.rules.Scenario().ID, got)
		}
		if diff := cmp.Diff(got, selfplay.Run(c.rules, games, 1)); diff != "" {
			t.Errorf("the same seeds gave other games:\n%s", diff)
		}
	}
}

func TestTallyCountsEverything(t *testing.T) {
	rules := scripted{open(t, "drill/duel"), func(v engine.View) string {
		if v.Seat() == "red" && v.Sheet().Clock == "turn 1 of 2" {
			return "move R1 0302\nattack 0402 with R1\nadvance R1\ndone"
		}
		return "done"
	}}
	want := selfplay.Tally{
		Games: 3, Finished: 3, Wins: map[engine.Seat]int{"red": 3, "blue": 0},
		PlayerTurns: 12, Letters: 12, Orders: 21, Combats: 3,
		Verdicts: map[string]int{"red holds Millford and wins.": 3},
	}
	if diff := cmp.Diff(want, selfplay.Run(rules, 3, 1)); diff != "" {
		t.Error(diff)
	}
}

func TestFaultsNameTheSeedAndTheCause(t *testing.T) {
	for _, c := range []struct {
		letter, fault string
		refused       int
	}{
		{"move R1 0604", "seed 7: `move R1 0604` by red was refused in player-turn 1: R1 cannot go", 1},
		{"Good morning.\n\ndone", "It was not read as an order", 1},
		{"standing retreat ask", "seed 7: the bots make no progress in player-turn 1", 0},
		{"sabotage", "seed 7: a rule panicked: drill: sabotage", 0},
	} {
		got := selfplay.Run(scripted{open(t, "drill/duel", "faulty"), func(engine.View) string { return c.letter }}, 2, 7)
		if got.Games != 2 || got.Finished != 0 || got.Refused != 2*c.refused || len(got.Faults) != 2 || !strings.Contains(got.Faults[0], c.fault) {
			t.Errorf("%q: %+v", c.letter, got)
		}
	}
}

// gambler is a ruleset with a random player.
type gambler struct {
	engine.Rules
	random func(engine.View, *rand.Rand) string
}

func (g gambler) RandomLetter(v engine.View, chance *rand.Rand) string { return g.random(v, chance) }

func TestTheBotTakesEachSeatInTurn(t *testing.T) {
	// Red takes Millford when the bot has it. Else it stays at home, and blue keeps the town.
	var draws []int
	pairing, err := selfplay.AgainstRandom(gambler{scripted{open(t, "drill/duel"), func(v engine.View) string {
		if v.Seat() == "red" && v.Sheet().Clock == "turn 1 of 2" {
			return "move R1 0302\nattack 0402 with R1\nadvance R1\ndone"
		}
		return "done"
	}}, func(_ engine.View, chance *rand.Rand) string {
		draws = append(draws, chance.Int())
		return "done"
	}})
	if err != nil {
		t.Fatal(err)
	}
	got := pairing.Run(3, 1)
	if diff := cmp.Diff(map[engine.Seat]selfplay.Score{"red": {Games: 2, Wins: 2}, "blue": {Games: 1, Wins: 1}}, got.Bot); diff != "" || got.Combats != 2 {
		t.Errorf("%d combats, and %s", got.Combats, diff)
	}
	// The random player writes twice a game, and its luck hangs on the seed alone.
	pairing.Play(2)
	if len(draws) != 8 || draws[0] == draws[2] || !slices.Equal(draws[2:4], draws[6:]) {
		t.Errorf("the random player drew %v", draws)
	}
}

func TestAnUnfinishedGameIsNoWin(t *testing.T) {
	pairing, _ := selfplay.AgainstRandom(gambler{open(t, "drill/duel"), func(engine.View, *rand.Rand) string { return "move R1 0604" }})
	if got := pairing.Run(2, 1); got.BotScore() != (selfplay.Score{Games: 2}) || got.Refused != 2 {
		t.Errorf("%+v", got)
	}
}

func TestAGameMayHaveNoRandomPlayer(t *testing.T) {
	if _, err := selfplay.AgainstRandom(open(t, "drill/duel")); err == nil || !strings.Contains(err.Error(), "drill/duel has no random player") {
		t.Error(err)
	}
}
