package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// embark sends companies over by ferry, one at a time. Each is called so as to be in column at the
// bank when the last has left, unless it has something to fire on. The rest stand guard.
func (p *pioneers) embark(queue []crossing) {
	const begun = -1
	rank := func(x crossing) int {
		switch {
		case len(p.yetToBoard(x)) < len(p.afield(x.Company)):
			return begun
		case x.Independent:
			return kit.Unlimited + x.hexes
		case x.short[0].Column:
			return x.hexes
		}
		return filingUp + x.hexes
	}
	slices.SortStableFunc(queue, func(x, y crossing) int { return rank(x) - rank(y) })
	ahead := map[hex.Hex]int{}
	for _, x := range queue {
		// In phases: each platoon ahead takes two, and a company needs four to get ready and one for every three hexes.
		called := 2*ahead[x.from] <= 4+x.hexes/3 && (rank(x) == begun || p.shots(x.Company) == 0)
		switch ahead[x.from] += len(p.yetToBoard(x)); {
		case called:
			p.board(x)
			p.takeCharge(x.Company, true)
		case x.Independent:
			p.stand(x.Company)
			p.takeCharge(x.Company, false)
		default:
			p.guard(x.Company, x.from)
		}
	}
}

// yetToBoard lists the platoons of a company that have yet to board the ferry.
func (p *pioneers) yetToBoard(x crossing) []*Unit {
	return lists.Except(p.afield(x.Company), func(u *Unit) bool {
		return u.Job.Task == ferrying || p.obstacleAhead(u, x.goal, kit.Unlimited).passage != byFerry
	})
}

// board has one platoon take the ferry, or be on its bank for the next trip. The others keep that clear.
func (p *pioneers) board(x crossing) {
	waiting, bank := p.yetToBoard(x), x.from
	slices.SortStableFunc(waiting, func(u, v *Unit) int { return u.Hex.Distance(bank) - v.Hex.Distance(bank) })
	if len(waiting) > 0 && waiting[0].Hex.Distance(bank) > formingUp {
		p.order("move %s toward %s", roster.List(waiting), bank)
	}
	for _, u := range waiting {
		switch {
		case u.Moved, u.Hex == bank && p.order("ferry %s", u):
		case !u.filesAlong() && u.Hex.Distance(bank) <= formingUp && p.order("column %s", u):
		case u.filesAlong() && p.isNext(bank) && p.order("move %s %s", u, bank):
		default:
			p.standBy(u, bank)
		}
	}
}

// isNext reports whether a platoon that came to a ferry's bank now could board in the next phase.
func (p *pioneers) isNext(bank hex.Hex) bool {
	return !slices.ContainsFunc(p.stack(p.side, bank), func(u *Unit) bool {
		if u.Job.Task == ferrying {
			done, needed := p.progress(u)
			return needed-done > 1
		}
		return !u.OnFoot() && u.isReal() && u.Column && u.Spent > 0
	})
}

// standBy meets a platoon's Bound command by a move to beside a ferry's bank, and if it can to a hex of its own.
func (p *pioneers) standBy(u *Unit, bank hex.Hex) {
	const tries = 4
	w := p.waysOf(u)
	near := lists.Except(w.choices(walk, true), func(c choice) bool { return c.hex == bank || w.isHeld(c.hex) || p.mined(u, c.hex) || !p.fits(c.hex, u) })
	crowd := p.crowding(u)
	badness := func(c choice) int { return 3*c.hex.Distance(bank) + 2*crowd[c.hex] }
	slices.SortStableFunc(near, func(x, y choice) int { return badness(x) - badness(y) })
	for _, c := range near[:min(tries, len(near))] {
		if p.order("%s", moveOrder(u, c)) {
			return
		}
	}
}

func (b *bot) ownFerries() []Span {
	return lists.Except(b.Spans, func(s Span) bool { return !s.Ferry || s.Down || s.Side != b.side.Index })
}
