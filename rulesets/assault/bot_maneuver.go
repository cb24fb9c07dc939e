package assault

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// What a move must gain to be worth making, and what an operations point is taken to be worth.
const (
	inertia    = 12
	pointPrice = 15
)

// ambushPrice is what a garrison gives up by leaving cover: its opportunity fire, and the phase that it needs to get back [15.A] [7.G].
const ambushPrice = 3 * victoryPoint

// course is one counter's use of a movement phase.
type course struct {
	worth int
	// path is nil if it stays. watch is the hex that it then faces, if it turns or takes cover.
	path          []hex.Hex
	watch         hex.Hex
	covers, exits bool
}

// maneuver gives a team its orders: transport, formation, and then each counter's move.
func (b *bot) maneuver(team []*Unit) {
	team = lists.Where(team, func(u *Unit) bool {
		return u.inGame() && u.Rides == 0 && b.morale(u) != Broken && (u.onMap() || b.mayMove(u) == nil) && !b.tendGun(u)
	})
	for _, u := range team {
		team = append(team, b.changeSeats(u)...)
	}
	team = lists.Where(team, func(u *Unit) bool { return u.Rides == 0 && idle(u) == nil })
	if team == nil {
		return
	}
	// The foremost go first, since nobody can pass them on a road [9.A].
	slices.SortStableFunc(team, func(x, y *Unit) int {
		goal := b.errandOf(team[0]).goal
		return b.whereabouts(x).Distance(goal) - b.whereabouts(y).Distance(goal)
	})
	if b.side.Soviet() {
		for _, alike := range grouped(team, func(u *Unit) bool { return u.Combat }) {
			b.chooseFormation(alike)
		}
		b.drill(team)
	}
	for _, u := range team {
		if !b.side.Soviet() {
			b.chooseFormation([]*Unit{u})
		}
		if u.inGame() && idle(u) == nil {
			b.proceed(u)
		}
	}
}

// affords reports whether there are points for some orders to some units.
func (b *bot) affords(units []*Unit, orders int) bool {
	purse, met := b.Purse, true
	if units = lists.Where(units, func(u *Unit) bool { return !b.exempt(u) }); units == nil {
		return true
	}
	charge := b.chargeFor("", "", units, beginnings(units)...)
	for i := 0; i < orders && met; i++ {
		purse, met = purse.with(charge)
	}
	return met
}

// leader returns a headquarters with which a unit could move for nothing, or nil [4.D.1].
func (b *bot) leader(u *Unit) *Unit {
	return append(b.counters(b.side, func(hq *Unit) bool {
		return hq != u && hq.Hex == u.Hex && hq.IsVehicle() && u.IsVehicle() && b.isHQ(hq) && b.mayMove(hq) == nil && b.morale(hq) == Steady
	}), nil)[0]
}

// chooseFormation changes that of some counters, all alike, if they could then do better.
func (b *bot) chooseFormation(units []*Unit) {
	combat := !units[0].Combat
	units = lists.Where(units, func(u *Unit) bool { return b.mayReform(u, combat) == nil })
	if units == nil {
		return
	}
	const shortMove = 3
	lead, e := units[0], b.errandOf(units[0])
	left, quiet := lead.Hex.Distance(e.goal)-e.leash, b.clearance(lead.Hex) > longestShot-4 && b.foesOver(lead.Hex) == nil
	switch {
	case !lead.isReal() && !b.garrisons(lead) && !lead.Cover: // it looks like the unit with which it came
		return
	case b.exempt(lead): // it changes for nothing, and so can march up to the last moment
		if combat == (left <= 0 || !quiet && (left <= shortMove || len(b.appraiserOf(lead).best(false, true).path) <= shortMove)) {
			b.order("formation %s %s", listed(units), formationWord(combat))
		}
		return
	case combat && quiet && (e.intent != toHold || left > 0), !combat && left <= 0:
		return
	}
	gain := 0
	for _, u := range slices.Compact([]*Unit{lead, units[len(units)/2]}) { // which speak for the rest
		a, led := b.appraiserOf(u), b.leader(u) != nil
		// To go back to march formation is to pay for two changes.
		gain += a.best(combat, !combat || led || b.affords(units, 2)).worth - a.best(!combat, combat || led || b.affords(units, 1)).worth -
			inertia - 3*pointPrice*raised(!combat)
	}
	if gain > 0 {
		b.order("formation %s %s", listed(units), formationWord(combat))
	}
}

