package pbem

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/umpire/umpire/engine"
	"github.com/umpire/umpire/store"
)

func TestCrashBetweenCommitAndSendLosesNothing(t *testing.T) {
	c := newClub(t)
	c.duel()
	raw := c.anna.write(c.anna.latest(), takeMillford)
	c.receive(raw, Accepted)
	c.restart()
	// The mail was never marked, so the mailbox brings it again.
	check := c.unchanged()
	c.post(raw, Ignored)
	check()
	c.anna.next().says("6 against 3")
	c.ben.next().says("6 against 3", "Your move")
}

func TestFailedCommitLeavesTheLetterToComeAgain(t *testing.T) {
	c := newClub(t)
	c.duel()
	raw := c.anna.write(c.anna.latest(), takeMillford)
	must(t, c.opts.Store.Close())
	if outcome, err := c.Receive(incoming(raw)); err == nil {
		t.Fatalf("with no store, the letter was %s", outcome)
	}
	c.restart()
	c.post(raw, Accepted)
}

// tardy is a server that takes some time over each mail. It notes how many reports a crash would send again.
type tardy struct {
	*club
	each              time.Duration
	left, mostDoubled int
}

func (s *tardy) Send(context.Context, string, string, []byte) error {
	err := s.opts.Store.View(func(tx *store.Tx) error {
		s.mostDoubled = max(s.mostDoubled, tx.Waiting()-s.left+1)
		return nil
	})
	s.now, s.left = s.now.Add(s.each), s.left-1
	return err
}

func TestACrashSendsOneReportTwiceOrInABurstAFew(t *testing.T) {
	c := newClub(t)
	for each, want := range map[time.Duration]int{time.Second: 1, 10 * time.Millisecond: 5, 0: 16} {
		server := &tardy{club: c, each: each, left: 40}
		must(t, c.opts.Store.Update(func(tx *store.Tx) (err error) {
			for n := range server.left {
				err = errors.Join(err, c.enqueue(tx, &store.Report{Headline: "News"}, fmt.Sprintf("reader%d@example.org", n), true))
			}
			return err
		}))
		_, err := c.Flush(t.Context(), server)
		if must(t, err); server.left != 0 || server.mostDoubled != want {
			t.Errorf("at %s a mail, %d are left, and a crash could send %d again, not %d", each, server.left, server.mostDoubled, want)
		}
	}
}

// cutOff delivers each mail, and then reports that the connection was lost.
type cutOff struct{ *club }

func (c cutOff) Send(ctx context.Context, from, to string, raw []byte) error {
	return errors.Join(c.club.Send(ctx, from, to, raw), errors.New("connection lost"))
}

func TestReportIsSentAgainUnderTheSameID(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.receive(c.anna.write(c.anna.latest(), "status"), Accepted)
	_, err := c.Flush(t.Context(), cutOff{c})
	must(t, err)
	first := c.anna.next()
	c.now = c.now.Add(time.Hour)
	c.restart()
	c.flush()
	if again := c.anna.next(); again.MessageID != first.MessageID || again.words() != first.words() {
		t.Errorf("%s came again as %s:\n%s", first.MessageID, again.MessageID, again.body.Verbatim)
	}
}

func TestOneBadAddressHoldsUpNoOther(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.failing[c.anna.address] = errors.New("mailbox busy")
	report := c.anna.latest()
	c.post(c.anna.write(report, "move R1 0302"), Accepted)
	c.ben.next()
	c.post(c.anna.write(report, "attack 0402 with R1\ndone"), Accepted)
	c.ben.next().says("Your move")

	retry := c.flush()
	if want := c.now.Add(2 * firstRetry); !retry.Equal(want) {
		t.Errorf("after two failures the next try is at %v, want %v", retry, want)
	}
	clear(c.failing)
	c.flush()
	c.anna.hearsNothing()
	c.now = retry
	if retry = c.flush(); !retry.IsZero() {
		t.Errorf("a retry is still due at %v", retry)
	}
	// Each shows the game as it stood, and they come in order.
	c.anna.inbox[c.anna.read].says("Your move").omits("attacks")
	c.anna.inbox[c.anna.read+1].says("Waiting for Blue")
}

func TestOnlyMailOfNoGameIsGivenUpWithTime(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.failing[c.cleo.address], c.failing[c.ben.address] = errors.New("busy"), errors.New("busy")
	c.post(c.cleo.write(nil, "help"), Accepted)
	c.post(c.anna.write(c.anna.latest(), "done"), Accepted)
	c.now = c.now.Add(patience + time.Hour)
	c.flush()
	clear(c.failing)
	c.now = c.now.Add(longestRetry)
	c.flush()
	c.cleo.hearsNothing()
	c.ben.next().says("Your move")
}

// losingStore closes the store once a mail has gone, as if the disk had filled.
type losingStore struct{ *club }

func (c losingStore) Send(ctx context.Context, from, to string, raw []byte) error {
	return errors.Join(c.club.Send(ctx, from, to, raw), c.opts.Store.Close())
}

