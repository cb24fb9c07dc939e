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
func (g Grid) Index(h Hex) int { return int(h) - int(uint32(uint16(h))/100)*(100-g.Rows) - g.Rows - 1 }

// Around returns the index of the neighbour on each side of a hex of the grid, or
// -1 where that is off the grid. It is much quicker than asking side by side.
func (g Grid) Around(h Hex) [Directions]int {
	column, row := h.Column(), h.Row()
	i := (column-1)*g.Rows + row - 1
	raised := column & 1
	right, left := i+g.Rows-raised, i-g.Rows-raised
	around := [Directions]int{i - 1, right, right + 1, i + 1, left + 1, left}
	if column == 1 || column == g.Columns || row == 1 || row == g.Rows {
		for side := range Directions {
			if !g.Contains(h.Neighbor(side)) {
				around[side] = -1
			}
		}
	}
	return around
}

// Neighbors returns the hexes of the grid that touch one.
func (g Grid) Neighbors(h Hex) []Hex {
	neighbors := make([]Hex, 0, Directions)
	for side := range Directions {
		if next := h.Neighbor(side); g.Contains(next) {
			neighbors = append(neighbors, next)
		}
	}
	return neighbors
}

// Hex is the inverse of Index.
func (g Grid) Hex(index int) Hex { return At(index/g.Rows+1, index%g.Rows+1) }

// Last returns the hex with the highest number.
func (g Grid) Last() Hex { return At(g.Columns, g.Rows) }

// OnEdge reports whether a hex of the grid is in its first or last column or row.
func (g Grid) OnEdge(h Hex) bool {
	return h.Column() == 1 || h.Column() == g.Columns || h.Row() == 1 || h.Row() == g.Rows
}

// Edge returns the hexes on the edge of the grid, clockwise from 0101.
func (g Grid) Edge() []Hex {
	var edge []Hex
	for column := 1; column <= g.Columns; column++ {
		edge = append(edge, At(column, 1))
	}
	for row := 2; row <= g.Rows; row++ {
		edge = append(edge, At(g.Columns, row))
	}
	if g.Columns == 1 || g.Rows == 1 {
		return edge
	}
	for column := g.Columns - 1; column >= 1; column-- {
		edge = append(edge, At(column, g.Rows))
	}
	for row := g.Rows - 1; row > 1; row-- {
		edge = append(edge, At(1, row))
	}
	return edge
}
