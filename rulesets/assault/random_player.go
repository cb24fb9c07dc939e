package assault

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/selfplay"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// randomPlayer is what the bot is measured against. It has the bot's means of finding a legal
// order, and none of its judgement.
type randomPlayer struct {
	*bot
	chance *rand.Rand
}

var _ selfplay.Haphazard = (*rules)(nil)

// RandomLetter implements selfplay.Haphazard. It keeps the proposed set-up and the default standing orders.
func (r *rules) RandomLetter(v engine.View, chance *rand.Rand) string {
	_, q, _ := v.Asked()
	if seen(v).Turn == 0 || q.Mode != engine.Turn && q.Mode != engine.Offer {
		return v.DutyLetter()
	}
	p := &randomPlayer{newBot(seen(v).clone(), v.Seat()), chance}
	if p.Phase == ArtilleryPhase {
		p.plotUnlessDrafted(v, p.shell)
	}
	if q.Mode == engine.Offer {
		p.shoot(v)
		p.openMove(ahead(v))
	}
	p.rallyCompanies()
	for _, team := range selfplay.Shuffled(chance, p.teams()) {
		p.act(team)
	}
	if p.Phase == USSecondMove && p.Turn < p.Turns {
		p.plotUnlessDrafted(v, p.shell)
	}
	return p.letter("done\nregardless")
}

func (p *randomPlayer) oneIn(n int) bool { return p.chance.IntN(n) == 0 }

// act may change the formation of a team, and then has it move, take cover, or load or unload.
func (p *randomPlayer) act(team []*Unit) {
	if team = lists.Where(team, func(u *Unit) bool { return u.inGame() && u.Rides == 0 && p.morale(u) != Broken }); team == nil {
		return
	}
	if lead := team[0]; lead.onMap() && p.oneIn(4) {
		p.order("formation %s %s", listed(team), formationWord(!lead.Combat))
	}
	switch lead := team[0]; {
	case !lead.onMap():
	case lead.Combat && p.oneIn(2):
		p.order("cover %s", listed(team))
		return
	case p.oneIn(6) && p.order(selfplay.Pick(p.chance, []string{"mount %s", "dismount %s"}), listed(team)):
		return
	}
	for _, u := range team {
		if u.Rides == 0 && p.mayMove(u) == nil && (!u.Combat || p.affords([]*Unit{u}, 1)) {
			p.wander(u)
		}
	}
}

// wander moves a counter to any hex in its reach. It leaves the map only for points.
func (p *randomPlayer) wander(u *Unit) {
	c := p.convoyOf([]*Unit{u})
	found := c.search(nil, c.budget(), nil)
	ends := lists.Where(found.Hexes(), func(h hex.Hex) bool { return h != u.Hex })
	if ends == nil {
		return
	}
	to := selfplay.Pick(p.chance, ends)
	scores := to.Column() == p.side.Enemy.Home && p.exitPoints(u) > 0
	if !scores || !p.send([]*Unit{u}, course{path: found.path(to), exits: true}) {
		p.send([]*Unit{u}, course{path: found.path(to)})
	}
}

// shoot gives about half of the units any target at which they have a shot.
func (p *randomPlayer) shoot(v engine.View) {
	if _, drafted := v.Draft(fireVerb); drafted || !p.Phase.isFire() {
		return
	}
	g := p.gunneryOf(p.side, v.Standing(), inFirePhase)
	g.resume()
	for _, u := range p.own(func(u *Unit) bool { return u.Rounds != nil && p.mayFire(u, inFirePhase) == nil && p.oneIn(2) }) {
		for _, target := range selfplay.Shuffled(p.chance, p.counters(p.side.Enemy, (*Unit).isUp)) {
			text := fmt.Sprintf("fire %s at %s", u, target)
			o, _ := grammar().Parse(text)
			if _, err := g.obey(o, []orders.Order{o}); err == nil {
				p.write("%s", text)
				break
			}
		}
	}
}

// shell has each gun, half the time, deploy or take a mission on any enemy counter that is observed.
func (p *randomPlayer) shell() {
	plots := &plotter{bot: p.bot}
	for _, gun := range lists.Where(p.gunsOf(p.side), func(*kit.Battery) bool { return p.oneIn(2) }) {
		if gun.Unit != nil && !p.unit(gun.Unit.ID).Deployed {
			plots.plot(gun, "emplace")
			continue
		}
		for _, h := range selfplay.Shuffled(p.chance, slices.Compact(p.positions(p.side.Enemy))) {
			if observer, _ := p.observer(gun, h); observer != nil && !p.occupies(p.side, h) && plots.plot(gun, "%s", h) {
				break
			}
		}
	}
}
