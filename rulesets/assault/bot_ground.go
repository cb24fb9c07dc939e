package assault

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// appraiser rates the places in which one counter could end the phase.
type appraiser struct {
	*bot
	u *Unit
	errand
	// trial is the last posture that was weighed.
	now, trial posture
	distance   func(hex.Hex) int
	// caution is the percentage of the enemy's fire that it expects for itself. It is less among friends.
	caution int
	// friends are the other counters, dummies only for a dummy, and led those that it commands.
	friends, led []*Unit
	// guide is the hex of a platoon of its company that has moved, near which it should keep.
	guide hex.Hex
	// approach is the ground over which the enemy would come to its post.
	approach []hex.Hex
	// prizes has what it would gain by standing in each objective.
	prizes map[hex.Hex]int
	// observes says that it should have the enemy in sight.
	observes bool
}

func (b *bot) appraiserOf(u *Unit) *appraiser {
	a := &appraiser{bot: b, u: u, errand: b.errandOf(u), now: b.postureOf(u), caution: 150}
	// What is cheap to lose gains little by arriving.
	const platoon = 6 * victoryPoint
	a.pull = a.pull * (platoon/3 + min(a.now.stake, platoon)) / platoon
	a.distance = b.roadmap(u, a.errand)
	a.friends = b.counters(b.side, func(other *Unit) bool { return other != u && (other.isReal() || !u.isReal()) })
	a.observes = u.Recon || !u.isReal() && !b.garrisons(u) || slices.ContainsFunc(append(b.passengers(u), u), func(part *Unit) bool {
		return part.Role == kit.OP || part.Role == kit.HQ && b.side.Soviet()
	})
	switch {
	case b.fights(u):
		const near, most = 4, 4
		peers := lists.Where(a.friends, func(other *Unit) bool {
			return b.fights(other) && (other.Hex.Distance(u.Hex) <= near || other.Began.Distance(u.Hex) <= near)
		})
		if mates := lists.Where(peers, func(mate *Unit) bool { return mate.Moved && mate.IsVehicle() && b.company(mate) == b.company(u) }); mates != nil && u.IsVehicle() && !b.garrisons(u) {
			a.guide = mates[0].Hex
		}
		a.caution = 100 / min(most, 1+len(peers))
	case b.isHQ(u):
		a.led = b.flock(u)
	case !u.isReal():
		a.caution = 25
	}
	if a.intent == toHold {
		const depth = 8
		for h := range a.goal.Between(b.threat(b.side, a.goal)) {
			if b.Map.Contains(h) && len(a.approach) < depth {
				a.approach = append(a.approach, h)
			}
		}
	}
	a.findPrizes()
	return a
}

// findPrizes values the objectives that want a unit in them, the more as the end nears.
func (a *appraiser) findPrizes() {
	a.prizes = map[hex.Hex]int{}
	for i, o := range a.Objectives {
		prize := o.Points * victoryPoint / (2 + a.phasesLeft()/2)
		switch {
		case !a.u.isReal() || slices.ContainsFunc(a.friends, func(u *Unit) bool { return o.Contains(u.Hex) }):
			continue
		case slices.ContainsFunc(a.foes, func(f *foe) bool { return o.Contains(f.hex) }):
			continue
		case a.Claims[i].Holder == holderOf(a.side) && a.opposition(o.Middle(), longestShot-4) == 0:
			continue
		}
		for _, h := range o.Hexes() {
			a.prizes[h] = prize
		}
	}
}

// placed returns the counter as it would be in a hex, until it is next called.
func (a *appraiser) placed(h hex.Hex, s Stance) *posture {
	p := &a.trial
	*p = a.now
	p.hex, p.Stance = h, s
	for _, u := range a.friends {
		if u.Hex == h && (u.isAFV() || !a.u.isAFV()) {
			p.crowd += u.Strength
		}
	}
	return p
}

// rate returns what it is worth to end the phase in some posture.
func (a *appraiser) rate(p *posture, moved bool) int {
	h := p.hex
	worth := a.prizes[h] - a.pull*max(0, a.distance(h)-a.leash) - 15*p.crowd + a.exchange(p, moved) + a.outlook(p)
	if a.guide != hex.None {
		worth -= 10 * max(0, h.Distance(a.guide)-2)
	}
	if value := a.shelled[h]; value > 0 {
		worth -= a.shellCost(value, p)
	}
	// Whoever is near can be on it before it has formed up, or at all if it cannot fight.
	const pounce = 5
	if a.u.isReal() && (!p.Combat || !a.fights(a.u)) && len(a.foes) > 0 {
		worth -= max(0, pounce-a.clearance(h)) * p.stake / 25
	}
	return worth
}

