package mapimage

import (
	"fmt"
	"html"
	"image/color"
	"math"
	"strconv"
	"strings"
)

// svg is a surface of SVG elements.
type svg struct{ strings.Builder }

func code(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func number(n float32) string { return strconv.FormatFloat(math.Round(float64(n)*2)/2, 'f', -1, 32) }

// path writes each point from the one before, so that shapes which are alike read alike, and compress.
func path(points []point) string {
	snap := func(p point) point {
		return point{float32(math.Round(float64(p.x)*2) / 2), float32(math.Round(float64(p.y)*2) / 2)}
	}
	words, last := make([]string, len(points)), point{}
	for i, p := range points {
		step := snap(p).minus(last)
		words[i], last = number(step.x)+" "+number(step.y), snap(p)
	}
	return "m" + strings.Join(words, " ")
}

func (s *svg) fill(c color.RGBA, shape []point) {
	fmt.Fprintf(s, `<path fill="%s" d="%s"/>`, code(c), path(shape))
}

func (s *svg) stroke(c color.RGBA, width float32, line ...point) {
	fmt.Fprintf(s, `<path stroke="%s" stroke-width="%s" d="%s"/>`, code(c), number(width), path(line))
}

func (s *svg) text(style lettering, at point, words string) {
	manner := [...]string{regular: ` font-weight="400"`, italic: ` font-style="italic"`}[style.font]
	if style.halo.A > 0 {
		manner += ` stroke="` + code(style.halo) + `" stroke-width="4"`
	}
	fmt.Fprintf(s, `<text x="%s" y="%s" font-size="%s" fill="%s"%s>%s</text>`, number(at.x), number(at.y), number(style.size), code(style.ink), manner, html.EscapeString(words))
}

// group returns the elements, scaled to pixels. Arial and its like are no wider than our own fonts.
func (s *svg) group(scale float32) string {
	return fmt.Sprintf(`<g transform="scale(%g)" fill="none" stroke-linecap="round" stroke-linejoin="round" paint-order="stroke" `+
		`font-family="Arial,Helvetica,'Liberation Sans',sans-serif" font-weight="700" text-anchor="middle">%s</g>`, scale, s.String())
}
