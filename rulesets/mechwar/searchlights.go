package mechwar

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

var lightVerb = orders.Verb{
	Forms: []string{"light UNIT... white [on HEX]", "light UNIT... infrared|off"},
	Help: "At night, switches searchlights on until you say `off`, in secret. Within 5 hexes for `infrared` and 7 for `white`, enemies are spotted as by day, " +
		"but the light can be seen from any distance. A white light `on` a hex dazzles all who are in it.",
	Examples: []string{"light 5A infrared", "light 1A1 white on 2914"},
	Everyday: true,
}

var lightPolicy = orders.Policy{
	Kind: "light", Facts: []string{"turn", "strength"}, Answers: []string{"off|infrared|white|dazzle"},
	Help: "At night, which searchlight a unit switches on for the rest of a phase, once an enemy counter is within its reach. " +
		"`dazzle` is white, and is held on the nearest such counter. The default is `off`.",
	Examples: []string{"standing light for 1A white"},
}

// beam is a kind of searchlight. The values are stored.
type beam string

const (
	unlit    beam = ""
	infrared beam = "infrared"
	white    beam = "white"
)

// reach is how far it shines [23.22] [23.25].
func (kind beam) reach() int { return map[beam]int{infrared: 5, white: 7}[kind] }

// lamp returns the searchlight that a unit has had on in this phase [23.21].
func (u *Unit) lamp() beam { return cmp.Or(u.Light, u.Lit) }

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
func (b *Board) dazzled(h hex.Hex) bool { return slices.Contains(b.Glare, h) }

func beamOf(o orders.Order) beam {
	switch {
	case o.Has("infrared"):
		return infrared
	case o.Has("white") || o.Has("dazzle"):
		return white
	}
	return unlit
}

func (r *reading) readLight() error {
	if err := r.needsNight("23.2", "searchlights"); err != nil {
		return err
	}
	kind, target := beamOf(r.order), hex.None
	if hexes := r.order.Hexes("on"); hexes != nil {
		target = hexes[0]
	}
	return r.each(func(u *Unit) error {
		switch err := r.mayLight(u, kind); {
		case err != nil || target == hex.None:
			return err
		case r.dazzled(u.Hex) && u.Hex.Distance(target) > 1:
			return mishap{engine.Refuse("23.26", "%s is dazzled, and can fix no hex beyond the next", u).Try("Move it out of the beam first.")}
		case !r.wouldShine(u, kind, target):
			return mishap{engine.Refuse("23.26", "The light of %s does not reach %s", u, target).Try("Name a hex within %d that it can see, clear of fog.", kind.reach())}
		}
		return nil
	}, func(u *Unit) deed { return switchLight{Unit: u.ID, Light: kind, Fixes: target} })
}

func (b *Board) mayLight(u *Unit, kind beam) error {
	switch {
	case kind == unlit && u.Light == unlit:
		return engine.Refuse("23.21", "%s has no searchlight on", u).Try("Leave it out.")
	case kind == unlit:
		return nil
	case kind == infrared && !u.Infrared || kind == white && !u.White:
		return engine.Refuse("23.2", "%s has no %s searchlight", u, kind).Try("The roster says which units have one.")
	case b.Weather.Rain:
		return engine.Refuse(map[beam]string{infrared: "23.23", white: "23.27"}[kind], "No searchlight can be used in the rain").Try("Leave the order out.")
	case u.Camouflaged:
		return engine.Refuse("28.17", "%s is camouflaged, and cannot use a searchlight", u).Try("Write `camouflage %s off` first.", u)
	}
	return b.inHex(u)
}

type switchLight struct {
	Unit  kit.UnitID `json:"unit"`
	Light beam       `json:"light,omitzero"`
	Fixes hex.Hex    `json:"fixes,omitzero"`
}

func (switchLight) StepName() string { return "switch-light" }

func (s switchLight) assume(b *Board) {
	u := b.unit(s.Unit)
	if b.Turn > 0 {
		u.Lit = u.lamp()
	}
	u.Light, u.Fixes = s.Light, s.Fixes
}

func (s switchLight) Do(p *engine.Play) {
	f := fieldOf(p)
	u := f.unit(s.Unit)
	if s.assume(f.Board); s.Light == unlit {
		f.confide(u.side(), "%s will switch its searchlight off as the phase ends.", u)
	} else {
		f.confide(u.side(), "%s switches on its %s searchlight.", u, s.Light)
	}
	if f.Turn > 0 {
		f.segment = true
		f.lookAround()
	}
}

// tendLights switches on those that standing orders call for, and settles which hexes are fixed.
// Of two that would dazzle each other, the first keeps its hold. It reports whether any light is on.
func (f *field) tendLights() (shining bool) {
	if !f.dark() {
		return false
	}
	before := f.Glare
	for i := range f.Units {
		u := &f.Units[i]
		if u.Holds = hex.None; !u.onMap() || !u.White && !u.Infrared {
			continue
		}
		held := cmp.Or(u.Fixes, f.lightByStanding(u))
		shining = shining || u.lamp() != unlit
		if held != hex.None && u.lamp() == white && f.shinesOn(u, held) { // one that is dazzled sees only the next hex
			if u.Holds = held; !f.dazzled(held) {
				f.Glare = with(f.Glare, held)
			}
		}
	}
	f.Glare = without(f.Glare, func(h hex.Hex) bool {
		return !slices.ContainsFunc(f.Units, func(u Unit) bool { return u.Holds == h })
	})
	for _, h := range f.Glare {
		if !slices.Contains(before, h) {
			f.announce(engine.Noted, f.acting(), []hex.Hex{h}, "A searchlight fixes %s [23.26].", h)
		}
	}
	return shining || len(before) > 0
}

// lightByStanding switches a unit's light on if its standing order says so and an enemy counter is
// in reach. It returns the hex that the order has it fix, if any.
func (f *field) lightByStanding(u *Unit) hex.Hex {
	o, given := f.orders(u.side()).first("light", u)
	kind := beamOf(o)
	if !given || kind == unlit || f.Turn == 0 || f.mayLight(u, kind) != nil {
		return hex.None
	}
	found := without(f.positions(u.side().Enemy), func(h hex.Hex) bool { return h == u.Hex || !f.wouldShine(u, kind, h) })
	if len(found) == 0 {
		return hex.None
	}
	if u.lamp() == unlit {
		u.Lit = kind
		f.confide(u.side(), "%s switches on its %s searchlight.", u, kind)
	}
	if !o.Has("dazzle") {
		return hex.None
	}
	return slices.MinFunc(found, func(x, y hex.Hex) int { return cmp.Or(u.Hex.Distance(x)-u.Hex.Distance(y), int(x-y)) })
}
