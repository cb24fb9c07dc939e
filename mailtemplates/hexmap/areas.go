package hexmap

import (
	"cmp"
	"fmt"

	"github.com/umpire/umpire/engine/hex"
)

// area writes the mark of a hex's area after its number, or on the line below if a flag
// is there. It is plain, since a colour for so many marks would swell the HTML.
func (d *drawing) area(p pen, h hex.Hex) {
	a := d.at(h).area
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
