package hexmap

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
)

// areasByHex gives each hex the first of the areas that hold it.
func areasByHex(sheet engine.Sheet) map[hex.Hex]*engine.Area {
	areas := map[hex.Hex]*engine.Area{}
	for i, area := range slices.Backward(sheet.Areas) {
		for _, h := range area.Hexes {
			areas[h] = &sheet.Areas[i]
		}
	}
	return areas
}

// area writes the mark of a hex's area after its number, or on the line below if a flag
// is there. It is plain, since a colour for so many marks would swell the HTML.
func (d *drawing) area(p pen, h hex.Hex) {
	a := d.areas[h]
	if a == nil {
		return
	}
	x, y := flagX, numberLine
	if !p.canvas.blank(p.x+x, p.y+y) {
		x, y = heightX, groundLine
		if d.sheet.Map.Height(h) > 0 {
			x = 1
		}
	}
	p.put(x, y, Plain, string(a.Mark))
	d.shown.areas[a] = cmp.Or(d.shown.areas[a], h)
}

// areaSymbols explains the areas that have been drawn.
func (d *drawing) areaSymbols() []Symbol {
	var symbols []Symbol
	for i, a := range d.sheet.Areas {
		if example, drawn := d.shown.areas[&d.sheet.Areas[i]]; drawn {
			symbols = append(symbols, Symbol{string(a.Mark), fmt.Sprintf("beside a hex number (as %s%c): %s", example, a.Mark, a.Meaning)})
		}
	}
	return symbols
}
