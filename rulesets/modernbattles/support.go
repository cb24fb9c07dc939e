package modernbattles

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

// AirPower describes what one unit of `support` is in a game.
type AirPower struct {
	Name     string // in the singular
	Strength int
	// PerHex is the most that may strike one hex, by PerHexCase. Zero is no limit.
	PerHex     int
	PerHexCase string
	// NoFPFCase, if set, is the case that keeps it from defending.
	NoFPFCase string
	// SupplyCase is cited when a player asks for more than he has.
	SupplyCase string
	// RolledAfterMovement says that a player must write his orders before he knows
	// how much there is. Until then Exclusive.Support gives the bot a guess.
	RolledAfterMovement bool
}

// air returns the folio's air power, which is ground support points [9.11]
// unless it says otherwise.
func (f *Folio) air() AirPower {
	if f.Air.Name != "" {
		return f.Air
	}
	return AirPower{Name: "ground support point", Strength: 1, SupplyCase: "9.12"}
}

// Support returns what a side has in each combat phase of a game-turn [9.15].
func (s *Scenario) Support(side Side, turn int) int {
	amount := 0
	for _, a := range s.support[side] {
		if a.from <= turn {
			amount = a.amount
		}
	}
	return amount
}

// supportLeft returns what a side has neither spent nor announced in this phase.
func (b *Board) supportLeft(side Side) int {
	return b.rules.exclusive.Support(b, side) - b.SupportUsed[side]
}

// supportReserved returns what the later orders of a turn need for the exact
// amounts that they ask for on other hexes. A conditional order counts as its
// dearer branch.
func (b *Board) supportReserved(targets []hex.Hex, later []orders.Order) int {
	reserved := 0
	for _, o := range orders.UntilDone(later) {
		most := 0
		for _, branch := range o.Branches() {
			hexes := branch.Hexes("")
			elsewhere := !slices.ContainsFunc(hexes, func(h hex.Hex) bool { return slices.Contains(targets, h) })
			if asked, _ := branch.Number("support"); branch.Role == orders.Turn && elsewhere && !branch.Has("up") {
				_, announced := b.announcedSupport(hexes)
				most = max(most, asked-announced)
			}
		}
		reserved += most
	}
	return reserved
}

// mostSupport returns how much of a side's support could strike some hexes, however
// much there is.
func (b *Board) mostSupport(side Side, targets []hex.Hex) int {
	const unlimited = 1 << 20
	if b.rules.exclusive.BarsFire(b, side, nil, targets) != nil {
		return 0
	}
	for _, h := range targets {
		if b.rules.exclusive.BarsAir(h) != nil {
			return 0
		}
	}
	if b.rules.air.PerHex == 0 {
		return unlimited
	}
	return b.rules.air.PerHex * len(targets)
}

// mayStrike says why an amount of support cannot strike some hexes, if it
// cannot, given how much of it is already announced there.
func (b *Board) mayStrike(targets []hex.Hex, amount, announced int) error {
	air := b.rules.air
	for _, h := range targets {
		if bar := b.rules.exclusive.BarsAir(h); bar != nil && amount > 0 {
			return engine.Refuse(bar.Case, "No %s may be used on %s: %s", air.Name, h, bar.Reason).Try("Leave out `support`.").ForGood()
		}
	}
	if bar := b.rules.exclusive.BarsFire(b, b.Phasing, nil, targets); bar != nil && amount > 0 {
		return engine.Refuse(bar.Case, "No %s may be used on %s: %s", air.Name, orders.ListHexes(targets, "and"), bar.Reason).Try("Leave out `support`.")
	}
	if most := b.mostSupport(b.Phasing, targets); amount > most {
		return engine.Refuse(air.PerHexCase, "One hex takes %s at most", orders.Counted(air.PerHex, air.Name)).Try("Write `support %d`.", most).ForGood()
	}
	if left := b.supportLeft(b.Phasing) + announced; amount > left {
		return b.refuseSupport(amount, left)
	}
	return nil
}

func (b *Board) refuseSupport(amount, left int) error {
	air := b.rules.air
	refusal := engine.Refuse(air.SupplyCase, "This takes %s and you have %d to spare in this phase", orders.Counted(amount, air.Name), left)
	if left == 0 {
		return refusal.Try("Leave out `support`.")
	}
	return refusal.Try("Write `support %d`.", left)
}
