package main

import (
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/dice"
)

// Every seat asks to be asked, and plays half a letter at a time. At the first of
// each kind of question, each seat resigns a copy of the game, which must play on.
func TestAnyOfThreeMayResignAtAnyQuestion(t *testing.T) {
	for scenario, kinds := range map[string][]string{
		"yugoslavia/zagreb":  {"fpf", "retreat", "advance"},
		"lebanon/1982-three": {"defense", "ally", "retreat"},
	} {
		t.Run(scenario, func(t *testing.T) { resignAtEachQuestion(t, scenario, kinds) })
	}
}

func resignAtEachQuestion(t *testing.T, scenario string, kinds []string) {
	rules, err := catalog().Open(scenario, nil)
	must(t, err)
	submit := func(m *engine.Match, seat engine.Seat, lines ...string) bool {
		_, problems := m.Submit(seat, rules.Grammar().Read(strings.Join(lines, "\n"), rules.IsUnit).ForRules())
		return problems == nil
	}
	play := func(m *engine.Match, byHalves bool) {
		seat := m.Game().Questions()[0].Seat
		lines := strings.Split(strings.TrimSpace(m.Game().View(seat).BotLetter()), "\n")
		if byHalves && len(lines) > 3 && submit(m, seat, lines[:len(lines)/2]...) {
			return
		}
		if !submit(m, seat, lines...) {
			t.Fatalf("the bot of %s was refused %q", seat, lines)
		}
	}
	match, _ := engine.NewMatch(rules, dice.SecretFromSeed(1), "")
	match.Start(nil)
	for _, seat := range rules.Scenario().Seats {
		for _, line := range askEverything(rules.Grammar()) {
			submit(match, seat, line) // some are not for every seat
		}
	}
	seen := map[string]bool{}
	for game := match.Game(); game.Over() == nil && game.PlayerTurn <= 24; play(match, true) {
		wanted := game.Questions()[0].Kind
		if seen[wanted] {
			continue
		}
		seen[wanted] = true
		saved, err := match.MarshalJSON()
		must(t, err)
		for _, seat := range rules.Scenario().Seats {
			left, err := engine.LoadMatch(rules, saved)
			must(t, err)
			left.Resign(seat)
			for letters := 0; left.Game().Over() == nil && left.Game().PlayerTurn == game.PlayerTurn; letters++ {
				if letters > 200 {
					t.Fatalf("the game stands still after %s resigned at %s", seat, wanted)
				}
				play(left, false)
			}
		}
	}
	for _, kind := range kinds {
		if !seen[kind] {
			t.Errorf("nobody was asked about %s, only %v", kind, seen)
		}
	}
}
