package modernbattles

import (
	"errors"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/engine/scenario"
	"github.com/umpire/umpire/engine/victory"
)

// ownSections are those that an author's file may have beside its scenarios.
var ownSections = []string{"units", "labels", "pool"}

// joinOwn adds the sections of an author's file to those of units.txt.
func joinOwn(units *component.File, own []component.Section) error {
	for _, section := range own {
		printed := units.Section(section.Name, section.Argument)
		switch {
		case section.Name == "labels":
		case section.Argument == "":
			return section.Errorf("this heading needs a name: write [%s NAME]", section.Name)
		case printed.Line != 0:
			return section.Errorf("%s has [%s %s] already, on line %d: rename yours", printed.File, section.Name, printed.Argument, printed.Line)
		}
	}
	units.Sections = append(units.Sections, own...)
	return nil
}

// vetVictoryRules refuses a rule of the printed conditions where those do not hold, and
// new forces with nothing to fight for.
func (f *Folio) vetVictoryRules(s *Scenario, bringsUnits bool) error {
	i := slices.IndexFunc(s.special, func(row component.Row) bool { return slices.Contains(f.VictoryRules, row.Fields[1]) })
	switch {
	case i >= 0 && !s.asPrinted:
		return s.special[i].Errorf("this rule is part of the printed victory conditions, and the scenario has its own: remove it, or write `printed`")
	case i < 0 && bringsUnits && len(victory.Rows(s.section.Rows)) == 0:
		return s.section.Errorf("this scenario has no victory conditions: %s, or `printed` for the game's own", victory.Choices)
	}
	return nil
}

// proofread finds what the author of a scenario cannot have meant, though a game could start from it.
func (b *Board) proofread() error {
	s := b.rules.Setup.Scenario
	for side := range b.rules.Sides() {
		if !slices.ContainsFunc(s.forces, func(f force) bool { return f.side == side }) {
			return s.SeatsRow.Errorf("%s has no units: add a row `force %[1]s GROUP`", b.seat(side))
		}
	}
	for _, row := range s.section.Rows {
		if row.Word(0) == "support" {
			from, _ := row.Int(2, 1, mostTurns) // it has been read
			if err := scenario.VetTurn(row, from, s.Turns); err != nil {
				return err
			}
		}
	}
	for i := range b.Units {
		if err := b.proofreadArrival(&b.Units[i]); err != nil {
			return err
		}
	}
	for _, side := range s.setUp {
		if err := b.proofreadSetUp(side); err != nil {
			return err
		}
	}
	return nil
}

func (b *Board) proofreadArrival(u *Unit) error {
	switch {
	case u.Arrives == Held:
		if !b.rules.exclusive.Calls(u.Counter) {
			return u.force.Errorf("no rule of this scenario would call %s onto the map: write `turn N at AREA` in place of `held`", u)
		}
	case u.Arrives > b.rules.Setup.Scenario.Turns:
		return scenario.VetTurn(*u.force, u.Arrives, b.rules.Setup.Scenario.Turns)
	case u.Area != nil && !slices.ContainsFunc(u.Area.Hexes(), func(h hex.Hex) bool { return b.Fits(u, h) }):
		return u.force.Errorf("%s could enter no hex %s: name other hexes", u, u.Area.Words)
	}
	return nil
}

// proofreadSetUp lays out a side's proposal, which a seat that is late must be able to accept.
func (b *Board) proofreadSetUp(side Side) error {
	units := b.deployable(side)
	if units == nil {
		return nil
	}
	b.propose(side)
	if left := slices.DeleteFunc(slices.Clone(units), func(u *Unit) bool { return u.Hex != hex.None }); len(left) > 0 {
		first := left[0].force
		left = slices.DeleteFunc(left, func(u *Unit) bool { return u.force.Line != first.Line })
		return first.Errorf("this area has no room for %s: make it larger, or its force smaller", roster.Many(left))
	}
	var refusal *engine.Refusal
	if errors.As(b.rules.exclusive.VetSetUp(b, side), &refusal) {
		return units[0].force.Errorf("the set-up proposed for %s breaks a rule: give its units other hexes. %s", b.seat(side), strings.TrimSuffix(refusal.Reason, "."))
	}
	return nil
}
