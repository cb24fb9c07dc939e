package assault

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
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
	targets := those(stack, (*Unit).isUp)
	if f.play.Trial() || targets == nil {
		return false
	}
	side := targets[0].Side.Enemy
	watchers := those(slices.Collect(f.army(side)), func(u *Unit) bool {
		body := f.body(u)
		// A unit that has the enemy in its hex has eyes only for that.
		return body.onMap() && body.sheltered() && u.isReal() && (body.Hex == last(trail) || !f.engaged(u)) &&
			body.Hex.Distance(last(trail)) <= f.watchRange(body, targets[0].Began, trail)
	})
	if watchers == nil {
		return false
	}
	g := f.gunneryOf(side, f.play.Standing(side.Seat), asOpportunity)
	g.byStanding(g.units(idsOf(watchers)), g.units(idsOf(targets)), func(u *Unit, round *kit.Round, target *Unit) bool {
		return round.Ammo != kit.Msl || g.body(u).Hex.Distance(target.Hex) <= snapRange
	})
	if g.shots == nil {
		return false
	}
	f.announce(engine.Noted, side, nil, "Opportunity fire on %s.", last(trail))
	marching := those(targets, func(u *Unit) bool { return !u.Combat })
	before := steps(marching)
	if f.volley(g.shots); steps(marching) < before { // [9.A]
		f.Wrecks = once(f.Wrecks, last(trail))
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
