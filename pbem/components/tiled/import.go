package tiled

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

// Map is a map of Tiled's as a component file.
type Map struct {
	Text string
	// Where says, by line of the text, what in Tiled made it: "layer roads, object 12".
	Where map[int]string
	// Doubts name what was passed over.
	Doubts []error
}

// Import reads a map as Tiled has saved it. The name is used in errors, and open reads a tile
// set that is in a file of its own. The error joins every fault.
func Import(name string, data []byte, open func(path string) ([]byte, error)) (Map, error) {
	im := &importer{name: name, rows: map[string][]row{}}
	if err := im.decode(data); err != nil {
		return Map{}, err
	}
	if err := im.readTilesets(open); err != nil {
		return Map{}, err
	}
	im.sortLayers(im.Layers, layer{}, false)
	if len(im.ground) == 0 {
		return Map{}, fmt.Errorf("%s: it has no tile layer called %s: give that name to the layer that holds the ground", name, groundLayer)
	}
	im.readGround()
	im.readGrid()
	im.readHeights()
	for _, l := range im.drawn {
		im.readObjects(l.layer, l.section)
	}
	for _, l := range im.regions {
		im.readRegion(l)
	}
	m := im.text()
	m.Doubts = im.doubts
	return m, errors.Join(im.faults...)
}

type importer struct {
	document
	name  string
	grid  hex.Grid
	tiles map[uint32]properties // by global id

	ground, heights, regions []layer
	drawn                    []drawnLayer

	rows           map[string][]row // by section
	faults, doubts []error
}

type drawnLayer struct {
	layer
	section drawnSection
}

func (im *importer) fail(where, format string, args ...any) {
	im.faults = append(im.faults, fmt.Errorf("%s, %s: %s", im.name, where, fmt.Sprintf(format, args...)))
}

func (im *importer) decode(data []byte) error {
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	at := component.Place{File: im.name}
	if err := json.Unmarshal(data, &im.document); err != nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			at.Line = 1 + bytes.Count(data[:syntax.Offset], []byte("\n"))
		}
		return at.Errorf("this is not a map in Tiled's JSON format (%w): save it from Tiled as a JSON map file", err)
	}
	const longest = 98
	im.grid = hex.Grid{Columns: im.Width, Rows: im.Height}
	switch {
	case im.Orientation != "hexagonal" || im.StaggerAxis != "x" || im.StaggerIndex != "odd":
		return at.Errorf("its hexes do not lie as the game's do: under Map Properties set Orientation to Hexagonal, Stagger Axis to X and Stagger Index to Odd")
	case im.Infinite:
		return at.Errorf("the map has no edges: under Map Properties clear Infinite")
	case min(im.Width, im.Height) < 1 || max(im.Width, im.Height) > longest:
		return at.Errorf("it has %d columns and %d rows: use Resize Map to give it from 1 to %d of each", im.Width, im.Height, longest)
	case min(im.TileWidth, im.TileHeight) < 4 || im.HexSideLength < 1:
		return at.Errorf("its hexes have no size: under Map Properties set Tile Width and Tile Height, and Tile Side Length to half the width")
	}
	return nil
}

// sortLayers knows a layer by any word of its name, so that "roads 2" and "Copy of roads" hold
// roads. A layer takes its group's offset, and its source if it has none.
func (im *importer) sortLayers(layers []layer, group layer, inRegions bool) {
	for _, l := range layers {
		l.OffsetX, l.OffsetY = l.OffsetX+group.OffsetX, l.OffsetY+group.OffsetY
		if l.Properties.get(sourceProperty) == "" {
			l.Properties = append(properties{{Name: sourceProperty, Value: anyText(group.Properties.get(sourceProperty))}}, l.Properties...)
		}
		words := strings.Fields(strings.ToLower(l.Name))
		drawn := slices.IndexFunc(drawnSections, func(s drawnSection) bool { return slices.Contains(words, s.name) })
		switch tiles := l.Type == "tilelayer"; {
		case l.Type == "group":
			im.sortLayers(l.Layers, l, inRegions || slices.Contains(words, "regions"))
		case l.Type == "imagelayer" || !inRegions && slices.Contains(words, "notes"):
		case tiles && inRegions:
			im.regions = append(im.regions, l)
		case tiles && slices.Contains(words, groundLayer):
			im.ground = append(im.ground, l)
		case tiles && slices.Contains(words, "heights"):
			im.heights = append(im.heights, l)
		case !tiles && drawn >= 0:
			im.drawn = append(im.drawn, drawnLayer{l, drawnSections[drawn]})
		default:
			var names []string
			for _, section := range drawnSections {
				names = append(names, section.name)
			}
			im.doubts = append(im.doubts, fmt.Errorf("%s, layer %s: it is not read: call a tile layer ground or heights, or move it into the group regions; "+
				"call an object layer %s; or call it notes", im.name, l.Name, orders.List(names, "or")))
		}
	}
}

// source reads a property that gives one.
func (im *importer) source(p properties, name, where string, otherwise component.Source) component.Source {
	text := p.get(name)
	source, ok := component.ParseSource(strings.ReplaceAll(text, "#", "no. "))
	if !ok && text != "" {
		im.fail(where, "its property %q is %.60q: write `printed CASE`, `second-hand WHERE` or `stand-in WHY`", name, text)
	}
	return cmp.Or(source, otherwise)
}

func (im *importer) readGrid() {
	const where = "Map Properties"
	for _, key := range []string{"size", "top", "left"} {
		value := im.Properties.get(key)
		if key == "size" {
			value = fmt.Sprint(im.Width, im.Height)
		}
		if value != "" {
			im.add("grid", where, im.source(im.Properties, sourceProperty+" of "+key, where, unsourced), key, value)
		}
	}
}
