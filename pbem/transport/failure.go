package transport

import (
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"syscall"
)

const checkLogin = "check the user name and the password; many providers want an app password here"

// failure is an error whose text is safe to log.
type failure struct {
	text      string
	cause     error
	permanent bool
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

// explain says what could not be done and what to do about it. cure is used
// unless the fault lies in the connection itself.
func (a Account) explain(task string, cause error, cure string) *failure {
	var (
		certificate *tls.CertificateVerificationError
		notTLS      tls.RecordHeaderError
		lookup      *net.DNSError
		network     net.Error
	)
	switch {
	case errors.Is(cause, context.Canceled), errors.Is(cause, ErrClosed):
		cure = "it was called off from this end"
	case errors.As(cause, &certificate):
		cure = "use the host name that is on the server's certificate, or add its authority to those that this machine trusts"
	case errors.As(cause, &notTLS):
		cure = "this port does not begin with TLS, so try security starttls"
	case errors.As(cause, &lookup):
		cure = "check the spelling of the host, and the network"
	case errors.Is(cause, syscall.ECONNREFUSED):
		cure = "check the host and the port, and that the server is running"
	case errors.As(cause, &network) && network.Timeout():
		cure = "the server did not answer in time; check the network, and that the security setting suits the port"
	case errors.Is(cause, io.EOF), errors.Is(cause, io.ErrUnexpectedEOF), errors.As(cause, &network):
		cure = "the connection was lost; if that keeps happening, check that the security setting suits the port"
	}
	return &failure{text: fmt.Sprintf("cannot %s at %s: %s; %s", task, a.address(), a.redact(cause.Error()), cure), cause: cause}
}

// redact removes the password, which a server may repeat in its refusal.
func (a Account) redact(text string) string {
	if a.Password == "" {
		return text
	}
	encode := base64.StdEncoding.EncodeToString
	quoted := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(a.Password)
	for _, secret := range []string{encode([]byte("\x00" + a.Username + "\x00" + a.Password)), encode([]byte(a.Password)), quoted, a.Password} {
		text = strings.ReplaceAll(text, secret, "[password]")
	}
	return text
}
