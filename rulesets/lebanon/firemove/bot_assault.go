package firemove

import (
	"math/bits"
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
)

// mostAssailants is the most units that the bot sends against one.
const mostAssailants = 4

// assault is some pieces that close on one target, to attack it or only to bar its retreat
// from a bombardment.
type assault struct {
	*target
	// ring has the piece on each side of it, if any.
	ring [hex.Directions]*piece
	size int
	// merit is what it is expected to gain, and markers how many that takes.
	merit, markers int
}

func (a *assault) members() []*piece {
	return lists.Where(a.ring[:], func(p *piece) bool { return p != nil })
}

// formAssaults moves pieces up to the targets that pay best for each piece used.
func (t *bot) formAssaults() (formed []*assault) {
	// A piece that is free to leave bars nobody's retreat.
	var loose []*piece
	for _, p := range t.pieces {
		if p.engaged == nil && p.Hex != hex.None && t.mayMove(p) {
			t.project(p.Unit, -1)
			loose = append(loose, p)
		}
	}
	marker := t.meanMarker(t.side)
	var open []*assault
	for _, x := range t.targets {
		if a := t.bestAssault(x, marker); a != nil {
			open = append(open, a)
		}
	}
	better := func(a, b *assault) int { return b.merit*a.size - a.merit*b.size }
	for len(open) > 0 {
		slices.SortStableFunc(open, better)
		// Those formed since may have taken its pieces.
		a := t.bestAssault(open[0].target, marker)
		if a != nil && len(open) > 1 && better(a, open[1]) > 0 && better(a, open[0]) > 0 {
			open[0] = a
			continue
		}
		if open = open[1:]; a == nil {
			continue
		}
		for side, p := range a.ring {
			if p == nil {
				continue
			}
			if slices.Contains(loose, p) {
				t.project(p.Unit, +1)
				loose = lists.Without(loose, p)
			}
			p.engaged = a.target
			t.send(p, a.Hex.Neighbor(hex.Direction(side)))
		}
		t.spare, formed = t.spare-a.markers, append(formed, a)
	}
	for _, p := range loose {
		t.project(p.Unit, +1)
	}
	return formed
}

// recruit is a piece that could take one side of a target.
type recruit struct {
	*piece
	// fee is what it gives up by going there, and fit how well it suits the task.
	fee, fit int
}

// recruits returns the pieces that could attack a target from each side, best first.
func (t *bot) recruits(x *target) (sides [hex.Directions][]recruit, manned uint8) {
	for _, p := range t.pieces {
		if p.Is(HasAttacked|Displaced) || p.engaged != nil || t.Phase >= MobileMovement && !p.Mobile ||
			p.Hex != hex.None && t.fieldTo(x.Hex)[t.index(p.Hex)] > int16(p.face().Movement)+lastStep {
			continue
		}
		now := t.stance(p, p.Hex)
		for side := range hex.Directions {
			h := x.Hex.Neighbor(side)
			if !t.rules.Map.Contains(h) || t.rules.costs[t.index(h)][side.Opposite()] == 0 || !t.canStand(p, h) {
				continue
			}
			fee := t.plan.Caution + now - t.stance(p, h)
			sides[side] = append(sides[side], recruit{p, fee, 2*p.face().Attack + 4*p.Steps() - fee})
			manned |= 1 << side
		}
	}
	for _, list := range sides {
		slices.SortStableFunc(list, func(a, b recruit) int { return b.fit - a.fit })
	}
	return sides, manned
}

// lastStep is more than the ground asks for any one hex, in chart.MP.
const lastStep = 20

