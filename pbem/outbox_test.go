package pbem

import (
	"context"
	"errors"
	"testing"
	"time"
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
