package bundeswehr

import (
	"strconv"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/orders"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

// rollAir gives the Soviets their air points for a game-turn [17.11].
type rollAir struct{}

func (rollAir) StepName() string { return "roll-air" }

func (rollAir) Do(p *engine.Play) {
	b, s, r := inPlay(p)
	if s.Air = 0; b.Turn > r.airSupremacy {
		return
	}
	die, rolled := p.Roll(chart.DieSides)
	if !rolled {
		die = chart.DieSides // a trial allows for the best
	}
	modifier := b.Turn - 1
	if die > modifier { // [17.12]
		s.Air = r.airTable[die-modifier-1]
	}
	if rolled {
		roll := strconv.Itoa(die)
		if modifier > 0 {
			roll += " less " + strconv.Itoa(modifier)
		}
		p.Announce(engine.Noted, r.Seat(r.soviet), nil, "Soviet air supremacy for turn %d: die %s gives %s [17.11]", b.Turn, roll, orders.Counted(s.Air, "air point"))
	}
}

// Support adds the points of air supremacy to those of the scenario's schedule.
func (r *rules) Support(b *mb.Board, side mb.Side) int {
	if side == r.soviet {
		return r.Standard.Support(b, side) + stateOf(b).Air
	}
	return r.Standard.Support(b, side)
}
