package kit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

var worksKeys = strings.Fields("places minefield ditch-mines river bridge no-bridges ferry cleared ranged")

// MineKind is a type of minefield. The values are stored.
type MineKind int

// The minefields, in the order of 19.36.
const (
	ArtilleryMines MineKind = iota
	HastyMines
	DefensiveMines
	BarrierMines
	DummyMines
)

// MineNames has the word for each MineKind.
var MineNames = strings.Fields("artillery hasty defensive barrier dummy")

func (m MineKind) String() string { return MineNames[m] }

// HeaviestClass is that of a bridge which bears any vehicle [24.2].
const HeaviestClass = 4

// Works is what engineers have made of the ground before a scenario starts.
type Works struct {
	// Allotments has what each side places in its set-up.
	Allotments [2]Allotment
	Minefields []Minefield
	Crossings  []Crossing
	// Cleared has the hexes whose canal escarpment is gone [201.27].
	Cleared []hex.Hex
	// DitchMined says that the anti-tank ditch has its mines [201.43].
	DitchMined bool

	rivers []river
}

// Allotment counts the works that a side may place.
type Allotment struct {
	Mines                         [DummyMines + 1]int
	Bridges, Ferries, Gaps, Ramps int
	// Area, if set, is where its minefields and ramps may go, and one end of each bridge or ferry.
	Area *terrain.Area
	// Bonus is added to the loss die of a target in the area Ranged, for fire from one of those ramps [209.16].
	Bonus  int
	Ranged *terrain.Area
}

// Any reports whether there is anything to place.
func (a Allotment) Any() bool {
	return slices.Max(a.Mines[:])+a.Bridges+a.Ferries+a.Gaps+a.Ramps > 0
}

// Minefield is one that the scenario places.
type Minefield struct {
	Side *Side
	Kind MineKind
	Hex  hex.Hex
}

// Crossing is a bridge or a ferry that the scenario places.
type Crossing struct {
	Banks [2]hex.Hex
	Class int
	// Ferry is the side whose ferry it is, and Charged the one that has prepared a bridge for demolition.
	Ferry, Charged *Side
}

func (k *Kit) readWorks() error {
	for _, row := range k.section.Rows {
		if err := k.readWorksRow(row); err != nil {
			return err
		}
	}
	for _, side := range k.Sides {
		if a := &k.Works.Allotments[side.Index]; k.Uses(OptionMines) && side.DigsIn && slices.Max(a.Mines[:]) == 0 {
			a.Mines = k.mineAllotment.Mines
		}
	}
	w := &k.Works
	if w.Crossings != nil || slices.ContainsFunc(w.Allotments[:], func(a Allotment) bool { return a.Bridges+a.Ferries > 0 }) ||
		slices.ContainsFunc(k.Counters, func(c *Counter) bool { return c.Class == Bridger || c.Snorkeled }) {
		k.chosen[OptionRiverCrossing] = true
	}
	return nil
}

func (k *Kit) readWorksRow(row component.Row) error {
	w := &k.Works
	switch row.Word(0) {
	case "places":
		return k.readAllotment(row)
	case "minefield":
		return k.readMinefields(row)
	case "ditch-mines":
		w.DitchMined = true
		return row.Exactly(1, "ditch-mines")
	case "bridge", "ferry":
		return k.readCrossing(row)
	case "river":
		width, err1 := row.OneOf(row.Word(1), widthNames)
		area, err2 := k.areaFrom(row, 2, "river WIDTH AREA")
		w.rivers = append(w.rivers, river{SmallRiver + Width(width), area})
		return cmp.Or(err2, err1)
	case "no-bridges":
		return k.removeBridges(row)
	case "cleared":
		return k.readCleared(row)
	case "ranged":
		area, err1 := k.areaFrom(row, 3, "ranged SEAT MODIFIER AREA")
		side, err2 := k.seatIn(row)
		bonus, err3 := row.Int(2, 1, 9)
		w.Allotments[side.Index].Bonus, w.Allotments[side.Index].Ranged = bonus, area
		return cmp.Or(err1, err2, err3)
	}
	return nil
}

// areaFrom reads the area with which a row of some form ends.
func (k *Kit) areaFrom(row component.Row, field int, form string) (*terrain.Area, error) {
	if err := row.Want(field+1, form); err != nil {
		return nil, err
	}
	return k.Map.ReadArea(row, row.Fields[field:])
}

