package mechwar

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// bot writes one letter. It plays each order on its own copy of the view as it goes.
type bot struct {
	*Board
	side  *kit.Side
	lines []string
	// contacts has the hex of every enemy counter, and targets the enemies in sight.
	contacts []hex.Hex
	targets  []*Unit
	// detailed has the companies whose orders and commands are not the usual ones.
	detailed []*kit.Company
}

func newBot(v engine.View) *bot {
	b := &bot{Board: ahead(v)}
	b.side = b.SideOf(v.Seat())
	b.contacts, b.targets = b.positions(b.side.Enemy), b.exposable(b.side.Enemy, anyUnit)
	return b
}

func (r *rules) Bot(v engine.View) string {
	decision, q, asked := v.Asked()
	switch {
	case !asked:
		return ""
	case q.Mode != engine.Turn:
		return "default\n"
	}
	b := newBot(v)
	if _, settingUp := decision.(setUp); settingUp {
		b.chooseOnCall()
		b.callFire()
		b.planStrikes()
		b.workSignals()
		b.prepareGround()
		return b.letter(b.setUpDuties() + "done\n")
	}
	if b.plotTurn(b.side) == b.Turn {
		b.callFire()
	}
	b.planStrikes()
	for _, special := range []func() []*kit.Company{b.workSignals, b.fly, b.engineer} {
		b.detailed = append(b.detailed, special()...)
	}
	for _, leading := range []bool{true, false} {
		for _, c := range b.Kit.Companies {
			if b.leads(c) && b.fights(c) == leading {
				b.maneuver(c)
			}
		}
	}
	b.moveDummies()
	b.afterMoves()
	duties := dutyOrders(b.meetDuties())
	b.giveCommands()
	return b.letter(duties + "done\nregardless\n")
}

func (b *bot) letter(ending string) string {
	return orders.Apart(strings.Join(append(b.lines, ending), "\n"))
}

func (b *bot) write(format string, args ...any) {
	b.lines = append(b.lines, fmt.Sprintf(format, args...))
}

// order writes a turn order if it would be accepted.
func (b *bot) order(format string, args ...any) bool {
	text := fmt.Sprintf(format, args...)
	_, sound := b.try(text)
	if sound {
		b.lines = append(b.lines, text)
	}
	return sound
}

// nearest returns the distance from a hex to the nearest of some others, or Unlimited.
func nearest(h hex.Hex, others []hex.Hex) int {
	least := kit.Unlimited
	for _, other := range others {
		least = min(least, h.Distance(other))
	}
	return least
}

// leads reports whether a company is the bot's, and still in the game. Its own orders may have taken it off the map.
func (b *bot) leads(c *kit.Company) bool {
	return c.Force.Side == b.side && len(b.platoons(c)) > 0 && !slices.Contains(b.detailed, c)
}

// afield lists a company's platoons that have a hex of their own.
func (b *bot) afield(c *kit.Company) []*Unit {
	return slices.DeleteFunc(b.units(c.Units), func(u *Unit) bool { return !u.onMap() })
}

// advances reports whether a force is making for its side's goal, and not holding its ground.
func advances(force *kit.Force) bool { return force.Side.Attacks || force.Arrives > 0 }

// fights reports whether a company belongs in the front line.
func (b *bot) fights(c *kit.Company) bool {
	return slices.ContainsFunc(b.Counter(c.Units[0]).Weapons, func(w kit.Weapon) bool { return w.Arm != kit.AirGun && w.Arm != kit.AirMissile })
}

// station returns the hex for which a company makes. Companies spread out about their side's
// goal, and those that cannot fight follow the rest of their force.
func (b *bot) station(c *kit.Company) hex.Hex {
	const apart, behind = 2, 5
	if !b.fights(c) {
		if u := b.platoons(c)[0]; u.onMap() && b.endangered(u) {
			return b.shelter(u)
		}
		return b.rearOf(c, behind)
	}
	if h := b.errand(c); h != hex.None {
		return h
	}
	goal := b.side.Goal
	for range apart {
		if next := goal.Neighbor(hex.Direction(c.Index % 6)); b.Passable(next) && !b.leaves() {
			goal = next
		}
	}
	return goal
}

// rearOf returns the hex of the hindmost fighting unit that a company follows, or its own if that is near.
func (b *bot) rearOf(c *kit.Company, near int) hex.Hex {
	u := b.platoons(c)[0]
	front := b.counters(b.side, func(other *Unit) bool {
		return other.isReal() && b.fights(other.Company) && !other.Flies() && (other.Force == c.Force || other.Force.Brigade == c.Force) && b.company(other).Morale < wavering
	})
	if front == nil || u.onMap() && gap(u.Hex, front) <= near {
		return u.Hex
	}
	return slices.MaxFunc(front, func(x, y *Unit) int { return x.Hex.Distance(b.side.Goal) - y.Hex.Distance(b.side.Goal) }).Hex
}

// endangered reports whether the enemy is near enough to a unit that cannot fight to hunt it down.
func (b *bot) endangered(u *Unit) bool { return nearest(u.Hex, b.contacts) < gunRange-2 }

// shelter returns the hex of a unit's area that is safest from the enemy, and of those nearest to it.
func (b *bot) shelter(u *Unit) hex.Hex {
	from, best, least := cmp.Or(u.Hex, b.side.Goal), u.Force.Near, kit.Unlimited*kit.Unlimited
	for i, h := range u.Force.Area.Hexes() {
		const stride = 3 // a sample is enough
		if !b.Passable(h) || u.onMap() && i%stride != 0 {
			continue
		}
		if badness := 3*max(0, gunRange+4-nearest(h, b.contacts)) + h.Distance(from); badness < least {
			best, least = h, badness
		}
	}
	return best
}

// shots counts a company's platoons that have a fair shot at some enemy in sight.
func (b *bot) shots(c *kit.Company) (platoons int) {
	for _, u := range b.afield(c) {
		ready := *u
		ready.Column = false
		if slices.ContainsFunc(b.targets, func(target *Unit) bool {
			s := b.bestEstimate(&ready, target)
			return s.firer != nil && s.chance.percent() >= fairShot
		}) {
			platoons++
		}
	}
	return platoons
}

// covers reports whether a company can see an enemy counter within some range.
func (b *bot) covers(c *kit.Company, within int) bool {
	return slices.ContainsFunc(b.afield(c), func(u *Unit) bool {
		return slices.ContainsFunc(b.contacts, func(h hex.Hex) bool { return u.Hex.Distance(h) <= within && b.sees(u, h) })
	})
}
