package playtest

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/selfplay"
)

// RandomWrites wants each regular expression to begin some line of the random player's within 20 games
// against the bot. To beat a player who does nothing would prove little.
func RandomWrites(t testing.TB, rules engine.Rules, patterns ...string) {
	t.Helper()
	const mostGames = 20
	random, seats := rules.(selfplay.Haphazard), rules.Scenario().Seats
	for seed := 0; seed < mostGames && len(patterns) > 0; seed++ {
		env, chance := engine.Env{Dice: Dice(strconv.Itoa(seed))}, rand.New(rand.NewPCG(uint64(seed), 0))
		for game, _ := engine.NewGame(rules, env); game.Over() == nil && len(patterns) > 0; {
			v := game.View(game.Questions()[0].Seat)
			if v.Seat() == seats[seed%len(seats)] {
				Send(t, game, v.Seat(), v.BotLetter(), env)
				continue
			}
			letter := random.RandomLetter(v, chance)
			Send(t, game, v.Seat(), letter, env)
			patterns = slices.DeleteFunc(patterns, func(pattern string) bool { return regexp.MustCompile(`(?m)^` + pattern).MatchString(letter) })
		}
	}
	if len(patterns) > 0 {
		t.Errorf("%s: no random letter of %d games matches %q", rules.Scenario().ID, mostGames, patterns)
	}
}
