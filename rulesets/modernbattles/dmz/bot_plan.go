package dmz

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

// Plan gives each bot its goals, and its special orders.
func (r *rules) Plan(v engine.View) mb.Plan {
	b, side := mb.Seen(v)
	plan := mb.Plan{Regardless: true, Kill: 8, Loss: 8, Aside: isCommando}
	counterstroke := r.Scenario.Uses(counterstrokeRule)
	switch {
	case side == r.north && counterstroke:
		plan.Goals = r.cordonGoals(b, r.north, r.south, func(h hex.Hex) bool { return h.Row() == 1 })
	case side == r.north:
		plan.Goals = r.invasionGoals(b)
	case counterstroke:
		plan.Goals = r.exitGoals(1, len(b.Units), 0)
		plan.Aside = func(u *mb.Unit) bool { return waitsForLateEntry(b, u) }
	default:
		// The North replaces its losses [21.0], and the South does not.
		plan.Goals, plan.Loss = r.defenseGoals(b), 14
	}
	if side == r.north {
		plan.BeforeMoves, plan.AfterMoves = r.writeReplacements, r.writeCommandos
	} else {
		plan.BeforeMoves, plan.AfterMoves = r.writeStrike, r.writeDispersal
	}
	return plan
}

// waitsForLateEntry holds a unit back for its other entry hex [22.34], if the ground
// round its own is crowded with friends.
func waitsForLateEntry(b *mb.Board, u *mb.Unit) bool {
	const near, crowd = 7, 8
	closed := closedEntry(b, u)
	if closed == hex.None {
		return false
	}
	friends := 0
	for other := range b.OnMap(u.Side) {
		if slices.ContainsFunc(u.Area.Hexes(), func(h hex.Hex) bool { return h != closed && h.Distance(other.Hex) <= near }) {
			friends++
		}
	}
	return friends >= crowd
}

func goalsIn(hexes []hex.Hex, worth, units int) []mb.Goal {
	var goals []mb.Goal
	for _, h := range hexes {
		goals = append(goals, mb.Goal{Hex: h, Worth: worth, Units: units})
	}
	return goals
}

// exitGoals sends units off the map by the roads and trails of one row.
func (r *rules) exitGoals(row, units, turns int) []mb.Goal {
	var goals []mb.Goal
	for column := range r.Map.Columns {
		if h := hex.At(column+1, row); r.tracked(h) && !r.seoul.Contains(h) {
			goals = append(goals, mb.Goal{Hex: h, Worth: 6, Units: units, Turns: turns, Exit: true})
		}
	}
	return goals
}

// gates returns the hexes of Seoul that can be entered from outside it.
func (r *rules) gates() []hex.Hex {
	return slices.DeleteFunc(slices.Clone(r.seoul.Hexes()), func(h hex.Hex) bool {
		return !slices.ContainsFunc(r.Neighbors(h), func(next hex.Hex) bool { return !r.seoul.Contains(next) })
	})
}

func (r *rules) invasionGoals(b *mb.Board) []mb.Goal {
	goals := goalsIn(r.gates(), 30, 2)
	for _, h := range slices.Concat(r.uijongbu.Hexes(), r.chorwon.Hexes()) {
		units := 6
		if slices.Contains(stateOf(b).Taken, h) {
			units = 2
		}
		goals = append(goals, mb.Goal{Hex: h, Worth: 24, Units: units})
	}
	// Southern units behind the air defense line are the South's way to win.
	for u := range b.OnMap(r.south) {
		if r.northernAir.Contains(u.Hex) {
			goals = append(goals, mb.Goal{Hex: u.Hex, Worth: 4, Units: 1, Turns: 2})
		}
	}
	if r.exits(b, r.north, r.Map.Rows) < breakthroughExits {
		goals = append(goals, r.exitGoals(r.Map.Rows, 1, 1)...)
	}
	return goals
}

// raidTurns is how long before the end the South sends units back over the line.
const raidTurns = 3

// The distances from Seoul at which the South gives up its front for a screen round the
// city, and then all else.
const (
	fallBack  = 8
	lastDitch = 4
)

// defenseGoals holds a front across the map, or a screen round Seoul once the enemy is
// near it, and late in the game goes for the northern line.
func (r *rules) defenseGoals(b *mb.Board) []mb.Goal {
	goals, radius := r.screen(b)
	if radius > fallBack {
		goals = r.front(b)
	}
	if goals = append(goals, goalsIn(r.uijongbu.Hexes(), 24, 1)...); radius <= lastDitch {
		return goals
	}
	goals = append(goals, goalsIn(r.chorwon.Hexes(), 16, 3)...)
	for _, exit := range r.exitGoals(r.Map.Rows, 1, 0) {
		goals = append(goals, mb.Goal{Hex: exit.Hex, Worth: 6, Units: 1, Turns: 2})
	}
	if r.exits(b, r.south, 1) == 0 {
		goals = append(goals, r.exitGoals(1, 1, 1)...)
	}
	if b.Turn <= r.Scenario.Turns-raidTurns {
		return goals
	}
	for _, h := range r.frontier() {
		if r.tracked(h) {
			goals = append(goals, mb.Goal{Hex: h, Worth: 8, Units: 1, Turns: 1})
		}
	}
	return goals
}

// front returns a post in each column, two hexes short of the enemy. It bends back round
// a spearhead gently enough to leave no gap.
func (r *rules) front(b *mb.Board) (goals []mb.Goal) {
	const standOff = 2
	for column := 1; column <= r.Map.Columns; column++ {
		row := 1
		for u := range b.OnMap(r.north) {
			if across := u.Hex.Column() - column; u.Type != mb.Commando {
				row = max(row, u.Hex.Row()+standOff-max(across, -across)/2)
			}
		}
		goals = append(goals, mb.Goal{Hex: hex.At(column, min(row, r.Map.Rows)), Worth: 2, Units: 1})
	}
	return goals
}

// screen returns posts on an arc round Seoul, two hexes short of the nearest enemy.
// They are close together in front of him, and elsewhere leave a gap that zones of
// control close.
func (r *rules) screen(b *mb.Board) (goals []mb.Goal, radius int) {
	const standOff, widest, ahead = 2, 15, 5
	city := r.seoul.Hexes()
	if len(city) == 0 {
		return nil, widest
	}
	fromCity := r.Map.Search(widest, func(hex.Hex, hex.Direction, hex.Hex) (int, bool) { return 1, true }, city...)
	invaders := b.Where(func(u *mb.Unit) bool { return u.Side == r.north && u.Hex != hex.None && u.Type != mb.Commando })
	radius = widest - standOff
	for _, u := range invaders {
		if distance, near := fromCity.Cost(u.Hex); near {
			radius = min(radius, max(0, distance-standOff))
		}
	}
	for _, h := range fromCity.Hexes() {
		if distance, _ := fromCity.Cost(h); distance != radius {
			continue
		}
		threatened := slices.ContainsFunc(invaders, func(u *mb.Unit) bool { return u.Hex.Distance(h) <= ahead })
		if threatened || !slices.ContainsFunc(goals, func(g mb.Goal) bool { return g.Hex.Touches(h) }) {
			goals = append(goals, mb.Goal{Hex: h, Worth: 12, Units: 1})
		}
	}
	return append(goals, goalsIn(r.gates(), 30, 1)...), radius
}

// frontier returns the last hex of each column behind the North's air defense line.
func (r *rules) frontier() []hex.Hex {
	return slices.DeleteFunc(slices.Clone(r.northernAir.Hexes()), func(h hex.Hex) bool { return r.northernAir.Contains(h.Neighbor(hex.Down)) })
}
