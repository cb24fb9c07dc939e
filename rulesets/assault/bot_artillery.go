package assault

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// plotter writes one fire plot, and keeps its lines so that each is judged below the others.
type plotter struct {
	*bot
	above []orders.Order
}

// plot writes a line for a gun if it would be accepted, and assumes its plan.
func (p *plotter) plot(gun *kit.Battery, format string, args ...any) bool {
	text := "plot " + gun.Name + " " + fmt.Sprintf(format, args...)
	o, err := grammar().Parse(text)
	if err != nil || p.vetPlot(p.side, p.above, o) != nil {
		return false
	}
	p.above, p.lines = append(p.above, o), append(p.lines, text)
	if o.Has("emplace") {
		p.unit(gun.Unit.ID).Deployed = true
	} else if plan, _, err := p.readPlan(gun, o); err == nil && p.Turn > 0 {
		p.Guns[gun.Index].Plans = p.Guns[gun.Index].Plans.With(plan)
	}
	return true
}

// writeTimetable shells the objectives in turn while the attack comes up, and lifts before it
// arrives. A gun that has its own observer stays on call [21].
func (b *bot) writeTimetable() {
	var hexes []hex.Hex
	for i, o := range b.Objectives {
		if !b.holds(i) {
			hexes = append(hexes, hex.At(b.side.Home, o.Middle().Row()).Nearest(o.Hexes()))
		}
	}
	if !b.writesTimetable(b.side) || hexes == nil {
		return
	}
	p := &plotter{bot: b}
	for i, gun := range lists.Where(b.gunsOf(b.side), func(gun *kit.Battery) bool { return gun.Unit == nil && gun.OP == nil }) {
		const hexesInATurn = 8
		h := hexes[i%len(hexes)]
		if p.plot(gun, "%s max turn %d", h, gun.Ready) {
			p.plot(gun, "none turn %d", gun.Ready+max(1, h.Distance(hex.At(b.side.Home, h.Row()))/hexesInATurn))
		}
	}
}

// callFire writes the plot for the next artillery phase [19.B].
func (b *bot) callFire() {
	p := &plotter{bot: b}
	for _, gun := range b.gunsOf(b.side) {
		if gun.Unit == nil || b.unit(gun.Unit.ID).Deployed {
			p.direct(gun)
		} else if u := b.unit(gun.Unit.ID); u.onMap() && (b.inPosition(u) || !u.IsVehicle()) {
			p.plot(gun, "emplace")
		}
	}
}

// direct gives a gun its best mission, unless the one that it has is nearly as good, and stops fire that does no good.
func (p *plotter) direct(gun *kit.Battery) {
	const leastWorth = 15
	g, now, kept := &p.Guns[gun.Index], p.plotTurn(), 0
	if latest := inForce(g.Plans, p.Turns); latest.Missions != nil {
		m := latest.Missions[0]
		m.Max = m.Max && latest.Turn >= now
		kept = p.missionWorth(gun, m, max(0, latest.Turn-now))
	}
	if firing := g.planFor(now).Missions; firing != nil && p.endangers(firing[0].Hex, 0) || kept <= 0 && inForce(g.Plans, p.Turns).Missions != nil {
		p.plot(gun, "none")
		kept = 0
	}
	best, most := Mission{}, max(leastWorth, 2*kept)
	for _, h := range slices.Compact(p.positions(p.side.Enemy)) {
		observer, delay := p.observer(gun, h)
		if observer == nil || now+delay > p.Turns || p.mayServe(gun, []Mission{{Hex: h}}, now) != nil {
			continue
		}
		for _, m := range p.missionsOn(gun, h) {
			if worth := p.missionWorth(gun, m, delay); worth > most {
				best, most = m, worth
			}
		}
	}
	if best.Hex == hex.None {
		return
	}
	words := shellWords[best.Shell]
	if best.Max {
		words += " max"
	}
	if victim := p.pinnedBy(best.Hex); best.Shell.isSmoke() && victim != nil {
		words += " facing " + victim.Hex.String()
	}
	p.plot(gun, "%s %s", best.Hex, words)
}

// missionsOn lists those that a gun could fire on a hex. The maximum rate is kept for a target that has been seen, or for the end.
func (b *bot) missionsOn(gun *kit.Battery, h hex.Hex) []Mission {
	sure := b.plotTurn()+3 >= b.Turns || slices.ContainsFunc(b.foes, func(f *foe) bool { return f.hex == h && f.credence > 50 && f.sheltered() })
	missions := []Mission{{Hex: h, Max: sure && !b.Guns[gun.Index].Maxed}}
	if gun.ICM > 0 && !b.Ground(h).NoICM {
		missions[0].Shell = ICM
	}
	for _, smoke := range []Shell{Incendiary, Chemical} {
		if b.screens(gun, smoke) > 0 && b.Wind.Speed != kit.Strong {
			missions = append(missions, Mission{Hex: h, Shell: smoke})
		}
	}
	if gun.Guided && b.Uses(kit.OptionGuided) {
		missions = append(missions, Mission{Hex: h, Shell: Guided})
	}
	return missions
}

