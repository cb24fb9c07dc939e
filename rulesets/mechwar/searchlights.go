package mechwar

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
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
