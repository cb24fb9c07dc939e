package modernbattles

import (
	"strings"
	"sync/atomic"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

// class holds the answers of the ground rules for one kind of unit on every
// hexside, since a path search asks for them thousands of times.
type class struct {
	costs *sideTable
	// zones is barred where the unit's zone does not reach, and nil if it has none.
	zones *sideTable
	heed  Heed
}

// classKey is all of a counter that the ground rules may read.
type classKey struct {
	side         Side
	kind, symbol Type
	movement     MP
	traits       string
}

// sideTable has a figure for every hexside. Each is worked out when it is first wanted,
// since a unit sees little of the map, and an audit opens the rules for one game.
type sideTable struct {
	rules *rules
	judge func(Crossing) (MP, bool)
	// cells are by hex. They count from unjudged, so that they start as that.
	cells [][hex.Directions]atomic.Int32
}

const (
	barred int16 = -1
	// overBridge marks a hexside that must be asked about each time, since its
	// bridge may be gone.
	overBridge int16 = -2
	unjudged   int16 = -3
)

// classOf returns the class of a counter.
func (r *rules) classOf(c *Counter) *class {
	key := classKey{side: c.Side, kind: c.Type, symbol: c.Symbol, movement: c.Movement}
	for _, trait := range c.traits {
		if !strings.Contains(trait, "=") {
			key.traits += trait + " "
		}
	}
	if known, ok := r.classes.Load(key); ok {
		return known.(*class)
	}
	c = new(*c) // the tables outlive this call, and the caller may go on to change its counter
	made := &class{heed: r.exclusive.Heeds(c), costs: r.tabulate(func(x Crossing) (MP, bool) {
		cost, bar := r.exclusive.Passage(c, x)
		return cost, bar == nil
	})}
	if r.exclusive.HasZone(c) {
		made.zones = r.tabulate(func(x Crossing) (MP, bool) { return 0, r.exclusive.ZoneCrosses(c, x) })
	}
	known, _ := r.classes.LoadOrStore(key, made)
	return known.(*class)
}

func (r *rules) tabulate(judge func(Crossing) (MP, bool)) *sideTable {
	return &sideTable{rules: r, judge: judge, cells: make([][hex.Directions]atomic.Int32, r.Map.Size())}
}

// at returns the figure for a side of the hex with an index.
func (t *sideTable) at(index int, side hex.Direction) int16 {
	if cell := t.cells[index][side].Load(); cell != 0 {
		return int16(cell) + unjudged
	}
	return t.fill(index, side)
}

func (t *sideTable) fill(index int, side hex.Direction) int16 {
	m, figure := t.rules.Map, barred
	if from := m.Hex(index); m.Has(from, side, terrain.Bridged) {
		figure = overBridge
	} else if m.Contains(from.Neighbor(side)) {
		if cost, ok := t.judge(t.rules.crossing(from, side, nil)); ok {
			figure = int16(cost)
		}
	}
	t.cells[index][side].Store(int32(figure - unjudged))
	return figure
}

// stepCost returns what the ground alone makes a unit pay to leave a hex by one
// side, if it may.
func (b *Board) stepCost(u *Unit, from hex.Hex, side hex.Direction) (MP, bool) {
	cost := u.class.costs.at(b.rules.Map.Index(from), side)
	if cost == overBridge {
		cost, bar := b.rules.exclusive.Passage(u.Counter, b.rules.crossing(from, side, b.Blown))
		return cost, bar == nil
	}
	return MP(cost), cost != barred
}

// Fits reports whether a unit could come into a hex from some side.
func (b *Board) Fits(u *Unit, h hex.Hex) bool {
	for side, i := range b.rules.Map.Around(h) {
		if i < 0 {
			continue
		}
		if _, ok := b.stepCost(u, b.rules.Map.Hex(i), hex.Direction(side).Opposite()); ok {
			return true
		}
	}
	return false
}
