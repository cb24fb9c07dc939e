package assault

import (
	"iter"
	"slices"

	"github.com/umpire/umpire/engine/facedown"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// Board is the position. Its JSON is a storage format. Any list but those of units, formations
// and guns is replaced and never edited, so that copies may share it.
type Board struct {
	*kit.Kit `json:"-"`
	rules    *rules

	// Turn is 0 during the set-up.
	Turn  int   `json:"turn"`
	Phase Phase `json:"phase"`
	// Ready says which sides have set up, and Over that all is revealed.
	Ready [2]bool `json:"ready"`
	Over  bool    `json:"over,omitzero"`
	// Levels has each side's force level, or 0 where that is not known [24.B].
	Levels [2]int `json:"levels"`
	Wind   Wind   `json:"wind"`

	// These lists are in the order of the kit's.
	Units      []Unit      `json:"units"`
	Formations []Formation `json:"formations"`
	Guns       []Gun       `json:"guns"`
	Claims     []Claim     `json:"claims,omitempty"`

	// Entrenchments has a hex for each marker.
	Entrenchments []Entrenchment `json:"entrenchments,omitempty"`
	Barrages      []Barrage      `json:"barrages,omitempty"`
	Clouds        []Cloud        `json:"clouds,omitempty"`

	// Purse has the operations points of this movement phase, and Begun says that its first deed is done.
	Purse Purse `json:"purse,omitzero"`
	Begun bool  `json:"begun,omitzero"`
	// Wrecks has the hexes in which a unit in march formation has had a loss to opportunity fire in this phase [9.A].
	Wrecks []hex.Hex `json:"wrecks,omitempty"`
	// Declared says that this fire phase has had its missiles declared, and Missiles are those of face-down units [10.A].
	Declared bool            `json:"declared,omitzero"`
	Missiles []Shot          `json:"missiles,omitempty"`
	Tracks   facedown.Tracks `json:"tracks,omitempty"`
	// Blips stand, in a seat's copy, for the counters whose faces it cannot see.
	Blips []Blip `json:"blips,omitempty"`
}

func (r *rules) newBoard() *Board {
	k := r.kit
	b := &Board{Kit: k, rules: r, Units: make([]Unit, len(k.Counters)), Formations: make([]Formation, len(k.Formations)), Guns: make([]Gun, len(k.Batteries))}
	for i, c := range k.Counters {
		b.Units[i] = Unit{Counter: c, Absent: true, Known: facedown.Sighting{Strength: c.Full}}
	}
	for _, o := range k.Objectives {
		holder := holderOf(o.Holder)
		b.Claims = append(b.Claims, Claim{Holder: holder, Believed: [2]Holder{holder, holder}, Public: holder})
	}
	return b
}

func (b *Board) clone() *Board {
	c := *b
	c.Units, c.Formations, c.Guns = slices.Clone(b.Units), slices.Clone(b.Formations), slices.Clone(b.Guns)
	return &c
}

// grouped parts a list by a key, in the order in which each key first comes.
func grouped[T any, K comparable](list []T, key func(T) K) (groups [][]T) {
	for _, item := range list {
		if i := slices.IndexFunc(groups, func(group []T) bool { return key(group[0]) == key(item) }); i >= 0 {
			groups[i] = append(groups[i], item)
		} else {
			groups = append(groups, []T{item})
		}
	}
	return groups
}

func (b *Board) unit(id kit.UnitID) *Unit { return &b.Units[id-1] }

func (b *Board) units(ids []kit.UnitID) []*Unit {
	units := make([]*Unit, len(ids))
	for i, id := range ids {
		units[i] = b.unit(id)
	}
	return units
}

func idsOf(units []*Unit) []kit.UnitID {
	ids := make([]kit.UnitID, len(units))
	for i, u := range units {
		ids[i] = u.ID
	}
	return ids
}

// army yields all of a side's units, wherever they are, but for those that it has not drawn.
func (b *Board) army(side *kit.Side) iter.Seq[*Unit] {
	return func(yield func(*Unit) bool) {
		for i := range b.Units {
			if u := &b.Units[i]; u.Side == side && !u.Absent && !yield(u) {
				return
			}
		}
	}
}

// counters lists a side's units that have a hex of their own and pass a test.
func (b *Board) counters(side *kit.Side, test func(*Unit) bool) (found []*Unit) {
	for i := range b.Units {
		if u := &b.Units[i]; u.onMap() && u.Side == side && test(u) {
			found = append(found, u)
		}
	}
	return found
}

// stack lists a side's counters in a hex.
func (b *Board) stack(side *kit.Side, h hex.Hex) []*Unit {
	return b.counters(side, func(u *Unit) bool { return u.Hex == h })
}

// occupies reports whether a side has any counter in a hex, face up or not.
func (b *Board) occupies(side *kit.Side, h hex.Hex) bool {
	for i := range b.Units {
		if u := &b.Units[i]; u.Hex == h && u.Side == side {
			return h != hex.None
		}
	}
	return slices.ContainsFunc(b.Blips, func(blip Blip) bool { return blip.Hex == h && blip.Side == side.Index })
}

// positions lists the hex of each counter that a side has on the map, face up or not.
func (b *Board) positions(side *kit.Side) []hex.Hex {
	hexes := hexesOf(b.counters(side, anyUnit))
	for _, blip := range b.Blips {
		if blip.Side == side.Index {
			hexes = append(hexes, blip.Hex)
		}
	}
	slices.Sort(hexes) // so that the true board and a copy agree
	return hexes
}

func hexesOf(units []*Unit) (hexes []hex.Hex) {
	for _, u := range units {
		hexes = append(hexes, u.Hex)
	}
	return hexes
}

// body returns the counter in which a unit stands: its transport, or itself.
func (b *Board) body(u *Unit) *Unit {
	if u.Rides != 0 {
		return b.unit(u.Rides)
	}
	return u
}

// engaged reports whether a unit shares its hex with the enemy.
func (b *Board) engaged(u *Unit) bool { return b.occupies(u.Side.Enemy, b.body(u).Hex) }

// force returns how a unit comes into the game, or nil if it does not or that is not known.
func (b *Board) force(u *Unit) *kit.Force {
	if level := b.Levels[u.Side.Index]; level > 0 {
		return u.Forces[level-1]
	}
	return nil
}
