package pbem

import (
	"testing"
	"time"
)

func TestNoDeadlineRunsOnAReportInTheOutbox(t *testing.T) {
	c := newClub(t)
	c.duel("deadline 3 days", "missed forfeit")
	c.receive(c.anna.write(c.anna.latest(), takeMillford), Accepted)
	for range 40 {
		c.tickOnce(day)
		c.now = c.now.Add(day)
	}
	c.flush()
	due := c.now.Add(3 * day)
	c.ben.next().isDue(due)
	c.runDaemonTo(due.Add(-time.Second))
	c.ben.next().says("Reminder").isDue(due)
	c.hasLapses("mill")
	c.runDaemonTo(due.Add(day))
	c.hasLapses("mill", "missed blue forfeit", "resigned blue")
}

func TestBouncesCannotStallAGameWithAPenalty(t *testing.T) {
	c := newClub(t)
	c.duel("deadline 3 days", "missed forfeit")
	c.anna.reply(takeMillford, Accepted)
	c.post(bounceOf(c.ben.next()), Ignored)
	c.runDaemonFor(10 * day)
	c.ben.reply("status", Accepted).isDue(c.now.Add(3 * day))
	c.post(bounceOf(c.ben.latest()), Ignored)
	c.runDaemonFor((4+3+1)*day - time.Hour)
	c.hasLapses("mill")
	c.runDaemonFor(time.Hour)
	c.hasLapses("mill", "missed blue forfeit", "resigned blue")
}

func TestBouncedReportComesAgainByItself(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.anna.reply(takeMillford, Accepted)
	c.post(bounceOf(c.ben.next()), Ignored)
	c.runDaemonFor(day)
	c.ben.next().says("Your move", "here is the report again", "6 against 3")
	c.runDaemonFor(200 * day)
	if n := len(c.ben.inbox) - c.ben.read; n != 4 {
		t.Errorf("it came %d times more, want after 2, 4, 8 and 16 days", n)
	}
}

func TestAnswerAfterABounceBringsTheOtherGamesToo(t *testing.T) {
	c := newClub(t)
	c.triangle()
	three := c.ben.latest()
	c.duel()
	c.anna.reply(takeMillford, Accepted)
	c.post(bounceOf(c.ben.next()), Ignored)
	c.post(c.ben.write(three, "plot nothing"), Accepted)
	c.ben.inbox[c.ben.read].says("[mill]", "Your move", "was returned", "6 against 3")
}

func TestQuestionLaterInATurnStopsTheClockWhileItIsUnsent(t *testing.T) {
	c := newClub(t)
	c.duel("deadline 3 days", "missed forfeit")
	due := c.now.Add(3 * day)
	c.now = c.now.Add(day)
	c.receive(c.anna.write(c.anna.latest(), "standing advance ask\nmove R1 0302\nattack 0402 with R1"), Accepted)
	c.tickOnce(99 * day)
	c.now = c.now.Add(9 * day)
	c.tickOnce(99 * day)
	c.flush()
	c.anna.next().says("advance").isDue(due.Add(9 * day))
}

func TestAddressThatStaysBusyCannotStallForEver(t *testing.T) {
	c := newClub(t)
	c.duel("deadline 3 days", "missed forfeit")
	c.failing[c.ben.address] = serverSays(t, "RCPT", 452, "4.2.2 over quota")
	c.anna.reply(takeMillford, Accepted)
	for range 37 {
		c.runDaemonFor(day)
	}
	c.hasLapses("mill", "missed blue forfeit", "resigned blue")
}
