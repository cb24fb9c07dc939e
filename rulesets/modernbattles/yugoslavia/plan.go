package yugoslavia

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

// Plan sends the bot to Zagreb, keeps its road home open, and adds what its
// scenario rewards.
func (r *rules) Plan(v engine.View) mb.Plan {
	b, side := mb.Seen(v)
	plan := mb.Plan{Kill: 10, Loss: 10, Regardless: true, AfterMoves: r.planDrops}
	var elsewhere func(*mb.Unit) bool
	switch {
	case !r.Scenario.JudgedAsPrinted():
		return plan
	case r.victory == byPoints && side == r.nato:
		elsewhere = r.planBreakout(b, &plan)
	case r.victory == byPoints:
		// The Soviets start with the city, and need every unit to keep it. To besiege
		// the pocket would cost them more than it brings.
		plan.Loss = 16
	case side == r.yugoslav:
		elsewhere = r.planRaid(b, &plan)
	}
	fits := func(u *mb.Unit) bool { return elsewhere == nil || !elsewhere(u) }
	for _, h := range r.zagreb.Hexes() {
		goal := mb.Goal{Hex: h, Worth: 12, Units: 1, Fits: fits}
		if b.HoldsEnemy(side, h) {
			goal.Units = 2
		}
		plan.Goals = append(plan.Goals, goal)
	}
	for _, h := range r.roadblocks(b, side) {
		plan.Goals = append(plan.Goals, mb.Goal{Hex: h, Worth: 16, Units: 3, Fits: fits})
	}
	return plan
}

// planBreakout marches the pocket off the west edge, until enough units are safe.
// It returns a test for the units that it takes.
func (r *rules) planBreakout(b *mb.Board, plan *mb.Plan) func(*mb.Unit) bool {
	safe := 0
	for i := range b.Units {
		if u := &b.Units[i]; u.Has(yugoslav) && u.Is(mb.Exited) {
			safe++
		}
	}
	if safe >= unitsToRelieve {
		return nil
	}
	trapped := func(u *mb.Unit) bool { return u.Has(yugoslav) }
	for _, h := range r.roadEnds(r.westEdge()) {
		plan.Goals = append(plan.Goals, mb.Goal{Hex: h, Worth: 2, Units: unitsToRelieve, Fits: trapped, Exit: true})
	}
	return trapped
}

// planRaid has Yugoslavia fight only the power that is ahead. Its mechanized units stay
// off the map until the last turns, and then go to cut that power's roads. It returns a
// test for the units that it takes.
func (r *rules) planRaid(b *mb.Board, plan *mb.Plan) func(*mb.Unit) bool {
	const raidTurns = 4
	raider := func(u *mb.Unit) bool { return u.Type == mb.Mechanized }
	leader := r.soviet
	if r.prospects(b, r.nato) > r.prospects(b, r.soviet) {
		leader = r.nato
	}
	plan.Spares = func(u *mb.Unit) bool { return u.Side != leader }
	if b.Turn <= r.Scenario.Turns-raidTurns {
		plan.Aside = raider
		return raider
	}
	for _, h := range r.roadEnds(r.homeEdge(leader)) {
		plan.Goals = append(plan.Goals, mb.Goal{Hex: h, Worth: 4, Units: 1, Fits: raider})
	}
	return raider
}

// prospects returns the points that a side would have with its roads open.
func (r *rules) prospects(b *mb.Board, side mb.Side) int {
	_, cutOff := r.holdings(b, side)
	return r.points(b, side).total() + pointsForHex*len(cutOff)
}

func (r *rules) roadEnds(edge []hex.Hex) []hex.Hex {
	return slices.DeleteFunc(edge, func(h hex.Hex) bool { return !r.Map.Passes(h, terrain.Road) })
}

// roadblocks returns the enemies along the least hindered road home, if most of a
// side's part of Zagreb is cut off.
func (r *rules) roadblocks(b *mb.Board, side mb.Side) (blocks []hex.Hex) {
	counted, cutOff := r.holdings(b, side)
	if len(cutOff) <= len(counted) {
		return nil
	}
	const hindrance = 20
	roads := r.Map.Search(hex.Unlimited, func(from hex.Hex, way hex.Direction, _ hex.Hex) (int, bool) {
		if blocked(b, side, from) {
			return hindrance, r.Map.Has(from, way, terrain.Road)
		}
		return 1, r.Map.Has(from, way, terrain.Road)
	}, r.homeEdge(side)...)
	i := slices.IndexFunc(roads.Hexes(), func(h hex.Hex) bool { return slices.Contains(cutOff, h) })
	if i < 0 {
		return nil
	}
	end := roads.Hexes()[i]
	road := append(roads.Path(end), roads.Start(end))
	for enemy := range b.Enemies(side) {
		if slices.ContainsFunc(road, func(h hex.Hex) bool { return h != end && h.Distance(enemy.Hex) <= 1 }) {
			blocks = append(blocks, enemy.Hex)
		}
	}
	return blocks
}
