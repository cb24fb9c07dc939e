package mechwar

import (
	"slices"

	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// rally is a side's rally segment: its headquarters, from the top, and then its companies.
func (f *field) rally(side *kit.Side) {
	for _, class := range []kit.Class{kit.BrigadeHQ, kit.BattalionHQ} {
		for _, force := range f.Forces {
			if force.Side == side && f.commands(force, class) && f.Staffs[force.Index].Broken {
				f.rallyStaff(force)
			}
		}
	}
	for _, c := range f.Kit.Companies {
		if c.Force.Side == side && f.Companies[c.Index].Morale > 0 && f.fielded(c) {
			f.rallyCompany(c)
		}
	}
}

// fielded reports whether any of a company is on the map. Units that are off it are out of play [206.64].
func (b *Board) fielded(c *kit.Company) bool {
	return slices.ContainsFunc(b.units(c.Units), func(u *Unit) bool { return b.body(u).onMap() })
}

// superior returns the force whose headquarters rallies a company, or nil [18.66].
func (b *Board) superior(c *kit.Company) *kit.Force {
	if c.Force.HQ != 0 {
		return c.Force
	}
	return c.Force.Brigade
}

// gathered reports whether all of a company is with or next to its battalion's or its brigade's headquarters [18.64].
func (b *Board) gathered(c *kit.Company) bool {
	return slices.ContainsFunc([]*kit.Force{c.Force, c.Force.Brigade}, func(force *kit.Force) bool {
		return !slices.ContainsFunc(b.platoons(c), func(u *Unit) bool { return !b.beside(force, b.body(u)) })
	})
}

// rallyBar says why a company can never rally as things stand, whatever its command.
func (b *Board) rallyBar(c *kit.Company) *barrier {
	full := 0
	for _, id := range c.Units {
		full += b.Counter(id).Full
	}
	switch force := b.superior(c); {
	case 2*b.strengthOf(c) < full:
		return &barrier{"18.69", "it is below half strength"}
	case force == nil || !b.unit(force.HQ).onMap() || b.Staffs[force.Index].Value == 0:
		return &barrier{"18.76", "it has no headquarters that can rally it"}
	case b.Staffs[force.Index].Broken:
		return &barrier{"18.61", "its headquarters is broken"}
	case b.beyondRallying(c):
		return &barrier{"26.42", "it has neither a telephone nor a direct radio link with its headquarters"}
	}
	return nil
}

// rallyCompany makes a company's one attempt of the phase, if it may [18.6] [18.63].
func (f *field) rallyCompany(c *kit.Company) {
	side, state, gathered := c.Force.Side, &f.Companies[c.Index], f.gathered(c)
	if !gathered && state.Command != Rally {
		return
	}
	bar := f.rallyBar(c)
	switch {
	case bar != nil || gathered:
	case state.Rallies < 2:
		bar = &barrier{"18.6", "it has not yet had Rally in two command phases running"}
	case state.Hurt > 0 && f.clock()-state.Hurt <= len(phaseLetters):
		bar = &barrier{"18.62", "it has had losses within a game-turn"}
	}
	if bar != nil {
		f.confide(side, "%s cannot try to rally, since %s [%s].", c.Name, bar.what, bar.rule)
		return
	}
	force, modifier := f.superior(c), 0
	if gathered {
		modifier -= 2
	}
	if f.unit(force.HQ).Suppressed {
		modifier += 2 // [18.67]
	}
	if !f.test(side, c.Name+" tries to rally", modifier, f.Staffs[force.Index].Value) {
		return
	}
	if f.setMorale(c, state.Morale-1); state.Morale == 0 || state.Morale == 1 && state.Rallied { // [18.68]
		state.Basis, state.Losses, state.Rallied = f.strengthOf(c), 0, true
	}
	if state.Morale == 0 && state.Retiring {
		f.confide(side, "%s may be given any command again, and keeps %s until you do.", c.Name, state.Command)
	}
}

// test rolls a die against a headquarters' value.
func (f *field) test(side *kit.Side, trial string, modifier, value int) bool {
	die := f.rollMorale(side, 1)
	passes, outcome := die+modifier <= value, "fails"
	if passes {
		outcome = "passes"
	}
	f.tellMorale(side, "%s, die %d%s against %d: %s", trial, die, signed(modifier), value, outcome)
	return passes
}