// proceed has one counter take its best course that can be paid for.
func (b *bot) proceed(u *Unit) {
	a, hq := b.appraiserOf(u), b.leader(u)
	paid := !u.Combat || b.affords([]*Unit{u}, 1)
	c := a.best(u.Combat, paid || hq != nil)
	if c.path != nil || c.exits {
		// The headquarters comes along where that saves a point and is safe, or where there is no other way.
		thrifty := hq != nil && !b.exempt(u) && (u.Combat && hq.Combat || u.Escort != 0) && b.foesOver(last(lists.With([]hex.Hex{u.Hex}, c.path...))) == nil
		if thrifty && b.escort(u, hq, c) || b.send([]*Unit{u}, c) || hq != nil && b.escort(u, hq, c) {
			return
		}
		c = a.best(u.Combat, false)
	}
	switch {
	case !u.IsVehicle() && b.mayEntrench(u) == nil:
		b.order("entrench %s", u)
	case c.covers && (c.watch == hex.None || !b.order("cover %s facing %s", u, c.watch)):
		b.order("cover %s", u)
	}
}

func (b *bot) escort(u, hq *Unit, c course) bool {
	return (hq.Combat == u.Combat || b.order("formation %s %s", hq, formationWord(u.Combat))) && b.send([]*Unit{u, hq}, c)
}

func (b *bot) send(stack []*Unit, c course) bool {
	path := hex.Join(c.path, " ")
	if c.exits {
		return b.order("exit %s %s", listed(stack), path)
	}
	return c.watch != hex.None && b.order("move %s %s facing %s", listed(stack), path, c.watch) || b.order("move %s %s", listed(stack), path)
}

// watchFrom returns the hex to face from one: that of the foe that could do most harm, or else the nearest.
func (a *appraiser) watchFrom(h hex.Hex) hex.Hex {
	for _, foes := range [][]*foe{a.foesOver(h), a.foes} {
		if f, danger := foremost(foes, func(f *foe) int { return raised(f.hex != h) * f.menace * f.stake / (2 + f.hex.Distance(h)) }); danger > 0 {
			return f.hex
		}
	}
	return hex.At(a.side.Enemy.Home, h.Row()%a.Map.Rows+1)
}

// best returns the counter's best course in a formation. It stays in its hex unless it is mobile.
func (a *appraiser) best(combat, mobile bool) course {
	u := a.u
	best := course{worth: -hex.Unlimited * victoryPoint}
	if u.onMap() {
		best = a.standFast(combat)
	}
	if !mobile || a.mayMove(u) != nil || a.content() {
		return best
	}
	formed := *u
	formed.Combat = combat
	c := a.convoyOf([]*Unit{&formed})
	found := c.search(nil, c.budget(), func(_ hex.Direction, to hex.Hex) bool { return a.shelled[to] == 0 })
	price := inertia + pointPrice*raised(combat && !a.exempt(u)) + ambushPrice*raised(a.garrisons(u) && u.sheltered())
	for _, h := range found.Hexes() {
		cost, _ := found.Cost(h)
		spare := u.onFoot() || cost+int(turnCost) <= c.budget()
		if a.mayLeave(h) && spare && (!u.onFoot() || h == u.Hex) && (h == u.Hex || !a.occupies(a.side.Enemy, h)) {
			if worth := a.exitPoints(u)*victoryPoint - a.gauntlet(found.path(h), combat); worth > best.worth {
				best = course{worth: worth, path: found.path(h), exits: true}
			}
		}
		if h == u.Hex {
			continue
		}
		move, stance := course{}, Stance{Combat: combat}
		switch {
		case a.foesOver(h) == nil:
		case combat && spare:
			move.watch = a.watchFrom(h)
			stance.Facing = facingToward(h, move.watch, true)
		default:
			if path := lists.With([]hex.Hex{u.Hex}, found.path(h)...); path[len(path)-2] != hex.None {
				side, _ := path[len(path)-2].Toward(h)
				stance.Facing = facingAcross(side, combat, h, a.goal)
			}
		}
		if move.worth = a.rate(a.placed(h, stance), true) - price; move.worth > best.worth {
			move.path = found.path(h)
			if move.worth -= a.gauntlet(move.path, combat); move.worth > best.worth {
				best = move
			}
		}
	}
	return best
}

