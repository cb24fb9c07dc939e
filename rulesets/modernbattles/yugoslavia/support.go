package yugoslavia

import (
	"fmt"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/orders"
	mb "github.com/umpire/umpire/rulesets/modernbattles"
)

var rollVerb = orders.Verb{
	Forms: []string{"roll"},
	Help: "In Yugoslavia, ends your movement phase and throws the ground support die. Your first `drop`, `attack` or `done` does that too, " +
		"so you need it only to see the die before you attack: end the letter here.",
}

const supportCondition = "support CMP VALUE"

// Holds compares the side's ground support for the phase with a figure. Before the
// die it holds, so that the attack under it ends the movement phase and is read again.
func (r *rules) Holds(b *mb.Board, side mb.Side, condition orders.Order) (bool, error) {
	return b.Phase != mb.CombatPhase || condition.Compare("support", r.Support(b, side)), nil
}

// Support gives what the die has allotted [17.0], and before the die its mean, with any
// that a scenario's `support` rows add.
func (r *rules) Support(b *mb.Board, side mb.Side) int {
	if p := r.period(b.Turn); p != nil && b.Phase != mb.CombatPhase {
		return r.share(b, p.mean(), side) + r.Standard.Support(b, side)
	}
	return r.share(b, stateOf(b).Air, side) + r.Standard.Support(b, side)
}

// share returns a side's part of an allotment. Yugoslavs have none of their own.
func (r *rules) share(b *mb.Board, a allotment, side mb.Side) int {
	switch east, west := r.powers(b); side {
	case east:
		return a.Soviet
	case west:
		return a.NATO
	}
	return 0
}

// rollSupport throws the ground support die, as a movement phase ends [17.0].
type rollSupport struct{}

func (rollSupport) StepName() string { return "roll-support" }

func (rollSupport) Do(p *engine.Play) {
	b := mb.BoardOf(p)
	r, s, seat := rulesOf(b), stateOf(b), b.Setup().Seat(b.Phasing)
	column := r.period(b.Turn)
	die, rolled := p.Roll(chart.DieSides)
	if s.Drops, s.Landed = nil, false; !rolled {
		s.Air = column.best()
		p.Announce(engine.Noted, seat, nil, "The ground support die is thrown here. This check assumes the best for you, %s.",
			orders.Counted(r.Support(b, b.Phasing), "point"))
		return
	}
	s.Air = column.cells[die-1]
	text := fmt.Sprintf("Ground support, period %s, die %d: Soviet %d, NATO %d", column.letter, die, s.Air.Soviet, s.Air.NATO)
	if s.Air.Paradrop && r.paratroops(b, b.Phasing) != nil {
		text += ", and a paradrop is allowed"
	}
	p.Announce(engine.Noted, seat, nil, "%s [17.1]", text)
}

// describePeriods gives the columns of the table that are still to come.
func (r *rules) describePeriods(b *mb.Board) []string {
	var later []string
	for _, p := range r.periods {
		if p.from <= b.Turn {
			continue
		}
		name := p.letter
		if !p.best().Paradrop {
			name += " (no paradrop)"
		}
		later = append(later, fmt.Sprintf("%s from turn %d", name, p.from))
	}
	if later == nil {
		return nil
	}
	return []string{"Ground support periods to come: " + strings.Join(later, ", ") + "."}
}
