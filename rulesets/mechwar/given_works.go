package mechwar

import (
	"slices"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/rulesets/mechwar/kit"
)

// layGivenWorks puts on a new board those that the scenario fixes.
func (b *Board) layGivenWorks() {
	for _, m := range b.Works.Minefields {
		b.Mines = append(b.Mines, Minefield{Side: m.Side.Index, Hex: m.Hex, Kind: m.Kind})
	}
	for _, c := range b.Works.Crossings {
		span := Span{Banks: c.Banks, Class: c.Class, Ferry: c.Ferry != nil}
		if span.Ferry {
			span.Side = c.Ferry.Index
		}
		if c.Charged != nil {
			span.Charges[c.Charged.Index] = true // [29.52]
		}
		b.Spans = append(b.Spans, span)
	}
	for _, h := range b.Works.Cleared {
		b.Gaps = append(b.Gaps, Gap{Hex: h})
	}
}

// hasMinefield counts those of the scenario too, which a seat's copy lacks until their side has set up.
func (b *Board) hasMinefield(h hex.Hex) bool {
	_, found := b.minesIn(h)
	return found || b.isGivenMinefield(h)
}

func (b *Board) isGivenMinefield(h hex.Hex) bool {
	return slices.ContainsFunc(b.Works.Minefields, func(given kit.Minefield) bool { return given.Hex == h })
}
