package kit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/terrain"
)

// Charts is charts.txt. The comment on each table gives its rows, and then its columns.
type Charts struct {
	Terrain     map[terrain.Kind]*Ground
	Road, Trail Route
	Observation Ranges

	MachineGuns    Table   // range; vehicles
	Automatic      Table   // dice; strength
	HighExplosive  [][]int // heavy, medium and class 3 guns; vehicles
	Columns        Table   // vehicles or steps; strength
	Hits           Table   // dice; ColumnLetters
	VehicleLosses  Table   // modified die; Armor
	InfantryLosses Table   // modified die; one column
	HeavyGun       Table   // range; three sights for each profile
	MediumGun      Table   // range; three classes for each profile
	Rockets        Table   // range; rating
	Missiles       map[string]Table

	Scatter        Table // dice; fire for effect, and then each band of the observer's range
	MissileScatter Table // die; missile
	OnTarget       Table // dice; Caliber
	OffTarget      Table // dice; Caliber, and then missiles

	MoraleColumns Table // first strength; column
	Morale        Table // dice; column
	Headquarters  Table // die; RatingLetters

	Modifiers [modifierCount]int
}

// The letters that head the columns of 10.3 and of 18.9.
const (
	ColumnLetters = "ABCDEFGHJKLMNPQRSTUV"
	RatingLetters = "ABCDEFGHJKL"
)

// Ranges are those of observation, by whether the target is a vehicle, whether it is moving, and its Cover.
type Ranges [2][2][4]int

// Cover is how well a hex hides a unit.
type Cover int

// The kinds of cover. InDefilade belongs to no hex.
const (
	Bare Cover = iota
	Thin
	Thick
	InDefilade
)

// The kinds of ground that a rule names.
const (
	Clear         terrain.Kind = "clear"
	Town          terrain.Kind = "town"
	Devastated    terrain.Kind = "devastated"
	LightWoods    terrain.Kind = "light-woods"
	HeavyWoods    terrain.Kind = "heavy-woods"
	Rough1        terrain.Kind = "rough-1"
	Rough2        terrain.Kind = "rough-2"
	Rough3        terrain.Kind = "rough-3"
	Trench        terrain.Kind = "trench"
	Fortification terrain.Kind = "fortification"
	BarLev        terrain.Kind = "bar-lev"
	Canal         terrain.Kind = "canal"
	Lake          terrain.Kind = "lake"
)

// Ground is one row of the terrain chart.
type Ground struct {
	Kind terrain.Kind
	// Defilade, Vehicle and Foot are costs, which may be Prohibited or WholeMove.
	Defilade, Vehicle, Foot int
	Cover                   Cover
	// Tall is the levels that it adds as an obstacle.
	Tall int
	// OnVehicle, OnInfantry and OnShelled modify the loss die.
	OnVehicle, OnInfantry, OnShelled int
}

// Route is what a road or a trail costs.
type Route struct{ Vehicle, Foot int }

// Modifier is a line of the loss modifier chart. The troop qualities come first.
type Modifier int

// The modifiers.
const (
	Seasoned Modifier = iota
	FirstLine
	SecondLine
	Reserve
	Green
	DefiladeB
	Defilade
	InfantryDefilade
	Moving
	Stacked
	InColumn
	InSmoke
	Silhouetted
	SuppressedVehicle
	SuppressedInfantry
	ShortHalt
	Class3OnHard
	MediumOnHard
	MediumOnSoft
	Snorkeled // this and the rest are among the advanced charts
	Amphibious
	FireAndMove
	modifierCount
)

var modifierNames = strings.Fields("seasoned first-line second-line reserve green defilade-b defilade infantry-defilade moving stacked " +
	"column smoke silhouetted suppressed-vehicle suppressed-infantry short-halt class-3-on-hard medium-on-hard medium-on-soft snorkeled amphibious fire-and-move")

func (m Modifier) String() string { return modifierNames[m] }

