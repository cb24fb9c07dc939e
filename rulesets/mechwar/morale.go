package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// The morale states that have an effect [18.4] [18.5].
const (
	wavering = 2
	panicked = 3
)

// tellMorale tells of morale, which is a side's secret unless the game has it open [18.0].
func (f *field) tellMorale(side *kit.Side, format string, args ...any) {
	if f.Uses(kit.OptionOpenMorale) {
		f.announce(engine.Noted, side, nil, format, args...)
	} else {
		f.confide(side, format, args...)
	}
}

func (f *field) rollMorale(side *kit.Side, dice int) int {
	return f.rollFor(side, f.Uses(kit.OptionOpenMorale), dice)
}

// hasMorale reports whether a company is subject to morale [204.12] [208.16].
func hasMorale(c *kit.Company) bool { return !c.Independent && !c.Force.Side.Steady }

// checkMorale has a company check for what one of its units has just lost [18.11]. The result
// waits for the end of the phase [18.14].
func (f *field) checkMorale(u *Unit, lost int) {
	c := f.company(u)
	c.Losses, c.Hurt = c.Losses+lost, f.clock()
	if u.Strength == 0 {
		f.signalsOfLoss(u)
	}
	if !hasMorale(u.Company) || len(f.platoons(u.Company)) == 0 || f.rehearsing() {
		return
	}
	limits := f.MoraleColumns.Row(c.Basis)
	column := slices.IndexFunc(limits, func(most int) bool { return most >= c.Losses })
	if column < 0 {
		column = len(limits) - 1
	}
	if column += lost - 1; c.Rallied {
		column += 2 // [18.68]
	}
	if u.Company.Weakened {
		column++ // [205.24]
	}
	note := ""
	if f.cutOff(u.Company) {
		column, note = column+jammedShift[f.school(u.side())], " (cut off)" // [26.45]
	}
	column = max(0, min(column+u.side().MoraleShift, len(limits)-1))
	dice := f.rollMorale(u.side(), 2)
	rise := f.Morale.At(dice, column)
	c.Shaken += rise
	outcome := "steady"
	if rise > 0 {
		outcome = signed(rise)
	}
	f.tellMorale(u.side(), "%s checks morale, column %d%s, dice %d: %s", u.Company.Name, column+1, note, dice, outcome)
}

// endPhase lets the phase's morale checks take effect, on companies and then on their headquarters.
func (f *field) endPhase() {
	if f.play.Trial() {
		return
	}
	f.endAmbushes()
	f.signalsAfterPhase()
	for _, c := range f.Kit.Companies {
		state := &f.Companies[c.Index]
		f.setMorale(c, min(panicked, state.Morale+state.Shaken)) // [18.21]
		state.Shaken = 0
	}
	for _, force := range f.Forces {
		if staff := f.Staffs[force.Index]; f.commands(force, kit.BattalionHQ) && !staff.Passed && !staff.Broken && f.halfPanicked(force) { // [18.12]
			f.Staffs[force.Index].Passed = f.checkStaff(force) // [18.74]
		}
	}
}

// setMorale puts a company in a morale state.
func (f *field) setMorale(c *kit.Company, morale int) {
	state := &f.Companies[c.Index]
	if morale == state.Morale || !hasMorale(c) || len(f.platoons(c)) == 0 {
		return
	}
	state.Morale = morale
	f.tellMorale(c.Force.Side, "%s is now in morale state %d.", c.Name, morale)
	f.mendCommand(c)
}

// mendCommand replaces a command that morale no longer allows [18.15]: by the owner's standing
// order if that is allowed, or else by Overwatch, or else by Withdraw.
func (f *field) mendCommand(c *kit.Company) {
	side, platoons := c.Force.Side, f.platoons(c)
	if len(platoons) == 0 || f.mayPlot(c, f.Companies[c.Index].Command) == nil {
		return
	}
	choices := []Command{Overwatch, Withdraw}
	if f.Companies[c.Index].Morale == 0 {
		choices = slices.Insert(choices, 1, Bound)
	}
	for _, command := range []Command{Overwatch, Withdraw, Rally} {
		if f.orders(side).says("morale", platoons[0], string(command)) && (command != Rally || !f.cutOff(c)) { // [26.41]
			choices = slices.Insert(choices, 0, command)
		}
	}
	command := choices[slices.IndexFunc(choices, func(command Command) bool { return f.mayPlot(c, command) == nil })]
	f.give(c, command)
	f.confide(side, "%s goes on %s [18.15].", c.Name, command)
}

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
