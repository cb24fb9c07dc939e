// Package example is King of the Hill, the tiny game that docs/adding-a-game.md builds.
// It is offered to no player. Its rules are:
//
//	1.1 Red and then blue take a player-turn, in each of three game-turns.
//	2.1 A unit may move once in its player-turn, with 3 movement points.
//	2.2 Woods cost 2 to enter, and other hexes 1. No unit enters another's hex.
//	3.1 A unit may attack one adjacent enemy in its player-turn.
//	3.2 The defender is eliminated if one die is no more than the attacker's strength.
//	4.1 Whoever stands on the hill at the end wins. Otherwise it is a draw.
package example

import (
	"embed"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/terrain"
)

//go:embed components
var embedded embed.FS

var skirmish = engine.Scenario{
	ID: "example/hill", Title: "King of the Hill", Seats: []engine.Seat{"red", "blue"}, Turns: 3, PlayerTurns: 6,
}

var vocabulary = orders.Vocabulary{
	Family: "King of the Hill",
	Verbs: []orders.Verb{
		{Forms: []string{"move UNIT HEX"}, Help: "Moves a unit by the cheapest path.", Examples: []string{"move R1 0302"}},
		{Forms: []string{"attack HEX with UNIT"}, Help: "Attacks an adjacent enemy.", Examples: []string{"attack 0402 with R1"}},
		{Forms: []string{"done"}, Help: "Ends your player-turn."},
	},
}

// Ruleset returns the game.
func Ruleset() engine.Ruleset { return ruleset{} }

type ruleset struct{}

func (ruleset) Name() string { return "example" }

func (ruleset) Vocabulary() orders.Vocabulary { return vocabulary }

func (ruleset) Components() component.Set { return component.BuiltIn(embedded) }

func (ruleset) Scenarios(component.Set) ([]engine.Scenario, error) {
	return []engine.Scenario{skirmish}, nil
}

func (ruleset) Open(files component.Set, id string, options []string) (engine.Rules, error) {
	if id != skirmish.ID {
		return nil, engine.UnknownScenario(id, []engine.Scenario{skirmish})
	}
	if err := skirmish.VetOptions(options); err != nil {
		return nil, err
	}
	file, err := files.Parse("map.txt")
	if err != nil {
		return nil, err
	}
	r := &rules{grammar: orders.NewGrammar(vocabulary)}
	if r.ground, err = terrain.Read(file); err != nil {
		return nil, err
	}
	return r, r.readSetUp(files)
}
