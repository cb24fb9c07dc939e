package mechwar

import (
	"iter"
	"slices"

	"github.com/umpire/umpire/engine/facedown"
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
	Flares   []Flare      `json:"flares,omitempty"`
	// Glare has the hexes that both sides know searchlights to have fixed.
	Glare   []hex.Hex `json:"glare,omitempty"`
	Weather Weather   `json:"weather,omitzero"`

	Mines  []Minefield `json:"mines,omitempty"`
	Spans  []Span      `json:"spans,omitempty"`
	Gaps   []Gap       `json:"gaps,omitempty"`
	Ramps  []Ramp      `json:"ramps,omitempty"`
	Labors []Labor     `json:"labors,omitempty"`

	Sky    Sky    `json:"sky,omitzero"`
	Nets   Nets   `json:"nets,omitzero"`
	Claims Claims `json:"claims,omitzero"`
	// Detached has the platoons for which the Kit has been changed [205.24].
	Detached []kit.UnitID `json:"detached,omitempty"`
	// Alerted says which sides have observed an enemy unit.
	Alerted [2]bool `json:"alerted,omitzero"`

	// Crossed has the banks of a bridge for each unit that has gone over it in this phase.
	Crossed [][2]hex.Hex `json:"crossed,omitempty"`
	// Contested has the hexes that were engaged as this movement phase began.
	Contested []hex.Hex `json:"contested,omitempty"`
	// Entries has a hex for each stack that has come onto the map in this phase.
	Entries []hex.Hex `json:"entries,omitempty"`
	// Approaches are the steps by which the mover has entered close assaults in this phase.
	Approaches []approach `json:"approaches,omitempty"`
	// Tracks are the moves of face-down counters that are yet to be told.
	Tracks facedown.Tracks `json:"tracks,omitempty"`
	// Blips stand, in a seat's copy, for the counters whose faces it cannot see.
	Blips []Blip `json:"blips,omitempty"`
}

func (r *rules) newBoard() *Board {
	k := r.kit
	b := &Board{
		Kit: k, rules: r, Units: make([]Unit, len(k.Counters)), Companies: make([]Company, len(k.Companies)),
		Staffs: make([]Staff, len(k.Forces)), Guns: make([]Gun, len(k.Batteries)), Weather: Weather{k.Climate.Fog, k.Climate.Rain},
	}
	b.layGivenWorks()
	for i, c := range k.Counters {
		b.Units[i] = Unit{Counter: c, Strength: c.Full, Rides: c.StartsIn, Known: facedown.Sighting{Strength: c.Full}, Condition: Condition{
			Camouflaged: c.Force.Camouflaged && c.StartsIn == 0 && !c.Flies(), Snorkel: c.Snorkeled,
			Lurking: c.Commando && c.StartsIn == 0 && c.Force.Arrives == 0,
		}}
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

// companiesOf lists those of some real units, each once.
func companiesOf(units []*Unit) (companies []*kit.Company) {
	for _, u := range units {
		if !slices.Contains(companies, u.Company) {
			companies = append(companies, u.Company)
		}
	}
	return companies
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

// stack lists a side's counters on the ground in a hex.
func (b *Board) stack(side *kit.Side, h hex.Hex) []*Unit {
	return b.counters(side, func(u *Unit) bool { return u.Hex == h && !u.Flies() })
}

// occupies reports whether a side has any counter on the ground in a hex, face up or not.
func (b *Board) occupies(side *kit.Side, h hex.Hex) bool {
	for i := range b.Units {
		if u := &b.Units[i]; u.Hex == h && u.side() == side && !u.Flies() {
			return h != hex.None
		}
	}
	return slices.ContainsFunc(b.Blips, func(blip Blip) bool { return blip.Hex == h && blip.Side == side.Index && !blip.Flies })
}

// positions lists the hex of each counter that a side has on the ground for all to see, face up or not.
func (b *Board) positions(side *kit.Side) []hex.Hex {
	var hexes []hex.Hex
	for _, u := range b.counters(side, func(u *Unit) bool { return !u.Lurking && !u.Flies() }) {
		hexes = append(hexes, u.Hex)
	}
	for _, blip := range b.Blips {
		if blip.Side == side.Index && !blip.Flies {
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

// engaged reports whether a unit is in close assault, as a helicopter never is [20.59].
func (b *Board) engaged(u *Unit) bool {
	return !b.body(u).Flies() && b.occupies(u.side().Enemy, b.body(u).Hex)
}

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
