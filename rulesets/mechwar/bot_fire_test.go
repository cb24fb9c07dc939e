package mechwar_test

import (
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/mechwar"
	"github.com/umpire/umpire/rulesets/mechwar/sandtable"
)

// 2HQ is out of sight, and 20 hexes behind a company that would otherwise draw the fire.
func TestTheBotShellsWhatItLocates(t *testing.T) {
	t.Parallel()
	rules, err := sandtable.Build(map[string]string{
		"map":      "size 40 12",
		"scenario": "visibility 8\nfinders blue\nguns blue G1 light-howitzer battery",
		"position": "blue 1HQ HQ 1 0106\nred 2A BOX 3,3,3 1805,1806,1807\nred 2HQ HQ 1 3806",
	})
	must(t, err)
	judged := false
	playtest.Watch(t, rules, 1, func(game *engine.Game, _ []engine.Event) {
		if b := game.View("blue").Position().(*mechwar.Board); judged || b.Turn != 2 {
			return
		}
		judged = true
		located := playtest.Edited(t, game, func(b *mechwar.Board) {
			hq := b.Named("2HQ")[0]
			b.Units[hq-1].Hex = hex.At(38, 6)
			b.Nets.Fixes = []mechwar.Fix{{Unit: hq, Tried: 1, Hex: hex.At(38, 7), Turn: 1}}
			b.Guns[0] = mechwar.Gun{}
		})
		if letter := rules.Bot(located.View("blue")); !strings.Contains(letter, "plot G1 3806") {
			t.Errorf("the bot wrote:\n%s", letter)
		}
	})
	if !judged {
		t.Error("the game never reached turn 2")
	}
}
