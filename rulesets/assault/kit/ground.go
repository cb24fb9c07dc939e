package kit

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

// The rows of the charts that are not kinds of hex, besides those of package chart.
const (
	Slope        terrain.Kind = "slope"
	Entrenchment terrain.Kind = "entrenchment"
	// Clear is the ground in which pass-through fire takes every unit to be [19.D.4].
	Clear terrain.Kind = "clear"
)

var features = []terrain.Kind{chart.Road, chart.Trail, chart.Stream, chart.River, Slope, Entrenchment}

// Prohibited is the cost of ground that cannot be entered.
const Prohibited chart.MP = -1

// Auto is the modifier of ground in which a unit is spotted without a die [10.E].
const Auto = 1000

// Manner is whether fire is direct or indirect.
type Manner int

// The manners.
const (
	Direct Manner = iota
	Indirect
)

// Ground is what the charts say of one kind of hex or hexside.
type Ground struct {
	Kind terrain.Kind
	// Costs is for each Mobility of a vehicle. Swim, if not 0, is for an amphibious one that may not go otherwise.
	Costs [Leg]chart.MP
	Swim  chart.MP
	// OnFoot is the highest die on which a leg unit gets in, from 0 to Die. Tires says that it is then fatigued.
	OnFoot int
	Tires  bool
	// Tall blocks sight a level higher, Roofs raise dismounted units by one, and Screens halves a missile's chance.
	Tall, Roofs, Screens  bool
	NoICM, NoEntrenchment bool
	// Concealment is for personnel, weapons and vehicles, in the open and in cover [10.D].
	Concealment [3][2]int
	// Defense is for each Manner and Class, in the open and in cover [14.A] [19.C.3].
	Defense [2][Classes][2]int
}

func (c *Charts) readTerrain(rows []component.Row) error {
	given := component.Given{}
	for _, row := range rows {
		g := &Ground{Kind: terrain.Kind(row.Word(0)), OnFoot: Die}
		err := cmp.Or(row.Want(5, "KIND TRACKED WHEELED ROAD-BOUND LEG"), given.Once(row, "a cost to "+row.Word(0)))
		for i := 0; i < len(g.Costs) && err == nil; i++ {
			if g.Costs[i] = Prohibited; row.Word(1+i) != "p" {
				g.Costs[i], err = chart.ReadMP(row, 1+i)
			}
		}
		if err != nil {
			return err
		}
		switch row.Word(4) {
		case "-":
		case "f":
			g.Tires = true
		case "p":
			g.OnFoot = 0
		default:
			g.OnFoot, err = row.Int(4, 1, Die)
		}
		t := row.Traits(row.Fields[5:])
		g.Swim = chart.MP(t.Number("swim", 1, chart.MostCost, 0)) * chart.WholeMP
		g.Tall, g.Roofs, g.Screens, g.NoICM, g.NoEntrenchment = t.Flag("tall"), t.Flag("roofs"), t.Flag("screens"), t.Flag("no-icm"), t.Flag("no-entrenchment")
		if err := cmp.Or(err, t.Done()); err != nil {
			return err
		}
		c.Terrain[g.Kind] = g
	}
	c.Terrain[Entrenchment] = &Ground{Kind: Entrenchment}
	for _, kind := range append(slices.Clip(features), Clear) {
		if c.Terrain[kind] == nil {
			return rows[0].Errorf("this chart lacks a row: add one for `%s`", kind)
		}
	}
	return nil
}

// hexKinds names the kinds of hex, and some more.
func (c *Charts) hexKinds(more ...terrain.Kind) (names []string) {
	for _, kind := range slices.Sorted(maps.Keys(c.Terrain)) {
		if !slices.Contains(features, kind) || slices.Contains(more, kind) {
			names = append(names, string(kind))
		}
	}
	return names
}

func (c *Charts) readConcealment(rows []component.Row) error {
	return eachOf(rows, c.hexKinds(), func(_ int, row component.Row) error {
		cells := &c.Terrain[terrain.Kind(row.Word(0))].Concealment
		err := row.Exactly(1+len(cells), "KIND PERSONNEL WEAPON VEHICLE")
		for i := 0; i < len(cells) && err == nil; i++ {
			open, covered, _ := strings.Cut(row.Word(1+i), "/")
			for half, text := range []string{open, covered} {
				if n, wrong := strconv.Atoi(text); text == "auto" {
					cells[i][half] = Auto
				} else if cells[i][half] = n; wrong != nil || n > 99 || n < -99 {
					err = row.Errorf("%+.20q will not do: write N/N, with N from -99 to 99 or `auto`", row.Word(1+i))
				}
			}
		}
		return err
	})
}

func (c *Charts) readDefense(manner Manner) func([]component.Row) error {
	return func(rows []component.Row) error {
		return eachOf(rows, c.hexKinds(Entrenchment), func(_ int, row component.Row) error {
			cells := &c.Terrain[terrain.Kind(row.Word(0))].Defense[manner]
			err := row.Exactly(1+len(cells), "KIND PERSONNEL WEAPON SOFT AFV")
			for i := 0; i < len(cells) && err == nil; i++ {
				cells[i][0], cells[i][1], err = pair(row, row.Word(1+i), "/", 999)
			}
			return err
		})
	}
}

// Cost returns what a vehicle pays for the ground, or Prohibited [7.E] [7.E.1].
func (g *Ground) Cost(t *Type) chart.MP {
	if g.Costs[t.Mobility] == Prohibited && t.Amphibious && g.Swim > 0 {
		return g.Swim
	}
	return g.Costs[t.Mobility]
}

// Admits reports whether a type may stand in a hex: by its ground, or on a road or trail through it.
func (k *Kit) Admits(t *Type, h hex.Hex) bool {
	switch {
	case k.Map.Passes(h, terrain.Road|terrain.Trail):
		return true
	case !t.IsVehicle():
		return k.Ground(h).OnFoot > 0
	}
	return k.Ground(h).Cost(t) != Prohibited && (!k.Steep(h) || k.Terrain[Slope].Cost(t) != Prohibited)
}
