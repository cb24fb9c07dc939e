package mapimage

import (
	"image"
	"image/draw"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gobolditalic"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

type typeface uint8

const (
	regular typeface = iota
	bold
	italic
)

var typefaces = sync.OnceValue(func() (faces [3]*sfnt.Font) {
	for i, file := range [][]byte{goregular.TTF, gobold.TTF, gobolditalic.TTF} {
		var err error
		if faces[i], err = opentype.Parse(file); err != nil {
			panic(err) // the files are compiled in
		}
	}
	return faces
})

// glyph is a character's pixels, about the start of its baseline, and how far the next one starts.
type glyph struct {
	mask    *image.Alpha
	advance float32
}

type glyphKey struct {
	font typeface
	// halves is its size in half pixels.
	halves int
	char   rune
}

// glyphs remembers each that has been drawn. The fonts' characters and the sizes that are used bound it.
var glyphs sync.Map

func (t typeface) glyph(char rune, pixels float32) glyph {
	key := glyphKey{t, max(2, int(2*pixels+0.5)), char}
	if g, known := glyphs.Load(key); known {
		return g.(glyph)
	}
	if index, err := typefaces()[t].GlyphIndex(nil, char); (err != nil || index == 0) && char != '?' {
		return t.glyph('?', pixels)
	}
	face, err := opentype.NewFace(typefaces()[t], &opentype.FaceOptions{Size: float64(key.halves) / 2, DPI: 72, Hinting: font.HintingNone})
	if err != nil {
		panic(err) // only a wrong option fails
	}
	bounds, mask, from, advance, _ := face.Glyph(fixed.Point26_6{}, char)
	g := glyph{image.NewAlpha(bounds), float32(advance) / 64}
	draw.Draw(g.mask, bounds, mask, from, draw.Src)
	coarsen(g.mask, 3)
	glyphs.Store(key, g)
	return g
}

// width returns that of some words at a size of one.
func (t typeface) width(words string) (sum float32) {
	const measured = 32
	for _, char := range words {
		sum += t.glyph(char, measured).advance / measured
	}
	return sum
}
