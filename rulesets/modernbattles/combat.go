package modernbattles

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/roster"
)

// Combat is one attack, from its declaration to the last advance.
type Combat struct {
	Targets []hex.Hex `json:"targets"`
	// Attackers fight from adjacent hexes, and Guns from further off.
	Attackers []UnitID `json:"attackers,omitempty"`
	Guns      []UnitID `json:"guns,omitempty"`
	Support   int      `json:"support,omitempty"`
	Defenders []UnitID `json:"defenders,omitempty"`
	// Table is the table named for this attack alone, if one was.
	Table Table `json:"table,omitempty"`
	// Fire and FireSupport are the defender's final protective fire.
	Fire        []UnitID `json:"fire,omitempty"`
	FireSupport int      `json:"fire_support,omitempty"`
	// Die and Result stay empty in a trial.
	Die    int    `json:"die,omitempty"`
	Result Result `json:"result,omitempty"`
	// Paths are the losers' paths of retreat, each from the hex of the fight [7.91].
	Paths [][]hex.Hex `json:"paths,omitempty"`
}

// ByFireAlone reports whether only artillery and support take part in an attack.
func (b *Board) ByFireAlone(c Combat) bool {
	return !slices.ContainsFunc(c.Attackers, func(id UnitID) bool { return b.Unit(id).Type != Artillery })
}

// spares reports whether the defender of a combat ignores a result.
func (b *Board) spares(c Combat, r Result) bool { return b.ByFireAlone(c) && r.needsAssault() }

// void reports whether a result touches nobody.
func (b *Board) void(c Combat, r Result) bool {
	return r == NoEffect || b.spares(c, r) && (c.Attackers == nil || r.Routs())
}

// outcomes lists what a combat would come to, from a die of 1 to a die of 6.
func (b *Board) outcomes(c Combat) string {
	var cells []string
	o, key := b.odds(c), ""
	for die := 1; die <= chart.DieSides; die++ {
		cell := string(o.result(die))
		if b.void(c, o.result(die)) {
			cell, key = "-", " (- is no effect ["+o.voidCase(die)+"])"
		}
		cells = append(cells, cell)
	}
	return strings.Join(cells, " ") + key
}

// voidCase returns the case by which a die has no effect.
func (o odds) voidCase(die int) string {
	if o.result(die) == NoEffect {
		return o.rereading.Case
	}
	return "8.15"
}

// defendingSides returns the sides that a combat attacks, in the order of their seats.
func (b *Board) defendingSides(c Combat) []Side {
	var sides []Side
	for side := range b.rules.Sides() {
		if len(b.holdings(side, c.Targets)) > 0 {
			sides = append(sides, side)
		}
	}
	return sides
}

// holdings returns those of some hexes that a side defends.
func (b *Board) holdings(side Side, targets []hex.Hex) []hex.Hex {
	return slices.DeleteFunc(slices.Clone(targets), func(h hex.Hex) bool {
		s := b.rules.strongholdAgainst(b.Phasing, h)
		return !b.Holds(side, h) && (s == nil || s.Side != side)
	})
}

// bySide parts some units by their owners.
func (b *Board) bySide(ids []UnitID) [][]UnitID {
	groups := make([][]UnitID, b.rules.Sides())
	for _, u := range b.units(ids) {
		groups[u.Side] = append(groups[u.Side], u.ID)
	}
	return slices.DeleteFunc(groups, func(group []UnitID) bool { return group == nil })
}

// declareAttack commits the attackers, and runs the sequence of 4.1.
type declareAttack struct {
	Combat Combat `json:"combat"`
}

func (declareAttack) StepName() string { return "declare-attack" }

func (s declareAttack) Do(p *engine.Play) {
	b, c := BoardOf(p), s.Combat
	b.commit(c)
	p.Announce(engine.Attacked, b.seat(b.Phasing), c.Targets, "%s attacks %s with %s (%s table)", b.rules.SideName(b.Phasing),
		b.nameTargets(c), b.nameFire(slices.Concat(c.Attackers, c.Guns), c.Support), b.odds(c).table.title())
	p.Push(resolveCombat{}, endCombat{})
	for rank, side := range slices.Backward(b.defendingSides(c)) {
		if !p.Trial() && b.fireOf(side, c).any() {
			p.Push(protectiveFire{Rank: rank})
		}
	}
}

