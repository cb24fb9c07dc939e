package victory

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/terrain"
)

// readArea reads a condition's ground, and refuses any on which it could never be met.
func (t *Terms) readArea(c *condition, terms []string) (err error) {
	if c.aim == exit {
		return t.readWayOut(c, terms)
	}
	if c.area, err = t.field.Map.ReadArea(c.row, terms); err != nil {
		return err
	}
	c.where = c.area.Words + t.places(c.area)
	open := func(h hex.Hex) bool {
		if c.aim != objective && c.aim != cleared {
			return t.field.Admits(c.side, h)
		}
		for side := range t.field.Sides {
			if t.field.Admits(side, h) {
				return true
			}
		}
		return false
	}
	hexes := c.area.Hexes()
	switch barred := slices.IndexFunc(hexes, func(h hex.Hex) bool { return !open(h) }); {
	case !slices.ContainsFunc(hexes, open):
		return c.row.Errorf("no unit that this row is about could stand %s: name other hexes", c.area.Words)
	case c.aim == control && !c.each && barred >= 0:
		return c.row.Errorf("no unit of %s could enter %s: add `not %[2]s` to the area", c.row.Word(1), hexes[barred])
	}
	return nil
}

// places names the towns of a small area, in brackets.
func (t *Terms) places(area *terrain.Area) string {
	const mostNamed = 3
	var names []string
	for _, h := range area.Hexes() {
		if name := t.field.Map.Place(h); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(names) == 0 || len(names) > mostNamed || !compact(area) || strings.Contains(strings.ToLower(area.Words), strings.ToLower(names[0])) {
		return ""
	}
	return " (" + strings.Join(names, ", ") + ")"
}

// compact reports whether an area is no more than a hex and two rings round it.
func compact(area *terrain.Area) bool { return len(area.Hexes()) <= 19 }

var opposite = strings.NewReplacer("north", "south", "south", "north", "east", "west", "west", "east")

// readWayOut reads an edge by its compass point, or some hexes of the edge.
func (t *Terms) readWayOut(c *condition, terms []string) (err error) {
	m := t.field.Map
	if len(terms) == 1 && !m.HasRegion(terms[0]) && !strings.ContainsAny(terms[0], "0123456789") {
		edges := []string{m.Top, opposite.Replace(m.Left), opposite.Replace(m.Top), m.Left}
		corners := []hex.Hex{hex.At(1, 1), hex.At(m.Columns, 1), m.Last(), hex.At(1, m.Rows), hex.At(1, 1)}
		i := slices.Index(edges, strings.ToLower(terms[0]))
		if i < 0 {
			return c.row.Errorf("the map has no edge %+.30q: write %s, or hexes of an edge", terms[0], orders.List(edges, "or"))
		}
		first, last := min(corners[i], corners[i+1]).String(), max(corners[i], corners[i+1]).String()
		terms, c.where = []string{first + "-" + last}, "by the "+edges[i]+" edge ("+first+" to "+last+")"
	}
	if c.area, err = m.ReadArea(c.row, terms); err != nil {
		return err
	}
	if c.where == "" {
		c.where = c.area.Words
	}
	hexes := c.area.Hexes()
	if i := slices.IndexFunc(hexes, func(h hex.Hex) bool { return !m.OnEdge(h) }); i >= 0 {
		return c.row.Errorf("%s is not on the edge of the map: give an exit only hexes that are", hexes[i])
	}
	if !slices.ContainsFunc(hexes, func(h hex.Hex) bool { return t.field.LetsOut(c.side, h) }) {
		return c.row.Errorf("no unit of %s could leave the map %s: name another edge, or other hexes", c.row.Word(1), c.where)
	}
	return nil
}
