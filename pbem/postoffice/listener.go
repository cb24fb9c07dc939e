package postoffice

import (
	"context"
	"fmt"
	"net"
	"strings"

	"github.com/umpire/umpire/pbem/transport"
)

const anyPort = "127.0.0.1:0"

// listener closes the connections that it accepted when it is closed. The
// servers' own Close methods miss one that is just being set up.
type listener struct {
	net.Listener
	open   context.Context
	cancel context.CancelFunc
}

func listen(protocol, address string) (*listener, error) {
	address, err := loopbackAddress(address)
	if err != nil {
		return nil, err
	}
	l, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("the trial post office cannot serve %s (%w); stop the program that has the port, or choose another", protocol, err)
	}
	open, cancel := context.WithCancel(context.Background())
	return &listener{l, open, cancel}, nil
}

func loopbackAddress(address string) (string, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil || !transport.IsLoopback(host) {
		return "", fmt.Errorf("the trial post office has no encryption and listens only on loopback, not on %q; give an address like 127.0.0.1:1143", address)
	}
	if strings.EqualFold(host, "localhost") { // a resolver might say otherwise
		host = "127.0.0.1"
	}
	return net.JoinHostPort(host, port), nil
}

func (l *listener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &connection{conn, context.AfterFunc(l.open, func() { conn.Close() })}, nil
}

func (l *listener) Close() error {
	if l.open.Err() != nil {
		return nil //nolint:nilerr // closing twice is allowed
	}
	l.cancel()
	return l.Listener.Close()
}

type connection struct {
	net.Conn
	forget func() bool
}

func (c *connection) Close() error {
	c.forget()
	return c.Conn.Close()
}
