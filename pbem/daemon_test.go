package pbem

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/umpire/umpire/pbem/transport"
	"github.com/umpire/umpire/store"
)

// moodyMailbox follows a script with a letter for each Poll: p fails it, w fails
// the Wait after it, and a dot fails neither.
type moodyMailbox struct {
	script string
	polls  []time.Time
	stop   func()
}

func (m *moodyMailbox) fails(mood byte) error {
	if len(m.polls) > len(m.script) {
		m.stop()
		return context.Canceled
	}
	if m.script[len(m.polls)-1] == mood {
		return errors.New("the connection was lost")
	}
	return nil
}

func (m *moodyMailbox) Poll(context.Context, func(transport.Incoming) error) error {
	m.polls = append(m.polls, time.Now())
	return m.fails('p')
}

func (m *moodyMailbox) Wait(_ context.Context, d time.Duration) error {
	err := m.fails('w')
	if err == nil {
		time.Sleep(d)
	}
	return err
}

func TestReceivingBacksOffAndRecovers(t *testing.T) {
	db, err := store.OpenTemporary()
	must(t, err)
	defer db.Close()
	for script, want := range map[string][]int{
		"pppppppppp.p": {2, 4, 8, 16, 32, 64, 128, 256, 300, 300, 60, 2},
		"wwwwwww.w":    {2, 4, 8, 16, 32, 60, 60, 60, 2},
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, stop := context.WithCancel(t.Context())
			defer stop()
			mailbox := &moodyMailbox{script: script, stop: stop}
			New(Options{Store: db}).keepReceiving(ctx, mailbox, time.Minute)
			var got []int
			for i, poll := range mailbox.polls[1:] {
				got = append(got, int(poll.Sub(mailbox.polls[i]).Seconds()))
			}
			if !slices.Equal(got, want) {
				t.Errorf("%s: %v seconds between polls, want %v", script, got, want)
			}
		})
	}
}

func TestHostIsToldOnceOfEachLongOutage(t *testing.T) {
	c := newClub(t)
	short, long := strings.Repeat("p", 15)+".", strings.Repeat("p", 60)+"."
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		c.keepReceiving(ctx, &moodyMailbox{script: short + long + short + long, stop: stop}, time.Minute)
	})
	c.flush()
	if n := len(c.person(host).inbox); n != 2 {
		t.Fatalf("the host has %d mails, want 2", n)
	}
	c.person(host).latest().says("about an hour", "the connection was lost")
}
