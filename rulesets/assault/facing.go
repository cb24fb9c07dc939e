package assault

import (
	"cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// Facing is the way in which a counter points, as an hour of the clock from 0 for north. An
// even one is a hexside, for march formation, and an odd one a vertex, for combat [7.F].
type Facing uint8

// Facings is how many there are.
const Facings Facing = 12

// The vertices that point along a row, from one side's edge to the other's [24.A].
const east, west Facing = 3, 9

// Compass names each Facing.
var Compass = [Facings]string{"N", "NNE", "NE", "E", "SE", "SSE", "S", "SSW", "SW", "W", "NW", "NNW"}

func (f Facing) String() string { return Compass[f] }

func (f Facing) turned(hours int) Facing {
	return Facing((int(f) + int(Facings) + hours) % int(Facings))
}

// sides returns the two hexsides that it faces, or the one twice.
func (f Facing) sides() (left, right hex.Direction) {
	return hex.Direction(f / 2), hex.Direction(f.turned(1) / 2)
}

func (f Facing) includes(side hex.Direction) bool {
	left, right := f.sides()
	return side == left || side == right
}

// meets reports whether the line from another hex comes in across a side that is faced. One
// through a corner does if either side of that is.
func (f Facing) meets(at, from hex.Hex) bool {
	first, second := at.Facing(from)
	return at != from && (f.includes(first) || f.includes(second))
}

// lean says how nearly the facing points from one hex at another: the more, the nearer.
func (f Facing) lean(from, at hex.Hex) int {
	// Sines and cosines of the hours, times 1000. A column is 866 wide where a hex is 1000 deep.
	sines := [Facings]int{0, 500, 866, 1000, 866, 500, 0, -500, -866, -1000, -866, -500}
	return sines[f]*866*(at.Column()-from.Column()) - sines[f.turned(3)]*500*(at.Depth()-from.Depth())
}

// nearer returns whichever of two facings points more nearly from one hex at another.
func nearer(f, g Facing, from, at hex.Hex) Facing {
	if g.lean(from, at) > f.lean(from, at) {
		return g
	}
	return f
}

// facingToward returns the vertex, or else the hexside, that points most nearly at a hex.
func facingToward(from, at hex.Hex, vertex bool) (best Facing) {
	if vertex {
		best = 1
	}
	for f := best; f < Facings; f += 2 {
		best = nearer(best, f, from, at)
	}
	return best
}

// facingAcross returns how a unit faces as it crosses a hexside. In combat formation it takes
// whichever vertex is nearer to some hex [7.F].
func facingAcross(side hex.Direction, combat bool, from, watched hex.Hex) Facing {
	ahead := Facing(2 * side)
	if !combat {
		return ahead
	}
	return nearer(ahead.turned(-1), ahead.turned(1), from, watched)
}

// threat returns the hex that a side's unit would face unless told: that of the nearest enemy
// in sight, or else of the nearest counter, or else the enemy's edge.
func (b *Board) threat(side *kit.Side, from hex.Hex) hex.Hex {
	for _, hexes := range [][]hex.Hex{hexesOf(b.counters(side.Enemy, (*Unit).isUp)), b.positions(side.Enemy)} {
		if hexes = lists.Where(hexes, func(h hex.Hex) bool { return h != from }); hexes != nil && b.Turn > 0 {
			return from.Nearest(hexes)
		}
	}
	// A hex beyond the edge serves a unit that stands on it too.
	return hex.At(side.Enemy.Home+2*side.Index-1, from.Row())
}

// watched returns the hex that an order has a unit face.
func (r *reading) watched(from hex.Hex) hex.Hex {
	if hexes := r.order.Hexes("facing"); hexes != nil && hexes[0] != from {
		return hexes[0]
	}
	return r.threat(r.side, from)
}

// turnCost is what a vehicle pays to face another way than it has moved [7.F].
const turnCost = chart.WholeMP

// readFace reads a move that only turns.
func (r *reading) readFace() error {
	at := r.order.Hexes("")[0]
	r.meant = (*Unit).onMap
	units, err := r.able(r.order.Units(""), func(u *Unit) error {
		if err := cmp.Or(r.inHex(u), r.mayMove(u), r.mayStay(u)); err != nil || u.Hex != at {
			return err
		}
		return engine.Refuse("7.F", "%s stands in %s, and cannot face it", u, at).Try("Name another hex.")
	})
	for _, stack := range stacksOf(units) {
		if r.payForStack("to turn %s", stack) {
			r.add(turn{Units: idsOf(stack), Facing: facingToward(stack[0].Hex, at, stack[0].Combat)})
		}
	}
	return err
}

// turn has a stack face another way where it stands.
type turn struct {
	Units  []kit.UnitID `json:"units"`
	Facing Facing       `json:"facing"`
}

func (turn) StepName() string { return "turn" }

func (s turn) assume(b *Board) {
	for _, u := range b.units(s.Units) {
		if u.Facing = s.Facing; b.Turn > 0 {
			u.Spent = min(turnCost, u.Allowance)
			b.setOff(u)
		} else if u.Cover {
			u.Shield = u.Facing
		}
	}
}

func (s turn) Do(p *engine.Play) {
	f := fieldOf(p)
	s.assume(f.Board)
	f.report(f.units(s.Units), func(units []*Unit) string {
		return roster.All(units) + verb(units, " face") + " " + s.Facing.String() + "."
	})
}
