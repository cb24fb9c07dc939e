package lebanon

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
	fm "github.com/umpire/umpire/rulesets/lebanon/firemove"
)

// bastionSide is the row of the terrain chart for the six sides of a bastion.
const bastionSide terrain.Kind = "bastion"

func (g *game) readBastions() error {
	if !g.Scenario.Uses(ruleBastions) {
		return nil
	}
	region, err := g.Region("bastions")
	if err != nil {
		return err
	}
	g.bastions = region.Hexes()
	return cmp.Or(g.needs(ruleBastions, "plo"), g.Ground.Covers(g.Map, "charts.txt", bastionSide))
}

func (g *game) isBastion(h hex.Hex) bool { return slices.Contains(g.bastions, h) }

// Toll charges for a bastion's hexside, whoever crosses it and either way [10.2].
func (g *game) Toll(from, to hex.Hex) chart.MP {
	if g.isBastion(from) || g.isBastion(to) {
		return g.Ground[bastionSide].Cost
	}
	return 0
}

// againstBastion spares a PLO unit in a bastion all but De. An exchange still costs the
// attackers their step [12.0].
func (g *game) againstBastion(b *fm.Board, c *fm.Combat, r fm.Result) (fm.Result, string) {
	switch {
	case b.Defender(c).Nation != g.plo || !g.isBastion(c.Target):
	case r.DefenderRetreat() > 0:
		return fm.NoEffect, "12.0"
	case r == fm.Exchange && !c.Bombardment:
		return fm.AttackerReduced, "12.0"
	}
	return r, ""
}
