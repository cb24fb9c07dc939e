package postoffice

import (
	"bytes"
	"fmt"
	"io"
	"slices"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

func (o *Office) smtpServer() *smtp.Server {
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) {
		return &smtpSession{office: o}, nil
	}))
	server.Domain = "localhost"
	server.AllowInsecureAuth = true
	server.EnableSMTPUTF8 = true
	server.MaxMessageBytes = maxSize
	server.ErrorLog = quiet
	return server
}

type smtpSession struct {
	office     *Office
	sender     *box // nil until AUTH
	recipients []*box
	// mail is the one in hand, which a box copies.
	mail bytes.Buffer
}

func refuse(code int, status smtp.EnhancedCode, format string, args ...any) error {
	return &smtp.SMTPError{Code: code, EnhancedCode: status, Message: fmt.Sprintf(format, args...)}
}

func (s *smtpSession) AuthMechanisms() []string { return []string{sasl.Plain} }

func (s *smtpSession) Auth(mechanism string) (sasl.Server, error) {
	if mechanism != sasl.Plain {
		return nil, smtp.ErrAuthUnknownMechanism
	}
	return sasl.NewPlainServer(func(identity, username, password string) error {
		b := s.office.login(username, password)
		if b == nil || identity != "" && s.office.box(identity) != b {
			return refuse(535, smtp.EnhancedCode{5, 7, 8}, "Wrong user name or password; the user name is the whole address")
		}
		s.sender = b
		return nil
	}), nil
}

func (s *smtpSession) Mail(from string, _ *smtp.MailOptions) error {
	if s.sender == nil {
		return refuse(530, smtp.EnhancedCode{5, 7, 0}, "Authentication required; log in with your address and password")
	}
	if s.office.box(from) != s.sender {
		return refuse(553, smtp.EnhancedCode{5, 7, 1}, "This account sends only as %s", s.sender.Address)
	}
	return nil
}

func (s *smtpSession) Rcpt(to string, _ *smtp.RcptOptions) error {
	b := s.office.box(to)
	if b == nil {
		return refuse(550, smtp.EnhancedCode{5, 1, 1}, "No such account; the trial post office delivers only to its own")
	}
	if !slices.Contains(s.recipients, b) {
		s.recipients = append(s.recipients, b)
	}
	return nil
}

func (s *smtpSession) Data(r io.Reader) error {
	// The server that makes the final delivery adds this header (RFC 5321 4.4).
	s.mail.Reset()
	s.mail.WriteString("Return-Path: <" + s.sender.Address + ">\r\n")
	if _, err := s.mail.ReadFrom(r); err != nil {
		return err
	}
	for _, b := range s.recipients {
		if err := b.deliver(s.mail.Bytes()); err != nil {
			return refuse(451, smtp.EnhancedCode{4, 2, 0}, "%s has no INBOX; create that folder again", b.Address)
		}
		if s.office.delivered != nil {
			s.office.delivered(b.Address)
		}
	}
	return nil
}

func (s *smtpSession) Reset() { s.recipients = nil }

func (s *smtpSession) Logout() error { return nil }
