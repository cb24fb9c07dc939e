package kit

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine/component"
)

// System is a kind of air defense, in the order of the rows of 20.73. It is the Grade of an AirGun or an AirMissile.
type System int

// The systems that a rule names. The guns come before Missile1.
const (
	Missile1 System = 3 + iota
	_
	Missile3
	Missile4
)

var systemNames = strings.Fields("gun-1 gun-2 gun-3 missile-1 missile-2 missile-3 missile-4 missile-5")

func (s System) String() string { return strings.ReplaceAll(systemNames[s], "-", " ") }

// IsGun tells guns from missiles.
func (s System) IsGun() bool { return s < Missile1 }

// Altitude is how high an air unit flies.
type Altitude int

// The altitudes of 20.76.
const (
	High Altitude = iota
	Low
	NapOfEarth
)

func (a Altitude) String() string { return [...]string{"high", "low", "nap of the earth"}[a] }

// OffMap is the range of air defenses that stand beyond an edge.
const OffMap = -1

// bands has the longest range of each column of 20.77 but the last two.
var bands = []int{1, 5, 10, 15, 20, 30}

// Defense is one system's rows of 20.73 and 20.77.
type Defense struct {
	Tracking int
	Radar    bool
	// strengths has a pair for each column: against a low target, and a high one.
	strengths [8][2]int
}

// Strength reads 20.77. It is 0 if no attack is possible.
func (d *Defense) Strength(distance int, at Altitude) int {
	column, _ := slices.BinarySearch(bands, distance)
	if distance == OffMap {
		column = len(d.strengths) - 1
	}
	if at == High {
		return d.strengths[column][1]
	}
	return d.strengths[column][0]
}

// AirCharts is the charts of air.txt.
type AirCharts struct {
	Systems [8]Defense
	// Hits has 1 for a hit, by the modified die and then the strength less one.
	Hits Table
	// These are the modifiers of 20.76. ByNumber is by vehicles or steps, and ByClass by AirData.Class.
	ByNumber     [mostVehicles + 1]int
	IfSuppressed int
	ByAltitude   [NapOfEarth + 1]int
	ByClass      [6]int
}

func (c *AirCharts) read(file *component.File) error {
	var err1 error
	c.Hits, err1 = readTable(file, "hits", 9, cells{low: 1, words: map[string]int{"-": 0, "h": 1}})
	rows, err2 := readNamed(file, "modifiers", strings.Fields("two three four five suppressed high low noe a b c d e f"), 1, changes)
	tracking, err3 := readNamed(file, "tracking", systemNames, 2, cells{1, Unlimited, map[string]int{"radar": -1, "eye": -2}})
	if err := cmp.Or(err1, err2, err3); err != nil {
		return err
	}
	modifiers := slices.Concat(rows...)
	copy(c.ByNumber[2:], modifiers)
	c.IfSuppressed, c.ByAltitude, c.ByClass = modifiers[4], [3]int(modifiers[5:]), [6]int(modifiers[8:])
	for i, row := range tracking {
		if row[0] < 0 || row[1] > 0 {
			return file.Section("tracking", "").Errorf("the row for %s is out of order: give its range, and then `radar` or `eye`", systemNames[i])
		}
		c.Systems[i].Tracking, c.Systems[i].Radar = row[0], row[1] == -1
	}
	return c.readStrengths(file)
}

func (c *AirCharts) readStrengths(file *component.File) error {
	given := component.Given{}
	for _, row := range file.Rows("strength", "") {
		i, err := row.OneOf(row.Word(0), systemNames)
		if err = cmp.Or(err, row.Exactly(9, "SYSTEM and eight of LOW/HIGH"), given.Once(row, row.Word(0))); err != nil {
			return err
		}
		for column, cell := range row.Fields[1:] {
			low, high, _ := strings.Cut(cell, "/")
			for j, word := range []string{low, high} {
				n, err := strconv.Atoi(word)
				if word != "-" && (err != nil || n < 1 || n > 9) {
					return row.Errorf("%+.20q cannot stand in this chart: write LOW/HIGH, each - or a number from 1 to 9", cell)
				}
				c.Systems[i].strengths[column][j] = n
			}
		}
	}
	if i := slices.IndexFunc(systemNames, func(name string) bool { return given[name] == 0 }); i >= 0 {
		return missing(file, "strength", "row for "+systemNames[i])
	}
	return nil
}
