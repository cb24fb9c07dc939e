// Package yugoslavia holds the exclusive rules of Yugoslavia: The Battles for
// Zagreb, sections 11.0 to 21.0, and its components. Whatever it does not change is
// played by package modernbattles.
package yugoslavia

import (
	"embed"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/terrain"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

//go:embed components
var files embed.FS

//go:embed cases.txt rulings.txt
var caseFiles embed.FS

// Ruleset returns the game.
func Ruleset() *mb.Folio {
	return &mb.Folio{
		Game:         "yugoslavia",
		Files:        component.BuiltIn(files),
		CaseFiles:    caseFiles,
		SideNames:    map[engine.Seat]string{"nato": "NATO", "yugoslav": "Yugoslavia", "serbian": "Serbia", "croatian": "Croatia"},
		Traits:       append([]string{variable}, nations...),
		SpecialRules: []string{periodRule, harassedRule, victoryRule, civilWarRule},
		VictoryRules: []string{victoryRule},
		Forms:        []string{periodRule + " TURN LETTER", harassedRule + " SEAT...", victoryRule + " KIND"},
		CombatVerbs:  []orders.Verb{rollVerb, dropVerb},
		More:         orders.Vocabulary{Conditions: []string{supportCondition}},
		Steps:        []engine.Step{divideArmy{}, endConfusion{}, chooseAllies{}, rollArrival{}, rollSupport{}, aimDrop{}, landDrops{}},
		Edges:        mb.EdgeRules{ColumnCase: "13.12", DetourCase: "13.22", WithholdCase: "13.23", ExitCase: "14.0"},
		Air:          mb.AirPower{Name: "ground support point", Strength: 1, SupplyCase: "17.0", RolledAfterMovement: true},
		Exclusive:    newRules,
	}
}

// nobody stands for a seat that a scenario does not have.
const nobody mb.Side = -1

// rules are the exclusive rules, bound to one scenario.
type rules struct {
	mb.Standard
	soviet, nato, yugoslav, serbian, croatian mb.Side

	zagreb   *terrain.Region
	periods  []period
	harassed []mb.Side // the sides under 15.11 and 15.12
	civilWar bool
	victory  victoryKind
}

// state is what Yugoslavia adds to a saved game. Its field names are permanent.
type state struct {
	// Air is the ground support of the combat phase in hand [17.0].
	Air allotment `json:"air,omitzero"`
	// Drops are the paradrops ordered in this phase, and Landed says that their dice
	// have been thrown. A change replaces the list and never edits it.
	Drops  []aimDrop `json:"drops,omitempty"`
	Landed bool      `json:"landed,omitempty"`
	// SovietAlly is the side that the Soviets have joined in the civil war [21.48].
	SovietAlly *mb.Side `json:"soviet_ally,omitempty"`

	rules *rules
}

func (s *state) Clone() mb.Local {
	c := *s
	return &c
}

func stateOf(b *mb.Board) *state { return b.Local.(*state) }

func (r *rules) NewLocal() mb.Local { return &state{rules: r} }

// rulesOf gives a step the rules under which it is played.
func rulesOf(b *mb.Board) *rules { return stateOf(b).rules }

func (r *rules) Interlude(b *mb.Board, m mb.Moment) (steps []engine.Step) {
	switch m {
	case mb.GameOpens, mb.TurnOpens:
		steps = r.civilWarSteps(b, m)
		if m == mb.TurnOpens && r.variableSet(b) != nil {
			steps = append(steps, rollArrival{})
		}
	case mb.MovementEnds:
		if r.period(b.Turn) != nil {
			steps = append(steps, rollSupport{})
		}
	}
	return steps
}

func (r *rules) ReadOrder(b *mb.Board, o orders.Order, later []orders.Order) ([]engine.Step, error) {
	if o.Verb == dropVerb.Name() {
		return r.readDrop(b, o, later)
	}
	return nil, nil // `roll` has done its work by ending the movement phase
}

// TableForEachAttack frees the choice of table [19.0].
func (r *rules) TableForEachAttack() bool { return true }

// Exchanges counts a strength of 0 as 1 [11.0].
func (r *rules) Exchanges() mb.ExchangeRules { return mb.ExchangeRules{Least: 1} }
