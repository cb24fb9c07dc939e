package assault

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/roster"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// leastPoints is what a side may always spend on units that have no headquarters to draw on [4.B.4].
const leastPoints = 2

// newPurse returns the points of the phasing side, from the lowest headquarters up [4.B] [5].
// They are spent in that order, so that those of widest use are kept longest.
func (b *Board) newPurse() (p Purse) {
	side := b.phasing()
	var plans []Source
	for u := range b.army(side) {
		spender := u
		if u.Role == kit.TOC && u.eliminated() { // [6.B.3]
			spender = b.staff(u.Commands().HQ)
		}
		if !u.IsStaff() || spender == nil || !b.inPlay(spender) || b.morale(spender) == Broken {
			continue
		}
		s := Source{Unit: spender.ID, Points: u.Rating.Command, Eye: b.commandEye(spender)}
		switch {
		case u.eliminated() || u.Task == Executing:
			s.Points, s.Plans = u.Saved, u.ID
			plans = append(plans, s)
		case u.Task == Planning:
		default:
			p.Sources = append(p.Sources, s)
		}
	}
	slices.SortStableFunc(p.Sources, func(x, y Source) int { return int(b.unit(x.Unit).Commands().Level - b.unit(y.Unit).Commands().Level) })
	rest := slices.Concat([]Source{{Points: side.OffBoard}}, plans, []Source{{Points: leastPoints - side.OffBoard, Default: true}}) // [4.B.3]
	p.Sources = append(p.Sources, lists.Where(rest, func(s Source) bool { return s.Points > 0 })...)
	return p
}

func (b *Board) sourceName(s Source) string {
	switch {
	case s.Plans != 0:
		return "the plan of " + b.unit(s.Plans).Name
	case s.Unit != 0:
		return b.unit(s.Unit).Name
	case s.Default:
		return "the default"
	}
	return "off the map"
}

// chargeFor returns what it costs to give some units one order: a point from a source over them all
// that sees any of some hexes, or else two [4.C]. Those from off the map see nothing.
func (b *Board) chargeFor(rule, what string, units []*Unit, seen ...hex.Hex) Charge {
	c := Charge{Rule: rule, What: what}
	for i, s := range b.Purse.Sources {
		if !lists.Every(units, func(u *Unit) bool { return b.drawsOn(u, s) }) {
			continue
		}
		c.Over |= 1 << i
		if s.Unit != 0 && slices.ContainsFunc(seen, func(h hex.Hex) bool { return h != hex.None && b.sees(s.Eye, h) }) {
			c.Sees |= 1 << i
		}
	}
	return c
}

// drawsOn reports whether a source may spend points on a unit [4.C].
func (b *Board) drawsOn(u *Unit, s Source) bool {
	if s.Default {
		return !slices.ContainsFunc(b.Purse.Sources, func(other Source) bool { return other.Unit != 0 && other.Points > 0 && b.drawsOn(u, other) })
	}
	return s.Unit == 0 || b.isUnder(u, b.unit(s.Unit).Commands())
}

// beginnings lists where some units began the phase, which is when their points are allotted [5].
func beginnings(units []*Unit) (hexes []hex.Hex) {
	for _, u := range units {
		hexes = once(hexes, u.Began)
	}
	return hexes
}

// stackCharge returns what it costs to give one order to those of a hex that need points, and
// whether any does. Where no source is over them all, each pays for its own.
func (b *Board) stackCharge(rule, what string, stack []*Unit) (Charge, bool) {
	if stack = lists.Where(stack, func(u *Unit) bool { return !b.exempt(u) }); stack == nil {
		return Charge{}, false
	}
	c := b.chargeFor(rule, fmt.Sprintf(what, roster.All(stack)), stack[:1], stack[0].Began)
	for _, u := range stack[1:] {
		c.join(b.chargeFor(rule, "", []*Unit{u}, u.Began))
	}
	return c, true
}

// payForStack charges a stack for moving or turning, unless it is free to [4.C.2] [4.D.1].
func (r *reading) payForStack(what string, stack []*Unit) bool {
	c, due := r.stackCharge("4.C.2", what, stack)
	return !due || !stack[0].Combat || slices.ContainsFunc(stack, r.isHQ) || r.pay(c)
}

// payForMove charges a stack for leaving its hex.
func (r *reading) payForMove(stack []*Unit) bool {
	return r.payForParting(stack) && r.payForStack("to move %s", stack)
}

// payForChange charges some units of one hex for taking a formation. All that take it there in
// the phase are one operation [4.C.1].
func (r *reading) payForChange(rule, what string, stack []*Unit, combat bool) bool {
	c, due := r.stackCharge(rule, what, stack)
	c.Joint = formationWord(combat) + " " + stack[0].Hex.String()
	return !due || r.pay(c)
}

// purseWords says what each source has left.
func (b *Board) purseWords() string {
	var parts []string
	for i, points := range b.Purse.left() {
		s := b.Purse.Sources[i]
		words := fmt.Sprintf("%s %d", b.sourceName(s), points)
		if points < s.Points {
			words += fmt.Sprintf(" of %d", s.Points)
		}
		if !s.Default {
			parts = append(parts, words)
		} else if points < s.Points || b.mayNeed(s) {
			parts = append(parts, words+" (for units with no headquarters to draw on)")
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "none, and no unit on the map needs any")
}

// mayNeed reports whether the phasing side has a unit on which a source could be spent.
func (b *Board) mayNeed(s Source) bool {
	return slices.ContainsFunc(slices.Collect(b.army(b.phasing())), func(u *Unit) bool {
		return u.isReal() && (b.inPlay(u) && (!b.exempt(u) || b.morale(u) != Steady) || u.Role == kit.HQ && u.eliminated()) && b.drawsOn(u, s)
	})
}
