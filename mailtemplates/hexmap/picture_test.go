package hexmap

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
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

var sides = []engine.Side{{Seat: "red", Name: "Red", Letter: "R"}, {Seat: "blue", Name: "Blue", Letter: "B"}}

const valley = `[grid]
size 3 2
top east
[legend]
. clear
r rough
t town
w woods
[terrain]
01 .tr
02 r..
[roads]
0101 0201 0302
[trails]
0201 0202
[rivers]
0201-0302 0201-0301
[bridges]
0201-0302 Old Mill
[places]
0201 Ham
`

func TestDrawsAValley(t *testing.T) {
	sheet := engine.Sheet{
		Map: readMap(t, valley), Sides: sides, Key: map[string]string{"rough": "3 MP", "road": "1/2 MP", "woods": "2 MP"},
		Counters: []engine.Counter{
			{Seat: "red", Label: "1Mo", Values: "6-4-8", Hex: 102},
			{Seat: "blue", Label: "X7", FaceDown: true, Hex: 301},
			{Seat: "blue", Label: "A", Values: "1-2-8", Hex: 302},
			{Seat: "blue", Label: "B", Values: "2-2-8", Hex: 302},
			{Seat: "blue", Label: "C", Eliminated: true},
		},
		Markers: []engine.Marker{{Hex: 202, Label: "MINE", Meaning: "mines"}, {Hex: 301, Label: "MINE", Meaning: "mines"}},
	}
	p := Draw(sheet, Matters(sheet, nil), []engine.Event{{Kind: engine.Attacked, Hexes: []hex.Hex{302}}})
	want := `
  _____         _____
 /0101 \       /0301@\
/       \_____/ ^ ^ ^ \
\   ### /0201 ~ B?X7  /
 \_____##TOWN  ~_____/
 /0102 \  Ham  =0302!\
/ ^ ^ ^ \__*__##      \
\ R:1Mo /0202 \ B:(2) /
 \6-4-8/   *   \_____/
       \[MINE] /
        \_____/`
	strip := p.Strips[0]
	if got := "\n" + strip.Text; got != want {
		t.Errorf("drew%s\nwant%s", got, want)
	}
	for what, diff := range map[string]string{
		"compass": cmp.Diff("North is to the left, and east is up.", p.Compass),
		"partial": cmp.Diff(false, p.Partial),
		"places":  cmp.Diff([]string{"0201 Ham", "0201-0302 Old Mill bridge"}, strip.Places),
		"crowded": cmp.Diff([]Contents{{301, []string{"B?X7", "[MINE]"}}, {302, []string{"B:A 1-2-8", "B:B 2-2-8"}}}, strip.Crowded),
		"legend": cmp.Diff([]Symbol{
			{"R:1Mo", "a unit, by its side (Red) and label"},
			{"B:A", "a unit, by its side (Blue) and label"},
			{"6-4-8", "its values; where they do not fit, listed under the strip"},
			{"B?X7", "a face-down unit"},
			{"B:(2)", "a stack of so many units, listed under its strip"},
			{"[MINE]", "mines"},
			{"@", "after a hex number: a marker, listed under its strip"},
			{"!", "after a hex number: in a combat told above"},
			{"", "clear"}, {"^ ^ ^", "rough: 3 MP"}, {"TOWN", "town"},
			{"#####", "road (as from 0101 to 0201): 1/2 MP"}, {"*****", "trail (as from 0201 to 0202)"},
			{"~", "river (as between 0201 and 0301)"}, {"=", "bridge (as from 0201 to 0302)"},
		}, p.Legend),
	} {
		if diff != "" {
			t.Errorf("%s: %s", what, diff)
		}
	}
}

