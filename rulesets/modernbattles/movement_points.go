package modernbattles

import "github.com/umpire/umpire/engine/chart"

// MP is movement points, counted in quarters.
type MP = chart.MP

// WholeMP is one movement point.
const WholeMP = chart.WholeMP

const halfMP = WholeMP / 2
