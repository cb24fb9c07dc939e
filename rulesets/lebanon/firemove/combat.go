package firemove

import (
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/roster"
)

// Combat is one attack or bombardment, from its declaration to the last advance [8.0].
// The acting seat leads it.
type Combat struct {
	Target      hex.Hex `json:"target"`
	Bombardment bool    `json:"bombardment,omitempty"`
	// Site says that the target is no unit. Otherwise it is Defender.
	Site      bool     `json:"site,omitempty"`
	Defender  UnitID   `json:"defender,omitempty"`
	Attackers []UnitID `json:"attackers,omitempty"`
	// Chits are both sides' markers, in the order placed. They are secret until Shown.
	Chits []Chit `json:"chits,omitempty"`
	Shown bool   `json:"shown,omitempty"`
	Bids  []Bid  `json:"bids,omitempty"`
	// Result is what the die came to. It stays empty in a trial.
	Result Result `json:"result,omitempty"`
	// Credit is the nation that a loss of the defender is put down to.
	Credit NationID `json:"credit,omitempty"`
	// Path is the hexes that the defender has given up [8.5].
	Path []hex.Hex `json:"path,omitempty"`
}

// Defender returns the unit that a combat attacks, or nil if it is a site.
func (b *Board) Defender(c *Combat) *Unit {
	if c.Site {
		return nil
	}
	return b.Unit(c.Defender)
}

// Fighters returns a side's units in a combat.
func (b *Board) Fighters(c *Combat, side Side) []*Unit {
	switch {
	case side == b.Phasing:
		return b.units(c.Attackers)
	case c.Site:
		return nil
	}
	return []*Unit{b.Defender(c)}
}

// nameTarget writes what a combat attacks, and where.
func (b *Board) nameTarget(c *Combat) string {
	if c.Site {
		return b.rules.exclusive.Site(b, b.Phasing, c.Target).Name + " in " + b.rules.Place(c.Target)
	}
	return b.Defender(c).Name + " in " + b.rules.Place(c.Target)
}

// declareCombat commits to a combat, which can then no longer be called off [8.2.1].
type declareCombat struct {
	Combat Combat `json:"combat"`
}

// Attack returns the step of an attack that a game's own rules compel.
func (b *Board) Attack(target hex.Hex, attackers []*Unit) engine.Step {
	return declareCombat{Combat{Target: target, Defender: b.At(target).ID, Attackers: idsOf(attackers)}}
}

func (declareCombat) StepName() string { return "declare-combat" }

func (s declareCombat) Do(p *engine.Play) {
	b, c := BoardOf(p), &s.Combat
	p.BarUndo("an attack has been declared")
	c.Bids = b.Combat.Bids // those of the orders that call for it
	b.Combat = *c
	for _, u := range b.units(c.Attackers) {
		u.Status |= HasAttacked
	}
	if c.Site {
		b.SitesHit = lists.With(b.SitesHit, c.Target)
	} else {
		b.Defender(c).Status |= WasAttacked
	}
	p.Push(showMarkers{}, resolveCombat{}, afterResult{}, endCombat{})
	name := b.rules.seatName(b.Acting)
	if c.Bombardment {
		p.Announce(engine.Attacked, b.Acting, []hex.Hex{c.Target}, "%s bombards %s", name, b.nameTarget(c))
		b.follow(c.Bids[0])
		return
	}
	when := ""
	if b.Phase == MobileCombat {
		when = " (mobile phase)"
	}
	p.Announce(engine.Attacked, b.Acting, []hex.Hex{c.Target}, "%s attacks %s with %s%s", name, b.nameTarget(c), roster.List(b.units(c.Attackers)), when)
	p.Push(bidding(b.Phasing)...)
}

// resolveCombat throws the die, and sets the result in motion [8.2.4].
type resolveCombat struct{}

func (resolveCombat) StepName() string { return "resolve-combat" }

