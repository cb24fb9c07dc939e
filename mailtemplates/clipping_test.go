package mailtemplates

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
)

const tooLong = "too long for some mail programs"

func TestWhateverIsTooLongIsShortenedInTheHTMLAlone(t *testing.T) {
	const n = 1500
	var lines []string
	var events []engine.Event
	var problems []orders.Problem
	var counters []engine.Counter
	var press []Press
	for i := range n {
		line := fmt.Sprintf("Item %d, = \"née\" <so> ", i+1) + strings.Repeat("and on ", 6)
		kind := []engine.EventKind{engine.TurnBegan, engine.Moved, engine.Attacked, engine.Fought, engine.Detail}[i%5]
		lines, events, press = append(lines, line), append(events, engine.Event{Kind: kind, Seat: "red", Text: line}), append(press, Press{From: "blue", Text: line})
		problems, counters = append(problems, orders.Problem{Text: line}), append(counters, engine.Counter{Seat: "blue", Name: "X", Notes: []string{line}})
	}
	seen, first, last := engine.VisibleTo("red", events), "Item 1,", fmt.Sprintf("Item %d,", n)
	for name, swell := range map[string]func(*Report, *engine.Sheet){
		"the history":               func(r *Report, _ *engine.Sheet) { r.Past = seen },
		"what happened":             func(r *Report, _ *engine.Sheet) { r.Events = seen },
		"what your letter would do": func(r *Report, _ *engine.Sheet) { r.Reply = &Reply{Preview: seen} },
		"the list of wrong lines":   func(r *Report, _ *engine.Sheet) { r.Reply = &Reply{Problems: problems} },
		"the lines not read":        func(r *Report, _ *engine.Sheet) { r.Reply = &Reply{Prose: lines} },
		"the press":                 func(r *Report, _ *engine.Sheet) { r.Press = press },
		"the notices":               func(r *Report, _ *engine.Sheet) { r.Notices = lines },
		"the list of units":         func(_ *Report, s *engine.Sheet) { s.Counters = append(s.Counters, counters...) },
	} {
		report, sheet := largeGame(t)
		report.Format, report.LedgerHead = Pictures, head
		swell(&report, &sheet)
		mail, err := newTable(t, "drill/duel").renderer.execute(layOut(report, sheet))
		if err != nil {
			t.Fatal(err)
		}
		kept, lost := first, last
		if name == "what happened" {
			kept, lost = last, first
		}
		if size := sentSize(mail.HTML); size > mostHTML || size < mostHTML/2 || !strings.Contains(mail.HTML, kept) || strings.Contains(mail.HTML, lost) {
			t.Errorf("%s: the HTML has %d bytes, or keeps the wrong end", name, size)
		}
		wantInOrder(t, mail.HTML, tooLong, name, "plain-text part", "<img", "88/Guards", head)
		wantInOrder(t, mail.Text, first, last)
		wantNone(t, mail.Text, tooLong)
	}
	if !slices.Equal(texts(seen.Events(), engine.Moved), texts(events, engine.Moved)) {
		t.Error("shortening has changed the caller's events")
	}
}

func TestAMapInCharactersLosesItsColoursAndThenItsStrips(t *testing.T) {
	report, sheet := largeGame(t)
	report.Maps = []MapRequest{{}}
	for times, shortened := range map[int]bool{1: false, 9: true} {
		report.Past = engine.VisibleTo("red", slices.Repeat(report.Events.Events(), times))
		mail, err := newTable(t, "drill/duel").renderer.execute(layOut(report, sheet))
		if err != nil {
			t.Fatal(err)
		}
		if sentSize(mail.HTML) > mostHTML || strings.Contains(mail.HTML, "#b45309") || strings.Contains(mail.HTML, "the map is left out") != shortened {
			t.Errorf("with %d histories the HTML has %d bytes, and begins\n%.1500s", times, sentSize(mail.HTML), mail.HTML)
		}
		wantInOrder(t, mail.HTML, "/0101")
		wantInOrder(t, mail.Text, "/0101", "/3926")
	}
}
