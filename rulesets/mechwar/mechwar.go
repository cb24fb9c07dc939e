// Package mechwar is SPI's MechWar 2: Suez to Golan: its standard, advanced and
// exclusive rules, and its bot. Package kit reads the components. It knows nothing of mail or storage.
//
// A rule that reads an order is a method of Board, and is given a seat's own copy. One that
// rolls dice or tells of what happens is a method of field, which has the true board.
package mechwar

import (
	"embed"
	"slices"
	"sync"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/engine/scenario"
	"github.com/umpire/umpire/engine/sight"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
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
	return newRules(k), nil
}

// rules is the game bound to one scenario. It implements engine.Rules.
type rules struct {
	kit *kit.Kit
	// heights and obstacles have each hex's level, bare and with what stands on it.
	heights, obstacles []int8
	// inPlay is Kit.InPlay for each hex.
	inPlay []bool
	// These remember what the components alone decide, and is slow to work out.
	lines  sight.Memo
	routes routeCharts
	odds   func() *oddsChart
}

func newRules(k *kit.Kit) *rules {
	r := &rules{kit: k, lines: sight.NewMemo(k.Map.Grid), odds: sync.OnceValue(func() *oddsChart { return chartOdds(k.Charts) })}
	for i, ground := range k.Ground {
		h := k.Map.Hex(i)
		level := int8(k.Map.Height(h))
		r.heights, r.obstacles, r.inPlay = append(r.heights, level), append(r.obstacles, level+int8(ground.Tall)), append(r.inPlay, k.InPlay(h))
	}
	return r
}

var grammar = sync.OnceValue(func() *orders.Grammar { return orders.NewGrammar(vocabulary) })

func (r *rules) Scenario() engine.Scenario { return r.kit.Listing() }

// Revision implements engine.Reviser. Raise it in any release that gives other events for the same orders and dice.
func (r *rules) Revision() int { return 1 }

func (r *rules) Grammar() *orders.Grammar { return grammar() }

func (r *rules) IsUnit(name string) bool {
	return r.kit.Named(roster.Bare(name)) != nil || r.kit.Battery(name) != nil || r.kit.IsFlight(name)
}

func (r *rules) Start() (engine.Position, []engine.Step) {
	return r.newBoard(), []engine.Step{openGame{}}
}

func (r *rules) Steps() []engine.Step {
	return slices.Concat(airSteps, signalSteps, []engine.Step{
		openGame{}, proposeSetUp{}, setUp{}, deployUnit{}, acceptSetUp{}, finishSetUp{},
		beginMove{}, opening{}, takeMissions{}, fallOfShot{}, takeCommands{}, openMovement{}, movement{},
		march{}, digIn{}, formColumn{}, mount{}, dismount{}, shedSuppression{}, regroup{}, placeDummy{}, layScreen{}, stateFire{}, remark{},
		endMovement{}, enforceStacking{}, overstack{}, disband{}, finalFire{},
		closeAssault{}, assaultChoice{}, assaultCommand{}, assaultRound{}, endMove{},
		placement{}, detach{}, reduce{}, layAmbush{}, shedCamouflage{}, shortHalt{}, switchLight{}, changeAltitude{},
		startJob{}, demolish{}, dropSnorkel{},
	})
}

func seen(v engine.View) *Board { return v.Position().(*Board) }
