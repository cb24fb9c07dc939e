// Package retreat is the geometry of retreats after combat: the paths that lead away
// from a fight, the chains of displacement that make room, the advance that follows, and
// the orders for all three. What bars a step, and which path a rulebook prefers, is for
// the rules to say.
package retreat

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
)

// Path is a retreat, from the hex of the fight.
type Path []hex.Hex

// End returns its last hex.
func (p Path) End() hex.Hex { return p[len(p)-1] }

// Steps counts the hexes that it enters.
func (p Path) Steps() int { return len(p) - 1 }

// Fits reports whether some hexes that a player has named all lie on the path, and the
// last of them ends it.
func (p Path) Fits(named []hex.Hex) bool {
	return p.End() == named[len(named)-1] && !slices.ContainsFunc(named, func(h hex.Hex) bool { return !slices.Contains(p, h) })
}

// Step judges the step from the end of a path by one side. A search carries a value of
// the rules' own along each path, and Step returns what that becomes.
type Step[T any] func(so Path, far T, side hex.Direction) (T, bool)

// Search shows visit every path of at most some steps, each before its extensions, and
// first the one that stays where it is. Unless it may bend, each step leads one hex
// further from the origin. No path enters a hex twice.
func Search[T any](origin hex.Hex, steps int, bend bool, start T, step Step[T], visit func(Path, T)) {
	var extend func(Path, T)
	extend = func(path Path, value T) {
		if visit(path, value); path.Steps() == steps {
			return
		}
		for side := range hex.Directions {
			to := path.End().Neighbor(side)
			if slices.Contains(path, to) || !bend && origin.Distance(to) != len(path) {
				continue
			}
			if next, ok := step(path, value, side); ok {
				extend(append(slices.Clip(path), to), next)
			}
		}
	}
	extend(Path{origin}, start)
}

// Ender is a choice that ends in a hex.
type Ender interface{ End() hex.Hex }

// Pick returns the choice that ends nearest to a goal, unless that is hex.None, and of
// those the safest.
func Pick[T Ender](choices []T, goal hex.Hex, safety func(hex.Hex) int) T {
	return slices.MinFunc(choices, func(x, y T) int {
		if nearer := x.End().Distance(goal) - y.End().Distance(goal); goal != hex.None && nearer != 0 {
			return nearer
		}
		return safety(y.End()) - safety(x.End())
	})
}

// Ends returns the hexes in which some choices end, in order of number.
func Ends[T Ender](choices []T) []hex.Hex {
	var hexes []hex.Hex
	for _, choice := range choices {
		hexes = append(hexes, choice.End())
	}
	slices.Sort(hexes)
	return slices.Compact(hexes)
}
