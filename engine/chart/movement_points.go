// Package chart reads the charts that games on a differential table share: combat
// results by column and die, and the cost and cover of each kind of ground. It does
// not know what a result does.
package chart

import (
	"fmt"
	"strconv"

	"github.com/umpire/umpire/engine/component"
)

// MP is movement points, counted in quarters.
type MP int

// WholeMP is one movement point.
const WholeMP MP = 4

const halfMP = WholeMP / 2

// MostCost is the highest cost, in whole points, that a chart may give.
const MostCost = 30

func (m MP) String() string {
	return strconv.Itoa(int(m/WholeMP)) + [WholeMP]string{"", ".25", ".5", ".75"}[m%WholeMP]
}

// MarshalJSON writes the points in halves, which is how games are stored.
func (m MP) MarshalJSON() ([]byte, error) { return []byte((2 * m).String()), nil }

// UnmarshalJSON reads what MarshalJSON wrote.
func (m *MP) UnmarshalJSON(text []byte) error {
	halves, err := strconv.ParseFloat(string(text), 64)
	if err != nil || halves < 0 {
		return fmt.Errorf("%s is not a number of movement points", text)
	}
	*m = MP(halves * float64(halfMP))
	return nil
}

// ReadMP reads field i of a row as a movement cost: 1/4, 1/2 or a whole number.
func ReadMP(row component.Row, i int) (MP, error) {
	if i < len(row.Fields) {
		if cost, ok := map[string]MP{"1/4": halfMP / 2, "1/2": halfMP}[row.Fields[i]]; ok {
			return cost, nil
		}
	}
	points, err := row.Int(i, 1, MostCost)
	if err != nil {
		return 0, fmt.Errorf("%w, 1/2 or 1/4", err)
	}
	return MP(points) * WholeMP, nil
}
