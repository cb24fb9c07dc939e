package mechwar

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// beam is a kind of searchlight. The values are stored.
type beam string

const (
	unlit    beam = ""
	infrared beam = "infrared"
	white    beam = "white"
)

// reach is how far it shines [23.22] [23.25].
func (kind beam) reach() int {
	if kind == white {
		return 7
	}
	return 5
}

// lamp returns the searchlight that a unit has had on in this phase [23.21]. White outshines infrared.
func (u *Unit) lamp() beam {
	if u.Lit == white {
		return white
	}
	return cmp.Or(u.Light, u.Lit)
}

// shinesOn reports whether a unit's searchlight reaches a hex.
func (b *Board) shinesOn(u *Unit, h hex.Hex) bool {
	return u.lamp() != unlit && b.wouldShine(u, u.lamp(), h)
}

// wouldShine is shinesOn for a light that may be off. Fog and rain stop either kind [23.23] [23.27].
func (b *Board) wouldShine(u *Unit, kind beam, h hex.Hex) bool {
	return u.onMap() && u.Hex.Distance(h) <= kind.reach() && b.murkBetween(u.Hex, h) == kit.NoFog && b.sees(u, h)
}

// betrayedByLight reports whether a unit's searchlight shows it to an observer with a line of sight [23.24] [23.28] [23.31].
func (b *Board) betrayedByLight(observer, u *Unit) bool {
	return u.lamp() == white && b.murkBetween(observer.Hex, u.Hex) == kit.NoFog || u.lamp() == infrared && b.seesInfrared(observer, u.Hex)
}

// dazzled reports whether a hex is fixed by a white light, so that those in it see only one hex [23.26].
func (b *Board) dazzled(h hex.Hex) bool {
	return b.dark() && (slices.Contains(b.Glare, h) || b.held(h, anyUnit))
}

// held reports whether a unit that passes a test has its light on a hex.
func (b *Board) held(h hex.Hex, test func(*Unit) bool) bool {
	for i := range b.Units {
		if u := &b.Units[i]; u.Holds == h && test(u) {
			return h != hex.None
		}
	}
	return false
}

// tendLights switches on those that standing orders call for, and settles which hexes are fixed.
// It returns the units that have lit up, or have been dazzled or freed.
func (f *field) tendLights() (changed []*Unit) {
	if !f.dark() {
		return nil
	}
	for _, side := range f.Sides {
		lamps := f.counters(side, func(u *Unit) bool { return u.White || u.Infrared })
		if lamps == nil {
			continue
		}
		contacts := f.positions(side.Enemy)
		var lit []*Unit
		for _, u := range lamps {
			was := u.lamp()
			changed = append(changed, f.hold(u, cmp.Or(u.Fixes, f.lightByStanding(u, contacts)))...)
			if u.lamp() != was {
				lit = append(lit, u)
			}
		}
		if changed = append(changed, lit...); lit != nil {
			f.confide(side, "Searchlights on, by standing order: %s.", roster.All(lit))
		}
	}
	return changed
}

// hold has a unit fix a hex if it can, and lists the counters for which that changes anything. One
// that is dazzled sees only the next hex, so of two that would fix each other the first keeps its hold.
func (f *field) hold(u *Unit, h hex.Hex) (changed []*Unit) {
	if h != hex.None && (u.lamp() != white || !f.shinesOn(u, h)) {
		h = hex.None
	}
	was := u.Holds
	if h == was {
		return nil
	}
	f.releaseHold(u)
	u.Holds = h
	for _, side := range f.Sides {
		changed = append(changed, f.counters(side, func(other *Unit) bool { return other.Hex == h || other.Hex == was })...)
	}
	return changed
}

// releaseHold takes a unit's light off the hex that it has fixed.
func (b *Board) releaseHold(u *Unit) {
	if was := u.Holds; was != hex.None {
		u.Holds = hex.None
		b.Glare = lists.Except(b.Glare, func(h hex.Hex) bool { return h == was && !b.held(h, b.holdsOpenly) })
	}
}

// holdsOpenly reports whether the enemy can tell that a hex is fixed: he sees the unit that does it,
// or has a counter there. Otherwise the light is its owner's secret [23.21].
func (b *Board) holdsOpenly(u *Unit) bool {
	return u.Up || b.counters(u.side().Enemy, func(other *Unit) bool { return other.Hex == u.Holds && !other.Lurking }) != nil
}

// showGlare marks the hexes that both sides know to be fixed, and tells of new ones.
func (f *field) showGlare() {
	if !f.dark() {
		return
	}
	var glare []hex.Hex
	for i := range f.Units {
		if u := &f.Units[i]; u.Holds != hex.None && f.holdsOpenly(u) {
			glare = append(glare, u.Holds)
		}
	}
	slices.Sort(glare)
	glare = slices.Compact(glare)
	for _, h := range glare {
		if !slices.Contains(f.Glare, h) {
			f.announce(engine.Noted, f.acting(), []hex.Hex{h}, "A searchlight fixes %s [23.26].", h)
		}
	}
	f.Glare = glare
}
