// Package playtest holds a ruleset to what every ruleset must do: its bots finish their
// games, its reports' examples are legal, and its stored games still load. It is for
// tests only, and knows no game by name.
package playtest

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/engine/selfplay"
)

// Dice returns dice for an engine.Env that fall the same whenever the seed is the same.
func Dice(seed string) func(turn, n, sides int) int {
	return func(turn, n, sides int) int { return dice.Roll(dice.Key(seed), "", 1000*turn+n, sides) }
}

// Open returns the rules of a built-in scenario, which is named without its game.
func Open(t testing.TB, ruleset engine.Ruleset, scenario string, options ...string) engine.Rules {
	t.Helper()
	rules, err := engine.Catalog{ruleset}.Open(ruleset.Name()+"/"+scenario, options)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

// Bench times whole bot games, each with its own seed. If open makes new rules for each
// game, that is timed too, and nothing is remembered from one game to the next.
func Bench(b *testing.B, open func() engine.Rules) {
	b.Helper()
	for seed := uint64(1); b.Loop(); seed++ {
		if tally := selfplay.Run(open(), 1, seed); tally.Finished != 1 {
			b.Fatal(tally.Faults)
		}
	}
}

// Games has the bots play some games. All must finish, with no letter refused, at 1.5
// letters a player-turn or fewer.
func Games(t testing.TB, rules engine.Rules, games int) selfplay.Tally {
	t.Helper()
	tally := selfplay.Run(rules, games, 1)
	if tally.Finished != games || tally.Refused > 0 {
		t.Errorf("%d of %d games finished, and %d letters were refused: %q", tally.Finished, games, tally.Refused, tally.Faults)
	}
	if 2*tally.Letters > 3*tally.PlayerTurns {
		t.Errorf("%d letters for %d player-turns is more than 1.5 a turn", tally.Letters, tally.PlayerTurns)
	}
	return tally
}

// BeatsRandom has the bot play some games against random players, in each seat by turns.
// All must finish with no letter refused, and it must win at least so many.
func BeatsRandom(t testing.TB, rules engine.Rules, games, wins int) selfplay.Tally {
	t.Helper()
	pairing, err := selfplay.AgainstRandom(rules)
	if err != nil {
		t.Fatal(err)
	}
	tally := pairing.Run(games, 1)
	if tally.Finished != games {
		t.Errorf("%s: %d of %d games against random play finished: %q", rules.Scenario().ID, tally.Finished, games, tally.Faults)
	}
	if won := tally.BotScore().Wins; won < wins {
		t.Errorf("%s: the bot won %d of %d games against random play, want %d or more: %+v", rules.Scenario().ID, won, games, wins, tally.Bot)
	}
	return tally
}

// Watch has the bots play a game, and shows a function the game and its news at the
// start and after each letter.
func Watch(t testing.TB, rules engine.Rules, seed int, see func(*engine.Game, []engine.Event)) {
	t.Helper()
	watch(t, rules, seed, engine.View.BotLetter, see)
}

func watch(t testing.TB, rules engine.Rules, seed int, write func(engine.View) string, see func(*engine.Game, []engine.Event)) {
	t.Helper()
	env := engine.Env{Dice: Dice(strconv.Itoa(seed))}
	game, events := engine.NewGame(rules, env)
	for see(game, events); game.Over() == nil; {
		seat := game.Questions()[0].Seat
		see(game, Send(t, game, seat, write(game.View(seat)), env))
	}
}

// Send plays a letter that must be accepted.
func Send(t testing.TB, game *engine.Game, seat engine.Seat, text string, env engine.Env) []engine.Event {
	t.Helper()
	letter := game.Rules().Grammar().Read(text, game.Rules().IsUnit)
	events, problems := game.Submit(seat, letter.ForRules(), env)
	if problems != nil || letter.Problems != nil {
		t.Fatalf("%s was refused: %v %v", seat, problems, letter.Problems)
	}
	return events
}

// BotsShow wants each regular expression to match some event within 20 bot games.
func BotsShow(t testing.TB, rules engine.Rules, patterns ...string) {
	t.Helper()
	show(t, rules, engine.View.BotLetter, patterns)
}

// RandomPlayShows is BotsShow with a random player in every seat. It proves that he is not idle.
func RandomPlayShows(t testing.TB, rules engine.Rules, patterns ...string) {
	t.Helper()
	chance := rand.New(rand.NewPCG(1, 0))
	show(t, rules, func(v engine.View) string { return rules.(selfplay.Haphazard).RandomLetter(v, chance) }, patterns)
}

func show(t testing.TB, rules engine.Rules, write func(engine.View) string, patterns []string) {
	t.Helper()
	const mostGames = 20
	var unseen []*regexp.Regexp
	for _, pattern := range patterns {
		unseen = append(unseen, regexp.MustCompile(pattern))
	}
	for seed := 0; seed < mostGames && len(unseen) > 0; seed++ {
		watch(t, rules, seed, write, func(_ *engine.Game, events []engine.Event) {
			for _, e := range events {
				unseen = slices.DeleteFunc(unseen, func(pattern *regexp.Regexp) bool { return pattern.MatchString(e.Text) })
			}
		})
	}
	if len(unseen) > 0 {
		t.Errorf("%s: no event of %d games matches %q", rules.Scenario().ID, mostGames, unseen)
	}
}

// ExamplesHold wants every example in the reports of a bot game to pass the check.
func ExamplesHold(t testing.TB, rules engine.Rules) {
	t.Helper()
	Watch(t, rules, 1, func(game *engine.Game, _ []engine.Event) {
		for _, q := range game.Questions() {
			v := game.View(q.Seat)
			for _, example := range v.Sheet().Examples {
				letter := rules.Grammar().Read(example, rules.IsUnit)
				if problems := slices.Concat(letter.Problems, v.Check(letter.ForRules()).Problems); problems != nil || letter.Prose != nil {
					t.Fatalf("%s: `%s` is refused: %v", rules.Scenario().ID, example, problems)
				}
			}
		}
	})
}
