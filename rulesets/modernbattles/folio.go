// Package modernbattles holds the standard rules of SPI's Modern Battles II,
// sections 4.0 to 9.0. Each of its games is a subpackage that supplies
// components and changes the rules through Exclusive. This package knows none
// of them by name.
package modernbattles

import (
	"embed"
	"io/fs"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/scenario"
)

//go:embed components
var standardFiles embed.FS

//go:embed cases.txt rulings.txt
var standardCases embed.FS

// Folio is one game of the series. It is an engine.Ruleset.
type Folio struct {
	// Game is the first half of its scenarios' ids.
	Game string
	// Files are its components: map.txt, units.txt, scenarios.txt and, if it
	// needs them, terrain.txt and tables.txt.
	Files component.Set
	// CaseFiles explain its exclusive rules, in the form that engine.ReadCases takes.
	CaseFiles fs.FS
	// SideNames says how reports name a seat, where a capital letter is not enough.
	SideNames map[engine.Seat]string
	// Traits and SpecialRules are the words that its units and its scenarios may
	// use. Options are among the special rules.
	Traits, SpecialRules []string
	// VictoryRules are the special rules that belong to its printed victory conditions.
	VictoryRules []string
	// TakesNoGround is the type of unit, if any, that meets no victory condition.
	TakesNoGround Type
	// Forms shows how those that take values are written: "reserve=NAME", "period TURN
	// LETTER", "harassed SEAT...". If it lists any, the others may have no value.
	Forms []string
	// Regions are those that its rules read, and that its map must therefore list.
	Regions []string
	// Verbs and CombatVerbs are its own orders of the movement phase and of the
	// combat phase. Exclusive.ReadOrder reads both.
	Verbs, CombatVerbs []orders.Verb
	// More is the rest of its vocabulary: answers to its own questions, standing
	// orders, plots and conditions.
	More orders.Vocabulary
	// Steps are the steps that it adds.
	Steps []engine.Step
	// Edges says how units come onto the map and leave it.
	Edges EdgeRules
	// Air says how its ground support works. The zero value means section 9.0.
	Air AirPower
	// BarragesFixedBy is the case, if any, that makes a player announce every
	// barrage before the first die. Artillery under one then gives no FPF.
	BarragesFixedBy string
	// Changes counts the releases since its first in which the same orders and dice
	// came to give other events, by a change here or in the standard rules.
	Changes int
	// Exclusive builds its rules for one scenario. Nil means the standard rules.
	Exclusive func(*Setup) (Exclusive, error)
}

// Name implements engine.Ruleset.
func (f *Folio) Name() string { return f.Game }

// Components implements engine.Ruleset.
func (f *Folio) Components() component.Set { return component.BuiltIn(standardFiles).With(f.Files) }

// Cases implements engine.Annotated.
func (f *Folio) Cases() (engine.Casebook, error) {
	if f.CaseFiles == nil {
		return engine.ReadCases(standardCases)
	}
	return engine.ReadCases(standardCases, f.CaseFiles)
}

// Scenarios implements engine.Ruleset.
func (f *Folio) Scenarios(files component.Set) ([]engine.Scenario, error) {
	scenarios, err := f.readScenarios(files)
	return scenario.List(scenarios), err
}

// Open implements engine.Ruleset.
func (f *Folio) Open(files component.Set, id string, options []string) (engine.Rules, error) {
	scenarios, err := f.readScenarios(files)
	if err != nil {
		return nil, err
	}
	s, err := scenario.Choose(scenarios, id, options)
	if err != nil {
		return nil, err
	}
	s.chosen = options
	setup, err := f.readSetup(files, s)
	if err != nil {
		return nil, err
	}
	return newRules(f, setup)
}
