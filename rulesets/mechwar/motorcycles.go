package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// riderBerth is how wide of the enemy a motorcycle keeps [26.94].
const riderBerth = 5

// Ride is a motorcycle that is away from its headquarters for so many more command phases.
type Ride struct {
	HQ     kit.UnitID `json:"hq"`
	Phases int        `json:"phases"`
}

// motorcyclesAt counts those that a headquarters has at hand [26.93].
func (b *Board) motorcyclesAt(hq *Unit) int {
	return b.Signals.Motorcycles[hq.ID] - len(lists.Except(b.Nets.Rides, func(r Ride) bool { return r.HQ != hq.ID }))
}

// rideOn brings a side's motorcycles a command phase nearer to their return.
func (b *Board) rideOn(side *kit.Side) {
	rides := slices.Clone(b.Nets.Rides)
	for i, r := range rides {
		if b.unit(r.HQ).side() == side {
			rides[i].Phases--
		}
	}
	b.Nets.Rides = lists.Except(rides, func(r Ride) bool { return r.Phases <= 0 })
}

// sendMotorcycle returns a message as a motorcycle takes it, or nothing if none can. One that has
// left in this phase for the same company or gun takes this too.
func (f *field) sendMotorcycle(d Dispatch, sent []Dispatch) []Dispatch {
	side, c, gun := f.Sides[d.Side], f.companyCalled(d.To), f.Battery(d.To)
	if i := slices.IndexFunc(sent, func(other Dispatch) bool { return other.To == d.To && other.Left == f.clock() }); i >= 0 {
		d.From, d.Due, d.Left = sent[i].From, sent[i].Due, f.clock()
		f.confide(side, "The same motorcycle takes %s.", d)
		return []Dispatch{d}
	}
	senders := f.counters(side, func(u *Unit) bool { return u.IsHQ() && (c == nil || u == f.chief(c)) && f.motorcyclesAt(u) > 0 })
	for _, hq := range senders {
		if phases := f.ridingTime(hq, c, gun); phases > 0 && (d.Due == 0 || phases < d.Due) {
			d.From, d.Due, d.Left = hq.ID, phases, f.clock()
		}
	}
	switch {
	case senders == nil:
		f.confide(side, "Not sent: %s, since no motorcycle is at hand [26.93].", d)
	case d.Due == 0 && c == nil:
		f.confide(side, "Not sent: %s, since no road off the %s edge can be reached clear of the enemy [26.97].", d, side.Guns)
	case d.Due == 0:
		f.confide(side, "Not sent: %s, since no motorcycle could keep more than %d hexes from the enemy [26.94].", d, riderBerth)
	default:
		away := d.Due
		if c == nil {
			away *= 2 // only a return from off the map is reckoned
		}
		f.Nets.Rides = lists.With(f.Nets.Rides, Ride{d.From, away})
		f.confide(side, "A motorcycle of %s takes %s, and needs %s [26.94].", f.unit(d.From), d, orders.Counted(d.Due, "movement phase"))
		return []Dispatch{d}
	}
	return nil
}

// ridingTime returns the movement phases that a motorcycle needs from a headquarters to a company, or with
// nil to guns off the map, or 0 if it has no way [26.94] [26.97]. It keeps clear of every counter, dummy or not.
func (b *Board) ridingTime(hq *Unit, c *kit.Company, gun *kit.Artillery) (least int) {
	kind := &kit.Type{Class: kit.Scout, Allowance: b.Signals.Allowance, Gear: kit.Gear{Weight: 1}}
	rider := &Unit{Counter: &kit.Counter{Type: kind, Force: hq.Force, Full: 1}, Strength: 1}
	enemies, watched := b.positions(hq.side().Enemy), make([]bool, b.Map.Size())
	for i := range watched {
		watched[i] = nearest(b.Map.Hex(i), enemies) <= riderBerth
	}
	if watched[b.Map.Index(hq.Hex)] {
		return 0
	}
	reach := b.Map.Search(hex.Unlimited, func(from hex.Hex, side hex.Direction, to hex.Hex) (int, bool) {
		s := b.stepFrom(rider, from, side, to)
		return s.cost, s.bar == nil && !watched[b.Map.Index(to)]
	}, hq.Hex)
	rideTo := func(h hex.Hex, beyond int) {
		cost, found := reach.Cost(h)
		if !found {
			return
		}
		allowance := b.allowance(rider, charge)
		phases := max(1, (cost+beyond*b.acrossEdge(rider, h).cost+allowance-1)/allowance)
		// Heavy fog allows a hex a phase [203.4].
		path := slices.Concat(reach.Path(h), slices.Repeat([]hex.Hex{h}, beyond))
		phases = max(phases, len(lists.Except(path, func(h hex.Hex) bool { return b.fogIn(h) != kit.HeavyFog })))
		if least == 0 || phases < least {
			least = phases
		}
	}
	if c != nil {
		for _, u := range b.platoons(c) {
			if b.body(u).onMap() {
				rideTo(b.body(u).Hex, 0)
			}
		}
		return least
	}
	for _, h := range b.edgeHexes(gun.Side.Guns) {
		if b.Map.Passes(h, terrain.Road|terrain.Trail) {
			rideTo(h, b.behind(gun)+1)
		}
	}
	return least
}
