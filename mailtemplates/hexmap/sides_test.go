package hexmap

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
)

const ridge = `[grid]
size 3 2
[legend]
. clear
2 rough-2
c canal
B bar-lev
[terrain]
01 cB2
02 c..
[heights]
01 003
02 010
[roads]
0202 0302
[escarpments]
0101-0201 0102-0201
[ramps]
0201-0101 0201-0102 0301-0302
[ditches]
0201-0301
[embankments]
0201-0202
[barriers]
0102-0202
`

func TestDrawsHeightsAndObstacles(t *testing.T) {
	sheet := engine.Sheet{
		Map: readMap(t, ridge), Sides: sides,
		Key:   map[string]string{"height": "20 m", "escarpment": "no vehicles", "ditch": "mined", "embankment": "cover", "barrier": "shut", "ramp": "defilade"},
		Areas: []engine.Area{{Hexes: []hex.Hex{301}, Mark: 'z', Meaning: "the zone"}},
	}
	p := Draw(sheet, Matters(sheet, nil), []engine.Event{{Kind: engine.Attacked, Hexes: []hex.Hex{301}}})
	want := `
  _____         _____
 /0101 \       /0301!\
/ ~-~-~ \_____/z^ ^ ^3\
\       $0201 V       /
 \_____( BLEV  Vuuuuu/
 /0102 $       /0302 \
/ ~-~-~ (+++++/       \
\       X0202 \ ###   /
 \_____X      1#_____/
       \   ### /
        \_____/`
	if got := "\n" + p.Strips[0].Text; got != want {
		t.Errorf("drew%s\nwant%s", got, want)
	}
	for _, symbol := range []Symbol{
		{"1", "height, to the right of the ground (as in 0202), and 0 where none is shown: 20 m"},
		{"$", "escarpment (as between 0101 and 0201): no vehicles"},
		{"V", "ditch (as between 0201 and 0301): mined"},
		{"+", "embankment (as between 0201 and 0202): cover"},
		{"X", "barrier (as between 0102 and 0202): shut"},
		{"( ) n u", "ramp, bulging out of its hex (as from 0201 toward 0101): defilade"},
	} {
		if !slices.Contains(p.Legend, symbol) {
			t.Errorf("the legend lacks %q: %q", symbol, p.Legend)
		}
	}
}

func TestAnonymousCountersAreOnlyCounted(t *testing.T) {
	unknown := func(h hex.Hex) engine.Counter {
		return engine.Counter{Seat: "blue", Name: "?", FaceDown: true, Unlisted: true, Hex: h}
	}
	sheet := engine.Sheet{Map: readMap(t, "[grid]\nsize 3 2\n[legend]\n. clear\n[terrain]\n01 ...\n02 ...\n"), Sides: sides, Counters: []engine.Counter{
		unknown(101), unknown(201), unknown(201), unknown(201),
		unknown(301), {Seat: "blue", Label: "2B1", Values: "3 T55", Hex: 301}, unknown(301),
		{Seat: "red", Label: "1A2", Values: "2 Cent", Hex: 102},
		{Seat: "red", Label: "5AI1", Values: "3 BRDM2", Hex: 302},
	}}
	p := Draw(sheet, Matters(sheet, nil), nil)
	want := `
  _____         _____
 /0101 \       /0301 \
/       \_____/       \
\  B?   /0201 \ B:(3) /
 \_____/       \_____/
 /0102 \ B?x3  /0302 \
/       \_____/       \
\ R:1A2 /0202 \R:5AI1 /
 \2Cent/       \_____/
       \       /
        \_____/`
	if got := "\n" + p.Strips[0].Text; got != want {
		t.Errorf("drew%s\nwant%s", got, want)
	}
	if diff := cmp.Diff([]Contents{{301, []string{"B?x2", "B:2B1 3 T55"}}, {302, []string{"R:5AI1 3 BRDM2"}}}, p.Strips[0].Crowded); diff != "" {
		t.Error(diff)
	}
	if !slices.Contains(p.Legend, Symbol{"B?", "a face-down unit"}) || !slices.Contains(p.Legend, Symbol{"B?x3", "so many face-down units"}) {
		t.Errorf("the legend is %q", p.Legend)
	}
}

func TestTacticalGroundIsToldByThePatternsEnds(t *testing.T) {
	seen := map[string]string{}
	for _, kind := range []string{
		"clear", "rough-1", "rough-2", "rough-3", "light-woods", "heavy-woods", "town", "canal", "lake", "fortification", "bar-lev", "trench", "prohibited",
	} {
		pattern := patterns[kind]
		if pattern == "" {
			t.Fatalf("%s has no pattern", kind)
		}
		ends := pattern[:2] + pattern[len(pattern)-2:]
		if other := seen[ends]; other != "" {
			t.Errorf("%s looks like %s where a road takes the middle", kind, other)
		}
		seen[ends] = kind
	}
}
