package pbem

import (
	"os"
	"testing"
	"time"
)

func TestDowntimeIsGivenBackAndAnnounced(t *testing.T) {
	c := newClub(t)
	c.duel("deadline 3 days", "missed forfeit")
	due := c.now.Add(3 * day)
	c.runDaemonFor(day)
	c.stopDaemonFor(7 * day)
	c.runDaemonFor(0)
	due = due.Add(7 * day)
	c.anna.next().says("More time", "was Monday 8 June", "is now Monday 15 June").isDue(due)
	c.ben.hearsNothing()
	c.runDaemonTo(due.Add(time.Hour))
	c.anna.inbox[c.anna.read].says("Reminder")
	c.readAll()

	c.stopDaemonFor(2 * day)
	c.runDaemonTo(due.Add(3*day - time.Second))
	c.anna.next().says("grace period's end", "is now Thursday 18 June")
	c.hasLapses("mill")
	c.runDaemonFor(time.Second)
	c.hasLapses("mill", "missed red forfeit", "resigned red")
}

func TestQuestionFromTheBacklogGetsNoDowntime(t *testing.T) {
	c := newClub(t)
	c.duel("deadline 3 days")
	c.stopDaemonFor(7 * day)
	drained := c.now
	c.anna.reply(takeMillford, Accepted)
	due := c.now.Add(3 * day)
	c.ben.next().isDue(due)
	_, err := c.Tick(drained)
	must(t, err)
	c.ben.reply("status", Accepted).isDue(due)
}

func TestLongPollIsNoDowntime(t *testing.T) {
	c := newClub(t)
	c.duel("deadline 3 days")
	due := c.now.Add(3 * day)
	for range 4 {
		c.tickOnce(6 * time.Hour)
		c.now = c.now.Add(6*time.Hour + time.Minute)
	}
	c.anna.reply("status", Accepted).isDue(due)
}

func TestOverlappingStopsCountOnce(t *testing.T) {
	c := newClub(t)
	c.duel("deadline 3 days")
	due := c.now.Add(3 * day)
	c.anna.reply("away for 4 days", Accepted)
	must(t, c.Pause("mill"))
	c.flush()
	c.runDaemonFor(day)
	c.stopDaemonFor(2 * day)
	must(t, c.Unpause("mill"))
	c.runDaemonFor(0)
	c.anna.latest().isDue(due.Add(4 * day))
}

func TestIdleTickWritesNothing(t *testing.T) {
	c := newClub(t)
	c.duel("deadline 3 days")
	c.tickOnce(time.Minute)
	before, err := os.ReadFile(c.path)
	must(t, err)
	c.now = c.now.Add(time.Minute)
	next := c.tickOnce(time.Minute)
	if after, _ := os.ReadFile(c.path); string(after) != string(before) || !next.Equal(c.now.Add(2*day-time.Minute)) {
		t.Errorf("the store changed, or the next alarm is at %v", next)
	}
}
