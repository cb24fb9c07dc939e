package mailtemplates

import (
	"fmt"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/component"
	"github.com/umpire/umpire/engine/hex"
	"github.com/umpire/umpire/engine/story"
	"github.com/umpire/umpire/engine/terrain"
)

// renderSheet holds the mail to the width, and to having no order in either part.
func (t *table) renderSheet(sheet engine.Sheet) Mail {
	t.Helper()
	mail, err := t.renderer.execute(layOut(Report{Game: "mill", Seat: "red", Grammar: t.grammar(), Format: NoPictures}, sheet))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.SplitSeq(mail.Text, "\n") {
		if len(line) > width {
			t.Errorf("this line is too long: %q", line)
		}
	}
	t.wantOnlyGameLine(mail.Text, false)
	t.wantOnlyGameLine(asText(mail.HTML), false)
	return mail
}

func TestTheRosterHasHeadingsAndRemarks(t *testing.T) {
	const heading = "first company, seasoned, in column, under a command to bound toward the crossroads"
	mail := newTable(t, "drill/duel").renderSheet(engine.Sheet{
		Sides: []engine.Side{
			{Seat: "blue", Name: "Blue", Letter: "B"},
			{Seat: "green", Name: "Green", Letter: "G", Remarks: []string{"Yet to arrive."}},
			{Seat: "grey", Name: "Grey", Letter: "Y"},
			{Seat: "red", Name: "Red", Letter: "R", Remarks: []string{strings.Repeat("Two batteries <ready>. ", 5), "move R1 0302"}},
		},
		Counters: []engine.Counter{
			{Seat: "red", Name: "1A1", Label: "1A1", Type: "tank", Group: heading, Values: "3 M60", Hex: 101},
			{Seat: "red", Name: "1HQ", Label: "1HQ", Type: "tank", Values: "1 M60", Hex: 102},
			{Seat: "red", Name: "1A2", Label: "1A2", Type: "infantry", Group: heading, Values: "3 Inf", Hex: 103},
			{Seat: "blue", Name: "?", FaceDown: true, Unlisted: true, Hex: 604},
			{Seat: "blue", Name: "Decoy", Unlisted: true, Eliminated: true},
		},
	})
	wantInOrder(t, mail.Text, "\nfirst company,", "\n    ", "crossroads\n  1A1 3 M60 0101", "1A2 3 Inf 0103\nTank:\n  1HQ", "0102\nTwo batteries <ready>.")
	for _, text := range []string{mail.Text, asText(mail.HTML)} {
		wantInOrder(t, text, "your side: 3 on the map", "first company", "1A2", "Tank:", "Two batteries <ready>.", "| move R1 0302",
			"Blue", "1 on the map", "Green", "0 on the map", "Yet to arrive.")
		wantNone(t, text, "0604", "Decoy", "Grey", "Infantry")
	}
}

func TestNoMarkOnAHexsideMakesALineAnOrder(t *testing.T) {
	game := newTable(t, "drill/duel")
	for _, feature := range []string{"escarpment", "ditch", "embankment", "barrier", "ramp"} {
		grid, section := hex.Grid{Columns: 22, Rows: 2}, "size 22 2\nfill town\nheight 2 1001 1901\n"
		sheet := engine.Sheet{Sides: []engine.Side{{Seat: "red", Name: "Red", Letter: "R"}}}
		for i := range grid.Size() {
			h := grid.Hex(i)
			sheet.Counters = append(sheet.Counters, engine.Counter{Seat: "red", Label: "1A2", Hex: h, Unlisted: true})
			for side := range hex.Directions {
				if grid.Contains(h.Neighbor(side)) {
					section += fmt.Sprintf("%s %s-%s\n", feature, h, h.Neighbor(side))
				}
			}
		}
		text, _, err := story.MapFile(section)
		if err != nil {
			t.Fatal(err)
		}
		file, err := component.Parse("map.txt", text)
		if err != nil {
			t.Fatal(err)
		}
		if sheet.Map, err = terrain.Read(file); err != nil {
			t.Fatal(err)
		}
		_, picture, _ := strings.Cut(game.renderSheet(sheet).Text, "== Map ==")
		wantInOrder(t, picture, "R:1A2", "Legend", feature)
		wantNone(t, picture, bar)
	}
}
