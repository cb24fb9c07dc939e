// Package assault is GDW's Assault: its rules and its bot. Package kit reads the components.
// It knows nothing of mail or storage.
//
// A rule that reads an order is a method of Board, and is given a seat's own copy. One that
// rolls dice or tells of what happens is a method of field, which has the true board.
package assault

import (
	"embed"
	"sync"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/engine/scenario"
	"github.com/umpire/umpire/engine/sight"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

//go:embed components
var componentFiles embed.FS

//go:embed cases.txt rulings.txt
var caseFiles embed.FS

// Ruleset returns the game.
func Ruleset() engine.Ruleset { return ruleset{} }

type ruleset struct{}

func (ruleset) Name() string { return kit.Game }

func (ruleset) Vocabulary() orders.Vocabulary { return vocabulary }

func (ruleset) Cases() (engine.Casebook, error) { return engine.ReadCases(caseFiles) }

func (ruleset) Components() component.Set { return component.BuiltIn(componentFiles) }

func (ruleset) Scenarios(files component.Set) ([]engine.Scenario, error) {
	scenarios, err := kit.Scenarios(files)
	return scenario.List(scenarios), err
}

func (ruleset) Open(files component.Set, id string, options []string) (engine.Rules, error) {
	k, err := kit.Open(files, id, options)
	if err != nil {
		return nil, err
	}
	return &rules{kit: k, lines: [2]sight.Memo{sight.NewMemo(k.Map.Grid), sight.NewMemo(k.Map.Grid)}}, nil
}

// rules is the game bound to one scenario. It implements engine.Rules.
type rules struct {
	kit *kit.Kit
	// lines remembers what can be seen of the ground: from the ground, and from the roofs.
	lines [2]sight.Memo
}

var grammar = sync.OnceValue(func() *orders.Grammar { return orders.NewGrammar(vocabulary) })

func (r *rules) Scenario() engine.Scenario { return r.kit.Listing() }

// Revision implements engine.Reviser. Raise it in any release that gives other events for the same orders and dice.
func (r *rules) Revision() int { return 1 }

func (r *rules) Grammar() *orders.Grammar { return grammar() }

func (r *rules) IsUnit(name string) bool {
	name = roster.Bare(name)
	return r.kit.Counter(name) != nil || r.kit.Formation(name) != nil || r.kit.Battery(name) != nil
}

func (r *rules) Start() (engine.Position, []engine.Step) {
	return r.newBoard(), []engine.Step{openGame{}}
}

func (r *rules) Steps() []engine.Step {
	return []engine.Step{
		openGame{}, setUp{}, deployUnit{}, placeEntrenchment{}, designate{}, takeTimetable{}, finishSetUp{},
		beginPhase{}, endPhase{}, takeMissions{}, fallOfShot{},
		movement{}, remark{}, payment{}, assignTask{}, rally{}, attach{}, replaceHQ{}, returnDummy{},
		changeFormation{}, takeCover{}, turn{}, entrench{}, mount{}, dismount{}, limber{}, march{}, flee{}, endMovement{},
		declareMissiles{}, exchangeFire{},
	}
}

func seen(v engine.View) *Board { return v.Position().(*Board) }
