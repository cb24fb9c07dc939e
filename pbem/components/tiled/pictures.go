package tiled

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"strconv"

	"image/draw"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/umpire/umpire/engine/terrain"
)

const tilesInRow = 5

// addTileset makes a tile for each kind of ground, one for regions and one for each height, and returns their picture.
func (e *exporter) addTileset(file string, spare []terrain.Kind, paint func(terrain.Kind) image.Image) image.Image {
	set := tileset{FirstGID: 1, Name: "ground", Image: file, TileWidth: e.TileWidth, TileHeight: e.TileHeight, Columns: tilesInRow}
	var faces []image.Image
	add := func(key string, face image.Image, pairs ...string) {
		t := tile{ID: uint32(len(faces))}
		for i := 0; i < len(pairs); i += 2 {
			t.Properties.set(pairs[i], pairs[i+1])
		}
		e.gids[key], set.Tiles, faces = t.ID+1, append(set.Tiles, t), append(faces, face)
	}
	for _, v := range e.values["legend"] {
		add("ground "+v.Text, labelled(paint, terrain.Kind(v.Text)), groundProperty, v.Text, letterProperty, v.Key, sourceProperty, v.Source.String())
	}
	for _, kind := range spare {
		if key := "ground " + string(kind); e.gids[key] == 0 {
			add(key, labelled(paint, kind), groundProperty, string(kind))
		}
	}
	outline := faces[0]
	tinted := func(tint color.NRGBA) *image.NRGBA {
		face := image.NewNRGBA(image.Rect(0, 0, e.TileWidth, e.TileHeight))
		draw.DrawMask(face, face.Rect, image.NewUniform(tint), image.Point{}, outline, outline.Bounds().Min, draw.Src)
		return face
	}
	add("", tinted(color.NRGBA{R: 230, B: 200, A: 110}), "region", "paints a hex into a region")
	for level := range 10 {
		face, digit := tinted(color.NRGBA{R: 110, G: 50, A: uint8(18 * level)}), strconv.Itoa(level)
		if level > 0 {
			write(face, digit, image.Pt(e.TileWidth/2, e.TileHeight*4/5), max(1, e.TileHeight/28))
		}
		add("height "+digit, face, heightProperty, digit)
	}
	rows := (len(faces) + tilesInRow - 1) / tilesInRow
	sheet := image.NewNRGBA(image.Rect(0, 0, tilesInRow*e.TileWidth, rows*e.TileHeight))
	for i, face := range faces {
		cell := image.Rect(0, 0, e.TileWidth, e.TileHeight).Add(image.Pt(i%tilesInRow*e.TileWidth, i/tilesInRow*e.TileHeight))
		draw.Draw(sheet, cell, face, face.Bounds().Min, draw.Src)
	}
	set.TileCount, set.ImageWidth, set.ImageHeight = rows*tilesInRow, sheet.Rect.Dx(), sheet.Rect.Dy()
	e.Tilesets = []tileset{set}
	return sheet
}

// labelled names the ground on its tile, since Tiled's palette shows only pictures.
func labelled(paint func(terrain.Kind) image.Image, kind terrain.Kind) image.Image {
	ground := paint(kind)
	if kind == "clear" {
		return ground
	}
	face := image.NewNRGBA(image.Rectangle{Max: ground.Bounds().Size()})
	draw.Draw(face, face.Rect, ground, ground.Bounds().Min, draw.Src)
	write(face, string(kind)[:min(len(kind), face.Rect.Dx()/basicfont.Face7x13.Advance)], face.Rect.Max.Div(2), 1)
	return face
}

// hexNumbers draws the printed numbers, since Tiled counts from 0. It is as large as a scan should be.
func (e *exporter) hexNumbers() image.Image {
	x, _ := e.scale()
	width, height := int(3*x)*(e.Width-1)+e.TileWidth, e.TileHeight*e.Height+e.TileHeight/2
	page := image.NewPaletted(image.Rect(0, 0, width, height), color.Palette{color.Transparent, color.Black})
	for i := range e.grid.Size() {
		h := e.grid.Hex(i)
		at := e.pixelOf(centreOf(h).plus(spot{0, -0.7}))
		write(page, h.String(), image.Pt(int(at.X), int(at.Y)), 1)
	}
	return page
}

// write centres black text on a point, at a multiple of the font's size.
func write(page draw.Image, text string, at image.Point, times int) {
	face := basicfont.Face7x13
	ink := image.NewAlpha(image.Rect(0, 0, face.Advance*len(text), face.Height))
	(&font.Drawer{Dst: ink, Src: image.Opaque, Face: face, Dot: fixed.P(0, face.Ascent)}).DrawString(text)
	size := ink.Rect.Size().Mul(times)
	corner := at.Sub(size.Div(2))
	for i := range size.X * size.Y {
		if x, y := i%size.X, i/size.X; ink.AlphaAt(x/times, y/times).A > 0 {
			page.Set(corner.X+x, corner.Y+y, color.Black)
		}
	}
}

func encode(picture image.Image) ([]byte, error) {
	var out bytes.Buffer
	err := png.Encode(&out, picture)
	return out.Bytes(), err
}
