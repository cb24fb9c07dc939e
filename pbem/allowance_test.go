package pbem

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/pbem/transport"
)

func TestUnprovenMailCannotFloodAnAddress(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.opts.RepliesPerDay = 3
	c.ben.mail("status", Accepted)
	c.ben.mail("help", Accepted)
	report := c.ben.mail("done", Refused).says("no ticket")
	c.ben.mail("status", Refused).says("at most 3 letters a day", "midnight UTC").omits("ticket ")
	c.post(c.ben.write(nil, "status"), Ignored)
	c.ben.hearsNothing()

	// He can still play, and tomorrow all is as before.
	c.ben.answer(report, "standing advance always", Accepted)
	c.now = c.now.Add(24 * time.Hour)
	c.ben.mail("status", Accepted)
}

func TestForgedNewCannotFloodThoseItInvites(t *testing.T) {
	c := newClub(t)
	c.opts.RepliesPerDay = 2
	for i, want := range []Outcome{Accepted, Accepted, Refused, Ignored} {
		c.post(c.anna.write(nil, fmt.Sprintf("new g%d drill/duel\nseat red ben@example.org\nseat blue bot", i)), want)
	}
	if len(c.ben.inbox) != 2 || c.state("g2") != "" {
		t.Errorf("ben has %d invitations, and the third game is %q", len(c.ben.inbox), c.state("g2"))
	}
}

func TestStrangersShareOneAllowance(t *testing.T) {
	c := newClub(t)
	c.opts.RepliesPerDay = 1
	for i := range strangersShare {
		c.person(fmt.Sprintf("s%d@example.org", i)).mail("help", Accepted)
	}
	c.post(c.cleo.write(nil, "help"), Ignored)
	c.anna.mail("help", Accepted)
}

func TestForgeriesLeaveMostOfTheDaysMailToTheGames(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.opts.SendsPerDay = 12
	report := c.anna.latest()
	for i := range 12 {
		want := Accepted
		if i >= 4 {
			want = Ignored
		}
		c.post([]*person{c.anna, c.ben, c.cleo}[i%3].write(nil, "help"), want)
	}
	c.readAll()
	c.anna.answer(report, takeMillford, Accepted)
	c.ben.next().says("Your move")
}

func TestLoopWithATicketEndsButTurnsGoOn(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.opts.RepliesPerDay = 1
	for range queriesShare {
		c.anna.reply("status", Accepted)
	}
	report, check := c.anna.latest(), c.unchanged()
	c.anna.answer(report, "standing advance always", Refused).says("at most 10 letters a day")
	c.post(c.anna.write(report, "status"), Ignored)
	check()
	c.anna.answer(report, takeMillford, Accepted)
}

func TestLoopWithAnUnmarkedRobotEndsSoon(t *testing.T) {
	c := newClub(t)
	c.duel()
	before := len(c.ben.inbox)
	for answered := before - 1; answered < len(c.ben.inbox) && answered < 100; answered++ {
		_, err := c.Receive(incoming(c.ben.write(c.ben.inbox[answered], "Thank you for your message. I am back in May.")))
		must(t, err)
		c.flush()
	}
	if n := len(c.ben.inbox) - before; n != 6 {
		t.Errorf("the robot got %d answers, want 5 and a refusal", n)
	}
	c.ben.latest().says("automatic reply")
	c.ben.mail("status", Accepted)
}

func TestTooManyOrdersGetOneShortRefusal(t *testing.T) {
	c := newClub(t)
	c.duel()
	defer c.unchanged()()
	report := c.anna.latest()
	for _, line := range []string{"move R1 0302\n", "move R1 nowhere\n"} {
		r := c.anna.answer(report, strings.Repeat(line, maxOrders+1), Refused).says("1001 orders", "1000 at most")
		if len(r.body.Verbatim) > 500 {
			t.Errorf("the refusal has %d bytes", len(r.body.Verbatim))
		}
	}
}

func TestStandingOrdersHaveABound(t *testing.T) {
	c := newClub(t)
	c.duel()
	many := func(from, to int) (text string) {
		for n := from; n < to; n++ {
			text += fmt.Sprintf("standing retreat when differential %s %d toward 0404\n", []string{">=", "<="}[n%2], n/2)
		}
		return text
	}
	c.ben.reply(many(0, 900), Accepted)
	c.ben.reply(many(800, 1001), Refused).says("1001 standing orders", "`standing clear`")
	c.ben.reply("standing clear\n"+many(800, 1001), Accepted)
}

func TestEchoedReportRunsNothing(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.anna.reply("help\nstatus", Accepted)
	defer c.unchanged()()
	for _, report := range c.anna.inbox {
		_, err := c.Receive(transport.Incoming{Raw: c.anna.write(report, report.body.Verbatim)})
		must(t, err)
	}
}

func TestUnreadableLetterIsExplained(t *testing.T) {
	c := newClub(t)
	c.duel()
	header, _, _ := strings.Cut(string(c.anna.write(c.anna.latest(), "done")), "\r\n\r\n")
	outcome, err := c.Receive(transport.Incoming{Raw: []byte(header + "\r\n\r\n"), Oversized: true, Size: 30 << 20})
	if c.flush(); outcome != Refused || err != nil {
		t.Fatal(outcome, err)
	}
	c.anna.next().says("30.0 MB", "10 MB")
	c.anna.reply("-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\ndone", Refused).says("could not be read")
}

func TestForgerCannotSilenceTheAnswerToAFaultyReply(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.opts.RepliesPerDay, c.now = 1, c.now.Add(day)
	report := c.anna.latest()
	for text, first := range map[string]Outcome{"Hello": Refused, "help": Accepted} {
		for _, want := range []Outcome{first, Refused, Ignored} {
			c.post(c.anna.write(nil, text), want)
		}
	}
	c.anna.answer(report, "> done", Refused).says("no orders")
	c.anna.answer(report, "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\ndone", Refused).says("could not be read")
}
