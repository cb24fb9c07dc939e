package tiled

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

// Extension is that of the file that Export makes.
const Extension = ".tmj"

// unsourced is the source of a layer that begins empty.
var unsourced = component.Source{Origin: component.StandIn, Note: "drawn in Tiled, with no source given"}

// Export returns a map and its pictures, by file name. Each name begins with the stem. Spare
// kinds of ground get a tile though the map has none, and paint draws a kind's tile.
func Export(f *component.File, stem string, spare []terrain.Kind, paint func(terrain.Kind) image.Image) (map[string][]byte, error) {
	m, err := terrain.Read(f)
	if err != nil {
		return nil, err
	}
	size := paint(m.Kinds()[0]).Bounds().Size()
	e := &exporter{grid: m.Grid, values: map[string][]terrain.Value{}, gids: map[string]uint32{}, document: document{
		Type: "map", Version: "1.8", Orientation: "hexagonal", RenderOrder: "right-down", StaggerAxis: "x", StaggerIndex: "odd",
		Width: m.Columns, Height: m.Rows, TileWidth: size.X &^ 1, TileHeight: size.Y &^ 1, HexSideLength: size.X / 4 * 2,
		Background: "#ffffff", NextLayerID: 1, NextObjectID: 1,
	}}
	for _, v := range terrain.Values(f) {
		e.values[v.Section] = append(e.values[v.Section], v)
	}
	for _, v := range e.values["grid"] {
		if v.Key != "size" {
			e.Properties.set(v.Key, v.Text)
		}
		e.Properties.set(sourceProperty+" of "+v.Key, v.Source.String())
	}
	tiles, numbers := stem+"-tiles.png", stem+"-numbers.png"
	files := map[string][]byte{}
	if files[tiles], err = encode(e.addTileset(tiles, spare, paint)); err != nil {
		return nil, err
	}
	if files[numbers], err = encode(e.hexNumbers()); err != nil {
		return nil, err
	}
	e.addLayers(numbers)
	files[stem+Extension], err = e.marshal()
	return files, err
}

type exporter struct {
	document
	grid   hex.Grid
	values map[string][]terrain.Value // by section
	// gids has the tile of each kind of ground, of each height, and under "" that of a region.
	gids map[string]uint32
}

func (e *exporter) newLayer(kind, name string) layer {
	e.NextLayerID++
	return layer{ID: e.NextLayerID - 1, Type: kind, Name: name, Visible: true, Opacity: 1}
}

func (e *exporter) addLayers(numbersFile string) {
	scan, numbers := e.newLayer("imagelayer", "scan"), e.newLayer("imagelayer", "hex numbers")
	scan.Image, numbers.Image, numbers.Locked = new(""), &numbersFile, true
	ground := e.painted(groundLayer, e.values["terrain"], unsourced, "ground ")
	ground.Opacity = 0.7 // so that the scan shows through
	regions := e.newLayer("group", "regions")
	regions.Layers = []layer{}
	for _, name := range e.values["regions"] {
		if name.Text == "" {
			continue
		}
		var hexes []terrain.Value
		for _, v := range e.values["regions"] {
			if rest, ok := strings.CutPrefix(v.Key, name.Key+" "); ok {
				v.Key = rest
				hexes = append(hexes, v)
			}
		}
		region := e.painted(name.Text, hexes, name.Source, "")
		if region.Visible = false; region.Properties.get(sourceProperty) != name.Source.String() {
			region.Properties.set(nameSourceProperty, name.Source.String())
		}
		regions.Layers = append(regions.Layers, region)
	}
	e.Layers = []layer{scan, ground, e.painted("heights", e.values["heights"], unsourced, "height "), regions, numbers}
	for _, section := range drawnSections {
		e.Layers = append(e.Layers, e.drawn(section))
	}
}

// commonest returns the source of the most values.
func commonest(values []terrain.Value, otherwise component.Source) component.Source {
	best, counts := otherwise, map[component.Source]int{}
	for _, v := range values {
		if counts[v.Source]++; counts[v.Source] > counts[best] {
			best = v.Source
		}
	}
	return best
}

