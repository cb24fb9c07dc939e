package modernbattles

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/deploy"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
)

func (r *rules) Vet(v engine.View, o orders.Order) error {
	b, side := Seen(v)
	if o.Verb == exitVerb.Name() && r.folio.Edges.ExitCase == "" {
		return engine.Refuse(scenarioExitCase, "No unit may leave the map in this scenario").Try("Leave the order out.").ForGood()
	}
	err := roster.VetWords("", r.Map.Grid, o, func(w orders.Word) error {
		u, err := b.Find(side, w.Value)
		if err != nil {
			return r.explainAirFPF(o, w.Value, err)
		}
		firing := o.Verb == "fpf" || o.Role == orders.Standing && w.Clause == "use"
		if firing && u.Type != Artillery {
			return engine.Refuse("8.41", "%s is not artillery, and has no FPF", u).Try("Name artillery. To name the unit defended, use `for`.")
		}
		return nil
	})
	if err != nil {
		return err
	}
	return r.exclusive.Vet(v, o)
}

// Foresee holds an answer against the attack that it is written below.
func (playerTurn) Foresee(v engine.View, o orders.Order) error {
	b, side := Seen(v)
	if o.Verb != "advance" && o.Verb != "retreat" && o.Verb != "lose" {
		return nil
	}
	rule := map[string]string{"advance": "7.94", "retreat": "7.7", "lose": "7.65"}[o.Verb]
	attackers := b.units(b.tried.Attackers)
	if len(attackers) == 0 {
		return engine.Refuse(rule, "No attack by adjacent units stands above this line").Try("Write it directly below the attack that it belongs to.")
	}
	for _, name := range o.Units("") {
		u, err := b.Find(side, name)
		if err != nil {
			continue // a hex, which may be where the units are to go
		}
		// A retreat into a hex that holds fewer can cost a unit that was not in the fight.
		beside := o.Verb == "lose" && slices.ContainsFunc(attackers, func(a *Unit) bool {
			return a.Hex.Touches(u.Hex) && b.stackLimit(side, u.Hex) < b.stackLimit(side, a.Hex)
		})
		if !slices.Contains(attackers, u) && !beside {
			return engine.Refuse(rule, "%s does not fight in the attack above from an adjacent hex", u).Try("Name %s.", roster.Any(attackers))
		}
		if named := o.Hexes(""); o.Verb == "retreat" && named != nil && !u.Hex.Touches(named[len(named)-1]) {
			return engine.Refuse(rule, "An attacker retreats one hex, and %s is not adjacent to %s in %s", named[len(named)-1], u, u.Hex).
				Try("Name an adjacent hex, or write `retreat %s toward %s`.", u, named[len(named)-1])
		}
	}
	for _, goal := range o.Hexes("to") {
		if !slices.ContainsFunc(b.tried.Targets, func(h hex.Hex) bool { return h.Distance(goal) <= longestRetreat }) {
			return engine.Refuse("7.95", "No path of retreat from %s can reach %s", orders.ListHexes(b.tried.Targets, "or"), goal).Try("Write `toward %s`.", goal)
		}
	}
	return nil
}

// explainAirFPF improves on "no unit called support" in a game whose aircraft
// cannot defend.
func (r *rules) explainAirFPF(o orders.Order, name string, err error) error {
	if strings.EqualFold(name, "support") && r.air.NoFPFCase != "" && (o.Verb == "fpf" || o.Keyword() == "fpf") {
		return engine.Refuse(r.air.NoFPFCase, "No %s can give FPF", r.air.Name).Try("Leave out `support`.")
	}
	return err
}

func (r *rules) Untimely(v engine.View, o orders.Order) error {
	b, side := Seen(v)
	decision, q, asked := v.Asked()
	switch {
	case asked && !standardDecision(decision):
		request := r.exclusive.Request(v)
		return engine.Refuse("", "You are asked to %s first, and this does not answer it", request.Wanted).Try("Write for instance `%s`.", request.Examples[0])
	case asked && q.Mode != engine.Turn:
		request := b.request(v, decision)
		return engine.Refuse("7.65", "The combat in hand must be settled first, and this does not answer it. You are asked to %s", request.Wanted).
			Try("Write for instance `%s`, or `default`.", request.Examples[0])
	case o.Verb == "deploy":
		return engine.Refuse("3.0", "Units are deployed only before the first turn, where the scenario says so").Try("Use `move`.")
	case asked && b.Phase == Deployment:
		return deploy.ComesFirst("3.0")
	case asked && slices.Contains(r.movementVerbs, o.Verb):
		return engine.Refuse("5.11", "Your movement phase is over, since you have begun to attack").Try("Put every move before the first attack or barrage.")
	case o.Verb == "undo" && b.Phasing != side:
		return engine.Refuse("", "A move can be taken back only in its own turn, before `done`").Try("Leave the order out.")
	case b.Phasing == side && b.Phase != Deployment && v.Awaited() != nil:
		awaited, _ := r.Setup.Scenario.Side(v.Awaited()[0])
		return engine.Refuse("4.1", "Your turn is waiting for an answer from %s", r.SideName(awaited)).
			Try("Send this when your next report comes.")
	}
	return engine.Refuse("5.11", "At this point it is not your turn").
		Try("From your `done` until a report asks for your move, you can give standing orders and press, but nothing that plays a turn.")
}
