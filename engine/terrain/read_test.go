package terrain

import (
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
)

const valley = `[grid]
size 3 2
top east
[legend]
. clear
r rough
[terrain]
01 ..r
02 r..
[roads]
0101 0201 0302
[rivers]
0201-0302 0201-0301
[lakes]
0102-0202
[bridges]
0201-0302 Old Mill
[places]
0102 High Farm
[regions]
west 0101-0102 0202
`

func read(text string) (*Map, error) {
	f, err := component.Parse("map.txt", strings.ReplaceAll(text, "]\n", "]\nsource stand-in a test\n"))
	if err != nil {
		return nil, err
	}
	return Read(f)
}

func TestReadsEverySection(t *testing.T) {
	m, err := read(valley)
	if err != nil {
		t.Fatal(err)
	}
	for what, ok := range map[string]bool{
		"ground":  m.Kind(301) == "rough" && m.Kind(102) == "rough" && m.Kind(202) == "clear",
		"compass": m.Top == "east",
		"road":    m.Has(101, hex.DownRight, Road) && m.Has(201, hex.UpLeft, Road) && !m.Has(101, hex.Down, Road|Trail),
		"river":   m.Has(301, hex.DownLeft, River) && !m.Has(301, hex.DownLeft, Bridged),
		"lake":    m.Has(202, hex.UpLeft, Lake) && m.Has(102, hex.DownRight, Lake) && !m.Passes(102, River|Stream),
		"bridge":  m.Has(302, hex.UpLeft, Bridged) && m.Bridges[0] == Bridge{"Old Mill", 201, 302},
		"place":   m.Place(102) == "High Farm",
		"region":  slices.Equal(m.Region("west").Hexes(), []hex.Hex{101, 102, 202}) && !m.Region("east").Contains(101),
	} {
		if !ok {
			t.Errorf("the %s was misread", what)
		}
	}
}

const relief = `[heights]
01 019
02 2 0 0
[escarpments]
0101-0102
[ditches]
0201-0202
[embankments]
0101-0201
[barriers]
0301-0302
[ramps]
0202-0302
[roads]
0201 0202
[bridges]
0202-0201 Culvert
`

func TestReadsRelief(t *testing.T) {
	flat, err := read(valley)
	if err != nil {
		t.Fatal(err)
	}
	m, err := read(valley + relief)
	if err != nil {
		t.Fatal(err)
	}
	blown := m.WithoutBridges([]hex.Hex{202})
	for what, ok := range map[string]bool{
		"flat map":      !flat.hasHeights() && flat.Height(301) == 0,
		"height":        m.hasHeights() && m.Height(101) == 0 && m.Height(301) == 9 && m.Height(102) == 2,
		"escarpment":    m.Has(101, hex.Down, Escarpment) && m.Has(102, hex.Up, Escarpment),
		"ditch":         m.Has(201, hex.Down, Ditch) && m.Has(201, hex.Down, Bridged) && !m.Has(201, hex.Down, River),
		"embankment":    m.Has(201, hex.UpLeft, Embankment),
		"barrier":       m.Has(302, hex.Up, Barrier),
		"ramp":          m.Has(202, hex.UpRight, Ramp) && !m.Passes(302, Ramp),
		"fallen bridge": blown.Has(201, hex.Down, Ditch) && !blown.Has(201, hex.Down, River|Road|Bridged),
	} {
		if !ok {
			t.Errorf("the %s was misread", what)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"size 3 2\n", "", "gives no size"},
		{"02 r..\n", "", "add row 02"},
		{"02 r..", "02 r.", "row 02 has 2 letters"},
		{"02 r..", "02 r.x", "hex 0302 has the letter 'x'"},
		{"0101 0201 0302", "0101 0302", "0101 and 0302 do not touch"},
		{"0102 High", "0109 High", "runs from 0101 to 0302"},
		{"0201-0302 Old", "0101-0102 Old", "no river runs between"},
		{"0101-0102 0202", "0101-0202", "must run down one column"},
		{"[roads]", "[roads north]", "line 13: this heading takes no name: write [roads]"},
		{"size 3 2", "size 3 2 2", `"2" is one value too many`},
		{"top east", "size 2 3", "line 4: line 3 gives `size` already"},
		{"02 r..", "02 r.г", `hex 0302 has the letter '\u0433'`},
		{"High Farm", "High Farm\n0102 Low Farm", "gives a name to 0102 already"},
		{"Old Mill", "Old Mill\n0302-0201 New Mill", "already a bridge between 0302 and 0201"},
		{"0101-0102 0202", "0101\n0102 0202", `"0102" stands where the region's name belongs`},
		{"0101 0201 0302", "101 201 302", "write 0101 if it has lost its leading zero"},
		{"[roads]", "[raods]", "unknown section [raods]"},
		{"[roads]", "[heights]\n01 000\n[roads]", "[heights] has 1 rows and the grid 2: add row 02"},
		{"[roads]", "[heights]\n01 00\n[roads]", "row 01 has 2 digits"},
		{"[roads]", "[heights]\n01 0x0\n[roads]", "hex 0201 has the height 'x'"},
	} {
		if _, err := read(strings.Replace(valley, c.old, c.new, 1)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %q: got %v, want %q", c.new, err, c.want)
		}
	}
}
