package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/terrain"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func testdata(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	must(t, err)
	return data
}

// facts lists a map's values with their sources.
func facts(t *testing.T, text string) (all []string) {
	t.Helper()
	file, err := component.Parse("map.txt", text)
	must(t, err)
	_, err = terrain.Read(file)
	must(t, err)
	for _, v := range terrain.Values(file) {
		all = append(all, strings.Join(strings.Fields(fmt.Sprint(v.Section, " ", v.Key, " ", v.Text, " (", v.Source, ")")), " "))
	}
	slices.Sort(all)
	return all
}

// valley has hexes of 80 by 70 pixels, so that the centre of 0101 is at 40, 35.
func valley(t testing.TB) *document {
	t.Helper()
	file, err := component.Parse("map.txt", string(testdata(t, "valley.txt")))
	must(t, err)
	files, err := Export(file, "map", []terrain.Kind{"woods", "marsh"}, func(terrain.Kind) image.Image { return image.NewNRGBA(image.Rect(0, 0, 80, 70)) })
	must(t, err)
	d := &document{}
	must(t, json.Unmarshal(files["map.tmj"], d))
	return d
}

func (d *document) layer(name string) *layer {
	return &d.Layers[slices.IndexFunc(d.Layers, func(l layer) bool { return l.Name == name })]
}

func (d *document) paint(name string, index int, id uint32) {
	ids, _ := tileIDs(*d.layer(name), d.Width*d.Height)
	ids[index] = id
	d.layer(name).Data, _ = json.Marshal(ids)
}

func (d *document) draw(name string, o object, xys ...float64) {
	for o.ID = 99; len(xys) > 0; xys = xys[2:] {
		o.Polyline = append(o.Polyline, pixel{xys[0], xys[1]})
	}
	d.layer(name).Objects = append(d.layer(name).Objects, o)
}

func (d *document) imported() (Map, error) {
	data, _ := json.Marshal(d)
	return Import("map.tmj", data, func(string) ([]byte, error) { return nil, fs.ErrNotExist })
}

func TestWaysOfSavingChangeNothing(t *testing.T) {
	packed := func(compression string, pack func(io.Writer) io.WriteCloser) func(*document) {
		return func(d *document) {
			l, out := d.layer("ground"), &bytes.Buffer{}
			ids, _ := tileIDs(*l, d.Width*d.Height)
			w := pack(out)
			must(t, binary.Write(w, binary.LittleEndian, ids))
			must(t, w.Close())
			l.Encoding, l.Compression = "base64", compression
			l.Data, _ = json.Marshal(out.Bytes())
		}
	}
	for name, change := range map[string]func(*document){
		"as exported": func(*document) {},
		"zlib":        packed("zlib", func(w io.Writer) io.WriteCloser { return zlib.NewWriter(w) }),
		"gzip":        packed("gzip", func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) }),
		"flipped":     func(d *document) { d.paint("ground", 0, 2|0xb0000000) },
		"moved together": func(d *document) {
			d.Layers = []layer{{Type: "group", Name: "all", OffsetX: 130, OffsetY: -45, Layers: d.Layers}}
		},
		"with notes": func(d *document) { d.Layers = append(d.Layers, layer{Type: "objectgroup", Name: "My notes"}) },
	} {
		d := valley(t)
		change(d)
		m, err := d.imported()
		must(t, err)
		if diff := cmp.Diff(facts(t, string(testdata(t, "valley.txt"))), facts(t, m.Text)); diff != "" || m.Doubts != nil {
			t.Errorf("%s: %v %s", name, m.Doubts, diff)
		}
	}
}

