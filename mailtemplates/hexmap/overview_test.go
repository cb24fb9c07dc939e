package hexmap

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
)

func TestSeveralStripsComeWithAnOverview(t *testing.T) {
	sheet := engine.Sheet{Sides: sides, Map: readMap(t, "[grid]\nsize 24 2\n[legend]\n. clear\nt town\nw woods\n[terrain]\n01 .t"+strings.Repeat(".", 22)+
		"\n02 "+strings.Repeat(".", 23)+"w\n[rivers]\n0501-0502\n"),
		Counters: []engine.Counter{
			{Seat: "red", Label: "A", Hex: 102}, {Seat: "blue", Name: "?", Hex: 1201, FaceDown: true}, {Seat: "red", Label: "B", Hex: 2001}, {Seat: "blue", Label: "C", Hex: 2001},
		},
	}
	all := NewGround(sheet.Map)
	all.AddAll()
	want := &Overview{Lines: []string{
		"    0 0 0 0 0 0 0 0 0 1 1 1 1 1 1 1 1 1 1 2 2 2 2 2",
		"    1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 7 8 9 0 1 2 3 4",
		" 01 . # . . : . . . . . . b . . . . . . . * . . . .",
		" 02 R . . . . . . . . ! . . . . . . . . . . . . . &",
	}, Key: "One sign to a hex: R Red, b Blue face down, * several sides, ! combat, # built-up, & woods, : river."}
	if diff := cmp.Diff(want, Draw(sheet, all, []engine.Event{{Kind: engine.Attacked, Hexes: []hex.Hex{1002}}}).Overview); diff != "" {
		t.Error(diff)
	}
	one := NewGround(sheet.Map)
	if one.AddAround(102); Draw(sheet, one, nil).Overview != nil {
		t.Error("one strip has an overview")
	}
}

func TestFacingCoverAndSuppressionCanBeReadFromTheMap(t *testing.T) {
	sheet := engine.Sheet{Sides: sides, Map: readMap(t, valley), Counters: []engine.Counter{
		{Seat: "blue", Name: "?", Hex: 102, FaceDown: true, Facing: 9, Covered: true}, {Seat: "red", Label: "A", Values: "M1 x2", Hex: 301, Facing: 2, Hampered: true},
	}}
	p := Draw(sheet, Matters(sheet, nil), nil)
	if !strings.Contains(p.Strips[0].Text, `\_(W)_/`) || !slices.Equal(p.Strips[0].Crowded[0].Pieces, []string{"R:A M1 x2 ->NE!"}) {
		t.Errorf("the map is\n%s\n%v", p.Strips[0].Text, p.Strips[0].Crowded)
	}
	for _, sample := range []string{"(W)", "->NE", "!"} {
		if !slices.ContainsFunc(p.Legend, func(s Symbol) bool { return s.Sample == sample }) {
			t.Errorf("the legend lacks %s", sample)
		}
	}
}
