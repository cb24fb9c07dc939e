package mailtemplates

import (
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/engine/orders"
	"github.com/umpire/umpire/mailtemplates/hexmap"
)

func TestTheSubjectSaysWhoseTurnItIs(t *testing.T) {
	duel, triangle, over := newTable(t, "drill/duel"), newTable(t, "drill/triangle"), newTable(t, "drill/duel")
	triangle.send("red", "plot nothing")
	over.match.Resign("blue")
	with := func(r Report, change func(*Report)) Report {
		change(&r)
		return r
	}
	reply := func(outcome Outcome, problems int) func(*Report) {
		return func(r *Report) { r.Reply = &Reply{Outcome: outcome, Problems: make([]orders.Problem, problems)} }
	}
	for want, r := range map[string]Report{
		"Your move: turn 1 of 2, move and attack":                  duel.report("red"),
		"Waiting for Red: turn 1 of 2":                             duel.report("blue"),
		"Waiting for Blue and Green: turn 1 of 2":                  triangle.report("red"),
		"Game over: you win":                                       over.report("red"),
		"Game over: won by Red":                                    over.report("blue"),
		"Refused, still your move: 2 wrong lines, nothing applied": with(duel.report("red"), reply(Refused, 2)),
		"Refused, waiting for Red: 1 wrong line, nothing applied":  with(duel.report("blue"), reply(Refused, 1)),
		"Check only, still your move: no line is wrong":            with(duel.report("red"), reply(Checked, 0)),
		"Check only, still your move: 1 wrong line":                with(duel.report("red"), reply(Checked, 1)),
		"Zoe invites you":                                          with(duel.report("red"), func(r *Report) { r.Headline = "Zoë invites\r\nyou" }),
	} {
		if got := duel.render(r).Subject; got != "[mill] "+want+" [ticket 7K3M-9QXA-2B4D]" {
			t.Errorf("the subject is %q, want %q in the middle", got, want)
		}
	}
	if got := duel.render(Report{}).Subject; got != "From the umpire" {
		t.Errorf("with no game, the subject is %q", got)
	}
}

func TestAReportHasItsSectionsInOrder(t *testing.T) {
	game := newTable(t, "drill/duel")
	game.send("blue", "standing advance always")
	game.send("red", takeMillford)
	r := game.report("blue")
	r.Deadline = time.Date(2027, 3, 1, 18, 30, 0, 0, time.UTC)
	r.Press = []Press{{From: "red", Text: "Your turn."}}
	r.Reply = &Reply{Outcome: Accepted, Orders: []string{"standing advance always"}, Prose: []string{"Regards, Ben"}}
	mail := game.render(r)

	if want := "YOUR MOVE, Blue: turn 1 of 2, move and attack.\nReply by Monday 1 March 2027, 18:30 UTC.\n\n" + gameLine + "\n"; !strings.HasPrefix(mail.Text, want) {
		t.Errorf("the report opens with\n%s", firstScreen(mail.Text))
	}
	wantInOrder(t, mail.Text, "\n|\n| R1 attacks B1 in 0402.\n|     6 against 3", "\n|     B1 retreats", "\nDice key 1:\n", "\nLedger head:\n"+head+"\n")
	wantInOrder(t, mail.HTML, "Your move", "| Your turn.", "<img", "R1 moves to 0302", "<table", "R1 attacks B1", "6 against 3, die", "<b>defender retreats.</b>",
		"B1 retreats", "</table>", "your side", "<table", "<b>B1</b>", ">3-3<", "</table>", "could send now", "woods</b>: 2 MP", head)
	wantNone(t, mail.HTML, "<pre")
	game.wantOnlyGameLine(asText(mail.HTML), true)
	r.Format = NoPictures
	for _, text := range []string{mail.Text, asText(game.render(r).HTML)} {
		wantInOrder(t, text,
			"18:30 UTC", gameLine, "Red, to you alone", "| Your turn.", "What happened", "R1 moves to 0302", "Turn 1, blue",
			"holds Millford", "North is up", "R:R1", "Legend", "woods: 2 MP", "your side", "B1 3-3 ", "R1 6-3 0402",
			"standing orders", "| standing advance always", "could send now", "| done",
			"as accepted", "| standing advance always", "not read", "| Regards, Ben", "stand-ins", "Dice key 1", head)
		wantNone(t, text, "B1 B1")
	}
}

