package mechwar

import (
	"math/rand/v2"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/engine/selfplay"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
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
	if _, q, _ := v.Asked(); q.Mode != engine.Turn {
		return v.DutyLetter()
	}
	p := &randomPlayer{newBot(v), chance}
	if p.plotTurn(p.side) == p.Turn {
		p.shell()
		p.strike()
	}
	if p.Turn == 0 {
		return p.letter(p.setUpDuties() + "done\n")
	}
	for _, c := range p.Kit.Companies {
		if p.leads(c) && c.Force.Arrives <= p.Turn {
			p.act(p.platoons(c))
		}
	}
	for _, force := range p.Forces {
		if force.Side == p.side && force.Arrives <= p.Turn {
			p.act(lists.Except(p.units(force.Units), func(u *Unit) bool { return u.isReal() || !u.inGame() || u.Lifted }))
		}
	}
	duties := dutyOrders(p.meetDuties())
	for _, c := range p.Kit.Companies {
		if p.leads(c) {
			p.recommand(c)
		}
	}
	return p.letter(duties + "done\nregardless\n")
}

func (p *randomPlayer) oneIn(n int) bool { return p.chance.IntN(n) == 0 }

// act moves the units of a company that may move, or else changes their status or states their shots.
func (p *randomPlayer) act(units []*Unit) {
	if units = lists.Except(units, func(u *Unit) bool { return u.Rides != 0 }); len(units) == 0 {
		return
	}
	movers := lists.Except(units, func(u *Unit) bool { return p.mayBound(u, "move") != nil })
	if p.command(units[0]) == Bounding && len(movers) > 1 {
		movers = movers[1:]
	}
	switch {
	case p.oneIn(6) && p.order(selfplay.Pick(p.chance, []string{"defilade %s", "defilade %s", "dismount %s", "mount %s", "column %s", "column %s off"}), roster.List(units)):
	case len(movers) > 0:
		p.wander(movers)
	case len(p.targets) > 0 && p.oneIn(2):
		p.shoot(units)
	}
}

// wander sends some units to any hex in reach. They leave the map only if they gain by it.
func (p *randomPlayer) wander(units []*Unit) {
	choices := p.waysOf(units[0]).choices(walk, true)
	if len(choices) == 0 || p.breakOut(units) {
		return
	}
	if to := selfplay.Pick(p.chance, choices).hex; !p.order("move %s %s", roster.List(units), to) {
		p.order("move %s toward %s", roster.List(units), to)
	}
}

// shoot states a shot at any enemy that the first of some units could fire on.
func (p *randomPlayer) shoot(units []*Unit) {
	if !units[0].onMap() {
		return
	}
	if targets := lists.Except(p.targets, func(target *Unit) bool { return p.mayEngage(units[0], target) != nil }); len(targets) > 0 {
		p.order("fire %s at %s", roster.List(units), selfplay.Pick(p.chance, targets))
	}
}

// recommand draws a company's next command. It withdraws or rallies only if its morale has fallen.
func (p *randomPlayer) recommand(c *kit.Company) {
	state, commands := p.Companies[c.Index], []Command{Bound, Overwatch, Bounding}
	if state.Morale > 0 || p.mayPlot(c, Overwatch) != nil {
		commands = append(commands, Withdraw, Rally)
	}
	if commands = lists.Except(commands, func(command Command) bool { return p.mayPlot(c, command) != nil }); len(commands) == 0 {
		return
	}
	if command := selfplay.Pick(p.chance, commands); command != state.Command {
		p.write("command %s %s", c.Name, string(command))
	}
}

// distantContact draws the hex of an enemy counter, or hex.None if that is next to its own units.
func (p *randomPlayer) distantContact() hex.Hex {
	if len(p.contacts) > 0 {
		if h := selfplay.Pick(p.chance, p.contacts); gap(h, p.counters(p.side, (*Unit).isReal)) > 1 {
			return h
		}
	}
	return hex.None
}

func (p *randomPlayer) shell() {
	for _, gun := range p.gunsOf(p.side) {
		if h := p.distantContact(); h != hex.None && p.mayPlotFire(gun, h) {
			p.write("plot %s %s", gun.Name, h)
		}
	}
}

func (p *randomPlayer) strike() {
	for _, flight := range p.unflown(p.side) {
		if h := p.distantContact(); h != hex.None && p.mayReachAircraft(p.side) == nil && p.awaitsPlot(flight) && p.oneIn(3) {
			p.write("strike %s %s %s", flight, h, selfplay.Pick(p.chance, flight.Loads))
		}
	}
}
