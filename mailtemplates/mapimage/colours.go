package mapimage

import (
	"image/color"
	"slices"

	"github.com/umpire/umpire/engine"
)

func rgb(n uint32) color.RGBA { return color.RGBA{uint8(n >> 16), uint8(n >> 8), uint8(n), 255} }

func blend(under, over color.RGBA, percent int) color.RGBA {
	alpha := uint8(percent * 255 / 100)
	return color.RGBA{mix(under.R, over.R, alpha), mix(under.G, over.G, alpha), mix(under.B, over.B, alpha), 255}
}

var (
	paper, white, black = rgb(0xfbf9f1), rgb(0xffffff), rgb(0x161616)
	gridInk, numberInk  = rgb(0x9a9580), rgb(0x5c5847)
	contourInk          = rgb(0x9c6b32)
	riverInk, riverFill = rgb(0x2f6fae), rgb(0x79b6e6)
	roadInk, roadFill   = rgb(0x4d3620), rgb(0xfff7dc)
	blastInk, blastFill = rgb(0x8f1010), rgb(0xffe02e)
	markerFill          = rgb(0xfffbc8)
	// areaInks tell areas apart, as their letters do.
	areaInks = []color.RGBA{rgb(0x9b1f7a), rgb(0x00665a), rgb(0x4a3fb5), rgb(0x555555)}
)

// livery is the colours of one side's counters. No two faces are as light as each other, so
// they differ to any eye. The arrows are dark enough for any ground.
type livery struct{ face, ink, arrow color.RGBA }

var liveries = []livery{
	engine.Blue - 1:  {rgb(0x14508f), white, rgb(0x14508f)},
	engine.Red - 1:   {rgb(0xf2904f), black, rgb(0xd1490a)},
	engine.White - 1: {rgb(0xf4f4ee), black, rgb(0x6a6a6a)},
	engine.Black - 1: {rgb(0x262626), rgb(0xffe9a0), black},
}

// liveryOf returns that of a sheet's side: the one that it asks for, or else the first that is free.
func liveryOf(sheet engine.Sheet, side int) livery {
	if side < len(sheet.Sides) && sheet.Sides[side].Colour != 0 {
		return liveries[int(sheet.Sides[side].Colour-1)%len(liveries)]
	}
	var free []livery
	for i, l := range liveries {
		if !slices.ContainsFunc(sheet.Sides, func(s engine.Side) bool { return s.Colour == engine.Colour(i+1) }) {
			free = append(free, l)
		}
	}
	place := 0
	for _, s := range sheet.Sides[:min(side, len(sheet.Sides))] {
		if s.Colour == 0 {
			place++
		}
	}
	return append(free, liveries...)[place%len(liveries)]
}

// Colours returns those of a side's counters, as #rrggbb.
func Colours(sheet engine.Sheet, side int) (face, ink string) {
	l := liveryOf(sheet, side)
	return code(l.face), code(l.ink)
}

// overlayColours lists those of all that goes on the ground, the paper first, with the shades at their edges.
func overlayColours() []color.RGBA {
	colours := slices.Concat([]color.RGBA{paper, white, black, blastInk, blastFill, markerFill, numberInk}, areaInks)
	ramp := func(from, to color.RGBA) {
		colours = append(colours, from, blend(from, to, 25), blend(from, to, 50), blend(from, to, 75))
	}
	ramp(white, black)
	ramp(blastFill, blastInk)
	for _, l := range liveries {
		ramp(l.face, l.ink)
		ramp(l.arrow, white)
		colours = append(colours, l.ink, blend(l.face, l.ink, 18))
	}
	for _, ink := range areaInks {
		colours = append(colours, blend(ink, paper, 50))
	}
	return colours
}
