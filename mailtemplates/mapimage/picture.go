// Package mapimage draws a seat's view as a picture: the ground, the counters, and what has
// happened on them. It knows no game by name, and sees only a sheet and visible events.
//
// Nothing is told by colour alone. The sides differ in lightness, each ground has a pattern,
// and each kind of line has a shape.
package mapimage

import (
	"image"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

// Scene is what a picture shows.
type Scene struct {
	Sheet engine.Sheet
	// Events are what the reader may see. Moves become arrows, and combats marks.
	Events []engine.Event
	// Ground is what the picture must hold. If it is nil, that is the whole map.
	Ground []hex.Hex
	Title  string
}

// Picture is a PNG file, and the hexes in its corners.
type Picture struct {
	PNG           []byte
	Width, Height int
	First, Last   hex.Hex
}

// A picture has at least so many columns and rows, if its map does, and a margin of one round its ground.
const leastColumns, leastRows = 15, 9

// window returns the corners of the part of a map that holds some hexes.
func window(grid hex.Grid, ground []hex.Hex) (first, last hex.Hex) {
	ground = slices.DeleteFunc(slices.Clone(ground), func(h hex.Hex) bool { return !grid.Contains(h) })
	if len(ground) == 0 {
		return hex.At(1, 1), grid.Last()
	}
	span := func(place func(hex.Hex) int, least, all int) (low, high int) {
		low, high = all, 1
		for _, h := range ground {
			low, high = min(low, place(h)-1), max(high, place(h)+1)
		}
		size := min(all, max(least, high-low+1))
		low = max(1, min((low+high-size+1)/2, all-size+1))
		return low, low + size - 1
	}
	left, right := span(hex.Hex.Column, leastColumns, grid.Columns)
	top, bottom := span(hex.Hex.Row, leastRows, grid.Rows)
	return hex.At(left, top), hex.At(right, bottom)
}

// Draw returns the picture of a scene, under its title and over its legend. It is safe for concurrent use.
func Draw(s Scene) Picture {
	first, last := window(s.Sheet.Map.Grid, s.Ground)
	base := plates.of(s.Sheet.Map, gradeFor((last.Column()-first.Column()+1)*(last.Row()-first.Row()+1)))
	frame := base.pixels(first, last)
	d := newDrawing(s, first, last)

	// The title and the legend are as large on a phone's screen, however wide the picture is.
	width := max(frame.Dx(), int(leastColumns*columnPitch*base.scale))
	zoom := float32(width) / legendWidth
	key := d.legend()
	top, height := int(titleHeight*zoom), int(key.height()*zoom)
	page := image.NewPaletted(image.Rect(0, 0, width, top+frame.Dy()+height), base.Palette)
	at := image.Pt((width-frame.Dx())/2, top)
	for y := range frame.Dy() {
		copy(page.Pix[page.PixOffset(at.X, at.Y+y):], base.Pix[base.PixOffset(frame.Min.X, frame.Min.Y+y):][:frame.Dx()])
	}
	blend := base.blender(page)
	d.draw(newRaster(blend, frame.Sub(frame.Min).Add(at), base.scale, at.Sub(frame.Min)))
	drawTitle(newRaster(blend, page.Rect, zoom, image.Point{}), s)
	key.draw(newRaster(blend, page.Rect, zoom, image.Pt(0, top+frame.Dy())))
	return Picture{PNG: encode(page), Width: width, Height: page.Rect.Dy(), First: first, Last: last}
}

// Terrain returns the picture of a whole map, with nothing on it and no legend.
func Terrain(m *terrain.Map) Picture {
	base := plates.of(m, wholeGrade)
	return Picture{PNG: encode(base.Paletted), Width: base.Rect.Dx(), Height: base.Rect.Dy(), First: hex.At(1, 1), Last: m.Last()}
}

// Overlay returns SVG elements for all that Draw puts on the ground, in the pixels of Terrain.
func Overlay(s Scene) string {
	var out svg
	newDrawing(s, hex.At(1, 1), s.Sheet.Map.Last()).draw(&out)
	return out.group(wholeGrade.scale)
}

// The size of a Tile. Its top and bottom sides are half as long as it is wide.
const (
	tileWidth  = 2 * radius
	tileHeight = rowPitch
)

// Tile returns one hex of some ground, transparent outside its outline.
func Tile(kind terrain.Kind) image.Image {
	tile := image.NewRGBA(image.Rect(0, 0, tileWidth, tileHeight))
	s, middle := newRaster(rgbaBlender(tile), tile.Rect, 1, image.Point{}), point{tileWidth / 2, tileHeight / 2}
	look := lookOf(kind)
	s.fill(look.tint(0), outline(middle, 1))
	look.decorate(s, middle)
	return tile
}
