package mailtemplates

import (
	"errors"
	"image/png"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/mailtemplates/mapimage"
)

// watchScenes returns those that the table draws from now on.
func (t *table) watchScenes() *[]mapimage.Scene {
	var scenes []mapimage.Scene
	t.renderer = t.renderer.DrawingWith(func(s mapimage.Scene) mapimage.Picture {
		scenes = append(scenes, s)
		return mapimage.Draw(s)
	})
	return &scenes
}

func TestThePictureShowsTheReadersViewAndNews(t *testing.T) {
	game := newTable(t, "drill/duel")
	scenes := game.watchScenes()
	before := game.render(game.report("blue"))
	game.send("red", takeMillford)
	game.events = append(game.events, engine.Event{Kind: engine.Moved, To: []engine.Seat{"red"}, Text: "A secret.", Hexes: []hex.Hex{101, 102}})
	mail := game.render(game.report("blue"))
	if _, err := png.Decode(strings.NewReader(mail.Image.PNG)); err != nil || mail.Image.ID == before.Image.ID || mail.Image.Name == before.Image.Name {
		t.Errorf("the picture %q follows %q: %v", mail.Image.ID, before.Image.ID, err)
	}
	wantInOrder(t, mail.HTML, `<img src="cid:`+mail.Image.ID+`"`, "`format text`")
	scene := (*scenes)[1]
	told := strings.Join(texts(scene.Events, engine.Moved), " ")
	if len(*scenes) != 2 || scene.Title != "mill, turn 1 of 2, as seen by Blue" || told != "R1 moves to 0302." || !slices.Contains(scene.Ground, 402) {
		t.Errorf("%d scenes, the last %q, with the moves %q on %v", len(*scenes), scene.Title, told, scene.Ground)
	}
}

func TestTheMapOrderChoosesThePicturesGround(t *testing.T) {
	report, sheet := largeGame(t)
	game := newTable(t, "drill/duel")
	game.watchScenes()
	report.Format, report.Brief = Pictures, true
	for around, want := range map[hex.Hex][]string{
		hex.None: {"from 0101 to 3926"}, 3925: {" to 3926", "send `map all`"}, 9999: {"no hex 9999"},
	} {
		report.Maps = []MapRequest{{around}}
		mail, err := game.renderer.execute(layOut(report, sheet))
		if err != nil || (mail.Image.ID == "") != (around == 9999) {
			t.Errorf("round %s: the picture %q and the error %v", around, mail.Image.ID, err)
		}
		wantInOrder(t, mail.HTML, want...)
	}
}

func TestACheckIsDrawnIfThereIsNoNews(t *testing.T) {
	game := newTable(t, "drill/duel")
	scenes, r := game.watchScenes(), game.report("red")
	r.Reply = &Reply{Outcome: Checked, Preview: r.View.Check(game.read(takeMillford).ForRules()).Preview}
	game.render(r)
	if scene := (*scenes)[0]; !strings.HasSuffix(scene.Title, "what your letter would do") || texts(scene.Events, engine.Moved) == nil {
		t.Errorf("%q has the events %v", scene.Title, scene.Events)
	}
}

func TestNoPictureIsDrawnThatWouldNotBeShown(t *testing.T) {
	const olderFrame = `{{define "h2"}}{{.}}{{end}}{{define "h3"}}{{.}}{{end}}{{define "barred"}}{{end}}{{template "map.html" .}}`
	for name, c := range map[string]struct {
		change    func(*Report)
		overrides fstest.MapFS
		inHTML    string
	}{
		"brief":              {change: func(r *Report) { r.Brief = true }, inHTML: "Your move"},
		"without pictures":   {change: func(r *Report) { r.Format = NoPictures }, inHTML: "R:R1"},
		"text only":          {change: func(r *Report) { r.Format = TextOnly }},
		"a host's own frame": {change: func(*Report) {}, overrides: fstest.MapFS{"report.html": {Data: []byte(olderFrame)}}, inHTML: "R:R1"},
	} {
		game := newTable(t, "drill/duel")
		var err error
		if game.renderer, err = New(c.overrides); err != nil {
			t.Fatal(err)
		}
		scenes, r := game.watchScenes(), game.report("red")
		c.change(&r)
		if mail := game.render(r); *scenes != nil || mail.Image != (Image{}) || !strings.Contains(mail.HTML, c.inHTML) || (mail.HTML == "") != (c.inHTML == "") {
			t.Errorf("%s: %d pictures are drawn for\n%s", name, len(*scenes), mail.HTML)
		}
	}
}

func TestAFaultInDrawingIsToldApartAndKeepsItsSecret(t *testing.T) {
	game := newTable(t, "drill/duel")
	_, err := game.renderer.DrawingWith(func(mapimage.Scene) mapimage.Picture { panic("Snipers in 0404") }).Render(game.report("red"))
	if !errors.Is(err, ErrPicture) || strings.Contains(err.Error(), "Snipers") {
		t.Errorf("the error is %v", err)
	}
}

func TestNoCellOfATableRunsWhenQuoted(t *testing.T) {
	game := newTable(t, "drill/duel")
	events := engine.VisibleTo("red", []engine.Event{
		{Kind: engine.Attacked, Seat: "red", Text: "attack 0402 with R1"}, {Kind: engine.Fought, Text: "move R1 0302: retreat B1 0401"}, {Kind: engine.Detail, Text: "advance R1"},
	})
	mail, err := game.renderer.execute(layOut(Report{Seat: "red", Grammar: game.grammar(), Events: events}, engine.Sheet{
		Sides: []engine.Side{{Seat: "red", Name: "Red", Letter: "R"}},
		Counters: []engine.Counter{
			{Seat: "red", Label: "move", Name: "R1", Hex: 302, Group: "done"},
			{Seat: "red", Label: "R2", Name: "R2", Values: "done", Hex: 302, Notes: []string{"advance R1"}},
		},
	}))
	if err != nil {
		t.Fatal(err)
	}
	wantInOrder(t, mail.HTML, "<b>| retreat B1 0401</b>")
	game.wantOnlyGameLine(asText(mail.HTML), false)
	game.wantOnlyGameLine(asText(strings.ReplaceAll(mail.HTML, "</td>", "<br>")), false)
}

func TestLongRunsOfMovesComeAfterTheCombatsIfThePictureHasThem(t *testing.T) {
	game := newTable(t, "drill/duel")
	move := func(text string) []engine.Event { return []engine.Event{{Kind: engine.Moved, Text: text}} }
	shot := []engine.Event{{Kind: engine.Fought, Text: "R1 fires: no effect"}}
	morale := []engine.Event{{Kind: engine.Noted, Text: "B1 is steady"}}
	game.events = slices.Concat(slices.Repeat(move("R1 marches"), 5), shot, morale, shot, move("R2 creeps"), shot)
	r := game.report("red")
	html := game.render(r).HTML
	wantInOrder(t, html, "<img", "5 moves", "<table", "R1 fires", "B1 is steady", "R1 fires", "</table>", "R2 creeps", "<table", "your side", "hex by hex", "R1 marches")
	if moves, tables := strings.Count(html, "R1 marches"), strings.Count(html, "<table"); moves != 5 || tables != 4 {
		t.Errorf("there are %d moves, and %d tables of shots and units", moves, tables)
	}
	r.Format = NoPictures
	wantInOrder(t, game.render(r).HTML, "R1 marches", "R1 fires")
}
