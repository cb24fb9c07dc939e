package discipline

import (
	"math"
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

const fireKind = "fire"

// The least chances, in percent, at which a unit fires unless its owner has said. It is choosy
// while it is hidden, or might get a better shot at a unit that is on the move.
const (
	choosyOdds = 25
	ReadyOdds  = 5
)

// zoneRadius is that of a zone whose order gives none.
const zoneRadius = 3

// Wording is what a game puts into the policy for fire.
type Wording struct {
	// Kinds and Weapons are choices, as in "tanks|infantry".
	Kinds, Weapons string
	// Lately says when a target must have fired for `return`, and Odds what that word is the chance of.
	Lately, Odds string
}

// FirePolicy declares `standing fire`.
func FirePolicy(w Wording, examples ...string) orders.Policy {
	return orders.Policy{
		Kind: fireKind, Facts: []string{"turn", "strength"}, Examples: examples,
		Answers: []string{"[hold|return|free] [at " + w.Kinds + "|any...] [target UNIT...] " +
			"[with " + w.Weapons + "...] [within N] [odds N] [arc HEX HEX] [zone HEX...] [radius N]"},
		Help: "The fire discipline of all units, or `for` platoons, companies or battalions. `return` fires only on units that have fired " + w.Lately + ". `at` lists what to fire on, best first, " +
			"and `target` names enemies that come before all. `odds` is the least chance, in percent, of " + w.Odds + ". " +
			"An `arc` runs clockwise from one hex to the other, and a `zone` is 3 hexes round unless you give a `radius`. " +
			"Each term is taken from the first order that has it, so write an exception above its rule. A new order replaces the whole of one with the same `for` and `when`. " +
			"By default a unit takes the shot worth most: at 25% while it is face down or its target is on the move, and otherwise at 5%.",
	}
}

// Fire is when and at what a unit will fire.
type Fire struct {
	// stance is hold, return or free.
	stance string
	// targets come before all others. kinds, if any, are all that it fires at, best first.
	targets, kinds []string
	weapons        []string
	within         int
	// odds is -1 for the default.
	odds      int
	arc, zone []hex.Hex
	radius    int
}

// AtWill is the discipline of a unit that fires whenever it can.
func AtWill() *Fire { return &Fire{within: math.MaxInt} }

// Fire gathers the unit's orders. Each term comes from the first of them that has it, so
// a company's arc can stand beside its side's range. `default` shuts out those after it.
func (s Subject) Fire(standing []orders.Order) *Fire {
	var mine []orders.Order
	for _, o := range standing {
		if s.heeds(o, fireKind) {
			if o.Has("default") {
				break
			}
			mine = append(mine, o)
		}
	}
	d := &Fire{within: math.MaxInt, odds: -1}
	for _, o := range slices.Backward(mine) {
		d.amend(o)
	}
	return d
}

func (d *Fire) amend(o orders.Order) {
	for _, stance := range []string{"hold", "return", "free"} {
		if o.Has(stance) {
			d.stance = stance
		}
	}
	if o.Has("target") {
		d.targets = o.Units("target")
	}
	if o.Has("at") {
		d.kinds = o.Values("at", orders.Keyword)[1:]
	}
	if o.Has("with") {
		d.weapons = o.Values("with", orders.Keyword)[1:]
	}
	if n, given := o.Number("within"); given {
		d.within = n
	}
	if n, given := o.Number("odds"); given {
		d.odds = n
	}
	if o.Has("arc") {
		d.arc = o.Hexes("arc")
	}
	if o.Has("zone") {
		d.zone, d.radius = o.Hexes("zone"), zoneRadius
		if n, given := o.Number("radius"); given {
			d.radius = n
		}
	}
}

// Rank places a target among a unit's priorities, lowest first, and says if it is one at all.
// among is as in Subject, and is reports whether the target is of a kind.
func (d *Fire) Rank(among func(words []string) bool, is func(kind string) bool) (int, bool) {
	for i := range d.targets {
		if among(d.targets[i : i+1]) {
			return i, true
		}
	}
	if d.kinds == nil {
		return len(d.targets), true
	}
	i := slices.IndexFunc(d.kinds, func(kind string) bool { return kind == "any" || is(kind) })
	if i < 0 {
		return len(d.targets) + len(d.kinds), false
	}
	return len(d.targets) + i, true
}

// Covers reports whether a unit in one hex is free to fire on a target in another.
func (d *Fire) Covers(from, at hex.Hex, targetHasFired bool) bool {
	switch {
	case d.stance == "hold", d.stance == "return" && !targetHasFired, from.Distance(at) > d.within:
		return false
	case d.arc != nil && !from.InArc(d.arc[0], d.arc[1], at):
		return false
	}
	return d.zone == nil || slices.ContainsFunc(d.zone, func(h hex.Hex) bool { return h.Distance(at) <= d.radius })
}

// Uses reports whether the unit may use the weapon that a word names.
func (d *Fire) Uses(weapon string) bool {
	return d.weapons == nil || slices.Contains(d.weapons, weapon)
}

// NamesWeapons reports whether the orders list those that it may use.
func (d *Fire) NamesWeapons() bool { return d.weapons != nil }

// Accepts reports whether a shot's chance is good enough.
func (d *Fire) Accepts(percent int, choosy bool) bool {
	switch {
	case d.odds >= 0:
		return percent >= d.odds
	case choosy:
		return percent >= choosyOdds
	}
	return percent >= ReadyOdds
}
