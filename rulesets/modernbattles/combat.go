package modernbattles

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
)

// Combat is one attack, from its declaration to the last advance.
type Combat struct {
	Targets []hex.Hex `json:"targets"`
	// Attackers fight from adjacent hexes, and Guns from further off.
	Attackers []UnitID `json:"attackers,omitempty"`
	Guns      []UnitID `json:"guns,omitempty"`
	Support   int      `json:"support,omitempty"`
	Defenders []UnitID `json:"defenders,omitempty"`
	// Fire and FireSupport are the defender's final protective fire.
	Fire        []UnitID `json:"fire,omitempty"`
	FireSupport int      `json:"fire_support,omitempty"`
	Result      Result   `json:"result,omitempty"`
	// Paths are the losers' paths of retreat, each from the hex of the fight [7.91].
	Paths [][]hex.Hex `json:"paths,omitempty"`
}

// Result is a cell of a combat results table [7.65].
type Result string

// The results, apart from D1 to D4.
const (
	AttackerEliminated Result = "Ae"
	AttackerRetreats   Result = "A1"
	BothRetreat        Result = "Br"
	AttackerExchange   Result = "Ax"
	Exchange           Result = "Ex"
	DefenderEliminated Result = "De"
)

var meanings = map[Result]string{
	AttackerEliminated: "attacker eliminated",
	AttackerRetreats:   "attacker retreats",
	BothRetreat:        "both retreat",
	AttackerExchange:   "defender retreats, attacker takes losses",
	Exchange:           "exchange",
	"D1":               "defender retreats",
	"D2":               "defender retreats 2 hexes",
	"D3":               "defender retreats 3 hexes",
	"D4":               "defender retreats 4 hexes",
	DefenderEliminated: "defender eliminated",
}

// Routs reports whether the result is De, or one of D1 to D4.
func (r Result) Routs() bool { return r != "" && r[0] == 'D' }

// defenderRetreat returns how far the result drives the defender.
func (r Result) defenderRetreat() int {
	switch {
	case r == BothRetreat || r == AttackerExchange:
		return 1
	case r.Routs() && r != DefenderEliminated:
		return int(r[1] - '0')
	}
	return 0
}

// needsAssault reports whether the defender ignores the result when only fire
// attacks him [8.15].
func (r Result) needsAssault() bool { return r != DefenderEliminated && r.defenderRetreat() < 2 }

// ByFireAlone reports whether only artillery and support take part in an attack.
func (b *Board) ByFireAlone(c Combat) bool {
	return !slices.ContainsFunc(c.Attackers, func(id UnitID) bool { return b.Unit(id).Type != Artillery })
}

// spares reports whether the defender of a combat ignores a result.
func (b *Board) spares(c Combat, r Result) bool { return b.ByFireAlone(c) && r.needsAssault() }

// void reports whether a result touches nobody.
func (b *Board) void(c Combat, r Result) bool {
	return b.spares(c, r) && (c.Attackers == nil || r.Routs())
}

// outcomes lists what a combat would come to, from a die of 1 to a die of 6.
func (b *Board) outcomes(c Combat) string {
	var cells []string
	o, key := b.odds(c), ""
	for die := 1; die <= dieSides; die++ {
		cell := string(o.result(die))
		if b.void(c, o.result(die)) {
			cell, key = "-", " (- is no effect [8.15])"
		}
		cells = append(cells, cell)
	}
	return strings.Join(cells, " ") + key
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
	if !p.Trial() && b.mayProtect(c) {
		p.Push(protectiveFire{})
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
		if b.rules.stronghold(h, b.Phasing.Enemy()) != nil {
			b.Assailed = with(b.Assailed, h)
		}
	}
	_, permitted := b.announcedSupport(c.Targets)
	b.SupportUsed[b.Phasing] += max(0, c.Support-permitted)
	b.Barrages = slices.DeleteFunc(slices.Clone(b.Barrages), func(br barrage) bool { return slices.Contains(c.Targets, br.Hex) })
}

func (b *Board) nameTargets(c Combat) string {
	var parts []string
	for _, h := range c.Targets {
		names := namesOf(slices.DeleteFunc(b.units(c.Defenders), func(u *Unit) bool { return u.Hex != h }))
		if s := b.rules.stronghold(h, b.Phasing.Enemy()); s != nil {
			names = append(names, s.Name)
		}
		parts = append(parts, fmt.Sprintf("%s in %s", strings.Join(names, ", "), b.place(h)))
	}
	return strings.Join(parts, " and ")
}

// resolveCombat throws the die and sets the result in motion [7.65].
type resolveCombat struct{}

func (resolveCombat) StepName() string { return "resolve-combat" }

func (resolveCombat) Do(p *engine.Play) {
	b := BoardOf(p)
	c, seat := &b.Combat, b.seat(b.Phasing)
	o := b.odds(*c)
	die, rolled := p.Roll(dieSides)
	if !rolled {
		b.tried = *c
		p.Announce(engine.Fought, seat, c.Targets, "%s. By die: %s", o, b.outcomes(*c))
		if b.mayProtect(*c) {
			p.Announce(engine.Detail, seat, nil, "With all the FPF in reach it would be %s", b.odds(b.withAllFire(*c)))
		}
		return
	}
	c.Result = o.result(die)
	meaning := meanings[c.Result]
	spared := b.spares(*c, c.Result)
	switch {
	case b.void(*c, c.Result):
		meaning = "no effect from fire alone [8.15]"
	case spared && c.Result != AttackerRetreats && c.Result != AttackerEliminated:
		meaning += ", but fire alone leaves the defender in place [8.15]"
	}
	p.Announce(engine.Fought, seat, c.Targets, "%s, die %d: %s (%s)", o, die, c.Result, meaning)
	p.Push(b.consequences(c, spared)...)
}

// consequences returns the steps of a result, and notes the hexes that the
// losers give up. Guns that fire from afar suffer nothing [8.14] [8.44].
func (b *Board) consequences(c *Combat, defenderSpared bool) []engine.Step {
	var steps []engine.Step
	attacker, r := b.Phasing, c.Result
	switch {
	case defenderSpared:
	case r == DefenderEliminated || r == Exchange:
		steps = append(steps, eliminateUnits{Units: c.Defenders})
	case r.defenderRetreat() > 0:
		steps = append(steps, retreatUnits{Units: c.Defenders, Distance: r.defenderRetreat()})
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
		steps = append(steps, takeLosses{losses{Side: attacker, Units: c.Attackers, Need: b.printedDefense(*c), Case: "7.65"}})
	}
	switch {
	case r == AttackerEliminated || r == AttackerRetreats:
		for _, u := range b.units(c.Attackers) {
			c.Paths = with(c.Paths, []hex.Hex{u.Hex})
		}
		return append(steps, offerAdvance{Side: attacker.Enemy(), Units: c.Defenders})
	case r == BothRetreat || defenderSpared:
		return steps
	}
	for _, h := range c.Targets {
		c.Paths = with(c.Paths, []hex.Hex{h})
	}
	return append(steps, offerAdvance{Side: attacker, Units: c.Attackers})
}

// endCombat forgets the combat.
type endCombat struct{}

func (endCombat) StepName() string { return "end-combat" }

func (endCombat) Do(p *engine.Play) { BoardOf(p).Combat = Combat{} }
