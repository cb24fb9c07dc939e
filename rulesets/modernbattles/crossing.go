package modernbattles

import (
	"slices"

	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/terrain"
)

// Crossing is the hexside between two adjacent hexes, as the rules see it.
type Crossing struct {
	// From and To are the same edge hex for a step off the map, or onto it.
	From, To hex.Hex
	// Ground is what the step leads into.
	Ground              terrain.Kind
	Road, Trail, Stream bool
	// River is a river with no bridge standing, and Bridge one with a bridge.
	River, Bridge bool
}

func (s *Setup) crossing(from hex.Hex, side hex.Direction, blown []hex.Hex) Crossing {
	x := Crossing{From: from, To: from.Neighbor(side), Stream: s.Map.Has(from, side, terrain.Stream)}
	x.Ground = s.Map.Kind(x.To)
	if s.Map.Has(from, side, terrain.River) {
		x.Bridge = slices.ContainsFunc(s.Map.Bridges, func(b terrain.Bridge) bool {
			spans := b.Entrance == x.From && b.Far == x.To || b.Entrance == x.To && b.Far == x.From
			return spans && !slices.Contains(blown, b.Entrance)
		})
		x.River = !x.Bridge
	}
	x.Road = !x.River && s.Map.Has(from, side, terrain.Road)
	x.Trail = !x.River && s.Map.Has(from, side, terrain.Trail)
	return x
}

// Crossing describes the hexside between two adjacent hexes of the map.
func (b *Board) Crossing(from, to hex.Hex) Crossing {
	side, _ := from.Toward(to)
	return b.rules.crossing(from, side, b.Blown)
}

// blocks reports whether a hexside is prohibited to all movement.
func (s *Setup) blocks(x Crossing) bool { return x.River && s.charts.effects[chart.River].Prohibited }

// Blow destroys the bridge with an entrance in a hex.
func (b *Board) Blow(entrance hex.Hex) { b.Blown = lists.With(b.Blown, entrance) }

// strongholdAgainst returns the stronghold of a side's enemy in a hex, or nil.
func (r *rules) strongholdAgainst(side Side, h hex.Hex) *Stronghold {
	for i := range r.strongholds {
		if s := &r.strongholds[i]; s.Hex == h && s.Side != side {
			return s
		}
	}
	return nil
}

// Neighbors returns the hexes of the map that touch one.
func (s *Setup) Neighbors(h hex.Hex) []hex.Hex { return s.Map.Neighbors(h) }
