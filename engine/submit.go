package engine

import (
	"slices"

	"github.com/umpire/umpire/engine/orders"
)

// Submit checks a letter's orders whole and, if none is wrong, runs the game as
// far as it can go. With any problem, nothing has changed and no die was used.
// If a rule panics, the game is left half changed and must be loaded again.
func (g *Game) Submit(seat Seat, letter []orders.Order, env Env) ([]Event, []orders.Problem) {
	v := g.View(seat)
	if problems := v.problems(letter); len(problems) > 0 {
		return nil, problems
	}
	return withoutPlaceholders(g.accept(v, letter, env)), nil
}

// accept runs a letter that has passed its check on the view.
func (g *Game) accept(v View, letter []orders.Order, env Env) []Event {
	seat := v.seat
	letter = v.declineOffer(v.spellOutDefault(letter))
	g.drafts[seat] = amendDrafts(g.drafts[seat], v.readPlots(letter, func(orders.Order, error) {}))
	p := &Play{game: g, env: env}
	g.standing[seat] = amendStanding(g.standing[seat], letter)

	// A letter of answers alone lets the orders that were waiting run on. One
	// that carries the turn further takes their place, all but the answers at
	// their head, which belong to the order that is still running.
	added := sequence(letter)
	if hasTurnOrder(added) {
		kept, replaced := leadingAnswers(g.waiting[seat])
		answers, rest := leadingAnswers(added)
		added = slices.Concat(answers, kept, rest)
		for _, old := range replaced {
			if old.Role == orders.Turn {
				p.Tell(Unused, seat, "Replaced by your later letter: %s", old.Text)
			} else {
				p.Tell(Unused, seat, "Not needed: %s", old.Text)
			}
		}
		g.waiting[seat], g.written[seat] = nil, g.PlayerTurn
		delete(g.riding, seat)
		if _, plotting := phaseOn(g.stack); plotting {
			g.riding[seat] = true
		}
	}
	g.waiting[seat] = slices.Concat(added, g.waiting[seat])
	p.run()
	return p.events
}

// leadingAnswers parts a list of orders at its first turn order.
func leadingAnswers(list []orders.Order) (answers, rest []orders.Order) {
	i := slices.IndexFunc(list, func(o orders.Order) bool { return o.Role == orders.Turn })
	if i < 0 {
		return list, nil
	}
	return list[:i], list[i:]
}
