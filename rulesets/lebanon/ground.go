package lebanon

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/terrain"
	fm "github.com/umpire/umpire/rulesets/lebanon/firemove"
)

// city is the ground of Beirut.
const city terrain.Kind = "city"

// IgnoresZones frees the PLO and Syria's commandos from Israel's zones of control, for
// movement alone [17.0].
func (g *game) IgnoresZones(c *fm.Counter) bool {
	return g.israel != nil && c.Side() != g.israel.Side && (c.Nation == g.plo || c.Commando)
}

// Fortified adds Beirut under an option of our own. A bastion is no fortification.
func (g *game) Fortified(h hex.Hex) bool {
	return slices.Contains(g.beirut, h) && g.Scenario.Uses(optionFortified) || g.System.Fortified(h)
}

// barsGround refuses a move that names a hex which the scenario leaves out of play [20.0].
func (g *game) barsGround(o orders.Order) error {
	for _, h := range slices.Concat(o.Hexes(""), o.Hexes("by"), o.Hexes("to")) {
		if g.InPlay != nil && !g.InPlay.Contains(h) && !g.Ground[g.Map.Kind(h)].Prohibited {
			name := o.Value(orders.Unit)
			return engine.Refuse("20.0", "%s cannot enter %s, which is out of play in this scenario", name, h).
				Try("`move %s toward %s` takes it as near as it can go.", name, h).ForGood()
		}
	}
	return nil
}
