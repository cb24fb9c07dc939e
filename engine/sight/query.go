package sight

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

// Verb declares the query `sight`. more ends its help.
func Verb(more string, examples ...string) orders.Verb {
	return orders.Verb{
		Forms: []string{"sight HEX [HEX]"}, Role: orders.Query, Examples: examples,
		Help: "Lists every hex that can be seen from a hex, or with two says whether the line between them is clear" + more,
	}
}

// Survey answers `sight` for one hex, which place describes.
func Survey(grid hex.Grid, from hex.Hex, place string, sees func(hex.Hex) bool) (a engine.Advice) {
	var inView []hex.Hex
	for i := range grid.Size() {
		if h := grid.Hex(i); h != from && sees(h) {
			inView = append(inView, h)
		}
	}
	if inView == nil {
		a.Say("From %s no other hex can be seen.", place)
	} else {
		a.Say("From %s, %s can be seen: %s.", place, orders.Counted(len(inView), "hex"), hex.Runs(inView))
	}
	return a
}
