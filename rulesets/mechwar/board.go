package mechwar

import (
	"encoding/json"
	"iter"
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// Board is the position. Its JSON is a storage format. A list within a unit, a gun or the
// board's markers is replaced and never edited, so that copies may share it.
type Board struct {
	*kit.Kit `json:"-"`
	rules    *rules

	// Turn is 0 during the set-up. Move counts the turn's movement phases from 0.
	Turn int `json:"turn"`
	Move int `json:"move"`
	// Phase counts the eleven phases of the game-turn, from 0 for A.
	Phase int `json:"phase"`
	// Ready says which sides have set up.
	Ready [2]bool `json:"ready"`

	// These lists are in the order of the kit's.
	Units     []Unit    `json:"units"`
	Companies []Company `json:"companies"`
	Staffs    []Staff   `json:"staffs"`
	Guns      []Gun     `json:"guns"`

	OnCall   [2][]hex.Hex `json:"on_call,omitzero"`
	Unopened []unopened   `json:"unopened,omitempty"`
	Impacts  []Impact     `json:"impacts,omitempty"`
	Clouds   []Cloud      `json:"clouds,omitempty"`
	Craters  []Crater     `json:"craters,omitempty"`
	// Contested has the hexes that were engaged as this movement phase began.
	Contested []hex.Hex `json:"contested,omitempty"`
	// Entries has a hex for each stack that has come onto the map in this phase.
	Entries []hex.Hex `json:"entries,omitempty"`
	// Approaches are the steps by which the mover has entered close assaults in this phase.
	Approaches []approach `json:"approaches,omitempty"`
	// Tracks are the moves of face-down counters that are yet to be told.
	Tracks []track `json:"tracks,omitempty"`
	// Blips stand, in a seat's copy, for the counters whose faces it cannot see.
	Blips []Blip `json:"blips,omitempty"`
}

// Unit is a platoon or a dummy.
type Unit struct {
	*kit.Counter `json:"-"`
	// Hex is hex.None for a unit that is gone, has yet to arrive, or Rides another.
	Hex      hex.Hex    `json:"hex,omitzero"`
	Rides    kit.UnitID `json:"rides,omitzero"`
	Strength int        `json:"strength,omitzero"`
	// Lost counts its vehicles or steps that score for the enemy. Left says that it has exited.
	Lost int  `json:"lost,omitzero"`
	Left bool `json:"left,omitzero"`
	// Lifted says that it is a dummy which its owner has taken off.
	Lifted bool `json:"lifted,omitzero"`

	Suppressed bool          `json:"suppressed,omitzero"`
	Column     bool          `json:"column,omitzero"`
	Defilade   bool          `json:"defilade,omitzero"`
	Facing     hex.Direction `json:"facing,omitzero"`
	Fatigue    int           `json:"fatigue,omitzero"`
	// Disarmed is an ATGM kill. Screens counts the phases in which it has made smoke.
	Disarmed bool `json:"disarmed,omitzero"`
	Screens  int  `json:"screens,omitzero"`
	// Intruder says that it came to its close assault from outside.
	Intruder bool `json:"intruder,omitzero"`
	Role     role `json:"role,omitzero"`

	// Up says that it is face up, and Spotters to whom.
	Up       bool     `json:"up,omitzero"`
	Spotters unitSet  `json:"spotters,omitzero"`
	Known    Sighting `json:"known,omitzero"`

	// Moved says that it changed hex in its side's latest movement phase, and Stirred that it
	// did anything else which counts as moving [7.18].
	Moved    bool `json:"moved,omitzero"`
	Stirred  bool `json:"stirred,omitzero"`
	Activity `json:"now,omitzero"`
}

// Activity is what a unit has done in the present movement phase.
type Activity struct {
	Began hex.Hex `json:"began,omitzero"`
	// Path has each hex that it has been in, once it has moved.
	Path  []hex.Hex `json:"path,omitempty"`
	Spent int       `json:"spent,omitzero"`
	// Changed says that it has had a change of status [5.13], and Halted that its move is over.
	Changed bool `json:"changed,omitzero"`
	Halted  bool `json:"halted,omitzero"`
	// Dug, Scattered, Alighted and Screened say that it has entered defilade, left column in the
	// enemy's phase, dismounted, or made smoke.
	Dug       bool `json:"dug,omitzero"`
	Scattered bool `json:"scattered,omitzero"`
	Alighted  bool `json:"alighted,omitzero"`
	Screened  bool `json:"screened,omitzero"`
	// Retreated says that it has withdrawn from a close assault. Leaving says that it is to, after
	// this round and if it can Toward a hex, and Trapped that it could not.
	Retreated bool    `json:"retreated,omitzero"`
	Leaving   bool    `json:"leaving,omitzero"`
	Toward    hex.Hex `json:"toward,omitzero"`
	Trapped   bool    `json:"trapped,omitzero"`
	// Joins is the platoon into which it is regrouping.
	Joins kit.UnitID `json:"joins,omitzero"`
	// Fired has a bit for each weapon. Exposed says that its fire has given it away.
	Fired   uint8 `json:"fired,omitzero"`
	Exposed bool  `json:"exposed,omitzero"`
	// Stated are the shots ordered for the final fire.
	Stated []stateFire `json:"stated,omitempty"`
}

func (r *rules) newBoard() *Board {
	k := r.kit
	b := &Board{
		Kit: k, rules: r, Units: make([]Unit, len(k.Counters)), Companies: make([]Company, len(k.Companies)),
		Staffs: make([]Staff, len(k.Forces)), Guns: make([]Gun, len(k.Batteries)),
	}
	for i, c := range k.Counters {
		b.Units[i] = Unit{Counter: c, Strength: c.Full, Rides: c.StartsIn, Known: Sighting{Strength: c.Full}}
	}
	for i, c := range k.Companies {
		b.Companies[i] = b.newCompany(c)
	}
	return b
}

func (b *Board) clone() *Board {
	c := *b
	c.Units, c.Companies, c.Staffs, c.Guns = slices.Clone(b.Units), slices.Clone(b.Companies), slices.Clone(b.Staffs), slices.Clone(b.Guns)
	return &c
}

// with returns a new list that has some more items.
func with[T any](list []T, more ...T) []T { return append(slices.Clip(list), more...) }

// without returns a new list that lacks some items.
func without[T any](list []T, drop func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), drop)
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

