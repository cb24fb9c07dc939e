package mapimage

import (
	"hash/crc32"
	"image/color"
	"strings"

	"github.com/umpire/umpire/engine/terrain"
)

// look is how a kind of ground is drawn.
type look struct {
	base, ink color.RGBA
	// sign draws one mark of its pattern, and places says where those go.
	sign   func(s surface, l look, at point, n int)
	places []point
	// level says that it is not tinted by its height.
	level bool
	// word, if set, is written on it for want of a pattern.
	word string
}

// The places of a pattern keep clear of the hex's number.
var (
	sparse = []point{{-19, -4}, {17, -8}, {3, 16}}
	medium = []point{{-23, -4}, {1, -9}, {24, -2}, {-10, 17}, {13, 18}}
	dense  = []point{{-16, -12}, {16, -12}, {-27, 2}, {0, -6}, {27, 2}, {-13, 8}, {13, 8}, {0, 17}, {-15, 24}, {15, 24}}
	single = []point{{0, 4}}
)

var looks = map[string]look{
	"clear":         {base: rgb(0xf1eed6)},
	"mixed":         {base: rgb(0xe2e6bb), ink: rgb(0x7f9650), sign: speck, places: dense},
	"sand":          {base: rgb(0xf4e3ae), ink: rgb(0xbb9a4a), sign: speck, places: medium},
	"broken":        {base: rgb(0xe6d6a8), ink: rgb(0x9c7c42), sign: hillock, places: sparse},
	"rough":         {base: rgb(0xd6b985), ink: rgb(0x7d5a28), sign: hillock, places: medium},
	"mountain":      {base: rgb(0xb8936a), ink: rgb(0x5a3c1c), sign: peak, places: []point{{-17, 2}, {16, 0}, {0, 19}}},
	"grove":         {base: rgb(0xd5e5b0), ink: rgb(0x5f9448), sign: tree, places: medium},
	"woods":         {base: rgb(0xaed090), ink: rgb(0x4c8540), sign: tree, places: dense},
	"forest":        {base: rgb(0x8bb876), ink: rgb(0x2f6630), sign: tree, places: dense},
	"marsh":         {base: rgb(0xcde6da), ink: rgb(0x2f7f8a), sign: tuft, places: medium},
	"water":         {base: rgb(0xa6d0ee), ink: rgb(0x5b9bd0), sign: ripple, places: sparse, level: true},
	"canal":         {base: rgb(0x8cc0e8), ink: rgb(0x3f83c0), sign: ripple, places: medium, level: true},
	"urban":         {base: rgb(0xe9e2d0), ink: rgb(0x70625a), sign: house, places: []point{{-22, -6}, {20, -7}, {-12, 18}, {14, 18}}, level: true},
	"town":          {base: rgb(0xe0d2c4), ink: rgb(0x7a4a3c), sign: house, places: dense, level: true},
	"hill-town":     {base: rgb(0xc9a678), ink: rgb(0x5e3226), sign: house, places: dense, level: true},
	"city":          {base: rgb(0xc4bfbd), ink: rgb(0x3f3b3d), sign: block, places: []point{{-11, -9}, {11, -9}, {-22, 6}, {0, 6}, {22, 6}, {-11, 21}, {11, 21}}, level: true},
	"fortification": {base: rgb(0xd8d2c0), ink: rgb(0x33302c), sign: bastion, places: single, level: true},
	"bar-lev":       {base: rgb(0xe8d59c), ink: rgb(0x7a2e1c), sign: bunker, places: single, level: true},
	"trench":        {base: rgb(0xe8dfc0), ink: rgb(0x4a3a26), sign: trench, places: single},
	"prohibited":    {base: rgb(0xa9a59c), ink: rgb(0x5c5952), sign: cross, places: medium, level: true},
}

var synonyms = map[string]string{
	"open": "clear", "desert": "sand", "dunes": "sand", "hill": "broken", "hills": "rough", "mountains": "mountain", "orchard": "grove",
	"swamp": "marsh", "sea": "water", "lake": "water", "village": "urban", "fort": "fortification",
	"rough-1": "broken", "rough-2": "rough", "rough-3": "mountain", "light-woods": "woods", "heavy-woods": "forest",
}

