// Package postoffice is the trial post office: an SMTP and an IMAP server in
// one process, so that Umpire can be tried with a real mail program and no mail
// provider. It listens only on loopback, passes mail only between its own
// accounts, and forgets everything when it stops.
//
// It must not know what the mail says, or which account is the umpire's.
package postoffice

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"strings"
	"sync"

	"github.com/umpire/umpire/pbem/transport"
)

// maxSize is the most bytes that a mail may have.
const maxSize = 32 << 20

// Account is one mailbox. Its address is also its user name, in any letter case.
type Account struct {
	Address  string
	Password string
}

// Options says where to listen and for whom.
type Options struct {
	// IMAPAddr and SMTPAddr are host:port on loopback. Port 0, or an empty
	// address, takes any free port.
	IMAPAddr, SMTPAddr string
	Accounts           []Account
	// Delivered, if set, is told of each mail that SMTP has put in a box.
	Delivered func(to string)
}

// Office is a running post office.
type Office struct {
	boxes      map[string]*box // by lower-case address; fixed after Start
	imap, smtp *listener
	serving    sync.WaitGroup
	delivered  func(to string)
}

// Start returns once both servers accept connections.
func Start(options Options) (*Office, error) {
	o := &Office{boxes: map[string]*box{}, delivered: options.Delivered}
	if len(options.Accounts) == 0 {
		return nil, errors.New("the trial post office has no accounts; give it at least one address and password")
	}
	for _, account := range options.Accounts {
		b, err := newBox(account)
		if err != nil {
			return nil, err
		}
		if o.box(b.Address) != nil {
			return nil, fmt.Errorf("the trial post office has two accounts for %s; remove one", b.Address)
		}
		o.boxes[b.Address] = b
	}
	var err error
	if o.imap, err = listen("IMAP", cmp.Or(options.IMAPAddr, anyPort)); err != nil {
		return nil, err
	}
	if o.smtp, err = listen("SMTP", cmp.Or(options.SMTPAddr, anyPort)); err != nil {
		o.imap.Close()
		return nil, err
	}
	// Serve returns only when its listener is closed.
	o.serving.Go(func() { _ = o.imapServer().Serve(o.imap) })
	o.serving.Go(func() { _ = o.smtpServer().Serve(o.smtp) })
	return o, nil
}

// IMAPAddr is the host:port on which the IMAP server listens.
func (o *Office) IMAPAddr() string { return o.imap.Addr().String() }

// SMTPAddr is the host:port on which the SMTP server listens.
func (o *Office) SMTPAddr() string { return o.smtp.Addr().String() }

// IMAP gives the settings with which to read an address's mail. For an unknown
// address they have no password, and the login fails.
func (o *Office) IMAP(address string) transport.Account { return o.settings(o.imap, address) }

// SMTP gives the settings with which to send from an address, as IMAP does.
func (o *Office) SMTP(address string) transport.Account { return o.settings(o.smtp, address) }

func (o *Office) settings(l net.Listener, address string) transport.Account {
	bound := l.Addr().(*net.TCPAddr)
	settings := transport.Account{Host: bound.IP.String(), Port: bound.Port, Security: transport.None, Username: address}
	if b := o.box(address); b != nil {
		settings.Password = b.Password
	}
	return settings
}

// Close stops both servers and ends their connections. It may be called again.
func (o *Office) Close() error {
	err := errors.Join(o.imap.Close(), o.smtp.Close())
	o.serving.Wait()
	return err
}

func (o *Office) box(address string) *box { return o.boxes[strings.ToLower(address)] }

// login gives the account's box, or nil if the name or the password is wrong.
func (o *Office) login(username, password string) *box {
	if b := o.box(username); b != nil && b.user.Login(b.Address, password) == nil {
		return b
	}
	return nil
}
