package transport

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"syscall"
	"time"
	"unicode"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

// failure is an error whose text is safe to log.
type failure struct {
	text         string
	cause        error
	permanent    bool
	passing      bool
	accountWide  bool
	unsearchable bool // the server refused to search a folder
	login        bool // the server refused the password or the token
}

func (f *failure) Error() string { return f.text }

// Is stands in for Unwrap, which would give out the cause's unredacted text.
func (f *failure) Is(target error) bool { return errors.Is(f.cause, target) }

// Permanent reports whether Send failed because the server refuses this one
// message or its recipient, so that trying again is useless. A fault that the
// host can cure, like a wrong password or a sending quota, is not permanent.
func Permanent(err error) bool {
	var f *failure
	return errors.As(err, &f) && f.permanent
}

// AccountWide reports whether Send failed for a reason that would meet every
// mail: no connection, no login, a sender that is refused, a quota. It is false
// if the cause may lie with the one recipient or message.
func AccountWide(err error) bool {
	var f *failure
	return errors.As(err, &f) && f.accountWide
}

// Passing reports whether a failure may end by itself, as when the network is
// not up yet or the server is busy. Any other needs the host: a wrong password,
// a missing folder, a certificate that is not trusted.
func Passing(err error) bool {
	var f *failure
	return errors.As(err, &f) && f.passing
}

// explain says what could not be done and what to do about it. cure is used
// unless the fault lies in the connection itself.
func (a Account) explain(task string, cause error, cure string) *failure {
	var (
		certificate *tls.CertificateVerificationError
		notTLS      tls.RecordHeaderError
		lookup      *net.DNSError
		network     net.Error
	)
	passing := true
	switch {
	case errors.Is(cause, context.Canceled), errors.Is(cause, errClosed):
		cure = "it was called off from this end"
	case errors.As(cause, &certificate):
		cure, passing = certificateCure(certificate)
	case errors.As(cause, &notTLS):
		cure, passing = "this port does not begin with TLS, so try security starttls", false
	case errors.As(cause, &lookup):
		cure = "check the spelling of the host, and the network"
	case errors.Is(cause, syscall.ECONNREFUSED):
		cure = "check the host and the port, and that the server is running"
	case errors.Is(cause, syscall.ENETUNREACH), errors.Is(cause, syscall.EHOSTUNREACH):
		cure = "check the network"
	case errors.As(cause, &network) && network.Timeout():
		cure = "the server did not answer in time; check the network, and that the security setting suits the port"
	case errors.Is(cause, io.EOF), errors.Is(cause, io.ErrUnexpectedEOF), errors.Is(cause, io.ErrClosedPipe), errors.As(cause, &network):
		cure = "the connection was lost; if that keeps happening, check that the security setting suits the port"
	case busy(cause):
		cure = "the server says that this will pass, so try again later"
	default:
		passing = !verdict(cause)
	}
	text := fmt.Sprintf("cannot %s at %s: %s; %s", task, a.address(), oneLine(a.redact(cause.Error())), cure)
	return &failure{text: text, cause: cause, passing: passing}
}

// forAll marks a failure, or a wrong setting, as one that would meet every mail.
func forAll(err error) error {
	var f *failure
	if !errors.As(err, &f) {
		f = &failure{text: err.Error(), cause: err}
	}
	f.accountWide = true
	return f
}

// unfit is a server's lack of something that the settings need.
type unfit string

func (u unfit) Error() string { return string(u) }

// verdict reports whether a server has answered, and the answer is no. The
// libraries have no one error for a connection that broke, so all else may be that.
func verdict(err error) bool {
	var (
		reply *smtp.SMTPError
		lack  unfit
	)
	return refused(err) || errors.As(err, &reply) || errors.As(err, &lack) || strings.Contains(err.Error(), "support STARTTLS")
}

// busy reports whether a server has said to try later (RFC 5530 3, RFC 5321 4.2.1).
func busy(err error) bool {
	var (
		imapReply *imap.Error
		smtpReply *smtp.SMTPError
	)
	if errors.As(err, &imapReply) {
		later := []imap.ResponseCode{imap.ResponseCodeUnavailable, imap.ResponseCodeInUse, imap.ResponseCodeLimit, imap.ResponseCodeServerBug}
		return imapReply.Type == imap.StatusResponseTypeBye || slices.Contains(later, imapReply.Code) ||
			strings.Contains(strings.ToLower(imapReply.Text), "too many simultaneous connections")
	}
	return errors.As(err, &smtpReply) && smtpReply.Temporary()
}

func certificateCure(fault *tls.CertificateVerificationError) (cure string, passing bool) {
	var (
		invalid x509.CertificateInvalidError
		name    x509.HostnameError
	)
	switch {
	case errors.As(fault, &invalid) && invalid.Reason == x509.Expired:
		// A machine without a clock of its own starts in the past.
		return "check this machine's clock, and renew the server's certificate if it has run out", time.Now().Before(invalid.Cert.NotBefore)
	case errors.As(fault, &name):
		return "set host to a name that is on the server's certificate, or make one that has this name as a subjectAltName", false
	}
	return "if the server is your own, set ca_file to the server's certificate or to that of its authority", false
}

// oneLine keeps a server's words from forging a line of the log, or steering a terminal.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, unicode.IsControl), " ")
}

// redact removes the password or the token, which a server may repeat in its refusal.
func (a Account) redact(text string) string {
	if a.Password == "" {
		return text
	}
	encode := base64.StdEncoding.EncodeToString
	quoted := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(a.Password)
	_, first, _ := bearer{xoauth2, a}.Start()
	_, second, _ := bearer{sasl.OAuthBearer, a}.Start()
	plain := []byte("\x00" + a.Username + "\x00" + a.Password)
	for _, secret := range []string{encode(first), encode(second), encode(plain), encode([]byte(a.Password)), quoted, a.Password} {
		text = strings.ReplaceAll(text, secret, "[password]")
	}
	return text
}
