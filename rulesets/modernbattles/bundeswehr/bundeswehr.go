// Package bundeswehr holds the exclusive rules of Bundeswehr, sections 11.0 to
// 18.0, and its components. Whatever it does not change is played by package
// modernbattles, which also has the rules that it shares with other games of the
// series: untried units, reinforcement columns and exits.
package bundeswehr

import (
	"embed"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

//go:embed components
var files embed.FS

//go:embed cases.txt rulings.txt
var caseFiles embed.FS

// The traits of counters in units.txt.
const (
	british = "british" // every other NATO unit is West German
	nUnit   = "n"       // the Soviet "N" units [18.32]
	rested  = "rested"  // a gun that is not halved, though neither British nor "N" [18.37]
)

// The marks that units get in play. They are stored, so they are permanent.
const (
	slowOnRoads = "slow-on-roads" // [18.17] [18.26]
	lateStart   = "late-start"    // short of movement on the first turn [18.17]
	spent       = "spent"         // the German 0-0-12 [18.37]
	shocked     = "shocked"       // thrown back by a nuclear attack [15.31]
)

// Ruleset returns the game.
func Ruleset() *mb.Folio {
	return &mb.Folio{
		Game:         "bundeswehr",
		Files:        component.BuiltIn(files),
		CaseFiles:    caseFiles,
		SideNames:    map[engine.Seat]string{"nato": "NATO"},
		Traits:       []string{british, nUnit, rested},
		SpecialRules: specialRules,
		VictoryRules: victoryRules,
		Forms:        forms,
		Regions:      []string{"objectives"},
		More: orders.Vocabulary{
			Verbs:      []orders.Verb{bridgeVerb, plotVerb, detonateVerb},
			Policies:   []orders.Policy{bridgePolicy, detonatePolicy},
			Conditions: []string{bridgeCondition},
		},
		Steps: []engine.Step{
			openGame{}, rollContact{}, openTurn{}, rollAir{},
			reachBridge{}, bridgeChoice{}, settleBridge{},
			openPlots{}, nextStrike{}, strikeChoice{}, detonate{}, shock{},
		},
		Edges:     mb.EdgeRules{ColumnCase: "13.13", DetourCase: "13.22", WithholdCase: "13.23", ExitCase: "14.0"},
		Air:       mb.AirPower{Name: "air point", Strength: 1, NoFPFCase: "17.13", SupplyCase: "9.12"},
		Exclusive: newRules,
	}
}

// rules are the exclusive rules, bound to one scenario.
type rules struct {
	mb.Standard
	terms
	soviet, nato mb.Side
	cities       []city
	airTable     []int
	// weapons is empty unless the nuclear option is in play.
	weapons []weapon
}

func newRules(setup *mb.Setup) (mb.Exclusive, error) {
	soviet, nato, err := setup.TwoSides("Bundeswehr", "soviet", "nato")
	if err != nil {
		return nil, err
	}
	r := &rules{Standard: mb.Standard{Setup: setup}, soviet: soviet, nato: nato, cities: citiesOf(setup.Map)}
	if err := r.readTerms(); err != nil {
		return nil, err
	}
	if err := r.readTables(); err != nil {
		return nil, err
	}
	return r, nil
}

// state is what Bundeswehr adds to a saved game. Its field names are permanent.
type state struct {
	// Captured holds the objective hexes that the Soviets were the last to be in.
	Captured []hex.Hex `json:"captured,omitempty"`
	// Safe holds the entrances of the bridges that can no longer be blown [12.24].
	Safe []hex.Hex `json:"safe,omitempty"`
	// Air is the Soviet air points of this game-turn [17.11].
	Air int `json:"air,omitempty"`
	// ContactDie is the die of 18.33.
	ContactDie int `json:"contact_die,omitempty"`
	// Strikes holds every nuclear weapon whose plot has been opened.
	Strikes []strike `json:"strikes,omitempty"`
	// OwnGuns counts the Soviet guns lost to Soviet nuclear weapons.
	OwnGuns int `json:"own_guns,omitempty"`

	rules *rules
}

func (s *state) Clone() mb.Local {
	c := *s
	c.Captured, c.Safe, c.Strikes = slices.Clone(s.Captured), slices.Clone(s.Safe), slices.Clone(s.Strikes)
	return &c
}

func (r *rules) NewLocal() mb.Local { return &state{rules: r} }

func stateOf(b *mb.Board) *state { return b.Local.(*state) }

// inPlay returns all that a step works with.
func inPlay(p *engine.Play) (*mb.Board, *state, *rules) {
	b := mb.BoardOf(p)
	return b, stateOf(b), stateOf(b).rules
}

// line reports whether a unit is anything but artillery [18.37].
func line(c *mb.Counter) bool { return c.Type != mb.Artillery }
