// Package kit reads the components of Assault: maps, charts, units and scenarios. It holds no
// state of a game, and knows no rule but those that give the files their shape.
package kit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/scenario"
	"github.com/umpire/umpire/engine/terrain"
)

// Game is the first half of every scenario's id.
const Game = "assault"

// Die is the number of sides of the game's die [1.E].
const Die = 10

// ForceLevels is how many forces a side may have drawn [24.B].
const ForceLevels = 6

// The options.
const (
	OptionGuided           = "guided-projectiles" // [22]
	OptionScarceAmmunition = "scarce-ammunition"  // [23], for loads of three or fewer
	OptionAmmunition       = "ammunition"         // [23], for all
)

// Kit is everything that one scenario is played with. It does not change once it is read.
type Kit struct {
	*Scenario
	*Charts
	Map      *terrain.Map
	StandIns string
	// Sides has the Soviet side, which moves first, and then the American.
	Sides [2]*Side
	// Counters has all that some force level uses, and every headquarters besides [4.B.2].
	Counters   []*Counter
	Formations []*Formation
	Batteries  []*Battery
	Objectives []Objective

	chosen []string
	// ground and steep have an entry for each hex.
	ground []*Ground
	steep  []bool
	// counters and formations are by name, in lower case.
	counters   map[string]*Counter
	formations map[string]*Formation
}

// Side is one of the two players' armies.
type Side struct {
	Index int
	Seat  engine.Seat
	Name  string
	Enemy *Side
	// Home is the column of its own edge [24.A].
	Home int
	// OffBoard is its operations points from off the map [24.D].
	OffBoard      int
	Entrenchments int
	// Exit is the victory points for each step that leaves by the far edge.
	Exit      int
	Timetable bool
	// Multipliers are those of its force levels, in tenths [24.E].
	Multipliers [ForceLevels]int
}

// The seats, in the order of play.
var seats = []string{"soviet", "us"}

// Soviet reports whether it is that side.
func (s *Side) Soviet() bool { return s.Index == 0 }

// Open reads the components of one scenario.
func Open(set component.Set, id string, chosen []string) (*Kit, error) {
	all, err := Scenarios(set)
	if err != nil {
		return nil, err
	}
	k := &Kit{chosen: chosen, counters: map[string]*Counter{}, formations: map[string]*Formation{}}
	if k.Scenario, err = scenario.Choose(all, id, chosen); err != nil {
		return nil, err
	}
	files, err := scenario.Parse(set, "charts.txt", "units.txt")
	if err != nil {
		return nil, err
	}
	if k.Charts, err = readCharts(files["charts.txt"]); err != nil {
		return nil, err
	}
	if err := k.readMaps(set, files); err != nil {
		return nil, err
	}
	k.StandIns = files.StandIns()
	stock, err := readEquipment(files["units.txt"])
	if err != nil {
		return nil, err
	}
	for _, read := range []func() error{
		k.readSides, func() error { return k.readForces(files["units.txt"], stock) }, func() error { return k.readBatteries(stock) }, k.readObjectives,
	} {
		if err := read(); err != nil {
			return nil, err
		}
	}
	return k, nil
}

// readMaps lays out the scenario's sheets [24.A].
func (k *Kit) readMaps(set component.Set, files scenario.Files) (err error) {
	row := k.row("maps")
	var sheets []terrain.Sheet
	for i := range row.Fields[1:] {
		name, turned := strings.CutSuffix(row.Word(i+1), "-turned")
		if _, known := set["map_"+name+".txt"]; !known {
			return row.Errorf("there is no file map_%.20s.txt: name a map by its letter, as in `maps a b-turned`", name)
		}
		file, err := set.Parse("map_" + name + ".txt")
		if err != nil {
			return err
		}
		sheet, err := terrain.Read(file)
		if err != nil {
			return err
		}
		for _, kind := range sheet.Kinds() {
			if k.Terrain[kind] == nil || slices.Contains(features, kind) {
				return file.Section("legend", "").Errorf("charts.txt has no ground called %s: add it there, or use another", kind)
			}
		}
		if sheets = append(sheets, terrain.Sheet{Map: sheet, Turned: turned}); files["map.txt"] == nil || file.Count(component.StandIn) > 0 {
			files["map.txt"] = file
		}
	}
	if k.Map, err = terrain.Join(sheets...); err != nil {
		return row.Errorf("%v", err)
	}
	for i := range k.Map.Size() {
		h := k.Map.Hex(i)
		k.ground = append(k.ground, k.Terrain[k.Map.Kind(h)])
		k.steep = append(k.steep, slices.ContainsFunc(k.Map.Neighbors(h), func(next hex.Hex) bool { return k.Map.Height(next) <= k.Map.Height(h)-2 }))
	}
	return nil
}

// Uses reports whether an option is in play.
func (k *Kit) Uses(option string) bool { return slices.Contains(k.chosen, option) }

// Ground returns that of a hex of the map.
func (k *Kit) Ground(h hex.Hex) *Ground { return k.ground[k.Map.Index(h)] }

// Steep reports whether a hex holds two contour lines, as it must if it is two levels above a neighbour [7.E.2].
func (k *Kit) Steep(h hex.Hex) bool { return k.steep[k.Map.Index(h)] }

// SideOf returns a seat's side, or nil.
func (k *Kit) SideOf(seat engine.Seat) *Side {
	if i := slices.Index(seats, string(seat)); i >= 0 {
		return k.Sides[i]
	}
	return nil
}

// Counter returns the one with a name or label, or nil.
func (k *Kit) Counter(name string) *Counter { return k.counters[plain(name)] }

// Formation returns the one with a name, or nil.
func (k *Kit) Formation(name string) *Formation { return k.formations[plain(name)] }

// Battery returns the artillery with a name, on the map or off it, or nil.
func (k *Kit) Battery(name string) *Battery {
	c := cmp.Or(k.Counter(name), &Counter{Name: name})
	if i := slices.IndexFunc(k.Batteries, func(gun *Battery) bool { return strings.EqualFold(gun.Name, c.Name) }); i >= 0 {
		return k.Batteries[i]
	}
	return nil
}

// plain lets AT-91 be written as AT91 too [3.C.1].
func plain(name string) string { return strings.ToLower(strings.ReplaceAll(name, "-", "")) }
