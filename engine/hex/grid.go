package hex

// Grid is a rectangle of hexes whose first is 0101.
type Grid struct {
	Columns, Rows int
}

// Size returns the number of hexes.
func (g Grid) Size() int { return g.Columns * g.Rows }

// Contains reports whether a hex is on the grid.
func (g Grid) Contains(h Hex) bool {
	column, row := h.Column(), h.Row()
	return column >= 1 && column <= g.Columns && row >= 1 && row <= g.Rows
}

// Index numbers the hexes of the grid from 0, for tables with an entry for
// each. The hex must be on the grid.
func (g Grid) Index(h Hex) int { return (h.Column()-1)*g.Rows + h.Row() - 1 }

// Hex is the inverse of Index.
func (g Grid) Hex(index int) Hex { return At(index/g.Rows+1, index%g.Rows+1) }

// Last returns the hex with the highest number.
func (g Grid) Last() Hex { return At(g.Columns, g.Rows) }
