package mailtemplates

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/drill"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/engine/terrain"
)

func TestAnOverrideReplacesOneSection(t *testing.T) {
	game := newTable(t, "drill/duel")
	var err error
	game.renderer, err = New(fstest.MapFS{
		"footer.txt":  {Data: []byte("Hosted by Zoë for {{.Game}}. " + strings.Repeat("Play fair. ", 9) + "\ndone")},
		"subject.txt": {Data: []byte("Dispatch: {{.Clock}}")},
		"roster.html": {},
		".hidden":     {},
		"footer.txt~": {},
	})
	if err != nil {
		t.Fatal(err)
	}
	mail := game.render(game.report("red"))
	wantInOrder(t, mail.Subject, "[mill] Dispatch: turn 1 of 2 [ticket 7K3M-9QXA-2B4D]")
	wantInOrder(t, mail.Text, "YOUR MOVE", "== Units", "Hosted by Zoe for mill.", "| done")
	wantNone(t, mail.Text, "For the record")
	wantInOrder(t, mail.Text, "| done", "Ledger head:", head) // which no template can drop
	wantInOrder(t, mail.HTML, head)
	wantNone(t, mail.HTML, "Units")
}

func TestTheBuiltInTemplatesPassAsOverrides(t *testing.T) {
	if _, err := New(builtInTemplates()); err != nil {
		t.Error(err)
	}
}

func TestABadOverrideIsNamedWithItsCure(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"foot.txt", "", "rename it to one of events.html"},
		{"footer.txt", "{{if}}", "remove it to use the built-in one"},
		{"footer.txt", "{{.Ledger}}", "field Ledger"},
		{"map.txt", "{{.Map.Compass}}", "nil pointer"},
		{"opening.html", "{{range .Problems}}{{.Why}}{{end}}", "field Why"},
		{"footer.html", `<a href="`, "Correct it"},
		{"opening.txt", "Hello.", "{{.GameLine}} on a line of its own"},
		{"old/footer.txt", "", "Make it a readable file"},
	} {
		_, err := New(fstest.MapFS{c.name: {Data: []byte(c.text)}})
		if err == nil {
			t.Fatalf("%s with %q was accepted", c.name, c.text)
		}
		name, _, _ := strings.Cut(c.name, "/")
		wantInOrder(t, err.Error(), "the template "+name, c.want)
	}
	if _, err := New(os.DirFS(filepath.Join(t.TempDir(), "absent"))); err == nil {
		t.Error("a missing folder was accepted")
	}
}

// largeGame is a report on 90 counters spread over a map of 39 by 26, with a
// road or trail down every third column.
func largeGame(t testing.TB) (Report, engine.Sheet) {
	grid := hex.Grid{Columns: 39, Rows: 26}
	text := "[grid]\nsize 39 26\ntop east\n[legend]\n. clear\nr rough\nw water\n[terrain]\n"
	for row := range grid.Rows {
		text += fmt.Sprintf("%02d %s\n", row+1, strings.Repeat("..rrr.rw", 6)[row%8:][:39])
	}
	for i, section := range []string{"roads", "trails"} {
		text += "[" + section + "]\n"
		for column := 1 + 3*i; column <= grid.Columns; column += 6 {
			for row := 1; row < grid.Rows; row++ {
				text += fmt.Sprintf("%s %s\n", hex.At(column, row), hex.At(column, row+1))
			}
		}
	}
	file, err := component.Parse("map.txt", strings.ReplaceAll(text, "]\n", "]\nsource stand-in a test\n"))
	if err != nil {
		t.Fatal(err)
	}
	sheet := engine.Sheet{Sides: []engine.Side{{Seat: "red", Name: "Red", Letter: "R"}, {Seat: "blue", Name: "Blue", Letter: "B"}}}
	if sheet.Map, err = terrain.Read(file); err != nil {
		t.Fatal(err)
	}
	var events []engine.Event
	for i := range 90 {
		c := engine.Counter{
			Seat: sheet.Sides[i%2].Seat, Name: fmt.Sprintf("%d/Guards", i), Label: fmt.Sprintf("%dGu", i),
			Type: "infantry", Values: "2-3-8", Hex: hex.At(1+i*7%39, 5+i*5%17),
		}
		sheet.Counters = append(sheet.Counters, c)
		events = append(events, engine.Event{Kind: engine.Moved, Text: c.Name + " moves 0613 0713 0714 0814 (6 MP).", Hexes: []hex.Hex{c.Hex}})
	}
	grammar := orders.NewGrammar(drill.Ruleset().Vocabulary())
	return Report{Game: "large", Format: NoPictures, Seat: "red", Grammar: grammar, Events: engine.VisibleTo("red", events)}, sheet
}

func TestALargeGameIsNotClippedByGmail(t *testing.T) {
	report, sheet := largeGame(t)
	mail, err := newTable(t, "drill/duel").renderer.execute(layOut(report, sheet))
	if err != nil {
		t.Fatal(err)
	}
	if size := sentSize(mail.HTML); size > mostHTML || strings.Contains(mail.HTML, tooLong) || !strings.Contains(mail.HTML, "B:89Gu") {
		t.Errorf("the HTML has %d bytes, or lacks a unit", size)
	}
}

func BenchmarkRenderALargeGame(b *testing.B) {
	report, sheet := largeGame(b)
	renderer := newTable(b, "drill/duel").renderer
	b.ReportAllocs()
	for b.Loop() {
		if _, err := renderer.execute(layOut(report, sheet)); err != nil {
			b.Fatal(err)
		}
	}
}
