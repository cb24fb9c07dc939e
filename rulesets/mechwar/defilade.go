package mechwar

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

var compass = [hex.Directions]string{"north", "north-east", "south-east", "south", "south-west", "north-west"}

func (r *reading) readDefilade() error {
	if r.order.Has("off") {
		return r.each(r.mayRise, func(u *Unit) deed { return digIn{Unit: u.ID, Off: true} })
	}
	return r.each(r.mayDig, func(u *Unit) deed {
		toward := r.threatTo(u)
		if named := r.order.Hexes("facing"); named != nil {
			toward = named[0]
		}
		facing, _ := u.Hex.Facing(toward)
		return digIn{Unit: u.ID, Facing: facing}
	})
}

// threatTo returns the hex of the nearest enemy counter, or failing that of where the enemy gathers.
func (b *Board) threatTo(u *Unit) hex.Hex {
	enemies := lists.Except(b.positions(u.side().Enemy), func(h hex.Hex) bool { return h == u.Hex })
	if len(enemies) == 0 {
		return b.gathersAt(u.side().Enemy)
	}
	return slices.MinFunc(enemies, func(x, y hex.Hex) int { return cmp.Or(u.Hex.Distance(x)-u.Hex.Distance(y), int(x-y)) })
}

// gathersAt returns the hex near which a side's first force sets up, or enters.
func (b *Board) gathersAt(side *kit.Side) hex.Hex {
	return b.Forces[slices.IndexFunc(b.Forces, func(f *kit.Force) bool { return f.Side == side })].Near
}

// goToGround does what suppression does to infantry's markers.
func (b *Board) goToGround(u *Unit) {
	u.Column = false // [6.63]
	if !u.Defilade && !isFort(b.ground(u.Hex)) {
		u.Defilade = true // [8.62]
		u.Facing, _ = u.Hex.Facing(b.threatTo(u))
	}
}

// deniesDefilade reports whether a vehicle can find none in some ground [201.26].
func (b *Board) deniesDefilade(g *kit.Ground) bool {
	return g.Defilade == kit.Prohibited || b.Desert && g.Kind == kit.Clear
}

// defiladeBar says why the ground gives a unit no defilade, if it does not.
func (b *Board) defiladeBar(u *Unit) error {
	switch g := b.ground(u.Hex); {
	case u.Flies():
		return grounded(u, "20.56", "enter defilade")
	case u.OnFoot() && isFort(g):
		return engine.Refuse("201.11", "%s has the fortification's cover, and cannot add defilade to it", u).Try("Leave it out.")
	case u.OnFoot() || u.isDummy():
		return nil
	case b.deniesDefilade(g):
		return mishap{engine.Refuse("201.26", "The ground in %s gives %s no defilade", u.Hex, u).Try("Vehicles find it here in rough ground, woods and towns.")}
	}
	return nil
}

func isFort(g *kit.Ground) bool { return g.Kind == kit.Fortification || g.Kind == kit.BarLev }

func (r *reading) mayDig(u *Unit) error {
	if err := r.inHex(u); err != nil {
		return err
	}
	switch {
	case r.Turn == 0 && !r.side.DigsIn:
		return engine.Refuse("206.2", "%s may not set up in defilade in this scenario", r.side.Name).Try("Order it in your first movement phase.")
	case slices.Contains(r.order.Hexes("facing"), u.Hex):
		return engine.Refuse("15.11", "%s cannot face its own hex", u).Try("Name a hex from which you expect fire.")
	case u.Column:
		return engine.Refuse("6.66", "%s is in column, and cannot enter defilade", u).Try("Write `column %s off` first.", u)
	case r.Turn == 0:
		return r.defiladeBar(u)
	case r.command(u) == Rally:
		return r.refuseCommand(u, "change its status", Overwatch)
	case u.Defilade && !r.order.Has("facing"):
		return mishap{engine.Refuse("15.11", "%s is in defilade already", u).Try("To turn it, add `facing HEX`.")}
	case r.turnsFreely(u):
		return r.defiladeBar(u)
	case u.Fired != 0:
		return mishap{engine.Refuse("15.0", "%s has fired in this segment, and cannot enter defilade in it", u).Try("Put `defilade` before the moves that draw fire.")}
	case u.OnFoot() || u.isDummy():
		return r.defiladeBar(u)
	case r.engaged(u):
		return mishap{engine.Refuse("15.14", "%s cannot enter defilade in a hex with enemy units", u).Try("Leave it out.")}
	case u.Spent > 0:
		if err := r.defiladeBar(u); err != nil {
			return err
		}
		return r.maySpend(u, r.ground(u.Hex).Defilade)
	}
	return r.defiladeBar(u)
}

// turnsFreely reports whether a unit is in defilade, and need not leave it to face another way. A
// vehicle has that from Overwatch [5.23], or from having only now placed its marker [15.11].
func (b *Board) turnsFreely(u *Unit) bool {
	return u.Defilade && (u.OnFoot() || u.isDummy() || u.Dug || b.onOverwatch(u))
}

