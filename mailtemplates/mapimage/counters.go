package mapimage

import (
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/engine"
)

// counterSize is the side of a counter that is alone. It sits low in its hex, and leaves the number clear.
const counterSize = 46

var counterOffset = point{0, 5}

// piece is a counter with its side's colours.
type piece struct {
	engine.Counter
	livery
}

// drawStack draws the counters of one hex. Two, or those of two sides, each get a corner. More are piled up under their number.
func drawStack(s surface, middle point, pieces []piece) {
	for _, p := range pieces {
		drawBearing(s, middle, p)
	}
	middle = middle.plus(counterOffset)
	piles := [][]piece{pieces}
	if other := slices.IndexFunc(pieces, func(p piece) bool { return p.Seat != pieces[0].Seat }); other > 0 {
		piles = [][]piece{pieces[:other], pieces[other:]}
	} else if len(pieces) == 2 && !pieces[1].FaceDown {
		piles = [][]piece{pieces[:1], pieces[1:]}
	}
	if len(piles) == 1 {
		drawPile(s, middle, 1, pieces)
		return
	}
	const share = 0.8
	drawPile(s, middle.shifted(16, 6), share, piles[1])
	drawPile(s, middle.shifted(-17, -4), share, piles[0])
}

func drawPile(s surface, at point, scale float32, pieces []piece) {
	for depth := min(len(pieces), 3) - 1; depth > 0; depth-- {
		drawBlank(s, at.shifted(3*float32(depth), 3*float32(depth)), scale, pieces[depth].livery)
	}
	drawCounter(s, at, scale, pieces[0])
	if len(pieces) > 1 {
		badge := at.shifted(counterSize/2*scale+2, -counterSize/2*scale+4)
		s.fill(black, disc(badge, 18))
		s.fill(white, disc(badge, 15))
		count := strconv.Itoa(len(pieces))
		s.text(lettering{font: bold, size: 12, ink: black}.fitted(count, 12), badge.shifted(0, 4), count)
	}
}

func drawBlank(s surface, at point, scale float32, l livery) {
	size := float32(2 * int(counterSize*scale/2))
	s.fill(black, box(at.shifted(0.5, 0.5), size+3, size+3))
	s.fill(l.face, box(at, size, size))
}

// drawCounter draws a face with its label, symbol and values, or a back.
func drawCounter(s surface, at point, scale float32, p piece) {
	drawBlank(s, at, scale, p.livery)
	write := func(words string, size, y float32) {
		s.text(lettering{font: bold, size: size * scale, ink: p.ink}.fitted(words, (counterSize-3)*scale), at.shifted(0, y*scale), words)
	}
	// Long values, such as a gun's, take two lines.
	first, second, long := strings.Cut(p.Values, "/")
	switch long = long && len(p.Values) > 7; {
	case p.FaceDown && p.Type == "":
		s.stroke(blend(p.face, p.ink, 50), 1.5, box(at, 37*scale, 37*scale)...)
		write(p.Label, 11, -8)
		write("?", 24, 9+2*float32(len(p.Label[:min(len(p.Label), 3)])))
	case long:
		write(p.Label, 10.5, -13.5)
		drawSymbol(s, at.shifted(0, -5.5*scale), 0.72*scale, p)
		write(first, 11.5, 10.5)
		write(second, 11.5, 21)
	default:
		write(p.Label, 12, -12)
		drawSymbol(s, at.shifted(0, -1*scale), scale, p)
		write(p.Values, 13.5, 20)
	}
	if p.Hampered {
		sign := at.shifted(-counterSize/2*scale, -2)
		s.fill(black, star(sign, 2, 10, 9))
		s.fill(blastFill, star(sign, 2, 8, 7))
		s.text(lettering{font: bold, size: 12, ink: black}, sign.shifted(0, 4), "!")
	}
}

// drawBearing shows at the rim of a hex which way a counter faces, and its cover as a bar on that side.
func drawBearing(s surface, middle point, p piece) {
	middle = middle.plus(counterOffset.times(0.5))
	hour := float32(p.Facing)
	if p.Covered {
		from, to := hour-1.4, hour+1.4
		if p.Facing == 0 {
			from, to = 1.2, 10.8
		}
		s.stroke(white, 7, arc(middle, 68, 66, from, to)...)
		s.stroke(p.arrow, 4.5, arc(middle, 68, 66, from, to)...)
	}
	if p.Facing != 0 {
		s.fill(white, []point{middle.bearing(hour, 46), middle.bearing(hour+0.85, 27), middle.bearing(hour-0.85, 27)})
		s.fill(p.arrow, []point{middle.bearing(hour, 43), middle.bearing(hour+0.62, 27), middle.bearing(hour-0.62, 27)})
	}
}
