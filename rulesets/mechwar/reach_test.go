package mechwar_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/mechwar"
)

var run = regexp.MustCompile(`(\d{4})(?:-(\d{4}))?`)

// reached lists the hexes of an answer to `reach`.
func reached(advice engine.Advice) (hexes []hex.Hex) {
	for _, m := range run.FindAllStringSubmatch(strings.Join(advice[1:], " "), -1) {
		first, _ := hex.Parse(m[1])
		last, _ := hex.Parse(m[0][len(m[0])-4:])
		for h := first; h <= last; h++ {
			hexes = append(hexes, h)
		}
	}
	return hexes
}

// A vehicle of an independent command is not held by doctrine, so only its points limit it.
func TestReachAgreesWithTheCheck(t *testing.T) {
	t.Parallel()
	rules, random, compared := openBuiltIn(t, "yehudia"), rand.New(rand.NewPCG(1, 1)), map[bool]int{}
	playtest.Watch(t, rules, 1, func(game *engine.Game, _ []engine.Event) {
		if game.Over() != nil || game.PlayerTurn > 30 {
			return
		}
		v := game.View(game.Questions()[0].Seat)
		b := v.Position().(*mechwar.Board)
		for _, u := range b.Units {
			if b.Turn == 0 || u.Force.Side.Seat != v.Seat() || u.Hex == hex.None || u.OnFoot() || u.Company == nil ||
				!u.Company.Independent || b.Companies[u.Company.Index].Command != mechwar.Bound {
				continue
			}
			query, err := rules.Grammar().Parse("reach " + u.Name)
			must(t, err)
			advice, err := v.Advise(query)
			must(t, err)
			for hexes, i := reached(advice), 0; i < 40 && hexes != nil; i++ {
				h := hexes[random.IntN(len(hexes))].Neighbor(hex.Direction(random.IntN(6)))
				if !b.Map.Contains(h) {
					continue
				}
				problems := v.Check(rules.Grammar().Read(fmt.Sprintf("move %s %s", u.Name, h), rules.IsUnit).ForRules()).Problems
				if compared[problems == nil]++; slices.Contains(hexes, h) != (problems == nil) {
					t.Fatalf("%s\nbut a move to %s gives %v", strings.Join(advice, "\n"), h, problems)
				}
			}
		}
	})
	if compared[true] < 20 || compared[false] < 20 {
		t.Errorf("only %v moves were accepted and refused", compared)
	}
}