// lookOf gives ground of an unknown kind a pale colour of its own, and the start of its name.
func lookOf(kind terrain.Kind) look {
	name := strings.ToLower(string(kind))
	if l, known := looks[name]; known {
		return l
	}
	if l, known := looks[synonyms[name]]; known {
		return l
	}
	letters := []rune(name)
	return look{base: rgb(0xc8c8c8 | crc32.ChecksumIEEE([]byte(name))&0x272727), ink: numberInk, word: string(letters[:min(len(letters), 7)])}
}

// highest is the colour to which ground tends as it rises.
var highest = rgb(0xb07c3c)

func (l look) tint(height int) color.RGBA {
	if l.level {
		return l.base
	}
	// Dark ground takes less, so that it can still be told at any height.
	if l.base.G > l.base.R {
		return blend(l.base, highest, 4*height)
	}
	return blend(l.base, highest, 7*height)
}

// decorate draws the pattern in a hex.
func (l look) decorate(s surface, middle point) {
	for n, p := range l.places {
		l.sign(s, l, middle.plus(p), n)
	}
	if l.word != "" {
		s.text(lettering{font: italic, size: 13, ink: l.ink}, middle.shifted(0, 6), l.word)
	}
}

func speck(s surface, l look, at point, n int) { s.fill(l.ink, disc(at, float32(3+n%2))) }

func tree(s surface, l look, at point, n int) { s.fill(l.ink, disc(at, float32(9+2*(n%3)))) }

func hillock(s surface, l look, at point, _ int) {
	s.stroke(l.ink, 1.8, arc(at.shifted(0, 3), 17, 13, -3, 3)...)
}

func peak(s surface, l look, at point, _ int) {
	top, left, right := at.shifted(0, -12), at.shifted(-13, 8), at.shifted(13, 8)
	s.fill(l.ink, []point{top, right, at.shifted(3, 8)})
	s.stroke(l.ink, 1.8, left, top, right)
}

func tuft(s surface, l look, at point, _ int) {
	s.stroke(l.ink, 1.5, at.shifted(-9, 4), at.shifted(9, 4))
	for _, lean := range []float32{-5, 0, 5} {
		s.stroke(l.ink, 1.3, at.shifted(lean/2, 4), at.shifted(lean, -4))
	}
}

func ripple(s surface, l look, at point, _ int) {
	s.stroke(l.ink, 1.5, at.shifted(-10, 1), at.shifted(-5, -2), at.shifted(0, 1), at.shifted(5, -2), at.shifted(10, 1))
}

func house(s surface, l look, at point, n int) {
	s.fill(l.ink, box(at, float32(10-4*(n%2)), float32(6+4*(n%2))))
}

func block(s surface, l look, at point, _ int) { s.fill(l.ink, box(at, 17, 10)) }

func star(middle point, rays int, outer, inner float32) (points []point) {
	for i := range 2*rays + 1 {
		points = append(points, middle.bearing(6*float32(i)/float32(rays), []float32{outer, inner}[i%2]))
	}
	return points
}

func bastion(s surface, l look, at point, _ int) { s.stroke(l.ink, 3, star(at, 5, 22, 13)...) }

func bunker(s surface, l look, at point, _ int) {
	s.stroke(l.ink, 3, box(at, 32, 28)...)
	s.fill(l.ink, disc(at, 9))
}

func trench(s surface, l look, at point, _ int) {
	var line []point
	for i, y := range []float32{5, -5, 5, -5, 5} {
		x := float32(12*i - 30)
		line = append(line, at.shifted(x, y), at.shifted(x+12, y))
	}
	s.stroke(l.ink, 2.5, line...)
}

func cross(s surface, l look, at point, _ int) {
	s.stroke(l.ink, 2, at.shifted(-5, -5), at.shifted(5, 5))
	s.stroke(l.ink, 2, at.shifted(-5, 5), at.shifted(5, -5))
}
