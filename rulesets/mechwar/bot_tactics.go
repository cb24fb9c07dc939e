package mechwar

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// hastyShot is the least chance, in percent, for which the bot will go at half speed.
const hastyShot = 15

// prepareGround writes the bot's guards, ambushes and standing orders, in the set-up. It detaches no
// scout [205.24], since in self-play a platoon that goes alone loses more games than it wins.
func (b *bot) prepareGround() {
	b.deployGuards()
	for _, c := range b.Kit.Companies {
		if !b.leads(c) || !b.fights(c) || advances(c.Force) || len(b.afield(c)) == 0 {
			continue
		}
		if h := b.ambushHex(c); h != hex.None && b.order("ambush %s %s", c.Name, h) {
			continue
		}
		// One platoon lights the way of the enemy's approach for the rest.
		if u := b.afield(c)[0]; b.dark() && !u.Camouflaged && u.White {
			b.write("standing light for %s dazzle", u)
		}
	}
}

// ambushHex returns the hex for which a company would best lie in wait: at a range at which it can
// spot and hit, on the enemy's way to his goal, and on a road if there is one.
func (b *bot) ambushHex(c *kit.Company) (best hex.Hex) {
	u := b.afield(c)[0]
	if !c.Force.Ambushes {
		return hex.None
	}
	within := 8
	switch {
	case u.OnFoot():
		within = 1
	case b.obscured():
		within = 3
	}
	from, least := b.gathersAt(b.side.Enemy), kit.Unlimited
	for i := range b.Map.Size() {
		h := b.Map.Hex(i)
		if h == u.Hex || h.Distance(u.Hex) > within || !b.Passable(h) || !b.sees(u, h) {
			continue
		}
		badness := 2*h.Distance(from) + h.Distance(b.side.Enemy.Goal)
		if !b.Map.Passes(h, terrain.Road) {
			badness += 4
		}
		if badness < least {
			best, least = h, badness
		}
	}
	return best
}

// outflanked reports whether an ambush is of no more use, since the enemy has come into range by another way.
func (b *bot) outflanked(c *kit.Company) bool {
	const near = 3
	target := b.Companies[c.Index].Ambush
	return target != hex.None && (b.covers(c, near-1) || b.shots(c) > 0 || b.covers(c, gunRange) && nearest(target, b.contacts) > near)
}

// haltToFire has a bounding company that has something to fire on go no further than a short halt
// allows. It reports whether any platoon has moved.
func (b *bot) haltToFire(c *kit.Company, units []*Unit) (moved bool) {
	station := b.station(c)
	if !b.Uses(kit.OptionShortHalt) || station == hex.None || units[0].OnFoot() || units[0].Firing || !slices.ContainsFunc(units, b.hasHastyShot) || !b.hasTime(c) {
		return false
	}
	for _, u := range units {
		w := b.waysOf(u)
		near := lists.Except(w.choices(walk, true), func(to choice) bool {
			return u.Spent+to.cost > b.allowance(u, walk)/2 || w.isHeld(to.hex) || b.occupies(b.side, to.hex) || b.mined(u, to.hex) || b.shelled(to.hex)
		})
		if len(near) > 0 {
			to := slices.MinFunc(near, func(x, y choice) int { return x.hex.Distance(station) - y.hex.Distance(station) })
			moved = b.order("move %s %s", u, to.hex) || moved
		}
	}
	return moved
}

// hasTime reports whether a company could still get to its side's goal at half speed.
func (b *bot) hasTime(c *kit.Company) bool {
	const halfPace = 2
	phases := 2*(b.Turns-b.Turn) + 1 - b.Move/2
	return !b.side.Attacks || gap(b.side.Goal, b.afield(c)) <= halfPace*phases
}

// afterMoves writes what follows the bot's moves: lights, and short halts.
func (b *bot) afterMoves() {
	for _, c := range b.Kit.Companies {
		if b.dark() && b.leads(c) {
			b.workLights(c)
		}
	}
	if !b.Uses(kit.OptionShortHalt) {
		return
	}
	for _, u := range b.counters(b.side, func(u *Unit) bool { return b.mayPause(u) == nil }) {
		if b.hasHastyShot(u) {
			b.order("halt %s", u)
		}
	}
}

