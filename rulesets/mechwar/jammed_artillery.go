package mechwar

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// directs returns a test for the units from which a gun takes its plots: a mortar's own headquarters, and any
// for guns off the map. Where the scenario gives none, they are its side's commonest vehicles [26.68].
func (b *Board) directs(gun *kit.Artillery) func(*Unit) bool {
	if gun.Unit != 0 {
		if force := b.superior(b.Counter(gun.Unit).Company); force != nil {
			return only(b.unit(force.HQ))
		}
	} else if slices.ContainsFunc(b.Forces, func(f *kit.Force) bool { return f.Side == gun.Side && f.HQ != 0 }) {
		return func(u *Unit) bool { return u.IsHQ() }
	}
	var commonest *kit.Type
	counts := map[*kit.Type]int{}
	for u := range b.army(gun.Side) {
		if u.isReal() && !u.OnFoot() {
			if counts[u.Type] += u.Full; counts[u.Type] > counts[commonest] {
				commonest = u.Type
			}
		}
	}
	return func(u *Unit) bool { return u.Type == commonest }
}

// reachGun finds how a plot can get to a gun. One that is off the map can only be signalled to [26.87].
func (n *net) reachGun(gun *kit.Artillery, message string) (link, bool) {
	if gun.Unit != 0 {
		return n.best(n.directs(gun), only(n.unit(gun.Unit)), message)
	}
	var last hop
	edge := n.edgeHexes(gun.Side.Guns)
	l, linked := n.best(n.directs(gun), func(u *Unit) (signals bool) {
		last, signals = n.signalGuns(u, gun, edge)
		return signals
	}, message)
	return lists.With(l, last), linked
}

// laysItself reports whether a gun on the map can see all that a plan fires on, and so needs no word of it [26.51].
func (b *Board) laysItself(gun *kit.Artillery, plan Plan) bool {
	if gun.Unit == 0 {
		return false
	}
	u := b.body(b.unit(gun.Unit))
	return !u.onMap() || plan.Turn == b.Turn && lists.Every(plan.Missions, func(m Mission) bool { return b.sees(u, m.Hex) })
}

// conveyPlan reports whether a line of a fire plot reaches its gun, and by what link. If it does not, the gun
// keeps to what it has [26.52], and the line waits for a messenger.
func (f *field) conveyPlan(gun *kit.Artillery, plan Plan) (link, bool) {
	d := Dispatch{Side: gun.Side.Index, To: gun.Name, Plan: &plan, Written: f.clock()}
	var l link
	if f.offTheAir(gun.Side) && !f.laysItself(gun, plan) {
		var linked bool
		if l, linked = f.netOf(gun.Side).reachGun(gun, d.String()); !linked {
			f.confide(gun.Side, "%s is cut off, and does not get its plot of %s [26.51].", gun.Name, planWords(plan))
			f.holdForMessenger(d)
			return nil, false
		}
	}
	f.supersede(d)
	return f.convey(gun.Side, d, l), true
}

// registration returns the range from which a gun without its radio has the fall of its shot on a hex
// reported, or Unlimited, and the link. The observer is the gun itself [26.53], or the nearest unit under
// its headquarters that can reach it by telephone or short-range radio [26.68] [26.71].
func (b *Board) registration(gun *kit.Artillery, h hex.Hex) (int, link) {
	if gun.Unit == 0 {
		return kit.Unlimited, nil
	}
	mortar, n := b.unit(gun.Unit), b.netOf(gun.Side)
	force := cmp.Or(b.superior(mortar.Company), mortar.Force)
	observers := b.counters(gun.Side, func(u *Unit) bool { return u.isReal() && u.answersTo(force) && b.sees(u, h) })
	slices.SortStableFunc(observers, func(x, y *Unit) int { return x.Hex.Distance(h) - y.Hex.Distance(h) })
	for _, u := range observers {
		if l, linked := n.trace(only(u), only(mortar), registrationOf(gun), byVoice); linked {
			return u.Hex.Distance(h), l
		}
	}
	return kit.Unlimited, nil
}

func registrationOf(gun *kit.Artillery) string { return "the fall of shot of " + gun.Name }

// observeFor returns the range from which a gun's fire on a hex is observed, or Unlimited [14.21].
func (f *field) observeFor(gun *kit.Artillery, h hex.Hex) int {
	if !f.offTheAir(gun.Side) {
		return f.observerRange(gun.Side, h)
	}
	distance, l := f.registration(gun, h)
	f.transmit(l, registrationOf(gun))
	return distance
}
