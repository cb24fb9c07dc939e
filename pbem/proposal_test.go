package pbem

import (
	"strings"
	"testing"
	"time"
)

func TestExtensionNeedsEverySeat(t *testing.T) {
	c := newClub(t)
	c.timedTriangle("deadline 3 days")
	c.plotNothing()
	due := c.now.Add(3 * day)
	c.anna.reply("extend 2 days", Accepted).says("waits for blue and green").isDue(due)
	c.ben.next().says("Red proposes an extension of 2 days", "To accept it, reply: extend 2 days")
	c.ben.reply("extend by 48 hours", Accepted).says("waits for green")
	c.cleo.reply("extend no", Accepted)
	c.anna.latest().says("Green refuses").isDue(due).omits("is proposed")
	c.cleo.reply("extend no", Refused).says("No extension is proposed")

	c.runDaemonTo(due.Add(time.Hour))
	for _, p := range []*person{c.anna, c.ben, c.cleo} {
		p.reply("extend 2 days", Accepted)
	}
	c.anna.latest().says("All agree").isDue(due.Add(2 * day))
	c.readAll()
	c.runDaemonTo(due.Add(day))
	c.anna.next().says("Reminder")
}

func TestProposedExtensionLapsesWithItsTurn(t *testing.T) {
	c := newClub(t)
	c.duel("deadline 3 days")
	c.anna.reply("extend 1 week", Accepted)
	c.anna.reply("done", Accepted).omits("is proposed")
	due := c.now.Add(3 * day)
	c.ben.reply("extend 0 days", Refused).says("between an hour")
	c.ben.reply("extend a week", Accepted).says("by 7 days", "waits for red").isDue(due)
	c.ben.reply("extend cancel", Accepted).says("withdraws")
}

func TestAgreedPauseRunsOutOrIsEndedByAnySeat(t *testing.T) {
	c := newClub(t)
	c.duel("deadline 3 days", "missed forfeit")
	c.anna.reply("pause until 20 June", Accepted)
	c.ben.next().says("A pause until the end of Saturday 20 June is proposed", "reply: pause")
	c.runDaemonFor(day)
	c.ben.reply("pause", Accepted).says("paused until the end of Saturday 20 June")
	c.readAll()
	end := time.Date(2026, 6, 21, 0, 0, 0, 0, time.UTC)
	c.runDaemonTo(end)
	c.anna.next().says("The pause is over").isDue(end.Add(2*day - 2*time.Minute))

	c.anna.reply("pause", Accepted)
	c.ben.reply("pause", Accepted)
	c.anna.latest().omits("Reply by")
	c.runDaemonFor(100 * day)
	c.ben.reply("resume", Accepted)
	c.anna.latest().says("Blue has ended").isDue(c.now.Add(3 * day))
	c.hasLapses("mill")
}

func TestHostExtendsAndPauses(t *testing.T) {
	c := newClub(t)
	c.duel("deadline 3 days")
	c.triangle()
	due := c.now.Add(3*day - 4*time.Minute)
	for want, err := range map[string]error{
		"not waiting for blue, but for red": c.Extend("mill", "blue", day),
		"choose red or blue":                c.Extend("mill", "pink", day),
		"has no deadline":                   c.Extend("three", "", day),
		"between a minute":                  c.Extend("mill", "", -day),
		"is not paused":                     c.Unpause("mill"),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	must(t, c.Extend("mill", "red", 36*time.Hour, "A storm."))
	c.flush()
	due = due.Add(36 * time.Hour)
	c.anna.next().isDue(due)
	c.ben.next().says("extended the deadline of red by 36 hours", "A storm.")

	must(t, c.Pause("mill"))
	c.runDaemonFor(20*day - time.Minute)
	c.ben.next().says("The host has paused")
	c.anna.reply("resume", Refused).says("only the host")
	must(t, c.Unpause("mill"))
	c.flush()
	c.anna.next().isDue(due.Add(20 * day))

	// A deadline that has been missed is extended from now.
	c.runDaemonFor(30 * day)
	must(t, c.Extend("mill", "", 2*day))
	c.flush()
	c.anna.latest().isDue(c.now.Add(2 * day))
	c.hasLapses("mill", "host", "host", "host", "missed red wait", "host")
}
