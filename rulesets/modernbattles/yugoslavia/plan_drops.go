package yugoslavia

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine/hex"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

// planDrops orders a full paradrop whenever the die might allow one.
func (r *rules) planDrops(b *mb.Board) []string {
	return r.writeDrops(b, mostDrops, func() []hex.Hex { return r.dropZones(b) })
}

// writeDrops orders up to some number of drops, on the first of some hexes that lie apart.
func (r *rules) writeDrops(b *mb.Board, most int, zones func() []hex.Hex) (lines []string) {
	column, waiting := r.period(b.Turn), r.paratroops(b, b.Phasing)
	if column == nil {
		return nil
	}
	stateOf(b).Air = column.mean() // what the attacks below may hope for
	if !column.best().Paradrop || waiting == nil {
		return nil
	}
	var chosen []hex.Hex
	for _, h := range zones() {
		if len(chosen) < min(most, len(waiting)) && !slices.ContainsFunc(chosen, h.Touches) {
			lines, chosen = append(lines, dropOrder(waiting[len(chosen)], h)), append(chosen, h)
		}
	}
	return lines
}

func dropOrder(u *mb.Unit, h hex.Hex) string { return fmt.Sprintf("drop %s %s if allowed", u, h) }

// dropZones lists the hexes outside enemy zones on which the phasing side could drop,
// best first: safe to scatter from, and near Zagreb or the scenario's own objectives.
func (r *rules) dropZones(b *mb.Board) (zones []hex.Hex) {
	const within = 6
	goals := b.Objectives()
	if len(goals) == 0 {
		goals = r.zagreb.Hexes()
	}
	city := r.Map.Search(within, func(hex.Hex, hex.Direction, hex.Hex) (int, bool) { return 1, true }, goals...)
	drawbacks := map[hex.Hex]int{}
	for _, h := range city.Hexes() {
		if r.hazard(b, h) != "" || b.Controller(h, b.Phasing) != nil {
			continue
		}
		drawbacks[h], _ = city.Cost(h)
		for way := range hex.Directions {
			if next := h.Neighbor(way); r.hazard(b, next) != "" || b.Controller(next, b.Phasing) != nil {
				drawbacks[h] += scattersOn[r.Map.Kind(h)]
			}
		}
		zones = append(zones, h)
	}
	slices.SortStableFunc(zones, func(x, y hex.Hex) int { return drawbacks[x] - drawbacks[y] })
	return zones
}
