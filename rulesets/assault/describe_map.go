package assault

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/assault/kit"
)

// groundToShow returns the ground of every counter and objective, and that by which the reader may now enter.
func (b *Board) groundToShow(own *kit.Side) []hex.Hex {
	hexes := slices.Concat(b.positions(b.Sides[0]), b.positions(b.Sides[1]), b.entries(own))
	for _, o := range b.Objectives {
		hexes = append(hexes, o.Middle())
	}
	slices.Sort(hexes)
	return slices.Compact(hexes)
}

// entries lists the hexes by which a side's units may enter in this turn, or at first in the next.
func (b *Board) entries(side *kit.Side) (hexes []hex.Hex) {
	var forces []*kit.Force
	for u := range b.army(side) {
		if u.waiting() && b.force(u).Turn <= max(1, b.Turn) {
			forces = once(forces, b.force(u))
		}
	}
	for _, force := range forces {
		hexes = append(hexes, force.Area.Hexes()...)
	}
	slices.Sort(hexes)
	return slices.Compact(hexes)
}

func (b *Board) markers() (markers []engine.Marker) {
	for _, x := range b.Barrages {
		markers = append(markers, engine.Marker{Hex: x.Hex, Label: "SHELL", Meaning: "shellfire, which attacks any unit that enters [19.D.4]"})
	}
	for _, c := range b.Clouds {
		label, kind := "wp", "incendiary"
		if c.Chemical {
			label, kind = "sm", "chemical"
		}
		left, right := c.Vertex.sides()
		markers = once(markers, engine.Marker{
			Hex: c.Hex, Label: label + c.Vertex.String(),
			Meaning: fmt.Sprintf("%s smoke, which blocks sight across the %s and %s hexsides [20.B]", kind, Facing(2*left), Facing(2*right)),
		})
	}
	for _, e := range b.Entrenchments {
		markers = once(markers, engine.Marker{Hex: e.Hex, Label: "dug", Meaning: "an entrenchment, for two steps of personnel or weapons [18]"})
	}
	return markers
}

func (b *Board) areas(own *kit.Side) (areas []engine.Area) {
	prize, steep := engine.Area{Mark: 'V', Meaning: "an objective"}, engine.Area{Mark: 's', Meaning: "a steep slope: " + b.groundWords(b.Terrain[kit.Slope], "+")}
	for _, o := range b.Objectives {
		prize.Hexes = append(prize.Hexes, o.Hexes()...)
	}
	for i := range b.Map.Size() {
		if h := b.Map.Hex(i); b.Steep(h) {
			steep.Hexes = append(steep.Hexes, h)
		}
	}
	entry := engine.Area{Hexes: b.entries(own), Mark: 'E', Meaning: "where your units enter"}
	return lists.Where([]engine.Area{prize, steep, entry}, func(a engine.Area) bool { return len(a.Hexes) > 0 })
}

// key words the terrain chart for the legend.
func (b *Board) key() map[string]string {
	key := map[string]string{
		"bridge": "crosses the river at no cost",
		"height": "25 m a level. Costs are in MP, for tracked/wheeled/road-bound vehicles",
	}
	for kind, g := range b.Terrain {
		switch kind {
		case chart.Road, chart.Trail:
			key[string(kind)] = "in march formation, " + b.groundWords(g, "")
		case chart.River, chart.Stream:
			key[string(kind)] = b.groundWords(g, "+")
		default:
			key[string(kind)] = b.groundWords(g, "")
		}
	}
	return key
}

func (b *Board) groundWords(g *kit.Ground, sign string) string {
	var costs []string
	for _, cost := range g.Costs {
		if costs = append(costs, "no"); cost != kit.Prohibited {
			costs[len(costs)-1] = sign + cost.String()
		}
	}
	words := strings.Join(costs, "/")
	if g.Swim > 0 {
		words += fmt.Sprintf(", amphibious %s%s", sign, g.Swim)
	}
	switch {
	case g.OnFoot == 0:
		words += "; no leg unit"
	case g.OnFoot < kit.Die:
		words += fmt.Sprintf("; leg on a die of %d or less", g.OnFoot)
	case g.Tires:
		words += " uphill; fatigues leg units"
	}
	if g.Tall {
		words += "; blocks sight"
	}
	return words
}
