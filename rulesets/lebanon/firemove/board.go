package firemove

import (
	"iter"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/engine/victory"
)

// Board is the position. Its JSON is a storage format, so the names in its tags are
// permanent. A change replaces any list but Units, and never edits it, so that copies of
// the board can share it.
type Board struct {
	Turn    int   `json:"turn"`
	Phasing Side  `json:"phasing"`
	Phase   Phase `json:"phase"`
	// Acting is the seat whose part of the phase, or of the set-up, it is.
	Acting engine.Seat `json:"acting"`
	Units  []Unit      `json:"units"` // by UnitID
	// Hands has the markers that each nation has drawn and not yet used. They are the
	// board's secret, with the markers and bids of Combat.
	Hands [][]MarkerID `json:"hands"`
	// Spent has the markers turned over in this game-turn, and Lost those out of the game.
	Spent []MarkerID `json:"spent,omitempty"`
	Lost  []MarkerID `json:"lost,omitempty"`
	Local Local      `json:"local,omitempty"`
	// Tally is for a scenario with victory conditions of its own.
	Tally victory.Tally `json:"tally,omitzero"`
	turnState

	rules *rules
	cells []cell // by the index of the hex
}

// turnState is the state that lasts for one player-turn.
type turnState struct {
	Announced bool `json:"announced,omitempty"`
	// Done lists the seats that have ended their share of it.
	Done []engine.Seat `json:"done,omitempty"`
	// Bombarded has a hex for each marker that has fallen on it, and SitesHit the hexes
	// whose sites have been the target.
	Bombarded []hex.Hex `json:"bombarded,omitempty"`
	SitesHit  []hex.Hex `json:"sites_hit,omitempty"`
	Pact      pact      `json:"pact,omitzero"`
	Combat    Combat    `json:"combat,omitzero"`
	// unseenAlly says that a trial has passed over an ally's moves, and tried is its last
	// combat, whose die was not thrown in the phase triedIn.
	unseenAlly bool
	tried      Combat
	triedIn    Phase
}

// cell is what the board knows of one hex.
type cell struct {
	unit  uint8            // one more than the ID of the unit there, or 0
	zones [sideCount]uint8 // how many units of each side have it in their zone of control
}

// SeenBy implements engine.Position. A seat knows how many markers each nation holds and
// has placed, but the values of its own alone.
func (b *Board) SeenBy(seat engine.Seat) engine.Position { return b.SeenAgain(seat, &Board{}) }

// SeenAgain implements engine.Reuser.
func (b *Board) SeenAgain(seat engine.Seat, spent engine.Position) engine.Position {
	c := b.copyTo(spent.(*Board))
	c.Hands = slices.Clone(b.Hands)
	for _, n := range b.rules.Nations {
		if !b.rules.sees(seat, n) {
			c.Hands[n.ID] = allFaceDown[:len(b.Hands[n.ID]):len(b.Hands[n.ID])]
		}
	}
	c.Pact = b.pactSeenBy(seat)
	c.Combat.Bids = lists.Where(b.Combat.Bids, func(bid Bid) bool { return bid.Seat == seat })
	if !b.Combat.Shown {
		c.Combat.Chits = slices.Clone(b.Combat.Chits)
		for i, chit := range c.Combat.Chits {
			if !b.rules.sees(seat, b.rules.Nations[chit.Nation]) {
				c.Combat.Chits[i].Marker = FaceDown
			}
		}
	}
	return c
}

var allFaceDown = slices.Repeat([]MarkerID{FaceDown}, mostMarkers)

// Clone returns a copy that can be changed by itself.
func (b *Board) Clone() *Board { return b.copyTo(&Board{}) }

func (b *Board) copyTo(c *Board) *Board {
	c.Units, c.cells = append(c.Units[:0], b.Units...), append(c.cells[:0], b.cells...)
	units, cells := c.Units, c.cells
	*c = *b
	c.Units, c.cells = units, cells
	if b.Local != nil {
		c.Local = b.Local.Clone()
	}
	return c
}

// Setup returns the components in play.
func (b *Board) Setup() *Setup { return b.rules.Setup }

// Exclusive returns the game's own rules.
func (b *Board) Exclusive() Exclusive { return b.rules.exclusive }

// Unit returns a unit by its ID.
func (b *Board) Unit(id UnitID) *Unit { return &b.Units[id] }

func (b *Board) units(ids []UnitID) []*Unit {
	units := make([]*Unit, len(ids))
	for i, id := range ids {
		units[i] = b.Unit(id)
	}
	return units
}

func idsOf(units []*Unit) []UnitID {
	var ids []UnitID
	for _, u := range units {
		ids = append(ids, u.ID)
	}
	return ids
}

// OnMap yields a side's units that are on the map.
func (b *Board) OnMap(side Side) iter.Seq[*Unit] {
	return func(yield func(*Unit) bool) {
		for i := range b.Units {
			if u := &b.Units[i]; u.Hex != hex.None && u.Side() == side && !yield(u) {
				return
			}
		}
	}
}

// Where returns the units of the game that pass a test, on the map or off it.
func (b *Board) Where(test func(*Unit) bool) []*Unit {
	var units []*Unit
	for i := range b.Units {
		if u := &b.Units[i]; u.Post != 0 && test(u) {
			units = append(units, u)
		}
	}
	return units
}

// At returns the unit in a hex, or nil. There is never more than one [5.3].
func (b *Board) At(h hex.Hex) *Unit {
	if !b.rules.Map.Contains(h) {
		return nil
	}
	if link := b.cells[b.rules.Map.Index(h)].unit; link != 0 {
		return &b.Units[link-1]
	}
	return nil
}

// EnemyAt returns the unit in a hex if it is an enemy of a side, or nil.
func (b *Board) EnemyAt(h hex.Hex, of Side) *Unit {
	if u := b.At(h); u != nil && u.Side() != of {
		return u
	}
	return nil
}

// Adjacent returns a side's units next to a hex, in order of ID.
func (b *Board) Adjacent(h hex.Hex, side Side) []*Unit {
	var units []*Unit
	for d := range hex.Directions {
		if u := b.At(h.Neighbor(d)); u != nil && u.Side() == side {
			units = append(units, u)
		}
	}
	slices.SortFunc(units, func(x, y *Unit) int { return int(x.ID - y.ID) })
	return units
}

// Put lifts a unit from its hex and sets it in a vacant one, or off the map. It enters
// nothing: a step that moves a unit calls Walk.
func (b *Board) Put(u *Unit, h hex.Hex) {
	if u.Hex != hex.None {
		b.cells[b.rules.Map.Index(u.Hex)].unit = 0
		b.project(u, -1)
	}
	if u.Hex = h; h != hex.None {
		b.cells[b.rules.Map.Index(h)].unit = uint8(u.ID) + 1
		b.project(u, +1)
	}
}

// Walk takes a unit through some hexes, the last of which must be vacant.
func Walk(p *engine.Play, u *Unit, path ...hex.Hex) {
	b := BoardOf(p)
	b.Put(u, path[len(path)-1])
	if terms := b.rules.terms; terms != nil {
		for _, h := range path {
			terms.Entered(&b.Tally, victory.Unit{Side: int(u.Side()), Hex: h})
		}
	}
	b.rules.exclusive.Entered(p, u, path)
}
