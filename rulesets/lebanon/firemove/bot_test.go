package firemove_test

import (
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/lebanon/firemove"
)

// twoAgainstOne opens a game of the system rules alone, which give the bot no plan.
func twoAgainstOne(t *testing.T, charts string) *engine.Game {
	t.Helper()
	table := system
	table.Charts = charts
	rules, err := table.Build(map[string]string{
		"position": "blue A 5-5-12/3-3-12 0204 mobile\nblue B 5-5-12/3-3-12 0205 mobile\nred Z 1-2-4 0505",
	})
	if err != nil {
		t.Fatal(err)
	}
	game, _ := engine.NewGame(rules, engine.Env{Dice: playtest.Dice("bot")})
	return game
}

// On the stories' table a 5 costs the attackers a step and a 6 costs all four, against a
// defender with one.
func TestTheBotDeclinesAnAttackThatDoesNotPay(t *testing.T) {
	if letter := twoAgainstOne(t, charts).View("blue").BotLetter(); strings.Contains(letter, "attack") {
		t.Errorf("it attacks:\n%s", letter)
	}
}

// It closes every way out, so that a retreat kills [8.3].
func TestTheBotSurroundsWhatItAttacks(t *testing.T) {
	game := twoAgainstOne(t, strings.NewReplacer("Ae", "-", "(A)", "-").Replace(charts))
	letter := game.View("blue").BotLetter()
	moves, _, attacks := strings.Cut(letter, "attack 0505 with ")
	if !attacks {
		t.Fatalf("it makes no attack:\n%s", letter)
	}
	playtest.Send(t, game, "blue", moves, engine.Env{})
	b := firemove.Seen(game.View("blue"))
	z := b.At(hex.At(5, 5))
	for side := range hex.Directions {
		if h := z.Hex.Neighbor(side); b.At(h) == nil && !b.InEnemyZone(h, z.Side()) {
			t.Errorf("Z can still retreat by %s after:\n%s", h, letter)
		}
	}
}
