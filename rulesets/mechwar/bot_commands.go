package mechwar

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// The bot's judgement of range, in hexes, and of a shot worth stopping for, in percent.
const (
	gunRange = 10
	arrived  = 2
	fairShot = 30
)

// giveCommands plots the changes for the enemy's next phase and the bot's own after it.
func (b *bot) giveCommands() {
	names := map[Command][]string{}
	for _, c := range b.Kit.Companies {
		if !b.leads(c) {
			continue
		}
		wanted := b.commandFor(c)
		// One that it may not have gives way to the next best.
		for _, command := range []Command{wanted, Overwatch, Withdraw} {
			if b.mayPlot(c, command) == nil {
				if tail := b.commandTail(c, command); tail != "" {
					b.write("command %s %s %s", c.Name, string(command), tail)
				} else if command != b.Companies[c.Index].Command || slices.ContainsFunc(b.platoons(c), func(u *Unit) bool { return u.Firing }) {
					names[command] = append(names[command], c.Name)
				}
				break
			}
		}
	}
	for _, command := range []Command{Bound, Bounding, Overwatch, Withdraw, Rally} {
		if names[command] != nil {
			b.write("command %s %s", strings.Join(names[command], ", "), string(command))
		}
	}
}

func (b *bot) commandFor(c *kit.Company) Command {
	state, units := b.Companies[c.Index], b.afield(c)
	switch {
	case len(units) == 0 && b.platoons(c)[0].Rides == 0:
		return Bound
	case len(units) == 0:
		return Overwatch
	case b.mayPlot(c, Overwatch) != nil:
		return b.recovery(c)
	case state.Morale == wavering && b.rallyBar(c) == nil && !b.covers(c, 2*gunRange):
		return Rally
	case !b.fights(c) && b.endangered(units[0]) && !units[0].Defilade:
		return Bound
	case !advances(c.Force) && !b.counterattacks(c) && b.errand(c) == hex.None, units[0].OnFoot():
		return Overwatch
	case !b.fights(c):
		return b.followerCommand(c)
	case b.hasArrived(c):
		return Overwatch
	}
	return b.advanceCommand(c)
}

// recovery has a shaken company get out of sight, and then rally.
func (b *bot) recovery(c *kit.Company) Command {
	units := b.afield(c)
	if b.covers(c, gunRange+5) && !units[0].OnFoot() || b.rallyBar(c) != nil && !units[0].IsHQ() {
		return Withdraw
	}
	return Rally
}

// counterattacks reports whether a defending company should leave its ground, which it does
// once the enemy is nearer to the goal than it is and it has nothing to fire on.
func (b *bot) counterattacks(c *kit.Company) bool {
	goal := b.side.Goal
	return b.fights(c) && nearest(goal, b.contacts)+arrived < gap(goal, b.afield(c)) && !b.covers(c, gunRange)
}

func (b *bot) followerCommand(c *kit.Company) Command {
	u := b.afield(c)[0]
	distance := nearest(u.Hex, b.contacts)
	if u.Indirect != nil && distance <= u.Indirect.Longest-2 || distance <= gunRange+2 || b.station(c) == u.Hex {
		return Overwatch
	}
	return Bound
}

// isPressed reports whether an attacking company has no time to stop and fight, or is so nearly
// through that it need not.
func (b *bot) isPressed(c *kit.Company) bool {
	const slowestPace = 3
	units, station := b.afield(c), b.station(c)
	if station == hex.None || slices.Contains(b.contacts, station) {
		return false
	}
	distance, phasesLeft := gap(station, units), 2*(b.Turns-b.Turn)-b.Move/2
	if b.hampered() {
		distance += distance / 2
	}
	return b.side.Attacks && distance >= slowestPace*(phasesLeft-2) || b.isWayOut(b.side, station) && distance <= gunRange+5
}

// advanceCommand has a company bound until it has something to fire on. Near the enemy, some
// overwatch for the rest: platoons where doctrine allows that, and otherwise companies by turns.
func (b *bot) advanceCommand(c *kit.Company) Command {
	units := b.afield(c)
	phase := 2*b.Turn + b.Move/2
	switch armed := slices.ContainsFunc(units[0].Weapons, func(w kit.Weapon) bool { return w.IsGun() || w.Arm == kit.Missile }); {
	case b.isPressed(c):
		return Bound
	case 2*b.shots(c) >= len(units):
		return Overwatch
	case !b.covers(c, gunRange):
		return Bound
	case armed && b.mayPlot(c, Bounding) == nil:
		return Bounding
	case !armed && phase%2 == 0, armed && (phase+c.Index)%3 == 0:
		return Overwatch
	}
	return Bound
}