func TestARefusalIsOnTheFirstScreen(t *testing.T) {
	game := newTable(t, "drill/duel")
	r := game.report("red")
	r.Reply = &Reply{Outcome: Refused, Problems: []orders.Problem{
		{Line: 2, Text: "move R1 0604", Reason: "R1 has 3 MP [2.1]."}, {Line: 5, Text: "atack 0402", Reason: "that is not an order."},
	}}
	wantInOrder(t, firstScreen(game.render(r).Text),
		"YOUR MOVE", "nothing was applied", "line 2: move R1 0604", "R1 has 3 MP [2.1].", "line 5: atack 0402", "That is not an order.")
}

func TestAHaltIsOnTheFirstScreen(t *testing.T) {
	game := newTable(t, "drill/duel")
	game.events = []engine.Event{
		{Kind: engine.Moved, Text: "R1 moves to 0302."},
		{Kind: engine.Halted, Text: "Your letter halted at line 2, `attack 0502 with R1`. R1 is not next to it."},
		{Kind: engine.Unused, Text: "Not run: done"},
	}
	mail := game.render(game.report("red"))
	wantInOrder(t, mail.Subject, "Your move, letter halted")
	wantInOrder(t, firstScreen(mail.Text), "YOUR MOVE", "Your letter halted at line 2", "What happened")
	wantInOrder(t, mail.Text, "| Not run: done")
}

func TestACheckShowsItsPreview(t *testing.T) {
	game := newTable(t, "drill/duel")
	r := game.report("red")
	r.Reply = &Reply{Outcome: Checked, Preview: r.View.Check(game.read(takeMillford).ForRules()).Preview}
	wantInOrder(t, game.render(r).Text, "nothing was applied", "without `check`", "What your letter would do", "R1 moves to 0302", "R1 attacks B1")
}

func TestWaitingOrdersAreShown(t *testing.T) {
	game := newTable(t, "drill/duel")
	game.send("blue", "standing retreat ask")
	game.send("red", takeMillford)
	wantInOrder(t, game.render(game.report("red")).Text, "WAITING for Blue", "yet to run", "| advance R1\n| done")
}

func TestABriefReportHasAMapOnlyIfAsked(t *testing.T) {
	game := newTable(t, "drill/duel")
	r := game.report("red")
	r.Brief = true
	wantNone(t, game.render(r).Text, "Legend", "== Units")
	r.Maps = []MapRequest{{Around: 302}, {Around: 9901}}
	text := game.render(r).Text
	wantInOrder(t, text, "runs from 0101 to 0604, so it has no hex 9901", "/0101", "/0604", "Legend")
	wantNone(t, text, "== Units")
}

func TestFaceDownUnitsShowOnlyTheirHandles(t *testing.T) {
	game := newTable(t, "drill/triangle")
	mail := game.render(game.report("blue"))
	wantInOrder(t, mail.Text, "R?R1", "a face-down unit", "Blue (B), your side", "Pikemen", "Red (R)", "0102 face down")
	wantNone(t, mail.Text+mail.HTML, "Lancers", "Snipers", "G2")
}

