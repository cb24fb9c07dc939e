package mapimage

import (
	"cmp"
	"crypto/sha256"
	"image"
	"image/color"
	"maps"
	"slices"
	"sync"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

// plate is the picture of a bare map, in a palette that also has the colours of all that goes on it.
// The first colour is the paper's. It does not change once it is made.
type plate struct {
	*image.Paletted
	grade
	colours []color.RGBA
	// exact has the index of each colour, and near that of the nearest to any, by five bits of each part.
	exact map[color.RGBA]uint8
	near  [1 << 15]uint8
}

// pixels returns the part of the plate that has the hexes between two corners.
func (p *plate) pixels(first, last hex.Hex) image.Rectangle {
	left, right := centre(first).x-radius-margin, centre(last).x+radius+margin
	top, bottom := centre(hex.At(1, first.Row())).y-rowPitch/2-margin, centre(hex.At(2, last.Row())).y+rowPitch/2+margin
	return image.Rect(int(left*p.scale+0.5), int(top*p.scale+0.5), int(right*p.scale+0.5), int(bottom*p.scale+0.5))
}

func newPlate(m *terrain.Map, g grade) *plate {
	p := &plate{grade: g, exact: map[color.RGBA]uint8{}}
	full := image.NewRGBA(p.pixels(hex.At(1, 1), m.Last()))
	for i := 0; i < len(full.Pix); i += 4 {
		full.Pix[i], full.Pix[i+1], full.Pix[i+2], full.Pix[i+3] = paper.R, paper.G, paper.B, paper.A
	}
	s := newRaster(rgbaBlender(full), full.Rect, p.scale, image.Point{})
	s.steps = g.steps
	drawGround(s, m, g.sparse)

	counts := map[color.RGBA]int{}
	eachRun(full, func(c color.RGBA, from, to int) { counts[c] += to - from })
	commonest := slices.SortedFunc(maps.Keys(counts), func(x, y color.RGBA) int { return cmp.Or(counts[y]-counts[x], cmp.Compare(code(x), code(y))) })
	p.choosePalette(slices.Concat(overlayColours(), commonest))
	p.Paletted = image.NewPaletted(full.Rect, nil)
	for _, c := range p.colours {
		p.Palette = append(p.Palette, c)
	}
	eachRun(full, func(c color.RGBA, from, to int) {
		index := p.index(c)
		for i := from; i < to; i++ {
			p.Pix[i] = index
		}
	})
	return p
}

// eachRun calls a function for each stretch of pixels of one colour.
func eachRun(img *image.RGBA, visit func(c color.RGBA, from, to int)) {
	for from, size := 0, len(img.Pix)/4; from < size; {
		first, to := [4]uint8(img.Pix[4*from:]), from+1
		for to < size && [4]uint8(img.Pix[4*to:]) == first {
			to++
		}
		visit(color.RGBA{first[0], first[1], first[2], first[3]}, from, to)
		from = to
	}
}

func distance(x, y color.RGBA) int {
	r, g, b := int(x.R)-int(y.R), int(x.G)-int(y.G), int(x.B)-int(y.B)
	return 3*r*r + 4*g*g + 2*b*b
}

func (p *plate) nearest(c color.RGBA) (index uint8, gap int) {
	for i, other := range p.colours {
		if d := distance(c, other); i == 0 || d < gap {
			index, gap = uint8(i), d
		}
	}
	return index, gap
}

// choosePalette takes the first of some colours that it has room for. The later that one comes, the
// more it must differ from those before it, so that rare colours get a place too.
func (p *plate) choosePalette(wanted []color.RGBA) {
	const size = 256
	for _, c := range wanted {
		if _, gap := p.nearest(c); len(p.colours) == 0 || len(p.colours) < size && gap > max(0, 5*(len(p.colours)-size/2)) {
			p.exact[c], p.colours = uint8(len(p.colours)), append(p.colours, c)
		}
	}
	for i := range p.near {
		p.near[i], _ = p.nearest(color.RGBA{uint8(i>>10<<3 | 4), uint8(i>>5<<3 | 4), uint8(i<<3 | 4), 255})
	}
}

func (p *plate) index(c color.RGBA) uint8 {
	if index, listed := p.exact[c]; listed {
		return index
	}
	return p.near[int(c.R>>3)<<10|int(c.G>>3)<<5|int(c.B>>3)]
}

// blender draws on a page that has the plate's palette.
func (p *plate) blender(page *image.Paletted) blender {
	var last color.RGBA
	var solid uint8
	return func(x, y int, mask []uint8, c color.RGBA) {
		if c != last {
			last, solid = c, p.index(c)
		}
		row := page.Pix[page.PixOffset(x, y):][:len(mask)]
		for i, alpha := range mask {
			switch alpha {
			case 0:
			case 255:
				row[i] = solid
			default:
				under := p.colours[row[i]]
				row[i] = p.near[int(mix(under.R, c.R, alpha)>>3)<<10|int(mix(under.G, c.G, alpha)>>3)<<5|int(mix(under.B, c.B, alpha)>>3)]
			}
		}
	}
}

// shelfPixels bounds the plates that are kept, at a byte a pixel. That is six to ten of them.
const shelfPixels = 28 << 20

// shelf keeps the plates that were used last. It knows a map by what is on it, since a game with a
// blown bridge makes its map anew for each report.
type shelf struct {
	sync.Mutex
	// kept has the latest first.
	kept []shelved
}

type shelved struct {
	digest [sha256.Size]byte
	grade  grade
	pixels int
	plate  func() *plate
}

var plates shelf

func (s *shelf) of(m *terrain.Map, g grade) *plate {
	wanted := shelved{digestOf(m), g, int(float32(m.Size()*columnPitch*rowPitch) * g.scale * g.scale), sync.OnceValue(func() *plate { return newPlate(m, g) })}
	s.Lock()
	if i := slices.IndexFunc(s.kept, func(old shelved) bool { return old.digest == wanted.digest && old.grade == g }); i >= 0 {
		wanted = s.kept[i]
		s.kept = slices.Delete(s.kept, i, i+1)
	}
	s.kept = slices.Insert(s.kept, 0, wanted)
	for i, pixels := 1, wanted.pixels; i < len(s.kept); i++ {
		if pixels += s.kept[i].pixels; pixels > shelfPixels {
			s.kept = slices.Delete(s.kept, i, len(s.kept))
		}
	}
	s.Unlock()
	return wanted.plate()
}

func digestOf(m *terrain.Map) [sha256.Size]byte {
	data := append(make([]byte, 0, 32*m.Size()), byte(m.Columns), byte(m.Rows))
	for i := range m.Size() {
		h := m.Hex(i)
		data = append(append(append(append(data, m.Kind(h)...), 0, byte(m.Height(h))), m.Place(h)...), 0)
		for side := range hex.Directions {
			for bit := terrain.Road; m.Has(h, side, ^terrain.Feature(0)) && bit <= terrain.Ramp; bit <<= 1 {
				if m.Has(h, side, bit) {
					data = append(data, 1+byte(side), byte(bit>>8), byte(bit))
				}
			}
		}
		data = append(data, 0)
	}
	return sha256.Sum256(data)
}
