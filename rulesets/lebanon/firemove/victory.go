package firemove

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/victory"
)

// JudgedAsPrinted reports whether the game's own victory conditions hold. If not, the
// system scores the scenario's, and asks the game for no verdict.
func (s *Scenario) JudgedAsPrinted() bool { return victory.Printed(s.section.Rows) }

// readVictory reads the scenario's own conditions, which allies share.
func (r *rules) readVictory() (err error) {
	open := func(_ int, h hex.Hex) bool { return r.Open(h) }
	field := victory.Field{Map: r.Map, Turns: r.Setup.Scenario.Turns, Admits: open, LetsOut: open}
	for side := range sideCount {
		field.Sides = append(field.Sides, victory.Side{Name: strings.ReplaceAll(r.sideName(side), " and ", "/"), Seats: r.Seats[side]})
	}
	for _, c := range r.Counters {
		field.Counters = append(field.Counters, c.forVictory())
	}
	r.asPrinted = r.Setup.Scenario.JudgedAsPrinted()
	if r.terms, err = victory.Read(r.Setup.Scenario.section.Rows, field); err != nil || r.terms == nil {
		return err
	}
	for side := range sideCount {
		r.exits[side] = r.terms.Exits(int(side))
	}
	return nil
}

func (c *Counter) forVictory() victory.Counter {
	return victory.Counter{Side: int(c.Side()), Words: []string{strings.ToLower(c.Name), c.Group, c.Type, c.Nation.Word}}
}

func (b *Board) standing() victory.Standing {
	var units []victory.Unit
	for _, u := range b.Where(func(u *Unit) bool { return u.Hex != hex.None }) {
		units = append(units, victory.Unit{Side: int(u.Side()), Hex: u.Hex})
	}
	return b.rules.terms.Standing(&b.Tally, units)
}

// judgeTurn scores the end of a player-turn, and returns the verdict if the game is over.
func judgeTurn(p *engine.Play, ends victory.Moment) *engine.Verdict {
	b := BoardOf(p)
	if b.rules.terms != nil {
		if verdict := b.standing().Close(p, ends); verdict != nil {
			return verdict
		}
	}
	if !ends.Game {
		return nil
	}
	verdict := b.rules.exclusive.Verdict(p)
	return &verdict
}

// plan is the game's own, with goals for the scenario's conditions.
func (r *rules) plan(b *Board, seat engine.Seat) Plan {
	plan := r.exclusive.Plan(b, seat)
	if r.terms == nil {
		return plan
	}
	side, _ := r.SideOf(seat)
	var from []hex.Hex
	for u := range b.OnMap(side) {
		from = append(from, u.Hex)
	}
	own := b.standing().Plan(int(side), from)
	if !r.asPrinted {
		plan.Worth = func(u *Unit, steps int) int {
			if u.Side() == side {
				return steps * (StepWorth + StepWorth*own.Loss/victory.FullWorth) * 3 / 4
			}
			return steps * (StepWorth + StepWorth*own.Kill/victory.FullWorth) * 3 / 4
		}
		plan.Hunt = own.Kill > 0 || slices.ContainsFunc(own.Goals, func(g victory.Goal) bool { return b.EnemyAt(g.Hex, side) != nil })
	}
	for _, g := range own.Goals {
		// A goal of full worth is worth a march across the map.
		plan.Goals = append(plan.Goals, Goal{Hex: g.Hex, Worth: 4 * StepWorth * g.Worth / victory.FullWorth, crew: g.Units})
		if g.Exit {
			plan.leavers += g.Units
		}
	}
	return plan
}
