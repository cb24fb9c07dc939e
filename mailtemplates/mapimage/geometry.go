package mapimage

import (
	"image/color"
	"math"

	"github.com/umpire/umpire/engine/hex"
)

// Everything is drawn in units of which a hex is 80 wide. A surface scales them to pixels.
const (
	radius      = 40
	columnPitch = 60
	rowPitch    = 70
	margin      = 5
)

// grade is how finely some ground is drawn. At any of these scales each hex's centre falls on a whole
// pixel, so hexes that are alike compress to little.
type grade struct {
	// scale is the pixels in a unit, and steps the shades at an edge.
	scale float32
	steps int
	// sparse numbers only the hexes of odd columns.
	sparse bool
}

// gradeFor returns the finest grade at which so many hexes make a picture of less than 400 KB.
func gradeFor(hexes int) grade {
	switch {
	case hexes <= 600:
		return grade{scale: 1, steps: 2}
	case hexes <= 1100:
		return grade{scale: 0.8, steps: 2}
	case hexes <= 1450:
		return grade{scale: 0.8, steps: 1, sparse: true}
	}
	return grade{scale: 0.6, steps: 1, sparse: true}
}

// wholeGrade is that of a whole map which is not for mailing.
var wholeGrade = gradeFor(1100)

type point struct{ x, y float32 }

func (p point) plus(q point) point { return point{p.x + q.x, p.y + q.y} }

func (p point) minus(q point) point { return point{p.x - q.x, p.y - q.y} }

func (p point) times(k float32) point { return point{p.x * k, p.y * k} }

func (p point) shifted(x, y float32) point { return point{p.x + x, p.y + y} }

func (p point) length() float32 { return float32(math.Hypot(float64(p.x), float64(p.y))) }

// toward returns the point so much of the way to another.
func (p point) toward(q point, share float32) point { return p.plus(q.minus(p).times(share)) }

// axes returns the way from one point to another, and the way to its right, each one unit long.
func axes(from, to point) (along, across point) {
	along = to.minus(from).times(1 / max(to.minus(from).length(), 0.001))
	return along, point{-along.y, along.x}
}

// bearing returns a point so far from another, toward an hour of the clock.
func (p point) bearing(hour, distance float32) point {
	sin, cos := math.Sincos(float64(hour) * math.Pi / 6)
	return p.shifted(distance*float32(sin), -distance*float32(cos))
}

func centre(h hex.Hex) point {
	return point{float32(margin + radius + columnPitch*(h.Column()-1)), float32(margin + rowPitch*(h.Depth()-1)/2)}
}

// corners has the first corner of each side, clockwise from the top, and then the first again.
var corners = [hex.Directions + 1]point{{-20, -35}, {20, -35}, {40, 0}, {20, 35}, {-20, 35}, {-40, 0}, {-20, -35}}

// outline returns that of a hex, at some share of its size.
func outline(middle point, share float32) []point {
	points := make([]point, len(corners))
	for i, c := range corners {
		points[i] = middle.plus(c.times(share))
	}
	return points
}

// edge returns the ends of one side of a hex.
func edge(middle point, side hex.Direction) (from, to point) {
	return middle.plus(corners[side]), middle.plus(corners[side+1])
}

func midSide(middle point, side hex.Direction) point {
	from, to := edge(middle, side)
	return from.toward(to, 0.5)
}

func box(middle point, width, height float32) []point {
	x, y := width/2, height/2
	return []point{middle.shifted(-x, -y), middle.shifted(x, -y), middle.shifted(x, y), middle.shifted(-x, y), middle.shifted(-x, -y)}
}

// arc returns part of an ellipse, clockwise between two hours.
func arc(middle point, width, height, from, to float32) []point {
	pieces := int(min(24, 4+width/2))
	points := make([]point, pieces+1)
	for i := range points {
		p := point{}.bearing(from+(to-from)*float32(i)/float32(pieces), 0.5)
		points[i] = middle.shifted(p.x*width, p.y*height)
	}
	return points
}

func disc(middle point, width float32) []point { return arc(middle, width, width, 0, 12) }

// bend returns a curve between two points that is drawn toward a third.
func bend(from, by, to point) []point {
	const pieces = 6
	points := make([]point, pieces+1)
	for i := range points {
		share := float32(i) / pieces
		points[i] = from.toward(by, share).toward(by.toward(to, share), share)
	}
	return points
}

// dashes cuts a line into pieces of about some length, and keeps every other one. It begins and
// ends with half a dash, so that lines which meet run on.
func dashes(line []point, length float32) (pieces [][]point) {
	var total float32
	for i := 1; i < len(line); i++ {
		total += line[i].minus(line[i-1]).length()
	}
	at := func(distance float32) point {
		for i := 1; i < len(line); i++ {
			leg := line[i].minus(line[i-1]).length()
			if distance <= leg && leg > 0 {
				return line[i-1].toward(line[i], max(0, distance/leg))
			}
			distance -= leg
		}
		return line[len(line)-1]
	}
	count := max(1, int(total/(2*length)+0.5))
	period := total / float32(count)
	for i := range count + 1 {
		middle := float32(i) * period
		pieces = append(pieces, []point{at(middle - period/4), at(middle + period/4)})
	}
	return pieces
}

// surface is something to draw on: pixels, or SVG.
type surface interface {
	fill(c color.RGBA, shape []point)
	// stroke draws a line with round joins and ends.
	stroke(c color.RGBA, width float32, line ...point)
	// text writes words, centred on a point of their baseline.
	text(style lettering, at point, words string)
}

// lettering is a style of text. A halo that is not transparent keeps it clear of what lies below.
type lettering struct {
	font      typeface
	size      float32
	ink, halo color.RGBA
}

// fitted returns the style, made smaller if some words would be wider than they may.
func (l lettering) fitted(words string, width float32) lettering {
	if wide := l.font.width(words) * l.size; wide > width {
		l.size = float32(int(2*l.size*width/wide)) / 2
	}
	return l
}
