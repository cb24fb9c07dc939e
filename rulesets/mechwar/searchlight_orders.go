package mechwar

import (
	"cmp"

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
	case kind == unlit && u.Light == unlit && u.Lit != unlit:
		return engine.Refuse("23.21", "The searchlight of %s goes off by itself as the phase ends", u).Try("`standing light for %s off` keeps it so.", u)
	case kind == unlit && u.Light == unlit:
		return engine.Refuse("23.21", "%s has no searchlight on", u).Try("Leave it out.")
	case kind == unlit:
		return nil
	case kind == infrared && !u.Infrared || kind == white && !u.White:
		return engine.Refuse("23.2", "%s has no %s searchlight", u, kind).Try("The roster says which units have one.")
	case b.Weather.Rain:
		return engine.Refuse(map[beam]string{infrared: "23.23", white: "23.27"}[kind], "No searchlight can be used in this weather").Try("Leave the order out.")
	case u.Lurking:
		return engine.Refuse("202.12", "%s is hidden, and can show no light", u).Try("Leave it out until it has moved or fired.")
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
	switch s.assume(f.Board); {
	case s.Light == unlit && f.Turn == 0:
		f.confide(u.side(), "%s switches its searchlight off.", u)
	case s.Light == unlit:
		f.confide(u.side(), "%s will switch its searchlight off as the phase ends.", u)
	case s.Fixes != hex.None:
		f.confide(u.side(), "%s turns its white searchlight on %s.", u, s.Fixes)
	default:
		f.confide(u.side(), "%s switches on its %s searchlight.", u, s.Light)
	}
	if p.Trial() { // nobody looks in a check, and the orders below may rest on the glare
		f.hold(u, s.Fixes)
	}
	if f.Turn > 0 {
		f.segment = true
		f.lookAfter([]*Unit{u})
		f.turnDown()
	}
}

// lightByStanding switches a unit's light on if its standing order says so and one of the enemy's
// hexes is in reach. It returns the hex that the order has it fix, if any.
func (f *field) lightByStanding(u *Unit, contacts []hex.Hex) hex.Hex {
	o, given := f.orders(u.side()).first("light", u)
	kind := beamOf(o)
	if !given || kind == unlit || f.Turn == 0 {
		return hex.None
	}
	h := f.nearestInBeam(u, kind, contacts)
	if h == hex.None || f.mayLight(u, kind) != nil {
		return hex.None
	}
	if u.lamp() == unlit {
		u.Lit = kind
	}
	if !o.Has("dazzle") {
		return hex.None
	}
	return h
}

// nearestInBeam returns the nearest of some hexes, but for a unit's own, that a light of its would reach.
func (b *Board) nearestInBeam(u *Unit, kind beam, hexes []hex.Hex) (best hex.Hex) {
	for _, h := range hexes {
		nearer := best == hex.None || cmp.Or(u.Hex.Distance(h)-u.Hex.Distance(best), int(h-best)) < 0
		if nearer && h != u.Hex && b.wouldShine(u, kind, h) {
			best = h
		}
	}
	return best
}
