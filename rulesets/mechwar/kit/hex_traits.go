package kit

import (
	"strings"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
)

// hexTrait reads a hex of a grid, or returns hex.None.
func hexTrait(t *component.Traits, key string, grid hex.Grid) hex.Hex {
	value, given := t.Take(key)
	if !given {
		return hex.None
	}
	h, err := t.Row.Hex(value, grid)
	t.Fail(err)
	return h
}

// hexesTrait reads some hexes with commas between, or returns nil.
func hexesTrait(t *component.Traits, key string, grid hex.Grid) (hexes []hex.Hex) {
	value, given := t.Take(key)
	if !given {
		return nil
	}
	for word := range strings.SplitSeq(value, ",") {
		h, err := t.Row.Hex(word, grid)
		t.Fail(err)
		hexes = append(hexes, h)
	}
	return hexes
}
