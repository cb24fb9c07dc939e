package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// ditchMined reports whether a hexside is anti-tank ditch that still has its mines [201.43].
func (b *Board) ditchMined(from, to hex.Hex) bool {
	if !b.Works.DitchMined || from == hex.None {
		return false
	}
	side, touches := from.Toward(to)
	return touches && b.Map.Has(from, side, terrain.Ditch) &&
		!slices.ContainsFunc(b.Gaps, func(g Gap) bool { return sameBanks([2]hex.Hex{g.Hex, g.Across}, from, to) })
}

// ditchTakesToll reports whether a hexside is mined ditch with no bridge.
func (b *Board) ditchTakesToll(from, to hex.Hex) bool {
	if !b.ditchMined(from, to) {
		return false
	}
	_, bridged := b.bridgeOver(from, to)
	return !bridged
}

// crossDitch attacks infantry that has come over it, as bold in a defensive minefield [201.43].
func (f *field) crossDitch(u *Unit, from hex.Hex) {
	if u.OnFoot() && f.ditchTakesToll(from, u.Hex) {
		f.mineAttack(u, Minefield{Kind: kit.DefensiveMines})
	}
}