func (k *Kit) readAllotment(row component.Row) error {
	const form = "places SEAT DATA... [in AREA]"
	side, err := k.seatIn(row)
	if err = cmp.Or(row.Want(3, form), err); err != nil {
		return err
	}
	a, fields := &k.Works.Allotments[side.Index], row.Fields[2:]
	if a.Any() {
		return row.Errorf("%s has a row `places` above: put all its works in one", side.Name)
	}
	if in := slices.IndexFunc(fields, func(field string) bool { return strings.EqualFold(field, "in") }); in >= 0 {
		a.Area, err = k.areaFrom(row, in+3, form)
		fields = fields[:in]
	}
	data := row.Traits(fields)
	for kind, name := range MineNames {
		a.Mines[kind] = data.Number(name, 0, 99, 0)
	}
	a.Bridges, a.Ferries = data.Number("bridges", 0, 99, 0), data.Number("ferries", 0, 9, 0)
	a.Gaps, a.Ramps = data.Number("gaps", 0, 9, 0), data.Number("ramps", 0, 99, 0)
	return cmp.Or(err, data.Done())
}

func (k *Kit) readMinefields(row component.Row) error {
	area, err1 := k.areaFrom(row, 3, "minefield SEAT KIND AREA")
	side, err2 := k.seatIn(row)
	kind, err3 := row.OneOf(row.Word(2), MineNames)
	if err := cmp.Or(err1, err2, err3); err != nil {
		return err
	}
	for _, h := range area.Hexes() {
		if k.IsWater(h) || slices.ContainsFunc(k.Works.Minefields, func(m Minefield) bool { return m.Hex == h }) {
			return row.Errorf("%s is water, or has a minefield already: leave it out", h)
		}
		k.Works.Minefields = append(k.Works.Minefields, Minefield{side, MineKind(kind), h})
	}
	return nil
}

func (k *Kit) readCleared(row component.Row) error {
	area, err := k.areaFrom(row, 1, "cleared AREA")
	if err != nil {
		return err
	}
	for _, h := range area.Hexes() {
		if !k.OnCanalEscarpment(h) {
			return row.Errorf("%s has no canal escarpment: name hexes of the bank that has", h)
		}
		k.Works.Cleared = append(k.Works.Cleared, h)
	}
	return nil
}

func (k *Kit) readCrossing(row component.Row) error {
	if err := row.Want(2, row.Word(0)+" HEX-HEX DATA..."); err != nil {
		return err
	}
	first, second, _ := strings.Cut(row.Word(1), "-")
	one, err1 := row.Hex(first, k.Map.Grid)
	other, err2 := row.Hex(second, k.Map.Grid)
	if err := cmp.Or(err1, err2); err != nil {
		return err
	}
	c, data := Crossing{Banks: [2]hex.Hex{one, other}, Class: HeaviestClass}, row.Traits(row.Fields[2:])
	if row.Word(0) == "ferry" {
		data.Need("of")
		c.Ferry = k.sideIn(data, "of")
	} else {
		c.Class, c.Charged = data.Number("class", 0, HeaviestClass, HeaviestClass), k.sideIn(data, "charged")
	}
	switch {
	case c.Ferry != nil && !k.Navigable(one, other):
		data.Fail(row.Errorf("no river or canal runs between %s and %s: name a hex on each bank", one, other))
	case !k.Bridgeable(one, other) && !k.Navigable(one, other):
		data.Fail(row.Errorf("no river, ditch or canal runs between %s and %s: name a hex on each bank", one, other))
	case slices.ContainsFunc(k.Works.Crossings, func(old Crossing) bool { return old.Banks == c.Banks || old.Banks == [2]hex.Hex{other, one} }):
		data.Fail(row.Errorf("a row above has a crossing between %s and %s: remove one", one, other))
	}
	k.Works.Crossings = append(k.Works.Crossings, c)
	return data.Done()
}

// sideIn returns the side that a key names, or nil.
func (k *Kit) sideIn(data *component.Traits, key string) *Side {
	if i := data.Choice(key, []string{string(k.Seats[0]), string(k.Seats[1])}, -1); i >= 0 {
		return k.Sides[i]
	}
	return nil
}

// removeBridges takes off the map those of its bridges that have an end in an area.
func (k *Kit) removeBridges(row component.Row) error {
	area, err := k.areaFrom(row, 1, "no-bridges AREA")
	if err != nil {
		return err
	}
	var entrances []hex.Hex
	for _, b := range k.Map.Bridges {
		if area.Contains(b.Entrance) || area.Contains(b.Far) {
			entrances = append(entrances, b.Entrance)
		}
	}
	k.Map = k.Map.WithoutBridges(entrances)
	return nil
}
