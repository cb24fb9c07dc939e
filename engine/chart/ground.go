package chart

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/terrain"
)

// The rows of a terrain chart that are not kinds of hex.
const (
	Road   terrain.Kind = "road"
	Trail  terrain.Kind = "trail"
	River  terrain.Kind = "river"
	Bridge terrain.Kind = "bridge"
	Stream terrain.Kind = "stream"
)

// alongHexside reports whether a row's cost is added to that of the hex entered.
func alongHexside(kind terrain.Kind) bool { return kind == River || kind == Bridge || kind == Stream }

// Effect is one row of a terrain chart.
type Effect struct {
	Cost       MP
	Prohibited bool
	// Shift is how many columns to the left it moves an attack.
	Shift int
}

// Ground is a terrain chart.
type Ground map[terrain.Kind]Effect

// Read takes the rows of one [terrain] section, which replace those of earlier ones.
func (g Ground) Read(rows []component.Row) (err error) {
	given := component.Given{}
	for _, row := range rows {
		if err := given.Once(row, "the effects of "+row.Word(0)); err != nil {
			return err
		}
		if g[terrain.Kind(row.Word(0))], err = readEffect(row); err != nil {
			return err
		}
	}
	return nil
}

func readEffect(row component.Row) (e Effect, err error) {
	if err := row.Exactly(3, "KIND COST SHIFT"); err != nil {
		return e, err
	}
	if e.Shift, err = row.Int(2, 0, 11); err != nil {
		return e, err
	}
	switch kind := terrain.Kind(row.Word(0)); {
	case row.Fields[1] == "-" && (kind == Road || kind == Trail):
		return e, row.Errorf("a %s cannot be prohibited: give it a cost", kind)
	case row.Fields[1] == "-":
		e.Prohibited = true
	case row.Fields[1] != "0" || !alongHexside(kind):
		if e.Cost, err = ReadMP(row, 1); err != nil {
			return e, row.Errorf("%q is not a cost: write a whole number from 1 to %d, 1/2, 1/4, or - where no unit may go", row.Fields[1], MostCost)
		}
	}
	return e, nil
}

// Covers returns an error unless the chart has a row for all that a map may hold, and
// for some more kinds. file is where a missing row belongs.
func (g Ground) Covers(m *terrain.Map, file string, more ...terrain.Kind) error {
	needed := slices.Concat([]terrain.Kind{Road, Trail, River, Bridge}, more, m.Kinds())
	for i := range m.Size() {
		if m.Passes(m.Hex(i), terrain.Stream) {
			needed = append(needed, Stream)
			break
		}
	}
	for _, kind := range needed {
		if _, ok := g[kind]; !ok {
			return fmt.Errorf("the terrain chart has no row for %s: add one under [terrain] in %s", kind, file)
		}
	}
	return nil
}

// VetLegend keeps the rows of the chart that are not kinds of hex out of a map's legend.
func VetLegend(file *component.File) error {
	for _, row := range file.Rows("legend", "") {
		if kind := terrain.Kind(row.Word(1)); kind == Road || kind == Trail || alongHexside(kind) {
			return row.Errorf("a %s cannot fill a hex: list it under [%[1]ss], or give this ground another name", kind)
		}
	}
	return nil
}

// Key words the chart for a map's legend.
func (g Ground) Key() map[string]string {
	key := map[string]string{}
	for kind, e := range g {
		var parts []string
		switch {
		case e.Prohibited:
			key[string(kind)] = "impassable"
			continue
		case e.Cost > 0 && alongHexside(kind):
			parts = append(parts, "+"+e.Cost.String()+" MP")
		case e.Cost > 0:
			parts = append(parts, e.Cost.String()+" MP")
		}
		if e.Shift > 0 {
			parts = append(parts, fmt.Sprintf("attacks shift %d left", e.Shift))
		}
		key[string(kind)] = strings.Join(parts, ", ")
	}
	return key
}