func TestTheRosterIsTwoAbreastWhereNotesAllow(t *testing.T) {
	forces := roster(engine.Sheet{Sides: []engine.Side{{Seat: "red"}}, Counters: []engine.Counter{
		{Seat: "red", Type: "armor", Label: "1Mo", Name: "1/Moshe", Values: "6-4-8", Hex: 613},
		{Seat: "red", Type: "armor", Label: "A", Name: "Ari", Values: "3-3-12", Hex: 714},
		{Seat: "red", Type: "armor", Label: "U", Name: "Uri", Values: "3-3-12", Notes: []string{"arrives turn 3", "by 0111"}},
		{Seat: "red", Type: "armor", Label: "Z", Name: "Zvi", Values: "3-3-12", Hex: 715},
		{Seat: "red", Type: "armor", Name: "Dan", Values: "1-1-8", Eliminated: true},
	}}, "red")
	want := "1Mo 1/Moshe 6-4-8  0613            A   Ari     3-3-12 0714\n" +
		"U   Uri     3-3-12 ---- arrives turn 3, by 0111\n" +
		"Z   Zvi     3-3-12 0715"
	if got := strings.Join(forces[0].Groups[0].Lines(), "\n"); got != want {
		t.Errorf("the roster is\n%s\nwant\n%s", got, want)
	}
	if f := forces[0]; f.OnMap != 3 || len(f.Eliminated) != 1 || f.Eliminated[0] != "Dan 1-1-8" {
		t.Errorf("%d are on the map and %q eliminated", f.OnMap, f.Eliminated)
	}
}

func TestWhatDidNotFitIsListedCompactly(t *testing.T) {
	gun := []string{"R:SP60 1-2-4/2-8"}
	got := layOut(Report{}, engine.Sheet{}).Crowded(hexmap.Strip{Crowded: []hexmap.Contents{
		{Hex: 101, Pieces: gun}, {Hex: 102, Pieces: []string{"B:A 1-2-8", "[MINE]"}},
		{Hex: 103, Pieces: gun}, {Hex: 104, Pieces: gun}, {Hex: 105, Pieces: gun},
	}})
	want := "0101 R:SP60 1-2-4/2-8   0103 R:SP60 1-2-4/2-8   0104 R:SP60 1-2-4/2-8\n0105 R:SP60 1-2-4/2-8\n0102 B:A 1-2-8, [MINE]"
	if text := strings.Join(got, "\n"); text != want {
		t.Errorf("listed\n%s\nwant\n%s", text, want)
	}
}

func TestNoReportOfAGameRunsWhenQuoted(t *testing.T) {
	for _, scenario := range []string{"drill/duel", "drill/triangle"} {
		game := newTable(t, scenario)
		for {
			for _, seat := range game.match.Rules().Scenario().Seats {
				r := game.report(seat)
				r.Grammar = nil
				mail := game.render(r)
				game.wantOnlyGameLine(asText(mail.HTML), true)
				// A reply written above the quotation must not be refused for it.
				if problems := game.read("done\n\n" + mail.Text).Problems; problems != nil {
					t.Errorf("quoting a report is refused: %v", problems)
				}
			}
			questions := game.match.Game().Questions()
			if len(questions) == 0 {
				break
			}
			game.send(questions[0].Seat, game.match.Game().View(questions[0].Seat).BotLetter())
		}
	}
}

func TestEventsCannotRunEvenWithoutAGrammar(t *testing.T) {
	game := newTable(t, "drill/duel")
	game.events = []engine.Event{
		{Kind: engine.Detail, Text: "Retreat B1 0403"},
		{Kind: engine.Noted, Text: strings.Repeat("word ", 14) + "advance R1"},
	}
	r := game.report("blue")
	r.Grammar = nil
	mail := game.render(r)
	wantInOrder(t, mail.Text, "| Retreat B1 0403", "|   advance R1")
	game.wantOnlyGameLine(asText(mail.HTML), true)
}

func TestRendersTheSameFromManyGoroutines(t *testing.T) {
	game := newTable(t, "drill/duel")
	game.send("red", takeMillford)
	r := game.report("blue")
	mails := make([]Mail, 8)
	var group sync.WaitGroup
	for i := range mails {
		group.Go(func() { mails[i], _ = game.renderer.Render(r) })
	}
	group.Wait()
	want := game.render(r)
	for _, mail := range mails {
		if mail != want {
			t.Fatalf("one report gave two mails:\n%s\n%s", mail.Text, want.Text)
		}
	}
}
