package mapimage

import (
	"image/color"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
)

// news is what some events put on the map.
type news struct {
	// moves have their paths. Of tracks, only the ends are known. shots run from the firer.
	moves, tracks, shots []arrow
	blasts               []hex.Hex
}

type arrow struct {
	ink   color.RGBA
	hexes []hex.Hex
}

func (d *drawing) gather() (n news) {
	add := func(list *[]arrow, a arrow) {
		a.hexes = slices.Compact(slices.DeleteFunc(slices.Clone(a.hexes), func(h hex.Hex) bool { return !d.Sheet.Map.Contains(h) }))
		if len(a.hexes) > 1 && slices.ContainsFunc(a.hexes, d.shows) &&
			!slices.ContainsFunc(*list, func(old arrow) bool { return old.ink == a.ink && slices.Equal(old.hexes, a.hexes) }) {
			*list = append(*list, a)
		}
	}
	var attacked []hex.Hex
	for _, e := range d.Events {
		ink := black
		if side := slices.IndexFunc(d.Sheet.Sides, func(s engine.Side) bool { return s.Seat == e.Seat }); side >= 0 {
			ink = liveryOf(d.Sheet, side).arrow
		}
		switch {
		case e.Kind == engine.Moved:
			add(&n.moves, arrow{ink, e.Hexes})
			for _, ends := range e.Tracks {
				add(&n.tracks, arrow{ink, ends[:]})
			}
		case e.Kind == engine.Attacked:
			attacked, n.blasts = e.Hexes, append(n.blasts, e.Hexes...)
		case e.Kind == engine.Fought && len(e.Hexes) > 0:
			n.blasts = append(n.blasts, e.Hexes[0])
			if slices.Equal(e.Hexes, attacked) {
				continue // the result of an attack on several hexes, none of which fired
			}
			for _, from := range e.Hexes[1:] {
				add(&n.shots, arrow{ink, []hex.Hex{from, e.Hexes[0]}})
			}
		}
	}
	slices.Sort(n.blasts)
	n.blasts = slices.DeleteFunc(slices.Compact(n.blasts), func(h hex.Hex) bool { return !d.shows(h) })
	return n
}

// line returns an arrow's, which ends short of any counter in its last hex.
func (a arrow) line(stacks map[hex.Hex][]piece) []point {
	points := make([]point, len(a.hexes))
	for i, h := range a.hexes {
		points[i] = centre(h).plus(counterOffset)
	}
	line, end := points[:1:1], len(points)-1
	for i := 1; i < end; i++ {
		line = append(line, bend(points[i-1].toward(points[i], 0.5), points[i], points[i].toward(points[i+1], 0.5))...)
	}
	short := float32(6)
	if stacks[a.hexes[end]] != nil {
		short = 27
	}
	back, _ := axes(points[end], points[end-1])
	return append(line, points[end].plus(back.times(short)))
}

func (n news) drawLines(s surface, stacks map[hex.Hex][]piece) {
	for _, a := range n.shots {
		drawShot(s, a.ink, centre(a.hexes[0]).plus(counterOffset), centre(a.hexes[1]).plus(counterOffset))
	}
	for _, a := range n.tracks {
		drawArrow(s, a.ink, a.line(stacks), true)
	}
	for _, a := range n.moves {
		drawArrow(s, a.ink, a.line(stacks), false)
	}
}

func drawShot(s surface, ink color.RGBA, from, to point) {
	for _, dash := range dashes([]point{from, to}, 4) {
		s.stroke(ink, 2, dash...)
	}
}

// drawArrow draws one with a white rim, which lifts it from the ground and from other arrows.
func drawArrow(s surface, ink color.RGBA, line []point, dashed bool) {
	tip := line[len(line)-1]
	along, across := axes(line[max(0, len(line)-3)], tip)
	if len(line) == 2 {
		along, across = axes(line[0], tip)
	}
	neck := tip.minus(along.times(14))
	shaft := append(slices.DeleteFunc(slices.Clone(line[:len(line)-1]), func(p point) bool { return p != line[0] && p.minus(tip).length() < 15 }), neck)
	pieces := [][]point{shaft}
	if dashed {
		pieces = dashes(shaft, 9)
	}
	head := []point{tip, neck.plus(across.times(8.5)), neck.minus(across.times(8.5)), tip}
	s.stroke(white, 2.5, head...)
	for _, piece := range pieces {
		s.stroke(white, 6.5, piece...)
	}
	for _, piece := range pieces {
		s.stroke(ink, 4, piece...)
	}
	s.fill(ink, disc(line[0], 10))
	s.fill(ink, head)
}

// drawBlasts marks each combat: beside whatever is in its hex, or else in the middle.
func (d *drawing) drawBlasts(s surface) {
	for _, h := range d.news.blasts {
		switch {
		case d.stacks[h] != nil:
			drawBlast(s, centre(h).shifted(24, 4), 11)
		case d.markers[h] != nil:
			drawBlast(s, centre(h).shifted(0, 23), 11)
		default:
			drawBlast(s, centre(h).plus(counterOffset), 19)
		}
	}
}

func drawBlast(s surface, at point, size float32) {
	s.fill(blastInk, star(at, 8, size, size*0.6))
	s.fill(blastFill, star(at, 8, size*0.72, size*0.42))
}
