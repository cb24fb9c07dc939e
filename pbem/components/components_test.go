package components

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/drill"
)

// desk is an owner's folder for the drill.
type desk struct {
	*testing.T
	folder string
}

func newDesk(t *testing.T, order Order) desk {
	d := desk{t, t.TempDir()}
	d.export(order)
	return d
}

func (d desk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d desk) path(name string) string { return filepath.Join(d.folder, "drill", name) }

func (d desk) game() *Game {
	d.Helper()
	g, err := OpenGame(drill.Ruleset(), d.path(""))
	d.must(err)
	return g
}

func (d desk) export(order Order) string {
	d.Helper()
	outcomes, err := d.game().Export(order)
	d.must(err)
	return fmt.Sprint(outcomes)
}

func (d desk) read(name string) string {
	d.Helper()
	data, err := os.ReadFile(d.path(name))
	d.must(err)
	return string(data)
}

func (d desk) write(name, text string) { d.must(os.WriteFile(d.path(name), []byte(text), 0o600)) }

func (d desk) edit(name string, pairs ...string) {
	d.Helper()
	text := d.read(name)
	for ; len(pairs) > 0; pairs = pairs[2:] {
		d.wantIn(text, pairs[0])
		text = strings.Replace(text, pairs[0], pairs[1], 1)
	}
	d.write(name, text)
}

func (d desk) wantIn(text string, phrases ...string) {
	d.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			d.Errorf("%q is missing from:\n%s", phrase, text)
		}
	}
}

// finds wants Check to give just these findings, in their order.
func (d desk) finds(want ...string) {
	d.Helper()
	folder, err := Open(engine.Catalog{drill.Ruleset()}, d.folder)
	d.must(err)
	findings := folder.Check()
	if len(findings) != len(want) {
		d.Fatalf("got %+v, want %q", findings, want)
	}
	for i, f := range findings {
		d.wantIn([]string{"warning ", "misplaced ", "fault "}[f.Grade]+strings.TrimPrefix(f.Text, d.path("")+string(filepath.Separator)), want[i])
	}
}

func (d desk) loaded() component.Set {
	d.Helper()
	catalog, _, err := Load(engine.Catalog{drill.Ruleset()}, d.folder)
	d.must(err)
	return catalog[0].Components()
}

func TestUneditedFilesOfAnyFormAreTheBuiltInOnes(t *testing.T) {
	d := newDesk(t, Order{Tables: CSV, Maps: Tiled})
	d.finds()
	if d.loaded().Digest() != drill.Ruleset().Components().Digest() {
		t.Error("a record would say that the components are the host's own")
	}
}

func TestExportLosesNoEdit(t *testing.T) {
	d := newDesk(t, Order{})
	d.edit("map.txt", "Millford", "Milton")
	mine := d.read("map.txt")
	d.must(os.Remove(d.path("units.txt")))
	d.wantIn(d.export(Order{}), "{map.txt kept as it is}", "{units.txt written}")

	d.wantIn(d.export(Order{Tables: CSV, Maps: Tiled}), "{map.tmj made from map.txt; yours is now map.txt.bak}", "{units.csv made from units.txt}")
	d.wantIn(d.export(Order{}), "{map.tmj kept as it is}", "{units.csv kept as it is}")
	d.wantIn(d.loaded()["map.txt"], "0402 Milton")

	d.wantIn(d.export(Order{Maps: Text}), "{map.txt made from map.tmj; yours is now map.tmj.bak}")
	d.wantIn(d.export(Order{Reset: true}), "{map.txt written; yours is now map.txt.2.bak}", "{units.csv written}")
	d.wantIn(d.read("map.txt.2.bak"), "0402 Milton")
	d.wantIn(d.read("map.txt"), "0402 Millford")
	if d.read("map.txt.bak") != mine {
		t.Error("the first copy was overwritten")
	}
	d.finds()
}

func TestAWrongFileIsNotConverted(t *testing.T) {
	d := newDesk(t, Order{Maps: Tiled})
	d.write("map.tmj", "{\n,")
	_, err := d.game().Export(Order{Maps: Text})
	d.wantIn(fmt.Sprint(err), "map.tmj line 2: this is not a map in Tiled's JSON format")
	d.wantIn(d.read("map.tmj"), "{\n,")
}

func TestOfTwoFormsTheEditedOneCounts(t *testing.T) {
	d := newDesk(t, Order{Maps: Tiled})
	d.write("map.txt", drill.Ruleset().Components()["map.txt"])
	d.edit("map.tmj", "Millford", "Milton")
	d.wantIn(d.loaded()["map.txt"], "Milton")
	d.edit("map.txt", "Millford", "Mildenhall")
	d.finds("fault map.txt: map.tmj is there too, and each has changes of its own", "warning map.tmj, layer places")
}

