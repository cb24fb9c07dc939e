package mechwar

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// leaves reports whether the bot's goal is a way off the map.
func (b *bot) leaves() bool { return b.isWayOut(b.side, b.side.Goal) }

// errand returns the very hex that a victory condition wants a company in, or hex.None.
func (b *bot) errand(c *kit.Company) hex.Hex {
	units := b.afield(c)
	if len(units) == 0 || c.Independent || !b.fights(c) || units[0].OnFoot() {
		return hex.None
	}
	for _, condition := range b.Victory.All {
		wanted, all := b.wanted(condition)
		if len(wanted) == 0 {
			continue
		}
		h := b.closest(wanted, units)
		if all && advances(c.Force) || b.nearestCompany(wanted) == c && b.isFree(c, condition.Aim) {
			return h
		}
	}
	return hex.None
}

// wanted lists the hexes of which the bot should have a platoon in one, for the sake of a
// condition, and says whether that is a task for all that advance.
func (b *bot) wanted(c kit.Condition) (hexes []hex.Hex, all bool) {
	own := c.Side == b.side
	passable := func() []hex.Hex { return lists.Except(c.Area.Hexes(), func(h hex.Hex) bool { return !b.Passable(h) }) }
	switch {
	case c.Aim == kit.Control:
		if lacking := lists.Except(c.Area.Hexes(), func(h hex.Hex) bool { return b.holder(h) == b.side }); len(lacking) > 0 {
			return lacking, own
		}
		return c.Area.Hexes(), false
	case !own, c.Aim.Lasts() && b.meets(c):
	case c.Aim == kit.Occupy, c.Aim == kit.Enter:
		return passable(), true
	case c.Aim == kit.Exit && !b.leaves():
		return passable(), b.Victory.Win != nil
	case c.Aim == kit.Held && !c.Area.Contains(b.side.Goal):
		return passable(), false
	case c.Aim == kit.Unseen:
		return lists.Except(b.contacts, func(h hex.Hex) bool { return !b.overlooks(h, c.Area.Hexes()) }), true
	case c.Aim == kit.SinkFerry:
		for _, s := range b.ferriesOf(c) {
			hexes = append(hexes, s.Banks[:]...)
		}
	}
	return hexes, true
}

// closest returns the one of some hexes for which a company should make. From afar that is the
// nearest to its side's goal, so that the companies keep together.
func (b *bot) closest(hexes []hex.Hex, units []*Unit) hex.Hex {
	h := slices.MinFunc(hexes, func(x, y hex.Hex) int { return gap(x, units) - gap(y, units) })
	if gap(h, units) <= gunRange {
		return h
	}
	return slices.MinFunc(hexes, func(x, y hex.Hex) int { return x.Distance(b.side.Goal) - y.Distance(b.side.Goal) })
}

// nearestCompany returns the bot's company of vehicles that could soonest be in one of some hexes.
func (b *bot) nearestCompany(hexes []hex.Hex) *kit.Company {
	able := b.counters(b.side, func(u *Unit) bool {
		return b.counts(u) && b.fights(u.Company) && !u.OnFoot() && b.company(u).Morale < wavering
	})
	if able == nil {
		return nil
	}
	return slices.MinFunc(able, func(x, y *Unit) int { return cmp.Compare(nearest(x.Hex, hexes), nearest(y.Hex, hexes)) }).Company
}

// isFree reports whether a company can be spared for a condition. One that has other work makes
// for an exit only once a third of the game is gone, and while it has nothing to fire on.
func (b *bot) isFree(c *kit.Company, aim kit.Aim) bool {
	return aim != kit.Exit || 3*b.Turn > b.Turns && b.shots(c) == 0
}

// hasArrived reports whether a company is where it should stop.
func (b *bot) hasArrived(c *kit.Company) bool {
	if h := b.errand(c); h != hex.None {
		return gap(h, b.afield(c)) == 0 && !b.isWayOut(b.side, h)
	}
	return !b.leaves() && gap(b.station(c), b.afield(c)) <= arrived
}

// breakOut takes off the map those of some units that gain by it.
func (b *bot) breakOut(units []*Unit) (gone bool) {
	for _, c := range b.Victory.All {
		if c.Side != b.side || c.Aim != kit.Exit {
			continue
		}
		for _, u := range units {
			if b.meets(c) && !slices.Contains(b.Victory.Exits, c) {
				break
			}
			gone = u.onMap() && b.bears(u) && nearest(u.Hex, c.Area.Hexes()) <= u.Allowance && b.leaveBy(u, c) || gone
		}
	}
	return gone
}

func (b *bot) leaveBy(u *Unit, c kit.Condition) bool {
	return slices.ContainsFunc(slices.Concat([]choice{{hex: u.Hex}}, b.waysOf(u).choices(walk, false)), func(way choice) bool {
		return c.Area.Contains(way.hex) && b.order("exit %s %s", u, way.hex)
	})
}

// seize sends a company into the hex of its errand: one platoon if that is empty, and otherwise
// all that can get there, unless they are seen to be the weaker.
func (b *bot) seize(c *kit.Company, units []*Unit) bool {
	h := b.errand(c)
	if h == hex.None || gap(h, units) == 0 || gap(h, units) > units[0].Allowance/2 {
		return false
	}
	if !b.occupies(b.side.Enemy, h) {
		for _, u := range units {
			if b.occupies(b.side, h) || b.order("move %s %s", u, h) {
				break
			}
		}
		return false
	}
	return units[0].Class == kit.Tank && !b.occupies(b.side, h) && totalStrength(units) > totalStrength(b.stack(b.side.Enemy, h)) &&
		b.order("move %s %s", roster.List(units), h)
}

func totalStrength(units []*Unit) (total int) {
	for _, u := range units {
		total += u.Strength
	}
	return total
}