// bestAssault tries every way of manning the sides of a target. It returns nil if none pays.
func (t *bot) bestAssault(x *target, marker int) *assault {
	if x.Is(WasAttacked) && t.Phase != Bombardment {
		return nil
	}
	sides, manned := t.recruits(x)
	if manned == 0 {
		return nil
	}
	exits := t.exits(x.Unit)
	var best assault
	for set := manned; set != 0; set = (set - 1) & manned {
		a := assault{target: x, size: bits.OnesCount8(set)}
		if a.size > mostAssailants {
			continue
		}
		fees, filled := a.fill(set, &sides)
		if !filled {
			continue
		}
		a.merit, a.markers = t.appraise(&a, exits&^a.covered() == 0, marker)
		if a.merit = a.merit*x.survives/100 - fees; a.merit > best.merit {
			best = a
		}
	}
	if best.merit <= 0 {
		return nil
	}
	return &best
}

// fill gives each of some sides its best recruit, starting with those that have the fewest.
func (a *assault) fill(set uint8, sides *[hex.Directions][]recruit) (fees int, filled bool) {
	for set != 0 {
		side := bits.TrailingZeros8(set)
		for other := side + 1; other < len(sides); other++ {
			if set&(1<<other) != 0 && len(sides[other]) < len(sides[side]) {
				side = other
			}
		}
		i := slices.IndexFunc(sides[side], func(r recruit) bool { return !slices.Contains(a.ring[:], r.piece) })
		if i < 0 {
			return 0, false
		}
		a.ring[side], fees, set = sides[side][i].piece, fees+sides[side][i].fee, set&^(1<<side)
	}
	return fees, true
}

// covered returns the sides of the target, as bits, that the ring holds or controls.
func (a *assault) covered() (sides uint8) {
	for side, p := range a.ring {
		if p == nil {
			continue
		}
		if sides |= 1 << side; !p.NoZone {
			sides |= 1<<((side+1)%len(a.ring)) | 1<<((side+len(a.ring)-1)%len(a.ring))
		}
	}
	return sides
}

// blows returns an assault's attack, and a bombardment that would come before it.
func (t *bot) blows(a *assault, trapped bool) (attack, bombardment blow) {
	attack = blow{target: a.target, differential: -a.defense, trapped: trapped}
	bombardment = attack
	var victim *Unit
	river := mostShift
	for side, p := range a.ring {
		if p == nil {
			continue
		}
		attack.differential += p.face().Attack
		attack.rout += t.plan.worth(p.Unit, p.Steps())
		if victim == nil || p.Steps() > victim.Steps() || p.Steps() == victim.Steps() && weakestFirst(p.Unit, victim) < 0 {
			victim = p.Unit
		}
		if river > 0 {
			if water := t.rules.water(a.Hex, hex.Direction(side)); water == "" {
				river = 0
			} else {
				river = min(river, t.rules.Ground[water].Shift)
			}
		}
	}
	attack.loss, attack.shift = t.plan.worth(victim, 1), max(a.cover, river)
	attack.differential -= t.threat.answer
	bombardment.bombardment, bombardment.loss, bombardment.shift = true, attack.loss, a.cover
	return attack, bombardment
}

// markerWorth is what a marker is taken to be worth elsewhere.
const markerWorth = StepWorth / 20

// appraise rates an assault with as many markers of the mean value as pay.
func (t *bot) appraise(a *assault, trapped bool, marker int) (merit, markers int) {
	attack, bombardment := t.blows(a, trapped)
	for n := 0; n <= max(0, min(markersPerCombat, t.spare)); n++ {
		if gain := t.foresee(&attack, n*marker).gain - n*markerWorth; gain > merit {
			merit, markers = gain, n
		}
	}
	if !trapped || t.Phase > Bombardment || t.spare-markers < markersPerCombat {
		return merit, markers
	}
	if fire := t.foresee(&bombardment, markersPerCombat*marker); fire.gain > markersPerCombat*markerWorth {
		return fire.gain - markersPerCombat*markerWorth + merit*(100-fire.clears)/100, markers + markersPerCombat
	}
	return merit, markers
}

// withinReach reports whether a piece could come up to the target of any of some assaults.
func (t *bot) withinReach(p *piece, assaults []*assault) bool {
	return p.Hex != hex.None && slices.ContainsFunc(assaults, func(a *assault) bool {
		return t.fieldTo(a.Hex)[t.index(p.Hex)] <= int16(p.face().Movement)
	})
}
