package modernbattles_test

import (
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/modernbattles"
	"github.com/umpire/umpire/rulesets/modernbattles/sandtable"
)

// marchRules send blue east, at some price for a unit. Red hunts it.
type marchRules struct {
	modernbattles.Standard
	loss int
}

func (r marchRules) Plan(v engine.View) modernbattles.Plan {
	if v.Seat() == "red" {
		return r.Standard.Plan(v)
	}
	return modernbattles.Plan{Kill: 5, Loss: r.loss, Goals: []modernbattles.Goal{{Hex: hex.At(10, 5), Worth: 6, Units: 9}}}
}

// botsPlay has the bots write one letter each, with every die a 1, and returns what came of them.
func botsPlay(t *testing.T, loss int, position string) string {
	t.Helper()
	folio := &modernbattles.Folio{Game: "march", Exclusive: func(s *modernbattles.Setup) (modernbattles.Exclusive, error) {
		return marchRules{modernbattles.Standard{Setup: s}, loss}, nil
	}}
	rules, err := sandtable.Builder(folio, "blue", "red")(map[string]string{"position": position})
	if err != nil {
		t.Fatal(err)
	}
	env := engine.Env{Dice: func(int, int, int) int { return 1 }}
	game, _ := engine.NewGame(rules, env)
	var told strings.Builder
	for _, seat := range rules.Scenario().Seats {
		for _, e := range playtest.Send(t, game, seat, game.View(seat).BotLetter(), env) {
			told.WriteString(e.Text + "\n")
		}
	}
	return told.String()
}

// At +7 a 1 is a retreat on either table, which kills only a unit with no way out [7.74].
func TestTheBotSurroundsWhatItAttacks(t *testing.T) {
	if told := botsPlay(t, 5, "blue A 4-3-12 0204\nblue B 4-3-12 0205\nred Z 1-1-4 0505"); !strings.Contains(told, "Z is eliminated in 0505, unable to retreat") {
		t.Errorf("Z gets away:\n%s", told)
	}
}

// X and Y can get to opposite sides of a unit that has marched its full four hexes.
func TestAWaryBotStopsShortOfBeingSurrounded(t *testing.T) {
	const position = "blue A 1-1-4 0105\nred X 4-3-5 0804\nred Y 4-3-5 0806"
	if told := botsPlay(t, 0, position); !strings.Contains(told, "A is eliminated") {
		t.Errorf("there is no trap, since a bot that cares nothing for A keeps it:\n%s", told)
	}
	if told := botsPlay(t, 18, position); strings.Contains(told, "A is eliminated") || !strings.Contains(told, "A moves") {
		t.Errorf("A should come forward, and live:\n%s", told)
	}
}
