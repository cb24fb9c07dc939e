package tiled

import (
	"cmp"
	"math"
	"slices"

	"github.com/umpire/umpire/engine/hex"
)

// spot is a place on the page, in quarters of a hex's width and halves of its height.
// Every centre and every corner lies at whole numbers.
type spot struct{ x, y float64 }

func (s spot) plus(t spot) spot  { return spot{s.x + t.x, s.y + t.y} }
func (s spot) minus(t spot) spot { return spot{s.x - t.x, s.y - t.y} }

// toward returns the spot some part of the way to another.
func (s spot) toward(t spot, part float64) spot {
	return spot{s.x + (t.x-s.x)*part, s.y + (t.y-s.y)*part}
}

// apart grows with the true distance.
func (s spot) apart(t spot) float64 { return (s.x-t.x)*(s.x-t.x) + 3*(s.y-t.y)*(s.y-t.y) }

var (
	// cornersOfHex go clockwise, so that side d runs from corner d to the next.
	cornersOfHex = []spot{{-1, -1}, {1, -1}, {2, 0}, {1, 1}, {-1, 1}, {-2, 0}}
	nextCentres  = []spot{{0, -2}, {3, -1}, {3, 1}, {0, 2}, {-3, 1}, {-3, -1}}
)

// centreOf puts hex 0101 at 0, 0.
func centreOf(h hex.Hex) spot { return spot{float64(3 * (h.Column() - 1)), float64(h.Depth() - 2)} }

// hexAt returns the hex with a centre, or hex.None if that is off the grid.
func hexAt(centre spot, grid hex.Grid) hex.Hex {
	column, row := int(centre.x)/3+1, int(math.Floor(centre.y/2))+1
	if column < 1 || column > grid.Columns || row < 1 || row > grid.Rows {
		return hex.None
	}
	return hex.At(column, row)
}

func nearest(to, from spot, offsets []spot) spot {
	return from.plus(slices.MinFunc(offsets, func(a, b spot) int { return cmp.Compare(from.plus(a).apart(to), from.plus(b).apart(to)) }))
}

func nearestCentre(s spot) spot {
	column := math.Round(s.x / 3)
	lowered := math.Abs(math.Mod(column, 2))
	guess := spot{3 * column, 2*math.Round((s.y-lowered)/2) + lowered}
	return nearest(s, guess, append([]spot{{}}, nextCentres...))
}

func nearestCorner(s spot) spot { return nearest(s, nearestCentre(s), cornersOfHex) }

func stepsFromCentre(spot) []spot { return nextCentres }

func stepsFromCorner(corner spot) []spot {
	if (int(corner.x)%3+3)%3 == 1 {
		return []spot{{-2, 0}, {1, -1}, {1, 1}}
	}
	return []spot{{2, 0}, {-1, -1}, {-1, 1}}
}

// trace follows a line that was drawn by hand. It snaps each point, fills the gaps with the
// steps that keep closest to the line, and drops a step that is taken straight back.
func trace(line []spot, snap func(spot) spot, steps func(spot) []spot) []spot {
	path := []spot{snap(line[0])}
	for i, point := range line[1:] {
		goal, along := snap(point), point.minus(line[i])
		for at := path[len(path)-1]; at != goal; {
			best, least := goal, math.Inf(1)
			for _, step := range steps(at) {
				next := at.plus(step)
				if next == goal {
					best = goal
					break
				}
				off := next.minus(line[i])
				if astray := math.Abs(off.x*along.y - off.y*along.x); next.apart(goal) < at.apart(goal) && astray < least {
					best, least = next, astray
				}
			}
			if at = best; len(path) > 1 && path[len(path)-2] == at {
				path = path[:len(path)-1]
			} else {
				path = append(path, at)
			}
		}
	}
	return path
}

// endsOfSide returns the corners that two touching hexes share.
func endsOfSide(a, b hex.Hex) [2]spot {
	side, _ := a.Toward(b)
	return [2]spot{centreOf(a).plus(cornersOfHex[side]), centreOf(a).plus(cornersOfHex[(side+1)%hex.Directions])}
}

// besideSide is the inverse of endsOfSide.
func besideSide(from, to spot, grid hex.Grid) (a, b hex.Hex) {
	middle := from.toward(to, 0.5)
	centre := nearestCentre(middle)
	return hexAt(centre, grid), hexAt(centre.toward(middle, 2), grid)
}

// scale returns the pixels in one unit of a spot.
func (d *document) scale() (x, y float64) {
	return float64((d.TileWidth-d.HexSideLength)/2+d.HexSideLength) / 3, float64(d.TileHeight / 2)
}

func (d *document) pixelOf(s spot) pixel {
	x, y := d.scale()
	return pixel{math.Round(s.x*x) + float64(d.TileWidth/2), math.Round((s.y + 1) * y)}
}

func (d *document) spotOf(p pixel) spot {
	x, y := d.scale()
	return spot{(p.X - float64(d.TileWidth/2)) / x, p.Y/y - 1}
}
