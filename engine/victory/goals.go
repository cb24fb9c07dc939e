package victory

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
)

// FullWorth is the worth of the goal that matters most.
const FullWorth = 100

// Goal is a hex that a bot should take, hold or leave the map by.
type Goal struct {
	Hex hex.Hex
	// Worth is from 1 to FullWorth, and Units is how many to send.
	Worth, Units int
	Exit         bool
}

// Plan is what the conditions ask of one side's bot.
type Plan struct {
	Goals []Goal
	// Kill is the worth of an enemy unit's loss, and Loss that of one of its own, from 0 to FullWorth.
	Kill, Loss int
}

// mostGoals is how many hexes of one condition a bot makes for at a time.
const mostGoals = 8

// Plan turns the conditions into goals for a side: its own aims, and the thwarting of its
// enemies'. Its units are in some hexes, or will arrive there.
func (s Standing) Plan(side int, from []hex.Hex) (plan Plan) {
	p := planner{Standing: s, side: side, from: from}
	top := 1
	for _, c := range s.having(pays) {
		top = max(top, s.stake(c))
	}
	var exits []Goal
	for _, c := range s.conditions {
		worth := FullWorth
		if c.effect == pays {
			worth = max(FullWorth/10, FullWorth*s.stake(c)/top)
		}
		switch own := c.side == side; {
		case c.aim == score, c.lasts() && !c.each && s.met(c):
		case c.aim == kill && own:
			plan.Kill = max(plan.Kill, worth)
		case c.aim == kill:
			plan.Loss = max(plan.Loss, worth)
		case c.aim == exit && own:
			exits = append(exits, p.waysOut(c, worth)...)
		case c.aim == exit:
			plan.Goals = append(plan.Goals, p.pursuit(c, worth)...)
		default:
			plan.Goals = append(plan.Goals, p.ground(c, worth)...)
		}
	}
	plan.Goals = merged(plan.Goals)
	// The units that the ground does not need go off the map.
	spare := len(from)
	for _, g := range plan.Goals {
		spare -= g.Units
	}
	for _, g := range exits {
		g.Units = max(1, (spare+len(exits)-1)/len(exits))
		plan.Goals = append(plan.Goals, g)
	}
	return plan
}

// stake is what one hex or one unit can earn by a condition.
func (t *Terms) stake(c *condition) int {
	if c.eachTurn {
		return c.points * (t.field.Turns + 1) / 2
	}
	return c.points
}

// merged makes one goal of those for the same hex.
func merged(goals []Goal) (all []Goal) {
	for _, g := range goals {
		if i := slices.IndexFunc(all, func(other Goal) bool { return other.Hex == g.Hex }); i >= 0 {
			all[i].Worth, all[i].Units = min(FullWorth, all[i].Worth+g.Worth), max(all[i].Units, g.Units)
		} else {
			all = append(all, g)
		}
	}
	return all
}

type planner struct {
	Standing
	side int
	from []hex.Hex
}

func distance(h hex.Hex, others []hex.Hex) int {
	least := hex.Unlimited
	for _, other := range others {
		least = min(least, h.Distance(other))
	}
	return least
}

// nearest returns at most n of some hexes, those nearest to some others first.
func nearest(hexes, to []hex.Hex, n int) []hex.Hex {
	distances := map[hex.Hex]int{}
	for _, h := range hexes {
		distances[h] = distance(h, to)
	}
	hexes = slices.Clone(hexes)
	slices.SortStableFunc(hexes, func(x, y hex.Hex) int { return distances[x] - distances[y] })
	return hexes[:min(n, len(hexes))]
}

func (p planner) positions(side int) (hexes []hex.Hex) {
	for _, u := range p.units {
		if u.Side == side {
			hexes = append(hexes, u.Hex)
		}
	}
	return hexes
}

// ground returns the hexes of an area to fight for, whoever's condition it is.
func (p planner) ground(c *condition, worth int) (goals []Goal) {
	own := c.side == p.side || c.aim == objective
	_, enemy := p.inside(c, p.side)
	open := slices.DeleteFunc(slices.Clone(c.area.Hexes()), func(h hex.Hex) bool { return !p.field.Admits(p.side, h) })
	var hexes []hex.Hex
	switch {
	case c.aim == control && own && len(open) > mostGoals:
		hexes = nearest(slices.DeleteFunc(open, func(h hex.Hex) bool { return p.controls(p.side, h) }), p.from, mostGoals)
	case c.aim == control, c.each:
		hexes = nearest(open, p.from, mostGoals)
	case own && (c.aim == occupy || c.aim == enter) && len(enemy) < len(open):
		hexes, enemy = nearest(slices.DeleteFunc(open, func(h hex.Hex) bool { return slices.Contains(enemy, h) }), p.from, 1), nil
	case !own && (c.aim == occupy || c.aim == enter):
		// Any hex will do for him, so those on his side of the area need a guard.
		hexes = nearest(open, p.positions(c.side), mostGoals/2)
	default:
		hexes = nearest(open, p.from, 1)
	}
	const assault = 3
	for _, h := range nearest(enemy, p.from, mostGoals) {
		goals = append(goals, Goal{Hex: h, Worth: worth, Units: assault})
	}
	for _, h := range hexes {
		if !slices.Contains(enemy, h) {
			goals = append(goals, Goal{Hex: h, Worth: worth, Units: 1})
		}
	}
	return goals
}

// waysOut returns the exits that are nearest to the units.
func (p planner) waysOut(c *condition, worth int) (goals []Goal) {
	open := slices.DeleteFunc(slices.Clone(c.area.Hexes()), func(h hex.Hex) bool {
		return !p.field.LetsOut(p.side, h) || slices.ContainsFunc(p.units, func(u Unit) bool { return u.Hex == h && u.Side != p.side })
	})
	for _, h := range nearest(open, p.from, mostGoals) {
		goals = append(goals, Goal{Hex: h, Worth: worth, Exit: true})
	}
	return goals
}

// pursuit sets the bot on the enemies that are nearest to their exit.
func (p planner) pursuit(c *condition, worth int) (goals []Goal) {
	for _, h := range nearest(p.positions(c.side), c.area.Hexes(), mostGoals/2) {
		goals = append(goals, Goal{Hex: h, Worth: max(1, worth/2), Units: 1})
	}
	return goals
}
