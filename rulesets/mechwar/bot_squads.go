package mechwar

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// chore is where a squad is wanted, and the words of its `work` order there. A crew needs none.
type chore struct {
	site hex.Hex
	work string
}

// amidMines reports whether the site is a minefield, short of which a carrier stops.
func (c chore) amidMines() bool { return c.work == string(breaching) }

// employ takes a squad to its work, and sets it to that.
func (p *pioneers) employ(u *Unit) {
	c := p.choreFor(u)
	if c.site == hex.None || p.isSpare(u, c) {
		if u.onMap() && p.command(u) == Bound {
			p.takeCharge(u.Company, false)
		}
		return
	}
	// Under Bound with its charges laid, it would have to leave the bridge.
	done, needed := p.progress(u)
	p.takeCharge(u.Company, u.Job.Task != charging || done+1 < needed)
	if carrier := p.body(u); carrier != u {
		if !p.deliver(carrier, c) {
			return
		}
		p.order("dismount %s", u)
	}
	if o := p.obstacleAhead(u, c.site, kit.Unlimited); o.passage == throughMines && p.ditchTakesToll(o.from, o.to) {
		c = chore{o.from, fmt.Sprint(breaching, " ", o.to)} // [201.43]
	}
	if p.approach(u, c.site); u.Hex != c.site {
		return
	}
	if u.Defilade {
		p.order("defilade %s off", u)
	}
	if c.work != "" && u.Job.Task == "" {
		p.order("work %s %s", u, c.work)
	}
}

// isSpare reports whether a squad should wait near a bank that has a crew and one over, so that one shell cannot take all.
func (p *pioneers) isSpare(u *Unit, c chore) bool {
	manned := len(lists.Except(p.squads, func(squad *Unit) bool { return squad.Hex != c.site }))
	return c.work == "" && manned > fullCrew && u.onMap() && u.Hex != c.site && u.Hex.Distance(c.site) <= formingUp
}

// deliver has a carrier of nothing but squads drive them to a site, or next to one that has mines.
// It reports whether any carrier is as near as it will come.
func (p *pioneers) deliver(carrier *Unit, c chore) bool {
	own := carrier.Company.Independent && p.loadOf(carrier).Steps == 0 && !carrier.Flies()
	near := func() bool {
		return carrier.onMap() && (carrier.Hex == c.site || (c.amidMines() || !own) && carrier.Hex.Distance(c.site) <= closeAhead-1)
	}
	if own && !slices.Contains(p.taken, carrier.Company) {
		if !near() && c.amidMines() {
			p.order("move %s toward %s", carrier, c.site)
		} else if !near() {
			p.approach(carrier, c.site)
		}
		p.takeCharge(carrier.Company, !near())
	}
	return near()
}

// choreFor returns where a squad is wanted: in the minefield that it has entered or that bars its
// pontoons, at a ferry or a pontoon bridge, in a minefield that its side cannot go round, or at a bridge that it defends.
func (p *pioneers) choreFor(u *Unit) chore {
	at := cmp.Or(p.body(u).Hex, u.Force.Near)
	if m, found := p.minesIn(u.Hex); found && !m.Breached && advances(u.Force) {
		return chore{u.Hex, string(breaching)}
	}
	return cmp.Or(p.laneWanted(at, p.pontoon), p.crewing(at), p.laneWanted(at, p.side.Goal), p.chargesWanted(u, at))
}

// crewing returns the nearest bank that needs a crew. At a ferry's, the escarpment must go first [201.27].
func (p *pioneers) crewing(at hex.Hex) chore {
	var banks []chore
	for _, s := range p.ownFerries() {
		for _, bank := range s.Banks {
			if banks = append(banks, chore{site: bank}); p.walledOff(s, bank) {
				banks[len(banks)-1].work = string(clearing)
			}
		}
	}
	if p.pontoon != hex.None {
		banks = append(banks, chore{site: p.pontoon})
	}
	if banks == nil {
		return chore{}
	}
	return slices.MinFunc(banks, func(x, y chore) int { return x.site.Distance(at) - y.site.Distance(at) })
}

// laneWanted returns the first minefield that a vehicle would meet on its way from a hex to a goal, unless a plow is at hand.
func (p *pioneers) laneWanted(at, goal hex.Hex) chore {
	vehicles := p.counters(p.side, func(v *Unit) bool { return v.isReal() && !v.OnFoot() && !v.Flies() && advances(v.Force) })
	if len(p.Mines) == 0 || vehicles == nil {
		return chore{}
	}
	follower := *vehicles[0]
	follower.Hex, follower.Daring = at, ""
	if o := p.obstacleAhead(&follower, goal, kit.Unlimited); o.passage == throughMines && o.to != goal && !p.hasPlowNear(o.to) {
		return chore{o.to, string(breaching)}
	}
	return chore{}
}

// chargesWanted returns the home end of the nearest bridge that a defending squad can walk to, and that
// leads the enemy to its side's goal. Once that is prepared the squad stays, to blow it by standing order [29.51].
func (p *pioneers) chargesWanted(u *Unit, at hex.Hex) chore {
	const stroll = 4
	if advances(u.Force) {
		return chore{}
	}
	foe, best, least := p.gathersAt(p.side.Enemy), chore{}, stroll+1
	for i := range p.Map.Size() {
		home := p.Map.Hex(i)
		if home.Distance(at) > stroll {
			continue
		}
		for _, s := range p.spansAt(home) {
			far := s.farFrom(home)
			defended := !s.Ferry && !s.Mobile && s.touches(home) && far.Distance(foe) < home.Distance(foe) && home.Distance(p.side.Goal) <= far.Distance(p.side.Goal)
			if !defended || home.Distance(at) >= least || far.Distance(at) < home.Distance(at) {
				continue
			}
			if best, least = (chore{}), home.Distance(at); !s.Charges[p.side.Index] {
				best = chore{home, fmt.Sprint(charging, " ", far)}
			}
		}
	}
	return best
}
