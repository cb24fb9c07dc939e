// Package transport moves raw mail: in from a mailbox over IMAP, and out over
// SMTP. Connections are made when needed and made again after a failure.
//
// It must not know what a mail says, and it keeps no queue: when to try again
// is for its caller to decide.
package transport

import (
	"crypto/x509"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"time"
)

// Security is how a connection is protected.
type Security string

// The kinds of Security.
const (
	TLS      Security = "tls"      // from the first byte; usually ports 993 and 465
	StartTLS Security = "starttls" // before logging in; usually ports 143 and 587
	None     Security = "none"     // allowed only on loopback
)

// defaultTimeout is how long a server may take over one command.
const defaultTimeout = 2 * time.Minute

// Account is a login at one IMAP or SMTP server.
type Account struct {
	Host     string
	Port     int
	Security Security
	Username string // may be empty for an SMTP server that asks for no login
	Password string
	Tokens   TokenSource // if set, it is used in place of the password

	RootCAs *x509.CertPool // who may vouch for the server; nil for the system's list
	Timeout time.Duration  // zero for defaultTimeout
}

// Validate reports what is wrong with the settings, without connecting.
func (a Account) Validate() error {
	switch {
	case a.Host == "":
		return errors.New("the mail server has no host; give its name, like mail.example.org")
	case strings.ContainsAny(a.Host, ":/ ") && net.ParseIP(a.Host) == nil:
		return fmt.Errorf("%q is not a host name; give the name alone, and the port as a setting of its own", a.Host)
	case a.Port < 1 || a.Port > 65535:
		return fmt.Errorf("%d is not a port for %s; with tls, IMAP is usually on 993 and SMTP on 465", a.Port, a.Host)
	case a.Security != TLS && a.Security != StartTLS && a.Security != None:
		return fmt.Errorf("%q is not a kind of security for %s; use tls, starttls or none", a.Security, a.Host)
	case a.Security == None && !IsLoopback(a.Host):
		return fmt.Errorf("security none would send the password to %s unprotected, and is allowed only on loopback; use tls or starttls", a.Host)
	}
	return nil
}

// IsLoopback reports whether host is "localhost" or a loopback IP address.
func IsLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && ip.IsLoopback()
}

// String describes the account without its password.
func (a Account) String() string {
	return fmt.Sprintf("%s at %s (%s)", a.Username, a.address(), a.Security)
}

// GoString keeps the password out of %#v.
func (a Account) GoString() string { return a.String() }

// LogValue keeps the password out of structured logs.
func (a Account) LogValue() slog.Value { return slog.StringValue(a.String()) }

func (a Account) address() string { return net.JoinHostPort(a.Host, strconv.Itoa(a.Port)) }

func (a Account) timeout() time.Duration {
	if a.Timeout > 0 {
		return a.Timeout
	}
	return defaultTimeout
}
