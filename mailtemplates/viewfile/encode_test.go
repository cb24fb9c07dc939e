package viewfile

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/terrain"
)

func TestBothHexesListALake(t *testing.T) {
	const shore = "[grid]\nsize 1 3\n[legend]\nh hill-town\nc city\n~ sea\n[terrain]\n01 h\n02 c\n03 ~\n[lakes]\n0101-0102\n"
	f, err := component.Parse("map.txt", strings.ReplaceAll(shore, "]\n", "]\nsource stand-in a test\n"))
	if err != nil {
		t.Fatal(err)
	}
	m, err := terrain.Read(f)
	if err != nil {
		t.Fatal(err)
	}
	want := []Hex{
		{Hex: "0101", Terrain: "hill-town", Sides: []Hexside{{Side: "down", To: new("0102"), Features: []string{"lake"}}}},
		{Hex: "0102", Terrain: "city", Sides: []Hexside{{Side: "up", To: new("0101"), Features: []string{"lake"}}}},
		{Hex: "0103", Terrain: "sea"},
	}
	if diff := cmp.Diff(want, ground(engine.Sheet{Map: m}).Hexes); diff != "" {
		t.Error(diff)
	}
}
