package assault

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// canSpot reports whether a counter is in a state to look for the enemy [11.A.1] [17.A.2].
func (b *Board) canSpot(u *Unit) bool { return !u.Suppressed && b.morale(u) != Broken }

// The columns of the terrain table for spotting.
const (
	asPersonnel = iota
	asWeapon
	asVehicle
)

// concealment returns what a unit's ground and cover add to the chance of spotting it, or kit.Auto.
func (b *Board) concealment(u *Unit) int {
	column := min(int(u.Class), asVehicle)
	if u.passesForPersonnel() {
		column = asPersonnel
	}
	return b.Ground(u.Hex).Concealment[column][raised(u.sheltered())]
}

// keenness returns the modifier of a spotter [10.D].
func (b *Board) keenness(u *Unit) (sum int) {
	switch {
	case u.Recon:
		return b.Spot.Recon
	case u.isAFV():
		sum = b.Spot.Armored
	}
	return sum + b.Spot.OP*raised(u.Role == kit.OP)
}

// conspicuousness returns the modifier for what a unit is doing [10.D].
func (b *Board) conspicuousness(u *Unit) (sum int) {
	if u.Stirred {
		sum += b.Spot.Moving
	}
	switch {
	case slices.ContainsFunc(b.Missiles, func(s Shot) bool { return s.Firer == u.ID }):
		sum += b.Spot.Missile
	case b.gaveFire(u):
		sum += b.Spot.Firing
	}
	return sum
}

// gaveFire reports whether a counter, or what it carries, has fired in this phase.
func (b *Board) gaveFire(u *Unit) bool {
	return u.hasFired() || slices.ContainsFunc(b.passengers(u), (*Unit).hasFired)
}

// bestSpotter returns the one of some counters that has the best chance to spot a unit, and the
// highest die that it needs before the target's modifiers. It is nil if none has a line of sight [10.C].
func (b *Board) bestSpotter(spotters []*Unit, target *Unit) (best *Unit, die int) {
	for _, u := range spotters {
		if n := b.Spotting(u.Hex.Distance(target.Hex)) + b.keenness(u); (best == nil || n > die) && b.seesUnit(b.spottingEye(u), target) {
			best, die = u, n
		}
	}
	return best, die
}

// attemptSpotting gives each side its one attempt on every face-down enemy that passes a test [10.A].
// The dice are secret, since what they need would tell what the counter is.
func (f *field) attemptSpotting(sought func(*Unit) bool) {
	// Both sides look at once, so a dummy that is found still has its turn.
	var finds []find
	for _, side := range f.Sides {
		spotters := f.counters(side, f.canSpot)
		for _, u := range f.counters(side.Enemy, func(u *Unit) bool { return !u.Up && !u.Sought && sought(u) }) {
			spotter, need := f.bestSpotter(spotters, u)
			if spotter == nil {
				continue
			}
			if u.Sought = true; f.concealment(u) == kit.Auto {
				finds = append(finds, find{spotter, u, ""})
				continue
			}
			need += f.concealment(u) + f.conspicuousness(u)
			if die := f.rollOwn(side); die <= need {
				finds = append(finds, find{spotter, u, fmt.Sprintf(": %d to spot, die %d", need, die)})
			}
		}
	}
	f.turnUp(finds)
}

// find is a counter that has been spotted, and how.
type find struct {
	spotter, unit *Unit
	sums          string
}

// autospot turns up the units that stand in the open in anyone's sight [10.E]. If some have just
// moved, only they and what they see are looked at. It reports whether they spotted any.
func (f *field) autospot(moved []*Unit) (sighted bool) {
	if f.play.Trial() || f.Turn == 0 {
		return false
	}
	var finds []find
	for _, side := range f.Sides {
		moving := moved != nil && moved[0].Side == side
		spotters := f.counters(side, func(u *Unit) bool { return f.canSpot(u) && (!moving || slices.Contains(moved, u)) })
		for _, u := range f.counters(side.Enemy, func(u *Unit) bool { return !u.Up && !u.sheltered() && f.concealment(u) == kit.Auto }) {
			if moved != nil && !moving && !slices.Contains(moved, u) {
				continue
			}
			if spotter, _ := f.bestSpotter(spotters, u); spotter != nil {
				finds, sighted = append(finds, find{spotter, u, ""}), sighted || moving
			}
		}
	}
	f.turnUp(finds)
	return sighted
}

// collide turns up all that share the hex into which a stack has moved. Dummies alone turn up
// nothing. It reports whether the stack spotted any.
func (f *field) collide(stack []*Unit) bool {
	enemies := f.stack(stack[0].Side.Enemy, stack[0].Hex)
	if enemies == nil {
		return false
	}
	var finds []find
	troops := lists.Where(stack, (*Unit).isReal)
	for _, u := range stack {
		if !u.Up && (!u.isReal() || slices.ContainsFunc(enemies, (*Unit).isReal)) {
			finds = append(finds, find{enemies[0], u, ""})
		}
	}
	hidden := lists.Where(enemies, func(u *Unit) bool { return !u.Up && troops != nil })
	for _, u := range hidden {
		finds = append(finds, find{troops[0], u, ""})
	}
	f.turnUp(finds)
	return hidden != nil
}

// turnUp shows some units to the enemy, and removes the dummies among them [10.F].
func (f *field) turnUp(finds []find) {
	for _, x := range finds {
		u, what := x.unit, "a dummy in "+x.unit.Hex.String()
		if u.isReal() {
			what = fmt.Sprintf("%s (%s) in %s", u, face(u), u.Hex)
		}
		f.publish(engine.Event{Kind: engine.Noted, Spared: true, Hexes: []hex.Hex{u.Hex}, Text: "Spotted: " + what + "."}, x.spotter.Side)
		f.confide(x.spotter.Side, "%s spots %s%s.", x.spotter, what, x.sums)
		if u.Up = true; u.isReal() {
			f.disclose(u)
		} else {
			u.Hex, u.Up, u.Lifted, u.Stance = hex.None, false, true, Stance{}
		}
	}
}

// face words what is printed on a counter, as it now stands.
func face(u *Unit) string { return u.Type.Name + ", " + orders.Counted(u.Strength, "step") }

// unspot turns down the units that no enemy counter can see [10.G].
func (f *field) unspot() {
	for _, side := range f.Sides {
		watchers := f.counters(side.Enemy, anyUnit)
		lost := f.counters(side, func(u *Unit) bool {
			return u.Up && !slices.ContainsFunc(watchers, func(w *Unit) bool { return f.seesUnit(f.spottingEye(w), u) })
		})
		for _, u := range lost {
			f.disclose(u)
			u.Up = false
		}
		if lost != nil {
			f.announce(engine.Noted, side, nil, "Out of sight, and face down again: %s.", roster.All(lost))
		}
	}
}
