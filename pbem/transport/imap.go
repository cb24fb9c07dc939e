package transport

import (
	"context"
	"errors"
	"io"
	"net"
	"slices"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
	"github.com/emersion/go-sasl"
)

const maxHeaderSize = 64 << 10

var (
	errVanished   = errors.New("the mail has been deleted")
	errIncomplete = errors.New("the server's answer is incomplete")
)

// imapSession is one connection, logged in.
type imapSession struct {
	conn     net.Conn
	client   *imapclient.Client
	timeout  time.Duration
	expires  time.Time // the server's certificate
	canIdle  bool
	arrivals chan struct{} // holds a token once the server has announced mail
	selected selection
}

func openIMAP(ctx context.Context, a Account) (*imapSession, error) {
	const checkServer = "check that this is an IMAP port and that it offers the chosen security"
	s := &imapSession{timeout: a.timeout(), arrivals: make(chan struct{}, 1)}
	var err error
	if s.conn, err = a.dial(ctx, &s.expires); err != nil {
		return nil, a.explain("connect to IMAP", err, checkServer)
	}
	if err := s.do(ctx, func() error { return s.greet(a) }); err != nil {
		s.close()
		return nil, a.explain("connect to IMAP", err, checkServer)
	}
	if err := s.do(ctx, func() error { return s.login(a) }); err != nil {
		s.close()
		return nil, a.loginFailure("IMAP", err)
	}
	return s, nil
}

// refused reports whether the server said no to a command. Unlike other
// failures, that leaves the connection fit for use.
func refused(err error) bool {
	var reply *imap.Error
	return errors.As(err, &reply) && reply.Type != imap.StatusResponseTypeBye
}

func (s *imapSession) do(ctx context.Context, command func() error) error {
	return guard(ctx, s.conn, s.timeout, command)
}

func (s *imapSession) greet(a Account) (err error) {
	options := &imapclient.Options{
		TLSConfig: a.tlsConfig(&s.expires),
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

func (s *imapSession) login(a Account) (err error) {
	caps := s.client.Caps()
	offers := func(mechanism string) bool { return caps.Has(imap.AuthCap(mechanism)) }
	switch {
	case caps == nil:
		return io.ErrUnexpectedEOF
	case a.Tokens != nil:
		var client sasl.Client
		if client, err = a.bearer(offers); err == nil {
			err = s.client.Authenticate(client)
		}
	case offers(sasl.Plain): // unlike LOGIN, it is defined for any characters
		err = s.client.Authenticate(sasl.NewPlainClient("", a.Username, a.Password))
	case caps.Has(imap.CapLoginDisabled):
		return unfit("the server takes no password on this port with this security")
	default:
		err = s.client.Login(a.Username, a.Password).Wait()
	}
	s.canIdle = err == nil && s.client.Caps().Has(imap.CapIdle)
	return err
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

// describe gives the size and the date of those of the mails that still exist.
func (s *imapSession) describe(ctx context.Context, uids []imap.UID) ([]*imapclient.FetchMessageBuffer, error) {
	found, err := s.collect(ctx, uids, &imap.FetchOptions{UID: true, InternalDate: true, RFC822Size: true})
	if err == nil && slices.ContainsFunc(found, func(e *imapclient.FetchMessageBuffer) bool { return e.InternalDate.IsZero() }) {
		err = errIncomplete
	}
	return found, err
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
	case len(found[0].BodySection) == 0 || found[0].BodySection[0].Bytes == nil:
		return nil, errIncomplete
	}
	return found[0].BodySection[0].Bytes, nil
}

// fetchAll leaves out the mails that do not come whole.
func (s *imapSession) fetchAll(ctx context.Context, uids []imap.UID) (map[imap.UID][]byte, error) {
	found, err := s.collect(ctx, uids, &imap.FetchOptions{UID: true, BodySection: []*imap.FetchItemBodySection{{Peek: true}}})
	if err != nil {
		return nil, err
	}
	mails := map[imap.UID][]byte{}
	for _, mail := range found {
		if len(mail.BodySection) > 0 {
			mails[mail.UID] = mail.BodySection[0].Bytes
		}
	}
	return mails, nil
}

func (s *imapSession) mark(ctx context.Context, uids []imap.UID) error {
	return s.do(ctx, func() error {
		flags := &imap.StoreFlags{Op: imap.StoreFlagsAdd, Silent: true, Flags: s.selected.marks}
		return s.client.Store(imap.UIDSetNum(uids...), flags, nil).Close()
	})
}

// finish is like do, but gives the command a short grace after ctx has ended.
func (s *imapSession) finish(ctx context.Context, command func() error) error {
	grace, cancel := withGrace(ctx)
	defer cancel()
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
func (s *imapSession) await(ctx context.Context, d time.Duration) (announced bool, err error) {
	var idle *imapclient.IdleCommand
	if s.canIdle && len(s.arrivals) == 0 {
		err := s.finish(ctx, func() (err error) {
			idle, err = s.client.Idle()
			return err
		})
		if refused(err) {
			s.canIdle = false
		} else if err != nil {
			return false, err
		}
	}
	select {
	case <-s.arrivals:
		announced = true
	case <-time.After(d):
	case <-ctx.Done():
	case <-s.client.Closed():
		return false, io.EOF
	}
	if idle == nil {
		return announced, nil
	}
	return announced, s.finish(ctx, func() error {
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
