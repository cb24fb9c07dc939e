package mechwar_test

import (
	"testing"

	"github.com/umpire/umpire/engine/playtest"
)

func TestTheBotBeatsRandomPlay(t *testing.T) {
	for _, c := range []struct {
		scenario    string
		games, wins int
	}{{"first-contact", 20, 16}, {"tapline", 4, 3}, {"jordan", 4, 3}, {"static", 4, 3}} {
		t.Run(c.scenario, func(t *testing.T) {
			t.Parallel()
			playtest.BeatsRandom(t, openBuiltIn(t, c.scenario), c.games, c.wins)
		})
	}
}

func TestTheRandomPlayerUsesTheWholeGame(t *testing.T) {
	t.Parallel()
	playtest.RandomWrites(t, openBuiltIn(t, "first-contact"),
		`move \d`, `move D`, `defilade`, `dismount`, `column`, `fire \w+.* at`, `plot G`, `plot \dM`, `command \w+ bound\b`, `command \w+ overwatch`, `command \w+ bounding`)
	playtest.RandomWrites(t, openBuiltIn(t, "jordan"), `strike F1`)
}
