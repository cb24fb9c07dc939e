package assault

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// proposal is a side's set-up while it is being made.
type proposal struct {
	*Board
	side *kit.Side
	// luck varies it from game to game, so that the enemy cannot work it out.
	luck int
	// fields remembers the field of fire of each hex.
	fields map[hex.Hex]int
	placed []*Unit
}

// propose sets up a side's forces: in combat formation and cover, facing the enemy. Infantry holds the
// objectives, and vehicles and dummies take hidden ground near them that has a field of fire. Guns and
// TOCs keep out of sight, and headquarters where they see their units. No stack tells what it is.
func (b *Board) propose(side *kit.Side, luck int) {
	p := &proposal{Board: b, side: side, luck: luck, fields: map[hex.Hex]int{}}
	units := lists.Where(slices.Collect(b.army(side)), func(u *Unit) bool { return b.force(u).Turn == 0 })
	for _, u := range units {
		if u.Role == kit.Troops && u.onFoot() {
			u.Rides = 0
		}
	}
	slices.SortStableFunc(units, func(x, y *Unit) int { return p.precedence(x) - p.precedence(y) })
	for _, u := range lists.Where(units, func(u *Unit) bool { return u.Rides == 0 }) {
		u.Hex, _ = foremost(b.sites(u), p.merit(append(b.passengers(u), u)[0]))
		u.Combat, u.Facing = true, facingToward(u.Hex, b.threat(side, u.Hex), true)
		p.placed = append(p.placed, u)
		for _, load := range lists.Where(b.passengers(u), func(load *Unit) bool { return load.Role == kit.Troops && b.Admits(load.Type, u.Hex) }) {
			b.setDown(load)
		}
	}
	for _, u := range b.counters(side, anyUnit) {
		u.Cover, u.Shield, u.Deployed = true, u.Facing, u.Gun != nil
	}
	p.dig()
}

// precedence has the infantry choose first, then the other troops, and last those that are placed by where the troops are.
func (p *proposal) precedence(u *Unit) int {
	switch {
	case u.Role != kit.Troops || p.exempt(u) && !u.Recon:
		return 3
	case u.onFoot():
		return 0
	case u.Kind == "tanks":
		return 1
	}
	return 2
}

// dig gives the entrenchments to the personnel and weapons nearest to the enemy.
func (p *proposal) dig() {
	diggers := p.counters(p.side, func(u *Unit) bool { return !u.IsVehicle() && p.mayDig(p.side, u.Hex) == nil })
	slices.SortStableFunc(diggers, func(x, y *Unit) int { return p.depth(x.Hex) - p.depth(y.Hex) })
	for _, u := range diggers[:min(len(diggers), p.side.Entrenchments)] {
		p.Entrenchments, u.Entrenched = lists.With(p.Entrenchments, Entrenchment{Hex: u.Hex, Side: p.side.Index}), true
	}
}

// depth returns how many columns a hex lies from the enemy's edge.
func (p *proposal) depth(h hex.Hex) int {
	return max(h.Column()-p.side.Enemy.Home, p.side.Enemy.Home-h.Column())
}

// field rates what can be seen from a hex toward the enemy, within the range of a gun: a sample of
// the open ground, and the roads, by which he will come, above all.
func (p *proposal) field(from hex.Hex) int {
	const gunRange, roadWeight, sample = 10, 3, 3
	n, known := p.fields[from]
	for i := 0; !known && i < p.Map.Size(); i++ {
		h := p.Map.Hex(i)
		if p.depth(h) >= p.depth(from) || from.Distance(h) > gunRange {
			continue
		}
		weight := roadWeight*raised(p.Map.Passes(h, terrain.Road)) + sample*raised(i%sample == 0 && !p.Ground(h).Tall)
		if weight > 0 && p.sees(eye{Hex: from}, h) {
			n += weight
		}
	}
	p.fields[from] = n
	return n
}

// remoteness returns how far each hex is from the objective that most needs a unit. A garrison of
// its like draws it less, and what the enemy must pass first draws it more.
func (p *proposal) remoteness(u *Unit) func(hex.Hex) int {
	var needs []int
	for _, o := range p.Objectives {
		garrison := lists.Where(p.placed, func(other *Unit) bool {
			return other.Hex.Distance(other.Hex.Nearest(o.Hexes())) <= 3*raised(u.IsVehicle()) && other.onFoot() == u.onFoot() && other.isReal() == u.isReal()
		})
		needs = append(needs, o.Points/2-10*len(garrison)-p.depth(o.Middle())/2)
	}
	return func(h hex.Hex) (least int) {
		for i, o := range p.Objectives {
			// A vehicle covers a place as well from a little way off.
			if n := 4*max(2*raised(u.IsVehicle()), h.Distance(h.Nearest(o.Hexes()))) - needs[i]; i == 0 || n < least {
				least = n
			}
		}
		return least
	}
}

// merit rates the hexes for a unit, among those that have been placed.
func (p *proposal) merit(u *Unit) func(hex.Hex) int {
	const whim = 23
	away := p.remoteness(u)
	led := lists.Where(p.placed, func(other *Unit) bool { return u.IsStaff() && other.isReal() && p.isUnder(other, u.Commands()) })
	return func(h hex.Hex) int {
		merit := (int(h)*31+int(u.ID)*17+p.luck*101)*(p.luck+7)%whim - 8*p.Ground(h).Concealment[asVehicle][1]
		switch {
		case u.Gun != nil || u.Role == kit.TOC:
			merit += 4*p.depth(h) - p.field(h) - away(h)
		case u.Role == kit.HQ:
			merit += 3*p.depth(h) - p.field(h)/8 - away(h)
		case u.Role == kit.OP || u.Recon:
			merit += p.field(h)/2 - away(h)/2
		case u.onFoot():
			merit += p.field(h)/10 - 4*away(h) + 2*p.Ground(h).Defense[kit.Direct][kit.Personnel][1]
		default:
			merit += p.field(h)/3 - 2*away(h)
		}
		for _, other := range p.placed {
			merit -= [...]int{80, 8, 0}[min(2, other.Hex.Distance(h))]
			if other.Carrier == u.Counter {
				merit -= 2 * other.Hex.Distance(h)
			}
		}
		for _, other := range led {
			if other.Hex.Distance(h) < longestShot && p.sees(eye{Hex: h}, other.Hex) {
				merit += longestShot - other.Hex.Distance(h)
			}
		}
		return merit
	}
}
