package assault

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// snapRange is how far any weapon has opportunity fire, and how much further for each hex more
// that the target has been in sight, up to longestWatch of them [15.A].
const (
	snapRange    = 4
	longestWatch = 3
)

// opportunityFire has the enemy's units in cover fire on those of a moving stack that are spotted.
// trail has the hexes that the stack has entered, the present one last. It reports whether any fired [15].
func (f *field) opportunityFire(stack []*Unit, trail []hex.Hex) bool {
	return f.ambush(stack, last(trail), func(watcher, target *Unit) int { return f.watchRange(watcher, target.Began, trail) })
}

// partingShots is opportunity fire on a stack that is about to leave a hex, by the enemy in that hex [15.A].
func (f *field) partingShots(stack []*Unit) {
	f.ambush(stack, stack[0].Hex, func(_, _ *Unit) int { return 0 })
}

// ambush is opportunity fire on a stack in a hex. reach says from how far a counter may fire on each unit.
func (f *field) ambush(stack []*Unit, at hex.Hex, reach func(watcher, target *Unit) int) bool {
	targets := lists.Where(stack, (*Unit).isUp)
	if f.play.Trial() || targets == nil {
		return false
	}
	side := targets[0].Side.Enemy
	covers := func(u, target *Unit) bool { return f.body(u).Hex.Distance(at) <= reach(f.body(u), target) }
	watchers := lists.Where(slices.Collect(f.army(side)), func(u *Unit) bool {
		// A unit that has the enemy in its hex has eyes only for that.
		return len(u.Rounds) > 0 && f.mayFire(u, asOpportunity) == nil && (f.body(u).Hex == at || !f.engaged(u)) &&
			slices.ContainsFunc(targets, func(target *Unit) bool { return covers(u, target) })
	})
	if watchers == nil {
		return false
	}
	g := f.gunneryOf(side, f.play.Standing(side.Seat), asOpportunity)
	g.byStanding(g.units(idsOf(watchers)), g.units(idsOf(targets)), func(u *Unit, round *kit.Round, target *Unit) bool {
		return covers(f.unit(u.ID), f.unit(target.ID)) && (round.Ammo != kit.Msl || g.body(u).Hex.Distance(at) <= snapRange)
	})
	if g.shots == nil {
		return false
	}
	f.announce(engine.Noted, side, nil, "Opportunity fire on %s.", at)
	marching := lists.Where(targets, func(u *Unit) bool { return !u.Combat })
	before := steps(marching)
	if f.volley(g.shots); steps(marching) < before { // [9.A]
		f.Wrecks = once(f.Wrecks, at)
	}
	return true
}

// watchRange returns how far a unit has opportunity fire on one that began the phase in a hex and
// has come by a trail. It is -1 if that is out of its sight [15.A].
func (b *Board) watchRange(u *Unit, began hex.Hex, trail []hex.Hex) int {
	e, watched := b.spottingEye(u), 0
	for i := len(trail) - 1; i >= 0 && watched < longestWatch && b.sees(e, trail[i]); i-- {
		watched++
	}
	switch {
	case watched == 0:
		return -1
	case began != hex.None && b.sees(e, began):
		watched = longestWatch
	}
	return snapRange * watched
}
