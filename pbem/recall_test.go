package pbem

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/mailtemplates/viewfile"
	"github.com/umpire/umpire/store"
)

// from returns the text of a report from a heading on.
func (r *received) from(heading string) string {
	r.Helper()
	_, rest, found := strings.Cut(r.body.Verbatim, heading)
	if !found {
		r.Fatalf("the report lacks %q:\n%s", heading, r.body.Verbatim)
	}
	return rest
}

func TestResendRepeatsTheLastRealReport(t *testing.T) {
	c := newClub(t)
	c.duel()
	accepted := c.anna.reply(takeMillford+"\npress blue \"your go\"", Accepted)
	original := c.ben.next()
	c.ben.reply("move B9 0101", Refused)
	c.ben.reply("check\ndone", Checked)
	c.ben.reply("help", Accepted)
	c.ben.reply("status", Accepted)
	c.restart()

	check := c.unchanged()
	var again *received
	for range 2 {
		again = c.ben.mail("resend", Accepted).says("Your move", "This is a copy of your report of 5 June").omits("REFUSED", "How to write")
		if got, want := again.from("== Press"), original.from("== Press"); got != want || again.MessageID == original.MessageID {
			t.Errorf("the copy %s has\n%s\nand the original %s\n%s", again.MessageID, got, original.MessageID, want)
		}
	}
	c.anna.hearsNothing()
	if got := c.anna.mail("resend", Accepted); got.from("== What happened") != accepted.from("== What happened") {
		t.Errorf("the copy lacks its echo or its receipt:\n%s", got.body.Verbatim)
	}
	check()
	c.ben.answer(again, "done", Accepted)
}

func TestResendRecoversPressFromAnEarlierLostReport(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.anna.reply(`press blue "was read"`, Accepted)
	c.ben.reply("standing list", Accepted)
	c.anna.reply(`press blue "was lost"`, Accepted)
	c.ben.mail("resend", Accepted).says("was lost", "It had no map").omits("was read", "sent on")
	c.anna.reply(takeMillford, Accepted)
	c.ben.mail("resend", Accepted).says("R1 attacks", "to you alone, sent on 5 June == was lost").omits("was read")
	c.ben.reply("resend\nmove B9 0101", Refused).says("R1 attacks", "was lost", "B9")
	c.ben.reply("resend\ndone", Accepted).says("Turn 2", "was lost", "as accepted")
	c.ben.reply("status", Accepted)
	c.ben.mail("resend", Accepted).omits("was lost")

	c.anna.reply(`press blue "grew old"`, Accepted)
	c.anna.reply(`press blue "came last"`, Accepted)
	c.now = c.now.Add(pressKeeping)
	c.ben.mail("resend", Accepted).says("came last").omits("grew old")
}

func TestResendServesTheLobbyAndAFinishedGame(t *testing.T) {
	c := newClub(t)
	c.anna.mail("new mill drill/duel\nseat red anna@example.org\nseat blue ben@example.org", Accepted)
	c.anna.reply("join\npress blue \"do join\"", Accepted)
	c.ben.answer(c.ben.mail("resend", Accepted).says("do join"), "join", Accepted)
	c.anna.reply("resign mill", Accepted)
	if final := c.ben.mail("game mill\nresend", Accepted).says("a copy", "You win", "== Map"); final.attachment(RecordFile) == nil {
		t.Error("the copy of the final report has no record")
	}
}

func TestANewHolderIsNotResentTheOldHoldersPress(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.anna.reply(`press blue "for Ben only"`, Accepted)
	must(t, c.sit(func(j *job) error {
		return j.atTable("mill", func(j *job) error {
			j.table.Seat("blue").Address = c.cleo.address
			return j.editPlayer(c.cleo.address, j.table.list)
		})
	}))
	c.cleo.mail("resend", Accepted).says("== Map").omits("for Ben only", "a copy")

	must(t, c.opts.Store.Update(func(tx *store.Tx) error { return tx.DropLastReport("mill", "red") }))
	c.anna.mail("resend", Accepted).says("YOUR MOVE", "== Map").omits("a copy")
}

func TestHistory(t *testing.T) {
	c := newClub(t)
	c.duel("option long")
	c.anna.reply("move R1 0302\nadvance R1\nattack 0402 with R1\ndone", Accepted)
	c.ben.reply("done", Accepted)
	c.anna.reply("move R2 0102\ndone", Accepted)
	c.ben.reply("done", Accepted)
	c.readAll()
	check := c.unchanged()
	const first, second, third = "R1 moves to 0302", "R2 moves to 0102", "Turn 3, red"
	c.ben.mail("history", Accepted).says("History of turns 1 to 3, waiting for Red", first, second, third).omits("Not needed")
	c.anna.mail("history 1", Accepted).says("History of turn 1, still your move", first, "Not needed: advance R1").omits(second)
	for _, line := range []string{"history 2 to 3", "history 2-3", "history turns 3 to 2", "history 3\nhistory turn 2"} {
		c.ben.mail(line, Accepted).says(second, third).omits(first)
	}
	c.ben.mail("history 2 to 9", Refused).says("There has been no turn 9", "turns 1 to 3").omits(second)
	check()
	c.ben.reply("resign mill", Accepted)
	c.anna.mail("game mill\nhistory", Accepted).says("game over", first, third)
}

