package mechwar

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/deploy"
	"github.com/umpire/umpire/engine/discipline"
	"github.com/umpire/umpire/engine/hex"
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
		return engine.Refuse("7.11", "A move cannot be taken back in this game, since it has shown you what can be seen along its way").Try("To try a letter first, begin it with `check`.")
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
	for _, w := range o.Words {
		var err error
		switch h, isHex := hex.Parse(w.Value); {
		case w.Slot != orders.Hex && w.Slot != orders.Unit:
		case isHex:
			err = roster.OnMap("3.11", b.Map.Grid, h) // who is in it may change before the order runs
		case w.Clause == "target" || w.Clause == "at" && o.Verb == "fire":
			if ids := b.Named(roster.Bare(w.Value)); ids == nil || b.Counter(ids[0]).Force.Side == side {
				err = refuseTarget(side, w.Value)
			}
		case o.Verb != plotVerb && o.Verb != strikeVerb && o.Verb != signalVerb && (o.Role != orders.Standing || !b.IsFlight(w.Value)):
			_, err = b.named(side, w.Value)
		}
		if err != nil {
			return err
		}
	}
	return nil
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

var unitStates = []string{"eliminated", "suppressed", "spotted"}

func (r *rules) Holds(v engine.View, condition orders.Order) (bool, error) {
	b := seen(v)
	side := b.SideOf(v.Seat())
	if h, namesHex := hex.Parse(condition.Value(orders.Hex)); namesHex {
		if err := roster.OnMap("3.11", b.Map.Grid, h); err != nil {
			return false, err
		}
	}
	return roster.Sight{
		States: unitStates, Cure: "In a condition, name one platoon as the roster does.",
		Hex:  func(h hex.Hex) (friend, enemy bool) { return b.occupies(side, h), b.occupies(side.Enemy, h) },
		Unit: b.statesOf,
	}.Holds(condition)
}

func (b *Board) statesOf(name string) (at hex.Hex, states []string, found bool) {
	ids := b.Named(roster.Bare(name))
	if len(ids) != 1 {
		return hex.None, nil, false
	}
	u := b.unit(ids[0])
	for i, holds := range []bool{u.Strength == 0, u.Suppressed, b.body(u).Up} {
		if holds {
			states = append(states, unitStates[i])
		}
	}
	return b.body(u).Hex, states, true
}
