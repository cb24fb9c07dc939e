package firemove

import (
	"slices"
	"sync/atomic"

	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
)

// mostShift is the most cover that the bot tells apart.
const mostShift = 6

// atlas is what the bot knows of the ground alone. All games under one set of rules share it.
type atlas struct {
	// cover has the shift of each hex.
	cover []uint8
	// fields has, for each hex that has been asked about, the cost of getting there.
	fields []atomic.Pointer[field]
}

// field has a cost in chart.MP for each hex.
type field []int16

// noWay is the cost from a hex that the ground cuts off.
const noWay = hex.Unlimited

func (r *rules) newAtlas() *atlas {
	a := &atlas{cover: make([]uint8, r.Map.Size()), fields: make([]atomic.Pointer[field], r.Map.Size())}
	for i := range a.cover {
		a.cover[i] = uint8(max(0, min(mostShift, r.Ground[r.Map.Kind(r.Map.Hex(i))].Shift)))
	}
	return a
}

// fieldTo returns the cost from every hex to one, if no enemy stood in the way.
func (t *bot) fieldTo(goal hex.Hex) field {
	slot := &t.rules.atlas.fields[t.index(goal)]
	if known := slot.Load(); known != nil {
		return *known
	}
	reach := t.rules.Map.Search(hex.Unlimited, func(_ hex.Hex, side hex.Direction, to hex.Hex) (int, bool) {
		cost, ok := t.groundCost(to, side.Opposite())
		return int(cost), ok && t.rules.Open(to)
	}, goal)
	f := make(field, t.rules.Map.Size())
	for i := range f {
		f[i] = noWay
		if cost, ok := reach.Cost(t.rules.Map.Hex(i)); ok {
			f[i] = int16(cost)
		}
	}
	slot.Store(&f)
	return f
}

// mayMove reports whether a piece still has its move in this phase.
func (t *bot) mayMove(p *piece) bool {
	return (t.Phase == Movement || t.Phase == MobileMovement && p.Mobile) && !p.Is(HasMoved|Advanced)
}

// destinations returns the hexes that a piece could get to in its move, whoever is in them.
func (t *bot) destinations(p *piece) []hex.Hex {
	if p.Hex == hex.None {
		return p.entries
	}
	if p.reach == nil {
		p.reach = t.Reach(p.Unit)
	}
	return p.reach.Hexes()
}

// canStand reports whether a piece could end this phase in a hex.
func (t *bot) canStand(p *piece, h hex.Hex) bool {
	switch {
	case h == p.Hex:
		return true
	case !t.mayMove(p) || !t.vacant(p, h):
		return false
	case p.Hex == hex.None:
		return slices.Contains(p.entries, h)
	case chart.MP(t.fieldTo(h)[t.index(p.Hex)]) > p.face().Movement:
		return false
	}
	t.destinations(p)
	_, reached := p.reach.Cost(h)
	return reached
}

func (t *bot) vacant(p *piece, h hex.Hex) bool {
	i := t.index(h)
	return t.cells[i].unit == 0 && (t.claims[i] == "" || t.claims[i] == p.Seat())
}

// send moves a piece, and writes the order if it is the seat's own.
func (t *bot) send(p *piece, h hex.Hex) {
	switch {
	case h == p.Hex:
		return
	case p.Seat() != t.seat:
	case p.Hex == hex.None:
		t.write("%s %s %s", t.plan.EntryVerb, p.Name, h)
	default:
		t.write("move %s %s", p.Name, hex.Join(p.reach.Path(h), " "))
	}
	t.Put(p.Unit, h)
	p.Status |= HasMoved
	t.claims[t.index(h)] = p.Seat()
}
