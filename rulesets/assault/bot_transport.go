package assault

import (
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// walk is how far infantry would sooner go on foot than wait for its carrier.
const walk = 3

// ridersOf returns a carrier's own troops if they are on foot and it has room for them, or nil.
func (b *bot) ridersOf(carrier *Unit) *Unit {
	if carrier.Hold == kit.NoHold || b.passengers(carrier) != nil {
		return nil
	}
	return append(b.counters(b.side, func(u *Unit) bool { return u.Carrier == carrier.Counter && u.Strength <= carrier.Strength }), nil)[0]
}

// wantsRide reports whether troops on foot should go with their carrier on its errand: it is a long way, and theirs can spare them.
func (b *bot) wantsRide(u *Unit, carriers errand) bool {
	const quiet = 10
	return carriers.intent != toHold && u.Hex.Distance(carriers.goal) > walk && b.clearance(u.Hex) > quiet && u.onFoot()
}

// changeSeats has a carrier take up its troops for a journey, or set them down to fight. It returns those that have got down.
func (b *bot) changeSeats(u *Unit) []*Unit {
	if !u.onMap() || !b.fights(u) {
		return nil
	}
	e := b.errands[u.ID]
	if riders := b.ridersOf(u); riders != nil && riders.Hex == u.Hex && b.wantsRide(riders, e) {
		b.order("mount %s in %s", riders, u)
		return nil
	}
	loads := b.passengers(u)
	if loads == nil || !b.shouldDismount(u, e) || !b.order("dismount %s", u) {
		return nil
	}
	for _, load := range loads {
		b.errands[load.ID] = errand{intent: e.intent, goal: e.goal, pull: e.pull}
	}
	return loads
}

// shouldDismount reports whether a carrier has brought its troops to where they are of more use on foot.
func (b *bot) shouldDismount(u *Unit, e errand) bool {
	distance := u.Hex.Distance(e.goal)
	switch {
	case e.intent == toLeave:
		return false
	case b.engaged(u):
		return true
	case e.intent == toHold:
		return distance <= 1 && b.clearance(u.Hex) <= longestShot-4 || b.clearance(u.Hex) <= walk
	}
	return distance <= 2 && b.occupies(b.side.Enemy, e.goal) || b.Ground(u.Hex).Tall && b.clearance(u.Hex) <= 1
}
