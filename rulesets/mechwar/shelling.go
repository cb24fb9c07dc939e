package mechwar

import (
	"errors"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/fireplot"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// Impact is an impact marker, with all the hexes of its pattern.
type Impact struct {
	Side     int         `json:"side"`
	Hexes    []hex.Hex   `json:"hexes"`
	Caliber  kit.Caliber `json:"caliber"`
	OnTarget bool        `json:"on_target,omitzero"`
	// bombs says that it is an aircraft's, which leaves no marker, and jammed that their guidance is [26.55].
	bombs, jammed bool
}

func (b *Board) shelled(h hex.Hex) bool {
	return slices.ContainsFunc(b.Impacts, func(i Impact) bool { return slices.Contains(i.Hexes, h) })
}

// fallOfShot is the mover's indirect fire phase, once he has plotted [4.1].
type fallOfShot struct{}

func (fallOfShot) StepName() string { return "fall-of-shot" }

func (fallOfShot) Do(p *engine.Play) {
	f := fieldOf(p)
	side := f.acting()
	f.clearMarkers(side)
	if !f.rehearsing() {
		f.bombard(side)
		f.flyStrikes(side)
		f.rally(side)
		f.searchForCharges(side)
		f.endPhase()
		f.lookAround()
		f.turnDown()
	}
	f.Phase++
}

// bombard is a side's resolution segment. Smoke is laid once every gun has been observed, so that
// the order of the guns does not matter, and before anyone looks, so that a screen has no gap.
func (f *field) bombard(side *kit.Side) {
	lying := len(f.Impacts)
	var smoke []hex.Hex
	for _, gun := range f.gunsOf(side) {
		smoke = append(smoke, f.serve(gun)...)
	}
	for _, h := range smoke {
		f.addCloud(Cloud{Side: side.Index, Hex: h})
	}
	f.lookAround()
	for _, impact := range f.Impacts[lying:] { // [14.24]
		f.strike(impact)
	}
}

// clearMarkers lifts a side's smoke, starshell and shellfire, and the enemy's suppression [14.5] [16.2] [8.6].
func (b *Board) clearMarkers(side *kit.Side) {
	b.Impacts = lists.Except(b.Impacts, func(i Impact) bool { return i.Side == side.Index })
	b.Clouds = lists.Except(b.Clouds, func(c Cloud) bool { return c.Side == side.Index })
	b.Flares = lists.Except(b.Flares, func(f Flare) bool { return f.Side == side.Index })
	for u := range b.army(side.Enemy) {
		u.Suppressed = false
	}
}

// advance makes the plans that are due a gun's missions. One that repeats a target keeps its fall.
func (g *Gun) advance(turn int) {
	var due fireplot.Plans[Mission]
	due, g.Plans = g.Plans.Split(turn)
	for _, plan := range due {
		missions := slices.Clone(plan.Missions)
		for i, m := range missions {
			if at := slices.IndexFunc(g.Missions, func(old Mission) bool { return old.Hex == m.Hex }); at >= 0 {
				missions[i].Fell = g.Missions[at].Fell
			}
		}
		g.Missions = missions
	}
}

// serve has a gun fire its missions [14.23]. It returns the hexes in which they make smoke.
func (f *field) serve(gun *kit.Artillery) (smoke []hex.Hex) {
	g := &f.Guns[gun.Index]
	if g.advance(f.Turn); g.Missions == nil {
		return nil
	}
	if gun.Rests && g.Fired > 0 && g.Fired == f.Turn-1 {
		f.confide(gun.Side, "%s is reloading, and holds its mission for a turn [208.46].", gun.Name)
		return nil
	}
	if refusal := (*engine.Refusal)(nil); errors.As(f.mayShell(gun, g.Missions), &refusal) {
		f.confide(gun.Side, "%s gives up its fire mission: %s [%s].", gun.Name, refusal.Reason, refusal.Case)
		g.cease()
		return nil
	}
	g.Missions = slices.Clone(g.Missions)
	for i, m := range g.Missions {
		fell := f.scatter(gun, m)
		if g.Missions[i].Fell = hex.None; fell.observed {
			g.Missions[i].Fell = fell.apex
		}
		if f.mark(gun, m, fell); m.Smoke {
			smoke = append(smoke, fell.hexes...)
		}
	}
	if g.Fired = f.Turn; f.depletes(gun.Side, gun.Name, gun.Depletion, f.shells(gun)) {
		g.Used++
	}
	if g.Shots++; g.Shots == gun.Shots {
		f.confide(gun.Side, "%s has fired all that this scenario allows it.", gun.Name)
		g.cease()
	}
	return smoke
}

// mark tells where a mission has fallen. Shells leave a marker, and a missile strikes at once [14.22].
func (f *field) mark(gun *kit.Artillery, m Mission, fell fall) {
	f.announce(engine.Attacked, gun.Side, lists.With(fell.hexes, m.Hex), "%s %s %s on %s: %s", orders.Capitalized(gun.Caliber.String()), m.Pattern, m.load(), m.Hex, fell.account)
	switch impact := (Impact{Side: gun.Side.Index, Hexes: fell.hexes, Caliber: gun.Caliber, OnTarget: fell.onTarget}); {
	case m.Starshell && fell.apex != hex.None:
		f.Flares = lists.With(f.Flares, Flare{gun.Side.Index, fell.apex, flareRadius[gun.Caliber]})
	case m.Smoke || m.Starshell:
	case gun.Caliber.IsMissile():
		f.strike(impact)
	case fell.hexes != nil:
		f.Impacts = lists.With(f.Impacts, impact)
	}
}