// painted makes a tile layer of values by hex. Any source but the layer's is a property that
// lists its hexes with their values, so that it lapses where a hex is painted over.
func (e *exporter) painted(name string, values []terrain.Value, otherwise component.Source, tilePrefix string) layer {
	l := e.newLayer("tilelayer", name)
	l.Width, l.Height = e.Width, e.Height
	usual, gids := commonest(values, otherwise), make([]uint32, e.grid.Size())
	l.Properties.set(sourceProperty, usual.String())
	for _, v := range values {
		h, _ := hex.Parse(v.Key)
		gids[(h.Row()-1)*e.Width+h.Column()-1] = e.gids[tilePrefix+v.Text]
		if v.Source == usual {
			continue
		}
		if i := slices.IndexFunc(l.Properties, func(p property) bool { return p.Name == v.Source.String() }); i >= 0 {
			l.Properties[i].Value += anyText(" " + pin(h, v.Text))
		} else {
			l.Properties.set(v.Source.String(), pin(h, v.Text))
		}
	}
	l.Data, _ = json.Marshal(gids) // numbers always marshal
	return l
}

func pin(h hex.Hex, value string) string { return strings.TrimSuffix(h.String()+"="+value, "=") }

// figure is one object before it is put in pixels.
type figure struct {
	spots []spot
	name  terrain.Value
	from  component.Source
}

func (e *exporter) drawn(section drawnSection) layer {
	l := e.newLayer("objectgroup", section.name)
	usual := commonest(e.values[section.name], unsourced)
	l.Colour, l.Objects = section.colour, []object{}
	l.Properties.set(sourceProperty, usual.String())
	for _, f := range figures(e.values[section.name], section.shape) {
		start := e.pixelOf(f.spots[0])
		o := object{ID: e.NextObjectID, Name: f.name.Text, Visible: true, X: start.X, Y: start.Y, Point: len(f.spots) == 1}
		e.NextObjectID++
		for _, s := range f.spots {
			if p := e.pixelOf(s); !o.Point {
				o.Polyline = append(o.Polyline, pixel{p.X - start.X, p.Y - start.Y})
			}
		}
		if f.from != usual {
			o.Properties.set(sourceProperty, f.from.String())
		}
		if cmp.Or(f.name.Source, f.from) != f.from {
			o.Properties.set(nameSourceProperty, f.name.Source.String())
		}
		l.Objects = append(l.Objects, o)
	}
	return l
}

func figures(values []terrain.Value, shape shape) (all []figure) {
	for _, v := range values {
		first, second, _ := strings.Cut(v.Key, "-")
		a, _ := hex.Parse(first)
		b, _ := hex.Parse(second)
		ends := [2]spot{centreOf(a), centreOf(b)}
		switch {
		case v.Text != "":
			all[len(all)-1].name = v
			continue
		case shape == inHex:
			all = append(all, figure{spots: ends[:1], from: v.Source})
			continue
		case shape == acrossSide:
			// The line is longer in its first hex, to show which that is.
			all = append(all, figure{spots: []spot{ends[0].toward(ends[1], 0.15), ends[0].toward(ends[1], 0.65)}, from: v.Source})
			continue
		case shape == alongSides:
			ends = endsOfSide(a, b)
		}
		if len(all) == 0 || all[len(all)-1].from != v.Source || !all[len(all)-1].extend(ends) {
			all = append(all, figure{spots: ends[:], from: v.Source})
		}
	}
	return all
}

// extend adds a stretch to a line, if it begins where that ends.
func (f *figure) extend(ends [2]spot) bool {
	if len(f.spots) == 2 && slices.Contains(ends[:], f.spots[0]) {
		slices.Reverse(f.spots)
	}
	i := slices.Index(ends[:], f.spots[len(f.spots)-1])
	if i >= 0 {
		f.spots = append(f.spots, ends[1-i])
	}
	return i >= 0
}

// marshal gives each layer a line, which keeps the file small and a diff readable.
func (e *exporter) marshal() ([]byte, error) {
	data, err := json.Marshal(e.document)
	for _, l := range e.Layers {
		start := []byte(fmt.Sprintf(`{"id":%d,"type":%s`, l.ID, strconv.Quote(l.Type)))
		data = bytes.Replace(data, start, append([]byte("\n"), start...), 1)
	}
	return append(data, '\n'), err
}
