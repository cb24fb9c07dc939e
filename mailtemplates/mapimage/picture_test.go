package mapimage

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/story"
)

func sceneOf(t *testing.T, ground string) Scene {
	return Scene{Title: "A test", Sheet: engine.Sheet{
		Map:      story.Map(t, "size 15 9\n"+ground),
		Sides:    []engine.Side{{Seat: "blue", Name: "Blue"}, {Seat: "red", Name: "Red"}},
		Counters: []engine.Counter{{Seat: "blue", Label: "A", Type: "armor", Values: "4-3-8", Hex: 505}},
	}}
}

func decode(t *testing.T, p Picture) image.Image {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(p.PNG))
	if err != nil {
		t.Fatal(err)
	}
	return img
}

// changedHexes lists those in whose middle two pictures of a whole map differ.
func changedHexes(t *testing.T, one, other Scene) (hexes []hex.Hex) {
	t.Helper()
	a, b := decode(t, Draw(one)), decode(t, Draw(other))
	top := titleHeight * a.Bounds().Dx() / legendWidth
	for i := range one.Sheet.Map.Size() {
		h, same := one.Sheet.Map.Hex(i), true
		for y := -20; y <= 26; y++ {
			for x := -23; x <= 23; x++ {
				px, py := int(centre(h).x)+x, top+int(centre(h).y)+y
				same = same && distance(color.RGBAModel.Convert(a.At(px, py)).(color.RGBA), color.RGBAModel.Convert(b.At(px, py)).(color.RGBA)) < 2000
			}
		}
		if !same {
			hexes = append(hexes, h)
		}
	}
	slices.Sort(hexes)
	return hexes
}

func TestEachThingShowsInItsOwnHexesAlone(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*Scene)
		want   []hex.Hex
	}{
		"another place": {func(s *Scene) { s.Sheet.Counters[0].Hex = 1207 }, []hex.Hex{505, 1207}},
		"other values":  {func(s *Scene) { s.Sheet.Counters[0].Values = "4-8-8" }, []hex.Hex{505}},
		"another label": {func(s *Scene) { s.Sheet.Counters[0].Label = "B" }, []hex.Hex{505}},
		"another type":  {func(s *Scene) { s.Sheet.Counters[0].Type = "infantry" }, []hex.Hex{505}},
		"another side":  {func(s *Scene) { s.Sheet.Counters[0].Seat = "red" }, []hex.Hex{505}},
		"suppression":   {func(s *Scene) { s.Sheet.Counters[0].Hampered = true }, []hex.Hex{505}},
		"a loss":        {func(s *Scene) { s.Sheet.Counters[0].Eliminated = true }, []hex.Hex{505}},
		"a stack":       {func(s *Scene) { s.Sheet.Counters = slices.Repeat(s.Sheet.Counters, 3) }, []hex.Hex{505}},
		"a hidden enemy": {func(s *Scene) {
			s.Sheet.Counters = append(s.Sheet.Counters, engine.Counter{Seat: "red", Hex: 902, FaceDown: true})
		}, []hex.Hex{902}},
		"a marker":      {func(s *Scene) { s.Sheet.Markers = []engine.Marker{{Hex: 303, Label: "SAM"}} }, []hex.Hex{303}},
		"a move":        {func(s *Scene) { s.Events = []engine.Event{{Kind: engine.Moved, Hexes: []hex.Hex{802, 803, 804}}} }, []hex.Hex{802, 803, 804}},
		"a hidden move": {func(s *Scene) { s.Events = []engine.Event{{Kind: engine.Moved, Tracks: [][2]hex.Hex{{802, 804}}}} }, []hex.Hex{802, 803, 804}},
		"a combat":      {func(s *Scene) { s.Events = []engine.Event{{Kind: engine.Attacked, Hexes: []hex.Hex{808, 1108}}} }, []hex.Hex{808, 1108}},
		"a shot from a hex that was shelled": {func(s *Scene) {
			s.Events = []engine.Event{{Kind: engine.Attacked, Hexes: []hex.Hex{804}}, {Kind: engine.Fought, Hexes: []hex.Hex{802, 804}}}
		}, []hex.Hex{802, 803, 804}},
		"an attack on two hexes": {func(s *Scene) {
			s.Events = []engine.Event{{Kind: engine.Attacked, Hexes: []hex.Hex{802, 804}}, {Kind: engine.Fought, Hexes: []hex.Hex{802, 804}}}
		}, []hex.Hex{802, 804}},
		"a shot":         {func(s *Scene) { s.Events = []engine.Event{{Kind: engine.Fought, Hexes: []hex.Hex{802, 804}}} }, []hex.Hex{802, 803, 804}},
		"a mere note":    {func(s *Scene) { s.Events = []engine.Event{{Kind: engine.Noted, Hexes: []hex.Hex{802, 804}}} }, nil},
		"woods":          {func(s *Scene) { s.Sheet.Map = sceneOf(t, "woods 0707").Sheet.Map }, []hex.Hex{707}},
		"unknown ground": {func(s *Scene) { s.Sheet.Map = sceneOf(t, "lava 0707").Sheet.Map }, []hex.Hex{707}},
		"a road":         {func(s *Scene) { s.Sheet.Map = sceneOf(t, "road 0706 0707").Sheet.Map }, []hex.Hex{706, 707}},
	} {
		other := sceneOf(t, "")
		c.change(&other)
		if got := changedHexes(t, sceneOf(t, ""), other); !slices.Equal(got, c.want) {
			t.Errorf("%s changes %v, not %v", name, got, c.want)
		}
	}
}

