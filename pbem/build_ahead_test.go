package pbem

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/umpire/umpire/store"
)

// meddling does something when it takes its first mail.
type meddling struct {
	*club
	once func()
}

func (m *meddling) Send(ctx context.Context, from, to string, raw []byte) error {
	if m.once != nil {
		m.once()
		m.once = nil
	}
	return m.club.Send(ctx, from, to, raw)
}

func TestAReportThatWasBuiltAheadAndThenWithdrawnIsNotSent(t *testing.T) {
	c := newClub(t)
	reader := func(n int) *person { return c.person(fmt.Sprintf("reader%d@example.org", n)) }
	post := func(tx *store.Tx, n int, headline string) {
		must(t, c.enqueue(tx, &store.Report{Headline: headline}, reader(n).address, true))
	}
	must(t, c.opts.Store.Update(func(tx *store.Tx) error {
		for n := range 2 * builtAhead {
			post(tx, n, fmt.Sprint("News ", n))
		}
		return nil
	}))
	_, err := c.Flush(t.Context(), &meddling{c, func() {
		time.Sleep(20 * time.Millisecond) // for the builders. The test holds whether or not they are done.
		must(t, c.opts.Store.Update(func(tx *store.Tx) error {
			withdrawn, err := tx.NextReport(reader(1).address)
			must(t, err)
			post(tx, 1, "Later news")
			return tx.Dequeue(withdrawn)
		}))
	}})
	must(t, err)
	for n := range 2 * builtAhead {
		if n == 1 {
			reader(n).next().says("Later news")
		} else {
			reader(n).next().says(fmt.Sprint("News ", n))
		}
		reader(n).hearsNothing()
	}
}

func TestNoMoreIsBuiltAheadThanTheLimitsWillLetGo(t *testing.T) {
	c := newClub(t)
	c.opts.SendsPerMinute = 4
	for sent, want := range []int{3, 2, 1, 0} {
		c.pace.offered = slices.Repeat([]time.Time{c.now}, sent)
		ahead := &lookAhead{service: c.Service, early: map[string]func() builtReport{}}
		ahead.start([]string{"a@example.org", "b@example.org", "c@example.org", "d@example.org"})
		if ahead.builders.Wait(); len(ahead.early) != want {
			t.Errorf("after %d mails of the minute's 4, and with one in hand, %d are built, want %d", sent, len(ahead.early), want)
		}
	}
}
