package kit

import (
	"cmp"
	"strings"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/terrain"
)

// advancedFile may be missing, as from the components that a game of the standard rules has stored.
const advancedFile = "advanced_charts.txt"

func isAdvanced(files component.Set) bool { return files[advancedFile] != "" }

// AdvancedCharts is advanced_charts.txt. The comment on each table gives its rows, and then its columns.
type AdvancedCharts struct {
	MinesOnInfantry Table // dice; MineKind
	MinesOnVehicles Table // dice; other vehicles and then tanks, for each MineKind
	// PlowDamage has the least die that wrecks a plow in each MineKind, or 0.
	PlowDamage [DummyMines]int

	// Night has the columns of 23.11: four for the eye, and three for ambient light devices.
	Night [7]Ranges
	// Murk has the columns of 203.5 for each Fog, and MurkLimit their maximum ranges.
	Murk      [HeavyFog + 1]Ranges
	MurkLimit [HeavyFog + 1]int

	Camouflage map[terrain.Kind]int

	mineAllotment Allotment
}

// targetRows name the rows of 23.11 and 203.5.
var targetRows = strings.Fields("still-infantry moving-infantry infantry-in-cover still-vehicle vehicle-in-thin vehicle-in-thick moving-vehicle moving-in-cover")

// rangesIn spreads one column of those rows over every kind of cover.
func rangesIn(rows [][]int, column int) Ranges {
	at := func(row int) int { return rows[row][column] }
	return Ranges{
		{{at(0), at(2), at(2), at(2)}, {at(1), at(2), at(2), at(2)}},
		{{at(3), at(4), at(5), at(5)}, {at(6), at(7), at(7), at(7)}},
	}
}

func (k *Kit) readAdvancedCharts(set component.Set) error {
	if !isAdvanced(set) {
		return nil
	}
	file, err := set.Parse(advancedFile)
	if err != nil {
		return err
	}
	modifiers, err := readNamed(file, "modifiers", modifierNames[Snorkeled:], 1, changes)
	for i, row := range modifiers {
		k.Modifiers[int(Snorkeled)+i] = row[0]
	}
	return cmp.Or(
		file.OnlyPlain(strings.Fields("mines-on-infantry mines-on-vehicles plow-damage mine-allotment night weather camouflage modifiers")...),
		k.readMineCharts(file), k.readSightCharts(file), k.readCamouflage(file), err)
}

func (c *AdvancedCharts) readMineCharts(file *component.File) error {
	var err1, err2 error
	c.MinesOnInfantry, err1 = readTable(file, "mines-on-infantry", int(DummyMines), cells{1, MostSteps, counts.words})
	c.MinesOnVehicles, err2 = readTable(file, "mines-on-vehicles", 2*int(DummyMines), cells{1, mostVehicles, counts.words})
	damage, err3 := readNamed(file, "plow-damage", MineNames[:DummyMines], 1, cells{1, 6, counts.words})
	for kind, row := range damage {
		c.PlowDamage[kind] = row[0]
	}
	allotment, err4 := readNamed(file, "mine-allotment", MineNames, 1, counts)
	for kind, row := range allotment {
		c.mineAllotment.Mines[kind] = row[0]
	}
	return cmp.Or(err1, err2, err3, err4)
}

func (c *AdvancedCharts) readSightCharts(file *component.File) error {
	hexes := cells{high: Unlimited}
	night, err1 := readNamed(file, "night", targetRows, len(c.Night), hexes)
	murk, err2 := readNamed(file, "weather", append(targetRows[:len(targetRows):len(targetRows)], "maximum"), int(HeavyFog), hexes)
	if err := cmp.Or(err1, err2); err != nil {
		return err
	}
	for column := range c.Night {
		c.Night[column] = rangesIn(night, column)
	}
	for column, limit := range murk[len(targetRows)] {
		c.Murk[column+1], c.MurkLimit[column+1] = rangesIn(murk, column), limit
	}
	return nil
}

func (k *Kit) readCamouflage(file *component.File) error {
	k.Camouflage = map[terrain.Kind]int{}
	given := component.Given{}
	for _, row := range file.Rows("camouflage", "") {
		values, err := cells{high: 6}.readRow(row, 1)
		if err = cmp.Or(err, given.Once(row, row.Word(0))); err != nil {
			return err
		}
		kind := terrain.Kind(row.Word(0))
		if k.Terrain[kind] == nil {
			return row.Errorf("there is no ground called %+.30q: name a row of [terrain] in charts.txt", row.Fields[0])
		}
		k.Camouflage[kind] = values[0]
	}
	return nil
}
