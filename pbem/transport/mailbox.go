package transport

import (
	"cmp"
	"context"
	"log/slog"
	"time"
)

// DefaultMaxSize is the initial value of Mailbox.MaxSize.
const DefaultMaxSize = 10 << 20

// idleSpan is how long one IDLE lasts. RFC 2177 allows 29 minutes, but some
// servers and many routers drop a connection that is quiet for five or ten.
const idleSpan = 4 * time.Minute

// Incoming is one mail from a mailbox.
type Incoming struct {
	Raw       []byte
	Received  time.Time // by the mail server's clock, to the second
	Size      int64     // of the whole mail, as the server gives it
	Oversized bool      // Raw holds only the header
	Junk      bool      // it was in one of the extra folders
	// Following are the next mails, if they have been fetched with this one. Each is still handed over in its turn.
	Following []Incoming
}

// Mailbox is the watched folders of one IMAP account, over one connection. It
// never moves or deletes a mail. Its calls run one at a time, and Close
// interrupts the one that is running. Set its fields before the first call.
type Mailbox struct {
	// MaxSize is the largest mail to download.
	MaxSize int64
	// Extra names further folders to read. Junk finds the folder for spam,
	// whatever the server calls it.
	Extra []string
	// Since is when the umpire's mail begins. Poll neither reads nor marks older mail.
	Since time.Time
	// Log is told of the faults that do not stop a call.
	Log *slog.Logger
	// SetAside, if not nil, is told when a mail that cannot be fetched is first
	// passed over. It must not call the Mailbox.
	SetAside func(error)

	account  Account
	folder   string
	calls    *turnstile
	session  *imapSession // nil while not connected
	notes    map[place]*note
	warned   map[string]bool
	now      func() time.Time
	idleSpan time.Duration
}

// NewMailbox does not connect, so bad settings show in the first call; see
// Account.Validate. folder is the main one, and empty means INBOX.
func NewMailbox(account Account, folder string) *Mailbox {
	return &Mailbox{
		MaxSize: DefaultMaxSize, Log: slog.New(slog.DiscardHandler),
		account: account, folder: cmp.Or(folder, "INBOX"), calls: newTurnstile(),
		notes: map[place]*note{}, warned: map[string]bool{}, now: time.Now, idleSpan: idleSpan,
	}
}

// Check logs in and opens every folder, to show a bad setting early. To the
// other calls, an extra folder that is missing is only worth a warning.
func (m *Mailbox) Check(ctx context.Context) error {
	return m.calls.pass(ctx, func(ctx context.Context) error {
		return m.visit(ctx, nil, func() error { return nil }, func(_ string, err error) error { return err })
	})
}

// Poll hands over each mail that has not been handled, oldest first, and marks
// it once handle returns nil. It stops at handle's first error and returns it,
// so that no mail overtakes another. If Poll returns nil, all mail that had
// arrived when it was called has been handled, except any that the server has
// failed several times to give out. That is logged, and tried again later.
//
// A failure between handling and marking brings the same mail again, and of a
// backlog up to 16. handle must not call the Mailbox.
func (m *Mailbox) Poll(ctx context.Context, handle func(Incoming) error) error {
	return m.calls.pass(ctx, func(ctx context.Context) error { return m.deliver(ctx, query{since: m.Since}, handle) })
}

// Replay is like Poll, but hands over the mail that has been handled already, from
// a time on. It serves after a restore from backup.
func (m *Mailbox) Replay(ctx context.Context, since time.Time, handle func(Incoming) error) error {
	if since.Before(m.Since) {
		since = m.Since
	}
	return m.calls.pass(ctx, func(ctx context.Context) error { return m.deliver(ctx, query{since: since, marked: true}, handle) })
}

// Wait returns nil after d, or sooner if mail may have arrived in the main
// folder since the last Poll. It needs IDLE to notice mail at once. If ctx ends
// it returns ctx's error.
//
// A failure is returned at once, so pause before calling again.
func (m *Mailbox) Wait(ctx context.Context, d time.Duration) error {
	return m.calls.pass(ctx, func(ctx context.Context) error {
		for {
			if err := m.openMain(ctx, nil); err != nil {
				return err
			}
			waiting, err := m.listOpen(ctx, query{since: m.Since})
			if err != nil || len(waiting) > 0 || m.session == nil {
				return err
			}
			announced, err := m.session.await(ctx, min(d, m.idleSpan))
			if err != nil {
				return m.fail("wait for mail", err)
			}
			if d -= m.idleSpan; announced || d <= 0 || ctx.Err() != nil {
				return context.Cause(ctx)
			}
		}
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

func (m *Mailbox) connect(ctx context.Context) error {
	if m.session != nil {
		return nil
	}
	return m.account.withToken(ctx, func() (err error) {
		m.session, err = openIMAP(ctx, m.account)
		return err
	})
}

func (m *Mailbox) drop() {
	m.session.close()
	m.session = nil
}

func (m *Mailbox) fail(task string, cause error) *failure {
	m.drop()
	return m.account.explain(task, cause, "if this keeps happening, check that the account may read and change its folders")
}

// warnOnce keeps a lasting fault from filling the log at every poll.
func (m *Mailbox) warnOnce(topic, message string, details ...any) {
	if !m.warned[topic] {
		m.warned[topic] = true
		m.Log.Warn(message, details...)
	}
}
