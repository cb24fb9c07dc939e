package lebanon

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	fm "github.com/umpire/umpire/rulesets/lebanon/firemove"
)

// highestHit is the highest die that brings an aircraft down [13.1].
const highestHit = 2

var launchVerb = orders.Verb{
	Forms: []string{"launch all|none", "launch N", "launch HEX..."}, Role: orders.Answer,
	Help:     "Fires SAM sites at the Israeli jet in hand: all that can, none, the N nearest, or those named.",
	Examples: []string{"launch all", "launch 0908"},
	Everyday: true,
}

var launchPolicy = orders.Policy{
	Kind: "launch", Facts: []string{"value"}, Answers: []string{"all|none", "use N"},
	Help: "SAM fire at an Israeli jet, `for` the hex or unit in the combat, or a site that covers it. `value` is the jet's. " +
		"The default fires every site that can, and shares them if two jets come together.",
	Examples: []string{"standing launch when value < 8 none"},
}

// airDefense returns the step in which Syria may fire at the aircraft of a combat,
// strongest first. They are known only once the markers are face up.
func (g *game) airDefense(b *fm.Board) []engine.Step {
	var jets []fm.MarkerID
	for _, chit := range b.Combat.Chits {
		if chit.Marker != fm.FaceDown && g.Exposed(b, g.Markers[chit.Marker], b.Combat.Target) {
			jets = append(jets, chit.Marker)
		}
	}
	if slices.Sort(jets); jets == nil {
		return nil
	}
	return []engine.Step{offerLaunch{Jets: jets}}
}

// offerLaunch asks Syria about the first of some aircraft, if a site can still fire.
type offerLaunch struct {
	Jets []fm.MarkerID `json:"jets"`
}

func (offerLaunch) StepName() string { return "offer-launch" }

func (s offerLaunch) Do(p *engine.Play) {
	b := fm.BoardOf(p)
	g := gameOf(b)
	switch sites := g.readySites(b, b.Combat.Target); {
	case len(s.Jets) == 0 || sites == nil:
	case p.Trial() && p.Author() != g.syria.Seat:
		p.Announce(engine.Detail, "", sites, "SAMs in %s can fire at %s, and each destroys a jet on a 1 or 2 [13.1]", orders.ListHexes(sites, "and"), b.NameMarkers(s.Jets))
	default:
		p.Push(launchChoice(s))
	}
}

// launchChoice is that question. It is Syria's alone, whoever's unit is in the combat [19.1].
type launchChoice offerLaunch

func (launchChoice) StepName() string { return "launch-choice" }

func (c launchChoice) Questions(position engine.Position) []engine.Question {
	b := position.(*fm.Board)
	g := gameOf(b)
	return []engine.Question{{
		Seat: g.syria.Seat, Kind: "launch", Mode: engine.Choice, Verbs: []string{"launch"},
		About: slices.Concat(
			strings.Fields(hex.Join(append(g.readySites(b, b.Combat.Target), b.Combat.Target), " ")), fm.About(b.Fighters(&b.Combat, g.syria.Side))),
		Facts: map[string]int{"value": g.Markers[c.Jets[0]].Value},
	}}
}

func (c launchChoice) take(sites []hex.Hex) []engine.Step {
	return []engine.Step{launch{Jet: c.Jets[0], Sites: sites}, offerLaunch{Jets: c.Jets[1:]}}
}

func (c launchChoice) Default(v engine.View, _ engine.Question) []engine.Step {
	b := fm.Seen(v)
	sites := gameOf(b).readySites(b, b.Combat.Target)
	return c.take(sites[:(len(sites)+len(c.Jets)-1)/len(c.Jets)])
}

func (c launchChoice) Read(v engine.View, _ engine.Question, o orders.Order) (engine.Answer, error) {
	b := fm.Seen(v)
	g := gameOf(b)
	ready, named := g.readySites(b, b.Combat.Target), o.Hexes("")
	n, counted := o.Number("")
	if o.Role == orders.Standing {
		n, counted = o.Number("use")
	}
	switch unable := except(named, ready...); {
	case o.Has("none"):
		return engine.Then(c.take(nil)...)
	case counted:
		return engine.Then(c.take(ready[:min(n, len(ready))])...)
	case named == nil:
		return engine.Then(c.take(ready)...)
	case len(unable) > 0 && !o.Regardless:
		return engine.Answer{}, g.refuseLaunch(b, unable[0]).Try("You can fire %s.", orders.ListHexes(ready, "and"))
	}
	return engine.Then(c.take(except(ready, except(ready, named...)...))...)
}

func (g *game) refuseLaunch(b *fm.Board, site hex.Hex) *engine.Refusal {
	switch {
	case !slices.Contains(g.activeSites(b), site):
		return engine.Refuse("13.0", "There is no working SAM site in %s", site)
	case site.Distance(b.Combat.Target) > siteRange:
		return engine.Refuse("13.0", "The site in %s reaches %d hexes, and %s is %d away", site, siteRange, b.Combat.Target, site.Distance(b.Combat.Target))
	}
	return engine.Refuse("13.1", "The site in %s has fired, and is not ready again until this combat phase is over", site)
}

// launch throws a die for each site that fires. One hit takes the aircraft out of the
// game [13.1].
type launch struct {
	Jet   fm.MarkerID `json:"jet"`
	Sites []hex.Hex   `json:"sites,omitempty"`
}

func (launch) StepName() string { return "launch" }

func (s launch) Do(p *engine.Play) {
	if len(s.Sites) == 0 {
		return
	}
	b := fm.BoardOf(p)
	g := gameOf(b)
	stateOf(b).Fired = slices.Concat(stateOf(b).Fired, s.Sites)
	var shots []string
	hit := false
	for _, site := range s.Sites {
		die, rolled := p.Roll(chart.DieSides)
		if !rolled {
			p.Announce(engine.Detail, g.syria.Seat, s.Sites, "SAMs fire at %s from %s", g.Markers[s.Jet].Name, orders.ListHexes(s.Sites, "and"))
			return
		}
		shots, hit = append(shots, fmt.Sprintf("%s, die %d", site, die)), hit || die <= highestHit
	}
	outcome := "it gets through"
	if hit {
		outcome = "shot down, and out of the game"
		b.Destroy(fm.Chit{Nation: g.israel.ID, Marker: s.Jet})
	}
	p.Announce(engine.Detail, g.syria.Seat, s.Sites, "SAMs fire at %s from %s: %s [13.1]", g.Markers[s.Jet].Name, strings.Join(shots, "; "), outcome)
}

// vetLaunch keeps the sites to Syria's seat.
func (g *game) vetLaunch(seat engine.Seat) error {
	switch {
	case g.syria == nil:
		return engine.Refuse("20.3", "This scenario has no Syrians, and no SAM sites").Try("Leave the order out.")
	case g.sites == nil:
		return engine.Refuse("13.0", "This scenario has no SAM sites").Try("Leave the order out.")
	case seat == g.israel.Seat:
		return engine.Refuse("13.1", "The SAM sites are Syria's, and fire at your jets").Try("Leave the order out.")
	case seat != g.syria.Seat:
		return engine.Refuse("19.1", "Syria alone fires the SAM sites").Try("Leave the order out.")
	}
	return nil
}
