package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// reliefShift is the columns of 18.9 by which each new headquarters is the worse [18.76].
const reliefShift = 4

// Staff is the state of a force's headquarters.
type Staff struct {
	// Value is 0 once Shift has taken it off the table.
	Value int `json:"value,omitzero"`
	Shift int `json:"shift,omitzero"`
	// Passed says that it has stood the check for its companies' morale.
	Passed bool `json:"passed,omitzero"`
	Broken bool `json:"broken,omitzero"`
}

// commands reports whether a force has a headquarters of some class in the game.
func (b *Board) commands(force *kit.Force, class kit.Class) bool {
	return force != nil && force.HQ != 0 && b.Counter(force.HQ).Class == class && b.unit(force.HQ).inGame()
}

// beside reports whether a counter is with or next to the headquarters of a force, which may be nil.
func (b *Board) beside(force *kit.Force, u *Unit) bool {
	return force != nil && force.HQ != 0 && b.unit(force.HQ).onMap() && u.onMap() && b.unit(force.HQ).Hex.Distance(u.Hex) <= 1
}

// rate rolls the value of a force's headquarters, in secret [18.71] [18.91].
func (f *field) rate(force *kit.Force) {
	staff := &f.Staffs[force.Index]
	column := force.Rating + staff.Shift
	if staff.Value = 0; column >= len(kit.RatingLetters) {
		f.confide(force.Side, "%s is off the table, and can rally nobody [18.76].", f.unit(force.HQ))
		return
	}
	die := f.rollFor(force.Side, false, 1)
	staff.Value = f.Headquarters.At(die, column)
	f.confide(force.Side, "%s, rating %c, die %d: value %d", f.unit(force.HQ), kit.RatingLetters[column], die, staff.Value)
}

// halfPanicked reports whether half or more of the companies that a battalion has left are in morale state 3.
func (b *Board) halfPanicked(force *kit.Force) bool {
	companies, worst := 0, 0
	for _, c := range force.Companies {
		if !c.Independent && b.strengthOf(c) > 0 {
			if companies++; b.Companies[c.Index].Morale == panicked {
				worst++
			}
		}
	}
	return worst > 0 && 2*worst >= companies
}

// checkStaff has a battalion's headquarters check its own morale [18.73].
func (f *field) checkStaff(force *kit.Force) {
	hq, staff, modifier := f.unit(force.HQ), &f.Staffs[force.Index], 0
	if f.beside(force.Brigade, hq) {
		modifier = -2 // [18.75]
	}
	if f.test(force.Side, hq.Name+" checks morale", modifier, staff.Value) {
		staff.Passed = staff.Passed || f.halfPanicked(force)
		return
	}
	f.breakStaff(force)
	for _, c := range force.Companies {
		f.setMorale(c, panicked)
	}
}

func (f *field) breakStaff(force *kit.Force) {
	hq := f.unit(force.HQ)
	f.Staffs[force.Index].Broken = true
	f.tellMorale(force.Side, "%s is broken.", hq)
	f.mendCommand(hq.Company)
}

// atWork reports whether a headquarters' command lets it rally or be rallied [18.85].
func (b *Board) atWork(hq *Unit) bool {
	return hq.onMap() && (b.command(hq) == Overwatch || b.command(hq) == Rally)
}

// rallyStaff tries to rally a broken headquarters: a battalion's by its brigade's [18.8], and
// any other by itself [18.81] [18.82].
func (f *field) rallyStaff(force *kit.Force) {
	hq, by := f.unit(force.HQ), force
	value := f.Staffs[force.Index].Value
	switch {
	case !f.atWork(hq):
		return
	case hq.Class == kit.BrigadeHQ:
	case force.Brigade == nil:
		value -= 2
	case f.beside(force.Brigade, hq) && f.atWork(f.unit(force.Brigade.HQ)) && !f.Staffs[force.Brigade.Index].Broken:
		by, value = force.Brigade, f.Staffs[force.Brigade.Index].Value
	default:
		return
	}
	trial, modifier := hq.Name+" tries to rally", 0
	if by != force {
		trial = f.unit(by.HQ).Name + " tries to rally " + hq.Name // [18.13]
	}
	if f.unit(by.HQ).Suppressed {
		modifier = 2 // [18.87]
	}
	switch {
	case value <= 0:
		f.confide(force.Side, "%s has no chance to rally [18.82].", hq)
	case f.test(force.Side, trial, modifier, value):
		f.Staffs[force.Index].Broken = false
	case by != force:
		f.breakStaff(by)
		for _, battalion := range f.Forces {
			if battalion.Brigade == by && f.commands(battalion, kit.BattalionHQ) && !f.Staffs[battalion.Index].Broken {
				f.checkStaff(battalion)
			}
		}
	}
}

// relieve replaces a headquarters that has been destroyed, if it has anyone left to join [18.76]
// [18.86]. Unless its owner has said, that is the unit furthest from the enemy.
func (f *field) relieve(hq *Unit) {
	force := hq.Force
	hosts := f.counters(force.Side, func(u *Unit) bool { return u.isReal() && u.Force == force })
	if staffs := f.counters(force.Side, func(u *Unit) bool { return u.IsHQ() && u.Force.Brigade == force }); staffs != nil {
		hosts = staffs
	}
	if hosts == nil || f.rehearsing() {
		return
	}
	safety := func(u *Unit) int {
		if f.engaged(u) {
			return 0
		}
		return u.Hex.Distance(f.threatTo(u))
	}
	slices.SortStableFunc(hosts, func(x, y *Unit) int { return safety(y) - safety(x) })
	o, _ := f.orders(force.Side).first("relief", hq)
	host := hosts[0]
	for _, word := range slices.Backward(o.Units("with")) {
		if i := slices.IndexFunc(hosts, func(u *Unit) bool { return f.among([]string{word}, u) }); i >= 0 {
			host = hosts[i]
		}
	}
	// It has had its move, and is as broken as the last was [18.84].
	hq.Hex, hq.Strength, hq.Began, hq.Halted, hq.Changed = host.Hex, 1, host.Hex, true, true
	hq.Known.Hex, hq.Known.Strength = hex.None, 1
	f.announceCounter(hq, "is added in")
	f.confide(force.Side, "%s is replaced, and joins %s in %s [18.76].", hq, host, hq.Hex)
	f.Staffs[force.Index].Shift += reliefShift
	f.rate(force)
	f.lookAfter([]*Unit{hq})
}
