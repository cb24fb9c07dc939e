package transport

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
	"github.com/emersion/go-sasl"
)

const (
	listBatch     = 500 // keeps a command within the line length that servers take
	maxHeaderSize = 64 << 10
)

var (
	errVanished   = errors.New("the mail has been deleted")
	errIncomplete = errors.New("the server's answer is incomplete")
)

// imapSession is one connection, logged in and with the folder selected.
type imapSession struct {
	conn     net.Conn
	client   *imapclient.Client
	timeout  time.Duration
	handled  imap.Flag
	canIdle  bool
	arrivals chan struct{} // holds a token once the server has announced mail
}

func openIMAP(ctx context.Context, a Account, folder string) (*imapSession, error) {
	if err := a.Validate(); err != nil {
		return nil, err
	}
	const checkServer = "check that this is an IMAP port and that it offers the chosen security"
	conn, err := a.dial(ctx)
	if err != nil {
		return nil, a.explain("connect to IMAP", err, checkServer)
	}
	s := &imapSession{conn: conn, timeout: a.timeout(), arrivals: make(chan struct{}, 1)}
	for _, step := range []struct {
		task, cure string
		run        func() error
	}{
		{"connect to IMAP", checkServer, func() error { return s.greet(a) }},
		{"log in to IMAP as " + a.Username, checkLogin, func() error { return s.login(a) }},
		{fmt.Sprintf("open the folder %q", folder), "create it, or correct its name", func() error { return s.open(folder) }},
	} {
		if err := s.do(ctx, step.run); err != nil {
			s.close()
			return nil, a.explain(step.task, err, step.cure)
		}
	}
	return s, nil
}

func (s *imapSession) do(ctx context.Context, command func() error) error {
	return guard(ctx, s.conn, s.timeout, command)
}

func (s *imapSession) greet(a Account) (err error) {
	options := &imapclient.Options{
		TLSConfig: a.tlsConfig(),
		UnilateralDataHandler: &imapclient.UnilateralDataHandler{Mailbox: func(data *imapclient.UnilateralDataMailbox) {
			if data.NumMessages != nil {
				select {
				case s.arrivals <- struct{}{}:
				default:
				}
			}
		}},
	}
	if a.Security == StartTLS {
		if s.client, err = imapclient.NewStartTLS(s.conn, options); err != nil {
			return err
		}
		return s.client.Noop().Wait() // the handshake waits for the first command
	}
	s.client = imapclient.New(s.conn, options)
	return s.client.WaitGreeting()
}

func (s *imapSession) login(a Account) error {
	if s.client.Caps().Has(imap.AuthCap(sasl.Plain)) { // unlike LOGIN, it is defined for any characters
		return s.client.Authenticate(sasl.NewPlainClient("", a.Username, a.Password))
	}
	return s.client.Login(a.Username, a.Password).Wait()
}

func (s *imapSession) open(folder string) error {
	selected, err := s.client.Select(folder, nil).Wait()
	if err != nil {
		return err
	}
	s.handled = imap.FlagSeen
	for _, flag := range selected.PermanentFlags {
		if flag == imap.FlagWildcard || strings.EqualFold(string(flag), Keyword) {
			s.handled = Keyword
		}
	}
	s.canIdle = s.client.Caps().Has(imap.CapIdle)
	return nil
}

func (s *imapSession) noop(ctx context.Context) error {
	return s.do(ctx, func() error { return s.client.Noop().Wait() })
}

// unhandled goes by flags. A remembered UID would skip mail after a server has
// numbered the folder afresh.
func (s *imapSession) unhandled() *imap.SearchCriteria {
	return &imap.SearchCriteria{NotFlag: []imap.Flag{s.handled}}
}

func (s *imapSession) search(ctx context.Context, criteria *imap.SearchCriteria) (uids []imap.UID, err error) {
	err = s.do(ctx, func() error {
		found, err := s.client.UIDSearch(criteria, nil).Wait()
		if err == nil {
			uids = found.AllUIDs()
		}
		return err
	})
	return uids, err
}

