package modernbattles

import (
	"math/bits"
	"slices"

	"github.com/umpire/umpire/engine/hex"
)

// posting is a unit, and the hex that it is to attack from.
type posting struct {
	unit *Unit
	hex  hex.Hex
}

// noose returns the fewest of some units, each with its hex, that would close every retreat
// from a target, and whether there are any such. The first in the list are preferred.
func (m *maneuver) noose(units []*Unit, target hex.Hex) ([]posting, bool) {
	var open, manned uint8
	var closes [hex.Directions]uint8
	var able [hex.Directions][]*Unit
	for side := range hex.Directions {
		for enemy := range m.In(target) {
			if _, ok := m.retreatStep(enemy, target, side); ok {
				open |= 1 << side
			}
		}
		h := target.Neighbor(side)
		if !m.rules.Map.Contains(h) {
			continue
		}
		for _, u := range units {
			if m.mayAttackFrom(u, h, target) {
				able[side] = append(able[side], u)
			}
		}
		if able[side] == nil {
			continue
		}
		manned, closes[side] = manned|1<<side, 1<<side
		there := Unit{Counter: able[side][0].Counter, Hex: h}
		for _, next := range [...]hex.Direction{(side + 1) % hex.Directions, (side + hex.Directions - 1) % hex.Directions} {
			if m.Controls(&there, target.Neighbor(next)) {
				closes[side] |= 1 << next
			}
		}
	}
	var best []posting
	found, least := open == 0, 0
	for set := manned; set != 0 && open != 0; set = (set - 1) & manned {
		left := open
		for side := range hex.Directions {
			if set&(1<<side) != 0 {
				left &^= closes[side]
			}
		}
		if left != 0 || found && bits.OnesCount8(set) > len(best) {
			continue
		}
		posts := fill(set, &able, target)
		if posts == nil {
			continue
		}
		drawback := 0
		for _, p := range posts {
			drawback += 1000 - m.vantage(p.unit, p.hex) - 4*p.unit.Attack
		}
		if !found || drawback < least {
			best, found, least = posts, true, drawback
		}
	}
	return best, found
}

// fill gives each of some sides of a target its own unit, starting with the sides that
// the fewest can get to. It returns nil if they do not go round.
func fill(set uint8, able *[hex.Directions][]*Unit, target hex.Hex) (posts []posting) {
	for set != 0 {
		side := bits.TrailingZeros8(set)
		for other := side + 1; other < len(able); other++ {
			if set&(1<<other) != 0 && len(able[other]) < len(able[side]) {
				side = other
			}
		}
		i := slices.IndexFunc(able[side], func(u *Unit) bool {
			return !slices.ContainsFunc(posts, func(p posting) bool { return p.unit == u })
		})
		if i < 0 {
			return nil
		}
		posts, set = append(posts, posting{able[side][i], target.Neighbor(hex.Direction(side))}), set&^(1<<side)
	}
	return posts
}