func TestAreasAreMarkedAndExplained(t *testing.T) {
	sheet := engine.Sheet{
		Map: readMap(t, valley+"[streams]\n0101-0102 0102-0202\n"), Sides: sides, Key: map[string]string{"stream": "+1 MP"},
		Counters: []engine.Counter{{Seat: "red", Label: "A", Hex: 301}},
		Areas: []engine.Area{
			{Hexes: []hex.Hex{101, 201, 301}, Mark: 'z', Label: "ZONE", Meaning: "the zone"},
			{Hexes: []hex.Hex{101, 102}, Mark: 'n', Meaning: "under flak"},
			{Hexes: []hex.Hex{909}, Mark: 'x', Meaning: "not in the picture"},
		},
	}
	p := Draw(sheet, Matters(engine.Sheet{Map: sheet.Map}, nil), []engine.Event{{Kind: engine.Attacked, Hexes: []hex.Hex{301}}})
	want := `
  _____         _____
 /0101z\       /0301!\
/       \_____/ ^ ^ ^z\
\ ZONE  /0201z~  R:A  /
 \:::::##TOWN  ~_____/
 /0102n\  Ham  =0302 \
/ ^ ^ ^ \__*__##      \
\       :0202 \ ###   /
 \_____:   *   \_____/
       \   *   /
        \_____/`
	if got := "\n" + p.Strips[0].Text; got != want {
		t.Errorf("drew%s\nwant%s", got, want)
	}
	for _, symbol := range []Symbol{
		{"z", "beside a hex number (as 0101z): the zone"},
		{"n", "beside a hex number (as 0102n): under flak"},
		{":", "stream (as between 0101 and 0102): +1 MP"},
	} {
		if !slices.Contains(p.Legend, symbol) {
			t.Errorf("the legend lacks %q: %q", symbol, p.Legend)
		}
	}
	if slices.ContainsFunc(p.Legend, func(s Symbol) bool { return s.Sample == "x" }) {
		t.Errorf("the legend explains an area that is not drawn: %q", p.Legend)
	}
}

func TestDrawsALakeAndAShore(t *testing.T) {
	const shore = "[grid]\nsize 2 2\n[legend]\nh hill-town\nc city\n~ sea\n[terrain]\n01 hc\n02 c~\n[lakes]\n0101-0102 0101-0201\n"
	sheet := engine.Sheet{Map: readMap(t, shore), Key: map[string]string{"lake": "no crossing"}}
	p := Draw(sheet, Matters(sheet, nil), nil)
	want := `
  _____
 /0101 \
/ ^TWN^ \_____
\       %0201 \
 \%%%%%% CITY  \
 /0102 \       /
/ CITY  \_____/
\       /0202 \
 \_____/ ~~~~~ \
       \       /
        \_____/`
	if got := "\n" + p.Strips[0].Text; got != want {
		t.Errorf("drew%s\nwant%s", got, want)
	}
	legend := []Symbol{{"^TWN^", "hill-town"}, {"CITY", "city"}, {"~~~~~", "sea"}, {"%", "lake (as between 0101 and 0201): no crossing"}}
	if diff := cmp.Diff(legend, p.Legend); diff != "" {
		t.Error(diff)
	}
}

