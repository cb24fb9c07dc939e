package mechwar

import (
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// stepTo prices a unit's next step, into a hex that touches its own or by which it enters
// the map. Each stack that has entered there in this phase stands ahead of it [206.61].
func (b *Board) stepTo(u *Unit, to hex.Hex) step {
	if !u.onMap() {
		s := b.acrossEdge(u, to)
		ahead := len(lists.Except(b.Entries, func(h hex.Hex) bool { return h != to }))
		s.cost, s.queued = s.cost*(1+ahead), ahead > 0
		return s
	}
	var s step
	switch side, _ := u.Hex.Toward(to); {
	case u.Ferried:
		return step{onRoute: true}
	case u.isDummy():
		s = b.mimicStep(u, side, to)
	default:
		s = b.stepFrom(u, u.Hex, side, to)
		s.cost += b.costToRise(u)
	}
	if s.bar == nil {
		s.bar = b.outpaces(u, to)
	}
	return s
}

// stepOff prices the step by which a unit leaves the map [206.32].
func (b *Board) stepOff(u *Unit) step {
	s := b.acrossEdge(u, u.Hex)
	if s.cost += b.costToRise(u); s.bar == nil {
		s.bar = b.outpaces(u, u.Hex)
	}
	return s
}

// costToRise is what a unit pays to leave defilade [15.41] [15.42] [201.22].
func (b *Board) costToRise(u *Unit) int {
	if u.OnFoot() && u.Defilade && b.ground(u.Hex).Kind != kit.Trench {
		return 1
	}
	return 0
}

// afford returns what a unit pays for a step, if it can. One that has done nothing may always
// go one hex for its whole allowance: a vehicle [6.2], or infantry that charges [6.36].
func (b *Board) afford(u *Unit, s step, p pace) (int, bool) {
	switch allowance := b.allowance(u, p); {
	case s.bar != nil:
		return 0, false
	case u.Spent+s.cost <= allowance:
		return s.cost, true
	default:
		return allowance, u.Spent == 0 && !s.queued && (!u.OnFoot() || allowance == int(charge))
	}
}

// advance puts a unit in the next hex of its move.
func (b *Board) advance(u *Unit, to hex.Hex, s step, cost int) {
	if u.Path == nil && u.onMap() {
		u.Path = []hex.Hex{u.Hex}
	}
	u.Hex, u.Path, u.Spent, u.Moved = to, lists.With(u.Path, to), u.Spent+cost, true
	u.Defilade, u.Facing = false, 0 // [15.44]
	u.uproot()
	u.Swimming, u.Ferried = s.swims, false
	u.take(bounding)
	if !u.OnFoot() && !s.onRoute && isClose(b.ground(to)) || b.afloat(u) {
		u.Column = false // [6.54] [201.33]
	}
	if !u.OnFoot() && !u.Flies() && b.abatis(to) { // [29.42]
		u.Halted = true
	}
}

// uproot ends all that a unit has only while it stays in its hex [28.14].
func (u *Unit) uproot() {
	u.Camouflaged, u.Probing, u.Lane, u.Job, u.Vigil = false, 0, hex.None, Job{}, false
}

// walkable returns how many hexes of a path a unit can go, and how it then stands.
func (b *Board) walkable(u *Unit, path []hex.Hex, p pace) (n int, after Unit) {
	after = *u
	for ; n < len(path) && !after.Halted; n++ {
		s := b.stepTo(&after, path[n])
		cost, affords := b.afford(&after, s, p)
		if !affords {
			break
		}
		b.advance(&after, path[n], s, cost)
	}
	return n, after
}
