package transport

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/mail"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

// Sender submits mail to an SMTP server, over one connection for as long as
// that lasts. Its calls run one at a time, and Close interrupts the one that is
// running.
type Sender struct {
	account Account
	calls   *turnstile
	conn    net.Conn // nil while not connected
	client  *smtp.Client
	// halfSent says that the last mail on this connection was not taken.
	halfSent bool
	expires  time.Time // the server's certificate
}

// NewSender does not connect, so bad settings show in the first call; see
// Account.Validate.
func NewSender(account Account) *Sender {
	return &Sender{account: account, calls: newTurnstile()}
}

// Send submits a raw mail for one recipient. Both addresses are bare. If the
// connection fails at the last moment, the mail may have gone despite the error.
func (s *Sender) Send(ctx context.Context, from, to string, raw []byte) error {
	if !isBare(from) {
		return forAll(fmt.Errorf("the sender %q is not a mail address; give one like umpire@example.org", from))
	}
	if !isBare(to) {
		return &failure{text: fmt.Sprintf("the recipient %q is not a mail address; give one like anna@example.org", to), permanent: true}
	}
	return s.calls.pass(ctx, func(ctx context.Context) error {
		if err := s.refresh(ctx); err != nil {
			return forAll(err)
		}
		err := s.submit(ctx, from, to, raw)
		s.halfSent = err != nil
		return err
	})
}

// Check connects and logs in without sending, to show a bad setting early.
func (s *Sender) Check(ctx context.Context) error { return s.calls.pass(ctx, s.refresh) }

// Close takes leave of the server. It always returns nil.
func (s *Sender) Close() error {
	s.calls.close(func() {
		if s.conn != nil {
			_ = guard(context.Background(), s.conn, farewell, s.client.Quit)
			s.drop()
		}
	})
	return nil
}

func isBare(address string) bool {
	parsed, err := mail.ParseAddress(address)
	return err == nil && parsed.Address == address
}

func (s *Sender) do(ctx context.Context, command func() error) error {
	return guard(ctx, s.conn, s.account.timeout(), command)
}

func (s *Sender) drop() {
	s.conn.Close()
	s.conn, s.client = nil, nil
}

// refresh leaves a live connection with no mail half sent. Servers drop quiet
// connections, so finding the old one dead is no error.
func (s *Sender) refresh(ctx context.Context) error {
	if s.conn != nil {
		probe := s.client.Noop
		if s.halfSent { // after which the library also says EHLO again
			probe = s.client.Reset
		}
		if s.do(ctx, probe) == nil {
			return nil
		}
		s.drop()
	}
	return s.account.withToken(ctx, func() error { return s.connect(ctx) })
}

func (s *Sender) connect(ctx context.Context) (err error) {
	a := s.account
	const checkServer = "check that this is an SMTP port and that it offers the chosen security"
	if s.conn, err = a.dial(ctx, &s.expires); err != nil {
		return a.explain("connect to SMTP", err, checkServer)
	}
	if err := s.do(ctx, s.greet); err != nil {
		s.drop()
		return a.explain("connect to SMTP", err, checkServer)
	}
	if err := s.do(ctx, s.login); err != nil {
		s.drop()
		return a.loginFailure("SMTP", err)
	}
	return nil
}

func (s *Sender) greet() (err error) {
	if s.account.Security != StartTLS {
		s.client = smtp.NewClient(s.conn)
	} else if s.client, err = smtp.NewClientStartTLS(s.conn, s.account.tlsConfig(&s.expires)); err != nil {
		return err
	}
	return s.client.Noop() // says EHLO first, and so completes the handshake
}

func (s *Sender) login() error {
	switch a := s.account; {
	case a.Username == "":
		return nil
	case a.Tokens != nil:
		client, err := a.bearer(s.client.SupportsAuth)
		if err != nil {
			return err
		}
		return s.client.Auth(client)
	case s.client.SupportsAuth(sasl.Plain):
		return s.client.Auth(sasl.NewPlainClient("", a.Username, a.Password))
	case s.client.SupportsAuth(sasl.Login):
		return s.client.Auth(sasl.NewLoginClient(a.Username, a.Password))
	}
	return unfit("the server takes no password on this port (one that needs no login wants an empty user name)")
}

func (s *Sender) submit(ctx context.Context, from, to string, raw []byte) error {
	international := strings.ContainsFunc(from+to, func(r rune) bool { return r > unicode.MaxASCII })
	if offered, _ := s.client.Extension("SMTPUTF8"); international && !offered {
		text := fmt.Sprintf("%s cannot carry mail from %s to %s; use addresses in ASCII", s.account.address(), from, to)
		return &failure{text: text, permanent: true}
	}
	if err := s.do(ctx, func() error { return s.client.Mail(from, &smtp.MailOptions{UTF8: international}) }); err != nil {
		s.drop()
		return forAll(s.account.explain("send from "+from, err, "check that the account may send from this address and is within its limits"))
	}
	err := s.do(ctx, func() error {
		if err := s.client.Rcpt(to, nil); err != nil {
			return err
		}
		w, err := s.client.Data()
		if err != nil {
			return err
		}
		return s.writeBody(w, raw)
	})
	var reply *smtp.SMTPError
	switch answered := errors.As(err, &reply); {
	case err == nil:
		return nil
	case answered && concernsAccount(reply, to):
		s.drop()
		return forAll(s.account.explain("send to "+to, err, "check that the account may send and is within its limits"))
	case answered && reply.Code >= 500 && reply.Code != badSequence:
		refusal := s.account.explain("send to "+to, err, "the refusal is final, so check the address and the size of the mail")
		refusal.permanent = true
		return refusal
	case !answered:
		s.drop()
	}
	return s.account.explain("send to "+to, err, "try again later")
}

// badSequence says nothing of the mail, only that the two ends are out of step.
const badSequence = 503

var (
	// 421 closes the connection, and the others are about the login (RFC 4954 6).
	accountCodes = []int{421, 432, 530, 534, 535, 538}
	// These statuses concern the account (RFC 3463, RFC 4954 6). Gmail gives
	// 5.4.5 at its daily limit, and Exchange 5.7.60 for the wrong sender.
	accountStatuses = []smtp.EnhancedCode{{5, 1, 7}, {5, 1, 8}, {5, 4, 5}, {5, 7, 8}, {5, 7, 9}, {5, 7, 57}, {5, 7, 60}}
	// Postfix puts off its complaints about the sender until RCPT, and Exchange
	// until the end of DATA.
	accountComplaint = regexp.MustCompile(`(?i)(sender address|client host|helo command) rejected|relay(ing)? (access )?(denied|not permitted)|` +
		`authentication required|(sending|submission) ?(quota|limit)|rate limit|SendAsDenied|OutboundSpam`)
)

// concernsAccount tells a refusal that would meet every mail from one of this
// mail alone. Servers repeat the recipient, whose name anyone may have chosen.
func concernsAccount(reply *smtp.SMTPError, to string) bool {
	words := strings.ReplaceAll(strings.ToLower(reply.Message), strings.ToLower(to), "")
	return slices.Contains(accountCodes, reply.Code) || slices.Contains(accountStatuses, reply.EnhancedCode) ||
		accountComplaint.MatchString(words)
}
