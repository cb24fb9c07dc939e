package tiled

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
)

const (
	// fieldsInRow keeps the text readable.
	fieldsInRow = 12
	// furthest, in units of a spot, is well beyond the largest map. It bounds the work of tracing.
	furthest = 1000
)

func (im *importer) readObjects(l layer, section drawnSection) {
	usual := im.source(l.Properties, sourceProperty, "layer "+l.Name, unsourced)
	for _, o := range l.Objects {
		where := fmt.Sprintf("layer %s, object %d", l.Name, o.ID)
		source, line := im.source(o.Properties, sourceProperty, where, usual), im.spots(o, l)
		before, faults := len(im.rows[section.name]), len(im.faults)
		switch {
		case slices.ContainsFunc(line, func(s spot) bool { return !(math.Abs(s.x) < furthest && math.Abs(s.y) < furthest) }):
			im.fail(where, "it reaches far off the map: move it back, or delete it")
		case section.shape == inHex:
			if h := hexAt(nearestCentre(line[0]), im.grid); h != hex.None {
				im.addNamed(section.name, where, source, h.String(), o)
			}
		case len(line) < 2:
			im.fail(where, "it is not a line: delete it, and draw one with Insert Polygon")
		case section.shape == throughHexes:
			im.addRoute(section.name, where, source, trace(line, nearestCentre, stepsFromCentre))
		case section.shape == alongSides:
			im.addSides(section.name, where, source, trace(line, nearestCorner, stepsFromCorner))
		default:
			a, b := hexAt(nearestCentre(line[0]), im.grid), hexAt(nearestCentre(line[len(line)-1]), im.grid)
			if side := a.String() + "-" + b.String(); a == hex.None || b == hex.None || !a.Touches(b) {
				im.fail(where, "it does not cross one hexside: begin it in its own hex, and end it in the next")
			} else if section.name == "bridges" {
				im.addNamed(section.name, where, source, side, o)
			} else {
				im.add(section.name, where, source, side)
			}
		}
		if len(im.rows[section.name]) == before && len(im.faults) == faults {
			im.fail(where, "it lies off the map, or is too short to count: move it, lengthen it or delete it")
		}
	}
}

// spots returns an object's points as they lie over the ground, or the middle of one that is no line.
func (im *importer) spots(o object, l layer) (line []spot) {
	points := o.Polyline
	if len(o.Polygon) > 0 {
		points = append(slices.Clone(o.Polygon), o.Polygon[0])
	}
	if len(points) == 0 {
		points = []pixel{{o.Width / 2, o.Height / 2}}
	}
	sin, cos := math.Sincos(o.Rotation * math.Pi / 180)
	x, y := o.X+l.OffsetX-im.ground[0].OffsetX, o.Y+l.OffsetY-im.ground[0].OffsetY
	for _, p := range points {
		line = append(line, im.spotOf(pixel{x + p.X*cos - p.Y*sin, y + p.X*sin + p.Y*cos}))
	}
	return line
}

func (im *importer) addNamed(section, where string, source component.Source, position string, o object) {
	if strings.TrimSpace(o.Name) == "" || strings.Contains(o.Name, "#") {
		im.fail(where, "the one at %s needs a name, without #: type it under Name in its properties", position)
		return
	}
	im.add(section, where, source, position)
	im.rows[section][len(im.rows[section])-1].add(im.source(o.Properties, nameSourceProperty, where, source), o.Name)
}

// addRoute leaves out whatever runs off the map.
func (im *importer) addRoute(section, where string, source component.Source, centres []spot) {
	var chain []string
	flush := func() {
		if len(chain) > 1 {
			im.add(section, where, source, chain...)
		}
	}
	for _, centre := range centres {
		h := hexAt(centre, im.grid)
		if h == hex.None {
			flush()
			chain = nil
		} else if chain = append(chain, h.String()); len(chain) == fieldsInRow {
			flush()
			chain = chain[fieldsInRow-1:]
		}
	}
	flush()
}

func (im *importer) addSides(section, where string, source component.Source, corners []spot) {
	var sides []string
	for i, corner := range corners[1:] {
		if a, b := besideSide(corners[i], corner, im.grid); a != hex.None && b != hex.None {
			sides = append(sides, min(a, b).String()+"-"+max(a, b).String())
		}
	}
	for some := range slices.Chunk(sides, fieldsInRow) {
		im.add(section, where, source, some...)
	}
}