// list gives the UID, size and date of the matching mails, oldest first.
func (s *imapSession) list(ctx context.Context, criteria *imap.SearchCriteria) ([]*imapclient.FetchMessageBuffer, error) {
	uids, err := s.search(ctx, criteria)
	if err != nil {
		return nil, err
	}
	var entries []*imapclient.FetchMessageBuffer
	for batch := range slices.Chunk(uids, listBatch) {
		found, err := s.collect(ctx, batch, &imap.FetchOptions{UID: true, InternalDate: true, RFC822Size: true})
		if err != nil {
			return nil, err
		}
		entries = append(entries, found...)
	}
	if slices.ContainsFunc(entries, func(e *imapclient.FetchMessageBuffer) bool { return e.InternalDate.IsZero() }) {
		return nil, errIncomplete
	}
	slices.SortFunc(entries, func(a, b *imapclient.FetchMessageBuffer) int {
		return cmp.Or(a.InternalDate.Compare(b.InternalDate), cmp.Compare(a.UID, b.UID))
	})
	return entries, nil
}

func (s *imapSession) collect(ctx context.Context, uids []imap.UID, options *imap.FetchOptions) (found []*imapclient.FetchMessageBuffer, err error) {
	err = s.do(ctx, func() error {
		found, err = s.client.Fetch(imap.UIDSetNum(uids...), options).Collect()
		return err
	})
	return found, err
}

func (s *imapSession) fetch(ctx context.Context, uid imap.UID, headerOnly bool) ([]byte, error) {
	section := &imap.FetchItemBodySection{Peek: true}
	if headerOnly {
		section.Specifier, section.Partial = imap.PartSpecifierHeader, &imap.SectionPartial{Size: maxHeaderSize}
	}
	found, err := s.collect(ctx, []imap.UID{uid}, &imap.FetchOptions{UID: true, BodySection: []*imap.FetchItemBodySection{section}})
	switch {
	case err != nil:
		return nil, err
	case len(found) == 0:
		return nil, errVanished
	case len(found[0].BodySection) == 0:
		return nil, errIncomplete
	}
	return found[0].BodySection[0].Bytes, nil
}

// mark outlives ctx for a moment, since the mail has been handled already.
func (s *imapSession) mark(ctx context.Context, uid imap.UID) error {
	return s.finish(ctx, func() error {
		flags := &imap.StoreFlags{Op: imap.StoreFlagsAdd, Silent: true, Flags: []imap.Flag{s.handled}}
		return s.client.Store(imap.UIDSetNum(uid), flags, nil).Close()
	})
}

// finish is like do, but gives the command a short grace after ctx has ended.
func (s *imapSession) finish(ctx context.Context, command func() error) error {
	grace, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(farewell, cancel) })()
	return s.do(grace, command)
}

func (s *imapSession) forgetArrivals() {
	select {
	case <-s.arrivals:
	default:
	}
}

// await returns when mail is announced, d has passed or ctx has ended. In each
// case the session can be used again.
func (s *imapSession) await(ctx context.Context, d time.Duration) error {
	var idle *imapclient.IdleCommand
	if s.canIdle && len(s.arrivals) == 0 {
		err := s.finish(ctx, func() (err error) {
			idle, err = s.client.Idle()
			return err
		})
		if err != nil {
			return err
		}
	}
	select {
	case <-s.arrivals:
	case <-time.After(d):
	case <-ctx.Done():
	case <-s.client.Closed():
		return io.EOF
	}
	if idle == nil {
		return nil
	}
	return s.finish(ctx, func() error {
		if err := idle.Close(); err != nil {
			return err
		}
		return idle.Wait()
	})
}

func (s *imapSession) logout() {
	_ = guard(context.Background(), s.conn, farewell, func() error { return s.client.Logout().Wait() })
	s.close()
}

func (s *imapSession) close() {
	s.conn.Close()
	if s.client != nil {
		s.client.Close()
	}
}
