package assault_test

import (
	"testing"

	"github.com/umpire/umpire/engine/playtest"
)

func TestTheBotBeatsRandomPlay(t *testing.T) {
	for _, c := range []struct {
		scenario    string
		games, wins int
	}{{"probe", 10, 9}, {"crossing", 2, 2}, {"meeting", 2, 2}} {
		t.Run(c.scenario, func(t *testing.T) {
			t.Parallel()
			playtest.BeatsRandom(t, openOwn(t, c.scenario), c.games, c.wins)
		})
	}
}

func TestTheRandomPlayerUsesTheWholeGame(t *testing.T) {
	t.Parallel()
	playtest.RandomWrites(t, openOwn(t, "probe"),
		`move \d`, `move Z`, `formation .* combat`, `formation .* march`, `cover`, `dismount`, `fire \w+ at`, `plot G\d \d{4}`)
}
