package audit

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/dice"
	"github.com/umpire/umpire/engine/orders"
)

// findEarlyOrders marks the standing orders that were given in the lobby. They
// enter the ledger just after the start, with no letter before them.
func (q *inquiry) findEarlyOrders() {
	for _, e := range q.record.Ledger[q.phrase(q.authors[len(q.authors)-1].seat).Number:] {
		if e.Kind == engine.EntryEvents {
			continue
		}
		a := q.author(e.Seat)
		if e.Kind != engine.EntryOrders || a == nil || a.botAt(e.Number) || a.early != 0 {
			return
		}
		given, _ := engine.EnteredOrders(q.rules.Grammar(), e)
		if slices.ContainsFunc(given, func(o orders.Order) bool { return o.Role != orders.Standing }) {
			return
		}
		a.early = e.Number
	}
}

// checkJoining holds the letters that a seat signed in the lobby against its
// phrase and its early standing orders.
func (q *inquiry) checkJoining(a *author) error {
	var standing []orders.Order
	phrase, joined := q.phrase(a.seat), false
	for _, l := range a.letters {
		if !q.inLobby(l.Number) {
			break
		}
		if a.changedHands(l.Number, phrase.Number) {
			continue
		}
		if l.says == nil {
			return nil
		}
		standing = append(standing, l.says.ForRules()...)
		if _, resigns := l.says.Find("resign"); resigns {
			return faultAt(l.Entry, "%s declined the game, and it began all the same", a.seat)
		}
		if o, joins := l.says.Find("join"); joins {
			if joined = true; o.Value(orders.Text) != phrase.Text {
				return faultAt(phrase, "%s signed the phrase %.200q, not %.200q", a.seat, o.Value(orders.Text), phrase.Text)
			}
		}
	}
	if !joined && !a.botAt(phrase.Number) && q.term("keys") == "required" {
		return faultAt(phrase, "%s had to sign, and no signed letter joins the game", a.seat)
	}
	if !joined && a.early != 0 && len(q.enteredTexts(q.entry(a.early))) > len(standing) && !slices.Contains(a.unsigned, a.early) {
		a.unsigned = append(a.unsigned, a.early)
	}
	return q.checkEarlyOrders(a, orders.Texts(standing), joined)
}

// checkEarlyOrders holds some orders given in the lobby against those that took
// effect. whole says that the seat gave no others.
func (q *inquiry) checkEarlyOrders(a *author, given []string, whole bool) error {
	entered := q.enteredTexts(q.entry(a.early))
	holds := func(given []string) bool {
		for start := range len(entered) - len(given) + 1 {
			if slices.EqualFunc(entered[start:start+len(given)], given, alike) {
				return !whole || len(given) == len(entered)
			}
		}
		return false
	}
	start := q.phrase(a.seat).Number
	if holds(given) || q.inGap(start, start) {
		return nil
	}
	// A game with no `record` term may have lost them all because one was refused.
	if kept := q.withoutLapsed(a.seat, given); holds(kept) || len(kept) < len(given) && entered == nil && !q.statesFormat() {
		return nil
	}
	ours, theirs, _ := firstUnlike(given, entered, alike)
	return fmt.Errorf("before the game began %s ordered %s, where the ledger has %s after entry %d", a.seat, ours, theirs, start)
}

// withoutLapsed drops the standing orders that the opening position refuses. The
// lobby cannot foresee that, where the set-up depends on the dice.
func (q *inquiry) withoutLapsed(seat engine.Seat, given []string) []string {
	d, changes := q.record.Dice, 0
	for _, e := range q.record.Ledger[:q.phrase(seat).Number] {
		if e.Kind == engine.EntryDice {
			changes++
		}
	}
	if changes < len(d.Retired) {
		d.Keys, d.SecretKey = d.Retired[changes].Keys, d.Retired[changes].SecretKey
	}
	// The replay has rolled these same dice, so their keys are there.
	game, _ := engine.NewGame(q.rules, engine.Env{
		Dice:       func(turn, n, sides int) int { return dice.Roll(d.Keys[turn-1], d.Salt, n, sides) },
		SecretDice: func(n, sides int) int { return dice.Roll(d.SecretKey, d.Salt, n, sides) },
	})
	return slices.DeleteFunc(slices.Clone(given), func(line string) bool {
		o, err := q.rules.Grammar().Parse(line)
		return err == nil && o.Role == orders.Standing && len(game.View(seat).Check([]orders.Order{o}).Problems) > 0
	})
}
