package assault

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// delay returns the turns that a gun's fire takes to come when a unit calls it, or 0 if that may not [19.B.2] [19.B.3].
func (b *Board) delay(gun *kit.Battery, u *Unit) int {
	delays, level := b.Delays[gun.Side.Index], kit.Company
	var delay int
	switch {
	case !u.isReal() || !b.inPlay(u) || !b.canSpot(u) || b.body(u).Suppressed:
		return 0
	case u.Counter == gun.Unit:
		return delays[kit.BySelf]
	case u.Counter == gun.OP:
		return delays[kit.ByOwnOP]
	case u.Role == kit.OP:
		delay, level = delays[kit.ByOP], u.Company.Parent.Level
	case u.Role == kit.HQ:
		delay, level = delays[kit.ByHQ], u.Commands().Level
	default:
		delay = delays[kit.ByOther]
	}
	if delay > 0 && gun.Side.Soviet() {
		delay += int(max(gun.Level-level, level-gun.Level))
	}
	return delay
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
