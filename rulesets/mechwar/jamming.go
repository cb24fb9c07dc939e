package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// jammedShift is the columns that each kit.School adds to the morale checks of a company that is cut off [26.45].
var jammedShift = [...]int{kit.Western: 2, kit.Soviet: 1}

// offTheAir reports whether a side is without its radios: by the enemy's jamming [26.33], or by its own silence [26.16].
func (b *Board) offTheAir(side *kit.Side) bool {
	return b.Turn > 0 && (b.Nets.Silent[side.Index] || b.jamming(side.Enemy))
}

// chief returns the headquarters from which a company has its orders, if that is on the map.
func (b *Board) chief(c *kit.Company) *Unit {
	if force := b.superior(c); force != nil && b.unit(force.HQ).onMap() {
		return b.unit(force.HQ)
	}
	return nil
}

// reach finds how an order can get to a company from its headquarters. One that is off the map needs no link.
func (n *net) reach(c *kit.Company, message string) (link, bool) {
	if !n.fielded(c) {
		return nil, true
	}
	return n.best(only(n.chief(c)), memberOf(c), message)
}

// cutOff reports whether a company has no way to hear from its headquarters [26.41] [26.68].
func (b *Board) cutOff(c *kit.Company) bool {
	if !b.offTheAir(c.Force.Side) {
		return false
	}
	_, linked := b.netOf(c.Force.Side).reach(c, "")
	return !linked
}

// beyondRallying reports whether jamming keeps a company from being rallied. Only the telephone will do, or
// a radio with no relay [26.42] [26.73] [26.84].
func (b *Board) beyondRallying(c *kit.Company) bool {
	if !b.offTheAir(c.Force.Side) {
		return false
	}
	n := b.netOf(c.Force.Side)
	_, phoned := n.trace(only(b.chief(c)), memberOf(c), "", byTelephone)
	_, radioed := n.trace(only(b.chief(c)), memberOf(c), "", byRadio)
	return !phoned && !radioed
}

// needsNoWord reports whether a company can take a command with no link to its headquarters [26.41] [26.51].
func (b *Board) needsNoWord(c *kit.Company, command Command) bool {
	return command == Overwatch || command == Withdraw || command == b.Companies[c.Index].Command || command == Bound && b.Counter(c.Units[0]).Indirect != nil
}

// conveyCommands returns those of a command phase's orders that reach their companies, after any that
// messengers have brought, and the links that they took. The rest wait for a messenger.
func (f *field) conveyCommands(side *kit.Side, written []Dispatch) (arrived []Dispatch, used []link) {
	if !f.threatened(side) {
		return written, nil
	}
	arrived = f.receiveMessages(side)
	f.Nets.Static = lists.Except(f.Nets.Static, func(s Static) bool { return s.Side == side.Index })
	var n *net
	if f.offTheAir(side) {
		n = f.netOf(side)
		f.tellDisturbed(n)
	}
	for _, d := range written {
		c, command := f.companyCalled(d.To), d.Directive.Command
		if n != nil && !f.needsNoWord(c, command) {
			l, linked := n.reach(c, d.String())
			if !linked {
				f.confide(side, "%s is cut off from its headquarters, and does not get %s [26.41].", c.Name, command)
				f.holdForMessenger(d)
				continue
			}
			used = append(used, f.convey(side, d, l))
		}
		f.supersede(d)
		arrived = append(arrived, d)
	}
	return arrived, used
}

// convey sends an order along a link, and says how it went.
func (f *field) convey(side *kit.Side, d Dispatch, l link) link {
	if len(l) > 0 {
		f.transmit(l, d.String())
		f.confide(side, "Sent %s: %s.", l, d)
	}
	return l
}

// tellDisturbed names the units whose short-range radio an enemy jammer is drowning [26.72].
func (f *field) tellDisturbed(n *net) {
	var drowned []*Unit
	for _, s := range n.stations {
		if s.disturbed {
			drowned, f.Nets.Static = append(drowned, s.Unit), lists.With(f.Nets.Static, Static{n.side.Index, s.hex})
		}
	}
	if drowned != nil {
		f.confide(n.side, "Short-range radio is disturbed for %s [26.72].", roster.All(drowned))
	}
}

// unheardOf reports whether jamming keeps a unit from being told of an enemy that only others have spotted [26.57].
func (b *Board) unheardOf(u, enemy *Unit) bool {
	if !b.offTheAir(u.side()) || enemy.Exposed {
		return false
	}
	_, linked := b.sightingLink(u, enemy)
	return !linked
}

func (b *Board) sightingLink(u, enemy *Unit) (link, bool) {
	return b.netOf(u.side()).best(func(spotter *Unit) bool { return enemy.Spotters.has(spotter.ID) }, only(u), "sighting of "+enemy.Name)
}

// passSighting sends the report by which a unit fires on an enemy that it has not spotted for itself.
func (f *field) passSighting(u, enemy *Unit) {
	if !f.offTheAir(u.side()) || enemy.Exposed || enemy.Spotters.has(u.ID) {
		return
	}
	if l, linked := f.sightingLink(u, enemy); linked {
		f.transmit(l, "sighting of "+enemy.Name)
		f.confide(u.side(), "Sent %s: the sighting of %s [26.57].", l, enemy)
		for _, h := range l {
			f.spotSignal(h)
		}
	}
}

// Briefing says that a helicopter has spent a movement phase by a headquarters since it last took anyone on.
type Briefing struct {
	Helicopter kit.UnitID `json:"helicopter"`
	HQ         kit.UnitID `json:"hq"`
}

// briefHelicopters notes which of a side's transports began and ended its movement phase with or next to a headquarters [26.54].
func (f *field) briefHelicopters(side *kit.Side) {
	for _, u := range f.counters(side, func(u *Unit) bool { return u.Lifts > 0 }) {
		if u.Loaded {
			f.Nets.Briefings = lists.Except(f.Nets.Briefings, func(x Briefing) bool { return x.Helicopter == u.ID })
			continue
		}
		for _, hq := range f.counters(side, func(u *Unit) bool { return u.IsHQ() }) {
			stayed := u.Began != hex.None && lists.Every(lists.With(u.Path, u.Hex), func(h hex.Hex) bool { return h.Distance(hq.Hex) <= 1 })
			if x := (Briefing{u.ID, hq.ID}); stayed && !slices.Contains(f.Nets.Briefings, x) {
				f.Nets.Briefings = lists.With(f.Nets.Briefings, x)
			}
		}
	}
}

// mayCallHelicopter reports why jamming keeps a helicopter from taking on a unit, if it does [26.54].
func (b *Board) mayCallHelicopter(u, helicopter *Unit) error {
	briefed := slices.ContainsFunc(b.Nets.Briefings, func(x Briefing) bool {
		return x.Helicopter == helicopter.ID && u.answersTo(b.Counter(x.HQ).Force)
	})
	if briefed || !b.offTheAir(u.side()) {
		return nil
	}
	return mishap{engine.Refuse("26.54", "%s has no radio, and no word from a headquarters of %s", helicopter, u).
		Try("It must first spend a movement phase with or next to one.")}
}

// answersTo reports whether a unit is of a force, or of a battalion under it.
func (u *Unit) answersTo(force *kit.Force) bool { return u.Force == force || u.Force.Brigade == force }
