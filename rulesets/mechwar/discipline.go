package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// The least chances, in percent, at which a unit fires unless its owner has said. It is choosy
// while it is hidden, or might get a better shot at a unit that is on the move.
const (
	choosyOdds = 25
	readyOdds  = 5
)

// zoneRadius is that of a zone whose order gives none.
const zoneRadius = 3

// discipline is when and at what a unit will fire, since it is never forced to [8.23].
type discipline struct {
	// stance is hold, return or free.
	stance string
	// targets come before all others. kinds, if any, are all that it fires at, best first.
	targets, kinds []string
	weapons        []string
	within         int
	// odds is -1 for the default.
	odds      int
	arc, zone []hex.Hex
	radius    int
}

// targetKinds has the words by which a standing order knows each class.
var targetKinds = map[kit.Class]string{
	kit.Tank: "tanks", kit.Carrier: "carriers", kit.Scout: "scouts", kit.Launcher: "launchers", kit.Mortar: "mortars",
	kit.BattalionHQ: "headquarters", kit.BrigadeHQ: "headquarters", kit.Infantry: "infantry",
	kit.TowedGun: "guns", kit.AirDefense: "air-defense", kit.Bridger: "bridgers", kit.Jammer: "jammers", kit.Helicopter: "helicopters",
}

// discipline gathers a unit's orders. Each term comes from the first of them that has it, so
// a company's arc can stand beside its side's range. `default` shuts out those after it.
func (s *standingOrders) discipline(u *Unit) *discipline {
	now := plight{u.ID, u.Strength, s.board.body(u).Hex}
	if d := s.disciplines[now]; d != nil {
		return d
	}
	var mine []orders.Order
	for _, o := range s.list {
		if s.applies(o, "fire", u) {
			if o.Has("default") {
				break
			}
			mine = append(mine, o)
		}
	}
	d := &discipline{within: kit.Unlimited, odds: -1}
	for _, o := range slices.Backward(mine) {
		d.amend(o)
	}
	if s.disciplines == nil {
		s.disciplines = map[plight]*discipline{}
	}
	s.disciplines[now] = d
	return d
}

func (d *discipline) amend(o orders.Order) {
	for _, stance := range []string{"hold", "return", "free"} {
		if o.Has(stance) {
			d.stance = stance
		}
	}
	if o.Has("target") {
		d.targets = o.Units("target")
	}
	if o.Has("at") {
		d.kinds = o.Values("at", orders.Keyword)[1:]
	}
	if o.Has("with") {
		d.weapons = o.Values("with", orders.Keyword)[1:]
	}
	if n, given := o.Number("within"); given {
		d.within = n
	}
	if n, given := o.Number("odds"); given {
		d.odds = n
	}
	if o.Has("arc") {
		d.arc = o.Hexes("arc")
	}
	if o.Has("zone") {
		d.zone, d.radius = o.Hexes("zone"), zoneRadius
		if n, given := o.Number("radius"); given {
			d.radius = n
		}
	}
}

// rank places a target among a unit's priorities, lowest first, and says if it is one at all.
func (d *discipline) rank(b *Board, target *Unit) (int, bool) {
	for i := range d.targets {
		if b.among(d.targets[i:i+1], target) {
			return i, true
		}
	}
	if d.kinds == nil {
		return len(d.targets), true
	}
	i := slices.IndexFunc(d.kinds, func(kind string) bool {
		return kind == targetKinds[target.Class] || kind == "any" || kind == "vehicles" && !target.OnFoot() && !target.Flies()
	})
	if i < 0 {
		return len(d.targets) + len(d.kinds), false
	}
	return len(d.targets) + i, true
}

// covers reports whether a unit in a hex is free to fire on a target where that stands.
func (d *discipline) covers(from hex.Hex, target *Unit) bool {
	at := target.Hex
	switch {
	case d.stance == "hold", d.stance == "return" && !target.Exposed, from.Distance(at) > d.within:
		return false
	case d.arc != nil && !from.InArc(d.arc[0], d.arc[1], at):
		return false
	}
	return d.zone == nil || slices.ContainsFunc(d.zone, func(h hex.Hex) bool { return h.Distance(at) <= d.radius })
}

func (d *discipline) uses(w kit.Weapon) bool {
	return d.weapons == nil || slices.Contains(d.weapons, w.Arm.String())
}

// accepts reports whether a shot's chance is good enough.
func (d *discipline) accepts(c chance, choosy bool) bool {
	switch {
	case d.odds >= 0:
		return c.percent() >= d.odds
	case choosy:
		return c.percent() >= choosyOdds
	}
	return c.percent() >= readyOdds
}
