package mechwar

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/lists"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// contactRange is how near the sides must be for a report to map the ground between them.
const contactRange = 12

// groundToShow returns the ground in contact: units near the enemy, the enemy near them, and all
// that is in sight. Before contact it is the reader's own ground.
func (b *Board) groundToShow(own *kit.Side) (hexes []hex.Hex) {
	places := [2][]hex.Hex{b.positions(b.Sides[0]), b.positions(b.Sides[1])}
	for _, side := range b.Sides {
		for _, h := range places[side.Index] {
			if slices.ContainsFunc(places[side.Enemy.Index], func(other hex.Hex) bool { return h.Distance(other) <= contactRange }) {
				hexes = append(hexes, h)
			}
		}
	}
	switch {
	case own == nil && hexes == nil:
		hexes = slices.Concat(places[0], places[1])
	case own != nil && (hexes == nil || b.Turn == 0):
		hexes = append(hexes, places[own.Index]...)
	}
	if own != nil {
		friends := b.counters(own, anyUnit)
		for _, u := range b.counters(own.Enemy, (*Unit).isUp) {
			if gap(u.Hex, friends) <= 2*contactRange {
				hexes = append(hexes, u.Hex)
			}
		}
	}
	for _, force := range b.Forces {
		if hexes == nil && (own == nil || force.Side == own) {
			hexes = append(hexes, force.Near)
		}
	}
	slices.Sort(hexes)
	return slices.Compact(hexes)
}

func (b *Board) markers(own *kit.Side) (markers []engine.Marker) {
	add := func(h hex.Hex, label, meaning string) {
		if m := (engine.Marker{Hex: h, Label: label, Meaning: meaning}); !slices.Contains(markers, m) {
			markers = append(markers, m)
		}
	}
	for _, impact := range b.Impacts {
		label, accuracy := "shell", "scattered"
		if impact.OnTarget {
			label, accuracy = "SHELL", "on target"
		}
		for _, h := range impact.Hexes {
			add(h, label, "shellfire, "+accuracy+", which attacks any unit that enters [14.5]")
		}
	}
	for _, c := range b.Clouds {
		add(c.Hex, "smoke", "smoke: it blocks sight, and costs 1 MP more [16.1]")
	}
	for _, c := range b.Craters {
		if ruins := b.ruins(c.Hex); ruins != nil {
			add(c.Hex, "ruin", strings.Join(ruins, " and ")+" [14.8]")
		}
	}
	b.advancedMarkers(add)
	if own != nil {
		for _, h := range b.OnCall[own.Index] {
			add(h, "call", "your on-call target [14.7]")
		}
	}
	return append(markers, b.signalMarkers(own)...)
}

func (b *Board) areas(own *kit.Side) (areas []engine.Area) {
	if b.Bounds != nil {
		out := engine.Area{Mark: 'x', Label: "-out-", Meaning: "out of play in this scenario"}
		for i, in := range b.rules.inPlay {
			if !in {
				out.Hexes = append(out.Hexes, b.Map.Hex(i))
			}
		}
		areas = append(areas, out)
	}
	if prize, meaning := b.prizeGround(); prize != nil {
		areas = append(areas, engine.Area{Hexes: prize, Mark: 'V', Meaning: meaning})
	}
	var entries []hex.Hex
	for _, force := range b.Forces {
		if force.Side == own && force.Arrives > 0 && slices.ContainsFunc(b.units(force.Units), (*Unit).waiting) {
			entries = append(entries, force.Area.Hexes()...)
		}
	}
	if slices.Sort(entries); entries != nil {
		areas = append(areas, engine.Area{Hexes: slices.Compact(entries), Mark: 'E', Meaning: "where your reinforcements enter"})
	}
	return areas
}

// prizeGround lists the hexes that victory conditions name. Of a large area it has only the border.
func (b *Board) prizeGround() (hexes []hex.Hex, meaning string) {
	const large = 120
	meaning = "ground that is worth victory points"
	if b.Victory.Win != nil {
		meaning = "ground that decides the game"
	}
	bordered := false
	for _, c := range b.Victory.All {
		all := c.Area.Hexes()
		bordered = bordered || len(all) > large
		hexes = append(hexes, lists.Except(all, func(h hex.Hex) bool {
			return !b.InPlay(h) || len(all) > large && !slices.ContainsFunc(b.Map.Neighbors(h), func(next hex.Hex) bool { return !c.Area.Contains(next) })
		})...)
	}
	if bordered {
		meaning = "the border of " + meaning
	}
	slices.Sort(hexes)
	return slices.Compact(hexes), meaning
}

// key words the terrain chart for the legend.
func (b *Board) key() map[string]string {
	key := map[string]string{
		"road":       fmt.Sprintf("in column, %d MP; infantry %d", b.Road.Vehicle, b.Road.Foot),
		"trail":      fmt.Sprintf("in column, %d MP; infantry %d", b.Trail.Vehicle, b.Trail.Foot),
		"river":      "crossed only by a bridge",
		"bridge":     "crossed only in column",
		"escarpment": "vehicles cross only by a road or trail",
		"ditch":      "vehicles cross only by a bridge",
		"embankment": "defilade for vehicles against fire across it",
		"barrier":    "no unit crosses",
		"ramp":       "defilade for vehicles against fire across it",
		"height":     "20 m a level; infantry pays 1 MP more uphill",
	}
	if b.Uses(kit.OptionRiverCrossing) {
		key["river"] = "crossed by a bridge or a ferry, or by swimming for a whole move"
		key["bridge"] = "crossed only in column, by three units a phase; 2 MP more to a vehicle"
	}
	if b.Works.DitchMined {
		key["ditch"] += "; its mines attack infantry"
	}
	for kind, g := range b.Terrain {
		key[string(kind)] = b.groundWords(g)
	}
	return key
}

func (b *Board) groundWords(g *kit.Ground) string {
	if g.Vehicle == kit.Prohibited && g.Foot == kit.Prohibited {
		return "no unit enters"
	}
	cost := func(points int) string {
		switch points {
		case kit.Prohibited:
			return "barred"
		case kit.WholeMove:
			return "all MP"
		}
		return fmt.Sprintf("%d MP", points)
	}
	defilade := g.Defilade
	if b.deniesDefilade(g) {
		defilade = kit.Prohibited
	}
	words := fmt.Sprintf("%s, infantry %s, defilade %s", cost(g.Vehicle), cost(g.Foot), cost(defilade))
	if g.OnVehicle != 0 || g.OnInfantry != 0 {
		words += fmt.Sprintf("; losses %+d, infantry %+d", g.OnVehicle, g.OnInfantry)
	}
	if g.Tall > 0 {
		words += "; blocks sight"
	}
	return words
}