// A map is known by its contents, so each difference must make another plate.
func TestEveryFeatureOfAMapIsDrawn(t *testing.T) {
	seen := map[string]string{}
	for _, line := range strings.Split("|height 1 0303|height 2 0303|place 0303 Aa|place 0303 Ab|trail 0303 0304|road 0303 0304|bridge 0303-0304 X|ramp 0303-0304|ramp 0304-0303", "|") {
		seen[string(Terrain(story.Map(t, "size 4 4\n"+line)).PNG)] += line + "|"
	}
	for _, b := range borders[:len(borders)-2] {
		seen[string(Terrain(story.Map(t, "size 4 4\n"+b.name+" 0303-0304")).PNG)] += b.name + "|"
	}
	for _, lines := range seen {
		if strings.Count(lines, "|") > 1 {
			t.Errorf("these look alike: %s", lines)
		}
	}
}

func TestAPictureHoldsTheGroundThatMatters(t *testing.T) {
	s := Scene{Sheet: engine.Sheet{Map: story.Map(t, "size 40 30")}}
	for _, c := range []struct {
		ground      []hex.Hex
		first, last hex.Hex
	}{
		{[]hex.Hex{2015}, 1311, 2719}, {[]hex.Hex{101}, 101, 1509}, {[]hex.Hex{4030}, 2622, 4030}, {[]hex.Hex{505, 3020, 9999}, 404, 3121},
	} {
		s.Ground = c.ground
		if p := Draw(s); p.First != c.first || p.Last != c.last || decode(t, p).Bounds().Dx() != p.Width {
			t.Errorf("for %v it shows %s to %s", c.ground, p.First, p.Last)
		}
	}
}

func TestPicturesDrawnAtOnceAreAlike(t *testing.T) {
	var group sync.WaitGroup
	files, s := make([][]byte, 4), sceneOf(t, "marsh 0101")
	for i := range files {
		group.Go(func() { files[i] = Draw(s).PNG })
	}
	if group.Wait(); len(slices.CompactFunc(files, bytes.Equal)) != 1 {
		t.Error("they differ")
	}
}

func TestTheShelfKeepsWhatWasUsedLast(t *testing.T) {
	var s shelf
	first := s.of(story.Map(t, "size 2 2"), wholeGrade)
	s.kept = append(s.kept, shelved{pixels: shelfPixels})
	if again := s.of(story.Map(t, "size 2 2"), wholeGrade); again != first || len(s.kept) != 1 {
		t.Errorf("the plate was drawn again, or %d are kept", len(s.kept))
	}
}

func TestTheOverlayIsWellFormedWhateverALabelSays(t *testing.T) {
	s := sceneOf(t, "")
	s.Sheet.Counters[0].Label = `<a&"`
	var group struct {
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal([]byte(Overlay(s)), &group); err != nil || !slices.Equal(group.Texts, []string{`<a&"`, "4-3-8"}) {
		t.Errorf("it has %q: %v", group.Texts, err)
	}
}

// contrast is that of the WCAG, which goes by lightness alone and so holds for any colour vision.
func contrast(x, y color.RGBA) float64 {
	light := func(c color.RGBA) (sum float64) {
		for i, part := range []uint8{c.R, c.G, c.B} {
			sum += []float64{0.2126, 0.7152, 0.0722}[i] * math.Pow((float64(part)/255+0.055)/1.055, 2.4)
		}
		return sum + 0.05
	}
	return max(light(x)/light(y), light(y)/light(x))
}

func TestNothingIsToldByHueAlone(t *testing.T) {
	for i, l := range liveries {
		if c := contrast(l.face, l.ink); c < 7 {
			t.Errorf("the print on colour %d has a contrast of %.1f", i+1, c)
		}
		for j, other := range liveries[:i] {
			if c := contrast(l.face, other.face); c < 1.8 {
				t.Errorf("colours %d and %d have a contrast of %.1f", j+1, i+1, c)
			}
		}
	}
	patterns := map[string]string{}
	for name, l := range looks {
		var drawn svg
		l.ink = black
		l.decorate(&drawn, point{})
		if other, taken := patterns[drawn.String()]; taken && contrast(l.base, looks[other].base) < 1.15 {
			t.Errorf("%s and %s have one pattern, and are as light as each other", name, other)
		}
		patterns[drawn.String()] = name
	}
}

func TestSidesGetTheColoursThatTheyAskForOrThoseThatAreLeft(t *testing.T) {
	sheet := engine.Sheet{Sides: []engine.Side{{}, {Colour: engine.Blue}, {}}}
	var got []string
	for side := range sheet.Sides {
		face, _ := Colours(sheet, side)
		got = append(got, face)
	}
	if want := fmt.Sprint([]string{code(liveries[engine.Red-1].face), code(liveries[engine.Blue-1].face), code(liveries[engine.White-1].face)}); fmt.Sprint(got) != want {
		t.Errorf("they are %v, not %v", got, want)
	}
}
