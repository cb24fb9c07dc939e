package assault_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/assault"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

var ownScenarios = []string{"probe", "crossing", "meeting"}

func openOwn(tb testing.TB, scenario string, options ...string) engine.Rules {
	tb.Helper()
	return playtest.Open(tb, assault.Ruleset(), scenario, options...)
}

func TestBotsFinishEveryGameAndComeToBlows(t *testing.T) {
	if listed, err := assault.Ruleset().Scenarios(assault.Ruleset().Components()); err != nil || len(listed) != len(ownScenarios) {
		t.Errorf("there are %d scenarios (%v), and %d are played here", len(listed), err, len(ownScenarios))
	}
	for _, scenario := range ownScenarios {
		t.Run(scenario, func(t *testing.T) {
			t.Parallel()
			for _, options := range [][]string{nil, openOwn(t, scenario).Scenario().Options} {
				const games, skirmish = 1, 5
				if tally := playtest.Games(t, openOwn(t, scenario, options...), games); tally.Combats < games*skirmish {
					t.Errorf("only %d shots in %d movement phases", tally.Combats, tally.PlayerTurns)
				}
			}
		})
	}
}

func TestBotsUseTheWholeGame(t *testing.T) {
	t.Parallel()
	playtest.BotsShow(t, openOwn(t, "probe"),
		`Now under`, `takes? combat formation`, `takes? march formation`, `enters cover`, `dismounts from`, `Close assault in`, `Opportunity fire`,
		`to move \w+ by drill`, `spots a dummy`, `Z\d+ is back`, `rallies.*it is steady`, `You hold`, `leaves? the map`, `deploys, and can`, `fires ICM`, `maximum rate`, `victory points to`)
	playtest.BotsShow(t, openOwn(t, "crossing", kit.OptionGuided),
		`has planned`, `will execute`, `from the plan of`, `is replaced`, `G3 fires HE`, `smoke falls? on`, `A guided projectile falls`)
}

func TestEveryExampleInAReportIsAccepted(t *testing.T) {
	for _, scenario := range ownScenarios[:2] {
		t.Run(scenario, func(t *testing.T) {
			t.Parallel()
			playtest.ExamplesHold(t, openOwn(t, scenario))
		})
	}
}

// musterOf counts the counters that a force level shows in each turn, and adds up its worth with that of its guns.
func musterOf(k *kit.Kit, side *kit.Side, level int) (counters map[int]int, worth int) {
	counters = map[int]int{}
	for _, c := range k.Counters {
		if force := c.Forces[level]; c.Side == side && force != nil {
			// Troops that set up on the map do so on foot.
			if c.Carrier == nil || force.Turn == 0 && c.Role == kit.Troops {
				counters[force.Turn]++
			}
			if c.Role != kit.Dummy {
				worth += c.Worth * c.Full
			}
		}
	}
	for _, gun := range k.Batteries {
		if gun.Side == side && gun.Unit == nil && gun.Present[level] {
			worth += gun.Value
		}
	}
	return counters, worth
}

func TestEachForceLevelIsStrongerAndLooksTheSame(t *testing.T) {
	for _, scenario := range ownScenarios {
		k, err := kit.Open(assault.Ruleset().Components(), "assault/"+scenario, nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, side := range k.Sides {
			for level := 1; level < kit.ForceLevels; level++ {
				below, less := musterOf(k, side, level-1)
				counters, worth := musterOf(k, side, level)
				if !maps.Equal(below, counters) || worth <= less || side.Multipliers[level] > side.Multipliers[level-1] {
					t.Errorf("%s, %s: level %d has counters %v worth %d, and the one below %v worth %d; the multipliers are %v",
						scenario, side.Seat, level+1, counters, worth, below, less, side.Multipliers)
				}
			}
		}
	}
}

func TestTheProposalHoldsTheObjectivesAndStacksNothing(t *testing.T) {
	for _, seed := range strings.Fields("a b c d") {
		game, _ := engine.NewGame(openOwn(t, "crossing"), engine.Env{Dice: playtest.Dice(seed)})
		b, _ := game.View("us").Position().(*assault.Board)
		var hexes []string
		for _, u := range b.Units {
			if u.Hex == 0 {
				continue
			}
			inObjective := slices.ContainsFunc(b.Objectives, func(o kit.Objective) bool { return o.Contains(u.Hex) })
			if !u.Combat || !u.Cover || u.Kind == "infantry" && (!inObjective || !u.Entrenched) || slices.Contains(hexes, u.Hex.String()) {
				t.Errorf("dice %s: %s is in %s, %+v, and others in %v", seed, u.Name, u.Hex, u.Stance, hexes)
			}
			hexes = append(hexes, u.Hex.String())
		}
		if hexes == nil {
			t.Error("nothing is set up")
		}
	}
}

// The rules are opened for each game, so that none profits by the lines of sight of another.
func BenchmarkBotGame(b *testing.B) {
	for _, scenario := range ownScenarios {
		b.Run(scenario, func(b *testing.B) {
			playtest.Bench(b, func() engine.Rules { return openOwn(b, scenario) })
		})
	}
}