// content reports whether the counter is in cover at its post, with nothing in sight or near to make it look further.
func (a *appraiser) content() bool {
	const near = 6
	h := a.u.Hex
	return a.intent == toHold && a.u.sheltered() && a.distance(h) <= a.leash && a.shelled[h] == 0 && a.phasesLeft() > 2 &&
		(!a.u.isReal() || a.foesOver(h) == nil && a.clearance(h) > near)
}

// mayLeave reports whether it would score by leaving the map from a hex, and has nothing better to do.
func (a *appraiser) mayLeave(h hex.Hex) bool {
	return h.Column() == a.side.Enemy.Home && (a.intent == toLeave || a.phasesLeft() == 1) && a.exitPoints(a.u) > 0
}

// standFast returns the better of doing nothing and taking cover.
func (a *appraiser) standFast(combat bool) course {
	u, stance := a.u, a.u.Stance
	if combat != u.Combat {
		stance = Stance{Combat: combat, Facing: facingToward(u.Hex, a.watchFrom(u.Hex), combat), Entrenched: u.Entrenched}
	}
	best := course{worth: a.rate(a.placed(u.Hex, stance), false)}
	if !combat {
		return best
	}
	for _, watch := range []hex.Hex{hex.None, a.watchFrom(u.Hex)} {
		turns := false // as a move, which a vehicle pays for
		if facing := facingToward(u.Hex, watch, true); watch != hex.None {
			stance.Facing, turns = facing, facing != stance.Facing && u.IsVehicle() && !u.Reformed && u.Combat
		}
		stance.Cover, stance.Shield = true, stance.Facing
		if worth := a.rate(a.placed(u.Hex, stance), turns) - 1 - pointPrice*raised(turns); worth > best.worth {
			best = course{worth: worth, watch: watch, covers: true}
		}
	}
	return best
}

// drill moves a Soviet company for the price of one platoon, if that gains about as much as their own courses would [4.D.2].
func (b *bot) drill(team []*Unit) {
	_, all := b.drillBody(team)
	if len(all) < 2 || !lists.Every(all, func(u *Unit) bool { return u.Combat && b.mayMove(u) == nil }) || !b.affords(all, 1) {
		return
	}
	appraisers, staying, apart := map[kit.UnitID]*appraiser{}, 0, 0
	var gains []int
	var goals []hex.Hex
	for _, u := range all {
		a := b.appraiserOf(u)
		stay, own := a.best(true, false), a.best(true, true)
		appraisers[u.ID], staying, gains = a, staying+stay.worth, append(gains, own.worth-stay.worth)
		if own.path != nil {
			goals = once(goals, last(own.path))
		}
	}
	slices.SortFunc(gains, func(x, y int) int { return y - x })
	for i, gain := range gains {
		// One point is left for the next company.
		apart += gain * raised(b.affords(all, i+1+raised(i > 0)))
	}
	best, most := hex.None, staying+max(inertia, apart*2/3)
	for _, goal := range goals {
		deeds, err := b.clone().try(b.side, "move "+listed(all)+" toward "+goal.String()+" drill", b.routes)
		if worth := rateDrill(deeds, appraisers); err == nil && worth > most {
			best, most = goal, worth
		}
	}
	if best != hex.None {
		b.order("move %s toward %s drill", listed(all), best)
	}
}

func rateDrill(deeds []deed, appraisers map[kit.UnitID]*appraiser) (worth int) {
	for _, d := range deeds {
		if s, moves := d.(march); moves {
			for _, id := range s.Units {
				a := appraisers[id]
				worth += a.rate(a.placed(last(s.Path), Stance{Combat: true, Facing: s.Facings[0]}), true) - a.gauntlet(s.Path, true)
			}
		}
	}
	return worth
}
