package mechwar

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

func (r *reading) readDummy() error {
	to := hex.None
	if hexes := r.order.Hexes(""); hexes != nil {
		to = hexes[0]
	}
	return r.each(func(u *Unit) error {
		switch {
		case u.isReal():
			return engine.Refuse("6.83", "%s is not a dummy", u).Try("Move it with `move`.")
		case u.Force.Arrives > r.Turn:
			return refuseEarly(u).Try("Leave it out until then.")
		case to == hex.None && !u.onMap():
			return engine.Refuse("6.83", "%s is not on the map", u).Try("Leave it out.")
		case to == u.Hex:
			return engine.Refuse("6.83", "%s is there already", u).Try("Leave it out.")
		case to != hex.None && r.hosts(r.side, to) == nil:
			return mishap{engine.Refuse("6.83", "You have no unspotted unit in %s for %s to join", to, u).Try("Name a hex in which a real unit of yours is face down.")}
		}
		return nil
	}, func(u *Unit) deed { return placeDummy{Unit: u.ID, Hex: to} })
}

// hosts lists the units of a hex that a dummy can join.
func (b *Board) hosts(side *kit.Side, h hex.Hex) []*Unit {
	return b.counters(side, func(u *Unit) bool { return u.Hex == h && u.isReal() && !u.Up && !u.Flies() && !u.Lurking })
}

// placeDummy lifts a dummy, and puts it with a real unit unless Hex is none [6.83].
type placeDummy struct {
	Unit kit.UnitID `json:"unit"`
	Hex  hex.Hex    `json:"hex,omitzero"`
}

func (placeDummy) StepName() string { return "place-dummy" }

// assume gives it the markers and the motion of a unit there, so that nothing tells them apart.
func (s placeDummy) assume(b *Board) {
	u := b.unit(s.Unit)
	u.Hex, u.Path, u.Column, u.Defilade, u.Facing, u.Lifted = s.Hex, nil, false, false, 0, s.Hex == hex.None
	u.uproot()
	for _, host := range b.hosts(u.side(), s.Hex) {
		u.Camouflaged, u.Overlooked = host.Camouflaged, host.Overlooked
		u.Column, u.Defilade, u.Facing, u.Moved, u.Stirred = host.Column, host.Defilade, host.Facing, host.Moved, host.Stirred
	}
}

func (s placeDummy) Do(p *engine.Play) {
	f := fieldOf(p)
	u := f.unit(s.Unit)
	if u.onMap() {
		f.announceCounter(u, "is taken from")
	}
	if s.assume(f.Board); !u.onMap() {
		f.confide(u.side(), "%s is lifted from the map.", u)
		return
	}
	f.confide(u.side(), "%s is placed in %s.", u, u.Hex)
	f.announceCounter(u, "is added in")
	f.lookAfter([]*Unit{u})
}

// posesOnFoot reports whether a dummy is spotted as infantry would be [6.84]. Unless its
// owner has said, it is while it keeps still, when infantry is much the harder to see.
func (f *field) posesOnFoot(u *Unit) bool {
	if o, given := f.orders(u.side()).first("pose", u); given {
		return o.Has("infantry")
	}
	return !f.moving(u)
}

// commonAllowance returns the movement allowance of the first company of a dummy's force, which
// it would best pass for.
func (b *Board) commonAllowance(dummy *Unit) int {
	for _, c := range dummy.Force.Companies {
		if first := b.Counter(c.Units[0]); !c.Independent && !first.OnFoot() {
			return b.allowance(&Unit{Counter: first}, walk)
		}
	}
	return b.allowance(dummy, walk)
}

// mimicStep prices a dummy's step as that of whichever unit could best make it: a platoon, a lone
// vehicle on a road or bridge [6.69], or infantry using its whole move. Otherwise a face-down
// counter that made such a step would be known to be real.
func (b *Board) mimicStep(dummy *Unit, side hex.Direction, to hex.Hex) step {
	like := func(kind kit.Type) step {
		return b.stepFrom(&Unit{Counter: &kit.Counter{Type: &kind, Force: dummy.Force}, Strength: 1, Column: dummy.Column}, dummy.Hex, side, to)
	}
	s := b.stepFrom(dummy, dummy.Hex, side, to)
	if lone := like(kit.Type{Class: kit.Tank, Allowance: dummy.Allowance}); lone.bar == nil && (s.bar != nil || lone.cost < s.cost) {
		return lone
	}
	if s.bar != nil && like(kit.Type{Class: kit.Infantry}).bar == nil {
		return step{cost: b.allowance(dummy, walk)}
	}
	return s
}
