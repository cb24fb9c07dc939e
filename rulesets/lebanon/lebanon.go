// Package lebanon is Decision Games' Lebanon '82: its components, and its exclusive rules,
// sections 10.0 to 27.0. The system rules are in firemove. It knows nothing of mail or storage.
package lebanon

import (
	"cmp"
	"embed"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/terrain"
	fm "github.com/umpire/umpire/rulesets/lebanon/firemove"
)

//go:embed components
var componentFiles embed.FS

//go:embed cases.txt rulings.txt
var caseFiles embed.FS

// The special rules and options of scenarios.txt.
const (
	ruleBastions  = "bastions"
	ruleSAMs      = "sams"
	rulePressure  = "pressure"
	ruleNewsCycle = "news-cycle"
	ruleQuota     = "quota"
	ruleOneSector = "one-sector"
	ruleTogether  = "together"
	ruleVictory   = "victory"

	optionSyriaFirst = "syria-first"
	optionFortified  = "fortified"
)

// city is the ground of Beirut.
const city terrain.Kind = "city"

// Ruleset returns the game.
func Ruleset() engine.Ruleset {
	files, err := component.Read(componentFiles, "components")
	if err != nil {
		panic(err) // the files are compiled in
	}
	return &fm.Folio{
		Game: "lebanon", Title: "Lebanon '82", Files: files, CaseFiles: caseFiles,
		SpecialRules: []string{ruleBastions, ruleSAMs, rulePressure, ruleNewsCycle, ruleQuota, ruleOneSector, ruleTogether, ruleVictory},
		Options:      []string{optionSyriaFirst, optionFortified},
		Verbs:        []orders.Verb{landVerb},
		More:         orders.Vocabulary{Verbs: []orders.Verb{launchVerb}, Policies: []orders.Policy{launchPolicy}},
		Steps: []engine.Step{
			landUnit{}, settleLandings{}, finishLandings{},
			offerLaunch{}, launchChoice{}, launch{}, strikeSite{}, reloadSites{}, noteLength{},
		},
		Exclusive: newGame,
	}
}

// game is the exclusive rules of one scenario.
type game struct {
	fm.System
	// israel, syria and plo are nil where the scenario lacks them.
	israel, syria, plo *fm.Nation
	coast, lebanon     *terrain.Region
	// bastions and sites are empty where their rules are not in play.
	bastions, sites []hex.Hex
	beirut          []hex.Hex
	limits          []setUpLimit
	victory         victory
}

func newGame(s *fm.Setup) (fm.Exclusive, error) {
	g := &game{System: fm.System{Setup: s}, israel: s.Nation("israel"), syria: s.Nation("syria"), plo: s.Nation("plo")}
	for i := range s.Map.Size() {
		if h := s.Map.Hex(i); s.Map.Kind(h) == city {
			g.beirut = append(g.beirut, h)
		}
	}
	for _, name := range []string{ruleBastions, ruleSAMs, rulePressure, ruleNewsCycle} {
		for _, row := range s.Scenario.Rule(name) {
			if err := row.Exactly(2, "rule "+name); err != nil {
				return nil, err
			}
		}
	}
	if g.syria != nil && s.Scenario.Uses(optionSyriaFirst) {
		seats := s.Seats[g.syria.Side]
		at := slices.Index(seats, g.syria.Seat)
		seats[0], seats[at] = seats[at], seats[0]
	}
	var noCoast, noCountry error
	g.coast, noCoast = s.Region("coast")
	g.lebanon, noCountry = s.Region("lebanon")
	return g, cmp.Or(noCoast, noCountry, g.readBastions(), g.readSites(), g.readLimits(), g.readVictory())
}

// needs returns an error at a rule's row unless the scenario has some nations.
func (g *game) needs(rule string, nations ...string) error {
	for _, word := range nations {
		if g.Nation(word) == nil {
			return g.Scenario.Rule(rule)[0].Errorf("this rule needs the nation %s: add it to a `side` row, or remove the rule", word)
		}
	}
	return nil
}

// state is the game's own part of the position. Its JSON is a storage format. A change
// replaces a list and never edits it.
type state struct {
	// Landings are the assaults from the sea that have yet to be fought [11.3].
	Landings []landing `json:"landings,omitempty"`
	// Destroyed and Fired list SAM sites [13.0].
	Destroyed []hex.Hex `json:"destroyed,omitempty"`
	Fired     []hex.Hex `json:"fired,omitempty"`
	// Captured has the objectives that a Syrian unit was the last to enter [27.0].
	Captured []hex.Hex `json:"captured,omitempty"`
	// Length is the last game-turn as it was last announced, if it has changed.
	Length *int `json:"length,omitempty"`
}

func (s *state) Clone() fm.Local {
	c := *s
	return &c
}

func (*game) NewLocal() fm.Local { return &state{} }

func stateOf(b *fm.Board) *state { return b.Local.(*state) }

func gameOf(b *fm.Board) *game { return b.Exclusive().(*game) }

func (g *game) Interlude(b *fm.Board, m fm.Moment) []engine.Step {
	switch {
	case m == fm.MarkersShown:
		return g.airDefense(b)
	case m == fm.ResultTaken:
		return []engine.Step{strikeSite{}, settleLandings{}, noteLength{}}
	case b.Phase == fm.GroundCombat || b.Phase == fm.MobileCombat:
		return []engine.Step{finishLandings{}, reloadSites{}}
	}
	return nil
}

func (g *game) Entered(p *engine.Play, u *fm.Unit, path []hex.Hex) {
	g.overrunSite(p, u)
	g.capture(p, u, path)
}

func (g *game) Reread(b *fm.Board, c *fm.Combat, r fm.Result) (fm.Result, string) {
	if c.Site {
		return againstSite(r)
	}
	return g.againstBastion(b, c, r)
}

// IgnoresZones frees the PLO and Syria's commandos from Israel's zones of control, for
// movement alone [17.0].
func (g *game) IgnoresZones(c *fm.Counter) bool {
	return g.israel != nil && c.Side() != g.israel.Side && (c.Nation == g.plo || c.Commando)
}

// BarsMarker allows a nation one marker in a combat that its ally fights alone [14.0].
func (g *game) BarsMarker(b *fm.Board, c *fm.Combat, n *fm.Nation) *engine.Refusal {
	fighters := b.Fighters(c, n.Side)
	if len(fighters) == 0 || slices.ContainsFunc(fighters, func(u *fm.Unit) bool { return u.Nation == n }) ||
		!slices.ContainsFunc(c.Chits, func(chit fm.Chit) bool { return chit.Nation == n.ID }) {
		return nil
	}
	return engine.Refuse("14.0", "%s may add only one marker to a combat that %s fights alone", n.Name, fighters[0].Nation.Name).
		Try("Use one of them at most.")
}

// unitsOf returns a nation's units in the game that pass a test.
func unitsOf(b *fm.Board, n *fm.Nation, test func(*fm.Unit) bool) []*fm.Unit {
	return b.Where(func(u *fm.Unit) bool { return u.Nation == n && test(u) })
}

// holds reports whether a nation has a unit in a hex.
func holds(b *fm.Board, n *fm.Nation, h hex.Hex) bool { return b.At(h) != nil && b.At(h).Nation == n }

// except returns, in a new list, the hexes that are not among some others.
func except(hexes []hex.Hex, others ...hex.Hex) []hex.Hex {
	return slices.DeleteFunc(slices.Clone(hexes), func(h hex.Hex) bool { return slices.Contains(others, h) })
}
