package hexmap

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

// Symbol is one entry of a legend. The sample of clear ground is empty.
type Symbol struct {
	Sample, Meaning string
}

// shown is what the strips have used so far. Its strings are the first example.
type shown struct {
	kinds                     []bool // in the order of the map's
	sides                     map[terrain.Feature]string
	exemplified               terrain.Feature // those of sides whose example has been found
	areas                     map[*engine.Area]hex.Hex
	units                     map[engine.Seat]string
	values, faceDown, stack   string
	crowd                     string // of anonymous counters
	facing, cover             string
	hampered                  bool
	raised                    hex.Hex
	markers                   []Symbol
	covered, fought, twoRamps bool
}

func (d *drawing) note(counters []counter, markers []engine.Marker) {
	for _, c := range counters {
		switch {
		case c.FaceDown && d.shown.faceDown == "":
			d.shown.faceDown = d.unitText(c)
		case !c.FaceDown && d.shown.units[c.Seat] == "":
			d.shown.units[c.Seat] = d.unitText(c)
		}
	}
	for _, m := range markers {
		if s := (Symbol{markerText(m), m.Meaning}); !slices.Contains(d.shown.markers, s) {
			d.shown.markers = append(d.shown.markers, s)
		}
	}
}

const rampExample = ", bulging out of its hex (as from %s toward %s)"

var featureSymbols = []struct {
	feature      terrain.Feature
	sample, name string
	// example takes two hexes, to show the reader which hexside is meant.
	example string
}{
	{terrain.Road, "#####", "road", " (as from %s to %s)"},
	{terrain.Trail, "*****", "trail", " (as from %s to %s)"},
	{terrain.River, riverMark, "river", " (as between %s and %s)"},
	{terrain.Stream, streamMark, "stream", " (as between %s and %s)"},
	{terrain.Lake, lakeMark, "lake", " (as between %s and %s)"},
	{terrain.Bridged, bridgeMark, "bridge", " (as from %s to %s)"},
	{terrain.Escarpment, escarpmentMark, "escarpment", " (as between %s and %s)"},
	{terrain.Ditch, ditchMark, "ditch", " (as between %s and %s)"},
	{terrain.Embankment, embankmentMark, "embankment", " (as between %s and %s)"},
	{terrain.Barrier, barrierMark, "barrier", " (as between %s and %s)"},
	{terrain.Ramp, "( ) n u", "ramp", rampExample},
}

// noteSides records the features on a hex's sides, with an example of each if
// the hex beyond is drawn too.
func (d *drawing) noteSides(h hex.Hex, f frame) {
	if !d.sheet.Map.Passes(h, ^d.shown.exemplified) {
		return
	}
	for _, symbol := range featureSymbols {
		if !d.sheet.Map.Passes(h, symbol.feature&^d.shown.exemplified) {
			continue
		}
		for side := range hex.Directions {
			if !d.sheet.Map.Has(h, side, symbol.feature) || d.shown.sides[symbol.feature] != "" {
				continue
			}
			d.shown.sides[symbol.feature] = ""
			if beyond := h.Neighbor(side); f.contains(beyond) {
				d.shown.sides[symbol.feature] = fmt.Sprintf(symbol.example, h, beyond)
				d.shown.exemplified |= symbol.feature
			}
		}
	}
}

// noteRampsBeyond records the ramps that face a hex, which show even if their own hexes
// are not drawn.
func (d *drawing) noteRampsBeyond(h hex.Hex) {
	m := d.sheet.Map
	for side := range hex.Directions {
		if beyond := h.Neighbor(side); m.Contains(beyond) && m.Has(beyond, side.Opposite(), terrain.Ramp) {
			d.shown.sides[terrain.Ramp] = cmp.Or(d.shown.sides[terrain.Ramp], fmt.Sprintf(rampExample, beyond, h))
			d.shown.twoRamps = d.shown.twoRamps || m.Has(h, side, terrain.Ramp)
		}
	}
}

func (d *drawing) legend() []Symbol {
	var legend []Symbol
	add := func(used bool, sample, meaning string) {
		if used {
			legend = append(legend, Symbol{sample, meaning})
		}
	}
	for _, side := range d.sheet.Sides {
		sample := d.shown.units[side.Seat]
		add(sample != "", sample, "a unit, by its side ("+side.Name+") and label")
	}
	add(d.shown.values != "", d.shown.values, "its values; where they do not fit, listed under the strip")
	add(d.shown.faceDown != "", d.shown.faceDown, "a face-down unit")
	add(d.shown.facing != "", d.shown.facing, "the way that a unit faces, with north at the top")
	add(d.shown.cover != "", d.shown.cover, "in cover or defilade, toward that point or all round")
	add(d.shown.hampered, hamperedMark, "after a unit's values: suppressed or shaken")
	add(d.shown.crowd != "", d.shown.crowd, "so many face-down units")
	add(d.shown.stack != "", d.shown.stack, "a stack of so many units, listed under its strip")
	legend = append(legend, d.shown.markers...)
	add(d.shown.covered, markerFlag, "after a hex number: a marker, listed under its strip")
	add(d.shown.fought, foughtFlag, "after a hex number: in a combat told above")
	legend = append(legend, d.areaSymbols()...)
	for i, kind := range d.sheet.Map.Kinds() {
		add(d.shown.kinds[i], strings.TrimSpace(d.patterns[i]), string(kind)+d.effects(string(kind)))
	}
	if h := d.shown.raised; h != hex.None {
		add(true, strconv.Itoa(d.sheet.Map.Height(h)), "height, to the right of the ground (as in "+h.String()+"), and 0 where none is shown"+d.effects("height"))
	}
	for _, f := range featureSymbols {
		example, used := d.shown.sides[f.feature]
		add(used, f.sample, f.name+example+d.effects(f.name))
	}
	add(d.shown.twoRamps, twoRampsMark, "a ramp in each of the two hexes")
	return legend
}

func (d *drawing) effects(name string) string {
	if key := d.sheet.Key[name]; key != "" {
		return ": " + key
	}
	return ""
}
