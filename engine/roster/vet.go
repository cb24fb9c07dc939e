package roster

import (
	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
)

// VetWords returns the first fault among the hexes and units of an order. A hex has only to be
// on the map, even where it stands for a unit, since who is in it may change before the order
// runs. The rules judge each name, unless name is nil.
func VetWords(rule string, grid hex.Grid, o orders.Order, name func(orders.Word) error) error {
	for _, w := range o.Words {
		var err error
		switch h, isHex := hex.Parse(w.Value); {
		case w.Slot != orders.Hex && w.Slot != orders.Unit:
		case isHex:
			err = OnMap(rule, grid, h)
		case name != nil:
			err = name(w)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// VetCondition refuses a condition that asks about a hex beyond a grid.
func VetCondition(rule string, grid hex.Grid, condition orders.Order) error {
	for _, w := range condition.Words {
		if h, isHex := hex.Parse(w.Value); isHex && w.Slot == orders.Hex && !grid.Contains(h) {
			return OnMap(rule, grid, h)
		}
	}
	return nil
}

// OnMap refuses the first of some hexes that lies beyond a grid, if any does.
func OnMap(rule string, grid hex.Grid, hexes ...hex.Hex) error {
	for _, h := range hexes {
		if !grid.Contains(h) {
			return engine.Refuse(rule, "%s is off the map", h).Try("Hexes run from 0101 to %s, column first.", grid.Last())
		}
	}
	return nil
}
