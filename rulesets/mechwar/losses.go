package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
)

// suffer applies a result to a unit. open says that the enemy has been told of it.
func (f *field) suffer(u *Unit, h harm, open bool) {
	lost := h.cost(u)
	survives := lost < u.Strength
	if f.lose(u, lost, open); !survives || !h.suppressed {
		return
	}
	u.Suppressed = true
	switch {
	case !u.OnFoot():
	case f.leg != nil && f.pushing && u.Strength > 1 && slices.Contains(f.movers, u):
		f.pushOn(u)
	default:
		f.goToGround(u)
	}
}

// lose takes vehicles or steps from a unit, with the passengers that then have no room [17.14] [17.16].
func (f *field) lose(u *Unit, n int, open bool) {
	if n = min(n, u.Strength); n == 0 {
		return
	}
	u.Strength, u.Lost = u.Strength-n, u.Lost+n
	if !open && u.Strength == 0 && u.onMap() && !u.Lurking { // [202.12]
		f.announce(engine.Detail, u.side(), []hex.Hex{u.Hex}, "A counter in %s is destroyed. It was %s (%s).", u.Hex, u, u.Type.Name)
		open = true
	}
	if open {
		f.disclose(u)
	}
	f.checkMorale(u, n)
	for _, rider := range slices.Backward(f.passengers(u)) {
		if free := rider.Engineer && u.Strength > 0 && f.loadOf(u).Squads == 1; free {
			continue
		}
		if lost := min(rider.Strength, f.overload(u)); lost > 0 {
			f.confide(u.side(), "%s loses %s with %s [17.14].", rider, amount(rider, lost), u)
			f.lose(rider, lost, false)
		}
	}
	if u.Strength > 0 {
		return
	}
	f.upset([]*Unit{u})
	if f.remove(u); u.IsHQ() {
		f.relieve(u)
	}
}
