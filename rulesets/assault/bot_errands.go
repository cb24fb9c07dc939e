package assault

import (
	"slices"

	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// errand is what a counter is about.
type errand struct {
	intent intent
	goal   hex.Hex
	// leash is how near to the goal is near enough, and pull what each hex nearer is worth until then.
	leash, pull int
	// overwatch says that it is to fire on the goal from beyond the reach of the infantry there.
	overwatch bool
}

// What a hex of progress is worth: to move up under cover, to get somewhere first, and to attack.
const (
	stroll = 18
	race   = 40
	rush   = 70
)

type intent int

const (
	toHold intent = iota
	toTake
	toLeave
	toFollow
)

// fights reports whether a counter belongs in the firing line.
func (b *bot) fights(u *Unit) bool { return b.fighters[u.ID-1] }

// garrisons reports whether it began the game on the map, with ground to defend.
func (b *bot) garrisons(u *Unit) bool {
	return b.force(u) != nil && b.force(u).Turn == 0 && slices.ContainsFunc(b.Objectives, func(o kit.Objective) bool { return o.Holder == b.side })
}

// scouts reports whether it goes ahead to look.
func scouts(u *Unit) bool { return u.Recon || !u.isReal() }

// teams parts the counters into those that act together, in the order in which they should: scouts,
// the companies that are nearest to the enemy, and then those that follow them.
func (b *bot) teams() [][]*Unit {
	type bond struct {
		company *kit.Formation
		force   *kit.Force
		alone   kit.UnitID
	}
	teams := grouped(b.own(func(u *Unit) bool { return u.Rides == 0 }), func(u *Unit) bond {
		if force := b.force(u); b.fights(u) && force != nil && force.Turn > 0 {
			return bond{company: b.company(u), force: force}
		}
		return bond{alone: u.ID}
	})
	rank := func(team []*Unit) int {
		u := team[0]
		return raised(!scouts(u))*1000 + raised(!b.fights(u) && !scouts(u))*1000 + min(999, b.clearance(b.whereabouts(u)))
	}
	slices.SortStableFunc(teams, func(x, y []*Unit) int { return rank(x) - rank(y) })
	return teams
}

// shareOutErrands sends each team where it is most wanted. Infantry on foot has errands of its own.
func (b *bot) shareOutErrands() {
	b.errands = map[kit.UnitID]errand{}
	teams, sent := b.teams(), make([]int, len(b.Objectives))
	// The order of battle, unlike the order of moving, is the same from phase to phase.
	slices.SortFunc(teams, func(x, y []*Unit) int { return int(x[0].ID - y[0].ID) })
	for _, team := range teams {
		if !b.fights(team[0]) {
			continue
		}
		for _, part := range grouped(team, func(u *Unit) kit.UnitID { return u.ID * kit.UnitID(raised(!u.IsVehicle())) }) {
			e := b.chooseErrand(part, sent)
			for _, u := range part {
				b.errands[u.ID] = e
			}
		}
	}
	b.standOff()
	clear(sent)
	for _, team := range teams {
		if u := team[0]; scouts(u) && !b.garrisons(u) {
			const standOff = 3
			e := b.chooseErrand(team, sent)
			if b.occupies(b.side.Enemy, e.goal) {
				e.leash = standOff
			}
			b.errands[u.ID] = e
		}
	}
}

// standOff keeps vehicles from driving at infantry in cover while there is time to shoot it out. If that
// has yet to be spotted, the nearest carrier goes on, to make it show itself.
func (b *bot) standOff() {
	const lastPhases, reach = 5, 7
	attackers := b.own(func(u *Unit) bool { return u.IsVehicle() && b.errands[u.ID].intent == toTake && !b.garrisons(u) })
	for _, alike := range grouped(attackers, func(u *Unit) hex.Hex { return b.errands[u.ID].goal }) {
		goal := b.errands[alike[0].ID].goal
		infantry := lists.Where(b.foes, func(f *foe) bool { return f.hex == goal && f.Kind == "infantry" && f.sheltered() })
		if infantry == nil || b.phasesLeft() <= lastPhases {
			continue
		}
		point, _ := foremost(alike, func(u *Unit) int { return 10*steps(b.passengers(u)) - b.whereabouts(u).Distance(goal) })
		watched := b.counters(b.side, func(u *Unit) bool { return u.isReal() && u.Hex.Distance(goal) <= 1 }) != nil
		for _, u := range alike {
			if u != point || infantry[0].up || watched {
				b.errands[u.ID] = errand{intent: toTake, goal: goal, leash: reach, pull: race, overwatch: true}
			}
		}
	}
}

// phasesTo returns about how many movement phases a unit needs to reach a hex.
func (b *bot) phasesTo(u *Unit, h hex.Hex) int {
	const hexesInAPhase = 5
	distance := b.whereabouts(u).Distance(h)
	if !u.IsVehicle() {
		return 2 * distance
	}
	return (distance + hexesInAPhase - 1) / hexesInAPhase
}

// holds reports whether the bot has an objective, and no enemy counter is in it.
func (b *bot) holds(i int) bool {
	return b.Claims[i].Holder == holderOf(b.side) && !slices.ContainsFunc(b.foes, func(f *foe) bool { return b.Objectives[i].Contains(f.hex) })
}

// opposition returns the worth of the enemy within some distance of a hex.
func (b *bot) opposition(h hex.Hex, within int) (sum int) {
	for _, f := range b.foes {
		if f.hex.Distance(h) <= within {
			sum += f.stake * f.credence / 100
		}
	}
	return sum
}

// chooseErrand picks an objective for a team, or else the far edge. sent has the worth that has gone to each.
func (b *bot) chooseErrand(team []*Unit, sent []int) errand {
	lead, stake := team[0], 0
	for _, u := range team {
		stake += b.postureOf(u).stake
	}
	at, chosen, most := b.whereabouts(lead), -1, 0
	garrison := b.garrisons(lead)
	for i, o := range b.Objectives {
		h := at.Nearest(o.Hexes())
		want := 6 * o.Points
		switch {
		case b.phasesTo(lead, h) > b.phasesLeft():
			continue
		case garrison: // it leaves its post only for one that is near, and lost
			want = want * 8 / (at.Distance(h) + 2) / (2 - raised(b.holds(i)))
		case b.holds(i) && b.opposition(h, longestShot-4) == 0:
			want /= 12
		case sent[i] > (4-3*raised(b.holds(i)))*b.opposition(h, 4):
			want /= 2
		}
		if !garrison && !b.holds(i) { // the weakest place first
			const platoon = 6 * victoryPoint
			want = 3 * want * platoon / (platoon + 4*b.opposition(o.Middle(), 1) + b.opposition(h, 4)/2)
		}
		if want = want * 100 / (at.Distance(h) + 10); want > most {
			chosen, most = i, want
		}
	}
	if e, gain := b.wayOut(team); !garrison && gain > most {
		return e
	}
	if chosen < 0 {
		return b.roam(lead, garrison)
	}
	sent[chosen] += stake
	return b.errandTo(chosen, lead)
}

// wayOut returns the errand of leaving by the enemy's edge, and how much a team should want it.
func (b *bot) wayOut(team []*Unit) (errand, int) {
	lead, points := team[0], 0
	at := b.whereabouts(lead)
	edge := hex.At(b.side.Enemy.Home, at.Row())
	for _, u := range team {
		points += b.exitPoints(u)
	}
	spare := b.phasesLeft() - b.phasesTo(lead, edge)
	if spare < 0 || points == 0 {
		return errand{}, 0
	}
	// While there is time, it is of more use on the map.
	want := 24 * points * 100 / (at.Distance(edge) + 10) / (2 + max(0, spare-1)*max(0, spare-1))
	return errand{intent: toLeave, goal: edge, pull: race + (rush-race)*raised(spare <= 2)}, want
}

// exitPoints returns what a counter would score by leaving.
func (b *bot) exitPoints(u *Unit) int {
	return b.side.Exit * steps(lists.Where(append(b.passengers(u), u), func(u *Unit) bool { return u.isReal() && u.Class != kit.Soft }))
}

// roam is the errand of a unit that has no ground to make for: to seek out the enemy, unless it has a post.
func (b *bot) roam(u *Unit, garrison bool) errand {
	at := b.whereabouts(u)
	if enemies := b.positions(b.side.Enemy); enemies != nil && !garrison {
		return errand{intent: toTake, goal: at.Nearest(enemies), leash: 3, pull: stroll}
	}
	return errand{goal: at, leash: 2, pull: stroll}
}

func (b *bot) errandTo(objective int, u *Unit) errand {
	o, at := b.Objectives[objective], b.whereabouts(u)
	if b.holds(objective) {
		return errand{goal: at.Nearest(o.Hexes()), leash: 4 * raised(u.IsVehicle()), pull: stroll}
	}
	hexes := lists.Where(b.positions(b.side.Enemy), o.Contains)
	if hexes == nil {
		hexes = []hex.Hex{o.Middle()}
	}
	goal := at.Nearest(hexes)
	e := errand{intent: toTake, goal: goal, pull: stroll}
	switch {
	case b.garrisons(u) && b.phasesLeft() > b.phasesTo(u, goal)+3: // it covers the place with fire, and goes in at the last
		e.leash = 4
	case b.phasesLeft() <= 2 && b.opposition(goal, 2) > 0 && at.Distance(goal) > snapRange: // it is too late
	case b.phasesLeft() < b.Turns+3+max(2, b.phasesTo(u, goal)):
		// All go in together, after the first turns, so that the enemy cannot take them one by one.
		e.pull = rush
	case b.opposition(goal, 6) == 0:
		e.pull = race
	}
	return e
}

// errandOf returns a counter's. Those that follow the others are given theirs when the others have moved.
func (b *bot) errandOf(u *Unit) errand {
	if e, given := b.errands[u.ID]; given {
		if riders := b.ridersOf(u); riders != nil && b.wantsRide(riders, e) {
			return errand{intent: toFollow, goal: riders.Hex, pull: e.pull}
		}
		return e
	}
	at := b.whereabouts(u)
	e := errand{intent: toFollow, goal: at, leash: 2, pull: stroll}
	if b.garrisons(u) && !b.isHQ(u) || !u.isReal() {
		e.intent = toHold
		return e
	}
	led := b.flock(u)
	if led == nil {
		return e
	}
	middle, _ := foremost(led, func(x *Unit) (n int) {
		for _, y := range led {
			n -= x.Hex.Distance(y.Hex)
		}
		return n
	})
	e.goal = middle.Hex
	switch gun := b.gunCarried(u); {
	case gun != nil:
		e.leash = gun.Gun.Range / 3
	case b.garrisons(u):
		e.leash = 6
	case u.Role == kit.TOC:
		e.leash = longestShot - 4
	}
	if out := b.errands[middle.ID]; out.intent == toLeave && b.exitPoints(u) > 0 {
		return out
	}
	return e
}

// flock lists the fighting counters on the map that a unit commands or supports: its own formation's, or else all.
func (b *bot) flock(u *Unit) []*Unit {
	all := b.counters(b.side, b.fights)
	for f := b.superior(u); f != nil; f = b.above(f) {
		if under := lists.Where(all, func(other *Unit) bool { return b.isUnder(other, f) }); under != nil {
			return under
		}
	}
	return all
}

// roadmapKey is what the way to a goal depends on.
type roadmapKey struct {
	goal       hex.Hex
	mobility   kit.Mobility
	amphibious bool
}

// peril returns what it adds to the way that a hex lies under the guns of enemies in cover.
func (b *bot) peril(h hex.Hex) int {
	if b.perils == nil {
		b.perils = make([]int, b.Map.Size())
		for _, f := range lists.Where(b.foes, func(f *foe) bool { return f.sheltered() }) {
			reach := snapRange * (1 + raised(f.IsVehicle()))
			for i := range b.perils {
				if at := b.Map.Hex(i); f.hex.Distance(at) <= reach && b.sees(eye{Hex: f.hex}, at) {
					b.perils[i] += f.menace
				}
			}
		}
	}
	return int(chart.WholeMP) * min(b.perils[b.Map.Index(h)], 150) / 100
}

// roadmap returns how far each hex is from the goal of an errand, in about the hexes of open ground.
// A road counts as open ground, so that one measure serves both formations.
func (b *bot) roadmap(u *Unit, e errand) func(hex.Hex) int {
	key, goals := roadmapKey{e.goal, u.Mobility, u.Amphibious}, []hex.Hex{e.goal}
	const near = 6
	if at := b.whereabouts(u); !u.IsVehicle() || (e.overwatch || e.intent == toHold || e.intent == toFollow) && at.Distance(e.goal) <= e.leash+near {
		return e.goal.Distance
	}
	if e.intent == toLeave {
		key.goal, goals = hex.None, lists.Where(b.Map.Edge(), func(h hex.Hex) bool { return h.Column() == e.goal.Column() })
	}
	reach := b.roadmaps[key]
	if reach == nil {
		reach = b.Map.Search(hex.Unlimited, func(to hex.Hex, back hex.Direction, from hex.Hex) (int, bool) {
			t, _ := b.toll(u.Type, from, back.Opposite(), to, true)
			return int(max(t.mp, chart.WholeMP)) + b.peril(to), t.barredBy == nil
		}, goals...)
		b.roadmaps[key] = reach
	}
	return func(h hex.Hex) int {
		if cost, reached := reach.Cost(h); reached {
			return cost / int(chart.WholeMP)
		}
		return 3 * h.Distance(e.goal)
	}
}
