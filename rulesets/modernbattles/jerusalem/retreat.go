package jerusalem

import mb "github.com/umpire/umpire/rulesets/modernbattles"

// Retreats lets infantry leave the tracks once in a retreat, and lets a retreat
// bend back, as both do in the example of 15.24.
func (*rules) Retreats() mb.RetreatRules {
	return mb.RetreatRules{Case: "14.1", TrappedCase: "14.0", CrowdingCase: "11.2", MayBend: true, Scrambles: 1}
}

// RetreatStep gives the priorities of 14.1. West is down the page, so every step
// leads toward one side's edge or the other's.
func (r *rules) RetreatStep(c *mb.Counter, x mb.Crossing) mb.RetreatStep {
	var step mb.RetreatStep
	enemyward := 2
	switch {
	case x.Road || x.Trail:
		step.Rank = 1
	case !r.rugged(x.To):
		step.Rank = 2
	default:
		step.Rank, step.Scramble, enemyward = 5, true, 1
	}
	if west := x.To.Depth() > x.From.Depth(); west != (c.Side == r.israel) {
		step.Rank += enemyward
	}
	return step
}

// Immovable is true of garrisons [20.13].
func (*rules) Immovable(c *mb.Counter) bool { return c.Type == mb.Garrison }
