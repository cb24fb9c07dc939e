package modernbattles

import "github.com/umpire/umpire/engine/hex"

// zoneReaches reports whether a unit's zone of control crosses one side of its hex.
func (b *Board) zoneReaches(u *Unit, side hex.Direction) bool {
	if u.class.zones == nil {
		return false
	}
	entry := u.class.zones.at(b.rules.Map.Index(u.Hex), side)
	if entry == overBridge {
		return b.rules.exclusive.ZoneCrosses(u.Counter, b.rules.crossing(u.Hex, side, b.Blown))
	}
	return entry != barred
}

// Controls reports whether a hex is in a unit's zone of control [6.0].
func (b *Board) Controls(u *Unit, h hex.Hex) bool {
	side, touches := u.Hex.Toward(h)
	return touches && b.zoneReaches(u, side)
}

// Controller returns an enemy of a side whose zone of control covers a hex, or
// nil. Friendly units and zones do not cancel it [6.11] [6.21].
func (b *Board) Controller(h hex.Hex, side Side) *Unit {
	for toward, i := range b.rules.Map.Around(h) {
		if i < 0 || b.top[i] == 0 || b.Units[b.top[i]-1].Side == side {
			continue
		}
		for u := range b.In(h.Neighbor(hex.Direction(toward))) {
			if b.zoneReaches(u, hex.Direction(toward).Opposite()) {
				return u
			}
		}
	}
	return nil
}

// holder returns the enemy whose zone of control ends a unit's move in a hex, or nil.
func (b *Board) holder(u *Unit, h hex.Hex) *Unit {
	if u.class.heed.Ignores {
		return nil
	}
	return b.Controller(h, u.Side)
}

// shuns reports whether a unit may not enter a hex of its own will, for the
// enemy's zone there.
func (b *Board) shuns(u *Unit, h hex.Hex) bool {
	return u.class.heed.Shuns != nil && b.Controller(h, u.Side) != nil
}

// adjoins reports whether two hexes touch by a hexside that units could cross.
// Artillery that faces the enemy over an impassable river is not adjacent to it.
func (b *Board) adjoins(from, to hex.Hex) bool {
	return from.Touches(to) && !b.rules.blocks(b.Crossing(from, to))
}
