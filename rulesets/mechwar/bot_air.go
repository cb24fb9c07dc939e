package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// planStrikes writes the bot's orders for its aircraft, in the set-up and before each move. It
// plots one a turn, so that each has fresh targets, and all that are left when time runs short.
func (b *bot) planStrikes() {
	flights := b.unflown(b.side)
	if b.plotTurn(b.side) != b.Turn || len(flights) == 0 || b.mayReachAircraft(b.side) != nil {
		return
	}
	targets, plotted := b.bombTargets(), false
	for _, flight := range flights {
		s := b.strikeOf(flight)
		if s.Turn == b.Turn && s.Load.IsBombs() && b.occupies(b.side, s.Hex) {
			b.write("strike %s none", flight)
		}
		if !b.awaitsPlot(flight) || len(targets) == 0 || plotted && b.firstStrikeTurn(b.side) < b.Turns {
			continue
		}
		b.write("strike %s %s %s", flight, targets[0], b.loadFor(flight))
		b.write("standing flight for %s passes %d", flight, usualPasses+1)
		targets, plotted = append(targets[1:], targets[0]), true
	}
}

// loadFor prefers missiles, which find a target that has moved, unless the pilot could not see one.
func (b *bot) loadFor(flight *kit.Flight) kit.Ordnance {
	best := []kit.Ordnance{kit.Mavericks, kit.Missiles, kit.SmartBombs, kit.Bombs}
	if b.obscured() {
		best = []kit.Ordnance{kit.SmartBombs, kit.Bombs}
	}
	for _, load := range best {
		if slices.Contains(flight.Loads, load) {
			return load
		}
	}
	return flight.Loads[0]
}

// bombTargets lists the enemy's hexes, with those first that are dug in and so likely to be held in three turns.
func (b *bot) bombTargets() []hex.Hex {
	targets := b.fireTargets()
	if len(targets) == 0 {
		targets = slices.Sorted(slices.Values(b.contacts))
	}
	dug := func(h hex.Hex) bool {
		return slices.ContainsFunc(b.Blips, func(blip Blip) bool { return blip.Hex == h && blip.Defilade }) ||
			slices.ContainsFunc(b.targets, func(u *Unit) bool { return u.Hex == h && u.Defilade })
	}
	return slices.Concat(lists.Except(targets, func(h hex.Hex) bool { return !dug(h) }), lists.Except(targets, dug))
}