func readCharts(file *component.File) (*Charts, error) {
	c := &Charts{}
	letters := cells{low: 1, words: map[string]int{}}
	for i, letter := range strings.ToLower(ColumnLetters) {
		letters.words[string(letter)] = i
	}
	sections := []string{"terrain", "routes", "observation", "high-explosive", "missiles", "modifiers"}
	var faults []error
	for _, t := range []struct {
		into  *Table
		name  string
		width int
		of    cells
	}{
		{&c.MachineGuns, "machine-guns", mostVehicles, strengths},
		{&c.Automatic, "automatic", 10, results},
		{&c.Columns, "columns", 10, letters},
		{&c.Hits, "hits", len(ColumnLetters), cells{1, 5, counts.words}},
		{&c.VehicleLosses, "vehicle-losses", len(armorNames), changes},
		{&c.InfantryLosses, "infantry-losses", 1, changes},
		{&c.HeavyGun, "heavy-gun", 15, strengths},
		{&c.MediumGun, "medium-gun", 15, strengths},
		{&c.Rockets, "rockets", 3, strengths},
		{&c.Scatter, "scatter", 5, scatters},
		{&c.MissileScatter, "missile-scatter", 4, scatters},
		{&c.OnTarget, "on-target", 6, results},
		{&c.OffTarget, "off-target", 7, results},
		{&c.MoraleColumns, "morale-columns", 12, counts},
		{&c.Morale, "morale", 12, cells{1, 3, counts.words}},
		{&c.Headquarters, "headquarters", len(RatingLetters), cells{low: 1, high: 6}},
	} {
		var err error
		*t.into, err = readTable(file, t.name, t.width, t.of)
		sections, faults = append(sections, t.name), append(faults, err)
	}
	return c, cmp.Or(file.OnlyPlain(sections...), cmp.Or(faults...), c.readTerrain(file), c.readNamedRows(file), c.readMissiles(file))
}

func (c *Charts) readNamedRows(file *component.File) error {
	routes, err1 := readNamed(file, "routes", []string{"road", "trail"}, 2, cells{low: 1, high: 20})
	ranges, err2 := readNamed(file, "observation", []string{"still-infantry", "moving-infantry", "still-vehicle", "moving-vehicle"}, 4, cells{high: 999})
	shells, err3 := readNamed(file, "high-explosive", []string{"heavy", "medium", "class-3"}, mostVehicles, strengths)
	modifiers, err4 := readNamed(file, "modifiers", modifierNames[:Snorkeled], 1, changes)
	if err := cmp.Or(err1, err2, err3, err4); err != nil {
		return err
	}
	c.Road, c.Trail, c.HighExplosive = Route{routes[0][0], routes[0][1]}, Route{routes[1][0], routes[1][1]}, shells
	for i, row := range ranges {
		c.Observation[i/2][i%2] = [4]int(row)
	}
	for i, row := range modifiers {
		c.Modifiers[i] = row[0]
	}
	return nil
}

func (c *Charts) readTerrain(file *component.File) error {
	c.Terrain = map[terrain.Kind]*Ground{}
	given := component.Given{}
	covers := cells{low: 1, words: map[string]int{"open": int(Bare), "thin": int(Thin), "thick": int(Thick)}}
	for _, row := range file.Rows("terrain", "") {
		if err := cmp.Or(row.Exactly(9, "KIND DEFILADE VEHICLE INFANTRY COVER TALL MODIFIER MODIFIER MODIFIER"), given.Once(row, row.Word(0))); err != nil {
			return err
		}
		var v [8]int
		for i, of := range []cells{costs, costs, costs, covers, {high: 3}, changes, changes, changes} {
			var err error
			if v[i], err = of.read(row, i+1); err != nil {
				return err
			}
		}
		kind := terrain.Kind(row.Word(0))
		c.Terrain[kind] = &Ground{kind, v[0], v[1], v[2], Cover(v[3]), v[4], v[5], v[6], v[7]}
	}
	for _, kind := range []terrain.Kind{LightWoods, Devastated} {
		if c.Terrain[kind] == nil {
			return missing(file, "terrain", "row for "+string(kind))
		}
	}
	return nil
}

func (c *Charts) readMissiles(file *component.File) error {
	rows := file.Rows("missiles", "")
	if len(rows) == 0 || rows[0].Word(0) != "range" || len(rows[0].Fields) < 2 {
		return missing(file, "missiles", "first row of ranges, as in `range 0 2 5`")
	}
	ranges, err := cells{high: 99}.readRow(rows[0], len(rows[0].Fields)-1)
	if err != nil {
		return err
	}
	if !slices.IsSorted(ranges) {
		return rows[0].Errorf("these ranges do not rise: list them from the shortest")
	}
	c.Missiles = map[string]Table{}
	given := component.Given{}
	for _, row := range rows[1:] {
		values, err := strengths.readRow(row, len(ranges))
		if err = cmp.Or(err, given.Once(row, row.Word(0))); err != nil {
			return err
		}
		c.Missiles[row.Word(0)] = Table{upTo: ranges, rows: slices.Collect(slices.Chunk(values, 1))}
	}
	return nil
}
