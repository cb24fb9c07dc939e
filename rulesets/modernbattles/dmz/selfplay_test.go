package dmz_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/modernbattles/sandtable"
)

func TestBotsFinishEveryGame(t *testing.T) {
	for _, name := range scenarios {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sandtable.SelfPlay(t, open(t, name))
		})
	}
}

// The option changes only the targets and the odds of a strike, so a few games try it.
func TestBotsFinishGamesWithB1s(t *testing.T) {
	const games = 2
	for _, name := range []string{"seoul", "seoul-historical", "withdrawal", "counterstroke"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rules, struck := open(t, name, "b1"), false
			for seed := range games {
				playtest.Watch(t, rules, seed, func(_ *engine.Game, events []engine.Event) {
					struck = struck || slices.ContainsFunc(events, func(e engine.Event) bool { return strings.HasPrefix(e.Text, "B-1s strike") })
				})
			}
			if !struck {
				t.Error("no B-1 struck")
			}
		})
	}
}

func TestBotsUseTheSpecialRules(t *testing.T) {
	everywhere := []string{
		`is revealed`, `for river`, `Ground support from turn`, `attacks .* ground support point`, `FPF from .*ground support point`,
		`B-52s strike`, `\w+ \(\d-\d-8\) is replaced`, `arrives in`, `\(Active table\)`,
	}
	invasion := []string{
		`for the DMZ`, `for surprise`, `runs out of ammunition`, `Cdo rolls .* gets through`, `Cdo rolls .* caught`,
		`attacks Cdo`, `Cdo .* is replaced`, `Cdo arrives`, `leaves the map from \d\d26`, `leaves the map from \d\d01`,
	}
	for name, own := range map[string][]string{
		"seoul":         append(slices.Clip(invasion), `U.S. commitment`, `US\d moves`, `RR\d moves`, `M\d arrives in 0126`),
		"withdrawal":    append(slices.Clip(invasion), `read as`, `US\d arrives`, `has entered Seoul`),
		"counterstroke": {`the North may bring on`, `the South may bring on`, `1A\w arrives`, `9R\d arrives in 3914`, `C[4-9] arrives in 1926`, `leaves the map from \d\d01`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			playtest.BotsShow(t, open(t, name), slices.Concat(everywhere, own)...)
		})
	}
}

func TestEveryExampleInAReportWouldBeAccepted(t *testing.T) {
	for _, name := range scenarios {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			playtest.ExamplesHold(t, open(t, name))
		})
	}
}

func TestTheBotBeatsRandomPlay(t *testing.T) {
	for _, name := range scenarios {
		playtest.BeatsRandom(t, open(t, name), 4, 3)
	}
}

func TestTheRandomPlayerUsesTheSpecialRules(t *testing.T) {
	playtest.RandomPlayShows(t, open(t, "seoul"), `deploys in`, `B-52s strike`, `is replaced`, `Cdo rolls`, `US\d moves`, `leaves the map`, `FPF from .*ground support point`)
}