// commit marks everything in a combat as used for this phase [7.14].
func (b *Board) commit(c Combat) {
	b.Combat = c
	for _, id := range slices.Concat(c.Attackers, c.Guns) {
		b.Unit(id).Status |= hasAttacked
	}
	for _, id := range c.Defenders {
		b.Unit(id).Status |= wasAttacked
	}
	for _, h := range c.Targets {
		if b.rules.strongholdAgainst(b.Phasing, h) != nil {
			b.Assailed = lists.With(b.Assailed, h)
		}
	}
	_, permitted := b.announcedSupport(c.Targets)
	b.SupportUsed[b.Phasing] += max(0, c.Support-permitted)
	b.Barrages = slices.DeleteFunc(slices.Clone(b.Barrages), func(br barrage) bool { return slices.Contains(c.Targets, br.Hex) })
}

func (b *Board) nameTargets(c Combat) string {
	var parts []string
	for _, h := range c.Targets {
		names := roster.Names(slices.DeleteFunc(b.units(c.Defenders), func(u *Unit) bool { return u.Hex != h }))
		if s := b.rules.strongholdAgainst(b.Phasing, h); s != nil {
			names = append(names, s.Name)
		}
		parts = append(parts, fmt.Sprintf("%s in %s", strings.Join(names, ", "), b.place(h)))
	}
	return strings.Join(parts, " and ")
}

// resolveCombat reveals the untried units, throws the die and sets the result in
// motion [7.65].
type resolveCombat struct{}

func (resolveCombat) StepName() string { return "resolve-combat" }

func (resolveCombat) Do(p *engine.Play) {
	b := BoardOf(p)
	c, seat := &b.Combat, b.seat(b.Phasing)
	Reveal(p, b.units(slices.Concat(c.Attackers, c.Defenders))...)
	o := b.odds(*c)
	die, rolled := p.Roll(chart.DieSides)
	if !rolled {
		b.tried = *c
		p.Announce(engine.Fought, seat, c.Targets, "%s. By die: %s", o, b.outcomes(*c))
		if b.mayProtect(*c) {
			p.Announce(engine.Detail, seat, nil, "With all the FPF in reach it would be %s", b.odds(b.withAllFire(*c)))
		}
		return
	}
	c.Die, c.Result = die, o.result(die)
	meaning := meanings[c.Result]
	spared := b.spares(*c, c.Result)
	switch {
	case c.Result == NoEffect:
		meaning = "no effect [" + o.voidCase(die) + "]"
	case c.Result != o.printed(die):
		meaning += " [" + o.rereading.Case + "]"
	case b.void(*c, c.Result):
		meaning = "no effect from fire alone [8.15]"
	case spared && c.Result != AttackerRetreats && c.Result != AttackerEliminated:
		meaning += ", but fire alone leaves the defender in place [8.15]"
	}
	p.Announce(engine.Fought, seat, c.Targets, "%s, die %d: %s (%s)", o, die, o.printed(die), meaning)
	p.Push(b.rules.exclusive.Interlude(b, DieThrown)...)
	p.Push(b.consequences(c, spared)...)
}

// consequences returns the steps of a result, and notes the hexes that the
// losers give up. Guns that fire from afar suffer nothing [8.14] [8.44].
func (b *Board) consequences(c *Combat, defenderSpared bool) []engine.Step {
	var steps []engine.Step
	attacker, r := b.Phasing, c.Result
	switch {
	case r == NoEffect:
		return nil
	case defenderSpared:
	case r == DefenderEliminated || r == Exchange:
		steps = append(steps, eliminateUnits{Units: c.Defenders})
	case r.DefenderRetreat() > 0:
		steps = b.Retreat(b.units(c.Defenders), r.DefenderRetreat())
	}
	switch r {
	case AttackerEliminated:
		steps = append(steps, eliminateUnits{Units: c.Attackers})
	case AttackerRetreats, BothRetreat:
		steps = append(steps, retreatUnits{Units: c.Attackers, Distance: 1})
		for _, u := range b.units(c.Attackers) {
			u.Status |= shaken
		}
	case Exchange, AttackerExchange:
		steps = append(steps, b.exchange(*c)...)
	}
	switch {
	case r == AttackerEliminated || r == AttackerRetreats:
		for _, u := range b.units(c.Attackers) {
			c.Paths = lists.With(c.Paths, []hex.Hex{u.Hex})
		}
		for _, victors := range b.bySide(c.Defenders) {
			steps = append(steps, offerAdvance{Side: b.Unit(victors[0]).Side, Units: victors})
		}
		return steps
	case r == BothRetreat || defenderSpared:
		return steps
	}
	for _, h := range c.Targets {
		c.Paths = lists.With(c.Paths, []hex.Hex{h})
	}
	return append(steps, offerAdvance{Side: attacker, Units: c.Attackers})
}

// endCombat forgets the combat.
type endCombat struct{}

func (endCombat) StepName() string { return "end-combat" }

func (endCombat) Do(p *engine.Play) { BoardOf(p).Combat = Combat{} }
