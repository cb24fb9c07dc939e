package mechwar

import (
	"cmp"
	"fmt"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// barrier is a case, and the words that finish "it cannot, because of ...".
type barrier struct{ rule, what string }

var (
	barBounds     = &barrier{"6.0", "the bounds of this scenario"}
	barGround     = &barrier{"6.9", "the ground there"}
	barCanal      = &barrier{"201.31", "the canal"}
	barSide       = &barrier{"201.41", "an impassable hexside"}
	barEscarpment = &barrier{"201.21", "an escarpment"}
	barDitch      = &barrier{"201.42", "the anti-tank ditch"}
	barBridger    = &barrier{"24.34", "woods or ground too rough for a bridging unit off the road"}
	barOffRoad    = &barrier{"209.26", "its orders to keep to the road until the enemy is seen"}
	barAbatis     = &barrier{"14.82", "abatis"}
)

// crossing adds to a step what its hexside asks.
func (b *Board) crossing(u *Unit, from hex.Hex, side hex.Direction, s step) step {
	has := func(f terrain.Feature) bool { return b.Map.Has(from, side, f) }
	to := from.Neighbor(side)
	if has(terrain.Barrier) {
		s.bar = barSide
		return s
	}
	reason := barRiver
	if span, stands := b.bridgeOver(from, to); stands {
		over := b.overBridge(u, span, s)
		if reason = over.bar; reason == nil {
			return over
		}
	}
	switch {
	case has(terrain.Lake):
		s = b.swim(u, false, barSide)
	case has(terrain.River):
		if s = b.swim(u, b.WidthAt(from, to) < kit.LargeRiver, reason); s.bar != nil && reason != barRiver {
			s.bar = reason
		}
	case u.OnFoot():
	case has(terrain.Ditch) && reason != barRiver:
		s.bar = reason
	case has(terrain.Ditch):
		s.bar = barDitch
	case !s.onRoute && b.escarped(from, side):
		s.bar = barEscarpment
	}
	return s
}

// remedy says what would get a unit past a barrier, or returns "".
func (bar *barrier) remedy(u *Unit) string {
	switch bar {
	case barBridge:
		return columnOrder(u)
	case barTraffic:
		return "Cross in your next phase."
	case barRiver, barWeight, barDeep:
		return "It needs a bridge that will bear it, or a ferry."
	case barDitch:
		return "A vehicle needs a bridge, which a bridging unit can lay."
	case barCanal:
		return "Only an amphibious vehicle enters it. Others need a ferry."
	case barSnorkel:
		return fmt.Sprintf("Write `snorkel %s off` first, or go round.", u)
	}
	return ""
}

// columnOrder says how a unit gets into column.
func columnOrder(u *Unit) string {
	if u.OnFoot() {
		return "Add `column` to its move."
	}
	return fmt.Sprintf("Write `column %s`, which takes it a phase.", u)
}

// refuseWay explains why no path leads to a hex, which is direct if it is one step away.
func (r *reading) refuseWay(u *Unit, to hex.Hex, direct bool) error {
	bar, cure := r.acrossEdge(u, to).bar, fmt.Sprintf("`reach %s` lists where it can go.", u)
	if direct {
		bar = r.stepTo(u, to).bar
	}
	if bar != nil {
		return engine.Refuse(bar.rule, "%s cannot enter %s, because of %s", u, to, bar.what).Try("%s", cmp.Or(bar.remedy(u), cure))
	}
	return engine.Refuse("6.9", "%s has no way to %s", u, to).Try("%s", cmp.Or(r.adviseOn(u, to, kit.Unlimited), cure))
}