// weightOf returns the fire value of a mission.
func (b *bot) weightOf(gun *kit.Battery, m Mission) int {
	value := gun.Value * b.gunSteps(gun)
	switch m.Shell {
	case Incendiary:
		return phosphorusValue * b.screens(gun, Incendiary)
	case Chemical:
		return 0
	case ICM:
		value *= gun.ICM
	default:
	}
	if m.Max {
		value *= gun.Max
	}
	return value
}

// missionWorth returns what a mission should do when it comes, some turns after the next artillery phase.
func (b *bot) missionWorth(gun *kit.Battery, m Mission, delay int) (worth int) {
	if b.endangers(m.Hex, delay) {
		return 0
	}
	for _, f := range b.foes {
		if m.Shell == Guided && f.Class == kit.AFV && f.up && f.hex.Distance(m.Hex) < guidedReach && b.designates(f.hex) {
			return f.stake * 2 / 3
		}
		if f.hex != m.Hex {
			continue
		}
		harm := b.shellCost(b.weightOf(gun, m), &f.posture)
		switch screens := m.Shell == Incendiary || m.Shell == Chemical && !f.Thermal; {
		case screens && b.pinnedBy(f.hex) != nil:
			harm += f.stake / 4
		case m.Shell == Incendiary: // it hides the target from direct fire too
			harm /= 2
		}
		if slices.ContainsFunc(b.Objectives, func(o kit.Objective) bool { return o.Contains(f.hex) }) { // it has to stay, and has to be shifted
			harm *= 2
		}
		// One that has not gone to ground will hardly wait for the shells.
		if !f.sheltered() {
			harm /= 2 + 2*delay
		}
		worth += harm * f.credence / 100
	}
	return worth * 4 / (4 + delay)
}

func (b *bot) designates(h hex.Hex) bool {
	return b.own(func(u *Unit) bool { return u.Designator && b.inPlay(u) && b.sees(eye{Hex: b.body(u).Hex}, h) }) != nil
}

// pinnedBy returns an attacking unit that the enemy in a hex outshoots, or nil.
func (b *bot) pinnedBy(h hex.Hex) *Unit {
	for _, u := range b.counters(b.side, func(u *Unit) bool { return b.errands[u.ID].intent == toTake && u.isReal() && u.Hex != h }) {
		p := b.postureOf(u)
		if slices.ContainsFunc(b.foesOver(u.Hex), func(f *foe) bool {
			return f.hex == h && f.up && b.punch(&f.posture, &p, true) > 2*b.punch(&p, &f.posture, true)
		}) {
			return u
		}
	}
	return nil
}

// endangers reports whether fire on a hex, after some delay, would fall on the bot's own units or bar their goal.
func (b *bot) endangers(h hex.Hex, delay int) bool {
	return b.counters(b.side, func(u *Unit) bool {
		e := b.errands[u.ID]
		return u.isReal() && (u.Hex == h || b.fights(u) && e.intent == toTake && e.goal.Distance(h) <= 1 && u.Hex.Distance(h) <= 2+2*delay)
	}) != nil
}

// gunCarried returns the indirect fire unit that a counter is or carries, or nil.
func (b *bot) gunCarried(u *Unit) *Unit {
	return append(lists.Where(append(b.passengers(u), u), func(part *Unit) bool { return part.Gun != nil }), nil)[0]
}

// overrun is how near the enemy may come to a gun before it moves.
const overrun = 3

// inPosition reports whether a gun has the enemy well in range, and is out of his sight.
func (b *bot) inPosition(gun *Unit) bool {
	at := b.body(gun).Hex
	return at != hex.None && b.foesOver(at) == nil && between(b.clearance(at), overrun+1, gun.Gun.Range*2/3)
}

// tendGun gives a gun or its truck the orders that it needs to come into action or go out of it.
// It reports whether the counter is then to stay where it is.
func (b *bot) tendGun(u *Unit) bool {
	gun := b.gunCarried(u)
	switch {
	case gun == nil:
		riders := b.ridersOf(u)
		return riders != nil && riders.Gun != nil && riders.Hex == u.Hex
	case gun.Rides != 0:
		return b.inPosition(gun) && b.order("dismount %s", gun)
	case gun.Deployed:
		distance := b.clearance(gun.Hex)
		outranged := len(b.foes) > 0 && distance > gun.Gun.Range && b.force(gun).Turn > 0
		if gun.IsVehicle() && b.Phase.isSecondMove() && (outranged || distance <= overrun) {
			b.order("limber %s", gun)
		}
		return true
	}
	return b.inPosition(gun)
}
