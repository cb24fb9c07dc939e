package lebanon

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	fm "github.com/umpire/umpire/rulesets/lebanon/firemove"
)

// step is the scale of every worth in a plan.
const step = fm.StepWorth

// Plan gives the bot of a seat its aims, from the scenario's victory conditions.
func (g *game) Plan(b *fm.Board, seat engine.Seat) fm.Plan {
	side, _ := g.SideOf(seat)
	switch {
	case g.victory.kind == "":
		return g.planOwn(b)
	case g.victory.kind == byCapture && side == g.syria.Side:
		return g.planCapture(b)
	case g.victory.kind == byCapture:
		return g.planHoldOut()
	case g.victory.kind == byDieRoll:
		return g.planPoints(b, side)
	case side == g.israel.Side:
		return g.planHunt(b)
	}
	return g.planSurvival(b, side)
}

// planOwn is any side's in a scenario with conditions of its own, whose goals the system adds.
func (g *game) planOwn(b *fm.Board) fm.Plan {
	return fm.Plan{
		Caution: step / 50, Reserve: 1, Risk: step / 5,
		EntryVerb: "land", Entries: func(u *fm.Unit) []hex.Hex { return g.vacantBeaches(b, u) },
		Standing: []string{"defense support up to 2 until -2", "advance all"},
	}
}

// turnsLeft counts the game-turns to be played as things stand, with this one.
func (g *game) turnsLeft(b *fm.Board) int { return max(1, g.LastTurn(b)-b.Turn+1) }

// stepsOf counts what a side has left to lose.
func stepsOf(b *fm.Board, side fm.Side) (steps int) {
	for i := range b.Units {
		if u := &b.Units[i]; u.Side() == side {
			steps += u.Steps()
		}
	}
	return steps
}

// atRates is a Plan.Worth that rates the steps of one side, and those of its enemy.
func atRates(side fm.Side, own, enemy int) func(*fm.Unit, int) int {
	return func(u *fm.Unit, steps int) int {
		if u.Side() == side {
			return steps * own
		}
		return steps * enemy
	}
}

// planPoints is either side's in 2006, where towns and losses modify a die [24.0].
func (g *game) planPoints(b *fm.Board, side fm.Side) fm.Plan {
	plan := fm.Plan{Caution: step / 50, Worth: func(u *fm.Unit, steps int) int {
		dies := steps >= u.Steps()
		switch {
		case u.Nation != g.israel && dies:
			return step + (steps-1)*step/4
		case u.Nation != g.israel:
			return step * 3 / 4 // no point yet, but half way to one
		case !dies:
			return step * 13 / 10 // a point, and the risk of three more
		}
		return (2 + steps) * step // four points, less one if it was reduced
	}}
	if side != g.israel.Side {
		plan.Standing = []string{"lose weakest"}
		return plan
	}
	plan.Hunt, plan.Reserve = true, 2
	plan.Standing = []string{"defense support up to 2 until -2", "advance all"}
	// The game may end with any kill, so Israel makes for the towns when few steps or turns are left.
	const few = 5
	left := min(g.turnsLeft(b), stepsOf(b, g.plo.Side))
	for _, h := range g.lebanon.Hexes() {
		if left <= few && g.Open(h) && g.isLebaneseTown(h) {
			plan.Goals = append(plan.Goals, fm.Goal{Hex: h, Worth: step})
		}
	}
	return plan
}

// planCapture is Syria's in 1976 [27.0]. With so few steps it waits for good odds, until
// time runs short.
func (g *game) planCapture(b *fm.Board) fm.Plan {
	plan := fm.Plan{
		Hunt: true, Worth: atRates(g.syria.Side, step*(10+g.turnsLeft(b))*3/100, step),
		Standing: []string{"advance all"},
	}
	for _, h := range except(g.victory.objectives, stateOf(b).Captured...) {
		plan.Goals = append(plan.Goals, fm.Goal{Hex: h, Worth: step * 3 / 10})
	}
	return plan
}

// planHoldOut is the PLO's in 1976, for which one objective is enough.
func (g *game) planHoldOut() fm.Plan {
	plan := fm.Plan{Caution: step / 10}
	for _, h := range g.victory.objectives {
		plan.Goals = append(plan.Goals, fm.Goal{Hex: h, Worth: step})
	}
	return plan
}
