package mapimage

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/vector"
)

// blender lays a colour on a row of pixels, from a point rightward, as thickly as a mask says.
type blender func(x, y int, mask []uint8, c color.RGBA)

func mix(under, over uint8, alpha uint8) uint8 {
	return uint8((int(under)*(255-int(alpha)) + int(over)*int(alpha)) / 255)
}

// coarsen keeps the edges of a mask to some steps of shade, which a palette can hold and which compress well.
func coarsen(mask *image.Alpha, steps int) {
	for i, alpha := range mask.Pix {
		mask.Pix[i] = uint8((int(alpha)*steps + 127) / 255 * 255 / steps)
	}
}

func rgbaBlender(dst *image.RGBA) blender {
	return func(x, y int, mask []uint8, c color.RGBA) {
		row := dst.Pix[dst.PixOffset(x, y):]
		for i, alpha := range mask {
			if alpha > 0 {
				p := row[4*i : 4*i+4]
				p[0], p[1], p[2], p[3] = mix(p[0], c.R, alpha), mix(p[1], c.G, alpha), mix(p[2], c.B, alpha), mix(p[3], 255, alpha)
			}
		}
	}
}

// raster is a surface of pixels.
type raster struct {
	blend  blender
	clip   image.Rectangle
	scale  float32
	origin image.Point
	// steps is how many shades the edge of a shape has.
	steps int
	// masks remembers each shape wherever it lies, since a map repeats a few thousands of times.
	masks map[string]*image.Alpha
	key   []byte
	pen   vector.Rasterizer
}

func newRaster(blend blender, clip image.Rectangle, scale float32, origin image.Point) *raster {
	return &raster{blend: blend, clip: clip, scale: scale, origin: origin, steps: 2, masks: map[string]*image.Alpha{}}
}

func (r *raster) paint(mask *image.Alpha, at image.Point, c color.RGBA) {
	at = at.Add(r.origin)
	shown := mask.Rect.Add(at).Intersect(r.clip)
	for y := shown.Min.Y; y < shown.Max.Y; y++ {
		r.blend(shown.Min.X, y, mask.Pix[mask.PixOffset(shown.Min.X-at.X, y-at.Y):][:shown.Dx()], c)
	}
}

func (r *raster) fill(c color.RGBA, shape []point) { r.shape(c, 0, shape) }

func (r *raster) stroke(c color.RGBA, width float32, line ...point) {
	// A mask is as large as its shape's bounds, so a long line is drawn piece by piece.
	const longest = 2 * radius
	start := 0
	for i := 1; i < len(line); i++ {
		leg := line[i].minus(line[i-1]).length()
		if leg <= longest && line[i].minus(line[start]).length() <= 1.5*longest {
			continue
		}
		if i-1 > start {
			r.shape(c, width, line[start:i])
		}
		pieces := float32(int(leg/longest) + 1)
		for piece := range int(pieces) {
			r.shape(c, width, []point{line[i-1].toward(line[i], float32(piece)/pieces), line[i-1].toward(line[i], float32(piece+1)/pieces)})
		}
		start = i
	}
	if start < len(line)-1 {
		r.shape(c, width, line[start:])
	}
}

// shape fills some points, or if it has a width, draws a line through them.
func (r *raster) shape(c color.RGBA, width float32, points []point) {
	const parts = 8 // of a pixel, to which points are rounded
	low, high := points[0], points[0]
	for _, p := range points {
		low, high = point{min(low.x, p.x), min(low.y, p.y)}, point{max(high.x, p.x), max(high.y, p.y)}
	}
	floor := func(n float32) int { return int(math.Floor(float64(n*r.scale) + 0.01)) }
	bounds := image.Rect(floor(low.x-width/2), floor(low.y-width/2), floor(high.x+width/2)+2, floor(high.y+width/2)+2)
	if !bounds.Add(r.origin).Overlaps(r.clip) {
		return
	}
	local := make([]point, len(points))
	r.key = binary.BigEndian.AppendUint32(r.key[:0], math.Float32bits(width))
	for i, p := range points {
		x, y := int((p.x*r.scale-float32(bounds.Min.X))*parts+0.5), int((p.y*r.scale-float32(bounds.Min.Y))*parts+0.5)
		local[i], r.key = point{float32(x) / parts, float32(y) / parts}, append(r.key, byte(x>>8), byte(x), byte(y>>8), byte(y))
	}
	mask := r.masks[string(r.key)]
	if mask == nil {
		mask = r.rasterize(bounds.Size(), width*r.scale, local)
		r.masks[string(r.key)] = mask
	}
	r.paint(mask, bounds.Min, c)
}

func (r *raster) rasterize(size image.Point, width float32, points []point) *image.Alpha {
	r.pen.Reset(size.X, size.Y)
	r.pen.DrawOp = draw.Src
	trace := func(shape ...point) {
		r.pen.MoveTo(shape[0].x, shape[0].y)
		for _, p := range shape[1:] {
			r.pen.LineTo(p.x, p.y)
		}
		r.pen.ClosePath()
	}
	if width == 0 {
		trace(points...)
	}
	// Every part of a line goes clockwise, so that where they overlap they add up.
	for i := 0; width > 0 && i < len(points); i++ {
		if width > 2 {
			trace(disc(points[i], width)...)
		}
		if i > 0 {
			from, to := points[i-1], points[i]
			_, across := axes(from, to)
			across = across.times(width / 2)
			trace(from.minus(across), to.minus(across), to.plus(across), from.plus(across))
		}
	}
	mask := image.NewAlpha(image.Rectangle{Max: size})
	r.pen.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	coarsen(mask, r.steps)
	return mask
}

func (r *raster) text(style lettering, at point, words string) {
	size := style.size * r.scale
	write := func(c color.RGBA, dx, dy int) {
		x := at.x*r.scale - style.font.width(words)*size/2
		for _, char := range words {
			g := style.font.glyph(char, size)
			r.paint(g.mask, image.Pt(int(math.Round(float64(x)))+dx, int(math.Round(float64(at.y*r.scale)))+dy), c)
			x += g.advance
		}
	}
	if style.halo.A > 0 {
		for _, d := range []image.Point{{-2, 0}, {2, 0}, {0, -2}, {0, 2}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
			write(style.halo, d.X, d.Y)
		}
	}
	write(style.ink, 0, 0)
}
