// Package firemove holds the Fire & Movement system rules of Decision Games, sections
// 3.0 to 9.0. A game of the series supplies components, and changes the rules through
// Exclusive. This package knows none by name.
package firemove

import (
	"embed"
	"io/fs"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/scenario"
)

//go:embed cases.txt rulings.txt
var systemCases embed.FS

// Folio is one game of the series. It is an engine.Ruleset.
type Folio struct {
	// Game is the first half of its scenarios' ids.
	Game string
	// Title is the name on its cover.
	Title string
	// Files are its components: map.txt, charts.txt, units.txt and scenarios.txt.
	Files component.Set
	// CaseFiles explain its exclusive rules, in the form that engine.ReadCases takes.
	CaseFiles fs.FS
	// SpecialRules are the words that its scenarios may put after `rule`, and Options
	// those after `option`, besides Blind.
	SpecialRules, Options []string
	// Verbs are its own orders of the two movement phases, which Exclusive.ReadOrder reads.
	Verbs []orders.Verb
	// More is the rest of its vocabulary: answers to its own questions, and standing orders.
	More orders.Vocabulary
	// Steps are the steps that it adds.
	Steps []engine.Step
	// Changes counts the releases since its first in which the same orders and dice
	// came to give other events, by a change here or in the system rules.
	Changes int
	// Exclusive builds its rules for one scenario. Nil means the system rules alone.
	Exclusive func(*Setup) (Exclusive, error)
}

// Name implements engine.Ruleset.
func (f *Folio) Name() string { return f.Game }

// Components implements engine.Ruleset.
func (f *Folio) Components() component.Set { return f.Files }

// Cases implements engine.Annotated.
func (f *Folio) Cases() (engine.Casebook, error) {
	if f.CaseFiles == nil {
		return engine.ReadCases(systemCases)
	}
	return engine.ReadCases(systemCases, f.CaseFiles)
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
	setup, err := readSetup(files, s)
	if err != nil {
		return nil, err
	}
	return newRules(f, setup)
}
