package firemove

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
)

// inquiry is an `odds` query, read.
type inquiry struct {
	target hex.Hex
	site   bool
	side   Side
	// seats are those whose units and markers are at its disposal: the reader's, or all
	// of the enemy's.
	seats []engine.Seat
	units []UnitID
	// counts are the numbers of markers to try, unless it names some.
	counts []int
	named  []Chit
}

// readInquiry takes the reader for the attacker, unless his side holds the hex.
func (b *Board) readInquiry(reader engine.Seat, o orders.Order) (q inquiry, err error) {
	q = inquiry{target: o.Hexes("")[0], site: o.Has("site"), seats: []engine.Seat{reader}, counts: []int{0, 1, markersPerCombat}}
	if err := b.onMap(q.target); err != nil {
		return q, err
	}
	side, seated := b.rules.SideOf(reader)
	u := b.At(q.target)
	if u != nil && u.Side() == side || (u == nil || q.site) && b.rules.exclusive.Site(b, side.Enemy(), q.target) != nil {
		side, seated = side.Enemy(), false
	}
	if q.side = side; !seated {
		q.seats = b.rules.Seats[side]
	}
	units, err := roster.FindAll(o.Units("with"), b.findAny)
	if err != nil {
		return q, err
	}
	if i := slices.IndexFunc(units, func(u *Unit) bool { return u.Side() != side }); i >= 0 {
		return q, engine.Refuse("8.2", "%s belongs to %s, and an attack on %s would be made by %s", units[i], units[i].Nation.Name, q.target, b.rules.sideName(side)).
			Try("Name the defender's hex first, and the attackers after `with`.")
	}
	if q.units = idsOf(units); q.site && units != nil {
		return q, engine.Refuse("8.1", "A site can only be bombarded, and no unit takes part in that").Try("Leave out `with` or `site`.")
	}
	return q, b.readSupport(&q, o)
}

// readSupport takes any marker of the attacker's pools, whether or not it has been drawn.
func (b *Board) readSupport(q *inquiry, o orders.Order) error {
	bid, names, given := parseBid(o)
	if bid.Count > markersPerCombat {
		return b.vetBid(q.seats[0], o)
	}
	if given {
		q.counts = []int{bid.Count}
	}
	var pool []MarkerID
	for _, n := range b.nationsOn(q.side) {
		pool = append(pool, n.Pool...)
	}
	for _, name := range names {
		i := slices.IndexFunc(pool, func(id MarkerID) bool { return b.rules.Markers[id].answersTo(name) })
		if i < 0 {
			return engine.Refuse("7.1", "%s has no marker %s to add", b.rules.sideName(q.side), name).Try("It has %s.", cmp.Or(b.NameMarkers(pool), "none"))
		}
		q.named, pool = append(q.named, Chit{Nation: b.rules.Markers[pool[i]].Nation.ID, Marker: pool[i]}), lessOne(pool, pool[i])
	}
	return nil
}

func (b *Board) nationsOn(side Side) []*Nation {
	return lists.Where(b.rules.Nations, func(n *Nation) bool { return n.Side == side })
}