// hasHastyShot reports whether a unit has an enemy in sight who would be worth the fire of a short halt.
func (b *bot) hasHastyShot(u *Unit) bool {
	halted := *u
	halted.Paused = true
	return slices.ContainsFunc(b.targets, func(target *Unit) bool {
		s := b.bestEstimate(&halted, target)
		return s.firer != nil && s.chance.percent() >= hastyShot
	})
}

// workLights keeps one searchlight of a company on while an enemy counter is in its beam. A unit
// that hides keeps its own off.
func (b *bot) workLights(c *kit.Company) {
	shining := false
	for _, u := range b.afield(c) {
		kind := infrared
		if u.White {
			kind = white
		}
		h := hex.None
		if !shining && !b.inAmbush(u) && b.mayLight(u, kind) == nil {
			h = b.nearestInBeam(u, kind, b.contacts)
		}
		switch {
		case h == hex.None && u.Light != unlit:
			b.order("light %s off", u)
		case h == hex.None:
		case u.Light == kind && (kind == infrared || u.Fixes == h):
			shining = true
		case kind == white && !b.occupies(b.side, h):
			shining = b.order("light %s white on %s", u, h)
		default:
			shining = b.order("light %s %s", u, kind)
		}
	}
}

// commandTail returns any words that are to follow a company's new command. To give up an ambush
// takes a line of its own, since the command stays the same.
func (b *bot) commandTail(c *kit.Company, command Command) string {
	units := b.afield(c)
	switch {
	case command == Overwatch && b.outflanked(c):
		b.write("command %s %s", c.Name, string(Overwatch))
	case !b.Uses(kit.OptionFireAndMove) || len(units) == 0 || b.mayFireAndMove(c, units) != nil:
	case b.Uses(kit.OptionShortHalt) && c.Index%2 == 0: // it will halt to fire instead
	case !slices.ContainsFunc(units, b.hasHastyShot) && !b.covers(c, gunRange-2) || !b.hasTime(c): // a hidden enemy may show himself by firing
	case command == Bound:
		return fireAndMoveWord
	case command == Bounding && len(units) > 1:
		// These are the hindmost, which will be the next to go forward.
		station := b.station(c)
		slices.SortStableFunc(units, func(x, y *Unit) int { return y.Hex.Distance(station) - x.Hex.Distance(station) })
		return fireAndMoveWord + " with " + roster.List(units[:len(units)-1])
	}
	return ""
}

// illuminate plots starshell for a gun if that is its best use, and reports whether it is. It is
// if it would light face-down counters for the bot's own guns, and leave those in the dark.
func (b *bot) illuminate(gun *kit.Artillery) bool {
	lit := slices.ContainsFunc(b.Flares, func(f Flare) bool { return f.Side == b.side.Index })
	if !b.dark() || !gun.Starshell || lit || b.Turn == 0 {
		return false
	}
	own, radius := b.counters(b.side, (*Unit).isReal), flareRadius[gun.Caliber]
	best, most := hex.None, 0
	for _, blip := range b.Blips {
		h := blip.Hex
		if distance := gap(h, own); distance <= radius+1 || distance > gunRange+5 || b.murkIn(h) != kit.NoFog {
			continue
		}
		shown := len(lists.Except(b.contacts, func(other hex.Hex) bool { return other.Distance(h) > radius }))
		if shown > most && b.mayPlotStarshell(gun, h) {
			best, most = h, shown
		}
	}
	if best == hex.None {
		return false
	}
	b.write("plot %s %s starshell", gun.Name, best)
	b.Flares = lists.With(b.Flares, Flare{b.side.Index, best, radius})
	return true
}

func (b *bot) mayPlotStarshell(gun *kit.Artillery, h hex.Hex) bool {
	o, err := grammar().Parse(fmt.Sprintf("plot %s %s starshell", gun.Name, h))
	return err == nil && b.vetPlot(b.side, nil, o) == nil
}
