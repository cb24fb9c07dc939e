package modernbattles

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

// Crossing is the hexside between two adjacent hexes, as the rules see it.
type Crossing struct {
	From, To    hex.Hex
	Road, Trail bool
	// River is a river with no bridge standing, and Bridge one with a bridge.
	River, Bridge bool
}

func (s *Setup) crossing(from hex.Hex, side hex.Direction, blown []hex.Hex) Crossing {
	x := Crossing{From: from, To: from.Neighbor(side)}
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
func (s *Setup) blocks(x Crossing) bool { return x.River && s.charts.effects[river].prohibited }

// Blow destroys the bridge with an entrance in a hex.
func (b *Board) Blow(entrance hex.Hex) { b.Blown = with(b.Blown, entrance) }

// tabulated holds the answers of the ground rules for every hexside, since a
// path search asks for them thousands of times.
type tabulated struct {
	costs       [][]sideCosts // by UnitID and hex; like units share a table
	zoneSides   []sideCosts   // by hex: barred where zones do not cross
	hasZone     []bool        // by UnitID
	strongholds []Stronghold
	routes      routeCache
}

type sideCosts [hex.Directions]int8

const (
	barred int8 = -1
	// overBridge marks a hexside that must be asked about each time, since its
	// bridge may be gone.
	overBridge int8 = -2
)

func (r *rules) tabulate() {
	shared := map[string][]sideCosts{}
	for _, c := range r.Counters {
		traits := slices.DeleteFunc(slices.Clone(c.traits), func(t string) bool { return strings.Contains(t, "=") })
		like := fmt.Sprint(c.Side, c.Type, traits)
		if shared[like] == nil {
			shared[like] = r.tabulateSides(func(x Crossing) (MP, bool) {
				cost, bar := r.exclusive.Passage(c, x)
				return cost, bar == nil
			})
		}
		r.costs = append(r.costs, shared[like])
		r.hasZone = append(r.hasZone, r.exclusive.HasZone(c))
	}
	r.zoneSides = r.tabulateSides(func(x Crossing) (MP, bool) { return 0, r.exclusive.ZoneCrosses(x) })
	r.strongholds = r.exclusive.Strongholds()
}

func (r *rules) tabulateSides(judge func(Crossing) (MP, bool)) []sideCosts {
	table := make([]sideCosts, r.Map.Size())
	for i := range table {
		from := r.Map.Hex(i)
		for side := range hex.Directions {
			table[i][side] = barred
			if r.Map.Has(from, side, terrain.Bridged) {
				table[i][side] = overBridge
			} else if r.Map.Contains(from.Neighbor(side)) {
				if cost, ok := judge(r.crossing(from, side, nil)); ok {
					table[i][side] = int8(cost)
				}
			}
		}
	}
	return table
}

// stepCost returns what the ground alone makes a unit pay to leave a hex by one
// side, if it may.
func (b *Board) stepCost(u *Unit, from hex.Hex, side hex.Direction) (MP, bool) {
	cost := b.rules.costs[u.ID][b.rules.Map.Index(from)][side]
	if cost == overBridge {
		cost, bar := b.rules.exclusive.Passage(u.Counter, b.rules.crossing(from, side, b.Blown))
		return cost, bar == nil
	}
	return MP(cost), cost != barred
}

// stronghold returns a side's stronghold in a hex, or nil.
func (r *rules) stronghold(h hex.Hex, side Side) *Stronghold {
	for i := range r.strongholds {
		if s := &r.strongholds[i]; s.Hex == h && s.Side == side {
			return s
		}
	}
	return nil
}

// Neighbors returns the hexes of the map that touch one.
func (s *Setup) Neighbors(h hex.Hex) []hex.Hex {
	neighbors := make([]hex.Hex, 0, hex.Directions)
	for side := range hex.Directions {
		if next := h.Neighbor(side); s.Map.Contains(next) {
			neighbors = append(neighbors, next)
		}
	}
	return neighbors
}
