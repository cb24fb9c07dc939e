package modernbattles

import "github.com/umpire/umpire/engine/hex"

// zoneCrosses reports whether zones of control reach across one side of a hex.
func (b *Board) zoneCrosses(from hex.Hex, side hex.Direction) bool {
	entry := b.rules.zoneSides[b.rules.Map.Index(from)][side]
	if entry == overBridge {
		return b.rules.exclusive.ZoneCrosses(b.rules.crossing(from, side, b.Blown))
	}
	return entry != barred
}

// Controls reports whether a hex is in a unit's zone of control [6.0].
func (b *Board) Controls(u *Unit, h hex.Hex) bool {
	side, touches := u.Hex.Toward(h)
	return touches && b.rules.hasZone[u.ID] && b.zoneCrosses(u.Hex, side)
}

// Controller returns an enemy of a side whose zone of control covers a hex, or
// nil. Friendly units and zones do not cancel it [6.11] [6.21].
func (b *Board) Controller(h hex.Hex, side Side) *Unit {
	for toward, i := range b.rules.Map.Around(h) {
		if i < 0 || b.top[i] == 0 || b.Units[b.top[i]-1].Side == side || !b.zoneCrosses(h, hex.Direction(toward)) {
			continue
		}
		for u := range b.In(h.Neighbor(hex.Direction(toward))) {
			if b.rules.hasZone[u.ID] {
				return u
			}
		}
	}
	return nil
}

// adjoins reports whether two hexes touch by a hexside that units could cross.
// Artillery that faces the enemy over an impassable river is not adjacent to it.
func (b *Board) adjoins(from, to hex.Hex) bool {
	return from.Touches(to) && !b.rules.blocks(b.Crossing(from, to))
}
