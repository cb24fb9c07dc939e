package dmz

import (
	"fmt"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

func (r *rules) supportRoll(b *mb.Board) []engine.Step {
	if _, due := r.supportPeriod[b.Turn]; due && b.GameTurnBegins() {
		return []engine.Step{rollSupport{}}
	}
	return nil
}

// rollSupport settles both sides' ground support until the next roll [17.0].
type rollSupport struct{}

func (rollSupport) StepName() string { return "roll-support" }

func (rollSupport) Do(p *engine.Play) {
	r, b := inPlay(p)
	s, period := stateOf(b), r.supportPeriod[b.Turn]
	die, rolled := p.Roll(chart.DieSides)
	if !rolled {
		// A trial passes any order that some roll would allow.
		for _, row := range r.support {
			s.Support = points{South: max(s.Support.South, row[period].South), North: max(s.Support.North, row[period].North)}
		}
		return
	}
	row, read := max(1, die-r.supportPenalty), ""
	if row != die {
		read = fmt.Sprintf(", read as %d", row)
	}
	s.Support = r.support[row-1][period]
	p.Announce(engine.Noted, "", nil, "Ground support from turn %d, column %s, die %d%s: South %d, North %d [17.1]",
		b.Turn, r.periods[period], die, read, s.Support.South, s.Support.North)
}

// Support is what the table last gave, with any that a scenario's `support` rows add.
func (r *rules) Support(b *mb.Board, side mb.Side) int {
	rolled := stateOf(b).Support.South
	if side == r.north {
		rolled = stateOf(b).Support.North
	}
	return rolled + r.Standard.Support(b, side)
}

// EffectiveSupport sends the points to the hex of the fight in which they do most.
func (r *rules) EffectiveSupport(b *mb.Board, side mb.Side, targets []hex.Hex, points int) int {
	best := 0
	for _, h := range targets {
		best = max(best, r.supportIn(b, side, h, points))
	}
	return best
}

// supportIn makes each halving that applies in a hex [17.25].
func (r *rules) supportIn(b *mb.Board, side mb.Side, h hex.Hex, points int) int {
	if side != b.Phasing || r.Map.Kind(h) == "city" { // [17.21] [17.22]
		points /= 2
	}
	if side == r.south && r.northernAir.Contains(h) || side == r.north && r.southernAir.Contains(h) { // [17.23] [17.24]
		points /= 2
	}
	return points
}