func TestALongHistoryStopsAtAWholeTurn(t *testing.T) {
	event := engine.Event{Text: "ten bytes."}
	turns := []gameTurn{{1, []engine.Event{event, event}}, {2, []engine.Event{event, event}}, {3, []engine.Event{event}}}
	if events, told := retell(turns, 35); told != 1 || len(events) != 3 || !strings.Contains(events[2].Text, "`history turns 2 to 3`") {
		t.Errorf("%d turns are told, as %v", told, events)
	}
	if events, told := retell(turns[:1], 15); told != 1 || len(events) != 2 || !strings.Contains(events[1].Text, "too long") {
		t.Errorf("%d turns are told, as %v", told, events)
	}
}

func TestStandingList(t *testing.T) {
	c := newClub(t)
	const given, tried = "standing retreat toward 0404\nstanding retreat for B1 ask", "tried == standing retreat for B1 ask standing retreat toward 0404"
	c.anna.mail("new mill drill/duel\nseat red anna@example.org\nseat blue ben@example.org", Accepted)
	old := c.ben.reply("join\n"+given, Accepted)
	c.ben.reply("standing list", Accepted).says(tried)
	c.anna.reply("join", Accepted)
	c.anna.reply(takeMillford, Accepted)
	c.readAll()
	defer c.unchanged()()
	for _, line := range []string{"standing list", "standing", "Standing orders", "standing show"} {
		c.ben.answer(old, line, Accepted).says("Standing orders, still your move", tried).omits("as accepted")
	}
	c.anna.hearsNothing()
	c.anna.mail("standing", Accepted).says("You have none in force", "standing advance Says whether victors advance.").omits("toward 0404")
}

func (r *received) viewFile() (f viewfile.File) {
	r.Helper()
	must(r, json.Unmarshal(r.attachment(viewFileName), &f))
	return f
}

func TestJSONHoldsTheViewAndNothingHidden(t *testing.T) {
	c := newClub(t)
	c.triangle()
	c.ben.reply("plot 0103\nstanding retreat toward 0604", Accepted)
	before := c.anna.mail("json", Accepted)
	f := before.viewFile()
	if f.Format != 1 || f.Game != "three" || f.Seat != "red" || f.Ticket != Tickets(before.Subject)[0] || f.Question == nil || f.Question.Wanted != "plot" {
		t.Errorf("the file is %s", before.attachment(viewFileName))
	}
	if own, other := f.Counters[0], f.Counters[1]; len(f.Counters) != 3 || own.Type != "Lancers" || *own.Hex != "0102" || !other.FaceDown || other.Values != "" {
		t.Errorf("the counters are %+v", f.Counters)
	}
	bridged := func(h viewfile.Hex) bool {
		return slices.ContainsFunc(h.Sides, func(s viewfile.Hexside) bool { return slices.Contains(s.Features, "bridge") })
	}
	if len(f.Map.Hexes) != f.Map.Columns*f.Map.Rows || !slices.ContainsFunc(f.Map.Hexes, bridged) {
		t.Errorf("the map is %+v", f.Map)
	}
	for _, secret := range []string{"Pikemen", "Rangers", "Snipers", "G2", "plot 0103", "toward 0604", "@"} {
		if strings.Contains(string(before.attachment(viewFileName)), secret) {
			t.Errorf("red's file holds %q", secret)
		}
	}
	own := c.ben.mail("json", Accepted).viewFile()
	if len(own.Plots) != 1 || own.Plots[0].State != "replaceable" || own.Plots[0].Lines[0] != "plot 0103" || own.Standing[0] != "standing retreat toward 0604" {
		t.Errorf("blue has the plots %v and the standing orders %v", own.Plots, own.Standing)
	}
}

func TestJSONWithEveryReport(t *testing.T) {
	c := newClub(t)
	c.duel("deadline 2 days")
	c.ben.mail("json on", Refused).says("no ticket")
	c.ben.reply("json on", Accepted).says("until you send `json off`")
	if c.anna.reply(takeMillford, Accepted).attachment(viewFileName) != nil {
		t.Error("red has a file that blue asked for")
	}
	f := c.ben.next().viewFile()
	if f.Deadline == nil || !f.Deadline.After(c.now) || f.Events[0].Kind != "move" || f.Events[0].Hexes[1] != "0302" {
		t.Errorf("the deadline is %v, and the events are %v", f.Deadline, f.Events)
	}
	c.ben.reply("json off", Accepted)
	if c.ben.reply("done", Accepted).attachment(viewFileName) != nil {
		t.Error("the file still comes")
	}
}
