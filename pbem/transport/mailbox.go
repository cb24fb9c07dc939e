package transport

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/emersion/go-imap/v2"
)

// Keyword is the IMAP flag on mail that has been handled. Unlike \Seen, it is
// not set by somebody who looks into the mailbox.
const Keyword = "UmpireHandled"

// DefaultMaxSize is the initial value of Mailbox.MaxSize.
const DefaultMaxSize = 10 << 20

// Incoming is one mail from a mailbox.
type Incoming struct {
	Raw       []byte
	Received  time.Time // by the mail server's clock, to the second
	Size      int64     // of the whole mail, as the server gives it
	Oversized bool      // Raw holds only the header
}

// Mailbox is one IMAP folder. It never moves or deletes a mail. Its calls run
// one at a time, and Close interrupts the one that is running.
type Mailbox struct {
	// MaxSize is the largest mail to download. Set it before the first Poll.
	MaxSize int64

	account Account
	folder  string
	calls   *turnstile
	session *imapSession // nil while not connected
}

// NewMailbox does not connect, so bad settings show in the first call; see
// Account.Validate. An empty folder means INBOX.
func NewMailbox(account Account, folder string) *Mailbox {
	return &Mailbox{MaxSize: DefaultMaxSize, account: account, folder: cmp.Or(folder, "INBOX"), calls: newTurnstile()}
}

// Poll hands over each mail that has not been handled, oldest first, and marks
// it once handle returns nil. It stops at handle's first error and returns it,
// so that no mail overtakes another. If Poll returns nil, all mail that had
// arrived when it was called has been handled.
//
// A failure between handling and marking brings the same mail again. handle
// must not call the Mailbox.
func (m *Mailbox) Poll(ctx context.Context, handle func(Incoming) error) error {
	return m.calls.pass(ctx, func(ctx context.Context) error { return m.deliver(ctx, nil, handle) })
}

// Replay is like Poll, but hands over all mail received since the given time,
// marked or not. It serves after a restore from backup.
func (m *Mailbox) Replay(ctx context.Context, since time.Time, handle func(Incoming) error) error {
	return m.calls.pass(ctx, func(ctx context.Context) error { return m.deliver(ctx, &since, handle) })
}

func (m *Mailbox) deliver(ctx context.Context, since *time.Time, handle func(Incoming) error) error {
	if err := m.refresh(ctx); err != nil {
		return err
	}
	s := m.session
	criteria := s.unhandled()
	if since == nil {
		s.forgetArrivals() // the search will find them
	} else {
		// SINCE compares whole days, in the server's time zone.
		criteria = &imap.SearchCriteria{Since: since.AddDate(0, 0, -2)}
	}
	entries, err := s.list(ctx, criteria)
	if err != nil {
		return m.fail("list the mail", err)
	}
	for _, entry := range entries {
		if since != nil && entry.InternalDate.Before(since.Truncate(time.Second)) {
			continue
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		in := Incoming{Received: entry.InternalDate, Size: entry.RFC822Size, Oversized: entry.RFC822Size > m.MaxSize}
		in.Raw, err = s.fetch(ctx, entry.UID, in.Oversized)
		if errors.Is(err, errVanished) {
			continue
		}
		if err != nil {
			return m.fail("fetch a mail", err)
		}
		if err := handle(in); err != nil {
			return err
		}
		if err := s.mark(ctx, entry.UID); err != nil {
			return m.fail("mark a mail as handled", err)
		}
	}
	return nil
}

// Wait returns nil after d, or sooner if mail may have arrived since the last
// Poll. It needs IDLE to notice mail while it waits; on a server without, it
// looks once and then sleeps. If ctx ends it returns ctx's error.
//
// A failure is returned at once, so pause before calling again.
func (m *Mailbox) Wait(ctx context.Context, d time.Duration) error {
	return m.calls.pass(ctx, func(ctx context.Context) error {
		before := m.session
		if err := m.refresh(ctx); err != nil {
			return err
		}
		s := m.session
		if s != before { // nobody was listening
			uids, err := s.search(ctx, s.unhandled())
			if err != nil {
				return m.fail("list the mail", err)
			}
			if len(uids) > 0 {
				return nil
			}
		}
		if err := s.await(ctx, d); err != nil {
			return m.fail("wait for mail", err)
		}
		return context.Cause(ctx)
	})
}

// Close logs out. It always returns nil.
func (m *Mailbox) Close() error {
	m.calls.close(func() {
		if m.session != nil {
			m.session.logout()
			m.session = nil
		}
	})
	return nil
}

// refresh leaves a live session that has heard of all the mail so far. Servers
// drop quiet connections, so finding the old one dead is no error.
func (m *Mailbox) refresh(ctx context.Context) error {
	if m.session != nil {
		if m.session.noop(ctx) == nil {
			return nil
		}
		m.session.close()
	}
	var err error
	m.session, err = openIMAP(ctx, m.account, m.folder)
	return err
}

func (m *Mailbox) fail(task string, cause error) error {
	m.session.close()
	m.session = nil
	return m.account.explain(task, cause, "if this keeps happening, check that the account may read and change the folder "+m.folder)
}
