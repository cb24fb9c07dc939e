package kit

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/scenario"
	"github.com/umpire/umpire/engine/terrain"
)

// Unlimited is a range that no map has room for.
const Unlimited = 999

// Kit is all that one scenario is played with. It does not change once it is read.
type Kit struct {
	Scenario
	*Charts
	AdvancedCharts
	Map *terrain.Map
	// Ground has the row of the terrain chart for each hex, by its index.
	Ground []*Ground
	// Sides has the first player and then the second. SetUp has them as they deploy.
	Sides, SetUp [2]*Side
	Forces       []*Force
	Companies    []*Company
	Counters     []*Counter
	Batteries    []*Artillery
	Victory      Victory
	// Bounds, if set, is the ground to which units must keep.
	Bounds *terrain.Area
	// Visibility is the maximum range of observation.
	Visibility int
	// Windy says that smoke blows away, and Desert that clear ground gives a vehicle no defilade.
	Windy, Desert bool
	// Smokeless says that a special rule forbids smoke.
	Smokeless bool
	StandIns  string

	Climate Climate
	Works   Works
	Air     Air
	Signals Signals

	chosen  map[string]bool
	names   map[string][]UnitID
	dummies int
}

// SideOf returns a seat's side, or nil for an onlooker.
func (k *Kit) SideOf(seat engine.Seat) *Side {
	if i := slices.Index(k.Seats, seat); i >= 0 {
		return k.Sides[i]
	}
	return nil
}

// Open reads all that a scenario needs.
func Open(set component.Set, id string, chosen []string) (*Kit, error) {
	all, err := Scenarios(set)
	if err != nil {
		return nil, err
	}
	k := &Kit{names: map[string][]UnitID{}, Visibility: Unlimited}
	if k.Scenario, err = scenario.Choose(all, id, chosen); err != nil {
		return nil, err
	}
	files, err := scenario.Parse(set, k.mapFile, "charts.txt", "units.txt")
	if err != nil {
		return nil, err
	}
	if err := k.addOwnUnits(set, files["units.txt"]); err != nil {
		return nil, err
	}
	files["map.txt"] = files[k.mapFile]
	k.StandIns = files.StandIns()
	if k.Charts, err = readCharts(files["charts.txt"]); err != nil {
		return nil, err
	}
	if err := cmp.Or(k.readOptions(chosen), k.readAdvancedCharts(set), k.readMap(files[k.mapFile])); err != nil {
		return nil, err
	}
	if err := cmp.Or(k.readSides(), k.readConditions(), k.readClimate()); err != nil {
		return nil, err
	}
	if err := k.readForces(files["units.txt"]); err != nil {
		return nil, err
	}
	if err := cmp.Or(k.readArtillery(), k.readWorks(), k.readVictory(), k.readAir(set), k.readSignalCharts(set), k.readSignals()); err != nil {
		return nil, err
	}
	return k, nil
}

// addOwnUnits adds to units.txt the types and formations of an author's file, for its scenarios alone [210.0].
func (k *Kit) addOwnUnits(set component.Set, units *component.File) error {
	if k.section.File == scenario.ListFile {
		return nil
	}
	own, err := set.Parse(k.section.File)
	if err != nil {
		return err
	}
	for _, s := range own.Sections {
		if s.Name == "formation" && units.Rows(s.Name, s.Argument) != nil {
			return s.Errorf("there is a formation called %.40s already: give this one another name", s.Argument)
		}
		if s.Name != "scenario" {
			units.Sections = append(units.Sections, s)
		}
	}
	return nil
}

func (k *Kit) readMap(file *component.File) (err error) {
	if k.Map, err = terrain.Read(file); err != nil {
		return err
	}
	for i, kind := range k.Map.Kinds() {
		if k.Terrain[kind] == nil {
			return file.Rows("legend", "")[i].Errorf("the terrain chart has no row for %.40s: add one to charts.txt, or use a kind from there", kind)
		}
	}
	k.Ground = make([]*Ground, k.Map.Size())
	for i := range k.Ground {
		k.Ground[i] = k.Terrain[k.Map.Kind(k.Map.Hex(i))]
	}
	return nil
}

// readConditions reads the rows about the ground and the weather.
func (k *Kit) readConditions() (err error) {
	for _, row := range k.section.Rows {
		switch row.Word(0) {
		case "bounds":
			k.Bounds, err = k.Map.ReadArea(row, row.Fields[1:])
		case "visibility":
			k.Visibility, err = row.Int(1, 0, Unlimited)
			err = cmp.Or(err, row.Exactly(2, "visibility HEXES"))
		case "no-smoke":
			k.Smokeless, err = true, row.Exactly(1, "no-smoke")
		case "desert":
			k.Desert, err = true, row.Exactly(1, "desert")
		}
		if err != nil {
			return err
		}
	}
	return nil
}