// Tiled 1.8.2 wrote these files from an export of valley.txt.
func TestFilesThatTiledSavedChangeNothing(t *testing.T) {
	for _, name := range []string{"base64.tmj", "external.tmj"} {
		m, err := Import(name, testdata(t, name), func(path string) ([]byte, error) { return os.ReadFile("testdata/" + path) })
		must(t, err)
		if diff := cmp.Diff(facts(t, string(testdata(t, "valley.txt"))), facts(t, m.Text)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestPaintingAndDrawingByHand(t *testing.T) {
	const drawn = " (stand-in drawn in Tiled, with no source given)"
	for name, c := range map[string]struct {
		change func(*document)
		want   []string
	}{
		"a printed hex loses its source": {func(d *document) { d.paint("ground", 9, 1) }, []string{"terrain 0402 clear (stand-in hills)"}},
		"a spare tile joins the legend": {func(d *document) { d.paint("ground", 1, 5) },
			[]string{"legend m marsh (stand-in hills)", "terrain 0201 marsh (stand-in hills)"}},
		"a height is rubbed out": {func(d *document) { d.paint("heights", 0, 0) }, []string{"heights 0101 0 (stand-in levels)"}},
		"a shaky road that runs off the map": {func(d *document) { d.draw("roads", object{X: 330, Y: 150}, 0, 20, 14, 40, 3, 190) },
			[]string{"roads 0602-0603 (stand-in ways)", "roads 0603-0604 (stand-in ways)"}},
		"a long stroke": {func(d *document) { d.draw("trails", object{}, 40, 35, 160, 105) },
			[]string{"trails 0101-0201 (stand-in ways)", "trails 0201-0302 (stand-in ways)"}},
		"a stream with a slip of the hand": {func(d *document) { d.draw("streams", object{}, 63, 68, 78, 33, 61, 72, 82, 108, 58, 141) },
			[]string{"streams 0102-0201" + drawn, "streams 0102-0202" + drawn}},
		"a turned ramp": {func(d *document) { d.draw("ramps", object{X: 40, Y: 35, Rotation: 90}, 0, 0, 50, 0) }, []string{"ramps 0101-0102 (printed 3)"}},
		"a box for a place, with its own source": {func(d *document) {
			d.draw("places", object{Name: "Old  Mill", X: 10, Y: 80, Width: 60, Height: 50, Properties: properties{{Name: "Source", Value: "printed my map"}}})
		}, []string{"places 0102 (printed my map)", "places 0102 name Old Mill (printed my map)"}},
	} {
		d := valley(t)
		c.change(d)
		m, err := d.imported()
		must(t, err)
		before := facts(t, string(testdata(t, "valley.txt")))
		added := slices.DeleteFunc(facts(t, m.Text), func(fact string) bool { return slices.Contains(before, fact) })
		if diff := cmp.Diff(c.want, added); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestAWrongMapNamesItsLayerAndTheCure(t *testing.T) {
	for want, change := range map[string]func(*document){
		"layer ground: hex 0201 is empty: paint it":        func(d *document) { d.paint("ground", 1, 0) },
		"layer ground: the tile in hex 0101 gives no":      func(d *document) { d.paint("ground", 0, 9) },
		"layer places, object 99: it lies off the map":     func(d *document) { d.draw("places", object{Name: "X", X: -90}) },
		"layer places, object 99: the one at 0101 needs a": func(d *document) { d.draw("places", object{X: 40, Y: 35}) },
		"layer roads, object 99: it is not a line":         func(d *document) { d.draw("roads", object{X: 40, Y: 35}) },
		"layer roads, object 99: it reaches far off":       func(d *document) { d.draw("roads", object{}, 40, 35, 1e12, 0) },
		"layer bridges, object 99: it does not cross one":  func(d *document) { d.draw("bridges", object{Name: "X"}, 40, 35, 45, 35) },
		`layer roads: its property "source" is "my map"`:   func(d *document) { d.layer("roads").Properties[0].Value = "my map" },
		"set Tile Layer Format to CSV": func(d *document) {
			*d.layer("ground") = layer{Type: "tilelayer", Name: "ground", Encoding: "base64", Compression: "zstd", Data: []byte(`""`)}
		},
		"Stagger Index to Odd":                              func(d *document) { d.StaggerIndex = "even" },
		"clear Infinite":                                    func(d *document) { d.Infinite = true },
		"no tile layer called ground":                       func(d *document) { d.layer("ground").Name = "Tile Layer 1" },
		"its tile set gone.tsx cannot be read":              func(d *document) { d.Tilesets[0].Source = "gone.tsx" },
		"layer railways: it is not read: call a tile layer": func(d *document) { d.layer("roads").Name = "railways" },
	} {
		d := valley(t)
		change(d)
		if m, err := d.imported(); !strings.Contains(fmt.Sprint(err, m.Doubts), want) {
			t.Errorf("got %v %v, want %s", err, m.Doubts, want)
		}
	}
}

func FuzzImport(f *testing.F) {
	data, _ := json.Marshal(valley(f))
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := Import("map.tmj", data, func(string) ([]byte, error) { return nil, fs.ErrNotExist }); err != nil && !strings.HasPrefix(err.Error(), "map.tmj") {
			t.Errorf("the error names no file: %v", err)
		}
	})
}
