package modernbattles

import (
	"github.com/umpire/umpire/engine/chart"
	"github.com/umpire/umpire/engine/component"
)

// MP is movement points, counted in quarters.
type MP = chart.MP

// WholeMP is one movement point.
const WholeMP = chart.WholeMP

const halfMP = WholeMP / 2

// ReadMP reads field i of a row as a movement cost: 1/4, 1/2 or a whole number.
func ReadMP(row component.Row, i int) (MP, error) { return chart.ReadMP(row, i) }
