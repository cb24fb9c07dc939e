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
