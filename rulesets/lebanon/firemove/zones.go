package firemove

import "github.com/umpire/umpire/engine/hex"

// project counts a unit's zone of control in or out. It reaches all six hexes around,
// whatever the ground and whoever stands there [6.0].
func (b *Board) project(u *Unit, change int) {
	if u.NoZone {
		return
	}
	for _, i := range b.rules.Map.Around(u.Hex) {
		if i >= 0 {
			b.cells[i].zones[u.Side()] += uint8(change)
		}
	}
}

// InEnemyZone reports whether an enemy of a side has a hex of the map in its zone of control.
func (b *Board) InEnemyZone(h hex.Hex, of Side) bool {
	return b.cells[b.rules.Map.Index(h)].zones[of.Enemy()] > 0
}

// controller returns an enemy unit whose zone of control holds a hex, or nil.
func (b *Board) controller(h hex.Hex, of Side) *Unit {
	for _, u := range b.Adjacent(h, of.Enemy()) {
		if !u.NoZone {
			return u
		}
	}
	return nil
}

// hindered reports whether a zone of control in a hex bears on a unit's movement [6.1].
func (b *Board) hindered(u *Unit, h hex.Hex) bool { return !u.unhindered && b.InEnemyZone(h, u.Side()) }
