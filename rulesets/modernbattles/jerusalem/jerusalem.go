// Package jerusalem holds the exclusive rules of Battle for Jerusalem '67,
// sections 11.0 to 23.0, and its components. Whatever it does not change is
// played by package modernbattles.
package jerusalem

import (
	"embed"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/terrain"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

//go:embed components
var files embed.FS

//go:embed cases.txt rulings.txt
var caseFiles embed.FS

// The traits of counters in units.txt.
const (
	company      = "company"       // Aaron and Yussi [11.3]
	cityBrigade  = "city-brigade"  // the garrisons of the Jerusalem Brigade [20.2]
	reserve      = "reserve"       // with the name of its formation [21.21]
	countsDouble = "counts-double" // as a loss [23.16]
)

// Ruleset returns the game.
func Ruleset() *mb.Folio {
	return &mb.Folio{
		Game:         "jerusalem",
		Files:        component.BuiltIn(files),
		CaseFiles:    caseFiles,
		Traits:       []string{company, cityBrigade, reserve, countsDouble},
		SpecialRules: []string{commandControl},
		Forms:        []string{reserve + "=FORMATION"},
		Regions:      []string{"israel", "east-bank", "coast", "tel-aviv", "jerusalem", "old-city", "scopus", "ammunition-hill"},
		Verbs:        []orders.Verb{demolishVerb},
		Steps:        []engine.Step{demolish{}},
		// [17.11] [17.12] [17.22] [17.24]
		Air:             mb.AirPower{Name: "airstrike", Strength: 5, PerHex: 3, PerHexCase: "17.12", NoFPFCase: "17.22", SupplyCase: "17.24"},
		BarragesFixedBy: "18.0",
		Exclusive:       newRules,
	}
}

// rules are the exclusive rules, bound to one map.
type rules struct {
	mb.Standard
	israel, jordan mb.Side
	// The regions of map.txt.
	homeland, eastBank, coast, telAviv, city, oldCity, scopus, ammunitionHill *terrain.Region
}

func newRules(setup *mb.Setup) (mb.Exclusive, error) {
	israel, jordan, err := setup.TwoSides("Jerusalem", "israel", "jordan")
	if err != nil {
		return nil, err
	}
	region := setup.Map.Region
	return &rules{
		Standard: mb.Standard{Setup: setup}, israel: israel, jordan: jordan,
		homeland: region("israel"), eastBank: region("east-bank"), coast: region("coast"), telAviv: region("tel-aviv"),
		city: region("jerusalem"), oldCity: region("old-city"), scopus: region("scopus"), ammunitionHill: region("ammunition-hill"),
	}, nil
}

// state is what Jerusalem adds to a saved game. Its field names are permanent.
type state struct {
	// Captured holds the hexes of Jerusalem that an Israeli unit was the last to enter.
	// Copies of the board share it, so a change replaces it.
	Captured map[hex.Hex]bool `json:"captured"`
	// Reserve is the formation that Jordan has activated [21.22].
	Reserve string `json:"reserve,omitempty"`
	// OnCoast counts the consecutive game-turns with a Jordanian unit on the coast.
	OnCoast int `json:"on_coast,omitempty"`
}

func (s *state) Clone() mb.Local { return new(*s) }

func stateOf(b *mb.Board) *state { return b.Local.(*state) }

func (r *rules) NewLocal() mb.Local {
	s := &state{Captured: map[hex.Hex]bool{}}
	for _, h := range r.city.Hexes() {
		s.Captured[h] = slices.ContainsFunc(r.Counters, func(c *mb.Counter) bool {
			return c.Side == r.israel && c.Start == h && c.Arrives == 0 && c.Area == nil
		})
	}
	return s
}