func (r *reading) mayRise(u *Unit) error {
	switch {
	case !u.Defilade:
		return mishap{engine.Refuse("15.44", "%s is not in defilade", u).Try("Leave it out.")}
	case r.Turn == 0:
		return nil
	case r.command(u) == Rally:
		return r.refuseCommand(u, "change its status", Bound)
	case !u.OnFoot():
		return nil
	case u.Suppressed:
		return mishap{engine.Refuse("8.62", "%s is suppressed, and stays in defilade", u).Try("Move it with `push`, at the cost of a step.")}
	}
	return cmp.Or(r.mayBound(u, "leave defilade"), r.maySpend(u, r.costToRise(u)))
}

// digIn has a unit enter defilade, turn in it, or leave it.
type digIn struct {
	Unit     kit.UnitID    `json:"unit"`
	Facing   hex.Direction `json:"facing,omitzero"`
	Off      bool          `json:"off,omitzero"`
	Reserved []kit.UnitID  `json:"reserved,omitempty"`
}

func (digIn) StepName() string { return "defilade" }

func (s digIn) sparing(reserved []kit.UnitID) deed {
	s.Reserved = reserved
	return s
}

// begin pays for entering defilade, which a vehicle can always do with a whole segment [15.0].
// It reports whether the unit is entering it.
func (s digIn) begin(b *Board) (entering bool) {
	u := b.unit(s.Unit)
	switch {
	case b.Turn == 0:
	case s.Off && u.OnFoot():
		u.Spent, u.Changed = u.Spent+b.costToRise(u), true
		u.take(bounding)
	case s.Off || b.turnsFreely(u):
	default:
		// In a bounding overwatch it is the overwatch's doing, unless the unit has moved.
		u.Defilade, u.Dug, u.Stirred = false, true, u.Stirred || u.isReal() && b.onOverwatch(u)
		if !u.OnFoot() {
			u.Spent, u.Changed = min(u.Allowance, u.Spent+max(0, b.ground(u.Hex).Defilade)), true
		}
		return true
	}
	return false
}

func (s digIn) assume(b *Board) {
	s.begin(b)
	u := b.unit(s.Unit)
	u.Defilade, u.Facing = !s.Off, s.Facing
}

func (s digIn) Do(p *engine.Play) {
	f := fieldOf(p)
	u := f.unit(s.Unit)
	at := u.Hex
	if !u.onMap() {
		return
	}
	if s.begin(f.Board) {
		f.segment, f.reserved = true, s.Reserved
		f.lookAfter([]*Unit{u})
		f.exchange([]*Unit{u}, true) // [8.26]
	}
	if u.Hex != at {
		return
	}
	switch u.Defilade, u.Facing = !s.Off, s.Facing; {
	case s.Off:
		f.report(u, "%s leaves defilade.", u)
	case u.OnFoot():
		f.report(u, "%s is in defilade in %s.", u, at)
	default:
		f.report(u, "%s is in defilade in %s, facing %s.", u, at, compass[s.Facing])
	}
	f.lookAfter([]*Unit{u})
	f.turnDown()
}

// prone reports whether infantry has the benefit of defilade [15.13] [201.22].
func (b *Board) prone(u *Unit) bool {
	g := b.ground(u.Hex)
	return u.Defilade && !isFort(g) || g.Kind == kit.Trench
}

// hullDown reports whether a vehicle has the benefit of defilade against fire from some level of a
// hex. A marker covers the side that it faces and the one on either hand [15.21].
func (b *Board) hullDown(q quarry, from hex.Hex, level int) bool {
	u := q.Unit
	if from == u.Hex || level+b.datum(from) >= b.height(u.Hex)+b.datum(u.Hex)+2 { // [15.32] [15.24] [15.23]
		return false
	}
	covered := func(side hex.Direction) bool {
		return u.Defilade && (side+hex.Directions+1-u.Facing)%hex.Directions <= 2 || b.Map.Has(u.Hex, side, terrain.Embankment)
	}
	first, second := u.Hex.Facing(from)
	return covered(first) || covered(second) || b.behindRamp(q, from)
}

// behindRamp reports whether fire from a hex comes over the side of a firing ramp [201.12]. Those
// who only judge the shot do not know of a secret one.
func (b *Board) behindRamp(q quarry, from hex.Hex) bool {
	first, second := q.Hex.Facing(from)
	if ramp, placed := b.rampOf(q.Unit); placed && !q.guessed {
		one, other := q.Hex.Facing(ramp.Facing)
		if first == one || first == other || second == one || second == other {
			return true
		}
	}
	return b.Map.Has(q.Hex, first, terrain.Ramp) || b.Map.Has(q.Hex, second, terrain.Ramp)
}
