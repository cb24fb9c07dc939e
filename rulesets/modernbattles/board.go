package modernbattles

import (
	"iter"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/victory"
)

// Board is the position. Its JSON is a storage format, so the names in its tags
// are permanent.
type Board struct {
	Turn    int    `json:"turn"`
	Phasing Side   `json:"phasing"`
	Phase   Phase  `json:"phase"`
	Units   []Unit `json:"units"` // by UnitID
	// Blown lists the entrances of the destroyed bridges.
	Blown []hex.Hex `json:"blown,omitempty"`
	// ActiveFrom is the game-turn in which each side first used the Active table.
	ActiveFrom [mostSides]int `json:"active_from"`
	Local      Local          `json:"local,omitempty"`
	// Tally is for a scenario with victory conditions of its own.
	Tally victory.Tally `json:"tally,omitzero"`
	turnState

	rules *rules
	top   []UnitID // for each hex, one more than its first unit's ID, or 0
}

// turnState is the state that lasts for one player-turn. A change replaces a
// list and never edits it, so that copies of the board can share it.
type turnState struct {
	Announced bool  `json:"announced,omitempty"`
	Table     Table `json:"table,omitempty"`
	// Firing says that the first attack has begun, which settles the table.
	Firing   bool      `json:"firing,omitempty"`
	Barrages []barrage `json:"barrages,omitempty"`
	// SupportUsed counts what each side has spent or announced.
	SupportUsed [mostSides]int `json:"support_used"`
	// Assailed lists the strongholds that have been attacked.
	Assailed []hex.Hex `json:"assailed,omitempty"`
	Combat   Combat    `json:"combat,omitzero"`
	// Arrivals has the entry hex of each reinforcement that has come on in a column.
	Arrivals []hex.Hex `json:"arrivals,omitempty"`
	// tried is the last combat of a trial, whose die was not thrown.
	tried Combat
}

// Phase is a part of a player-turn [4.1].
type Phase string

// The phases.
const (
	Deployment    Phase = "deployment"
	MovementPhase Phase = "movement"
	CombatPhase   Phase = "combat"
)

// SeenBy implements engine.Position. The board holds no secret: an untried unit
// has no strength yet, and plots are kept by the engine.
func (b *Board) SeenBy(engine.Seat) engine.Position { return b.clone() }

// SeenAgain implements engine.Reuser.
func (b *Board) SeenAgain(_ engine.Seat, spent engine.Position) engine.Position {
	return b.copyTo(spent.(*Board))
}

func (b *Board) clone() *Board { return b.copyTo(&Board{}) }

func (b *Board) copyTo(c *Board) *Board {
	c.Units, c.top = append(c.Units[:0], b.Units...), append(c.top[:0], b.top...)
	units, top := c.Units, c.top
	*c = *b
	c.Units, c.top = units, top
	if b.Local != nil {
		c.Local = b.Local.Clone()
	}
	return c
}

// Setup returns the components in play.
func (b *Board) Setup() *Setup { return b.rules.Setup }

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
			if u := &b.Units[i]; u.Hex != hex.None && u.Side == side && !yield(u) {
				return
			}
		}
	}
}

// Enemies yields the units on the map of every side but one.
func (b *Board) Enemies(of Side) iter.Seq[*Unit] {
	return func(yield func(*Unit) bool) {
		for i := range b.Units {
			if u := &b.Units[i]; u.Hex != hex.None && u.Side != of && !yield(u) {
				return
			}
		}
	}
}

// In yields the units in a hex of the map, in order of ID.
func (b *Board) In(h hex.Hex) iter.Seq[*Unit] {
	return func(yield func(*Unit) bool) {
		for link := b.top[b.rules.Map.Index(h)]; link != 0; link = b.Units[link-1].next {
			if !yield(&b.Units[link-1]) {
				return
			}
		}
	}
}

// Holds reports whether a side has a unit in a hex of the map.
func (b *Board) Holds(side Side, h hex.Hex) bool {
	link := b.top[b.rules.Map.Index(h)]
	return link != 0 && b.Units[link-1].Side == side
}

// HoldsEnemy reports whether an enemy of a side has a unit in a hex of the map.
func (b *Board) HoldsEnemy(of Side, h hex.Hex) bool {
	link := b.top[b.rules.Map.Index(h)]
	return link != 0 && b.Units[link-1].Side != of
}

// Hostile reports whether a side is kept out of a hex by an enemy unit [5.12]
// or stronghold.
func (b *Board) Hostile(h hex.Hex, side Side) bool {
	return b.HoldsEnemy(side, h) || b.rules.strongholdAgainst(side, h) != nil
}

// index rebuilds the lists of units by hex.
func (b *Board) index() {
	b.top = make([]UnitID, b.rules.Map.Size())
	for i := range b.Units {
		h := b.Units[i].Hex
		b.Units[i].Hex = hex.None
		b.put(&b.Units[i], h)
	}
}

// put lifts a unit from its hex and sets it in another, or off the map.
func (b *Board) put(u *Unit, h hex.Hex) {
	if u.Hex != hex.None {
		*b.linkTo(u) = u.next
	}
	if u.Hex, u.next = h, 0; h != hex.None {
		link := b.linkTo(u)
		u.next, *link = *link, u.ID+1
	}
}

// Place sets a unit in a hex without its entering it, as in a set-up.
func (b *Board) Place(u *Unit, h hex.Hex) { b.put(u, h) }

// linkTo returns the link in the list of a unit's hex at which the unit belongs.
func (b *Board) linkTo(u *Unit) *UnitID {
	link := &b.top[b.rules.Map.Index(u.Hex)]
	for *link != 0 && *link <= u.ID {
		link = &b.Units[*link-1].next
	}
	return link
}

// walk takes a unit along a path. It returns a verdict if entering one of the
// hexes ends the game.
func (b *Board) walk(u *Unit, path ...hex.Hex) *engine.Verdict {
	for _, h := range path {
		b.put(u, h)
		if verdict := b.entered(u); verdict != nil {
			return verdict
		}
	}
	return nil
}

// walkInPlay takes a unit along a path as part of a step, and pushes whatever its
// entering those hexes sets off. It reports whether the game goes on.
func walkInPlay(p *engine.Play, u *Unit, path ...hex.Hex) bool {
	b := BoardOf(p)
	if verdict := b.walk(u, path...); verdict != nil {
		p.Finish(*verdict)
		return false
	}
	for _, h := range slices.Backward(path) {
		p.Push(b.rules.exclusive.Reactions(b, u, h)...)
	}
	return true
}

func (b *Board) seat(side Side) engine.Seat { return b.rules.Seat(side) }

// Where returns the units that pass a test, on the map or off it.
func (b *Board) Where(test func(*Unit) bool) []*Unit {
	var units []*Unit
	for i := range b.Units {
		if test(&b.Units[i]) {
			units = append(units, &b.Units[i])
		}
	}
	return units
}
