package firemove

import "github.com/umpire/umpire/engine/chart"

// Result is a cell of the combat results table [8.2.4].
type Result string

// The results, apart from the retreats A1 to A3, D2 and D3.
const (
	AttackerEliminated Result = "Ae"
	AttackerReduced    Result = "(A)"
	NoEffect           Result = "-"
	Exchange           Result = "Ex"
	DefenderEliminated Result = "De"
)

var results = []Result{AttackerEliminated, AttackerReduced, "A3", "A2", "A1", NoEffect, Exchange, "D2", "D3", DefenderEliminated}

var meanings = map[Result]string{
	AttackerEliminated: "attackers eliminated",
	AttackerReduced:    "an attacker loses a step",
	"A1":               "attackers retreat 1 hex",
	"A2":               "attackers retreat 2 hexes",
	"A3":               "attackers retreat 3 hexes",
	NoEffect:           "no effect",
	Exchange:           "each side loses a step",
	"D2":               "defender retreats 2 hexes",
	"D3":               "defender retreats 3 hexes",
	DefenderEliminated: "defender eliminated",
}

// longestRetreat is that of the results A3 and D3.
const longestRetreat = 3

// DefenderRetreat returns how far the result drives the defender.
func (r Result) DefenderRetreat() int { return r.retreat('D') }

// attackerRetreat returns how far the result drives the attackers.
func (r Result) attackerRetreat() int { return r.retreat('A') }

func (r Result) hurtsDefender() bool {
	return r == DefenderEliminated || r == Exchange || r.DefenderRetreat() > 0
}

func (r Result) retreat(who byte) int {
	if len(r) != 2 || r[0] != who || r[1] == 'e' {
		return 0
	}
	return int(r[1] - '0')
}

// effect returns what a result of the table comes to in a combat, and the case that
// changes it, if one does.
func (b *Board) effect(c *Combat, r Result) (Result, string) {
	if effect, rule := b.rules.exclusive.Reread(b, c, r); rule != "" {
		return effect, rule
	}
	switch {
	case !c.Bombardment, r == NoEffect, r == DefenderEliminated, r.DefenderRetreat() > 0:
		return r, ""
	case r == AttackerReduced && b.Adjacent(c.Target, b.Phasing) != nil:
		return r, "8.1.3" // friendly fire
	}
	return NoEffect, "8.1.3"
}

// effects returns what a combat would come to, from a die of 1 to a die of 6.
func (b *Board) effects(c *Combat) (effects [chart.DieSides]Result) {
	column := b.Odds(c).Column
	for i := range effects {
		effects[i], _ = b.effect(c, b.rules.Table.Result(column, i+1))
	}
	return effects
}

// danger rates what a combat threatens its defender with, less what it may cost the attacker.
func (b *Board) danger(c *Combat) (danger int) {
	for _, r := range b.effects(c) {
		switch {
		case r == DefenderEliminated:
			danger += 6
		case r.hurtsDefender():
			danger += 2
		case r == AttackerEliminated, r == AttackerReduced:
			danger--
		}
	}
	return danger
}
