package transport

import (
	"strings"
	"testing"

	"github.com/emersion/go-smtp"
)

const anna, report = "anna@example.org", "Subject: turn 3\r\n\r\n.\r\ndone\r\n"

func TestSenderReusesAndRemakesItsConnection(t *testing.T) {
	for _, security := range []Security{None, TLS, StartTLS} {
		s, inbox := newSMTPServer(t, security, nil)
		sender := NewSender(s.account)
		for range 2 {
			for range 3 {
				check(sender.Send(t.Context(), umpire, anna, []byte(report)))
				if got := <-inbox; got != report {
					t.Errorf("%s: got %q", security, got)
				}
			}
			if n := s.hangUp(); n != 1 {
				t.Errorf("%s: %d connections for three mails", security, n)
			}
		}
		check(sender.Close())
		wantError(t, sender.Send(t.Context(), umpire, anna, nil), "closed")
	}
}

func TestPermanent(t *testing.T) {
	s, inbox := newSMTPServer(t, None, map[string]error{
		"gone@example.org":   &smtp.SMTPError{Code: 550, EnhancedCode: smtp.EnhancedCode{5, 1, 1}, Message: "no such user"},
		"busy@example.org":   &smtp.SMTPError{Code: 451, Message: "greylisted"},
		"quota@example.org":  &smtp.SMTPError{Code: 550, EnhancedCode: smtp.EnhancedCode{5, 4, 5}, Message: "enough for today"},
		"relay@example.org":  &smtp.SMTPError{Code: 554, Message: "Relay access denied"},
		"nobody@example.org": &smtp.SMTPError{Code: 530, Message: "log in first"},
	})
	sender := NewSender(s.account)
	defer sender.Close()
	for _, c := range []struct {
		from, to, raw, phrase string
		permanent             bool
	}{
		{umpire, "gone@example.org", report, "no such user", true},
		{umpire, anna, strings.Repeat(report, 100), "size", true},
		{umpire, anna + ">\r\nRSET", report, "not a mail address", true},
		{umpire, "zoë@example.org", report, "ASCII", true},
		{umpire, "busy@example.org", report, "greylisted", false},
		{umpire, "quota@example.org", report, "enough for today", false},
		{umpire, "relay@example.org", report, "Relay", false},
		{umpire, "nobody@example.org", report, "log in first", false},
		{"gone@example.org", anna, report, "may send from this address", false},
	} {
		err := sender.Send(t.Context(), c.from, c.to, []byte(c.raw))
		wantError(t, err, c.phrase)
		if Permanent(err) != c.permanent {
			t.Errorf("Permanent(%v) is not %v", err, c.permanent)
		}
		check(sender.Send(t.Context(), umpire, anna, []byte(report)))
		<-inbox
	}
}
