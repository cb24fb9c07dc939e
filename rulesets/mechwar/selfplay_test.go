package mechwar_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/mechwar"
	"github.com/umpire/umpire/rulesets/mechwar/sandtable"
)

var builtIn = strings.Fields(`first-contact tasa ferry breakthrough column gazelle chinese-farm africa
	purple-line tapline yehudia deepest hushniya kuneitra jordan static`)

func openBuiltIn(tb testing.TB, scenario string, options ...string) engine.Rules {
	tb.Helper()
	return playtest.Open(tb, mechwar.Ruleset(), scenario, options...)
}

func everyOption(tb testing.TB) []string { return openBuiltIn(tb, builtIn[0]).Scenario().Options }

func TestBotsFinishEveryGameAndComeToBlows(t *testing.T) {
	listed, err := mechwar.Ruleset().Scenarios(mechwar.Ruleset().Components())
	if must(t, err); len(listed) != len(builtIn) {
		t.Errorf("there are %d scenarios, and %d are played here", len(listed), len(builtIn))
	}
	for _, scenario := range builtIn {
		t.Run(scenario, func(t *testing.T) {
			t.Parallel()
			choices := [][]string{nil}
			if slices.Contains([]string{"first-contact", "gazelle", "tapline", "yehudia", "jordan", "static"}, scenario) { // the quick ones
				choices = append(choices, everyOption(t))
			}
			for _, options := range choices {
				const skirmish = 5
				if tally := playtest.Games(t, openBuiltIn(t, scenario, options...), 1); tally.Combats < skirmish {
					t.Errorf("only %d shots in %d movement phases", tally.Combats, tally.PlayerTurns)
				}
			}
		})
	}
}

// The carrier leaves the map, and takes with it all that is left of its passengers' company.
func TestABotCommandsNoCompanyThatItHasTakenOffTheMap(t *testing.T) {
	rules, err := sandtable.Build(map[string]string{
		"scenario": "win blue exit north", "position": "blue 1B APC 3,3 0402,0403 bound\nblue I1 INF 3 - rides=1B\nred R1 BOX 1 0110",
	})
	must(t, err)
	if tally := playtest.Games(t, rules, 1); tally.Wins["blue"] != 1 {
		t.Errorf("the verdict is %v", tally.Verdicts)
	}
}

func TestBotsUseTheWholeGame(t *testing.T) {
	t.Parallel()
	playtest.BotsShow(t, openBuiltIn(t, "first-contact"),
		`command .* overwatch`, `command .* bound`, `howitzer battery fire on`, `mortar section fire on`, `is in defilade`, `spots .*a dummy`,
		`missile on`, `dismounts`, `Close assault in`, `goes on Withdraw`, `victory points to`)
	playtest.BotsShow(t, openBuiltIn(t, "breakthrough"), `command .* bounding`, `tries to rally`, `Face down: .*on to`)
	playtest.BotsShow(t, openBuiltIn(t, "yehudia"), `enters? to`, `leaves column`, `has left by the north edge`, `has not broken through`)
}

func TestEveryExampleInAReportIsAccepted(t *testing.T) {
	for _, scenario := range []string{"first-contact", "yehudia"} {
		t.Run(scenario, func(t *testing.T) {
			t.Parallel()
			playtest.ExamplesHold(t, openBuiltIn(t, scenario))
		})
	}
}

func TestEachShotFitsOneLineOfAReport(t *testing.T) {
	t.Parallel()
	shots := 0
	playtest.Watch(t, openBuiltIn(t, "breakthrough"), 1, func(_ *engine.Game, events []engine.Event) {
		for _, e := range events {
			if e.Kind == engine.Fought && strings.Contains(e.Text, ", range ") {
				if shots++; len("| "+e.Text) > 72 {
					t.Errorf("%q would be wrapped", e.Text)
				}
			}
		}
	})
	if shots == 0 {
		t.Error("nobody fired")
	}
}

// The rules are opened for each game, so that none profits by the lines of sight of another.
func BenchmarkBotGame(b *testing.B) {
	for _, scenario := range builtIn {
		b.Run(scenario, func(b *testing.B) {
			playtest.Bench(b, func() engine.Rules { return openBuiltIn(b, scenario) })
		})
	}
}
