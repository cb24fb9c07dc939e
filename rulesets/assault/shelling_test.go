package assault_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/assault/sandtable"
)

// A story cannot tell an open die from a secret one, and a gap in the open dice would betray a real unit [19.C.4].
func TestShellsOnAFaceDownCounterTakeNoOpenDie(t *testing.T) {
	t.Parallel()
	rules, err := sandtable.Build(map[string]string{
		"start": "phase=artillery", "scenario": "guns soviet 1-6 G1 FIELD op=OP91\n", "map": "woods 0505",
		"position": "soviet OP91 BOX 1 0506 S\nus 1A1 MEN 2 0505\n",
	})
	if err != nil {
		t.Fatal(err)
	}
	open := 0
	env := engine.Env{Dice: func(_, _, sides int) int { open++; return sides }, SecretDice: func(_, sides int) int { return sides }}
	game, _ := engine.NewGame(rules, env)
	playtest.Send(t, game, "soviet", "plot G1 0505\ndone\ndone", env)
	playtest.Send(t, game, "us", "done\ndone", env)
	open = 0
	events := playtest.Send(t, game, "soviet", "default", env)
	if !slices.ContainsFunc(events, func(e engine.Event) bool {
		return strings.HasPrefix(e.Text, "Shells on 1A1: 10 against 6, 1:1, die 10")
	}) {
		t.Errorf("the shells did not attack 1A1: %v", events)
	}
	if open != 0 {
		t.Errorf("%d open dice were thrown", open)
	}
}
