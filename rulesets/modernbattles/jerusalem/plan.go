package jerusalem

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

// Plan sends the Israeli bot to the city and then the bridges, and has the
// Jordanian bot hold them and raid the coast.
func (r *rules) Plan(v engine.View) mb.Plan {
	b, side := mb.Seen(v)
	if side == r.israel {
		return r.israeliPlan(b)
	}
	return r.jordanianPlan(b)
}

// streetFighter reports whether a unit can fight in Jerusalem, or shell it.
func streetFighter(u *mb.Unit) bool {
	return onFoot(u.Counter) || u.Has(company) || u.Type == mb.Artillery
}

var demolition = &mb.Errand{Verb: "demolish", Cost: demolitionCost, Do: func(b *mb.Board, u *mb.Unit) { b.Blow(u.Hex) }}

// israeliPlan masses on Jerusalem, which is enough to win, and spares its units, since a
// seventh loss would undo that [23.16].
func (r *rules) israeliPlan(b *mb.Board) mb.Plan {
	const (
		lastPush     = 3 // turns
		overwhelming = 3 // to one
	)
	plan := mb.Plan{Kill: 5, Loss: 18, Goals: slices.Concat(r.cityGoals(b), r.coastGoals(b))}
	switch held := len(r.uncaptured(b)) == 0; {
	case !held && b.Turn > r.Scenario.Turns-lastPush:
		plan.Loss = 10
	case held && (r.losses(b) > bearableLosses || troops(b, r.israel) >= overwhelming*troops(b, r.jordan)):
		// The roads to the bridges are a trap while Jordan has an army, so they wait
		// until it has not, or until the city alone will no longer do.
		for _, bridge := range standing(b) {
			plan.Goals = append(plan.Goals, mb.Goal{Hex: bridge.Entrance, Worth: 30, Units: 4, Errand: demolition})
		}
	}
	return plan
}

// coastGoals keeps some vehicles, which are no use in the city, halfway along the coast, and
// goes after raiders. One that has arrived must be thrown off at any price [23.16].
func (r *rules) coastGoals(b *mb.Board) (goals []mb.Goal) {
	const lastLap = 6 // hexes
	coast := r.coast.Hexes()
	if len(coast) == 0 {
		return nil
	}
	for u := range b.OnMap(r.jordan) {
		if r.coast.Contains(u.Hex) {
			goals = append(goals, mb.Goal{Hex: u.Hex, Worth: 400, Units: 5, Turns: 2})
		} else if slices.ContainsFunc(coast, func(shore hex.Hex) bool { return u.Hex.Distance(shore) <= lastLap }) {
			goals = append(goals, mb.Goal{Hex: u.Hex, Worth: 30, Units: 3, Turns: 2})
		}
	}
	return append(goals, mb.Goal{Hex: coast[len(coast)/2], Worth: 6, Units: 5, Turns: 3, Fits: func(u *mb.Unit) bool { return !streetFighter(u) }})
}

// cityGoals sends infantry into Jerusalem and the rest up behind it. Units in the north
// go round by Tel Aviv, since the short way leads through Jordan's army.
func (r *rules) cityGoals(b *mb.Board) (goals []mb.Goal) {
	const outskirts = 4 // columns
	north := func(u *mb.Unit) bool {
		return slices.ContainsFunc(r.telAviv.Hexes(), func(h hex.Hex) bool { return u.Hex.Column() < h.Column()-outskirts })
	}
	south := func(u *mb.Unit) bool { return !north(u) }
	held := len(r.uncaptured(b)) == 0
	for _, h := range r.city.Hexes() {
		if stateOf(b).Captured[h] {
			goals = append(goals, mb.Goal{Hex: h, Worth: 6, Units: 1, Turns: 2, Fits: func(u *mb.Unit) bool {
				return south(u) && onFoot(u.Counter) && (u.Attack <= 2 || held)
			}})
		} else {
			goals = append(goals, mb.Goal{Hex: h, Worth: 80, Units: 5, Fits: func(u *mb.Unit) bool { return south(u) && streetFighter(u) }})
		}
		if r.homeland.Contains(h) {
			goals = append(goals, mb.Goal{Hex: h, Worth: 6, Fits: south})
		}
	}
	for _, h := range r.telAviv.Hexes() {
		goals = append(goals, mb.Goal{Hex: h, Worth: 1, Fits: north})
	}
	return goals
}

// troops counts a side's units on the map that can attack, artillery apart.
func troops(b *mb.Board, side mb.Side) (n int) {
	for u := range b.OnMap(side) {
		if u.Attack > 0 && u.Type != mb.Artillery {
			n++
		}
	}
	return n
}

func (r *rules) jordanianPlan(b *mb.Board) mb.Plan {
	// Only Israeli losses count toward victory. The units that no goal needs hold
	// their ground, to cost the enemy time.
	plan := mb.Plan{Kill: 12, Loss: 3, Reserves: true}
	for _, h := range r.city.Hexes() {
		if !stateOf(b).Captured[h] || !b.Holds(r.israel, h) {
			plan.Goals = append(plan.Goals, mb.Goal{Hex: h, Worth: 24, Units: 3, Fits: streetFighter})
		}
	}
	for _, bridge := range standing(b) {
		plan.Goals = append(plan.Goals, mb.Goal{Hex: bridge.Entrance, Worth: 12, Units: 2})
	}
	raider := func(u *mb.Unit) bool { return u.Type != mb.Artillery }
	for _, h := range r.coast.Hexes() {
		if r.Map.Passes(h, terrain.Road) || b.Holds(r.jordan, h) {
			plan.Goals = append(plan.Goals, mb.Goal{Hex: h, Worth: 24, Units: 1, Turns: 2, Fits: raider})
		}
	}
	return plan
}
