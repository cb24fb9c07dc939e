package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// The enemy destroys a ferry just by entering one of its ends [24.14], so the bot fills the hexes round them.

// prizedFerries lists those of the bot's that the enemy scores for destroying.
func (b *bot) prizedFerries() []Span {
	return lists.Except(b.ownFerries(), func(s Span) bool {
		return !slices.ContainsFunc(b.Victory.All, func(c kit.Condition) bool { return c.Aim == kit.SinkFerry && slices.Contains(b.ferriesOf(c), s) })
	})
}

// beyond returns a test of whether a hex is over the water from one end of a ferry, for a tank that has to go round.
func (b *bot) beyond(ferry Span, bank hex.Hex, tank *Unit) func(hex.Hex) bool {
	dry, filed := *b.Board, *tank
	dry.Units, dry.Spans = nil, lists.Except(b.Spans, func(s Span) bool { return s.Ferry })
	filed.Swims, filed.Snorkel, filed.Column = kit.NoSwimmer, false, true
	here, there := dry.distances(&filed, bank), dry.distances(&filed, ferry.farFrom(bank))
	return func(h hex.Hex) bool { return here(h) > there(h) }
}

// deployGuards sets tanks up round the ends of a prized ferry, each platoon in a hex of its own.
func (b *bot) deployGuards() {
	for _, ferry := range b.prizedFerries() {
		for _, u := range b.counters(b.side, func(u *Unit) bool { return u.Class == kit.Tank }) {
			bank := ferry.Banks[0]
			if b.beyond(ferry, bank, u)(u.Hex) {
				bank = ferry.Banks[1]
			}
			across, crowd := b.beyond(ferry, bank, u), b.crowding(u)
			posts := lists.Except(u.Force.Area.Hexes(), func(h hex.Hex) bool { return h == bank || h.Distance(bank) > formingUp || across(h) || crowd[h] > 0 })
			slices.SortStableFunc(posts, func(x, y hex.Hex) int { return x.Distance(bank) - y.Distance(bank) })
			for _, h := range posts {
				if h == u.Hex || b.order("deploy %s %s", u, h) {
					break
				}
			}
		}
	}
}

// guardFerries keeps companies at the ends of each prized ferry. Any other has only its queue to guard it.
func (p *pioneers) guardFerries() {
	for _, ferry := range p.prizedFerries() {
		for _, bank := range ferry.Banks {
			for _, c := range p.guardsFor(ferry, bank) {
				p.guard(c, bank)
			}
		}
	}
}

// guardsFor picks the guards of one end: a company if the enemy is on that bank, and another for
// every three of his counters that are near. One that has an errand is kept back only for want of two others.
func (p *pioneers) guardsFor(ferry Span, bank hex.Hex) (guards []*kit.Company) {
	const most = 3
	able := p.counters(p.side, func(u *Unit) bool {
		return u.Class == kit.Tank && u.Hex.Distance(bank) <= filingUp && p.isAtHand(u.Company) && p.company(u).Morale < wavering && !p.company(u).Retiring
	})
	if able == nil {
		return nil
	}
	across := p.beyond(ferry, bank, able[0])
	enemies := lists.Except(p.contacts, across)
	near := lists.Except(enemies, func(h hex.Hex) bool { return h.Distance(bank) > gunRange })
	wanted := min(most, min(1, len(enemies))+(len(near)+2)/3)
	remoteness := map[*Unit]int{}
	for _, u := range able {
		if remoteness[u] = u.Hex.Distance(bank); p.errand(u.Company) != hex.None {
			remoteness[u] += filingUp
		}
	}
	slices.SortStableFunc(able, func(u, v *Unit) int { return remoteness[u] - remoteness[v] })
	for _, u := range able {
		parted := slices.ContainsFunc(p.afield(u.Company), func(mate *Unit) bool { return across(mate.Hex) || mate.Job.Task != "" })
		if spared := len(guards) == most-1 && remoteness[u] > filingUp; len(guards) < wanted && !spared && !parted && !slices.Contains(guards, u.Company) {
			guards = append(guards, u.Company)
		}
	}
	return guards
}

// guard takes a company to the hexes round a ferry's end, and has it overwatch from there, or from
// wherever it finds a target.
func (p *pioneers) guard(c *kit.Company, bank hex.Hex) {
	units := p.afield(c)
	if slices.ContainsFunc(units, func(u *Unit) bool { return u.Column }) {
		p.order("column %s off", c.Name)
	}
	if !p.stand(c) && (gap(bank, units) <= formingUp+1 || !p.order("move %s toward %s", roster.List(units), bank)) {
		for _, u := range units {
			p.standBy(u, bank)
		}
	}
	posted := !slices.ContainsFunc(units, func(u *Unit) bool { return u.Hex.Distance(bank) > formingUp })
	p.takeCharge(c, !posted && 2*p.shots(c) < len(units))
}

// stand has a company hold its ground if it is on overwatch, and reports whether it is.
func (p *pioneers) stand(c *kit.Company) bool {
	watches := p.Companies[c.Index].Command == Overwatch
	if watches {
		p.hold(c, p.afield(c))
	}
	return watches
}
