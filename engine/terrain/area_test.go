package terrain_test

import (
	"strings"
	"testing"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/terrain"
)

func TestAnAreaHoldsItsTermsAndPutsThemInWords(t *testing.T) {
	const source = "\nsource stand-in a test\n"
	file, err := component.Parse("map.txt", "[grid]"+source+"size 4 3\n[legend]"+source+". clear\n[terrain]"+source+
		"01 ....\n02 ....\n03 ....\n[regions]"+source+"far-bank 0401-0403\n[places]"+source+"0102 High Farm")
	if err != nil {
		t.Fatal(err)
	}
	m, err := terrain.Read(file)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ terms, hexes, words string }{
		{"0303 0101 0202", "0101 0202 0303", "in 0303, 0101 or 0202"},
		{"0302-0201", "0201 0202 0301 0302", "between 0302 and 0201"},
		{"0101+1 0303", "0101 0102 0201 0303", "in or next to 0101 or in 0303"},
		{"not 0402 far-bank", "0401 0403", `in the region "far bank", but not in 0402`},
		{"Far-Bank NOT 0402", "0401 0403", `in the region "far bank", but not in 0402`},
		{"0101+2 not 0101+1", "0103 0202 0301 0302", "within 2 hexes of 0101, but not in or next to 0101"},
	} {
		a, err := m.ReadArea(component.Row{}, strings.Fields(c.terms))
		if err != nil {
			t.Fatal(err)
		}
		if got := hex.Join(a.Hexes(), " "); got != c.hexes || a.Words != c.words {
			t.Errorf("%s is %s, %q; want %s, %q", c.terms, got, a.Words, c.hexes, c.words)
		}
	}
	for terms, want := range map[string]string{
		"101+1":                      "write 0101 if it has lost its leading zero",
		"0101-302":                   "write 0302 if it has lost its leading zero",
		"high-farm":                  "write its hex, 0102",
		strings.Repeat("0101 ", 101): "more than 100 terms",
	} {
		if _, err := m.ReadArea(component.Row{}, strings.Fields(terms)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s: got %v, want %q", terms, err, want)
		}
	}
}
