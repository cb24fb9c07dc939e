package kit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

// Width is the size of a river, which is also the sections that it takes to bridge [24.3].
type Width int

// The widths.
const (
	SmallRiver Width = iota + 1
	MediumRiver
	LargeRiver
)

var widthNames = strings.Fields("small medium large")

func (w Width) String() string { return widthNames[w-1] }

type river struct {
	width Width
	area  *terrain.Area
}

// WidthAt returns the size of a river that runs between two hexes. The anti-tank ditch is as a small one [201.42].
func (k *Kit) WidthAt(one, other hex.Hex) Width {
	side, touches := one.Toward(other)
	if !touches {
		return LargeRiver // the canal
	}
	for _, r := range k.Works.rivers {
		if k.Map.Has(one, side, terrain.River) && r.area.Contains(one) && r.area.Contains(other) {
			return r.width
		}
	}
	return SmallRiver
}

// Bridgeable reports whether a river or the ditch runs between two hexes.
func (k *Kit) Bridgeable(one, other hex.Hex) bool {
	side, touches := one.Toward(other)
	return touches && k.Passable(one) && k.Passable(other) && k.Map.Has(one, side, terrain.River|terrain.Ditch)
}

// Navigable reports whether a river or the canal runs between two hexes.
func (k *Kit) Navigable(one, other hex.Hex) bool {
	side, touches := one.Toward(other)
	return touches && k.Bridgeable(one, other) && !k.Map.Has(one, side, terrain.Ditch) || k.Channel(one, other) != hex.None
}

// Channel returns a canal hex that lies straight between two banks, or hex.None.
func (k *Kit) Channel(one, other hex.Hex) hex.Hex {
	if !k.Passable(one) || !k.Passable(other) || one.Distance(other) != 2 {
		return hex.None
	}
	channel := hex.None
	for _, h := range k.Map.Neighbors(one) {
		if h.Touches(other) {
			if k.Map.Kind(h) != Canal {
				return hex.None // both are on one bank
			}
			channel = cmp.Or(channel, h)
		}
	}
	if one.Column() == other.Column() {
		return hex.None
	}
	return channel
}

// IsWater reports whether a hex of the map is lake or canal.
func (k *Kit) IsWater(h hex.Hex) bool {
	kind := k.Ground[k.Map.Index(h)].Kind
	return kind == Lake || kind == Canal
}

// OnCanalEscarpment reports whether a hex is on a bank of the canal that has one.
func (k *Kit) OnCanalEscarpment(h hex.Hex) bool {
	return k.Passable(h) && slices.ContainsFunc(k.Map.Neighbors(h), func(next hex.Hex) bool {
		side, _ := h.Toward(next)
		return k.Map.Kind(next) == Canal && k.Map.Has(h, side, terrain.Escarpment)
	})
}
