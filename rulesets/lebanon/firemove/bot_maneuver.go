package firemove

import (
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
)

// errand is a hex that some pieces should make for.
type errand struct {
	Goal
	field field
	// wanted is how many pieces it needs, and crew how many it has.
	wanted, crew int
}

// cost rates the sending of one more piece, in chart.MP. The less the better.
func (e *errand) cost(distance int16) int {
	const mp = int(chart.WholeMP)
	cost := int(distance) - e.Worth*10*mp/StepWorth
	switch {
	case e.crew >= e.wanted:
		cost += (e.crew - e.wanted + 1) * 20 * mp
	case e.crew > 0:
		cost -= 4 * mp // a piece alone can do little
	}
	return cost
}

func (t *bot) errands() (errands []*errand) {
	for _, goal := range t.plan.Goals {
		e := &errand{Goal: goal, field: t.fieldTo(goal.Hex), wanted: max(1, goal.crew)}
		if there := t.At(goal.Hex); there != nil && there.Side() != t.side {
			if !t.plan.Hunt {
				continue
			}
			e.wanted = mostAssailants
		} else if there != nil && there.Is(HasMoved) {
			e.crew++
		}
		errands = append(errands, e)
	}
	for _, x := range t.targets {
		if !t.plan.Hunt {
			break
		}
		e := &errand{Goal: Goal{Hex: x.Hex, Worth: x.step}, field: t.fieldTo(x.Hex), wanted: 2}
		for _, p := range t.pieces {
			e.crew += flaw(p.engaged == x)
		}
		errands = append(errands, e)
	}
	return errands
}

// assign pairs pieces with errands, the cheapest pair first.
func (t *bot) assign(idle []*piece) {
	errands := t.errands()
	for _, p := range idle {
		p.errand = hex.None
	}
	for range idle {
		var piece *piece
		var chosen *errand
		least := 0
		for _, p := range idle {
			if p.errand != hex.None {
				continue
			}
			for _, e := range errands {
				if !e.concerns(p.Unit) || !t.plan.Hunt && e.crew >= e.wanted || p.engaged != nil && p.engaged.Hex == e.Hex {
					continue
				}
				distance := t.distance(p, e.field)
				// Only a hunter crosses the map for a goal that is worth less than the march.
				if cost := e.cost(distance); distance < noWay && (t.plan.Hunt || cost <= 0) && (chosen == nil || cost < least) {
					piece, chosen, least = p, e, cost
				}
			}
		}
		if chosen == nil {
			return
		}
		piece.errand = chosen.Hex
		chosen.crew++
	}
}

func (t *bot) distance(p *piece, f field) int16 {
	if p.Hex != hex.None {
		return f[t.index(p.Hex)]
	}
	least := int16(noWay)
	for _, h := range p.entries {
		least = min(least, f[t.index(h)])
	}
	return least
}

// maneuver moves those of some pieces that can still move: toward an errand, or else to
// safer ground.
func (t *bot) maneuver(free func(*piece) bool) {
	idle := lists.Where(t.pieces, func(p *piece) bool { return t.mayMove(p) && free(p) })
	if idle == nil {
		return
	}
	t.assign(idle)
	for _, p := range idle {
		h := t.bestHex(p)
		if p.engaged == nil || !t.plan.Hunt {
			t.send(p, h)
		} else if h != p.Hex && p.Seat() == t.seat {
			// A hunter that has attacked from where it stood goes on if its quarry is gone.
			t.write("if %s is not enemy then move %s %s", p.engaged.Hex, p.Name, hex.Join(p.reach.Path(h), " "))
			t.claims[t.index(h)] = reserved
		}
	}
}

// reserved claims a hex for a move that may not be made.
const reserved = "-"

// A move must gain more than inertia. pull is the gain for each movement point nearer to an errand.
const (
	inertia = StepWorth / 50
	pull    = StepWorth / 20
)

// bestHex returns where a piece should end its move.
func (t *bot) bestHex(p *piece) hex.Hex {
	var f field
	if p.errand != hex.None {
		f = t.fieldTo(p.errand)
	}
	rate := func(h hex.Hex) int {
		rating := t.stance(p, h)
		if f != nil {
			rating -= int(f[t.index(h)]) * pull / int(chart.WholeMP)
		}
		return rating
	}
	best, most := p.Hex, -hex.Unlimited
	if p.Hex != hex.None {
		most = rate(p.Hex) + inertia
		if f == nil && t.threat.near[t.index(p.Hex)] == 0 && p.peril[t.rules.atlas.cover[t.index(p.Hex)]].fire == 0 {
			return p.Hex // nothing can harm it there
		}
	}
	for _, h := range t.destinations(p) {
		if !t.vacant(p, h) {
			continue
		}
		if rating := rate(h); rating > most {
			best, most = h, rating
		}
	}
	return best
}
