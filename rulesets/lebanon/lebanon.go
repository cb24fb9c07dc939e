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
	ruleVictory   = fm.VictoryRule

	optionSyriaFirst = "syria-first"
	optionFortified  = "fortified"
)

// Ruleset returns the game.
func Ruleset() engine.Ruleset {
	return &fm.Folio{
		Game: "lebanon", Title: "Lebanon '82", Files: component.BuiltIn(componentFiles), CaseFiles: caseFiles,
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
	return g, cmp.Or(noCoast, noCountry, g.readBastions(), g.readSites(), g.readLimits(), g.readLength(), g.readVictory())
}

// needs returns an error at a rule's row unless the scenario has a nation, and some others
// on the side against it.
func (g *game) needs(rule, nation string, enemies ...string) error {
	row := g.Scenario.Rule(rule)[0]
	for _, word := range append([]string{nation}, enemies...) {
		switch n := g.Nation(word); {
		case n == nil:
			return row.Errorf("this rule needs the nation %s: add it to a `side` row, or remove the rule", word)
		case word != nation && n.Side == g.Nation(nation).Side:
			return row.Errorf("this rule sets %s against %s: put them in different `side` rows, or remove the rule", nation, word)
		}
	}
	return nil
}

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

// Vet keeps an order to the scenarios, and the seats, that have a use for it.
func (g *game) Vet(v engine.View, o orders.Order) error {
	switch {
	case o.Verb == "launch", o.Role == orders.Standing && o.Keyword() == "launch":
		return g.vetLaunch(v.Seat())
	case o.Verb == "land":
		return g.vetLand(fm.Seen(v), v.Seat())
	}
	return nil
}

// Objects gives the exclusive rules' reason for a refusal that the system would make too.
func (g *game) Objects(b *fm.Board, o orders.Order) error {
	switch o.Verb {
	case "move":
		return cmp.Or(barsMoveFromBox(b, o), g.barsGround(o))
	case "attack":
		return cmp.Or(g.barsAttackOnSite(b, o), barsAttackFromBox(b, o))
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
