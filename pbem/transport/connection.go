package transport

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"os"
	"slices"
	"sync"
	"time"
)

// errClosed is returned by a Mailbox or a Sender after Close.
var errClosed = errors.New("the mail connection has been closed")

// farewell bounds the commands that only take leave of a server.
const farewell = 2 * time.Second

// tlsConfig notes when the first certificate of the verified chain runs out.
func (a Account) tlsConfig(expires *time.Time) *tls.Config {
	return &tls.Config{ServerName: a.Host, RootCAs: a.RootCAs, MinVersion: tls.VersionTLS12, VerifyConnection: func(state tls.ConnectionState) error {
		*expires = slices.MinFunc(state.VerifiedChains[0], func(a, b *x509.Certificate) int { return a.NotAfter.Compare(b.NotAfter) }).NotAfter
		return nil
	}}
}

// dial connects, with TLS if the account has it from the first byte.
func (a Account) dial(ctx context.Context, expires *time.Time) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, a.timeout())
	defer cancel()
	if a.Security == TLS {
		return (&tls.Dialer{Config: a.tlsConfig(expires)}).DialContext(ctx, "tcp", a.address())
	}
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", a.address())
	if err != nil {
		return nil, err
	}
	if peer, ok := conn.RemoteAddr().(*net.TCPAddr); a.Security == None && (!ok || !peer.IP.IsLoopback()) {
		conn.Close()
		return nil, unfit("the name does not lead to loopback, so security none is not allowed")
	}
	return conn, nil
}

// guard runs a command and closes conn under it if ctx ends or the time runs
// out. Neither mail library can be interrupted in any other way.
func guard(ctx context.Context, conn net.Conn, timeout time.Duration, command func() error) error {
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, os.ErrDeadlineExceeded)
	defer cancel()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	err := command()
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// withGrace gives a context that ends a moment after ctx does.
func withGrace(ctx context.Context) (context.Context, context.CancelFunc) {
	grace, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(farewell, cancel) })
	return grace, func() {
		stop()
		cancel()
	}
}

// turnstile admits one call at a time, and lets Close interrupt it.
type turnstile struct {
	mu     sync.Mutex
	open   context.Context
	cancel context.CancelFunc
}

func newTurnstile() *turnstile {
	open, cancel := context.WithCancel(context.Background())
	return &turnstile{open: open, cancel: cancel}
}

func (t *turnstile) pass(ctx context.Context, call func(context.Context) error) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.open.Err() != nil {
		return errClosed
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(t.open, func() { cancel(errClosed) })()
	return call(ctx)
}

func (t *turnstile) close(last func()) {
	t.cancel()
	t.mu.Lock()
	defer t.mu.Unlock()
	last()
}
