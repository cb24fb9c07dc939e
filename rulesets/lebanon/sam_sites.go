package lebanon

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	fm "github.com/umpire/umpire/rulesets/lebanon/firemove"
)

// The figures of a SAM site [13.0].
const (
	siteRange   = 2
	siteDefense = 3
)

func (g *game) readSites() error {
	if !g.Scenario.Uses(ruleSAMs) {
		return nil
	}
	region, err := g.Region("sam-sites")
	if err != nil {
		return err
	}
	g.sites = region.Hexes()
	return g.needs(ruleSAMs, "israel", "syria")
}

// activeSites returns the sites that have not been destroyed.
func (g *game) activeSites(b *fm.Board) []hex.Hex { return except(g.sites, stateOf(b).Destroyed...) }

// readySites returns those that could fire at an aircraft over a hex, nearest first.
func (g *game) readySites(b *fm.Board, target hex.Hex) []hex.Hex {
	var ready []hex.Hex
	for _, site := range g.sites {
		if s := stateOf(b); site.Distance(target) <= siteRange && !slices.Contains(s.Destroyed, site) && !slices.Contains(s.Fired, site) {
			ready = append(ready, site)
		}
	}
	slices.SortStableFunc(ready, func(x, y hex.Hex) int { return x.Distance(target) - y.Distance(target) })
	return ready
}

func (g *game) Exposed(b *fm.Board, m *fm.Marker, target hex.Hex) bool {
	return m.Aircraft && m.Nation == g.israel && g.readySites(b, target) != nil
}

func (g *game) Site(b *fm.Board, bombarder fm.Side, h hex.Hex) *fm.Site {
	if !slices.Contains(g.sites, h) || bombarder == g.syria.Side || slices.Contains(stateOf(b).Destroyed, h) {
		return nil
	}
	return &fm.Site{Name: "the SAM site", Defense: siteDefense}
}

// barsAttackOnSite refuses a ground attack on a site that no unit guards [13.0].
func (g *game) barsAttackOnSite(b *fm.Board, o orders.Order) error {
	if h := o.Hexes("")[0]; g.Site(b, b.Phasing, h) != nil && b.At(h) == nil {
		return engine.Refuse("13.0", "There is no unit in %s, and a SAM site cannot be attacked", h).Try("Bombard it, or move a unit into its hex.")
	}
	return nil
}

// againstSite reads a bombardment of a site, which dies on Ex or De and never retreats [13.0].
func againstSite(r fm.Result) (fm.Result, string) {
	switch {
	case r == fm.Exchange:
		return fm.DefenderEliminated, "13.0"
	case r.DefenderRetreat() > 0:
		return fm.NoEffect, "13.0"
	}
	return r, ""
}

// strikeSite destroys a site that a bombardment has hit.
type strikeSite struct{}

func (strikeSite) StepName() string { return "strike-site" }

func (strikeSite) Do(p *engine.Play) {
	if c := fm.BoardOf(p).Combat; c.Site && c.Result == fm.DefenderEliminated {
		destroySite(p, c.Target, "destroyed")
	}
}

// overrunSite destroys a site in whose hex an Israeli unit has come to rest [13.0].
func (g *game) overrunSite(p *engine.Play, u *fm.Unit) {
	if u.Nation == g.israel && g.Site(fm.BoardOf(p), u.Side(), u.Hex) != nil {
		destroySite(p, u.Hex, "overrun by "+u.Name)
	}
}

func destroySite(p *engine.Play, h hex.Hex, how string) {
	b := fm.BoardOf(p)
	stateOf(b).Destroyed = append(slices.Clip(stateOf(b).Destroyed), h)
	p.Announce(engine.Detail, gameOf(b).syria.Seat, []hex.Hex{h}, "The SAM site in %s is %s [13.0]", h, how)
}

// reloadSites lifts the Fired chits when a combat phase ends [13.1].
type reloadSites struct{}

func (reloadSites) StepName() string { return "reload-sites" }

func (reloadSites) Do(p *engine.Play) { stateOf(fm.BoardOf(p)).Fired = nil }
