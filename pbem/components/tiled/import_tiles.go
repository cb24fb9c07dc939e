package tiled

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"compress/zlib"
	"encoding/binary"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
)

// flips are the bits of a global id that say how its tile is mirrored and turned.
const flips = 0xf0000000

func (im *importer) readTilesets(open func(string) ([]byte, error)) error {
	im.tiles = map[uint32]properties{}
	for _, set := range im.Tilesets {
		first := set.FirstGID
		if path := set.Source; path != "" {
			data, err := open(path)
			if err == nil && bytes.HasPrefix(bytes.TrimSpace(data), []byte("<")) {
				err = xml.Unmarshal(data, &set)
			} else if err == nil {
				err = json.Unmarshal(data, &set)
			}
			if err != nil {
				return fmt.Errorf("%s: its tile set %s cannot be read (%w): put that file back, or choose Embed Tileset in Tiled", im.name, path, err)
			}
		}
		for _, t := range set.Tiles {
			im.tiles[first+t.ID] = t.Properties
		}
	}
	return nil
}

// tileIDs returns a layer's tiles, row by row.
func tileIDs(l layer, count int) (ids []uint32, err error) {
	if l.Encoding != "base64" {
		if err = json.Unmarshal(l.Data, &ids); err == nil && len(ids) != count {
			err = fmt.Errorf("there are %d for %d hexes", len(ids), count)
		}
		return ids, err
	}
	var packed []byte
	if err := json.Unmarshal(l.Data, &packed); err != nil {
		return nil, err
	}
	var r io.Reader = bytes.NewReader(packed)
	switch l.Compression {
	case "":
	case "zlib":
		r, err = zlib.NewReader(r)
	case "gzip":
		r, err = gzip.NewReader(r)
	default:
		err = fmt.Errorf("they are packed with %s", l.Compression)
	}
	if err != nil {
		return nil, err
	}
	ids = make([]uint32, count)
	return ids, binary.Read(r, binary.LittleEndian, ids)
}

// cell is what some layers say of a hex.
type cell struct {
	painted bool
	value   string
	source  component.Source
}

// cells reads one property of the tiles on some layers, of which the topmost counts. An empty
// hex has the value bare. With no property, any tile will do.
func (im *importer) cells(layers []layer, property, bare string) map[hex.Hex]cell {
	cells := map[hex.Hex]cell{}
	for n, l := range layers {
		where := "layer " + l.Name
		ids, err := tileIDs(l, im.grid.Size())
		if err != nil {
			im.fail(where, "its tiles cannot be read (%v): under Map Properties set Tile Layer Format to CSV, and save again", err)
			return nil
		}
		usual, pinned := im.source(l.Properties, sourceProperty, where, unsourced), map[string]component.Source{}
		for _, p := range l.Properties {
			if source, ok := component.ParseSource(p.Name); ok {
				for _, pin := range strings.Fields(string(p.Value)) {
					pinned[pin] = source
				}
			}
		}
		for i, id := range ids {
			h, c := hex.At(i%im.Width+1, i/im.Width+1), cell{painted: id&^flips != 0, value: bare}
			if c.painted && property != "" {
				if c.value = strings.ToLower(im.tiles[id&^flips].get(property)); c.value == "" {
					im.fail(where, "the tile in hex %s gives no %s: paint it with one that does, or give that tile the property %[2]q", h, property)
					return nil
				}
			}
			if c.painted || n == 0 {
				c.source = cmp.Or(pinned[pin(h, c.value)], usual)
				cells[h] = c
			}
		}
	}
	return cells
}

// readLegend returns the letter of each kind. A tile without a letter is listed only if it is used.
func (im *importer) readLegend(cells map[hex.Hex]cell) map[string]string {
	const spare = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	letters, taken := map[string]string{}, map[string]bool{}
	add := func(letter, kind string, source component.Source) {
		letters[kind], taken[letter] = letter, true
		im.add("legend", "tile "+kind, source, letter, kind)
	}
	for _, id := range slices.Sorted(maps.Keys(im.tiles)) {
		t := im.tiles[id]
		if kind, letter := strings.ToLower(t.get(groundProperty)), t.get(letterProperty); kind != "" && letter != "" && !taken[letter] {
			add(letter, kind, im.source(t, sourceProperty, "tile "+kind, unsourced))
		}
	}
	for _, h := range slices.Sorted(maps.Keys(cells)) {
		if c := cells[h]; c.painted && letters[c.value] == "" {
			choices := c.value + spare
			if i := strings.IndexFunc(choices, func(r rune) bool { return strings.ContainsRune(spare, r) && !taken[string(r)] }); i >= 0 {
				add(choices[i:i+1], c.value, c.source)
			}
		}
	}
	return letters
}

func (im *importer) readGround() {
	cells := im.cells(im.ground, groundProperty, "")
	letters := im.readLegend(cells)
	var empty []hex.Hex
	for h, c := range cells {
		if !c.painted {
			empty = append(empty, h)
		}
	}
	switch where := "layer " + im.ground[0].Name; len(empty) {
	case 0:
		im.addGridRows("terrain", where, cells, func(kind string) string { return letters[kind] })
	case 1:
		im.fail(where, "hex %s is empty: paint it", empty[0])
	default:
		im.fail(where, "hex %s and %d more are empty: paint them", slices.Min(empty), len(empty)-1)
	}
}

func (im *importer) readHeights() {
	cells := im.cells(im.heights, heightProperty, "0")
	if slices.ContainsFunc(slices.Collect(maps.Values(cells)), func(c cell) bool { return c.painted }) {
		im.addGridRows("heights", "layer "+im.heights[0].Name, cells, func(digit string) string { return digit })
	}
}

// addGridRows writes a sign for each hex, in a field for each run with one source.
func (im *importer) addGridRows(section, where string, cells map[hex.Hex]cell, sign func(string) string) {
	for n := 1; n <= im.Height; n++ {
		r := row{where: where}
		r.add(cells[hex.At(1, n)].source, fmt.Sprintf("%02d", n))
		for column := 1; column <= im.Width; column++ {
			c, last := cells[hex.At(column, n)], len(r.fields)-1
			if last > 0 && r.sources[last] == c.source {
				r.fields[last] += sign(c.value)
			} else {
				r.add(c.source, sign(c.value))
			}
		}
		im.rows[section] = append(im.rows[section], r)
	}
}

func (im *importer) readRegion(l layer) {
	const rangesInRow = 8
	where, name := "region "+l.Name, strings.Join(strings.Fields(l.Name), "-")
	if name == "" || strings.ContainsAny(name, "#[") {
		im.fail(where, "no scenario could name it: rename the layer, with letters, digits and hyphens")
		return
	}
	named := im.source(l.Properties, nameSourceProperty, where, im.source(l.Properties, sourceProperty, where, unsourced))
	cells := im.cells([]layer{l}, "", "")
	var runs row
	for i := range im.grid.Size() {
		switch h := im.grid.Hex(i); {
		case !cells[h].painted:
		case cells[h-1] == cells[h]:
			last := &runs.fields[len(runs.fields)-1]
			*last = (*last)[:4] + "-" + h.String()
		default:
			runs.add(cells[h].source, h.String())
		}
	}
	if runs.fields == nil {
		runs.add(named, "-")
	}
	for i, run := range runs.fields {
		if i%rangesInRow == 0 {
			im.add("regions", where, named, name)
		}
		im.rows["regions"][len(im.rows["regions"])-1].add(runs.sources[i], run)
	}
}
