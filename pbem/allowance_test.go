package pbem

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/umpire/umpire/pbem/compose"
	"github.com/umpire/umpire/pbem/transport"
)

func TestProseAndMachinesGetNoReply(t *testing.T) {
	c := newClub(t)
	c.duel()
	defer c.unchanged()()
	away := c.anna.message(c.anna.latest(), takeMillford)
	away.AutoSubmitted = compose.AutoReplied
	own := c.anna.message(c.anna.latest(), "status")
	own.From = umpire
	for _, raw := range [][]byte{
		c.cleo.write(nil, "Dear Sir,\nMove your savings to us today!"), c.plain(away), c.plain(own), []byte("\x00\xff not mail"), nil,
	} {
		c.post(raw, Ignored)
	}
	for _, p := range c.people {
		p.hearsNothing()
	}
}

func TestStrangerGetsHelpButCannotHaveTextCarried(t *testing.T) {
	c := newClub(t)
	c.cleo.mail("help\n\nCheap watches at shop.example.org today.", Accepted).says("ask the host").omits("watches")
	m := c.cleo.message(nil, "")
	m.Subject = "Help"
	c.post(c.plain(m), Accepted)
	c.cleo.next().says("How to write orders")
}

func TestUnprovenMailCannotFloodAnAddress(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.opts.RepliesPerDay = 3
	c.ben.mail("status", Accepted)
	c.ben.mail("help", Accepted)
	c.ben.mail("done", Refused).says("last letter that I can answer")
	c.post(c.ben.write(nil, "status"), Ignored)
	c.post(c.ben.write(c.ben.latest(), "I am out of the office."), Ignored)
	c.ben.hearsNothing()

	// He can still play, and tomorrow all is as before.
	c.ben.reply("standing advance always", Accepted)
	c.now = c.now.Add(24 * time.Hour)
	c.ben.mail("status", Accepted)
}

func TestForgedNewCannotFloodThoseItInvites(t *testing.T) {
	c := newClub(t)
	c.opts.RepliesPerDay = 2
	for i, want := range []Outcome{Accepted, Accepted, Ignored} {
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

func TestLoopWithATicketEndsButTurnsGoOn(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.opts.RepliesPerDay = 1
	for range queriesShare {
		c.anna.reply("status", Accepted)
	}
	c.anna.latest().says("last letter that I can answer")
	c.post(c.anna.write(c.anna.latest(), "status"), Ignored)
	c.anna.reply(takeMillford, Accepted)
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
	c.anna.next().says("30 MB")
	c.anna.reply("-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\ndone", Refused).says("could not be read")
}