// exchange returns what the counter should take from the enemy before its next phase, less what it should lose.
func (a *appraiser) exchange(p *posture, moved bool) int {
	shot, risk, melee := 0, 0, 0
	for _, f := range a.foesOver(p.hex) {
		distance := f.hex.Distance(p.hex)
		if distance == 0 {
			// A fight with infantry is seldom over in one round.
			melee += (1 + raised(f.Class == kit.Personnel && p.IsVehicle())) * a.punch(&f.posture, p, true) * max(f.menace, f.credence/2) / 100
		} else {
			// To fire, as it will, is to be seen soon enough.
			spotted := max(a.exposure(p, distance, moved), 25+35*raised(a.fights(a.u)), 100*raised(a.u.Up))
			// Infantry in cover is seldom silenced, and so goes on firing.
			risk += (1 + raised(f.Class == kit.Personnel && f.sheltered() && p.IsVehicle())) * a.punch(&f.posture, p, true) * f.menace * spotted / (100 * 100)
		}
		if p.Combat || distance == 0 {
			spotted := 100
			if !f.up && distance > 0 {
				spotted = max(10, a.exposure(&f.posture, distance, false))
			}
			shot = max(shot, min(f.stake, a.punch(p, &f.posture, true))*f.credence*spotted/(100*100))
		}
	}
	switch {
	case !a.fights(a.u):
		shot /= 3
	case !p.Combat: // it would be a phase late with its own fire, and two with cover
		risk *= 2
	case p.sheltered(): // it has opportunity fire too
		shot += shot / 3
	}
	risk = min(p.stake, risk*a.caution/100+melee*min(100, 2*a.caution)/100/(1+p.crowd/2))
	switch {
	case !a.u.isReal() && a.occupies(a.side.Enemy, p.hex):
		return -hex.Unlimited
	case a.Phase.isFirstMove() && moved && melee == 0: // it is fired on in the fire phase, and cannot reply [12.B.4]
		return shot/2 - 4*risk
	case a.Phase.isFirstMove():
		return (shot - risk) * 3 / 2
	case a.Phase == USSecondMove && a.Turn == a.Turns && melee == 0:
		return 0
	}
	return shot - risk
}

// outlook returns what a posture is worth for what can be seen from it, and for being hard to see.
func (a *appraiser) outlook(p *posture) (worth int) {
	e := eye{Hex: p.hex, Thermal: p.Thermal}
	if a.intent == toHold && p.hex.Distance(a.goal) <= a.leash {
		worth += 30*raised(p.Combat) - 4*a.Ground(p.hex).Concealment[asVehicle][1]
		for _, h := range a.approach {
			worth += 5 * raised(a.sees(e, h))
		}
	}
	if a.overwatch && between(p.hex.Distance(a.goal), snapRange+1, a.leash+1) && a.sees(e, a.goal) {
		worth += 120 + 60*raised(p.Combat)
	}
	if a.observes {
		sights := 0
		for _, f := range a.foesOver(p.hex) {
			sights += 25 + raised(!f.up && scouts(a.u))*a.exposure(&f.posture, f.hex.Distance(p.hex), false)
		}
		worth += min(sights, 150)
	}
	// A headquarters halves the price of each order to a unit that it sees, and gives its own stack theirs for nothing.
	for _, u := range a.led {
		worth += (30*raised(a.sees(e, u.Hex)) + 60*raised(u.Hex == p.hex && u.IsVehicle())) * raised(u.Combat || a.clearance(u.Hex) < longestShot)
	}
	return worth + 25*raised(p.sheltered())
}

// gauntlet returns what opportunity fire should cost the counter on a path: as much as in its worst hex [15].
func (a *appraiser) gauntlet(path []hex.Hex, combat bool) (worst int) {
	from := a.u.Hex
	for i, h := range path {
		side, _ := from.Toward(h)
		p, risk := a.now, 0
		p.hex, p.Stance = h, Stance{Combat: combat, Facing: facingAcross(side, combat, h, a.goal)}
		for _, f := range a.foesOver(h) {
			distance, watched := f.hex.Distance(h), min(longestWatch, i+1+longestWatch*raised(a.u.Up))
			if f.sheltered() && distance <= snapRange*watched && (a.u.Up || distance == 0 || a.exposure(&p, longestShot, false) == 100) {
				risk += a.punch(&f.posture, &p, distance <= snapRange) * f.menace / 100
			}
		}
		worst, from = max(worst, risk), h
	}
	return min(a.now.stake, worst*a.caution/100)
}
