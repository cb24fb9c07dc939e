package assault

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// proposal is a side's set-up while it is being made.
type proposal struct {
	*Board
	side *kit.Side
	// luck varies it from game to game, so that the enemy cannot work it out.
	luck int
	// fields remembers how many hexes toward the enemy can be seen from each.
	fields map[hex.Hex]int
}

// propose sets up a side's forces: in combat formation and cover, facing the enemy. Infantry holds
// the objectives, vehicles take hexes with a field of fire, and guns and TOCs keep out of sight.
func (b *Board) propose(side *kit.Side, luck int) {
	p := &proposal{Board: b, side: side, luck: luck, fields: map[hex.Hex]int{}}
	units := those(slices.Collect(b.army(side)), func(u *Unit) bool { return b.force(u).Turn == 0 })
	// Troops go first, so that their headquarters can be placed to see them.
	slices.SortStableFunc(units, func(x, y *Unit) int { return raised(x.Role != kit.Troops) - raised(y.Role != kit.Troops) })
	for _, u := range units {
		if u.Rides != 0 {
			continue
		}
		loads := those(b.passengers(u), func(load *Unit) bool { return load.Role == kit.Troops })
		lead := append(loads, u)[0]
		u.Hex = slices.MaxFunc(b.sites(u), func(x, y hex.Hex) int { return p.merit(lead, x) - p.merit(lead, y) })
		u.Combat, u.Facing = true, facingToward(u.Hex, b.threat(side, u.Hex), true)
		for _, load := range those(loads, func(load *Unit) bool { return b.Admits(load.Type, u.Hex) }) {
			b.setDown(load)
		}
	}
	for _, u := range b.counters(side, anyUnit) {
		u.Cover, u.Shield, u.Deployed = true, u.Facing, u.Gun != nil
	}
	p.dig()
}

// dig gives the entrenchments to the personnel and weapons nearest to the enemy.
func (p *proposal) dig() {
	diggers := p.counters(p.side, func(u *Unit) bool { return !u.IsVehicle() && p.mayDig(p.side, u.Hex) == nil })
	slices.SortStableFunc(diggers, func(x, y *Unit) int { return p.depth(x.Hex) - p.depth(y.Hex) })
	for _, u := range diggers[:min(len(diggers), p.side.Entrenchments)] {
		p.Entrenchments, u.Entrenched = with(p.Entrenchments, Entrenchment{Hex: u.Hex, Side: p.side.Index}), true
	}
}

// depth returns how many columns a hex lies from the enemy's edge.
func (p *proposal) depth(h hex.Hex) int {
	return max(h.Column()-p.side.Enemy.Home, p.side.Enemy.Home-h.Column())
}

// field counts the hexes on the enemy's side, within the range of a gun, that can be seen from one.
func (p *proposal) field(from hex.Hex) int {
	const gunRange = 10
	n, known := p.fields[from]
	for i := 0; !known && i < p.Map.Size(); i++ {
		if h := p.Map.Hex(i); p.depth(h) < p.depth(from) && from.Distance(h) <= gunRange && p.sees(eye{Hex: from}, h) {
			n++
		}
	}
	p.fields[from] = n
	return n
}

// merit rates a hex for a unit, among those that have been placed.
func (p *proposal) merit(u *Unit, h hex.Hex) int {
	merit := (int(h)*31+int(u.ID)*17+p.luck*101)*(p.luck+7)%23 - 4*p.Ground(h).Concealment[asVehicle][1]
	away := hex.Unlimited
	for _, o := range p.Objectives {
		// A garrison draws the next unit less, and what the enemy must pass first draws more.
		garrison := len(p.counters(p.side, func(other *Unit) bool {
			return other.isReal() && other.Hex.Distance(o.Middle()) <= 3 && other.onFoot() == u.onFoot()
		}))
		away = min(away, 4*h.Distance(nearest(h, o.Hexes()))+10*garrison+p.depth(o.Middle())-o.Points/2)
	}
	if p.Objectives == nil {
		away = 0
	}
	switch {
	case u.Gun != nil || u.Role == kit.TOC:
		merit += -2*p.field(h) - away/2 + p.depth(h)
	case u.Kind == "infantry":
		merit += p.field(h)/6 - 4*away + 2*p.Ground(h).Defense[kit.Direct][kit.Personnel][1]
	case u.Role == kit.HQ:
		merit += p.field(h)/6 - away/4
	default:
		merit += p.field(h)/2 - 2*away
	}
	for _, other := range p.counters(p.side, anyUnit) {
		merit -= []int{60, 12, 0}[min(2, other.Hex.Distance(h))]
		if u.Role == kit.HQ && other.isReal() && p.isUnder(other, u.Commands()) && p.sees(eye{Hex: h}, other.Hex) {
			merit += 15 - other.Hex.Distance(h)
		}
	}
	return merit
}
