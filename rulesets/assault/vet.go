package assault

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/deploy"
	"github.com/umpire/umpire/engine/discipline"
	"github.com/umpire/umpire/engine/facedown"
	"github.com/umpire/umpire/engine/fireplot"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

func (r *rules) Vet(v engine.View, o orders.Order) error {
	b := seen(v)
	side := b.SideOf(v.Seat())
	if err := b.vetWords(side, o); err != nil {
		return err
	}
	switch {
	case o.Verb == "undo":
		return facedown.NoUndo("10.E")
	case o.Role == orders.Standing && covertKinds[o.Keyword()] != "":
		return discipline.Vet(covertKinds[o.Keyword()], o)
	case o.Role == orders.Standing && o.Has("for"):
		return engine.Refuse("2", "All of a side's orders for a phase are sealed together").Try("Leave `for` out.")
	case o.Verb == "designate":
		return b.vetGuided()
	case o.Verb == fireVerb:
		return b.vetFire(v, side, o)
	case o.Verb == fireplot.Verb:
		above, _ := v.Draft(o.Verb)
		return b.vetPlot(side, above.Lines, o)
	}
	return nil
}

// vetWords sees that an order's hexes are on the map, and that its names are of the right side.
func (b *Board) vetWords(side *kit.Side, o orders.Order) error {
	return roster.VetWords("1.A", b.Map.Grid, o, func(w orders.Word) (err error) {
		switch {
		case w.Clause == "target" || w.Clause == "at" && o.Verb == fireVerb:
			if b.ownerOf(w.Value) != side.Enemy {
				err = engine.Refuse("10", "The enemy has no unit called %s", w.Value).Try("Name one from your contact list, or its hex.")
			}
		case o.Verb != fireplot.Verb && !b.isJeep(side, w.Value):
			_, err = b.named(side, w.Value)
		}
		return err
	})
}

// isJeep reports whether a word names a vehicle that a side gets when it replaces a headquarters, perhaps in the same letter.
func (b *Board) isJeep(side *kit.Side, word string) bool {
	c := b.Counter(roster.Bare(word))
	return c != nil && slices.ContainsFunc(slices.Collect(b.army(side)), func(hq *Unit) bool { return hq.Jeep == c })
}

func (r *rules) Untimely(v engine.View, o orders.Order) error {
	b := seen(v)
	_, q, asked := v.Asked()
	switch {
	case b.Turn > 0 && slices.Contains(onlySetUpVerbs, o.Verb):
		return engine.Refuse("24", "`%s` is an order for the set-up, which is over", o.Verb).Try("Leave the order out.")
	case asked && b.Turn == 0:
		return deploy.ComesFirst("24")
	case asked && q.Mode != engine.Turn:
		return engine.Refuse("2", "You are asked only for your `%s` orders", q.Verbs[0]).Try("Write those, or `default`.")
	case asked:
		return engine.Refuse("2", "No question is waiting for this answer").Try("Leave it out.")
	}
	return engine.Refuse("2", "At this point it is not your movement phase").
		Try("Until a report asks for your move, you can give fire orders, plots, standing orders and press.")
}