func (resolveCombat) Do(p *engine.Play) {
	b := BoardOf(p)
	c := &b.Combat
	if c.Bombardment && len(c.Chits) == 0 {
		p.Announce(engine.Detail, b.Acting, nil, "No marker is left, and the bombardment comes to nothing")
		return
	}
	o, where := b.Odds(c), []hex.Hex{c.Target}
	die, rolled := p.Roll(chart.DieSides)
	if !rolled {
		b.tried, b.triedIn = *c, b.Phase
		p.Announce(engine.Fought, b.Acting, where, "%s. By die: %s", o, b.outcomes(c))
		return
	}
	printed := b.rules.Table.Result(o.Column, die)
	result, rule := b.effect(c, printed)
	c.Result, c.Credit = result, b.credit(c)
	meaning := meanings[result]
	if c.Bombardment && result == AttackerReduced {
		meaning = "friendly fire"
	}
	if rule != "" {
		meaning += fmt.Sprintf(" [%s]", rule)
	}
	p.Announce(engine.Fought, b.Acting, where, "%s, die %d: %s (%s)", o, die, printed, meaning)
	p.Push(b.consequences(c)...)
}

// credit returns the nation that does most in an attack: by the attack strength of its
// units, or in a bombardment by its markers. A tie goes to the leader.
func (b *Board) credit(c *Combat) NationID {
	shares := make([]int, len(b.rules.Nations))
	for _, u := range b.units(c.Attackers) {
		shares[u.Nation.ID] += u.face().Attack
	}
	for _, chit := range c.Chits {
		if c.Bombardment {
			shares[chit.Nation] += b.Worth(chit)
		}
	}
	leaderFirst := slices.Concat(b.rules.NationsOf(b.Acting), b.rules.Nations)
	return slices.MaxFunc(leaderFirst, func(x, y *Nation) int { return shares[x.ID] - shares[y.ID] }).ID
}

func (b *Board) consequences(c *Combat) (steps []engine.Step) {
	switch r := c.Result; {
	case r == AttackerReduced && c.Bombardment:
		return []engine.Step{loseStep{Units: idsOf(b.Adjacent(c.Target, b.Phasing))}} // [8.1.3]
	case c.Site:
	case r == AttackerReduced:
		return []engine.Step{loseStep{Units: c.Attackers}}
	case r == Exchange:
		return []engine.Step{reduceUnit{Unit: c.Defender}, loseStep{Units: c.Attackers}}
	case r == DefenderEliminated:
		return []engine.Step{eliminateUnit{Unit: c.Defender}}
	case r == AttackerEliminated:
		for _, id := range c.Attackers {
			steps = append(steps, eliminateUnit{Unit: id})
		}
	case r.DefenderRetreat() > 0:
		return []engine.Step{retreatUnits{Units: []UnitID{c.Defender}, Distance: r.DefenderRetreat()}}
	case r.attackerRetreat() > 0:
		return []engine.Step{retreatUnits{Units: c.Attackers, Distance: r.attackerRetreat()}}
	}
	return steps
}

// afterResult lets the game's own rules act on a result, and then the victors advance.
type afterResult struct{}

func (afterResult) StepName() string { return "after-result" }

func (afterResult) Do(p *engine.Play) {
	b := BoardOf(p)
	steps := lists.With(b.rules.exclusive.Interlude(b, ResultTaken), Judge())
	if b.Combat.Path != nil && !b.Combat.Bombardment {
		for _, seat := range (bidTurn{Side: b.Phasing}).seats(b) {
			victors := lists.Where(b.Combat.Attackers, func(id UnitID) bool { return b.Unit(id).Seat() == seat })
			steps = append(steps, offerAdvance{Units: victors})
		}
	}
	p.Push(steps...)
}

// endCombat forgets the combat, and the answers written for it: a `resist` that the die made
// needless must not cost the next defender its last step. One that names only other units waits on.
type endCombat struct{}

func (endCombat) StepName() string { return "end-combat" }

func (endCombat) Do(p *engine.Play) {
	b := BoardOf(p)
	for _, seat := range b.rules.Scenario().Seats {
		if b.stillToAct(seat) {
			continue // its next turn order drops them
		}
		side, _ := b.rules.SideOf(seat)
		fighters := b.Fighters(&b.Combat, side)
		p.DropAnswers(seat, func(o orders.Order) bool {
			return slices.ContainsFunc(o.Branches(), func(branch orders.Order) bool {
				names := branch.Units("")
				return names == nil || slices.ContainsFunc(fighters, func(u *Unit) bool { return u.namedIn(names) })
			})
		})
	}
	b.Combat = Combat{}
}