// army yields all of a side's units, wherever they are.
func (b *Board) army(side *kit.Side) iter.Seq[*Unit] {
	return func(yield func(*Unit) bool) {
		for i := range b.Units {
			if u := &b.Units[i]; u.side() == side && !yield(u) {
				return
			}
		}
	}
}

// counters lists a side's units that have a hex of their own and pass a test.
func (b *Board) counters(side *kit.Side, test func(*Unit) bool) []*Unit {
	var found []*Unit
	for i := range b.Units {
		if u := &b.Units[i]; u.onMap() && u.side() == side && test(u) {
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
		if u := &b.Units[i]; u.Hex == h && u.side() == side {
			return h != hex.None
		}
	}
	return slices.ContainsFunc(b.Blips, func(blip Blip) bool { return blip.Hex == h && blip.Side == side.Index })
}

// positions lists the hex of each of a side's counters, face up or not.
func (b *Board) positions(side *kit.Side) []hex.Hex {
	var hexes []hex.Hex
	for _, u := range b.counters(side, anyUnit) {
		hexes = append(hexes, u.Hex)
	}
	for _, blip := range b.Blips {
		if blip.Side == side.Index {
			hexes = append(hexes, blip.Hex)
		}
	}
	return hexes
}

// body returns the counter in which a unit stands: its carrier, or itself.
func (b *Board) body(u *Unit) *Unit {
	if u.Rides != 0 {
		return b.unit(u.Rides)
	}
	return u
}

func (b *Board) engaged(u *Unit) bool { return b.occupies(u.side().Enemy, b.body(u).Hex) }

// acting returns the side whose movement phase it is, or which is setting up.
func (b *Board) acting() *kit.Side {
	if b.Turn > 0 {
		return b.Sides[b.Move%2]
	}
	if b.Ready[b.SetUp[0].Index] {
		return b.SetUp[1]
	}
	return b.SetUp[0]
}

func anyUnit(*Unit) bool { return true }

func (u *Unit) String() string { return u.Name }

func (u *Unit) side() *kit.Side { return u.Force.Side }

func (u *Unit) onMap() bool { return u.Hex != hex.None }

func (u *Unit) isDummy() bool { return u.Class == kit.Dummy }

func (u *Unit) isReal() bool { return u.Class != kit.Dummy }

func (u *Unit) isUp() bool { return u.Up }

func (u *Unit) inGame() bool { return u.Strength > 0 && !u.Left }

// waiting reports whether it is a reinforcement that has yet to enter.
func (u *Unit) waiting() bool { return u.inGame() && !u.onMap() && u.Rides == 0 }

// unitSet is a set of units. Its JSON is a list.
type unitSet [(kit.MostUnits + 1) / 64]uint64

func (s *unitSet) has(id kit.UnitID) bool { return s[id/64]>>(id%64)&1 != 0 }

func (s *unitSet) put(id kit.UnitID, in bool) {
	if s[id/64] &^= 1 << (id % 64); in {
		s[id/64] |= 1 << (id % 64)
	}
}

func (s *unitSet) empty() bool { return *s == unitSet{} }

func (s *unitSet) MarshalJSON() ([]byte, error) {
	ids := []kit.UnitID{}
	for id := range kit.UnitID(kit.MostUnits + 1) {
		if s.has(id) {
			ids = append(ids, id)
		}
	}
	return json.Marshal(ids)
}

func (s *unitSet) UnmarshalJSON(data []byte) error {
	var ids []uint16
	err := json.Unmarshal(data, &ids)
	for _, id := range ids {
		s.put(kit.UnitID(min(id, kit.MostUnits)), true)
	}
	return err
}