func TestWhatDoesNotFitAHexIsListed(t *testing.T) {
	for name, counter := range map[string]engine.Counter{
		"long values":      {Label: "A", Values: "3-1-7/1-6", Hex: 102},
		"a trail below":    {Label: "A", Values: "1-1-1", Hex: 201},
		"a long label":     {Label: "Grenadiers", Values: "1-1-1", Hex: 102},
		"an accented name": {Label: "Zoë", Values: "1-1-1", Hex: 102},
	} {
		counter.Seat = "red"
		sheet := engine.Sheet{Map: readMap(t, valley), Sides: sides, Counters: []engine.Counter{counter}}
		strip := Draw(sheet, Matters(sheet, nil), nil).Strips[0]
		want := []Contents{{counter.Hex, []string{"R:" + counter.Label + " " + counter.Values}}}
		if diff := cmp.Diff(want, strip.Crowded); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

// randomSheet has every feature on every kind of side, under units too. Three
// of its kinds of ground have no pattern, and two of those start alike.
func randomSheet(t *testing.T, random *rand.Rand, units int) engine.Sheet {
	grid := hex.Grid{Columns: 2 + random.IntN(40), Rows: 2 + random.IntN(25)}
	var b strings.Builder
	fmt.Fprintf(&b, "[grid]\nsize %d %d\ntop north\n", grid.Columns, grid.Rows)
	b.WriteString("[legend]\na clear\nb mixed\nc broken\nd rough\ne mountain\nf town\ng woods\nh sand\ni desert\nj escarpment\nk escape\nl hill-town\nm city\n[terrain]\n")
	for row := range grid.Rows {
		fmt.Fprintf(&b, "%02d ", row+1)
		for range grid.Columns {
			b.WriteByte(byte('a' + random.IntN(13)))
		}
		b.WriteByte('\n')
	}
	var roads, trails, rivers, streams, lakes, bridges string
	for i := range grid.Size() {
		for _, side := range []hex.Direction{hex.UpRight, hex.DownRight, hex.Down} {
			h := grid.Hex(i)
			beyond := h.Neighbor(side)
			if !grid.Contains(beyond) {
				continue
			}
			switch random.IntN(8) {
			case 0:
				roads += fmt.Sprintf("%s %s\n", h, beyond)
			case 1:
				trails += fmt.Sprintf("%s %s\n", h, beyond)
			}
			if n := random.IntN(12); n < 2 {
				rivers += fmt.Sprintf("%s-%s\n", h, beyond)
				if n == 0 && !strings.Contains(bridges, h.String()+"-") {
					bridges += fmt.Sprintf("%s-%s B%d%d\n", h, beyond, i, side)
				}
			} else if n == 2 {
				streams += fmt.Sprintf("%s-%s\n", h, beyond)
			} else if n == 3 {
				lakes += fmt.Sprintf("%s-%s\n", h, beyond)
			}
		}
	}
	b.WriteString("[roads]\n" + roads + "[trails]\n" + trails + "[rivers]\n" + rivers + "[streams]\n" + streams + "[lakes]\n" + lakes + "[bridges]\n" + bridges)
	sheet := engine.Sheet{Map: readMap(t, b.String()), Sides: sides}
	for i := range units {
		sheet.Counters = append(sheet.Counters, engine.Counter{
			Seat: sides[i%2].Seat, Label: fmt.Sprintf("U%03d", i), Values: "1-2-8", Hex: grid.Hex(random.IntN(grid.Size())),
		})
	}
	return sheet
}

// printedHex reads one hex out of a strip's text as a player does: by finding
// its number and looking round it.
type printedHex struct {
	lines []string
	x, y  int
}

func find(strip Strip, h hex.Hex) (printedHex, bool) {
	lines := strings.Split(strip.Text, "\n")
	for y, line := range lines {
		if x := strings.Index(line, h.String()); x >= 0 {
			return printedHex{lines, x, y}, true
		}
	}
	return printedHex{}, false
}

func (p printedHex) at(x, y, n int) string {
	return fmt.Sprintf("%-80s", p.lines[p.y+y])[p.x+x : p.x+x+n]
}

func (p printedHex) side(d hex.Direction) string {
	return [...]string{
		hex.Up: p.at(0, -1, 5), hex.UpRight: p.at(5, 0, 1) + p.at(6, 1, 1), hex.DownRight: p.at(6, 2, 1) + p.at(5, 3, 1),
		hex.Down: p.at(0, 3, 5), hex.DownLeft: p.at(-2, 2, 1) + p.at(-1, 3, 1), hex.UpLeft: p.at(-1, 0, 1) + p.at(-2, 1, 1),
	}[d]
}

// ground looks the pattern up in the legend, allowing for a road through it.
func (p printedHex) ground(legend []Symbol) []string {
	var kinds []string
	printed := p.at(0, 1, 5)
	for _, s := range legend {
		if len(s.Sample) < 4 && s.Sample != "" {
			continue
		}
		sample := fmt.Sprintf("%-4s", s.Sample)
		split := strings.ContainsAny(printed, "#*") && printed[:2] == sample[:2] && printed[3:] == sample[len(sample)-2:]
		if split || strings.TrimSpace(printed) == s.Sample {
			kinds = append(kinds, s.Meaning)
		}
	}
	return kinds
}

func TestTheWholeMapCanBeReadBackFromTheText(t *testing.T) {
	for seed := range uint64(12) {
		sheet := randomSheet(t, rand.New(rand.NewPCG(seed, 0)), 60)
		m, all := sheet.Map, NewGround(sheet.Map)
		all.AddAll()
		picture := Draw(sheet, all, nil)
		read := map[hex.Hex]bool{}
		for _, strip := range picture.Strips {
			for h := range (frame{strip.First.Column(), strip.Last.Column(), strip.First.Row(), strip.Last.Row()}).hexes() {
				p, ok := find(strip, h)
				if !ok {
					t.Fatalf("seed %d: %s is not in\n%s", seed, h, strip.Text)
				}
				read[h] = true
				if got := p.ground(picture.Legend); !slices.Equal(got, []string{string(m.Kind(h))}) {
					t.Fatalf("seed %d: %s reads as %v, not %s", seed, h, got, m.Kind(h))
				}
				for side := range hex.Directions {
					for marks, feature := range map[string]terrain.Feature{"#": terrain.Road, "*": terrain.Trail, "~=": terrain.River, ":": terrain.Stream, "%": terrain.Lake, "=": terrain.Bridged} {
						if strings.ContainsAny(p.side(side), marks) != m.Has(h, side, feature) {
							t.Fatalf("seed %d: side %d of %s is drawn as %q, wrong about %s", seed, side, h, p.side(side), marks)
						}
					}
				}
				checkUnits(t, sheet, strip, h, p)
			}
		}
		if len(read) != m.Size() || picture.Partial {
			t.Errorf("seed %d: read %d hexes of %d", seed, len(read), m.Size())
		}
	}
}

func checkUnits(t *testing.T, sheet engine.Sheet, strip Strip, h hex.Hex, p printedHex) {
	t.Helper()
	shown := []string{strings.TrimSpace(p.at(-1, 2, 7)) + " " + p.side(hex.Down)}
	for _, c := range strip.Crowded {
		if c.Hex == h {
			shown = c.Pieces
		}
	}
	for _, c := range sheet.Counters {
		want := strings.ToUpper(string(c.Seat[:1])) + ":" + c.Label + " " + c.Values
		if slices.Contains(shown, want) != (c.Hex == h) {
			t.Fatalf("%s shows %q, and %s is in %s", h, shown, want, c.Hex)
		}
	}
}

func TestEveryUnitIsDrawnTogetherWithEachHexThatItTouches(t *testing.T) {
	for seed := range uint64(40) {
		sheet := randomSheet(t, rand.New(rand.NewPCG(seed, 1)), 1+int(seed))
		strips := Draw(sheet, Matters(sheet, nil), nil).Strips
		for _, c := range sheet.Counters {
			for side := range hex.Directions {
				beyond := c.Hex.Neighbor(side)
				together := slices.ContainsFunc(strips, func(s Strip) bool {
					return strings.Contains(s.Text, c.Hex.String()) && strings.Contains(s.Text, beyond.String())
				})
				if sheet.Map.Contains(beyond) && !together {
					t.Fatalf("seed %d: no strip has both %s and %s", seed, c.Hex, beyond)
				}
			}
		}
	}
}

func TestChoosesTheGround(t *testing.T) {
	text := "[grid]\nsize 40 30\ntop north\n[legend]\n. clear\n[terrain]\n"
	for row := range 30 {
		text += fmt.Sprintf("%02d %s\n", row+1, strings.Repeat(".", 40))
	}
	plain := readMap(t, text)
	around := func(h hex.Hex) *Ground {
		g := NewGround(plain)
		g.AddAround(h)
		return g
	}
	far := engine.Sheet{Map: plain, Counters: []engine.Counter{{Hex: 505}, {Hex: 525}}, Focus: []hex.Hex{3510}}
	chosen := far
	chosen.Ground = []hex.Hex{2015}
	for name, c := range map[string]struct {
		ground *Ground
		want   string
	}{
		"far empty ground is left out": {Matters(far, nil), "0104-1006 0124-1026 3110-4010"},
		"an event draws its ground in": {Matters(far, []engine.Event{{Hexes: []hex.Hex{3512}}}), "0104-1006 0124-1026 3110-4012"},
		"a sheet's own ground alone":   {Matters(chosen, []engine.Event{{Hexes: []hex.Hex{3512}}}), "1614-2516"},
		"round a hex":                  {around(2015), "1611-2519"},
		"round a corner":               {around(4030), "3122-4030"},
		"with nothing on it, all":      {Matters(engine.Sheet{Map: plain}, nil), "0101-1030 1001-1930 1901-2830 2801-3730 3101-4030"},
	} {
		var got []string
		for _, s := range Draw(far, c.ground, nil).Strips {
			got = append(got, s.First.String()+"-"+s.Last.String())
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: drew %s, want %s", name, got, c.want)
		}
	}
}
