package lebanon

import (
	"slices"

	"github.com/umpire/umpire/engine"
	fm "github.com/umpire/umpire/rulesets/lebanon/firemove"
)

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
