package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// moving reports whether a unit counts as moving when the enemy looks for it [7.18] [16.55].
func (b *Board) moving(u *Unit) bool {
	if u.Retreated || u.Screened || u.Engineer && u.onMap() && b.laboring(u) {
		return true
	}
	return (u.Moved || u.Stirred) && (u.side() == b.acting() || b.keepsMoving(u))
}

// keepsMoving reports whether a unit's command carries its motion into the enemy's phase.
func (b *Board) keepsMoving(u *Unit) bool {
	command := b.command(u)
	return command == Bound || command == Bounding
}

// cover returns how well a hex hides a unit. Smoke does as light woods [16.11].
func (b *Board) cover(h hex.Hex) kit.Cover {
	cover := b.ground(h).Cover
	if b.smoky(h) {
		return max(cover, kit.Thin)
	}
	return cover
}

// coverFor is cover for a row of 7.17. Trenches and fortifications hide no vehicle [201.11] [201.22].
func (b *Board) coverFor(vehicle int, h hex.Hex) kit.Cover {
	switch g := b.ground(h); {
	case vehicle == 0 || g.Kind != kit.Trench && !isFort(g):
		return b.cover(h)
	case b.smoky(h):
		return kit.Thin
	}
	return kit.Bare
}

// profile is how a unit shows itself to observers.
type profile struct {
	*Unit
	// ranges is its row of 7.17, which vehicle and astir pick.
	ranges         *[4]int
	vehicle, astir int
	lighting
	// here is its regular range where it stands, and most the longest along its path.
	here, most int
}

func (b *Board) profileOf(u *Unit, onFoot, moving bool) profile {
	index := func(is bool) int {
		if is {
			return 1
		}
		return 0
	}
	p := profile{Unit: u, vehicle: index(!onFoot), astir: index(moving), lighting: b.lightingOf(u)}
	p.ranges = &b.Observation[p.vehicle][p.astir]
	if p.here = p.ranges[b.coverFor(p.vehicle, u.Hex)]; u.Defilade {
		p.here = min(p.here, p.ranges[kit.InDefilade])
	}
	p.most = p.here
	for _, h := range u.Path {
		p.most = max(p.most, p.ranges[b.coverFor(p.vehicle, h)])
	}
	return p
}

func (f *field) profile(u *Unit) profile {
	return f.profileOf(u, u.OnFoot() || u.isDummy() && f.posesOnFoot(u), f.moving(u))
}

// focused returns the focused range that goes with a regular one [7.19].
func focused(regular int) int { return max(1, 2*regular) }

func regular(hexes int) int { return hexes }

// within reports whether an observer has a unit in range, by the most open ground in which
// he has seen it move [7.13].
func (b *Board) within(observer *Unit, p profile, scale func(int) int) bool {
	distance := observer.Hex.Distance(p.Hex)
	if b.obscured() {
		return b.withinInGloom(observer, p, scale)
	}
	return distance <= scale(p.here) || distance <= scale(p.most) && slices.ContainsFunc(p.Path, func(h hex.Hex) bool {
		return distance <= scale(p.ranges[b.coverFor(p.vehicle, h)]) && b.sees(observer, h)
	})
}

// observes reports whether a unit spots an enemy, or keeps it in view [7.11] [7.12].
func (f *field) observes(observer *Unit, p profile) bool {
	distance := observer.Hex.Distance(p.Hex)
	switch {
	case distance == 0 && (!observer.Flies() || p.Lurking): // [202.12]
		return true
	case p.Lurking && !p.Exposed, observer.Lurking && !f.peeks(observer, distance): // [202.12]
		return false
	case p.Flies() && f.onRadar(observer, p.Unit): // [20.69]
		return true
	case p.Exposed || p.Flies() || f.betrayedByLight(observer, p.Unit) || f.betrayedBySignal(observer, p.Unit): // [23.5] [20.5]
		return f.seesUnit(observer, p.Unit)
	case p.Spotters.has(observer.ID):
		return f.within(observer, p, focused) && f.seesUnit(observer, p.Unit)
	}
	return f.within(observer, p, regular) && f.seesUnit(observer, p.Unit) && f.orders(observer.side()).spots(observer, distance)
}

// peeks reports whether a hidden commando will look so far. To spot a counter gives it away, so
// unless its owner has said, it looks no further than the next hex [7.15].
func (f *field) peeks(u *Unit, distance int) bool {
	if _, given := f.orders(u.side()).first("spot", u); given {
		return f.orders(u.side()).spots(u, distance)
	}
	return distance <= 1
}

// lookAround settles who observes whom.
func (f *field) lookAround() {
	if f.play.Trial() {
		return
	}
	f.tendLights()
	for _, side := range f.Sides {
		f.look(f.counters(side, (*Unit).isReal), f.counters(side.Enemy, anyUnit))
	}
	f.showGlare()
}

// lookAfter settles it for some units of one side that have moved or changed. Nobody looks during
// the set-up, or a player could scout from each hex that he tries.
func (f *field) lookAfter(units []*Unit) {
	if f.play.Trial() || f.Turn == 0 {
		return
	}
	others := f.tendLights()
	f.lookBothWays(units)
	for _, u := range others {
		f.lookBothWays([]*Unit{u})
	}
	f.showGlare()
}

// lookBothWays settles who observes some units of one side, whom they observe, and whom their
// searchlights show to their friends.
func (f *field) lookBothWays(units []*Unit) {
	side := units[0].side()
	units = lists.Except(units, func(u *Unit) bool { return !u.onMap() })
	f.look(f.counters(side.Enemy, (*Unit).isReal), units)
	units = slices.DeleteFunc(units, func(u *Unit) bool { return !u.onMap() || u.isDummy() }) // [7.14]
	f.look(units, f.counters(side.Enemy, anyUnit))
	if lamps := slices.DeleteFunc(units, func(u *Unit) bool { return u.lamp() == unlit }); len(lamps) > 0 {
		// The beam may have just left those who are one hex beyond it.
		f.look(f.counters(side, (*Unit).isReal), f.counters(side.Enemy, func(u *Unit) bool { return gap(u.Hex, lamps) <= white.reach()+1 }))
	}
}

// look has some units look for some of the enemy's, and turns up those that they find.
func (f *field) look(observers, targets []*Unit) {
	if len(observers) == 0 {
		return
	}
	var found []*Unit
	for _, u := range targets {
		p := f.profile(u)
		for _, observer := range observers {
			u.Spotters.put(observer.ID, f.observes(observer, p))
		}
		switch {
		case u.Up || u.Spotters.empty():
		case f.staysHidden(u):
			u.Spotters = unitSet{}
		default:
			found = append(found, u)
		}
	}
	f.turnUp(found)
}
