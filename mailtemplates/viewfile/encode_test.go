package viewfile

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/terrain"
)

func readMap(t *testing.T, text string) *terrain.Map {
	t.Helper()
	f, err := component.Parse("map.txt", strings.ReplaceAll(text, "]\n", "]\nsource stand-in a test\n"))
	if err != nil {
		t.Fatal(err)
	}
	m, err := terrain.Read(f)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestHeightsAndRampsBelongToOneHex(t *testing.T) {
	m := readMap(t, "[grid]\nsize 1 2\n[legend]\n. clear\n[terrain]\n01 .\n02 .\n[heights]\n01 2\n02 0\n"+
		"[escarpments]\n0101-0102\n[ditches]\n0101-0102\n[embankments]\n0101-0102\n[barriers]\n0101-0102\n[ramps]\n0102-0101\n")
	shared := []string{"escarpment", "ditch", "embankment", "barrier"}
	want := []Hex{
		{Hex: "0101", Terrain: "clear", Height: 2, Sides: []Hexside{{Side: "down", To: new("0102"), Features: shared}}},
		{Hex: "0102", Terrain: "clear", Sides: []Hexside{{Side: "up", To: new("0101"), Features: append(shared, "ramp")}}},
	}
	if diff := cmp.Diff(want, ground(engine.Sheet{Map: m}).Hexes); diff != "" {
		t.Error(diff)
	}
}

func TestACounterHasAGroupOnlyIfItsGameGivesOne(t *testing.T) {
	for ending, c := range map[string]engine.Counter{
		`"notes":[]}`: {Name: "A"},
		`"notes":[],"group":"1A","unlisted":true}`: {Name: "A", Group: "1A", Unlisted: true},
	} {
		if got, err := json.Marshal(counter(c)); err != nil || !strings.HasSuffix(string(got), ending) {
			t.Errorf("got %s and %v, want the ending %s", got, err, ending)
		}
	}
}

func TestBothHexesListALake(t *testing.T) {
	m := readMap(t, "[grid]\nsize 1 3\n[legend]\nh hill-town\nc city\n~ sea\n[terrain]\n01 h\n02 c\n03 ~\n[lakes]\n0101-0102\n")
	want := []Hex{
		{Hex: "0101", Terrain: "hill-town", Sides: []Hexside{{Side: "down", To: new("0102"), Features: []string{"lake"}}}},
		{Hex: "0102", Terrain: "city", Sides: []Hexside{{Side: "up", To: new("0101"), Features: []string{"lake"}}}},
		{Hex: "0103", Terrain: "sea"},
	}
	if diff := cmp.Diff(want, ground(engine.Sheet{Map: m}).Hexes); diff != "" {
		t.Error(diff)
	}
}
