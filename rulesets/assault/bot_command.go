package assault

import (
	"slices"

	"github.com/umpire/umpire/rulesets/assault/kit"
)

// crossAttach finds a headquarters for the troops whose own is not in the game [4.C.4].
func (b *bot) crossAttach() {
	level := []kit.Level{kit.Battalion, kit.Company}[b.side.Index]
	hqs := b.own(func(u *Unit) bool { return u.Role == kit.HQ && u.Commands().Level == level })
	for _, u := range b.own(func(u *Unit) bool { return u.Rides == 0 && b.fights(u) }) {
		if slices.ContainsFunc(hqs, func(hq *Unit) bool { return b.isUnder(u, hq.Commands()) }) {
			continue
		}
		apart := func(hq *Unit) int {
			turns := b.force(hq).Turn - b.force(u).Turn
			return b.whereabouts(hq).Distance(b.whereabouts(u)) + 20*max(turns, -turns)
		}
		slices.SortStableFunc(hqs, func(x, y *Unit) int { return apart(x) - apart(y) })
		for _, hq := range hqs {
			if b.side.Soviet() && b.order("attach %s to %s", u.Company, hq.Commands()) || b.order("attach %s to %s", u, hq.Commands()) {
				break
			}
		}
	}
}

// setDiscipline keeps the staffs and observers from giving themselves away for a poor shot, and has the
// troops that lie in no ambush take one, since their fire adds up [14.B].
func (b *bot) setDiscipline() {
	// An observer's discipline also limits what it designates, so with guided projectiles it is left free.
	if quiet := b.own(func(u *Unit) bool {
		return u.isReal() && !b.fights(u) && u.Rounds != nil && u.Rides == 0 && !u.Designator
	}); quiet != nil {
		b.write("standing fire for %s odds 50", listed(quiet))
	}
	if attackers := b.own(func(u *Unit) bool { return b.fights(u) && u.Rides == 0 && !b.garrisons(u) }); attackers != nil {
		b.write("standing fire for %s odds 10", listed(attackers))
	}
}

// taskTOCs has each plan while the enemy is far, and execute once he is near [6.A].
func (b *bot) taskTOCs() {
	const contact = 8
	for _, u := range b.counters(b.side, func(u *Unit) bool { return u.Role == kit.TOC }) {
		pressed := slices.ContainsFunc(b.flock(u), func(led *Unit) bool { return b.clearance(led.Hex) <= contact })
		task := Commanding
		switch {
		case pressed && u.Saved > 2*u.Rating.Command:
			task = Executing
		case !pressed && u.Saved < u.Rating.Planning:
			task = Planning
		}
		if task != u.Task {
			b.order("toc %s %s", u, task)
		}
	}
}

// rallyCompanies spends points on those that have a fair chance [17.B].
func (b *bot) rallyCompanies() {
	const fair = 3
	for _, company := range grouped(b.own(func(u *Unit) bool { return b.inPlay(u) && b.morale(u) != Steady }), b.company) {
		if b.moraleLevel(b.company(company[0])) >= fair {
			b.order("rally %s", company[0])
		}
	}
}

// replaceHeadquarters brings back those that have troops left to command, from the cheapest and safest unit [4.C.3].
func (b *bot) replaceHeadquarters() {
	for hq := range b.army(b.side) {
		if hq.Role != kit.HQ || !hq.eliminated() || b.phasesLeft() <= 2 {
			continue
		}
		troops := b.own(func(u *Unit) bool { return u.Role == kit.Troops && b.inPlay(u) && b.isUnder(u, hq.Commands()) })
		if isSenior(hq) || len(troops) < 3 {
			// A letter can name only what its author had when he wrote it, so the new jeep waits.
			if b.order("replace %s", hq) {
				b.body(hq).Moved = true
			}
			continue
		}
		price := func(u *Unit) int { return u.Worth + len(b.foesOver(b.body(u).Hex)) }
		slices.SortStableFunc(troops, func(x, y *Unit) int { return price(x) - price(y) })
		for _, donor := range troops {
			if b.order("replace %s with %s", hq, donor) {
				break
			}
		}
	}
}

// returnDummies puts those that have been spotted back with the face-down units nearest to the enemy [10.F].
func (b *bot) returnDummies() {
	hosts := b.counters(b.side, func(u *Unit) bool { return u.isReal() && !u.Up })
	slices.SortStableFunc(hosts, func(x, y *Unit) int { return b.clearance(x.Hex) - b.clearance(y.Hex) })
	for u := range b.army(b.side) {
		if u.Lifted && len(hosts) > 0 && b.order("dummy %s %s", u, hosts[0].Hex) {
			hosts = append(hosts[1:], hosts[0])
		}
	}
}
