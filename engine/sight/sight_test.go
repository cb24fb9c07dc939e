package sight_test

import (
	"math/rand/v2"
	"testing"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/sight"
)

var grid = hex.Grid{Columns: 12, Rows: 12}

func TestOnlyWhatRisesAboveTheLineBlocksIt(t *testing.T) {
	// Down one column, the line climbs a level in every two hexes.
	line := sight.Line{From: hex.At(1, 1), To: hex.At(1, 9), ToLevel: 4}
	for _, c := range []struct {
		row, top, leeway int
		blocks           bool
	}{
		{5, 2, 0, false}, {5, 3, 0, true}, {4, 2, 0, true}, {4, 2, sight.Parts/2 - 1, true}, {4, 2, sight.Parts / 2, false}, {1, 9, 0, false}, {9, 9, 0, false},
	} {
		line.Leeway = c.leeway
		got := line.Obstacle(grid, func(h hex.Hex) int { return map[hex.Hex]int{hex.At(1, c.row): c.top}[h] })
		if blocks := got == hex.At(1, c.row); blocks != c.blocks {
			t.Errorf("%+v: the obstacle is %s", c, got)
		}
	}
}

func TestALineIsTheSameFromBothEnds(t *testing.T) {
	random, open := rand.New(rand.NewPCG(1, 1)), 0
	tops := make([]int, grid.Size())
	for i := range tops {
		tops[i] = random.IntN(4)
	}
	top := func(h hex.Hex) int { return tops[grid.Index(h)] }
	const tries = 2000
	for range tries {
		a, b := grid.Hex(random.IntN(grid.Size())), grid.Hex(random.IntN(grid.Size()))
		there := sight.Line{From: a, To: b, FromLevel: top(a) + 1, ToLevel: top(b)}.Obstacle(grid, top)
		back := sight.Line{From: b, To: a, FromLevel: top(b), ToLevel: top(a) + 1}.Obstacle(grid, top)
		if (there == hex.None) != (back == hex.None) {
			t.Fatalf("between %s and %s the obstacles are %s and %s", a, b, there, back)
		} else if there == hex.None {
			open++
		}
	}
	if open < tries/10 || open > tries*9/10 {
		t.Errorf("%d of %d lines were open", open, tries)
	}
}

func TestAMemoTracesEachLineOnce(t *testing.T) {
	memo, traced := sight.NewMemo(grid), 0
	for range 2 {
		for i := range grid.Size() {
			if got := memo.Open(hex.At(3, 3), grid.Hex(i), func() bool { traced++; return i%3 == 0 }); got != (i%3 == 0) {
				t.Fatalf("the line to %s is open: %v", grid.Hex(i), got)
			}
		}
	}
	if traced != grid.Size() {
		t.Errorf("%d lines were traced for %d hexes", traced, grid.Size())
	}
}
