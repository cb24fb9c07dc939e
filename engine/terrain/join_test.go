package terrain_test

import (
	"slices"
	"testing"

	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/story"
	"github.com/umpire/umpire/engine/terrain"
)

func TestSheetsAreJoinedEitherWayUp(t *testing.T) {
	west := story.Map(t, "size 4 3\nwoods 0101\nroad 0302 0402")
	east := story.Map(t, "size 4 3\ntown 0101\nheight 2 0101\nplace 0101 Corner\nregion corner 0101\nbridge 0201-0202 Ford\nroad 0302 0402")
	m, err := terrain.Join(terrain.Sheet{Map: west}, terrain.Sheet{Map: east, Turned: true})
	if err != nil {
		t.Fatal(err)
	}
	corner := hex.At(8, 3)
	for what, holds := range map[string]bool{
		"the size":             m.Last() == corner,
		"the ground":           m.Kind(hex.At(1, 1)) == "woods" && m.Kind(corner) == "town" && m.Kind(hex.At(5, 1)) == "clear",
		"the heights":          m.Height(corner) == 2 && m.Height(hex.At(1, 1)) == 0,
		"the names":            m.Place(corner) == "Corner" && slices.Equal(m.Region("corner").Hexes(), []hex.Hex{corner}),
		"the bridge":           m.Bridges[0].Entrance == hex.At(7, 3) && m.Has(hex.At(7, 3), hex.Up, terrain.Bridged) && m.Has(hex.At(7, 2), hex.Down, terrain.River),
		"the road at the seam": m.Has(hex.At(4, 2), hex.UpRight, terrain.Road) && m.Has(hex.At(5, 2), hex.DownLeft, terrain.Road) && !m.Has(hex.At(4, 2), hex.DownRight, terrain.Road),
	} {
		if !holds {
			t.Errorf("%s is wrong", what)
		}
	}
	if _, err := terrain.Join(terrain.Sheet{Map: west}, terrain.Sheet{Map: story.Map(t, "size 4 4")}); err == nil {
		t.Error("sheets of different depth were joined")
	}
}
