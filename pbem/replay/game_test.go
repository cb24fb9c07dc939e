package replay

import (
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/engine/drill"
	"github.com/umpire/umpire/engine/ledger"
	"github.com/umpire/umpire/pbem"
	"github.com/umpire/umpire/pbem/audit"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// table is a match of the drill, and its ledger.
type table struct {
	*testing.T
	match   *engine.Match
	entries []ledger.Entry
}

func open(t *testing.T, scenario string) engine.Rules {
	rules, err := engine.Catalog{drill.Ruleset()}.Open(scenario, nil)
	must(t, err)
	return rules
}

func start(t *testing.T, rules engine.Rules) *table {
	match, created := engine.NewMatch(rules, dice.SecretFromSeed(1), "game mill")
	return &table{t, match, append(created.Entries, match.Start(nil).Entries...)}
}

func (t *table) send(seat engine.Seat, text string) *table {
	t.Helper()
	rules := t.match.Rules()
	change, problems := t.match.Submit(seat, rules.Grammar().Read(text, rules.IsUnit).ForRules())
	if problems != nil {
		t.Fatalf("%s's letter was refused: %v", seat, problems)
	}
	t.entries = append(t.entries, change.Entries...)
	return t
}

type revised struct {
	engine.Rules
	revision int
}

func (r revised) Revision() int { return r.revision }

// upgrade loads the match under other rules, as release v2 would.
func (t *table) upgrade(rules engine.Rules) *table {
	saved, err := t.match.MarshalJSON()
	must(t, err)
	t.match, err = engine.LoadMatch(rules, saved)
	must(t, err)
	t.entries = append(t.entries, t.match.Revise("v2").Entries...)
	return t
}

// finish lets the bots play on, and returns the game as a release with some rules would open it.
func (t *table) finish(rules engine.Rules) *audit.Game {
	for game := t.match.Game(); game.Over() == nil; {
		seat := game.Questions()[0].Seat
		t.send(seat, game.View(seat).BotLetter())
	}
	opened, err := t.match.Disclose()
	must(t, err)
	game := &audit.Game{Finding: &audit.Finding{}, Record: pbem.Record{Game: "mill"}, Scenario: rules.Scenario()}
	game.Chapters, err = engine.Chapters(rules, t.entries, opened)
	must(t, err)
	for _, c := range game.Chapters {
		if c.Gap != nil {
			game.Gaps = append(game.Gaps, *c.Gap)
		}
	}
	return game
}
