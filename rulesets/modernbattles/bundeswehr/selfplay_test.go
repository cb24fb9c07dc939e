package bundeswehr_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/playtest"
	"github.com/umpire/umpire/rulesets/modernbattles/sandtable"
)

// eachGame runs a test on every scenario, without an option and with each.
func eachGame(t *testing.T, test func(t *testing.T, rules engine.Rules, option string)) {
	for _, name := range []string{"invasion", "counterattack", "assault"} {
		for _, option := range []string{"", "nuclear", "nuclear-heavy"} {
			t.Run(strings.TrimSpace(name+" "+option), func(t *testing.T) {
				t.Parallel()
				test(t, open(t, name, strings.Fields(option)...), option)
			})
		}
	}
}

func TestBotsFinishEveryGameInAboutOneLetterATurn(t *testing.T) {
	eachGame(t, func(t *testing.T, rules engine.Rules, option string) {
		if option == "nuclear-heavy" {
			// It differs from `nuclear` only in its chart, so a few games will do.
			for seed := range 3 {
				playtest.Watch(t, rules, seed, func(*engine.Game, []engine.Event) {})
			}
			return
		}
		sandtable.SelfPlay(t, rules)
	})
}

func TestBotsUseTheSpecialRules(t *testing.T) {
	everywhere := []string{
		`is revealed`, `arrives in`, `Soviet attacks .*\(Active table\)`, `NATO attacks .*\(Active table\)`, `Soviet attacks .* air point`,
		`^[MT]\d+ leaves the map from 01`, `for river`,
	}
	demolition := []string{`die \d: blown`, `die \d: it stands for good`, `NATO spares it`, `can no longer reach`}
	scheduled := []string{`NATO attacks .* air point`, `leaves the map from 39`}
	for name, own := range map[string][]string{
		"invasion":      append(demolition, `Soviet air supremacy for turn 6`, `Soviet guns destroyed`, `Withheld`),
		"counterattack": slices.Concat(demolition, scheduled),
		"assault":       append(scheduled, `For the German set-up`, `revealed: 0-0-12`, `^N\d+ is eliminated .*in exchange`),
	} {
		playtest.BotsShow(t, open(t, name), slices.Concat(everywhere, own)...)
		playtest.BotsShow(t, open(t, name, "nuclear"),
			`Soviet weapon .* is detonated`, `NATO weapon .* is detonated`, `column \+12, die \d: De \(eliminated`, `Shocked`, `is not detonated`)
	}
	playtest.BotsShow(t, open(t, "invasion", "nuclear-heavy"), `100kt on \d+ is detonated`, `200kt on \d+ is detonated`)
}

func TestEveryExampleInAReportWouldBeAccepted(t *testing.T) {
	eachGame(t, func(t *testing.T, rules engine.Rules, _ string) { playtest.ExamplesHold(t, rules) })
}

func TestTheBotBeatsRandomPlay(t *testing.T) {
	playtest.BeatsRandom(t, open(t, "invasion", "nuclear-heavy"), 4, 3)
	playtest.BeatsRandom(t, open(t, "counterattack"), 4, 3)
	playtest.BeatsRandom(t, open(t, "assault"), 4, 3)
}

func TestTheRandomPlayerUsesTheSpecialRules(t *testing.T) {
	playtest.RandomPlayShows(t, open(t, "counterattack", "nuclear"), `Soviet weapon .* is detonated`, `NATO weapon .* is detonated`, `die \d: blown`, `NATO spares it`)
}
