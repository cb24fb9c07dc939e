package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// The columns of an attack that RABFAC directs: of 14.31, 10.3 and 9.3 [20.24].
const (
	directedBombs      = kit.MediumHowitzer
	directedOnVehicles = 7 // H
	directedOnInfantry = 5
)

// controller returns a side's RABFAC vehicle, or nil. Unless its owner has named one, it is the first that could be.
func (b *Board) controller(side *kit.Side) *Unit {
	if !b.Uses(kit.OptionRabfac) || len(b.flightsOf(side)) == 0 {
		return nil
	}
	for u := range b.army(side) {
		if named := b.Sky.Controllers[side.Index]; u.ID == named || named == 0 && u.Air.Controller {
			if u.inGame() {
				return u
			}
			break
		}
	}
	return nil
}

// readController returns the vehicle that a plot gives the RABFAC to.
func (b *Board) readController(side *kit.Side, word string) (*Unit, error) {
	if err := b.needs(kit.OptionRabfac, "20.24", "RABFAC"); err != nil {
		return nil, err
	}
	if len(b.unflown(side)) == 0 {
		return nil, engine.Refuse("20.24", "You have no aircraft to direct").Try("Leave the order out.")
	}
	units, err := b.named(side, word)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(units, func(u *Unit) bool { return u.Air.Controller && u.inGame() })
	// Until its phase comes, the two may yet meet.
	due := b.Turn > 0 && b.plotTurn(side) == b.Turn && b.acting() == side
	switch old := b.controller(side); {
	case i < 0:
		return nil, engine.Refuse("20.24", "%s is no vehicle that can carry RABFAC", word).Try("Name an LVTP7, if you have one.")
	case old == nil:
		return nil, engine.Refuse("20.24", "Your RABFAC has been lost with its vehicle").Try("Leave the order out.")
	case due && (!old.onMap() || old.Hex != units[i].Hex):
		return nil, engine.Refuse("20.24", "%s has the RABFAC, and can pass it only to a vehicle in its own hex", old).Try("Bring the two together first.")
	}
	return units[i], nil
}

// guidesTo reports whether a side's RABFAC can bring an attack down on a hex that the weather hides [20.24].
func (b *Board) guidesTo(side *kit.Side, h hex.Hex) bool {
	u := b.controller(side)
	if u == nil || !u.onMap() || b.Air.Blizzard || b.murkIn(h) == kit.NoFog {
		return false
	}
	const vehicle, moving = 1, 1
	return u.Hex.Distance(h) <= focused(b.Murk[b.murkBetween(u.Hex, h)][vehicle][moving][b.coverFor(vehicle, h)]) && (u.Hex == h || b.clearSight(u.Hex, h))
}

// keepsDown reports whether the weather keeps a side's aircraft from flying at all [203.4].
func (b *Board) keepsDown(side *kit.Side) bool {
	return b.Air.Blizzard || b.Weather.Rain && b.controller(side) == nil
}