func TestFailingStoreDoesNotRepeatAReport(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.receive(c.anna.write(c.anna.latest(), takeMillford), Accepted)
	for range 3 {
		if _, err := c.Flush(t.Context(), losingStore{c}); err == nil {
			t.Fatal("the store's failure is not reported")
		}
	}
	var err error
	c.opts.Store, err = store.Open(c.path)
	must(t, err)
	c.flush()
	c.anna.next()
	c.ben.next()
}

func TestOutageIsTriedOnceForAll(t *testing.T) {
	c := newClub(t)
	c.duel()
	down := serverSays(t, "MAIL", 451, "try later")
	c.failing[c.anna.address], c.failing[c.ben.address] = down, down
	c.receive(c.anna.write(c.anna.latest(), takeMillford), Accepted)
	sent := &recorder{club: c}
	for range 200 {
		retry, err := c.Flush(t.Context(), sent)
		must(t, err)
		if wait := retry.Sub(c.now); wait <= 0 || wait > longestOutage {
			t.Fatalf("the next try is in %v", wait)
		}
		c.now = retry
	}
	if len(sent.raw) != 200 {
		t.Errorf("200 rounds made %d tries", len(sent.raw))
	}
	clear(c.failing)
	c.flush()
	c.anna.next()
	c.ben.next()
	c.person(host).hearsNothing()
}

func TestMinutesLimitHoldsAndRecipientsTakeTurns(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.opts.SendsPerMinute = 3
	for range 5 {
		c.receive(c.anna.write(c.anna.latest(), "status"), Accepted)
	}
	c.receive(c.ben.write(c.ben.latest(), "status"), Accepted)
	if retry := c.flush(); !retry.Equal(c.now.Add(time.Minute)) || len(c.anna.inbox) != c.anna.read+2 {
		t.Fatalf("anna has %d reports, and the rest wait %v", len(c.anna.inbox)-c.anna.read, retry.Sub(c.now))
	}
	c.ben.next()
	c.readAll()
	c.now = c.now.Add(59 * time.Second)
	c.restart()
	c.flush()
	c.anna.hearsNothing()
	c.now = c.now.Add(time.Second)
	if retry := c.flush(); !retry.IsZero() || len(c.anna.inbox) != c.anna.read+3 {
		t.Errorf("anna has %d more reports, and the next try is at %v", len(c.anna.inbox)-c.anna.read, retry)
	}
}

func TestDaysLimitOutlastsARestartAndTheHostIsTold(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.opts.SendsPerDay = 10
	first := c.now.Add(time.Minute)
	for range 9 {
		c.anna.reply("status", Accepted)
	}
	c.person(host).hearsNothing()
	c.post(c.anna.write(c.anna.latest(), takeMillford), Accepted)
	c.person(host).next().says("10 mails in 24 hours", "per_day")
	c.now = c.now.Add(10 * time.Hour)
	c.restart()
	retry := c.flush()
	if want := first.Add(day + time.Minute); !retry.Equal(want) {
		t.Errorf("mail waits until %v, want %v", retry, want)
	}
	for _, p := range c.people {
		p.hearsNothing()
	}
	c.now = retry.Add(time.Minute)
	c.flush()
	c.anna.next()
	c.ben.next().says("Your move")
}

func TestReportThatCannotBeBuiltIsKeptAndTheHostTold(t *testing.T) {
	c := newClub(t)
	c.duel()
	c.receive(c.anna.write(c.anna.latest(), "status"), Accepted)
	catalog := c.opts.Catalog
	c.restart([]engine.Ruleset{}...) // a release that lacks the game
	c.flush()
	c.person(host).next().says("could not build", "anna@example.org")
	c.anna.hearsNothing()
	c.restart(catalog...)
	c.flush()
	c.anna.next().says("Your move")
}

func TestAddressThatLooksLikeAnOutageHoldsUpNoOther(t *testing.T) {
	c := newClub(t)
	c.duel()
	for _, p := range []*person{c.cleo, c.ben} {
		c.failing[p.address] = serverSays(t, "RCPT", 554, "5.7.1 Relay access denied")
	}
	c.post(c.cleo.write(nil, "help"), Accepted)
	c.post(c.ben.write(c.ben.latest(), "status"), Accepted)
	for range 2 {
		c.receive(c.anna.write(c.anna.latest(), "status"), Accepted)
		for began := c.now; c.now.Sub(began) < 2*longestOutage; {
			c.now = c.flush()
		}
		c.anna.next()
	}

	// By now the fault is known to lie with those two, and nobody waits for them.
	c.now = c.now.Add(longestRetry)
	c.flush()
	c.anna.reply("status", Accepted)
	for began := c.now; c.now.Sub(began) < 2*day; {
		c.now = c.flush()
	}
	c.person(host).next().says("ben@example.org", "Relay access denied")
}

func TestAddressCannotWordAnOutage(t *testing.T) {
	c := newClub(t)
	c.duel()
	const forger = "outboundspam@example.org"
	c.failing[forger] = serverTells(t, forger, "RCPT", 550, "5.1.1 <OutboundSpam@example.org>: no such user")
	c.post(c.person(forger).write(nil, "help"), Accepted)
	if retry := c.flush(); !retry.IsZero() {
		t.Errorf("the answer is kept until %v", retry)
	}
}