func TestCheckGoesOnPastEachFault(t *testing.T) {
	d := newDesk(t, Order{})
	d.edit("map.txt", "03 .w....", "03 .w...", "0502 0602", "0502 0602 0702", "0402 Millford", "0409 Millford")
	d.write("units.txt", "[units red\n")
	d.finds("fault map.txt line 18: row 03 has 5 letters", "fault units.txt line 1: the heading",
		`fault map.txt line 23: "0702" is not a hex of the map`, `fault map.txt line 39: "0409" is not a hex of the map`)
	_, _, err := Load(engine.Catalog{drill.Ruleset()}, d.folder)
	d.wantIn(fmt.Sprint(err), "`umpire components check "+d.folder+"`")
}

func TestAFaultOfTheRulesIsPlacedInTiled(t *testing.T) {
	d := newDesk(t, Order{Maps: Tiled})
	d.edit("map.tmj", `"name":"rivers"`, `"name":"streams"`)
	d.finds("fault map.tmj, layer bridges, object 4: no river runs between 0302 and 0402")
}

func TestARoadThatLeadsNowhereIsAWarning(t *testing.T) {
	d := newDesk(t, Order{})
	d.edit("map.txt", "0502 0602", "0502 0602\nsource printed my map\n0502 0503\n0302 0301")
	d.finds("warning map.txt line 25: the road leads nowhere from 0503")
	d.edit("map.txt", "0402 Millford", "0402 Millford\nsource printed my map\n0503 Quarry")
	d.finds()
}

func TestAChangedValueDoesNotKeepItsSourceInSilence(t *testing.T) {
	d := newDesk(t, Order{})
	d.edit("map.txt", "01 w....l", "01 ww...w")
	d.finds("warning map.txt line 16: 0201 woods (it was clear) and 1 more are yours, but still have the built-in source `stand-in made for tests`")
	wantTally := func(printed, unsourced int) {
		t.Helper()
		tallies, err := d.game().Tallies()
		d.must(err)
		// A size, 4 kinds, 24 hexes, 14 hexsides, and a bridge and a place with their names.
		if want := (Tally{"map.txt", true, printed, 0, 47 - printed - unsourced, unsourced}); tallies[0] != want {
			t.Errorf("got %+v, want %+v", tallies[0], want)
		}
	}
	wantTally(0, 2)
	d.edit("map.txt", "01 ww...w", "mark * printed my map\n01 w w* ... w*")
	d.finds()
	wantTally(2, 0)
}

func TestAFileThatWouldBeIgnoredIsNamed(t *testing.T) {
	for name, want := range map[string]string{
		"Units.txt":        "misplaced Units.txt: it is not read under that name: call it units.txt",
		"unit.csv":         "misplaced unit.csv: it is not read under that name: call it units.csv",
		"units.txt.txt":    "call it units.txt",
		"units (2).csv":    "call it units.csv",
		"map":              "call it map.txt",
		"units.xlsx":       "misplaced units.xlsx: it is not read: choose Save As in the spreadsheet, and save it as CSV, units.csv",
		"map.tmx":          "misplaced map.tmx: it is not read: choose Save As in Tiled",
		"raid.txt":         "call it scenario_raid.txt",
		"../units.txt":     "it is not read here: move it into the folder of its game",
		"shopping.csv":     "warning shopping.csv: it is not read: this game's files are map.txt, units.txt",
		"scan.jpg":         "",
		"units.txt~":       "",
		"~$units.csv":      "",
		"my.tiled-project": "",
	} {
		d := newDesk(t, Order{})
		d.must(os.Remove(d.path("units.txt")))
		d.write(name, map[bool]string{true: "[scenario raid]", false: "[wrong"}[name == "raid.txt"])
		if want == "" {
			d.finds()
		} else {
			d.finds(want)
		}
		if d.loaded().Digest() != drill.Ruleset().Components().Digest() {
			t.Errorf("%s was read", name)
		}
	}
}

func TestAWorkbookIsNamedOnlyWhileItIsNewerThanItsCSV(t *testing.T) {
	d := newDesk(t, Order{Tables: CSV})
	d.write("units.ods", "")
	d.write("units.csv", strings.ReplaceAll(d.read("units.csv"), "stand-in", "printed"))
	d.must(os.Chtimes(d.path("units.ods"), time.Time{}, time.Now().Add(-time.Hour)))
	d.finds()
	d.must(os.Chtimes(d.path("units.ods"), time.Time{}, time.Now().Add(time.Hour)))
	d.finds("warning units.ods: it is not read")
}

func TestAGamesOwnFolderWillDo(t *testing.T) {
	d := newDesk(t, Order{})
	d.edit("map.txt", "Millford", "Milton")
	d.folder = d.path("")
	d.wantIn(d.loaded()["map.txt"], "Milton")
	if got := GamePath(engine.Catalog{drill.Ruleset()}, d.folder, drill.Ruleset()); got != d.folder {
		t.Errorf("export would write to %s", got)
	}
}
