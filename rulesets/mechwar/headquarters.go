package mechwar

import (
	"fmt"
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

// commands reports whether a force has a headquarters of some class on the map.
func (b *Board) commands(force *kit.Force, class kit.Class) bool {
	return force != nil && force.HQ != 0 && b.Counter(force.HQ).Class == class && b.unit(force.HQ).onMap()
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

// halfPanicked reports whether half or more of the companies that a battalion has on the map are in morale state 3.
func (b *Board) halfPanicked(force *kit.Force) bool {
	companies, worst := 0, 0
	for _, c := range force.Companies {
		if !c.Independent && b.fielded(c) {
			if companies++; b.Companies[c.Index].Morale == panicked {
				worst++
			}
		}
	}
	return worst > 0 && 2*worst >= companies
}

// checkStaff has a battalion's headquarters check its own morale [18.73], and reports whether it passed.
func (f *field) checkStaff(force *kit.Force) bool {
	hq, staff, modifier := f.unit(force.HQ), &f.Staffs[force.Index], 0
	if f.beside(force.Brigade, hq) {
		modifier = -2 // [18.75]
	}
	if f.test(force.Side, hq.Name+" checks morale", modifier, staff.Value) {
		return true
	}
	f.breakStaff(force)
	for _, c := range force.Companies {
		f.setMorale(c, panicked)
	}
	return false
}

func (f *field) breakStaff(force *kit.Force) {
	hq := f.unit(force.HQ)
	f.Staffs[force.Index].Broken = true
	f.tellMorale(force.Side, "%s is broken.", hq)
	f.mendCommand(hq.Company)
}

// atWork reports whether a headquarters' command lets it rally or be rallied [18.85].
func (b *Board) atWork(hq *Unit) bool { return b.command(hq) == Overwatch || b.command(hq) == Rally }

// rallier returns the force that tries to rally a broken headquarters, and the value to be rolled.
// That is a battalion's brigade if it is on the map [18.8], and otherwise its own [18.81] [18.82].
func (b *Board) rallier(force *kit.Force) (*kit.Force, int) {
	const unaided = 2
	switch value := b.Staffs[force.Index].Value; {
	case b.commands(force, kit.BrigadeHQ):
		return force, value
	case b.commands(force.Brigade, kit.BrigadeHQ):
		return force.Brigade, b.Staffs[force.Brigade.Index].Value
	default:
		return force, value - unaided
	}
}

// staffRallyBar says why no attempt can be made to rally a broken headquarters, if none can.
func (b *Board) staffRallyBar(force *kit.Force) *barrier {
	by, value := b.rallier(force)
	switch hq, chief := b.unit(force.HQ), b.unit(by.HQ); {
	case b.Staffs[by.Index].Value == 0:
		return &barrier{"18.76", chief.Name + " is off the table"}
	case value <= 0:
		return &barrier{"18.82", "its value is too low for it to rally alone"}
	case !b.atWork(hq):
		return &barrier{"18.85", fmt.Sprintf("it is under %s and needs Rally", b.command(hq))}
	case by == force:
		return nil
	case !b.beside(by, hq):
		return &barrier{"18.8", "it is not with or next to " + chief.Name}
	case b.Staffs[by.Index].Broken:
		return &barrier{"18.81", chief.Name + " is broken"}
	case !b.atWork(chief):
		return &barrier{"18.85", fmt.Sprintf("%s is under %s and needs Overwatch or Rally", chief, b.command(chief))}
	}
	return nil
}

// rallyStaff tries to rally a broken headquarters. A brigade's that fails to is broken itself [18.8].
func (f *field) rallyStaff(force *kit.Force) {
	hq := f.unit(force.HQ)
	if bar := f.staffRallyBar(force); bar != nil {
		f.confide(force.Side, "%s cannot try to rally, since %s [%s].", hq, bar.what, bar.rule)
		return
	}
	by, value := f.rallier(force)
	trial, modifier := hq.Name+" tries to rally", 0
	if by != force {
		trial = f.unit(by.HQ).Name + " tries to rally " + hq.Name // [18.13]
	}
	if f.unit(by.HQ).Suppressed {
		modifier = 2 // [18.87]
	}
	switch {
	case f.test(force.Side, trial, modifier, value):
		f.Staffs[force.Index].Broken = false
		f.tellMorale(force.Side, "%s is no longer broken.", hq)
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
// [18.86]. It is as broken as the last was [18.84].
func (f *field) relieve(hq *Unit) {
	if f.rehearsing() {
		return
	}
	force := hq.Force
	switch host := f.hostFor(hq); {
	case host != nil:
		// It has had its move.
		hq.Hex, hq.Strength, hq.Began, hq.Halted, hq.Changed = host.Hex, 1, host.Hex, true, true
		f.announceCounter(hq, "is added in")
		f.confide(force.Side, "%s is replaced, and joins %s in %s [18.76].", hq, host, hq.Hex)
	case slices.ContainsFunc(f.units(force.Units), func(u *Unit) bool { return u.isReal() && u.waiting() }):
		hq.Strength, hq.Halted = 1, true
		f.confide(force.Side, "%s is replaced, and waits to enter with the rest of %s [18.76].", hq, force.Name)
	default:
		return
	}
	hq.Known.Hex, hq.Known.Strength = hex.None, 1
	f.Staffs[force.Index].Shift += reliefShift
	f.rate(force)
	f.lookAfter([]*Unit{hq})
}

// hostFor returns the unit that a new headquarters joins, or nil. Unless its owner has said, that
// is the one furthest from the enemy.
func (f *field) hostFor(hq *Unit) *Unit {
	force := hq.Force
	hosts := f.counters(force.Side, func(u *Unit) bool { return u.isReal() && u.Force == force })
	if staffs := f.counters(force.Side, func(u *Unit) bool { return u.IsHQ() && u.Force.Brigade == force }); staffs != nil {
		hosts = staffs
	}
	if hosts == nil {
		return nil
	}
	safety := func(u *Unit) int {
		if f.engaged(u) {
			return 0
		}
		return u.Hex.Distance(f.threatTo(u))
	}
	slices.SortStableFunc(hosts, func(x, y *Unit) int { return safety(y) - safety(x) })
	o, _ := f.orders(force.Side).first("relief", hq)
	for _, word := range o.Units("with") {
		if i := slices.IndexFunc(hosts, func(u *Unit) bool { return f.among([]string{word}, u) }); i >= 0 {
			return hosts[i]
		}
	}
	return hosts[0]
}
