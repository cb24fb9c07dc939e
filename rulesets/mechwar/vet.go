package mechwar

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/deploy"
	"github.com/umpire/umpire/engine/discipline"
	"github.com/umpire/umpire/engine/facedown"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// covertKinds has the standing orders for choices that a pause would betray, each with its case.
var covertKinds = map[string]string{
	"fire": "8.23", "spot": "7.15", "contact": "6.0", "morale": "18.15", "column": "6.62", "pose": "6.84", "relief": "18.76",
	"halt": "21.14", "mines": "19.24", "light": "23.21", "demolish": "29.51",
}

func covertCase(kind string) string {
	return cmp.Or(covertKinds[kind], airCovertKinds[kind], signalCovertKinds[kind])
}

func hasKind(policies []orders.Policy, kind string) bool {
	return slices.ContainsFunc(policies, func(p orders.Policy) bool { return p.Kind == kind })
}

func (r *rules) Vet(v engine.View, o orders.Order) error {
	b := seen(v)
	side := b.SideOf(v.Seat())
	if err := b.vetWords(side, o); err != nil || o.Nothing() {
		return err
	}
	switch {
	case o.Verb == "undo":
		return facedown.NoUndo("7.11")
	case o.Role == orders.Standing:
		return cmp.Or(vetStanding(o), b.vetPolicy(v, side, o))
	case o.Verb == strikeVerb:
		return b.vetAir(v, side, o)
	case o.Verb == signalVerb:
		return b.vetSignal(v, side, o)
	case o.Verb == commandVerb:
		_, _, err := b.readCommand(side, o)
		return err
	case o.Verb == plotVerb:
		above, _ := v.Draft(plotVerb)
		if len(b.gunsOf(side)) == 0 {
			return engine.Refuse("14.1", "You have no artillery in this scenario").Try("Leave the order out.")
		}
		return b.vetPlot(side, above.Lines, o)
	}
	return nil
}

// vetWords sees that an order's hexes are on the map, and that its names are of the right side.
func (b *Board) vetWords(side *kit.Side, o orders.Order) error {
	return roster.VetWords("3.11", b.Map.Grid, o, func(w orders.Word) (err error) {
		switch {
		case w.Clause == "target" || w.Clause == "at" && o.Verb == "fire":
			if ids := b.Named(roster.Bare(w.Value)); ids == nil || b.Counter(ids[0]).Force.Side == side {
				err = refuseTarget(side, w.Value)
			}
		case o.Verb != plotVerb && o.Verb != strikeVerb && o.Verb != signalVerb && (o.Role != orders.Standing || !b.IsFlight(w.Value)):
			_, err = b.named(side, w.Value)
		}
		return err
	})
}

// vetPolicy refuses a standing order for a rule that is not in play.
func (b *Board) vetPolicy(v engine.View, side *kit.Side, o orders.Order) error {
	switch kind := o.Keyword(); {
	case kind == shortHaltPolicy.Kind:
		return b.needs(kit.OptionShortHalt, "21.0", "short halts")
	case kind == lightPolicy.Kind:
		return b.needsNight("23.2", "searchlights")
	case kind == minesPolicy.Kind && !b.hasMines():
		return b.needs(kit.OptionMines, "19.0", "minefields")
	case hasKind(airPolicies, kind):
		return b.vetAir(v, side, o)
	case hasKind(signalPolicies, kind):
		return b.vetSignal(v, side, o)
	}
	return nil
}

func vetStanding(o orders.Order) error {
	if rule := covertCase(o.Keyword()); rule != "" {
		return discipline.Vet(rule, o)
	}
	if o.Keyword() == commandVerb && o.Has("for") {
		return engine.Refuse("5.0", "All your commands are sealed together").Try("Write `standing command ask`, with no `for`.")
	}
	return nil
}

func (r *rules) Untimely(v engine.View, o orders.Order) error {
	b := seen(v)
	decision, q, asked := v.Asked()
	switch {
	case asked && q.Mode != engine.Turn:
		request := b.request(v, decision)
		return engine.Refuse("4.1", "This does not answer the question in hand. You are asked to %s", request.Wanted).Try("Write for instance `%s`, or `default`.", request.Examples[0])
	case o.Verb == "deploy":
		return engine.Refuse("206.2", "Units are deployed only before the first turn, when you are asked to").Try("Leave the order out.")
	case b.Turn > 0 && slices.Contains(setUpVerbs, o.Verb) && !slices.Contains(turnVerbs, o.Verb):
		return engine.Refuse("206.4", "`%s` is an order for the set-up, which is over", o.Verb).Try("Leave the order out.")
	case asked && b.Turn == 0:
		return deploy.ComesFirst("206.4")
	case asked:
		return engine.Refuse("4.1", "No question is waiting for this answer").Try("Give it as a standing order.")
	}
	return engine.Refuse("6.12", "At this point it is not your movement segment").
		Try("Until a report asks for your move, you can give commands, fire plots, standing orders and press. Write those above `done` or below it.")
}
