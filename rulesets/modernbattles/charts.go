package modernbattles

import (
	"cmp"
	"maps"
	"slices"

	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/terrain"
)

// charts are the combat tables and the terrain effects.
type charts struct {
	tables  map[Table]*resultsTable
	effects chart.Ground
	cover   []Shift // by hex
}

// offMap is the ground that reinforcements cross before they reach the edge.
const offMap terrain.Kind = "clear"

// resultsTable is one of the two combat results tables.
type resultsTable = chart.Table[Result]

// columnOf finds a differential's column, and then makes each shift [7.42]. All
// stop at the edges of the table.
func columnOf(t *resultsTable, differential int, shifts []Shift) int {
	column := t.Column(differential)
	for _, s := range shifts {
		column = t.Shift(column, s.Columns)
	}
	return column
}

func readCharts(standard, own *component.File, m *terrain.Map) (*charts, error) {
	if err := cmp.Or(standard.Only("table", "terrain"), standard.Plain("terrain"), own.OnlyPlain("terrain", "shifts")); err != nil {
		return nil, err
	}
	c := &charts{tables: map[Table]*resultsTable{}, effects: chart.Ground{}}
	var err error
	for _, name := range []Table{Mobile, Active} {
		if c.tables[name], err = chart.ReadTable(standard, string(name), slices.Collect(maps.Keys(meanings)), "Ae, A1, Br, Ax, Ex, D1 to D4 or De"); err != nil {
			return nil, err
		}
	}
	for _, section := range slices.Concat(standard.Sections, own.Sections) {
		if section.Name == "terrain" {
			if err := c.effects.Read(section.Rows); err != nil {
				return nil, err
			}
		}
	}
	if err := c.effects.Covers(m, own.Name, offMap); err != nil {
		return nil, err
	}
	for i := range m.Size() {
		kind := m.Kind(m.Hex(i))
		c.cover = append(c.cover, Shift{c.effects[kind].Shift, string(kind)})
	}
	given := component.Given{}
	for _, row := range own.Rows("shifts", "") {
		h, err := row.Hex(row.Fields[0], m.Grid)
		if err != nil {
			return nil, err
		}
		cover := &c.cover[m.Index(h)]
		if cover.Columns, err = row.Int(1, 0, 11); err != nil {
			return nil, err
		}
		cover.For = cmp.Or(m.Place(h), cover.For)
		if err := cmp.Or(row.Exactly(2, "HEX SHIFT"), given.Once(row, "a shift to "+h.String())); err != nil {
			return nil, err
		}
	}
	return c, nil
}
