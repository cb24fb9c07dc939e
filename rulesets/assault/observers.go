package assault

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// canObserve reports whether a unit is in a state to call or direct fire [11.A.1] [17.A.2].
func (b *Board) canObserve(u *Unit) bool {
	return u.isReal() && b.inPlay(u) && b.canSpot(u) && b.canSpot(b.body(u))
}

// commandLevel returns that of the battalion or regiment to which a unit is now subordinate [19.B.3].
func (b *Board) commandLevel(u *Unit) kit.Level {
	over := b.superior(u)
	for over.Level < kit.Battalion {
		over = b.above(over)
	}
	return over.Level
}

// levelOf is commandLevel for a gun, which may be off the map.
func (b *Board) levelOf(gun *kit.Battery) kit.Level {
	if gun.Unit == nil {
		return gun.Level
	}
	return b.commandLevel(b.unit(gun.Unit.ID))
}

// delay returns the turns that a gun's fire takes to come when a unit calls it, or 0 if that may not [19.B.2] [19.B.3].
func (b *Board) delay(gun *kit.Battery, u *Unit) int {
	delays, by := b.Delays[gun.Side.Index], kit.ByOther
	switch {
	case !b.canObserve(u):
		return 0
	case u.Counter == gun.Unit:
		return delays[kit.BySelf]
	case u.Counter == gun.OP:
		return delays[kit.ByOwnOP]
	case u.Role == kit.OP:
		by = kit.ByOP
	case u.Role == kit.HQ:
		by = kit.ByHQ
	}
	if delays[by] == 0 || !gun.Side.Soviet() {
		return delays[by]
	}
	apart := int(b.levelOf(gun) - b.commandLevel(u))
	return delays[by] + max(apart, -apart)
}

// observer returns the unit that could call a gun's fire on a hex soonest, and the delay. It is nil if none sees the hex.
func (b *Board) observer(gun *kit.Battery, h hex.Hex) (best *Unit, least int) {
	for u := range b.army(gun.Side) {
		if delay := b.delay(gun, u); delay > 0 && (best == nil || delay < least) && b.sees(b.commandEye(u), h) {
			best, least = u, delay
		}
	}
	return best, least
}

// observe returns the slowest of the observers that some missions need, and its delay.
func (b *Board) observe(gun *kit.Battery, missions []Mission) (slowest *Unit, most int, err error) {
	for _, m := range missions {
		u, delay := b.observer(gun, m.Hex)
		if u == nil {
			who := "None of your units that can call fire"
			if gun.Side.Soviet() {
				who = "No headquarters or observation post of yours that can call fire"
			}
			return nil, 0, engine.Refuse("19.B.2", "%s has a line of sight to %s", who, m.Hex).Try("Plot a hex that one sees. `sight HEX` lists those.")
		}
		if delay > most {
			slowest, most = u, delay
		}
	}
	return slowest, most, nil
}
